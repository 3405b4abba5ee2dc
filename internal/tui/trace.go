package tui

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"agentboard/internal/bus"
)

// A trace is one call to a flow, a capability or the passthrough.
type trace struct {
	id                       string
	at                       time.Time
	client, capability, flow string
	backend                  string // of the passthrough
	outcome, verdict         string
	failure                  string
	ms                       int64
	visits                   []visit
	events                   []bus.Event // none if it ended before the terminal was listening
}

// A visit is one step of a path, as the routes give it.
type visit struct {
	Node, Backend, Model, Port string
	Answer                     any
	Confidence                 float64
	MS                         int64 `json:"duration_ms"`
	Signals                    map[string]bool
	Rule                       *int
	Error                      string // none if the visit was told by events
}

// add takes the trace's next event, and reports whether it was the last.
func (t *trace) add(event bus.Event) bool {
	t.events = append(t.events, event)
	last := new(visit)
	if len(t.visits) > 0 {
		last = &t.visits[len(t.visits)-1]
	}
	switch p := event.Payload.(type) {
	case bus.RequestReceived:
		t.client, t.flow, t.backend = p.Client, p.Flow, p.Backend
	case bus.HubRequest:
		t.client, t.capability = p.Client, p.Capability
	case bus.NodeStart:
		t.flow, t.visits = p.Flow, append(t.visits, visit{Node: p.Node, Backend: p.Backend, Model: p.Model})
	case bus.BackendRequest:
		last.Backend, last.Model = p.Backend, p.Model
	case bus.BackendResponse:
		last.MS += p.DurationMS
	case bus.NodeEnd:
		last.Answer, last.Confidence, last.Port = p.Answer, p.Confidence, p.Port
	case bus.NodeAudit:
		last.Signals, last.Rule = p.Signals, p.Rule
	case bus.DecisionMade:
		t.outcome, t.ms = p.Outcome, p.DurationMS
		return t.capability == ""
	case bus.Failure:
		t.outcome, t.failure = "error", p.Message
		return t.capability == ""
	case bus.HubResponse:
		if t.ms, t.failure = p.ElapsedMS, cmp.Or(t.failure, p.Code); p.Status != "ok" || t.outcome == "" {
			t.outcome = p.Status
		}
		return true
	case bus.PassthroughDone:
		if t.outcome, t.ms = "ok", p.DurationMS; p.Status/100 != 2 {
			t.outcome, t.failure = "error", fmt.Sprint("status ", p.Status)
		}
		return true
	}
	return false
}

// conclude finds a capability's verdict. No event holds a decision's data, so it
// is read from the output that the path leads to.
func (t *trace) conclude(flows map[string]graph) {
	if t.verdict == "" && t.capability != "" && t.outcome != "error" && len(t.visits) > 0 {
		last := t.visits[len(t.visits)-1]
		t.verdict = flows[t.flow].after(last.Node, last.Port).verdict
	}
}

func (t *trace) service() string { return cmp.Or(t.capability, t.flow, passthrough) }

func (t *trace) result() string { return cmp.Or(t.verdict, t.outcome) }

// lines takes the flow, which says what kind each node is.
func (t *trace) lines(flow graph, width int) []string {
	lines := facts(width, "Result", dotted(t.result(), t.failure), "Called", dotted(t.capability, t.flow, t.backend),
		"When", dotted(t.at.Local().Format(time.DateTime), millis(t.ms), t.client, t.id))
	return append(lines, t.path(flow, width)...)
}

func (t *trace) path(flow graph, width int) []string {
	var lines []string
	for i, v := range t.visits {
		lines = append(lines, v.lines(i+1, width, flow.parts[v.Node].kind == "noul", t.capability == riskCapability)...)
	}
	return lines
}

func (v visit) lines(number, width int, noul, risk bool) []string {
	head := fmt.Sprintf("%d. %s → %s", number, bold.on(plain(v.Node)), tone(v.Port).on(plain(v.Port)))
	var notes, answers []string
	if v.Backend != "-" {
		notes = append(notes, v.Backend+"/"+v.Model, millis(v.MS))
		if v.Answer != nil {
			notes = append(notes, fmt.Sprintf("confidence %.2f", v.Confidence))
		}
		answers = v.answers(width-3, noul, risk)
	}
	if v.Rule != nil {
		notes = append(notes, fmt.Sprint("route ", *v.Rule))
	}
	for _, name := range slices.Sorted(maps.Keys(v.Signals)) {
		notes = append(notes, name+" is "+strconv.FormatBool(v.Signals[name]))
	}
	if notes = []string{dotted(notes...)}; len(notes[0])+len(v.Node+v.Port)+10 <= width {
		head += "  " + dim.on(notes[0])
	} else {
		answers = append(paint(dim, prose(notes[0], width-3)), answers...)
	}
	if v.Error != "" {
		answers = append(answers, paint(red, prose(v.Error, width-3))...)
	}
	return append([]string{head}, paint(ink{start: "   "}, answers)...)
}

func (v visit) answers(width int, noul, risk bool) []string {
	answers, batch := v.Answer.(map[string]any)
	if !batch && v.Answer != nil {
		answers = map[string]any{"answer": v.Answer}
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(answers)) {
		// Elsewhere a number can be a score, which a bar would pass off as a probability.
		if p, ok := answers[name].(float64); ok && (risk || noul) {
			lines = append(lines, bar(name, p, width, risk))
		} else {
			lines = append(lines, pad(plain(name), barLabel)+plain(fmt.Sprint(answers[name])))
		}
	}
	return lines
}

func (t *trace) timeline(width int) []string {
	if t.events == nil {
		return empty("It ended before this terminal was listening, so only its path is known.", width)
	}
	const indent = 22
	var lines []string
	for _, event := range t.events {
		payload, _ := json.Marshal(event.Payload) // it came as JSON
		label := fmt.Sprintf("%2d %s", event.Seq, plain(event.Payload.EventType()))
		for _, line := range prose(strings.NewReplacer(`":`, "=", `,"`, " ", `{"`, "{").Replace(string(payload)), width-indent) {
			lines, label = append(lines, pad(label, indent)+dim.on(line)), ""
		}
	}
	return lines
}

func (a *activity) openTrace(t *trace) {
	timeline := false
	a.push(&page{
		title: "Trace of " + t.service(),
		more:  []binding{{keys: "t", help: "path or timeline", do: func() { timeline = !timeline }}},
		lines: func(width int) []string {
			if timeline {
				return t.timeline(width)
			}
			return t.lines(a.flows[t.flow], width)
		},
	})
}

func millis(ms int64) string { return fmt.Sprint(ms, " ms") }
