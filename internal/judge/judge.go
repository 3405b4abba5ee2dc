// Package judge gives the verdict on a tool call, and the reasons for it.
//
// [Call] reads no clock and no store, so the gate, agentboard check and the
// offline path all share it. A call is described as parts; each part meets the
// guards, then the policy, then the preset; and the strictest part decides.
package judge

import (
	"slices"

	"agentboard/internal/call"
	"agentboard/internal/describe"
	"agentboard/internal/grant"
	"agentboard/internal/guard"
	"agentboard/internal/policy"
	"agentboard/internal/quota"
	"agentboard/internal/settings"
)

// Rules is everything that a verdict depends on besides the call.
type Rules struct {
	Settings settings.Settings // with a trusted project's laid over them
	Policy   *policy.Policy    // the user's
	Project  Project
	Team     *Team         // nil unless the machine has joined one
	Quotas   []quota.Quota // of every layer but the team's
	// Shown is the settings with an untrusted project's too, for labels alone.
	Shown *settings.Settings
	// Unreliable says why what the user meant to forbid is not known, if it is not.
	Unreliable string
	// Run is set for the calls of a task's run.
	Run *guard.Confinement

	Machine describe.Env
	Places  guard.Places
}

// The sources of a verdict.
const (
	ByGuard  = "guard"
	ByPolicy = "policy"
	ByPreset = "preset"
	ByGrant  = "grant"
	ByRisk   = "risk"
	ByGate   = "gate" // the gate itself: a broken file, nobody to ask
)

// A Finding is a verdict with its cause. The zero Finding denies.
type Finding struct {
	Verdict call.Verdict
	Source  string
	Rule    string // which guard, rule or preset
	Reason  string // for the person and the agent
	Firm    bool   // no grant lifts it
}

// A PartFinding is the finding on one part of a call.
type PartFinding struct {
	call.Part
	Finding

	// unassessed is the finding of a part that needed no grant until tool.risk
	// asked. A grant only brings it back, or the model would have loosened it.
	unassessed *Finding
}

// A Ruling is the finding on a whole call.
type Ruling struct {
	Finding
	Effects     call.Effects
	Destructive bool
	Parts       []PartFinding
	ByTeam      bool // the team's layer asks or denies too

	place  grant.Place
	lifted bool // a grant has covered some part
}

// OnlyReads reports whether the call changes nothing and reveals no secret.
func (r Ruling) OnlyReads() bool {
	for _, part := range r.Parts {
		if !part.OnlyReads() {
			return false
		}
	}
	return true
}

// Call judges a call.
func Call(c call.Call, rules Rules) Ruling {
	h := hearing{call: c, Rules: rules}
	h.Machine.Files = &recentFiles{Files: rules.Machine.Files}
	if root := c.Root(); root != "" {
		h.project = h.Machine.Files.Resolve(root)
	}
	h.Places.Roots = append([]string{h.project}, rules.Project.Roots...)
	for _, outer := range rules.Project.Outer {
		h.Places.Roots = append(h.Places.Roots, outer.Roots...)
	}
	h.sessionRoots = append(h.Places.Roots[:1:1], rules.Project.Roots[min(len(rules.Project.Roots), 1):]...)
	if c.Plugin != "" {
		h.Places.Plugin = rules.Machine.Files.Resolve(c.Plugin)
	}
	if specialist, ok := rules.Settings.Specialist(c.AgentType); ok && c.Unit == "" {
		h.call.Unit = specialist.Unit
	}
	// A caller's role is for the policy to interpret, but for the host's own tools.
	h.readOnly = rules.IsReadOnly(c.AgentType) || (c.Role == settings.RoleRead || rules.Team != nil && rules.Team.Role == settings.RoleRead) && describe.IsHostTool(c.Tool)

	ruling := Ruling{Parts: h.parts(), place: grant.Place{Files: rules.Machine.Files}}
	if rules.Team != nil {
		h.underTeam(&ruling, c)
	}
	// A session in the home folder or above has no project to stay inside.
	if roots := rules.Project.Roots; len(roots) > 0 && !call.Within(rules.Machine.Home, roots[0]) {
		ruling.place.Root = roots[len(roots)-1]
	}
	for _, part := range ruling.Parts {
		ruling.Effects |= part.Effects
		ruling.Destructive = ruling.Destructive || part.Destructive
	}
	if ruling.conclude(); ruling.Effects.Has(call.Secret) && len(ruling.Parts) > 1 {
		ruling.askBeforeSending("the same call reads a secret, and could send it elsewhere")
	}
	return ruling
}

