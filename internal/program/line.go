package program

import (
	"slices"
	"strings"

	"agentboard/internal/truth"
)

// A line is a command line sorted into subcommands, flags and operands.
type line struct {
	*Action
	cmd      *command // the deepest subcommand so far
	rest     []Arg    // the words not read yet
	given    []given
	operands []Arg
	wild     bool // some word could be any flag
	strange  bool // some flag is not declared

	// doubt says that the last word was a flag we do not know, which may take
	// the next word as its value.
	doubt bool
	// mayBeOver says that a word which can end the flags has gone by, be it as
	// another flag's value. No flag after it is certain.
	mayBeOver bool

	applying
}

// A given is one flag as it was given.
type given struct {
	*flag
	name   string
	value  Arg
	valued bool
	sure   bool  // it is certainly this flag, and switched on
	inner  []Arg // the command that follows a flag such as -exec
}

var endOfFlags = &flag{names: []string{"--"}}

func (l *line) next() Arg {
	arg := l.rest[0]
	l.rest = l.rest[1:]
	return arg
}

// read sorts the words, and returns those after the last subcommand.
func (l *line) read() (arguments []Arg) {
	if l.cmd.style == tarStyle {
		l.unbundle()
	}
	arguments = l.rest
	flagsOver := false
	for len(l.rest) > 0 {
		arg, doubt := l.next(), l.doubt || l.mayBeOver
		l.doubt = false
		switch {
		case flagsOver:
		case arg.Text == "--":
			l.given = append(l.given, given{flag: endOfFlags, name: "--", sure: !doubt})
			// It may be a value, after which flags go on.
			if flagsOver, l.mayBeOver = !doubt || !l.flagsFollow(), true; !doubt {
				l.passOn()
			}
			continue
		case len(l.operands) == 0 && l.cmd.subs[arg.Text] != nil: // even if it looks like a flag
		case len(arg.Text) > 1 && arg.Text[0] == '-' || l.cmd.flags[arg.Text] != nil:
			l.wild = l.wild || arg.Loose
			if l.mayBeOver && !l.cmd.tame {
				l.unknown("has a word after -- that could be a flag or an operand")
			}
			l.mayBeOver = l.mayBeOver || arg.Text == "--end-of-options" // git's other spelling of --
			l.readFlag(arg, !doubt)
			continue
		case arg.MayBeFlag():
			// To a program with no flags like -5, a negative number is an error.
			counted := !arg.Loose && arg.Text[:1] == Number && isLetter(arg.Text[1]) && l.cmd.anyFlag != truth.Yes && l.cmd.flag("-#") == nil
			l.wild = l.wild || !counted
		}
		if len(l.operands) == 0 && !flagsOver && l.descend(arg, doubt) {
			arguments = l.rest
			continue
		}
		flagsOver = flagsOver || len(l.operands) == l.cmd.flagsEnd()
		l.operands = append(l.operands, arg)
	}
	return arguments
}

// passOn takes the words after -- for its values, if it is declared as a flag.
func (l *line) passOn() {
	for f := l.cmd.flag("--"); f != nil && len(l.rest) > 0; {
		l.given = append(l.given, given{flag: f, name: "--", value: l.next(), valued: true, sure: true})
	}
}

// flagsFollow reports whether a word that is not read yet could be a flag.
func (l *line) flagsFollow() bool {
	return slices.ContainsFunc(l.rest, func(arg Arg) bool { return dashed(arg) || arg.MayBeFlag() })
}

func dashed(arg Arg) bool { return strings.HasPrefix(arg.Text, "-") }

// descend takes arg as a subcommand, if it is one.
func (l *line) descend(arg Arg, doubt bool) bool {
	if !l.cmd.hasSubs() {
		return false
	}
	if IsOpen(arg.Text) {
		if l.couldNameSub(arg.Text) {
			l.unknown("has a subcommand that is only known when it runs")
		}
		return false
	}
	sub := l.cmd.sub(arg.Text)
	if sub == nil && !l.cmd.groups.has(arg.Text) {
		return false
	}
	if doubt {
		l.unknown("has an unknown flag before its subcommand")
	}
	if sub != nil {
		l.cmd = sub
	}
	l.Words = append(l.Words, arg.Text)
	l.Named++
	return true
}

func (l *line) couldNameSub(text string) bool {
	known := lower(Known(text))
	for name := range l.cmd.subs {
		if strings.HasPrefix(lower(name), known) {
			return true
		}
	}
	return len(l.cmd.fuzzy)+len(l.cmd.groups) > 0
}

// unbundle rewrites tar's "czf x" as "-c -z -f x".
func (l *line) unbundle() {
	if len(l.rest) == 0 || !IsName(l.rest[0].Text) {
		return
	}
	var args []Arg
	bundle := l.next().Text
	for i, letter := range bundle {
		name := Arg{Text: "-" + string(letter), Source: bundle, Hidden: i > 0}
		args = append(args, name)
		if f := l.cmd.flag(name.Text); f != nil && f.arity == oneValue && len(l.rest) > 0 {
			args = append(args, l.next())
		}
	}
	l.rest = append(args, l.rest...)
}

