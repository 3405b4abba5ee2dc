package judge

import (
	"fmt"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/describe"
	"agentboard/internal/policy"
)

// A Project is the layers of the project that a call is made in.
type Project struct {
	Key string // names it for trust and grants; empty if the call is in none
	// Roots are the checkouts that its paths are relative to, with their links
	// resolved: the session's, and the worktree that the agent is in, if another.
	Roots []string

	Trusted *policy.Policy // the version that an operator has trusted
	// Untrusted is the file as it is now, if that differs. Only its asks and
	// denials count.
	Untrusted *policy.Policy
	// AlsoGated and AlsoReadOnly are what its untrusted settings add.
	AlsoGated    []string
	AlsoReadOnly func(agentType string) bool
}

// policy evaluates each layer alone. A trusted project's match replaces the
// user's, unless that denies or might. An untrusted one's can only be stricter.
func (h *hearing) policy(part call.Part) (Finding, bool) {
	found, ok := h.layer(h.Policy, "", part)
	trusted, isTrusted := h.layer(h.Project.Trusted, "project ", part, h.Project.Roots...)
	if isTrusted && (!ok || trusted.Verdict < found.Verdict || found.Verdict != call.Deny && !found.Firm) {
		found, ok = trusted, true
	}
	return found, ok
}

// tighten applies the untrusted layer to what the others and the preset found.
func (h *hearing) tighten(found Finding, part call.Part) Finding {
	if added, ok := h.layer(h.Project.Untrusted, "project ", part, h.Project.Roots...); ok && added.Verdict <= call.Ask {
		if added.Verdict < found.Verdict {
			return added
		}
		found.Firm = found.Firm || added.Firm
	}
	return found
}

// layer returns the strictest match from any of the roots, which by default are
// the session's folder and the agent's worktree.
func (h *hearing) layer(p *policy.Policy, name string, part call.Part, roots ...string) (found Finding, ok bool) {
	if p == nil || len(p.Rules) == 0 {
		return found, false
	}
	if len(roots) == 0 {
		roots = append([]string{h.project}, h.Project.Roots[min(len(h.Project.Roots), 1):]...)
	}
	for _, root := range roots {
		match, matched := p.Match(h.call, part, policy.Places{Project: root, Home: h.Machine.Home, Describe: h.describeAlone})
		if !matched || ok && match.Verdict >= found.Verdict {
			continue
		}
		reason := match.Reason
		if match.Advice != "" && !strings.Contains(reason, match.Advice) {
			reason += ": " + match.Advice
		}
		found = Finding{Verdict: match.Verdict, Source: ByPolicy, Rule: fmt.Sprintf("%srule %d", name, match.Rule), Reason: reason, Firm: match.Firm}
		ok = true
	}
	return found, ok
}

func (h *hearing) describeAlone(words []string) (all call.Part) {
	for i, word := range words {
		words[i], _ = syntax.Quote(word, syntax.LangBash) // a word that cannot be quoted is left out
	}
	alone := call.Call{Tool: "Bash", Input: new(canon.Object).Set("command", strings.Join(words, " ")), Cwd: h.call.Cwd}
	for _, part := range describe.Call(alone, h.Machine) {
		all.Effects, all.Destructive = all.Effects|part.Effects, all.Destructive || part.Destructive
	}
	return all
}

// byDefault returns the verdict on an unknown tool that no rule matches.
func (h *hearing) byDefault() call.Verdict {
	if trusted := h.Project.Trusted; trusted != nil && trusted.SetsDefault && h.Policy.Default != call.Deny {
		return trusted.Default
	}
	return h.Policy.Default
}
