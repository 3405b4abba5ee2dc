package policy

import (
	"fmt"
	"slices"

	"agentboard/internal/call"
	"agentboard/internal/fnmatch"
	"agentboard/internal/jsonfile"
	"agentboard/internal/truth"
)

// A Rule is one entry of a policy's "rules".
type Rule struct {
	Number   int // its position in the file, from 1
	Decision call.Verdict
	Advice   string

	// Selectors. One that is empty matches everything.
	tool       fnmatch.Pattern
	agentTypes patterns
	units      patterns
	commands   []command
	paths      []pathPattern
	effects    effectSet

	// Conditions.
	roles  []string // nil admits everyone; "" stands for having no role
	denyIf condition
	askIf  condition

	neverAllows bool
	title       string // "rule 3 of policy.json"
	subject     string // its selectors in words
}

var verbs = map[call.Verdict]string{call.Allow: "allows", call.Ask: "asks about", call.Deny: "denies"}

// patterns is a selector that matches a name if any of its patterns does.
type patterns []fnmatch.Pattern

func (ps patterns) match(name string) bool {
	return len(ps) == 0 || name != "" && slices.ContainsFunc(ps, func(p fnmatch.Pattern) bool { return p.Match(name) })
}

func (r *Rule) broad() bool {
	return len(r.commands) == 0 && len(r.paths) == 0 && r.effects.empty()
}

func (r *Rule) conditional() bool { return r.roles != nil || len(r.denyIf) > 0 || len(r.askIf) > 0 }

func (r *Rule) matchesTool(tool string) bool {
	return r.tool.Match(tool) || r.tool.Match(call.Family(tool))
}

// selects tests the rule's selectors. For a rule that allows it is never maybe.
func (r *Rule) selects(c call.Call, part call.Part, places Places) truth.Value {
	if !r.matchesTool(c.Tool) || !r.agentTypes.match(c.AgentType) || !r.units.match(c.Unit) {
		return truth.No
	}
	if r.Decision == call.Allow {
		return truth.Of(r.coversEffects(part) && r.coversCommand(part) && r.coversPaths(part, places))
	}
	if !r.effects.catches(part) {
		return truth.No
	}
	caught := r.catchesCommand(c, part)
	if caught == truth.No {
		return truth.No
	}
	return min(caught, r.catchesPath(part, places))
}

// decide applies the conditions of a rule that has matched.
func (r *Rule) decide(c call.Call) Match {
	if r.roles != nil && !c.RoleVetted && !slices.Contains(r.roles, c.Role) {
		caller := "a caller with no role"
		if c.Role != "" {
			caller = "the role " + jsonfile.Quote(c.Role)
		}
		return r.match(call.Deny, fmt.Sprintf("denies %s to %s", r.subject, caller))
	}
	when := func(verdict call.Verdict, cond condition, doubt string) string {
		return fmt.Sprintf("%s %s when %s%s", verbs[verdict], r.subject, cond, doubt)
	}
	const doubt = ", which cannot be checked on this input"
	switch denied := r.denyIf.holds(c.Input); {
	case denied == truth.Yes:
		return r.match(call.Deny, when(call.Deny, r.denyIf, ""))
	case denied == truth.Maybe && r.Decision != call.Deny:
		return r.match(call.Ask, when(call.Deny, r.denyIf, doubt))
	}
	if r.Decision == call.Allow {
		switch r.askIf.holds(c.Input) {
		case truth.Yes:
			return r.match(call.Ask, when(call.Ask, r.askIf, ""))
		case truth.Maybe:
			return r.match(call.Ask, when(call.Ask, r.askIf, doubt))
		}
	}
	return r.match(r.Decision, verbs[r.Decision]+" "+r.subject)
}

func (r *Rule) match(verdict call.Verdict, why string) Match {
	return Match{Verdict: verdict, Rule: r.Number, Reason: r.title + " " + why, Advice: r.Advice, Firm: verdict == call.Ask && (r.Decision != call.Ask || len(r.denyIf) > 0)}
}