// conclude takes the finding of the part that matters most.
func (r *Ruling) conclude() {
	deciding := &r.Parts[0]
	for i := range r.Parts {
		if part := &r.Parts[i]; part.Verdict < deciding.Verdict || part.Verdict == deciding.Verdict && part.weight() > deciding.weight() {
			deciding = part
		}
	}
	r.Finding = deciding.Finding
}

// weight orders parts with the same verdict by how much a person should hear of them.
func (p *PartFinding) weight() int {
	for i, matters := range []bool{
		p.Source == ByGuard && p.Rule != afterSecret, p.Destructive, p.Source == ByGuard, p.Effects.Has(call.Secret), p.Source == ByGrant, p.Source == ByPolicy,
		p.Effects.Has(call.Unknown), p.Effects.Has(call.Exec | call.Delete), !p.OnlyReads(),
	} {
		if matters {
			return -i
		}
	}
	return -10
}

// A hearing is one call being judged.
type hearing struct {
	Rules
	call     call.Call
	project  string // resolved
	readOnly bool
	// sessionRoots are what the user's own paths are relative to: the session's
	// folder, and the agent's worktree.
	sessionRoots []string
}

// parts judges each step of the call as a call of its own.
func (h *hearing) parts() (found []PartFinding) {
	steps, err := describe.Steps(h.call)
	if err != nil {
		unread := Finding{Verdict: call.Ask, Source: ByGate, Rule: "unreadable", Reason: err.Error(), Firm: true}
		found = append(found, PartFinding{Part: call.Part{Effects: call.Unknown | call.Write}, Finding: unread})
	}
	for _, h.call = range steps {
		parts := describe.Call(h.call, h.Machine)
		found = slices.Grow(found, len(parts))
		for _, part := range parts {
			found = append(found, PartFinding{Part: part, Finding: h.part(part)})
		}
	}
	return found
}

func (h *hearing) part(part call.Part) Finding {
	guarded, isGuarded := guard.Check(part, h.Places)
	if h.readOnly && (!isGuarded || guarded.Verdict != call.Deny) {
		if refused, ok := guard.ReadOnly(h.call, part, h.IsReadOnly); ok {
			guarded, isGuarded = refused, true
		}
	}
	if h.Run != nil {
		if kept, ok := h.Run.Check(h.call, part, h.Machine.Files); ok && (!isGuarded || kept.Verdict < guarded.Verdict) {
			guarded, isGuarded = kept, true
		}
	}
	found := h.tighten(h.unguarded(part), part)
	if isGuarded && guarded.Verdict <= found.Verdict {
		return Finding{Verdict: guarded.Verdict, Source: ByGuard, Rule: guarded.Name, Reason: guarded.Reason, Firm: true}
	}
	return found
}

func (h *hearing) unguarded(part call.Part) Finding {
	found, isRuled := h.policy(part)
	if !isRuled {
		found = Finding{Source: ByPreset, Rule: string(h.Settings.Preset)}
		found.Verdict, found.Reason = h.preset(part)
	}
	switch {
	case h.Unreliable == "" || found.Verdict == call.Deny:
	case part.OnlyReads():
		found.Verdict, found.Firm = min(found.Verdict, call.Pass), true
	default:
		return Finding{Verdict: call.Ask, Source: ByGate, Rule: "unreliable", Reason: h.Unreliable + ", so every effect asks", Firm: true}
	}
	return found
}

// IsReadOnly reports whether agents of a type may only read.
func (r Rules) IsReadOnly(agentType string) bool {
	specialist, _ := r.Settings.Specialist(agentType)
	return specialist.Role == settings.RoleRead || r.Project.AlsoReadOnly != nil && r.Project.AlsoReadOnly(agentType)
}
