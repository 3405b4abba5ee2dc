package insight

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/policy"
	"agentboard/internal/settings"
)

// maxProposals is how many rules are tried, the most approved first.
const maxProposals = 50

// Suggested is the rules that a person's approvals speak for.
type Suggested struct {
	Approvals int `json:"approvals"`
	Prompts   int `json:"prompts"` // that the present rules would give
	Saved     int `json:"saved"`   // by all the proposals together

	Proposals []*Proposal `json:"proposals"`
	Withheld  []Withheld  `json:"withheld"`
	Standard  Preset      `json:"standard"`
}

// A Proposal is a rule, and what adding it would have done.
type Proposal struct {
	Rule      Rule   `json:"rule"`
	Approvals int    `json:"approvals"`
	Saves     int    `json:"saves"`  // prompts, as the only new rule
	Shares    int    `json:"shares"` // more prompts, that need other proposals too
	Example   string `json:"example"`

	subject string
	parsed  *policy.Policy
}

// A Withheld is a command or tool that was approved often, and gets no rule.
type Withheld struct {
	Name      string `json:"name"`
	Approvals int    `json:"approvals"`
	Why       string `json:"why"`
}

// A Preset is what a change of preset would have done.
type Preset struct {
	Saves  int `json:"saves"`
	Denied int `json:"denied_would_run"`
}

var (
	errDenied    = errors.New("a rule would also cover a call that was denied")
	errDismissed = errors.New("a rule would also cover a call whose prompt was dismissed")
	errNoUse     = errors.New("a rule would have saved no prompt, as the rest of the line asks too")
)

type refusal struct{ subject, why string }

type suggester struct {
	Suggested
	filter   Filter
	book     Rulebook
	rules    map[Rule]*Proposal
	withheld map[refusal]int
}

// Suggest proposes the rules that at least minimum approvals speak for. It
// reads the records up to three times. The user's policy holds in every project,
// so a denial counts against a rule whatever the filter selects.
func Suggest(records Records, filter Filter, book Rulebook, minimum int) (Suggested, error) {
	s := &suggester{filter: filter, book: book, rules: make(map[Rule]*Proposal), withheld: make(map[refusal]int)}
	if err := each(records, s.gather); err != nil {
		return s.Suggested, err
	}
	s.shortlist(minimum)
	if len(s.Proposals) > 0 {
		if err := each(records, s.veto); err != nil {
			return s.Suggested, err
		}
	}
	err := each(records, s.measure)
	s.withhold(errNoUse, func(p *Proposal) bool { return p.Saves+p.Shares == 0 })
	slices.SortStableFunc(s.Proposals, func(a, b *Proposal) int { return b.Saves + b.Shares - a.Saves - a.Shares })
	s.Withheld = []Withheld{}
	for key, approvals := range s.withheld {
		if approvals >= minimum {
			s.Withheld = append(s.Withheld, Withheld{key.subject, approvals, key.why})
		}
	}
	slices.SortFunc(s.Withheld, func(a, b Withheld) int {
		return cmp.Or(b.Approvals-a.Approvals, cmp.Compare(a.Name, b.Name), cmp.Compare(a.Why, b.Why))
	})
	return s.Suggested, err
}

func each(records Records, use func(*Record)) error {
	for r, err := range records {
		if err != nil {
			return err
		}
		use(r)
	}
	return nil
}

// prompts reports whether a ruling puts a call to a person, here or at the host.
func prompts(r *Record, f judge.Finding) bool {
	if r.HostAsked {
		return f.Verdict == call.Pass
	}
	return f.Verdict == call.Ask
}

// gather counts an approval once for each rule that it speaks for.
func (s *suggester) gather(r *Record) {
	if r.Answer != Approved || !s.filter.selects(r) {
		return
	}
	s.Approvals++
	rules := s.book(r.Call)
	ruling, gap := rejudge(r, rules)
	if gap != "" || !prompts(r, ruling.Finding) {
		return
	}
	counted := make(map[any]bool)
	for _, part := range ruling.Parts {
		if !prompts(r, part.Finding) || r.HostAsked && part.OnlyReads() {
			continue
		}
		name := subjectOf(r.Call, part.Part)
		rule, err := ruleFor(r.Call, ruling, part, rules.Machine)
		if err != nil {
			if key := (refusal{name, err.Error()}); !counted[key] {
				counted[key] = true
				s.withheld[key]++
			}
		} else if !counted[rule] {
			counted[rule] = true
			if s.rules[rule] == nil {
				s.rules[rule] = &Proposal{Rule: rule, Example: example(r), subject: cmp.Or(rule.Command, rule.Tool, "writing "+rule.Path)}
			}
			s.rules[rule].Approvals++
		}
	}
	// Forgetting the rarest bounds the memory, and can only make a count too low.
	for rare := 1; len(s.rules)+len(s.withheld) > maxGroups; rare++ {
		maps.DeleteFunc(s.rules, func(_ Rule, p *Proposal) bool { return p.Approvals <= rare })
		maps.DeleteFunc(s.withheld, func(_ refusal, approvals int) bool { return approvals <= rare })
	}
}

