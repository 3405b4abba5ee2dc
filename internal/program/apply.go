package program

import (
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/truth"
)

// applying is the state of giving a line's words their meaning.
type applying struct {
	input   Input
	marks   mark
	negated bool // an unlisted --no-… flag, which may undo a dry run
	dry     bool
	subject string // the flag being applied, for reasons
	current int    // its place among those given
	rank    int    // how grave the effect behind Why is

	placeholder string
	nameFilter  string
}

func (l *line) applyAll() {
	if l.wild && !l.cmd.tame {
		l.unknown("has an argument that is only known when it runs, and could be any flag")
	}
	// A subcommand may give a new meaning to a flag that came before it.
	for i, g := range l.given {
		if f := l.cmd.flag(g.name); f != nil && l.cmd.flagParent() != nil && l.inherits(g) {
			l.given[i].flag = f
		}
	}
	l.dry = l.isDryRun()
	for i, g := range l.given {
		if l.current = i; g.inner == nil {
			l.applyFlag(g)
		}
	}
	l.subject = ""

	settled, matched, unusual := false, 0, false
	for i := 0; i < len(l.cmd.cases) && !settled; i++ {
		if t := l.holds(&l.cmd.cases[i]); t != truth.No {
			l.behave(&l.cmd.cases[i].behaviour)
			l.applyValues(l.cmd.cases[i].values)
			settled, unusual = t == truth.Yes, unusual || l.cmd.cases[i].writesUnusually()
			matched++
		}
	}
	if !settled {
		l.behave(&l.cmd.behaviour)
	}
	if unusual { // a line that may be such a form is no routine, whatever else it may be
		l.marks &^= routine
	}
	if matched > 1 || matched == 1 && !settled || l.wild {
		l.marks &^= printsWord | printsNumber | printsPath | printsNames | printsNumbered | keepsLines
	}
	for _, g := range l.given {
		if g.inner != nil {
			l.applyFlag(g)
		}
	}
}

// inherits reports whether a flag was declared by a command that hands its
// flags down to the current one.
func (l *line) inherits(g given) bool {
	for c := l.cmd; c != nil; c = c.flagParent() {
		if c.flags[g.name] == g.flag {
			return true
		}
	}
	return false
}

// isDryRun reports whether the last word on the matter asks for a dry run.
func (l *line) isDryRun() (dry bool) {
	for _, g := range l.given {
		if g.marks&dryRun != 0 {
			dry = g.sure
		}
		if !slices.ContainsFunc(g.choices, func(c choice) bool { return c.marks&dryRun != 0 }) {
			continue
		}
		dry = false
		for _, c := range g.choices {
			if t, _ := c.values.match(g.value.Text); t != truth.No {
				dry = t == truth.Yes && g.sure && c.marks&dryRun != 0
				break
			}
		}
	}
	return dry && !l.negated && !l.wild
}

func (l *line) applyFlag(g given) {
	l.subject = g.name
	switch {
	case g.inner != nil:
		l.applyRest(g.traits, g.inner)
	case g.valued || g.choices != nil:
		l.applyMeaning(g.meaning, g.value)
	default:
		l.applyTraits(g.traits)
	}
}

func (l *line) applyValues(values map[string]meaning) {
	for _, g := range l.given {
		for _, name := range g.names {
			if m, ok := values[name]; ok {
				l.subject = g.name
				l.applyMeaning(m, g.value)
			}
		}
	}
	l.subject = ""
}

func (l *line) behave(b *behaviour) {
	switch {
	case l.cmd.hasSubs() && len(l.operands) > 0 && b.operands == nil:
		l.unknown("has a subcommand that is not known: " + Clip(l.operands[0].Text))
		return
	case b.does == nil:
		l.unknown("is not known in this form")
	case l.dry:
		l.add(b.does.effects&(call.Network|call.Secret|call.Unknown), "")
	default:
		l.applyTraits(*b.does)
	}
	l.applyOperands(b)
	for _, touch := range b.touches {
		for _, name := range touch.values {
			before := len(l.Uses)
			name, atHome := strings.CutPrefix(name, "~/")
			l.applyMeaning(meaning{traits: touch.traits}, Arg{Text: Blur(name)})
			for i := before; i < len(l.Uses); i++ {
				l.Uses[i].AtHome = atHome
			}
		}
	}
	if b.input != nil {
		l.applyInput(*b.input)
	}
}

