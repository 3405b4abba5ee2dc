package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"time"
)

// A Call is one use of a tool.
type Call struct {
	Tool string
	// Input is all that decides what the tool does. It must marshal to a JSON
	// object, and is what rules test and a person sees.
	Input   any
	Summary string
	// Ask has a person asked even if a rule allows the call.
	Ask bool
	// Definition, if it is not nil, makes the call ask when the tool has changed.
	Definition *Definition
	// Key tells the call from the agent's others. If it is empty, it is random.
	Key string
	// Continues is the Key of a tool server's allowed call that has come back with
	// the input that it asked for. Only an operator's controls then apply, once.
	Continues string
	// Waiting, if it is not nil, is told why the call waits: when it starts to, and
	// then every ten seconds. It must return promptly.
	Waiting func(reason string)
}

var unusual = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// MCPTool returns the name that Claude Code gives a server's tool, so that one
// rule serves every door.
func MCPTool(server, tool string) string {
	return unusual.ReplaceAllString("mcp__"+server+"__"+tool, "_")
}

// MCPProgress returns a [Call.Waiting] that has notify send MCP's progress
// notification, which keeps a client from timing out.
func MCPProgress(notify func(progress float64, message string)) func(reason string) {
	const step = 1e-9 // progress may only rise, and the tool's own comes after
	var progress float64
	return func(reason string) {
		progress += step
		notify(progress, "Waiting on agentboard: "+reason)
	}
}

// A Definition is how a server describes a tool to a model.
type Definition struct {
	Source      string `json:"source"` // tells the server from a namesake
	Hash        string `json:"hash"`   // of the description and the schemas
	Description string `json:"description"`
}

// A DeniedError is the gate's refusal of a call. Its text is meant for the model too.
type DeniedError struct{ Tool, Reason string }

func (e *DeniedError) Error() string { return "agentboard denied " + e.Tool + ": " + e.Reason }

const (
	// pollLength is how long one request waits, so that a stalled broker is noticed.
	pollLength = 10 * time.Second
	// A call that waits outlasts a restart of the broker that takes up to restartLimit.
	restartLimit  = 20 * time.Second
	retryPause    = 200 * time.Millisecond
	withdrawLimit = 2 * time.Second
)

// Gate returns nil if a call may run, which can mean waiting for a person. If it
// may not, the error is a [*DeniedError], or says why there was no answer. Ending
// ctx withdraws the call.
func (a *Agent) Gate(ctx context.Context, c Call) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	input, err := encodeInput(c.Input) // once, so that every poll puts the same call
	if err != nil {
		return fmt.Errorf("agentboard: the input of %s: %w", c.Tool, err)
	}
	key := cmp.Or(c.Key, rand.Text())
	err = a.poll(ctx, c, a.about(fields{
		"tool_name": c.Tool, "tool_input": input, "summary": c.Summary, "ask": c.Ask, "definition": c.Definition,
		"idempotency_key": key, "continues": c.Continues, "role": a.job.Role, "agent_type": a.job.Kind, "server": a.server,
	}))
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	} else if !errors.Is(err, ErrUnavailable) {
		return err
	}
	// The broker may have the call, and nobody should be asked about one that cannot run.
	parting, cancel := context.WithTimeout(context.WithoutCancel(ctx), withdrawLimit)
	defer cancel()
	_ = a.client.post(parting, "/api/v1/withdraw", a.about(fields{"idempotency_key": key}), 0, nil) // or else it lapses by itself
	return err
}

// encodeInput refuses an input of which rules and people would see nothing.
func encodeInput(input any) (json.RawMessage, error) {
	data, err := json.Marshal(input)
	if err != nil {
		return nil, err
	}
	switch value := reflect.Indirect(reflect.ValueOf(input)); {
	case data[0] != '{' && string(data) != "null":
		return nil, errors.New("it must be a JSON object; put it in a struct or a map")
	case string(data) == "{}" && value.Kind() == reflect.Struct && !value.IsZero() &&
		!slices.ContainsFunc(reflect.VisibleFields(value.Type()), reflect.StructField.IsExported):
		return nil, fmt.Errorf("the gate would see none of the fields of %T; export them", input)
	}
	return data, nil
}

func (a *Agent) poll(ctx context.Context, c Call, body fields) error {
	var (
		wait   time.Duration // none until the broker has said that the call waits
		giveUp time.Time     // set while the broker is away
	)
	for ctx.Err() == nil {
		var reply struct{ Decision, Reason string }
		body["wait"] = wait.Seconds()
		sent := time.Now()
		switch err := a.client.post(ctx, "/api/v1/gate", body, wait, &reply); {
		case errors.Is(err, ErrUnavailable):
			if giveUp.IsZero() && wait > 0 {
				giveUp = time.Now().Add(restartLimit)
			} else if giveUp.IsZero() {
				giveUp = sent.Add(retryPause) // one more try, in case a kept connection was dead
			}
			if time.Now().After(giveUp) {
				return err
			}
			select {
			case <-time.After(retryPause):
			case <-ctx.Done():
			}
		case err != nil:
			return err
		case reply.Decision == "allow":
			return nil
		case reply.Decision == "deny":
			return &DeniedError{c.Tool, reply.Reason}
		case reply.Decision == "ask":
			if wait, giveUp = pollLength, (time.Time{}); c.Waiting != nil {
				c.Waiting(reply.Reason)
			}
		default:
			return fmt.Errorf("%w: what answers at %s is no broker", ErrUnavailable, a.client.route.url)
		}
	}
	return context.Cause(ctx)
}

// CheckBudget returns nil once the agent may call its model. It waits while the
// agent is queued, paused or out of budget, and fails as [Agent.Gate] does.
func (a *Agent) CheckBudget(ctx context.Context) error { return a.Gate(ctx, Call{Tool: "llm_call"}) }

// Declare tells the broker of a server's tools as they are listed, by name. It
// returns those that differ from how they were first seen or last approved.
func (a *Agent) Declare(ctx context.Context, tools map[string]*Definition) (changed []string, err error) {
	var reply struct{ Changed []string }
	err = a.client.post(ctx, "/api/v1/tools", fields{"tools": tools}, 0, &reply)
	return reply.Changed, err
}

// Gated returns a function that runs f only if the gate allows its input, which
// must marshal to a JSON object that holds everything f acts on.
func Gated[In, Out any](a *Agent, tool string, f func(context.Context, In) (Out, error)) func(context.Context, In) (Out, error) {
	return func(ctx context.Context, in In) (out Out, err error) {
		if err := a.Gate(ctx, Call{Tool: tool, Input: in}); err != nil {
			return out, err
		}
		return f(ctx, in)
	}
}