func (l *line) readFlag(arg Arg, sure bool) {
	text := arg.Text
	name, value, valued := strings.Cut(text, "=")
	long := strings.HasPrefix(text, "--")
	switch f := l.cmd.flag(name); {
	case f != nil && (len(name) != 2 || !valued || l.cmd.style == wordStyle):
		l.take(f, name, value, valued, sure)
	case Skip(text[1:], "0123456789"+Number) == "" && l.cmd.flag("-#") != nil:
		l.take(l.cmd.flag("-#"), "-#", "", false, sure)
	case long || l.cmd.style == wordStyle:
		l.readLong(name, value, valued, sure)
	default:
		l.readCluster(text, sure)
	}
}

// readLong handles a long flag that is not spelled as it was declared.
func (l *line) readLong(name, value string, valued, sure bool) {
	if IsOpen(name) {
		l.wild = true
		return
	}
	spellings := []string{name}
	if l.cmd.style == wordStyle {
		bare := strings.TrimPrefix(name[1:], "-")
		spellings = []string{"-" + bare, "--" + bare}
		for _, spelling := range spellings {
			if f := l.cmd.flag(spelling); f != nil {
				l.take(f, spelling, value, valued, sure)
				return
			}
		}
	}
	l.unlisted(name)
	l.doubt = !valued
	if f := l.cmd.flag("--*"); f != nil && valued {
		l.given = append(l.given, given{flag: f, name: Clip(name), value: Arg{Text: value}, valued: true})
	}
	for _, spelling := range spellings {
		for _, full := range l.cmd.completions(spelling) {
			g := given{flag: l.cmd.flag(full), name: full, value: Arg{Text: value}, valued: valued}
			if !valued && g.arity == oneValue && len(l.rest) > 0 {
				g.value, g.valued = l.rest[0], true
			}
			l.given = append(l.given, g)
		}
	}
}

func (l *line) readCluster(text string, sure bool) {
	for i := 1; i < len(text); i++ {
		if isHole(text[i]) {
			l.wild = true
			return
		}
		name := "-" + text[i:i+1]
		f := l.cmd.flag(name)
		if f == nil && isDigit(text[i]) {
			f = l.cmd.flag("-#")
		}
		switch {
		case f == nil:
			l.unlisted(name)
			sure, l.doubt = false, true // the rest may be its value
		case f.arity == noValue:
			l.take(f, name, "", false, sure)
		default:
			value := text[i+1:]
			if f.arity != attachedValue && IsArbitrary(value) && Fill(value, "") == "" {
				l.wild = true // if it is empty, the flag takes the next word
			}
			l.take(f, name, value, value != "", sure)
			return
		}
	}
}

func (l *line) unlisted(name string) {
	l.strange = true
	if l.cmd.anyFlag != truth.Yes {
		l.unknown("has a flag that is not known: " + Clip(name))
	}
	if strings.HasPrefix(name, "--no-") {
		l.negated = true
	}
}

// take records a flag, with the words that belong to it.
func (l *line) take(f *flag, name, value string, valued, sure bool) {
	g := given{flag: f, name: name, value: Arg{Text: value}, valued: valued, sure: sure}
	need := 0
	switch {
	case f.takesRest():
		g.inner = l.innerCommand(g)
	case f.arity == noValue:
		g.sure = sure && !valued // as in --dry-run=false
	case f.arity == attachedValue:
		if !valued && len(name) == 2 && len(l.rest) > 0 && l.rest[0].Text == "" {
			l.next() // BSD's sed -i ''
		}
	case valued:
		need = int(f.arity) - 1
	default:
		need = int(f.arity)
	}
	for ; need > 0 && len(l.rest) > 0; need-- {
		g.value, g.valued = l.rest[0], true
		l.wild = l.wild || g.value.Many && g.value.MayBeFlag() || !sure && g.value.MayBeFlag()
		if g.value.Many && !g.value.MayBeFlag() || !sure && dashed(g.value) {
			break // the word may count on its own as well
		}
		// Programs differ on whether -- can be a value.
		l.mayBeOver = l.next().Text == "--" || l.mayBeOver
	}
	l.given = append(l.given, g)
}

// innerCommand takes the words after a flag such as -exec, up to ; or {} +.
func (l *line) innerCommand(g given) (inner []Arg) {
	if g.valued {
		inner = append(inner, g.value)
	}
	for len(l.rest) > 0 {
		arg := l.next()
		if arg.Text == ";" || arg.Text == "+" && len(inner) > 0 && inner[len(inner)-1].Text == "{}" {
			if arg.Text == "+" {
				inner[len(inner)-1].Many = true
			}
			break
		}
		l.wild = l.wild || arg.MayBeFlag() // it could be the ;
		inner = append(inner, arg)
	}
	return inner
}

// Clip shortens text that is quoted in a reason.
func Clip(text string) string {
	const limit = 40
	if text = Fill(text, "*"); len(text) > limit {
		text = text[:limit] + "…"
	}
	return strings.ToValidUTF8(text, "")
}
