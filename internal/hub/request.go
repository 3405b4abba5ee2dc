package hub

import (
	"cmp"
	"encoding/json"
	"slices"
	"sync"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/capture"
	"agentboard/internal/flow"
	"agentboard/internal/mask"
)

// A request is one call of a flow or a capability, from its first event to its last.
type request struct {
	hub     *Hub
	catalog *Catalog
	caller  Caller
	trace   *bus.Trace
	start   time.Time
}

func (h *Hub) begin(caller Caller) *request {
	caller.Client = mask.Clip(cmp.Or(caller.Client, "unknown"), maxID)
	return &request{h, h.Catalog(), caller, h.options.Bus.Trace(), time.Now()}
}

func (r *request) elapsed() int64 { return time.Since(r.start).Milliseconds() }

func (r *request) emit(payload bus.Payload) {
	if event := r.trace.Emit(payload); r.catalog.capture != nil {
		r.keep(capture.Line{Type: capture.Event, Event: event})
	}
}

// keep captures a line, for those who have opted in.
func (r *request) keep(line capture.Line) {
	if r.catalog.capture != nil {
		line.TraceID, line.Client = r.trace.ID, r.caller.Client
		r.catalog.capture.Write(line)
	}
}

func (r *request) end(d Decision, response any) {
	d.TraceID, d.Client, d.Time, d.ElapsedMS = r.trace.ID, r.caller.Client, float64(r.start.UnixMilli())/1000, r.elapsed()
	d.Path = append([]flow.Step{}, d.Path...)
	for i, step := range d.Path {
		d.Path[i].Error = failedAt[step.Stage]
	}
	r.hub.recent.add(d)
	r.keep(capture.Line{Type: capture.Decision, Flow: d.Flow, Capability: d.Capability, Outcome: cmp.Or(d.Code, d.Verdict, d.Outcome, d.Status), Response: response})
}

// A Decision is what operators are shown of a finished request. It holds neither the input nor any free text of the decision.
type Decision struct {
	TraceID    string      `json:"trace_id"`
	Time       float64     `json:"ts"` // Unix seconds
	Client     string      `json:"client"`
	Capability string      `json:"capability,omitempty"`
	Flow       string      `json:"flow,omitempty"`
	Status     string      `json:"status"`            // ok, abstain or error
	Outcome    string      `json:"outcome,omitempty"` // a flow's
	Verdict    string      `json:"verdict,omitempty"` // a capability's, if it is allow, ask or deny
	Code       string      `json:"code,omitempty"`    // of a capability's failure
	ElapsedMS  int64       `json:"elapsed_ms"`
	Path       []flow.Step `json:"path"`
}

// verdictIn returns a decision's verdict, if that is a word which can give nothing away.
func verdictIn(decision json.RawMessage) string {
	var fields struct{ Verdict string }
	if json.Unmarshal(decision, &fields) != nil || !slices.Contains([]string{"allow", "ask", "deny"}, fields.Verdict) {
		return ""
	}
	return fields.Verdict
}

const maxRecent = 200

type recent struct {
	mu        sync.Mutex
	decisions []Decision // oldest first
}

func (r *recent) add(d Decision) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.decisions = append(r.decisions[max(0, len(r.decisions)+1-maxRecent):], d)
}

// Decisions returns the latest decisions, newest first.
func (h *Hub) Decisions() []Decision {
	h.recent.mu.Lock()
	defer h.recent.mu.Unlock()
	decisions := append([]Decision{}, h.recent.decisions...)
	slices.Reverse(decisions)
	return decisions
}
