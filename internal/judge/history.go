package judge

import (
	"errors"
	"slices"

	"agentboard/internal/call"
	"agentboard/internal/grant"
)

// The steps in this file depend on what happened before. Each has a test that
// tells a caller whether it need look that up at all.

const afterSecret = "after-secret"

// maySend reports whether a part could reach another machine with nobody asked,
// be it through a grant.
func (p *PartFinding) maySend() bool {
	return p.Verdict != call.Deny && !p.Firm && p.Effects.Has(call.Network|call.Unknown)
}

// MaySend reports whether [Ruling.AfterSecret] could change the ruling.
func (r *Ruling) MaySend() bool {
	return r.Verdict != call.Deny && slices.ContainsFunc(r.Parts, func(p PartFinding) bool { return p.maySend() })
}

// AfterSecret makes whatever could send data away ask, since the agent has read
// a secret. No rule or grant lifts that.
func (r *Ruling) AfterSecret() {
	r.askBeforeSending("this session has read a secret, and this call could send it elsewhere")
}

func (r *Ruling) askBeforeSending(why string) {
	for i := range r.Parts {
		if p := &r.Parts[i]; p.maySend() {
			reason := why
			if p.Verdict == call.Ask {
				reason = p.Reason + "; " + reason
			}
			p.Finding = Finding{Verdict: call.Ask, Source: ByGuard, Rule: afterSecret, Reason: reason, Firm: true}
		}
	}
	r.conclude()
}

// wantsGrant reports whether a part would ask, here or at the host's own prompt.
func (p *PartFinding) wantsGrant() bool {
	return p.Verdict == call.Ask || p.Verdict == call.Pass && !p.Effects.Only(call.Read)
}

// WantsGrant reports whether [Ruling.Grant] could change the ruling.
func (r *Ruling) WantsGrant() bool {
	return r.Verdict != call.Deny && slices.ContainsFunc(r.Parts, func(p PartFinding) bool { return p.wantsGrant() && !p.Firm })
}

// A Grant is a rule that a person has approved for the call's agent.
type Grant struct {
	ID   string
	Rule grant.Rule
}

// Grant allows the parts that the grants cover.
func (r *Ruling) Grant(c call.Call, grants []Grant) {
	for i := range r.Parts {
		p := &r.Parts[i]
		for _, g := range grants {
			if !p.wantsGrant() || p.Firm || !g.Rule.Covers(c, p.Part, r.place) {
				continue
			}
			p.Finding = Finding{Verdict: call.Allow, Source: ByGrant, Rule: g.ID, Reason: "the operator has granted " + g.Rule.String()}
			if r.lifted = true; p.unassessed != nil {
				p.Finding = *p.unassessed
			}
		}
	}
	r.conclude()
}

// Granted reports whether a person's grants allow all of the call but its reads.
func (r *Ruling) Granted() bool {
	return r.Source == ByGrant && !slices.ContainsFunc(r.Parts, func(p PartFinding) bool { return p.Source != ByGrant && !p.OnlyReads() })
}

var errFirm = errors.New("the rule that asks about it is not lifted by a grant")

// Offer returns the rules with which the call would not have asked. Its error
// tells a person why there are none.
func (r *Ruling) Offer(c call.Call) ([]grant.Rule, error) {
	var asking []call.Part
	if r.Firm && r.Source != ByGuard {
		return nil, errFirm
	}
	for _, p := range r.Parts {
		switch {
		case p.Firm && p.Source == ByGuard, p.Verdict == call.Deny:
			return nil, errors.New("a guard asks about it every time")
		case p.Firm:
			return nil, errFirm
		case p.wantsGrant() && (p.Verdict == call.Ask || r.Verdict != call.Ask || !p.OnlyReads()):
			asking = append(asking, p.Part)
		}
	}
	return grant.Propose(c, asking, r.place)
}

// Covered reports whether grants have settled everything that asked.
func (r *Ruling) Covered() bool {
	return r.Verdict > call.Ask && !r.WantsGrant() && r.lifted
}
