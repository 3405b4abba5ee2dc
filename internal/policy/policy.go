// Package policy reads policy.json and finds the rule that decides a call.
//
// A rule has selectors, which say what it is about, and conditions, which can
// make its decision stricter. The first rule whose selectors match settles the
// matter. A file written for Q Agent Board means here what it means there.
//
// Not every question has an answer: a count may arrive as text, and a path may
// be known only when the command runs. So tests have three outcomes, and doubt
// always counts against the call. A rule that allows must match for certain. A
// rule that denies or asks, and only might match, asks, unless a later rule
// denies. This is why the same selector reads narrowly in the first kind of
// rule and widely in the second; docs/policy.md has the details.
package policy

import (
	"cmp"
	"fmt"
	"slices"

	"agentboard/internal/call"
	"agentboard/internal/jsonfile"
	"agentboard/internal/quota"
	"agentboard/internal/truth"
)

// A Policy is the content of one policy.json. It is safe for concurrent use.
type Policy struct {
	Default     call.Verdict
	SetsDefault bool // the file states its default
	Rules       []Rule
	Quotas      []quota.Quota
	Warnings    jsonfile.Problems

	whole *Policy // what this is the [Policy.Tightening] of
}

// Empty returns the policy of someone who has written none.
func Empty() *Policy { return &Policy{Default: call.Ask} }

// Places are the folders that path patterns start from. Like the names of a
// part's paths, they should have their links resolved.
type Places struct {
	Project, Home string
	// Describe says what a command of just these words would do there.
	Describe func(words []string) call.Part
	// RunsInside reports whether a part runs in the project.
	RunsInside func(call.Part) bool
}

// A Match is what a rule decided.
type Match struct {
	Verdict call.Verdict
	Rule    int    // its position in the file, from 1
	Reason  string // for a person: which rule, and why
	Advice  string // the rule's own "reason", for the agent
	// Firm marks an ask that comes of a condition, or of a rule that might deny.
	// Only a person's answer to this very call lifts it.
	Firm bool
}

// Match returns the decision of the first rule that matches one part of a call,
// and false if no rule does. A nil Policy has no rules.
func (p *Policy) Match(c call.Call, part call.Part, places Places) (Match, bool) {
	if p == nil {
		return Match{}, false
	}
	places.Project = cmp.Or(places.Project, c.Root())
	var doubted *Rule
	firm := false
	for i := range p.Rules {
		r := &p.Rules[i]
		selected := r.selects(c, part, places)
		if selected == truth.Maybe && doubted == nil {
			doubted = r
		}
		if selected != truth.Yes {
			firm = firm || selected == truth.Maybe && (r.Decision == call.Deny || r.conditional())
			continue
		}
		m := r.decide(c)
		if m.Verdict == call.Allow && (r.neverAllows || r.stopsShortOf(part, places)) {
			continue
		}
		if doubted == nil || m.Verdict == call.Deny {
			return m, true
		}
		firm = firm || m.Firm
		break
	}
	if doubted == nil {
		return Match{}, false
	}
	m := doubted.match(call.Ask, fmt.Sprintf("%s %s, which this call may touch", verbs[doubted.Decision], doubted.subject))
	m.Firm = firm
	return m, true
}

// ReadsInput reports whether a rule for the tool has a condition on its input.
func (p *Policy) ReadsInput(tool string) bool {
	return p != nil && slices.ContainsFunc(p.Rules, func(r Rule) bool { return r.matchesTool(tool) && len(r.denyIf)+len(r.askIf) > 0 })
}

// NamesPaths reports whether a rule has a path selector.
func (p *Policy) NamesPaths() bool {
	return p != nil && slices.ContainsFunc(p.Rules, func(r Rule) bool { return len(r.paths) > 0 })
}

// DefaultFor returns the default, if the file states one and none of its rules
// matches. A rule that is waiting for trust still makes an exception.
func (p *Policy) DefaultFor(c call.Call, part call.Part, places Places) (call.Verdict, bool) {
	if p == nil || !p.SetsDefault {
		return call.Deny, false
	}
	_, matched := cmp.Or(p.whole, p).Match(c, part, places)
	return p.Default, !matched
}

// Allows reports whether the policy has anything that only trust brings into force.
func (p *Policy) Allows() bool {
	return p.SetsDefault && p.Default == call.Allow || slices.ContainsFunc(p.Rules, func(r Rule) bool { return r.Decision == call.Allow })
}

// Tightening returns what an untrusted project may say: a policy that never
// allows. A rule that allows is passed over, except where its roles, deny_if or
// ask_if would ask or deny. Quotas stay, and so does a default other than
// allow. Rules keep their numbers.
func (p *Policy) Tightening() *Policy {
	if p == nil {
		return nil
	}
	t := Empty()
	t.Quotas, t.Warnings = p.Quotas, p.Warnings
	if p.SetsDefault && p.Default != call.Allow {
		t.Default, t.SetsDefault, t.whole = p.Default, true, p
	}
	for _, r := range p.Rules {
		if r.Decision != call.Allow || r.conditional() {
			r.neverAllows = true
			t.Rules = append(t.Rules, r)
		}
	}
	return t
}
