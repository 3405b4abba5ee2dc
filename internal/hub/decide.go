package hub

import (
	"context"
	"errors"
	"fmt"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/capture"
	"agentboard/internal/flow"
)

// runLimit is the deadline of a flow that no manifest gives one.
const runLimit = time.Minute

var errRunLimit = errors.New("the flow has run for a minute, which is its limit")

// ErrUnknownFlow says that no flow of a name is served.
var ErrUnknownFlow = errors.New("there is no flow")

// A Result is a run of a flow. It has an outcome or an error.
type Result struct {
	Flow    string      `json:"flow"`
	Outcome string      `json:"outcome,omitempty"`
	Data    any         `json:"data,omitempty"`
	Error   string      `json:"error,omitempty"`
	TraceID string      `json:"trace_id"`
	Path    []flow.Step `json:"path"`

	confidence *float64
}

// Decide runs a flow on an input, which is as from [flow.DecodeJSON]. A run that fails is a result too.
func (h *Hub) Decide(ctx context.Context, caller Caller, name string, input any) (Result, error) {
	r := h.begin(caller)
	f := r.catalog.Flows.Served[name]
	if reason := r.catalog.Flows.Invalid[name]; f == nil && reason != "" {
		return Result{}, fmt.Errorf("%w %q that is valid: %s", ErrUnknownFlow, name, reason)
	} else if f == nil {
		return Result{}, fmt.Errorf("%w %.128q; agentboard flow list names them", ErrUnknownFlow, name)
	}
	return r.decide(ctx, name, f, input), nil
}

func (r *request) decide(ctx context.Context, label string, f *flow.Flow, input any) Result {
	ctx, cancel := context.WithTimeoutCause(ctx, runLimit, errRunLimit)
	defer cancel()
	r.keep(capture.Line{Type: capture.Input, Flow: label, Input: input})
	r.emit(bus.RequestReceived{Client: r.caller.Client, Endpoint: "decide", Flow: label})
	result := r.run(ctx, label, f, input)
	summary := Decision{Flow: label, Status: OK, Outcome: result.Outcome, Path: result.Path}
	if result.Error != "" {
		summary.Status = Failed
	}
	r.end(summary, result)
	return result
}

// A Draft is a flow that is not in the catalog, and how to try it.
type Draft struct {
	Name      string
	YAML      []byte
	Input     any
	Transport string        // live, replay or record
	Cassette  flow.Cassette // the replies to replay
}

// A Trial is a run of a draft.
type Trial struct {
	Result
	Confidence *float64      `json:"confidence"`
	Cassette   flow.Cassette `json:"cassette,omitzero"`
}

// The reasons for which a draft is not run.
var (
	ErrTransport    = errors.New("transport must be live, replay or record")
	ErrInvalidDraft = errors.New("the draft is invalid")
)

// Try runs a draft. The catalog stays as it is.
func (h *Hub) Try(ctx context.Context, caller Caller, d Draft) (Trial, error) {
	var recorded flow.Cassette
	switch d.Transport {
	case "live":
	case "replay":
		caller.Model = func(_ context.Context, q flow.Query, _ flow.Ask) (flow.Reply, error) { return d.Cassette.Replay(q) }
	case "record":
		recorded = flow.Cassette{}
		caller.Model = func(ctx context.Context, q flow.Query, live flow.Ask) (flow.Reply, error) {
			reply, err := live(ctx, q)
			recorded.Record(q, reply)
			return reply, err
		}
	default:
		return Trial{}, ErrTransport
	}
	r := h.begin(caller)
	f, err := r.catalog.ParseFlow(d.Name, d.Name+".yaml", d.YAML)
	if err != nil {
		return Trial{}, fmt.Errorf("%w: %w", ErrInvalidDraft, err)
	}
	result := r.decide(ctx, d.Name+" (borrador)", f, d.Input) // Jevalan's clients know a draft by this label
	result.Flow = d.Name
	return Trial{result, result.confidence, recorded}, nil
}