func (s *suggester) shortlist(minimum int) {
	s.Proposals = []*Proposal{}
	for _, p := range s.rules {
		var err error
		if p.Approvals < minimum {
			continue
		} else if p.parsed, err = p.Rule.parse(); err != nil {
			s.withheld[refusal{p.subject, errOddName.Error()}] += p.Approvals
		} else {
			s.Proposals = append(s.Proposals, p)
		}
	}
	slices.SortFunc(s.Proposals, func(a, b *Proposal) int {
		return cmp.Or(b.Approvals-a.Approvals, cmp.Compare(a.Rule.String(), b.Rule.String()))
	})
	s.Proposals = s.Proposals[:min(len(s.Proposals), maxProposals)]
}

func (s *suggester) withhold(why error, unfit func(*Proposal) bool) {
	s.Proposals = slices.DeleteFunc(s.Proposals, func(p *Proposal) bool {
		if !unfit(p) {
			return false
		}
		s.withheld[refusal{p.subject, why.Error()}] += p.Approvals
		return true
	})
}

// veto drops the rules that cover any part of a refused call, since nothing
// says which part the person objected to.
func (s *suggester) veto(r *Record) {
	why := map[Answer]error{Denied: errDenied, Dismissed: errDismissed}[r.Answer]
	if why == nil {
		return
	}
	rules := s.book(r.Call)
	ruling, gap := rejudge(r, rules)
	s.withhold(why, func(p *Proposal) bool {
		return p.covers(r.Call, ruling, rules) || (gap != "" || r.Cwd == "") && p.mightCover(r)
	})
}

func (p *Proposal) covers(c call.Call, ruling judge.Ruling, rules judge.Rules) bool {
	roots := slices.Clone(rules.Project.Roots)
	if c.Root() != "" {
		roots = append(roots, rules.Machine.Files.Resolve(c.Root()))
	}
	if len(roots) == 0 {
		roots = []string{""}
	}
	return slices.ContainsFunc(ruling.Parts, func(part judge.PartFinding) bool {
		return slices.ContainsFunc(roots, func(root string) bool {
			_, matches := p.parsed.Match(c, part.Part, policy.Places{Project: root, Home: rules.Machine.Home})
			return matches
		})
	})
}

// mightCover goes by the text of a call that cannot be judged.
func (p *Proposal) mightCover(r *Record) bool {
	if p.Rule.Tool != "" {
		return p.Rule.Tool == r.Tool
	}
	return strings.Contains(r.Detail, cmp.Or(p.Rule.Command, strings.Trim(p.Rule.Path, "./*")))
}

// measure judges a call again with each rule that bears on it, with all of
// them, and with the standard preset.
func (s *suggester) measure(r *Record) {
	if !s.filter.selects(r) {
		return
	}
	rules := s.book(r.Call)
	ruling, gap := rejudge(r, rules)
	if gap != "" || !prompts(r, ruling.Finding) {
		return
	}
	s.Prompts++
	saves := func(rules judge.Rules) bool {
		changed, _ := rejudge(r, rules)
		return changed.Verdict > ruling.Verdict
	}
	if standard := rules; rules.Settings.Preset == settings.Careful {
		if standard.Settings.Preset = settings.Standard; saves(standard) {
			if s.Standard.Saves++; r.Answer == Denied {
				s.Standard.Denied++
			}
		}
	}
	bearing := slices.DeleteFunc(slices.Clone(s.Proposals), func(p *Proposal) bool { return !p.covers(r.Call, ruling, rules) })
	if len(bearing) == 0 || !saves(with(rules, bearing...)) {
		return
	}
	s.Saved++
	for i, p := range bearing {
		if len(bearing) == 1 || saves(with(rules, p)) {
			p.Saves++
		} else if !saves(with(rules, slices.Delete(slices.Clone(bearing), i, i+1)...)) {
			p.Shares++
		}
	}
}

// with adds rules at the end of the user's, where they override none.
func with(rules judge.Rules, proposals ...*Proposal) judge.Rules {
	extended := *rules.Policy
	extended.Rules = slices.Clone(extended.Rules)
	for _, p := range proposals {
		extended.Rules = append(extended.Rules, p.parsed.Rules...)
	}
	rules.Policy = &extended
	return rules
}
