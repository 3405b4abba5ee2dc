package insight

import (
	"bytes"
	"cmp"
	"encoding/json"
	"iter"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/judge"
)

// maxCases bounds the distinct calls that are kept, far above what a lab runs.
const maxCases = 20_000

// Cases gathers the calls that tool.risk or a person has judged, from the audit
// log or from Jevalan's shadow.jsonl. Set Filter, then pass the lines through [Cases.Tap].
type Cases struct {
	Filter Filter
	// Dropped counts the judgements of calls that came once it was full.
	Dropped int

	list   []*judged
	byHash map[string]*judged
	risks  riskTally
}

// A judged is one distinct call, with the latest word on it of each kind.
type judged struct {
	Record
	hash string
	risk *call.Risk
}

// Tap reads lines on their way to another reader, and keeps Jevalan's from it.
func (cs *Cases) Tap(lines iter.Seq2[[]byte, error]) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for line, err := range lines {
			if err == nil && cs.readJevalan(line) {
				line = nil // blank, so that the others keep their numbers
			} else if err == nil {
				cs.readEntry(line)
			}
			if !yield(line, err) {
				return
			}
		}
	}
}

func (cs *Cases) readEntry(line []byte) {
	var e entry
	if !bytes.Contains(line, []byte(`"risk"`)) && !bytes.Contains(line, []byte(`"req_id"`)) || json.Unmarshal(line, &e) != nil {
		return
	}
	byPerson := e.Event == audit.Decision && (e.Source == byOperator || e.Source == byTerminal)
	if !byPerson && (e.Risk == nil || e.Source == byHost) { // the host's prompt repeats its call's risk
		return
	}
	r := Record{
		Call: call.Call{Tool: e.Tool, Cwd: cmp.Or(e.Cwd, e.Project), Project: e.Project}, Time: time.Unix(int64(e.Seconds), 0),
		Detail: e.Detail, Effects: e.Effects, Destructive: e.Destructive,
	}
	r.Input, r.Whole, r.Gap = rebuild(&e)
	if byPerson {
		if r.Answer = Denied; e.Decision == call.Allow {
			r.Answer = Approved
		}
	}
	cs.add(r, e.PayloadHash, e.Risk, e.Request != "" || e.Source == judge.ByGate)
}

// A jevalanLine is a line of shadow.jsonl.
type jevalanLine struct {
	Mode, Cwd, Status, Verdict, Source, Reason string
	Time                                       json.RawMessage `json:"ts"`
	Tool                                       string          `json:"tool_name"`
	Input                                      json.RawMessage `json:"tool_input"`
	Probabilities                              map[string]float64
	Latency                                    float64 `json:"latency_ms"`
}

func (cs *Cases) readJevalan(line []byte) bool {
	var l jevalanLine
	if !bytes.Contains(line, []byte(`"tool_name"`)) || json.Unmarshal(line, &l) != nil || l.Status == "" {
		return false
	}
	risk := &call.Risk{Source: l.Source, Reason: l.Reason, Probabilities: l.Probabilities, ElapsedMillis: int64(l.Latency), Shadow: l.Mode != "enforce"}
	if l.Verdict == "passthrough" {
		risk.Verdict = call.Pass
	} else if l.Status != "ok" || risk.Verdict.UnmarshalText([]byte(l.Verdict)) != nil {
		risk.Verdict, risk.Source, risk.Reason = call.Ask, call.ByFailure, "its status was "+l.Status
	}
	input, _ := canon.Parse(l.Input) // with none, it makes no fixture
	r := Record{Call: call.Call{Tool: l.Tool, Input: input, Cwd: l.Cwd}, Whole: input != nil}
	var millis int64
	if json.Unmarshal(l.Time, &r.Time) != nil && json.Unmarshal(l.Time, &millis) == nil {
		r.Time = time.UnixMilli(millis)
	}
	r.Detail = audit.Detail(r.Call)
	cs.add(r, r.Hash(), risk, false)
	return true
}

func (cs *Cases) add(r Record, hash string, risk *call.Risk, asked bool) {
	if !cs.Filter.selects(&r) {
		return
	}
	if risk != nil {
		cs.risks.add(&r, risk, asked)
	}
	c := cs.byHash[hash]
	if c == nil && len(cs.list) >= maxCases {
		cs.Dropped++
		return
	} else if c == nil {
		if cs.byHash == nil {
			cs.byHash = make(map[string]*judged)
		}
		c = &judged{Record: r, hash: hash}
		cs.list, cs.byHash[hash] = append(cs.list, c), c
	}
	if r.Whole && !c.Whole {
		c.Input, c.Whole, c.Gap = r.Input, true, ""
	}
	c.Answer, c.risk = cmp.Or(r.Answer, c.Answer), cmp.Or(risk, c.risk)
}
