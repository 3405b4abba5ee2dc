package insight

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"agentboard/internal/call"
	"agentboard/internal/mask"
)

// thresholds are those of the built-in flow, and nearness how close to one is worth a look.
var thresholds = []float64{0.55, 0.85}

const nearness = 0.05

// Risks is what tool.risk made of the calls that it was asked about.
type Risks struct {
	Period
	Calls  int    `json:"calls"`
	Totals Totals `json:"totals"`

	MedianMillis int64 `json:"p50_ms"`
	SlowMillis   int64 `json:"p95_ms"`

	Sources []Group `json:"sources"`
	Tools   []Group `json:"tools"`
	Causes  []Group `json:"causes"` // of its asks and denials
	// Unasked is the calls that it would have held up, and that nobody was asked about.
	Unasked []Group `json:"unasked"`
	Near    []Group `json:"near_a_threshold"`

	// Its verdicts on the distinct calls that a person has answered.
	Approved Totals `json:"approved"`
	Denied   Totals `json:"denied"`
}

type riskTally struct {
	Risks
	millis                                []int64
	sources, tools, causes, unasked, near tally
}

func (t *riskTally) add(r *Record, risk *call.Risk, asked bool) {
	t.Calls++
	t.Period.add(r.Time)
	t.Totals.add(risk.Verdict)
	t.millis = append(t.millis, risk.ElapsedMillis)
	t.sources.add(mask.Clip(risk.Source, subjectWidth), r, "")
	t.tools.add(mask.Clip(r.Tool, subjectWidth), r, "")

	name, highest := risk.Highest()
	why := risk.Verdict.String() + ": " + risk.Reason
	if name != "" {
		why = fmt.Sprintf("%s: %s %.2f", risk.Verdict, name, highest)
	}
	if risk.Verdict <= call.Ask {
		t.causes.add(mask.Clip(cmp.Or(name, risk.Reason), exampleWidth), r, "")
		if risk.Shadow && !asked {
			t.unasked.add(wholeCall(r), r, why)
		}
	}
	if slices.ContainsFunc(thresholds, func(at float64) bool { return math.Abs(highest-at) < nearness+1e-9 }) {
		t.near.add(wholeCall(r), r, why)
	}
}

// Risks sums up tool.risk's verdicts. It is nil if there were none.
func (cs *Cases) Risks() *Risks {
	t := &cs.risks
	if t.Calls == 0 {
		return nil
	}
	report := t.Risks
	slices.Sort(t.millis)
	rank := func(percent int) int64 { return t.millis[(len(t.millis)*percent+99)/100-1] }
	report.MedianMillis, report.SlowMillis = rank(50), rank(95)
	report.Sources, report.Tools, report.Causes = t.sources.sorted(), t.tools.sorted(), t.causes.sorted()
	report.Unasked, report.Near = t.unasked.sorted(), t.near.sorted()
	for _, c := range cs.list {
		switch {
		case c.risk == nil:
		case c.Answer == Approved:
			report.Approved.add(c.risk.Verdict)
		case c.Answer == Denied:
			report.Denied.add(c.risk.Verdict)
		}
	}
	return &report
}
