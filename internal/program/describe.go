package program

import (
	"math"
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
)

// An Action is what one command does, before its paths are resolved and the
// commands inside it are looked at.
type Action struct {
	Words []string // as in [call.Part]
	Named int

	Effects     call.Effects
	Destructive bool
	Routine     bool
	Why         string

	Dirs []Arg // folders that it moves to first, in order
	Uses []Use
	Runs []Run

	Prints     string // the hole that stands for its output, if that is plain
	ReadsInput bool   // it may take bytes from its standard input

	env patterns
}

// A Use is a path as the command names it.
type Use struct {
	Arg
	Access       call.Effects
	Tree, Listed bool

	EitherDir bool  // it may be relative to the folder before Dirs
	From      []Arg // if it is a folder, these are put inside it
	IfExists  bool  // it is a name of another kind, unless such a file exists
}

// A Run is a command inside another: Args, or else a shell Script.
type Run struct {
	Args   []Arg
	Script string
	Params []Arg // the script's $0, $1 and so on
	Env    []Arg // NAME=value

	Remote    bool // on another machine, or in a container
	Elsewhere bool // in a folder that is not known
	FromInput bool // the script is the shell's standard input
}

// Input is a command's standard input.
type Input struct {
	Piped bool   // it comes from a pipe or a file
	Known bool   // and holds exactly Text
	Text  string // may hold holes
}

var (
	systemFolders  = wordSet("/bin /sbin /usr/bin /usr/sbin /usr/local/bin /usr/local/sbin /opt/homebrew/bin /usr/local/go/bin")
	projectFolders = patternsOf("node_modules/.bin */node_modules/.bin venv/bin */venv/bin .venv/bin */.venv/bin vendor/bin")
	defaultHelp    = patternsOf("--help --version")
)

// Name returns the program that a command's first word stands for: ls for
// /bin/ls. A program in any other folder keeps its path.
func Name(word string) string {
	if i := strings.LastIndexByte(word, '/'); i > 0 && systemFolders[word[:i]] {
		return word[i+1:]
	}
	return word
}

// Describe says what the command with these words does. args is not empty.
func (s *Set) Describe(args []Arg, input Input) *Action {
	name := Name(args[0].Text)
	l := line{Action: &Action{Named: 1}, rest: args[1:]}
	e := s.find(name)
	// A project's own copy of a tool is project code, whatever it is called.
	local := e == nil && projectFolders.has(path.Dir(name))
	if local {
		if e = s.find(path.Base(name)); e != nil {
			name = path.Base(name)
		}
	}
	if e != nil && !IsOpen(args[0].Text) && (name[0] != '.' || len(name) == 1 || strings.Contains(name, "/")) {
		l.cmd, _ = e.compile() // a test finds broken built-in entries, and With a user's
	}
	if l.cmd == nil {
		if l.Words = Words(args); len(l.Words) == 0 {
			l.Words = []string{"*"}
		} else if !IsOpen(name) {
			l.Words[0] = name
		}
		l.unknown("is not a known program")
		return l.Action
	}

	l.Words = append(make([]string, 0, len(args)), name)
	l.input = input
	arguments := args[len(args)-1:]
	if !l.asksForHelp() {
		arguments = l.read()
		l.applyAll()
	}
	if local {
		l.add(call.Build, "is the project's own copy")
		l.Uses = append(l.Uses, Use{Arg: args[0], Access: call.Read, Listed: true, EitherDir: true})
	}
	l.finish()
	l.Words = appendWords(l.Words, arguments)
	return l.Action
}

// asksForHelp reports whether the line is subcommands and then only a flag such
// as --version. Any other word could change its meaning.
func (l *line) asksForHelp() bool {
	n := len(l.rest) - 1
	if n < 0 || !strings.HasPrefix(l.rest[n].Text, "-") {
		return false
	}
	c := l.cmd
	for _, arg := range l.rest[:n] {
		if sub := c.sub(arg.Text); sub != nil {
			c = sub
		} else if !c.groups.has(arg.Text) {
			return false
		}
		if IsOpen(arg.Text) || dashed(arg) {
			return false
		}
	}
	help := c.help
	if help == nil && n == 0 {
		help = defaultHelp
	}
	if !help.has(l.rest[n].Text) {
		return false
	}
	l.Words, l.Named = appendWords(l.Words, l.rest[:n]), 1+n
	return true
}

