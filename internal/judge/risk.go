package judge

import (
	"fmt"
	"slices"

	"agentboard/internal/call"
)

func (p *PartFinding) isPlainRead() bool { return !p.Destructive && p.Effects.Only(call.Read) }

// IsPlainRead reports whether the call only reads on this machine, or is the host's bookkeeping.
func (r *Ruling) IsPlainRead() bool {
	return !slices.ContainsFunc(r.Parts, func(p PartFinding) bool { return !p.isPlainRead() })
}

// Assessed brings in what tool.risk made of the call, which can only tighten it.
// It comes before [Ruling.Grant].
func (r *Ruling) Assessed(risk *call.Risk) {
	if risk == nil || risk.Shadow || risk.Verdict > call.Ask || r.Verdict == call.Deny {
		return
	}
	// Reads beside other parts are left alone, so that a grant need not name cd or head.
	all := r.IsPlainRead()
	for i := range r.Parts {
		if p := &r.Parts[i]; all || !p.isPlainRead() {
			if !p.wantsGrant() {
				p.unassessed = new(p.Finding)
			}
			p.Finding = p.With(risk)
		}
	}
	r.conclude()
}

// With returns the stricter of a finding and a risk. If both ask, it has both reasons.
func (f Finding) With(risk *call.Risk) Finding {
	if risk == nil || risk.Shadow || risk.Verdict > min(f.Verdict, call.Ask) || f.Verdict == call.Deny {
		return f
	}
	reason := "risk check: " + risk.Reason
	if name, probability := risk.Highest(); name != "" {
		reason += fmt.Sprintf(" (%s %s)", name, call.Odds(probability))
	}
	if risk.Verdict == f.Verdict {
		f.Reason += "; " + reason
		return f
	}
	return Finding{Verdict: risk.Verdict, Source: ByRisk, Rule: risk.Source, Reason: reason, Firm: f.Firm}
}
