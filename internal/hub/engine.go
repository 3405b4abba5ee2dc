package hub

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"agentboard/internal/bus"
	"agentboard/internal/capture"
)

// An Engine turns files into flows that can be run.
type Engine interface {
	CheckSignal(signal Source) error
	Compile(flow Source, signals map[string]Source, config *Config) (Flow, error)
}

// A Source is the text of a flow or a signal. Its path is for messages.
type Source struct {
	Name, Path string
	Data       []byte
}

// A Flow is valid and never changes. Its JSON is its definition.
type Flow interface {
	json.Marshaler
	// Run emits the events of each node. The hub emits those that open and end a run.
	Run(ctx context.Context, run Run) Ending
}

// A Run is what a flow is handed.
type Run struct {
	Label  string // the flow's name in events
	Input  any
	Caller Caller
	Config *Config
	Draft  *Draft // nil for a flow of the catalog
	Emit   func(bus.Payload)
	Keep   func(capture.Line) // for the calls of models
}

// An Ending is an output or a failure, and the way there.
type Ending struct {
	Outcome string
	Data    any
	Path    []Step

	Err   error  // only the caller is told, since a rule's may quote the input
	Stage string // of Err: rule or backend

	Confidence *float64                   // of the last model node
	Cassette   map[string]json.RawMessage // of a draft that is recorded
}

// A Step is one node of a path.
type Step struct {
	Node       string          `json:"node"`
	Backend    string          `json:"backend"`
	Model      string          `json:"model"`
	Answer     any             `json:"answer"`
	Confidence *float64        `json:"confidence"`
	Port       string          `json:"port"`
	DurationMS int64           `json:"duration_ms"`
	Signals    map[string]bool `json:"signals,omitempty"`
	Rule       *int            `json:"rule,omitempty"`
	Tried      []string        `json:"tried,omitempty"`
}

var errNoEngine = errors.New("this hub has no engine to run flows with")

// ParseFlow checks a flow against the catalog's signals and backends, and does not add it.
func (c *Catalog) ParseFlow(name, path string, data []byte) (Flow, error) {
	if c.engine == nil {
		return nil, fmt.Errorf("%s: %w", path, errNoEngine)
	}
	return c.engine.Compile(Source{name, path, data}, c.Signals.Served, c.config)
}

// CheckSignal checks a signal, and does not add it.
func (c *Catalog) CheckSignal(name, path string, data []byte) error {
	if c.engine == nil {
		return fmt.Errorf("%s: %w", path, errNoEngine)
	}
	return c.engine.CheckSignal(Source{name, path, data})
}

func (r *request) run(ctx context.Context, label string, f Flow, input any) Result {
	end := f.Run(ctx, Run{label, input, r.caller, r.catalog.config, r.draft, r.emit, r.keep})
	result := Result{Flow: label, TraceID: r.trace.ID, Path: append([]Step{}, end.Path...), Error: textOf(end.Err), ending: end}
	switch {
	case end.Err == nil:
		result.Outcome, result.Data = end.Outcome, end.Data
		r.emit(bus.DecisionMade{Flow: label, Outcome: end.Outcome, PathLen: len(end.Path), DurationMS: r.elapsed()})
	case end.Stage == "rule":
		r.emit(bus.Failure{Stage: end.Stage, Message: "a condition could not be evaluated"})
	default:
		r.emit(bus.Failure{Stage: "backend", Message: "no usable answer came from a model"})
	}
	return result
}
