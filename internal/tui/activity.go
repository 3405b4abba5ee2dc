package tui

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/store"
)

const (
	keptTraces = 500
	// downAfter is how many failures in a row make a backend count as down.
	downAfter   = 3
	passthrough = "passthrough"
)

// An activity is what the hub has and does, as told on /events.
type activity struct {
	*screen
	following bool
	cut       error // why the events are not coming
	dropped   int

	configured   bus.Backends
	flows        map[string]graph
	capabilities map[string]bus.CapabilityLoaded
	invalid      map[string]string // by serviceID
	health       map[string]health // by backend

	running map[string]*trace
	traces  []*trace // that have ended, the latest first
}

type health struct {
	calls, failures, failing int
	lastMS                   int64
}

// follow starts on the events. It waits for a view that needs them, as the
// broker loads no flow until one is asked for.
func (a *activity) follow() {
	if a.following {
		return
	}
	a.following = true
	a.keep(func(working func()) error {
		connected := step(a.connected)
		return a.Client.Listen(a.ctx, "/events", func(message []byte) error {
			var event bus.Event
			if err := json.Unmarshal(message, &event); err != nil {
				return fmt.Errorf("read an event: %w", err)
			}
			if connected != nil {
				working()
				a.send(connected)
				connected = nil
			}
			a.send(func() { a.hear(event) })
			return nil
		})
	}, func(err error) { a.cut = err })
}

// connected forgets the catalog, which each connection starts with.
func (a *activity) connected() {
	a.cut, a.flows, a.capabilities = nil, make(map[string]graph), make(map[string]bus.CapabilityLoaded)
	a.invalid, a.health, a.running = make(map[string]string), make(map[string]health), make(map[string]*trace)
	a.catchUp()
}

func (a *activity) hear(event bus.Event) {
	switch p := event.Payload.(type) {
	case bus.Backends:
		a.configured = p
	case bus.FlowLoaded:
		delete(a.invalid, flowID(p.Flow))
		g, err := graphOfDefinition(p.Definition)
		if a.flows[p.Flow] = g; err != nil {
			a.invalid[flowID(p.Flow)] = "its definition cannot be drawn: " + err.Error()
		}
		for _, t := range a.traces { // those that were fetched before the flow came
			t.conclude(a.flows)
		}
	case bus.FlowInvalid:
		a.invalid[flowID(p.Flow)] = p.Reason
	case bus.FlowRemoved:
		delete(a.flows, p.Flow)
		delete(a.invalid, flowID(p.Flow))
	case bus.CapabilityLoaded:
		a.capabilities[p.Capability] = p
		delete(a.invalid, capabilityID(p.Capability))
	case bus.CapabilityInvalid:
		a.invalid[capabilityID(p.Capability)] = p.Reason
	case bus.CapabilityRemoved:
		delete(a.capabilities, p.Capability)
		delete(a.invalid, capabilityID(p.Capability))
	case bus.Lagged:
		a.dropped += p.Dropped
		clear(a.running) // their ends may be among what was lost
		a.catchUp()
	case bus.BackendResponse:
		h := a.health[p.Backend]
		h.calls, h.lastMS, h.failing = h.calls+1, p.DurationMS, h.failing+1
		if p.OK {
			h.failing = 0
		} else {
			h.failures++
		}
		a.health[p.Backend] = h
		a.extend(event)
	default:
		a.extend(event)
	}
}

func (a *activity) extend(event bus.Event) {
	t := a.running[event.TraceID]
	if t == nil {
		if event.Seq != 1 || len(a.running) >= keptTraces {
			return
		}
		t = &trace{id: event.TraceID, at: event.Time}
		a.running[t.id] = t
	}
	if t.add(event) {
		delete(a.running, t.id)
		a.record(t)
	}
}

// record keeps a trace that has ended. One with events replaces one without.
func (a *activity) record(t *trace) {
	t.conclude(a.flows)
	if i := slices.IndexFunc(a.traces, func(old *trace) bool { return old.id == t.id }); i >= 0 {
		if t.events != nil {
			*a.traces[i] = *t
		}
		return
	}
	at := slices.IndexFunc(a.traces, func(old *trace) bool { return !old.at.Truncate(time.Second).After(t.at) })
	if at < 0 {
		at = len(a.traces)
	}
	a.traces = slices.Insert(a.traces, at, t)
	a.traces = a.traces[:min(len(a.traces), keptTraces)]
}

// trouble says if what is shown may be out of date.
func (a *activity) trouble(width int) []string {
	switch {
	case a.cut != nil && a.board.live:
		return paint(red, prose("No news of decisions, retrying: "+a.cut.Error(), width))
	case a.dropped > 0:
		return []string{yellow.on(fmt.Sprintf("%d events came too fast and were skipped.", a.dropped))}
	}
	return nil
}

// catchUp fetches the decisions that were made while nobody here was listening.
func (a *activity) catchUp() {
	var reply struct {
		Decisions []struct {
			ID                                                       string     `json:"trace_id"`
			At                                                       store.Time `json:"ts"`
			MS                                                       int64      `json:"elapsed_ms"`
			Client, Capability, Flow, Status, Outcome, Verdict, Code string
			Path                                                     []visit
		}
	}
	a.get("/api/decisions", &reply, func(err error) {
		if err != nil {
			a.complain(err)
		}
		for _, d := range slices.Backward(reply.Decisions) {
			if d.Status != "ok" || d.Outcome == "" {
				d.Outcome = d.Status
			}
			a.record(&trace{
				id: d.ID, at: d.At.Time(), client: d.Client, capability: d.Capability, flow: d.Flow,
				outcome: d.Outcome, verdict: d.Verdict, failure: d.Code, ms: d.MS, visits: d.Path,
			})
		}
	})
}
