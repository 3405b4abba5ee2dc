// Package analysis adds up the entries of audit chains: into the tables and the
// dataset of audit analyze, and into the daily rollups behind the capital views.
//
// Every figure comes from the entries alone, so a copy of a chain gives the same
// as its original. Nothing here verifies a chain; callers hand over lines that
// they have verified. Start with [Reader.Read], which defines what each entry counts as.
package analysis

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"agentboard/internal/audit"
	"agentboard/internal/cost"
)

// An Entry is what one line adds, with the labels that it is added under.
type Entry struct {
	Time                                 int64 // Unix seconds
	Deployment, Unit, Agent, Model, Tool string
	Original                             bool // Q Agent Board wrote it
	Figures
}

// A Reader reads the lines of one chain, in order. The zero Reader is at its start.
type Reader struct {
	// Running holds the last running total of each of Q Agent Board's agents.
	Running map[string]cost.Nanos
	// AmongOthers says that the chain is added to others. What a team's server has
	// recorded of a machine's request then adds nothing, since that machine's chain has it too.
	AmongOthers bool
	// Copies counts the decisions that were left out for that reason.
	Copies int64
}

// fields are the members of a line that decide what it counts as.
type fields struct {
	event, decision, source, mode, sid, class string
	payload, copied                           bool
	running, spent, estimated                 float64
	tokens, tasks, waited                     int64
}

// Read returns what a line adds.
func (r *Reader) Read(line []byte) Entry {
	e, f := parse(line)
	if e.Original = f.event == ""; e.Original {
		r.readOriginal(&e, f)
		return e
	}
	if f.copied && r.AmongOthers {
		if audit.Event(f.event) == audit.Decision {
			r.Copies++
		}
		return e
	}
	switch audit.Event(f.event) {
	case audit.Call:
		if f.source != "host" { // the host's own prompt follows the entry of its call
			e.Calls = 1
		}
		switch {
		case f.mode == "shadow": // the verdict had no effect
		case f.decision == "ask":
			e.Prompts = 1
		default:
			e.decide(f, false)
		}
	case audit.Decision, audit.Expiry:
		e.decide(f, f.source == "operator" || f.source == "terminal")
	case audit.Usage:
		e.use(f)
	}
	if f.waited > 0 {
		e.Waits, e.Waited = 1, Millis(min(f.waited, largestCount))
	}
	return e
}

func (r *Reader) readOriginal(e *Entry, f fields) {
	switch f.source {
	case "human", "quota-human": // the gate's copy of an operator's entry
		return
	case "operator":
		e.Prompts = 1
	}
	e.Calls = 1
	e.decide(f, f.source == "operator")

	total, agent := amount(f.running), cmp.Or(f.sid, e.Agent)
	if total == 0 {
		return
	}
	if e.Cost = total; total >= r.Running[agent] { // or else its count began again
		e.Cost -= r.Running[agent]
	}
	if r.Running == nil {
		r.Running = make(map[string]cost.Nanos)
	}
	r.Running[strings.Clone(agent)] = total
}

func (e *Entry) decide(f fields, human bool) {
	allowed, denied := &e.AutoAllowed, &e.AutoDenied
	if human {
		allowed, denied = &e.HumanAllowed, &e.HumanDenied
	}
	switch f.decision {
	case "allow", "pass":
		*allowed = 1
	case "deny":
		*denied = 1
	default:
		return
	}
	if human && f.payload {
		e.WithPayload = 1
	}
}

func (e *Entry) use(f fields) {
	e.Cost, e.Tasks = amount(f.spent), count(f.tasks)
	e.Estimated = min(amount(f.estimated), e.Cost)
	if f.class == cost.Local {
		e.LocalCost, e.LocalTokens = e.Cost, count(f.tokens)
	} else {
		e.FoundationalCost, e.FoundationalTokens = e.Cost, count(f.tokens)
	}
}

// largestCount is far above real use, and low enough that sums do not overflow.
const largestCount = 1 << 40

func count(n int64) int64 { return min(max(n, 0), largestCount) }

func amount(euros float64) cost.Nanos {
	if euros > 0 {
		return cost.FromFloat(euros)
	}
	return 0
}

// parse makes one pass and builds no tree, which is several times as fast as
// package canon. As there, the last of two equal keys wins.
func parse(line []byte) (e Entry, f fields) {
	gjson.ParseBytes(line).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case "ts":
			e.Time = value.Int()
		case "deployment":
			e.Deployment = value.String()
		case "unit":
			e.Unit = value.String()
		case "kind":
			e.Agent = value.String()
		case "model":
			e.Model = value.String()
		case "tool":
			e.Tool = value.String()
		case "event":
			f.event = value.Str
		case "decision":
			f.decision = value.Str
		case "source":
			f.source = value.Str
		case "mode":
			f.mode = value.Str
		case "sid":
			f.sid = value.String()
		case "machine":
			f.copied = value.Str != ""
		case "class":
			f.class = value.Str
		case "payload":
			f.payload = value.Type != gjson.Null
		case "cost_eur":
			f.running = value.Num
		case "spent_eur":
			f.spent = value.Num
		case "estimated_eur":
			f.estimated = value.Num
		case "tokens":
			f.tokens = value.Int()
		case "tasks":
			f.tasks = value.Int()
		case "waited_ms":
			f.waited = value.Int()
		}
		return true
	})
	return e, f
}
