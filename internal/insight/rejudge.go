package insight

import (
	"cmp"
	"slices"
	"strings"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/grant"
	"agentboard/internal/judge"
	"agentboard/internal/mask"
)

// rejudge returns the ruling that other rules would have given, with history
// as it was. If there is a gap, the ruling is on what is left of the call.
func rejudge(r *Record, rules judge.Rules) (judge.Ruling, Gap) {
	ruling, gap := judge.Call(r.Call, rules), r.Gap
	switch {
	case r.Whole || gap != "":
	case rules.Policy.ReadsInput(r.Tool), rules.Project.Trusted.ReadsInput(r.Tool), rules.Project.Untrusted.ReadsInput(r.Tool):
		gap = NoInput
	case strings.Contains(r.Detail, mask.Hidden) && (ruling.Effects != r.Effects || ruling.Destructive != r.Destructive):
		gap = Masked
	}
	if r.afterSecret && ruling.MaySend() {
		ruling.AfterSecret()
	}
	if ruling.WantsGrant() && (len(r.grants) > 0 || r.Source == judge.ByGrant) {
		ruling.Grant(r.Call, grantsFor(r, ruling, rules.Project.Key))
	}
	switch {
	case r.Source == judge.ByGuard && r.Rule != afterSecret && ruling.Verdict > r.Verdict:
		// No rule lifts a guard, and the log lacks some of what guards know,
		// such as where the plugin was.
		ruling.Finding = r.Finding
		ruling.Firm = true
	case r.Offline && ruling.Verdict == call.Allow:
		ruling.Verdict = call.Pass // with no broker, nothing is allowed
	}
	return ruling, gap
}

// grantsFor returns the grants that a call had. The log holds only their text,
// so each is recognised by proposing it again.
func grantsFor(r *Record, ruling judge.Ruling, project string) (grants []judge.Grant) {
	acting := 0
	for _, part := range ruling.Parts {
		if !part.OnlyReads() {
			acting++
		}
	}
	for _, part := range ruling.Parts {
		rule, err := offer(r.Call, ruling, part)
		if err != nil {
			continue
		}
		i := slices.IndexFunc(r.grants, func(g standingGrant) bool { return g.project == project && g.text == rule.String() })
		switch {
		case i >= 0:
			grants = append(grants, judge.Grant{ID: r.grants[i].id, Rule: rule})
		case r.Source == judge.ByGrant && acting == 1 && !part.OnlyReads():
			grants = append(grants, judge.Grant{ID: r.Rule, Rule: rule}) // a wider one, as for the folder above
		}
	}
	return grants
}

// offer is [judge.Ruling.Offer] for one part.
func offer(c call.Call, ruling judge.Ruling, part judge.PartFinding) (grant.Rule, error) {
	ruling.Parts = []judge.PartFinding{part}
	rules, err := ruling.Offer(c)
	if err != nil {
		return grant.Rule{}, err
	}
	return rules[0], nil
}

// A sitting judges a stream of calls by one set of rules.
type sitting struct {
	book Rulebook
	// secretIn is the session that has read a secret under these rules, where no
	// log says so. One is enough, as a transcript's calls come session by session.
	secretIn *string
}

func (s *sitting) judge(r *Record) (judge.Ruling, Gap) {
	if !r.ungated {
		return rejudge(r, s.book(r.Call))
	}
	r.afterSecret = s.secretIn != nil && *s.secretIn == r.Session
	ruling, gap := rejudge(r, s.book(r.Call))
	if ruling.Effects.Has(call.Secret) && ruling.Verdict != call.Deny {
		s.secretIn = &r.Session
	}
	return ruling, gap
}

const (
	subjectWidth = 60
	exampleWidth = 200
)

// subject names a call by the part that best explains its verdict: the one that
// decided, unless that only reads and another does more.
func subject(c call.Call, ruling judge.Ruling) string {
	rank := func(p judge.PartFinding) (n int) {
		for _, holds := range []bool{ruling.Verdict <= call.Ask && p.Finding == ruling.Finding, !p.OnlyReads(), p.Finding == ruling.Finding, !p.Effects.Only(0)} {
			if n *= 2; holds {
				n++
			}
		}
		return n
	}
	return subjectOf(c, slices.MaxFunc(ruling.Parts, func(a, b judge.PartFinding) int { return rank(a) - rank(b) }).Part)
}

// subjectOf returns a part's program and subcommands, or else its tool.
func subjectOf(c call.Call, part call.Part) string {
	name := c.Tool
	if _, isShell := c.Command(); len(part.Words) > 0 {
		name = strings.Join(part.Words[:min(max(part.Named, 1), len(part.Words))], " ")
	} else if isShell && part.Effects.Has(call.Write) {
		name = "> FILE"
	}
	return mask.Clip(name, subjectWidth)
}

func example(r *Record) string {
	if r.Detail != "" {
		return mask.Clip(r.Detail, exampleWidth) // a file may come from a program that masks less
	}
	return mask.Clip(cmp.Or(audit.Detail(r.Call), strings.TrimPrefix(audit.Summary(r.Call), r.Tool+" — ")), exampleWidth)
}
