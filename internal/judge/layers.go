package judge

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/describe"
	"agentboard/internal/policy"
	"agentboard/internal/program"
)

// A Project is the layers of the project that a call is made in.
type Project struct {
	Key string // names it for trust and grants; empty if the call is in none
	// Roots are the checkouts that its paths are relative to, with their links
	// resolved: the session's, and the worktree that the agent is in, if another.
	Roots []string
	// RootAt returns its root in the checkout that holds a path, if one does.
	RootAt func(path string) (string, bool)
	// Outer are the projects that it lies in. Only their asks and denials count.
	Outer []Project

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
	found, ok := h.layer(h.Policy, "", part, h.sessionRoots, h.Project)
	trusted, isTrusted := h.layer(h.Project.Trusted, "project ", part, h.Project.Roots, h.Project)
	if isTrusted && (!ok || trusted.Verdict < found.Verdict || found.Verdict != call.Deny && !found.Firm) {
		found, ok = trusted, true
	}
	return found, ok
}

// tightening yields the layers of which only asks and denials count.
func (h *hearing) tightening(yield func(*policy.Policy, Project) bool) {
	more := yield(h.Project.Untrusted, h.Project)
	for _, outer := range h.Project.Outer {
		more = more && yield(outer.Trusted, outer) && yield(outer.Untrusted, outer)
	}
}

// tighten applies those layers to what the others and the preset found.
func (h *hearing) tighten(found Finding, part call.Part) Finding {
	for p, owner := range h.tightening {
		name := "project "
		if owner.Key != h.Project.Key {
			name = "outer project "
		}
		switch added, ok := h.layer(p, name, part, owner.Roots, owner); {
		case !ok || added.Verdict > call.Ask:
		case added.Verdict < found.Verdict:
			found = added
		default:
			found.Firm = found.Firm || added.Firm
		}
	}
	return found
}

// layer returns the strictest match from any of the roots. From the owner's other
// checkouts, where the agent is not at work, only asks and denials count.
func (h *hearing) layer(p *policy.Policy, name string, part call.Part, roots []string, owner Project) (found Finding, ok bool) {
	if p == nil || len(p.Rules) == 0 {
		return found, false
	}
	if len(roots) == 0 {
		roots = h.sessionRoots
	}
	own := len(roots)
	if owner.RootAt != nil && len(part.Paths) > 0 && p.NamesPaths() {
		roots = owner.withRootsOf(part, roots)
	}
	for i, root := range roots {
		match, matched := p.Match(h.call, part, h.placesAt(root))
		if !matched || ok && match.Verdict >= found.Verdict || i >= own && match.Verdict > call.Ask {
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

// withRootsOf adds the project's root in each other checkout that a part touches.
func (p Project) withRootsOf(part call.Part, roots []string) []string {
	for _, file := range part.Paths {
		if !path.IsAbs(file.Name) {
			continue
		}
		if root, ok := p.RootAt(file.Name); ok && !slices.Contains(roots, root) && !slices.Contains(p.Roots, root) {
			roots = append(slices.Clip(roots), root)
		}
	}
	return roots
}

func (h *hearing) placesAt(root string) policy.Places {
	return policy.Places{Project: root, Home: h.Machine.Home, Describe: h.describeAlone, RunsInside: h.runsInside}
}

// runsInside reports whether a part stays in the project. For one that loses
// nothing, the folder that the host has put the agent in will do.
func (h *hearing) runsInside(part call.Part) bool {
	return !slices.ContainsFunc(part.Dirs, func(dir string) bool {
		switch {
		case h.call.Cwd == "":
			return dir != program.SomePath
		case dir == h.call.Cwd && !part.Destructive:
			return false
		case !path.IsAbs(dir) || program.IsOpen(dir):
			return true
		}
		dir = h.Machine.Files.Resolve(dir)
		return !slices.ContainsFunc(h.Places.Roots, func(root string) bool { return call.Within(dir, root) })
	})
}

func (h *hearing) describeAlone(words []string) (all call.Part) {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i], _ = syntax.Quote(word, syntax.LangBash) // a word that cannot be quoted is left out
	}
	alone := call.Call{Tool: "Bash", Input: new(canon.Object).Set("command", strings.Join(quoted, " ")), Cwd: h.call.Cwd}
	for _, part := range describe.Call(alone, h.Machine) {
		all.Effects, all.Destructive = all.Effects|part.Effects, all.Destructive || part.Destructive
	}
	return all
}

// byDefault returns the verdict on an unknown tool that no rule matches.
func (h *hearing) byDefault(part call.Part) call.Verdict {
	verdict := h.Policy.Default
	if trusted := h.Project.Trusted; trusted != nil && trusted.SetsDefault && verdict != call.Deny {
		verdict = trusted.Default
	}
	for p, owner := range h.tightening {
		root := h.project
		if len(owner.Roots) > 0 {
			root = owner.Roots[0]
		}
		if stated, ok := p.DefaultFor(h.call, part, h.placesAt(root)); ok {
			verdict = min(verdict, stated)
		}
	}
	return verdict
}
