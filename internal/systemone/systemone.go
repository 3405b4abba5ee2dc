// Package systemone talks to the servers of System One models: TypeSafe,
// OpenRouter, Ollama and local ones.
//
// [Ask] puts a flow's questions, and retries as TypeSafe's SDK does. [Relay]
// passes on a client's own request, once, since the client retries for itself.
// Both follow routes and tell a [Payer]. No error holds a key or a URL.
package systemone

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"agentboard/internal/bus"
	"agentboard/internal/config"
	"agentboard/internal/jsonfile"
	"agentboard/internal/settings"
)

// MaxBody bounds a request or a reply, unpacked. It is TypeSafe's own limit.
const MaxBody = 32 << 20

// The errors that callers tell apart.
var (
	ErrUnknownBackend = errors.New("unknown backend")
	ErrNoAnswer       = errors.New("gave no answer") // the only failure that moves a route on
	ErrRefused        = errors.New("no model was asked")
)

// A Call says who is asked, and at whose expense.
type Call struct {
	Config  *config.Flows
	Backend string // a backend or a route; "" for the default

	Images string // a client's [ImagesHeader], which is passed on

	Payer Payer             // nil if nobody is charged
	Emit  func(bus.Payload) // if set, it gets a request and a response event for each backend
}

// A Reply is what a backend answered. With an error it says as much as is known.
type Reply struct {
	Backend, Model string   // of the member that answered; the route's name if none did
	Tried          []string // the members of a route that gave no answer

	Status int // 0 without an HTTP reply
	Header http.Header
	Body   []byte
	Usage  Usage
}

// OK reports whether the status is 2xx.
func (r Reply) OK() bool { return r.Status/100 == 2 }

// Ask sends a request, {model, state, questions}, as any value that marshals to
// one. A status other than 2xx is an error, and comes with its reply.
func Ask(ctx context.Context, c Call, request any) (Reply, error) {
	body, err := json.Marshal(request)
	if err != nil {
		return Reply{Backend: c.Backend}, fmt.Errorf("encode the request: %w", err)
	}
	reply, err := c.send(ctx, body, true)
	if err == nil && !reply.OK() {
		err = c.refusal(reply)
	}
	return reply, err
}

// Relay sends a body as it is, but for the model of a route's member. Any HTTP reply is a success.
func Relay(ctx context.Context, c Call, body []byte) (Reply, error) { return c.send(ctx, body, false) }

// Resolve returns the name that a call goes to.
func (c Call) Resolve() (string, error) {
	name, known := c.Backend, append(c.Config.BackendNames(), c.Config.RouteNames()...)
	if name == "" {
		name = c.Config.DefaultBackend
	}
	switch {
	case len(known) == 0:
		return name, fmt.Errorf(`%w: none is configured; add "backends" to the config.json in agentboard's home`, ErrUnknownBackend)
	case name == "":
		return name, fmt.Errorf("%w: set default_backend to one of %s", ErrUnknownBackend, strings.Join(known, ", "))
	case !c.Config.Knows(name):
		return name, fmt.Errorf("%w %s (%s)", ErrUnknownBackend, jsonfile.Quote(name), jsonfile.Suggest(name, known))
	}
	return name, nil
}

func (c Call) send(ctx context.Context, body []byte, own bool) (Reply, error) {
	name, err := c.Resolve()
	request := readRequest(body)
	failed := Reply{Backend: name, Model: request.model()}
	if err != nil {
		return failed, err
	}
	members, isRoute := c.Config.Routes[name]
	if !isRoute {
		members = []settings.Member{{Backend: name, Model: failed.Model}}
	}
	for i, member := range members {
		backend, sent := c.Config.Backends[member.Backend], body
		if c.Payer != nil {
			if err := c.Payer.Admit(isLocal(backend)); err != nil {
				return failed, fmt.Errorf("%w: %w", ErrRefused, err)
			}
		}
		if adapt := own && isOpenRouter(backend); request != nil && (isRoute || adapt) {
			sent = request.rewritten(member.Model, adapt)
		}
		// With another member to turn to, there is no point in waiting for this one.
		policy := retrying{unanswered: i == len(members)-1}
		if own {
			policy.times = backend.Retries
		}
		var reply Reply
		reply, err = c.exchange(ctx, member, sent, request.questions(), policy)
		if reply.Tried = failed.Tried; !isRoute || !errors.Is(err, ErrNoAnswer) {
			return reply, err
		}
		if failed.Tried = append(failed.Tried, member.Backend); ctx.Err() != nil {
			break
		}
	}
	return failed, fmt.Errorf("the route %s tried %s: %w", name, strings.Join(failed.Tried, ", "), err)
}