func (l *line) applyInput(t traits) {
	if !l.input.Known {
		l.unknown("takes its instructions from input that is not known")
		return
	}
	before := len(l.Runs)
	l.applyMeaning(meaning{traits: t}, Arg{Text: l.input.Text})
	for i := before; i < len(l.Runs); i++ {
		l.Runs[i].FromInput = true
	}
}

func (l *line) applyOperands(b *behaviour) {
	slots, operands := b.operands, l.operands
	if slots == nil {
		return
	}
	if len(slots) > 0 && !slots[0].repeats && l.marks&firstOperand != 0 {
		slots = slots[1:]
	}
	repeating := slices.IndexFunc(slots, func(s slot) bool { return s.repeats })
	if repeating >= 0 && len(operands) <= repeating {
		if b.fallback != "" {
			l.applyMeaning(slots[repeating].meaning, Arg{Text: b.fallback})
		} else {
			l.ReadsInput = l.ReadsInput || reads(slots[repeating])
		}
	}
	if l.wild && slices.ContainsFunc(slots, reads) && !slices.ContainsFunc(l.Uses, func(u Use) bool { return u.Text == AnyText }) {
		// An unknown flag may name a file, or shift the operands.
		l.Uses = append(l.Uses, Use{Arg: Arg{Text: AnyText}, Access: call.Read})
	}
	shifted := false // an earlier word may be several
	for i, arg := range operands {
		at := i
		if repeating >= 0 && i > repeating {
			at = max(repeating, len(slots)-(len(operands)-i))
		} else if i == repeating && len(operands) == len(slots)-1 && len(operands) > 1 {
			at++
		}
		switch {
		case at >= len(slots):
			l.unknown("has more operands than are known")
			return
		case slots[at].takesRest():
			l.applyRest(slots[at].traits, operands[i:])
			return
		}
		l.applyMeaning(slots[at].meaning, arg)
		if shifted = shifted || arg.Many && at != repeating; !shifted {
			continue
		}
		if repeating < 0 {
			l.unknown("has a number of operands that is only known when it runs")
		}
		for j, s := range slots {
			if j > at || j == repeating && j != at {
				l.applyMeaning(s.meaning, arg)
			}
		}
	}
}

func reads(s slot) bool {
	reading := func(r *role) bool { return r.reads }
	return slices.ContainsFunc(s.roles, reading) ||
		slices.ContainsFunc(s.choices, func(c choice) bool { return slices.ContainsFunc(c.roles, reading) })
}

func (l *line) applyMeaning(m meaning, arg Arg) {
	l.applyRoles(m.traits, arg)
	for _, c := range m.choices {
		t, value := c.values.match(arg.Text)
		if t != truth.No {
			part := arg
			part.Text = value
			l.applyRoles(c.traits, part)
		}
		if t == truth.Yes {
			return
		}
	}
	if m.choices != nil {
		l.unknown("has a value that is not known: " + Clip(arg.Text))
	}
}

func (l *line) applyRoles(t traits, arg Arg) {
	l.applyTraits(t)
	for _, r := range t.roles {
		if r.apply != nil {
			r.apply(l, t, arg)
		} else {
			r.rest(l, []Arg{arg})
		}
	}
}

func (l *line) applyRest(t traits, args []Arg) {
	l.applyTraits(t)
	for _, r := range t.roles {
		if r.rest != nil {
			r.rest(l, args)
		}
	}
}

func (l *line) applyTraits(t traits) {
	if l.dry {
		t.effects &^= call.Delete
		t.marks &^= destructive
	}
	l.marks |= t.marks
	if t.marks&destructive != 0 {
		l.destroy(t.why)
	}
	l.add(t.effects, t.why)
}
