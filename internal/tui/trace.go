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

// A visit is one node of a path.
type visit struct {
	node, kind, backend, model, port string
	answer                           any
	confidence                       float64
	ms                               int64
	signals                          map[string]bool
	rule                             *int
}

// A Trial is how a run of a draft went.
type Trial struct {
	Events []bus.Event
	Data   any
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
		t.flow, t.visits = p.Flow, append(t.visits, visit{node: p.Node, kind: p.Type, backend: p.Backend, model: p.Model})
	case bus.BackendRequest:
		last.backend, last.model = p.Backend, p.Model
	case bus.BackendResponse:
		last.ms += p.DurationMS
	case bus.NodeEnd:
		last.answer, last.confidence, last.port = p.Answer, p.Confidence, p.Port
	case bus.NodeAudit:
		last.signals, last.rule = p.Signals, p.Rule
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

func (t *trace) service() string { return cmp.Or(t.capability, t.flow, passthrough) }

func (t *trace) result() string { return cmp.Or(t.verdict, t.outcome) }

func (t *trace) lines(width int) []string {
	lines := facts(width, "Result", dotted(t.result(), t.failure), "Called", dotted(t.capability, t.flow, t.backend),
		"When", dotted(t.at.Local().Format(time.DateTime), millis(t.ms), t.client, t.id))
	for i, v := range t.visits {
		lines = append(lines, v.lines(i+1, width, t.capability == riskCapability)...)
	}
	return lines
}

func (v visit) lines(number, width int, risk bool) []string {
	head := fmt.Sprintf("%d. %s → %s", number, bold.on(plain(v.node)), tone(v.port).on(plain(v.port)))
	var notes, answers []string
	if v.backend != "-" {
		notes = append(notes, v.backend+"/"+v.model, millis(v.ms))
		if v.answer != nil {
			notes = append(notes, fmt.Sprintf("confidence %.2f", v.confidence))
		}
		answers = v.answers(width-3, risk)
	}
	if v.rule != nil {
		notes = append(notes, fmt.Sprint("route ", *v.rule))
	}
	for _, name := range slices.Sorted(maps.Keys(v.signals)) {
		notes = append(notes, name+" is "+strconv.FormatBool(v.signals[name]))
	}
	if notes = []string{dotted(notes...)}; len(notes[0])+len(v.node+v.port)+10 <= width {
		head += "  " + dim.on(notes[0])
	} else {
		answers = append(paint(dim, prose(notes[0], width-3)), answers...)
	}
	return append([]string{head}, paint(ink{start: "   "}, answers)...)
}

func (v visit) answers(width int, risk bool) []string {
	answers, batch := v.answer.(map[string]any)
	if !batch && v.answer != nil {
		answers = map[string]any{"answer": v.answer}
	}
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(answers)) {
		// Elsewhere a number can be a score, which a bar would pass off as a probability.
		if p, ok := answers[name].(float64); ok && (risk || v.kind == "noul") {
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

func (s *screen) openTrace(t *trace) {
	timeline := false
	s.push(&page{
		title: "Trace of " + t.service(),
		more:  []binding{{keys: "t", help: "path or timeline", do: func() { timeline = !timeline }}},
		lines: func(width int) []string {
			if timeline {
				return t.timeline(width)
			}
			return t.lines(width)
		},
	})
}

func millis(ms int64) string { return fmt.Sprint(ms, " ms") }
