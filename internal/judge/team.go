package judge

import (
	"cmp"
	"reflect"
	"slices"

	"agentboard/internal/call"
	"agentboard/internal/describe"
	"agentboard/internal/guard"
	"agentboard/internal/policy"
	"agentboard/internal/program"
	"agentboard/internal/quota"
	"agentboard/internal/settings"
)

// A Team is the layer of the server that a machine has joined. Only its asks and
// denials count, and nothing on the machine lifts them.
type Team struct {
	Role  string   // of the machine's token
	Units []string // likewise; its agents are in the first unless they are in another

	Policy   *policy.Policy
	Programs *program.Set // the machine's own could pass a command off as another
	Settings settings.Team

	Halted     bool
	Unreliable string // why what the team meant to forbid is not known, if it is not
}

// TeamHalted is the reason that a call is given during the team's halt.
const TeamHalted = "the team has switched off all side effects; wait for the user"

// Asks reports whether a ruling is an ask that only the team's server may approve.
func (t *Team) Asks(r *Ruling) bool {
	return t != nil && r.Verdict == call.Ask && (r.ByTeam || t.Settings.AllAsks)
}

// underTeam describes the call again, as the team would, and tightens the parts.
func (h hearing) underTeam(r *Ruling, c call.Call) {
	h.Machine.Programs = h.Team.Programs
	if c.Role, c.RoleVetted, c.Unit = h.Team.Role, false, h.call.Unit; !slices.Contains(h.Team.Units, c.Unit) {
		c.Unit = cmp.Or(h.Team.Units...)
	}
	readOnly := h.Team.Role == settings.RoleRead && describe.IsHostTool(c.Tool)
	steps, _ := describe.Steps(c) // a call that cannot be read asks already
	for _, h.call = range steps {
		for _, part := range describe.Call(h.call, h.Machine) {
			found := h.teamsFinding(part)
			if readOnly {
				if refused, ok := guard.ReadOnly(h.call, part, h.IsReadOnly); ok {
					found = Finding{Verdict: refused.Verdict, Source: ByGuard, Rule: refused.Name, Reason: refused.Reason}
				}
			}
			if found.Verdict > call.Ask {
				continue
			}
			found.Firm, r.ByTeam = true, true
			i := slices.IndexFunc(r.Parts, func(p PartFinding) bool { return reflect.DeepEqual(p.Part, part) })
			switch {
			case i < 0:
				r.Parts = append(r.Parts, PartFinding{Part: part, Finding: found})
			case found.Verdict < r.Parts[i].Verdict, found.Verdict == r.Parts[i].Verdict && r.Parts[i].Source != ByGuard:
				r.Parts[i].Finding = found
			}
		}
	}
}

func (h *hearing) teamsFinding(part call.Part) Finding {
	t, harmless := h.Team, part.OnlyReads() || h.call.Tool == quota.ModelTool
	found, isRuled := h.layer(t.Policy, "team ", part, h.sessionRoots, h.Project)
	if isRuled {
		found.Reason = "the team's policy: " + found.Reason
	} else if found.Verdict = call.Pass; t.Policy.SetsDefault && !describe.IsHostTool(h.call.Tool) && !harmless {
		found = Finding{Verdict: t.Policy.Default, Source: ByPolicy, Rule: "team default", Reason: "no rule of the team's policy covers this tool"}
	}
	switch {
	case harmless, found.Verdict == call.Deny:
	case t.Halted:
		return Finding{Verdict: call.Deny, Source: ByGate, Rule: "team halt", Reason: TeamHalted}
	case t.Unreliable != "":
		return Finding{Verdict: call.Ask, Source: ByGate, Rule: "unreliable", Reason: t.Unreliable + ", so every effect asks"}
	case part.Destructive && t.Settings.TwoApprovers && !isRuled:
		return Finding{Verdict: call.Ask, Source: ByGate, Rule: "two_approvers", Reason: "the team has two people approve what loses data"}
	}
	return found
}