// applying is the state of giving a line's words their meaning.
type applying struct {
	input   Input
	marks   mark
	negated bool // an unlisted --no-… flag, which may undo a dry run
	dry     bool
	subject string // the flag being applied, for reasons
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
	for _, g := range l.given {
		if g.inner == nil {
			l.applyFlag(g)
		}
	}
	l.subject = ""

	settled, matched := false, 0
	for i := 0; i < len(l.cmd.cases) && !settled; i++ {
		if t := l.holds(&l.cmd.cases[i]); t != no {
			l.behave(&l.cmd.cases[i].behaviour)
			settled = t == yes
			matched++
		}
	}
	if !settled {
		l.behave(&l.cmd.behaviour)
	}
	if matched > 1 || matched == 1 && !settled || l.wild {
		l.marks &^= printsWord | printsNumber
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
			if t, _ := c.values.match(g.value.Text); t != no {
				dry = t == yes && g.sure && c.marks&dryRun != 0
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

func (l *line) holds(v *variant) truth {
	t := yes
	for _, names := range v.flags {
		t = min(t, l.anyGiven(names))
	}
	t = min(t, yes-l.anyGiven(v.without))
	if v.piped != maybe {
		t = min(t, truthOf(l.input.Piped == (v.piped == yes)))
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
			return no
		case least < v.count[0] || most > v.count[1]:
			t = min(t, maybe)
		}
	}
	return t
}

func anyMatch(ps patterns, args []Arg) (t truth) {
	for _, arg := range args {
		matched, _ := ps.match(arg.Text)
		t = max(t, matched)
	}
	return t
}

// anyGiven says whether one of the flags was given. With -X=GET, each use of
// the flag must have that value, since the last one usually wins.
func (l *line) anyGiven(names []string) (result truth) {
	for _, name := range names {
		name, want, valued := strings.Cut(name, "=")
		best, worst := no, yes
		for _, g := range l.given {
			if !slices.Contains(g.names, name) {
				continue
			}
			t := yes
			if valued {
				t, _ = patterns{want}.match(g.value.Text)
			}
			if !g.sure {
				t = min(t, maybe)
			}
			best, worst = max(best, t), min(worst, t)
		}
		if worst != yes && (valued || best != yes) {
			best = min(best, maybe)
		}
		result = max(result, best)
	}
	return result
}

func (l *line) behave(b *behaviour) {
	switch {
	case l.cmd.hasSubs() && len(l.operands) > 0 && b.operands == nil:
		l.unknown("has a subcommand that is not known: " + clip(l.operands[0].Text))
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
			l.applyMeaning(meaning{traits: touch.traits}, Arg{Text: name})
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
		if t != no {
			part := arg
			part.Text = value
			l.applyRoles(c.traits, part)
		}
		if t == yes {
			return
		}
	}
	if m.choices != nil {
		l.unknown("has a value that is not known: " + clip(arg.Text))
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

func (l *line) finish() {
	l.env = l.cmd.env
	l.Routine = l.marks&routine != 0 && !l.Destructive && l.Effects.Only(call.Read|call.Write)
	switch {
	case l.Routine:
		l.Uses = append(l.Uses, Use{Arg: Arg{Text: "."}, Access: call.Write})
	case l.Effects.Has(call.Build):
		l.Uses = append(l.Uses, Use{Arg: Arg{Text: "."}, Access: call.Read, Listed: true})
	case l.Effects.Only(call.Network):
		l.Effects |= call.Read
	}
	for i := range l.Runs {
		l.Runs[i].Remote = l.marks&remote != 0
	}
	switch {
	case l.Effects != call.Read:
	case l.marks&printsNumber != 0:
		l.Prints = Number
	case l.marks&printsWord != 0:
		l.Prints = OneWord
	}
}
