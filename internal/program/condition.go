package program

import (
	"math"
	"slices"
	"strings"

	"agentboard/internal/truth"
)

// holds says whether the conditions of a case are met.
func (l *line) holds(v *variant) truth.Value {
	t := truth.Yes
	for _, names := range v.flags {
		t = min(t, l.anyGiven(names))
	}
	t = min(t, l.anyGiven(v.without).Not())
	if v.piped != truth.Maybe {
		t = min(t, truth.Of(l.input.Piped == (v.piped == truth.Yes)))
	}
	if v.only != nil {
		t = min(t, truth.Of(l.onlyGiven(v.only)))
	}
	if v.operand != nil {
		t = min(t, anyMatch(v.operand, l.operands))
	}
	if v.first != nil {
		t = min(t, anyMatch(v.first, l.operands[:min(1, len(l.operands))]))
	}
	if v.count != nil {
		least, most := len(l.operands), len(l.operands)
		for _, arg := range l.operands {
			if arg.Many {
				most = math.MaxInt
			}
			if arg.MayBeFlag() {
				least--
			}
		}
		switch {
		case most < v.count[0] || least > v.count[1]:
			return truth.No
		case least < v.count[0] || most > v.count[1]:
			t = min(t, truth.Maybe)
		}
	}
	return t
}

// onlyGiven reports whether the command certainly has no flag but these.
func (l *line) onlyGiven(names []string) bool {
	listed := func(name string) bool { return slices.Contains(names, name) }
	return !l.strange && !l.wild && !slices.ContainsFunc(l.given, func(g given) bool {
		return l.inherits(g) && !slices.ContainsFunc(g.names, listed)
	})
}

func anyMatch(ps patterns, args []Arg) (t truth.Value) {
	for _, arg := range args {
		matched, _ := ps.match(arg.Text)
		t = max(t, matched)
	}
	return t
}

// anyGiven says whether one of the flags was given. With -X=GET, each use of
// the flag must have that value, since the last one usually wins.
func (l *line) anyGiven(names []string) (result truth.Value) {
	for _, name := range names {
		name, want, valued := strings.Cut(name, "=")
		best, worst := truth.No, truth.Yes
		for _, g := range l.given {
			if !slices.Contains(g.names, name) {
				continue
			}
			t := truth.Yes
			if valued {
				t, _ = patterns{want}.match(g.value.Text)
			}
			if !g.sure {
				t = min(t, truth.Maybe)
			}
			best, worst = max(best, t), min(worst, t)
		}
		if worst != truth.Yes && (valued || best != truth.Yes) {
			best = min(best, truth.Maybe)
		}
		result = max(result, best)
	}
	return result
}
