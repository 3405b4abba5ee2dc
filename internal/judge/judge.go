// Package judge gives the verdict on a tool call, and the reasons for it.
//
// [Call] reads no clock and no store, so the gate, agentboard check and the
// offline path all share it. A call is described as parts; each part meets the
// guards, then the policy, then the preset; and the strictest part decides.
package judge

import (
	"fmt"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/describe"
	"agentboard/internal/guard"
	"agentboard/internal/policy"
	"agentboard/internal/settings"
)

// Rules is everything that a verdict depends on besides the call.
type Rules struct {
	Settings settings.Settings
	Policy   *policy.Policy
	// Unreliable says that a file is broken and has no earlier good version.
	Unreliable bool

	Machine describe.Env
	Places  guard.Places
}

// The sources of a verdict.
const (
	ByGuard  = "guard"
	ByPolicy = "policy"
	ByPreset = "preset"
	ByGate   = "gate" // the gate itself: a broken file, nobody to ask
)

// A Finding is a verdict with its cause. The zero Finding denies.
type Finding struct {
	Verdict call.Verdict
	Source  string
	Rule    string // which guard, rule or preset
	Reason  string // for the person and the agent
}

// A PartFinding is the finding on one part of a call.
type PartFinding struct {
	call.Part
	Finding
}

// A Ruling is the finding on a whole call.
type Ruling struct {
	Finding
	Effects     call.Effects
	Destructive bool
	Parts       []PartFinding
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
	if root := c.Root(); root != "" {
		h.project = rules.Machine.Files.Resolve(root)
	}
	if c.Plugin != "" {
		h.Places.Plugin = rules.Machine.Files.Resolve(c.Plugin)
	}
	parts := describe.Call(c, rules.Machine)
	ruling := Ruling{Parts: make([]PartFinding, len(parts))}
	for i, part := range parts {
		ruling.Parts[i] = PartFinding{part, h.part(part)}
		ruling.Effects |= part.Effects
		ruling.Destructive = ruling.Destructive || part.Destructive
	}
	ruling.conclude()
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
	for i, matters := range []bool{p.Source == ByGuard, p.Destructive, p.Effects.Has(call.Secret), p.Source == ByPolicy, !p.OnlyReads()} {
		if matters {
			return -i
		}
	}
	return -10
}

// A hearing is one call being judged.
type hearing struct {
	Rules
	call    call.Call
	project string // resolved
}

func (h *hearing) part(part call.Part) Finding {
	guarded, isGuarded := guard.Check(part, h.Places)
	ruled, isRuled := h.policy(part)
	switch {
	case isGuarded && (guarded.Verdict == call.Deny || !isRuled || ruled.Verdict != call.Deny):
		return Finding{guarded.Verdict, ByGuard, guarded.Name, guarded.Reason}
	case isRuled && ruled.Verdict <= call.Ask:
		return ruled
	case h.Unreliable && !part.OnlyReads():
		return Finding{call.Ask, ByGate, "broken-file", "a policy or settings file is broken, so every effect asks; run agentboard validate"}
	case isRuled:
		return ruled
	}
	verdict, reason := h.preset(part)
	return Finding{verdict, ByPreset, string(h.Settings.Preset), reason}
}

func (h *hearing) policy(part call.Part) (Finding, bool) {
	match, ok := h.Policy.Match(h.call, part, policy.Places{Project: h.project, Home: h.Machine.Home})
	reason := match.Reason
	if match.Advice != "" && !strings.Contains(reason, match.Advice) {
		reason += ": " + match.Advice
	}
	return Finding{match.Verdict, ByPolicy, fmt.Sprintf("rule %d", match.Rule), reason}, ok
}
