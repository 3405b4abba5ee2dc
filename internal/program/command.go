package program

import (
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/truth"
)

// A command is a program or one of its subcommands.
type command struct {
	behaviour
	cases []variant

	parent *command
	flags  map[string]*flag
	subs   map[string]*command
	fuzzy  []namedCommand // subcommands named by a pattern, in order
	groups patterns

	// Unless they are set, these come from the parent.
	style      style
	anyFlag    truth.Value // maybe means not set
	ignoreCase bool
	help       patterns
	env        patterns

	leading  bool // the flags are not valid after a subcommand
	ordered  bool // flags end at the first operand
	examples []Example

	tame bool // no flag could make it do more than it does anyway
}

type namedCommand struct {
	names patterns
	*command
}

// A behaviour is what a command does with its operands.
type behaviour struct {
	does     *traits
	operands []slot // nil takes any text
	fallback string // the operand to assume when the repeating slot gets none
	touches  []choice
	input    *traits
}

func (b *behaviour) writesUnusually() bool {
	return b.does != nil && b.does.effects.Has(call.Write) && b.does.marks&routine == 0
}

// A variant replaces a command's behaviour when its conditions hold.
type variant struct {
	behaviour
	values map[string]meaning // what the values of these flags are as well

	flags   [][]string // one of each list is given
	without []string
	operand patterns
	first   patterns
	count   *[2]int
	piped   truth.Value // maybe means either
	only    []string    // no flag but these is given; nil allows any
}

// A slot is the place of an operand.
type slot struct {
	meaning
	repeats bool
}

// A flag is one option, under all of its names.
type flag struct {
	names []string
	arity arity
	meaning
}

type arity uint8

const (
	noValue arity = iota
	oneValue
	twoValues
	attachedValue // optional, as in --color=always
)

type style uint8

const (
	inheritedStyle style = iota
	gnuStyle             // -abc is three flags
	wordStyle            // -abc is one flag, and the same as --abc
	tarStyle             // gnu, and the first word needs no dash
)

// A meaning is the traits of a word, which may depend on its value.
type meaning struct {
	traits
	choices []choice
}

type choice struct {
	values patterns
	traits
}

// traits are the words of one description, such as "write-file destructive".
type traits struct {
	effects call.Effects
	marks   mark
	roles   []*role
	why     string
}

type mark uint32

const (
	destructive mark = 1 << iota
	routine
	dryRun
	firstOperand
	remote
	appends
	eitherDir
	widens
	printsWord
	printsNumber
	printsPath
	printsNames
	printsNumbered
	keepsLines
	wrapper
	elsewhere
	keepsFiles
)

var marks = map[string]mark{
	"destructive": destructive, "routine": routine, "dry-run": dryRun, "first-operand": firstOperand,
	"remote": remote, "appends": appends, "either-dir": eitherDir, "widens": widens,
	"prints-word": printsWord, "prints-number": printsNumber, "prints-path": printsPath, "wrapper": wrapper,
	"elsewhere": elsewhere, "prints-names": printsNames,
	"prints-numbered": printsNumbered, "keeps-lines": keepsLines, "keeps-files": keepsFiles,
}

// takesRest reports whether the word is the first of an inner command.
func (t traits) takesRest() bool {
	return slices.ContainsFunc(t.roles, func(r *role) bool { return r.rest != nil })
}

// flag returns the flag with exactly this name, looking in the parents too.
func (c *command) flag(name string) *flag {
	for ; c != nil; c = c.flagParent() {
		if f := c.flags[name]; f != nil {
			return f
		}
	}
	return nil
}

func (c *command) flagParent() *command {
	if c.parent == nil || c.parent.leading {
		return nil
	}
	return c.parent
}

// completions returns the long flags that name could abbreviate, sorted.
func (c *command) completions(name string) []string {
	var names []string
	for ; c != nil; c = c.flagParent() {
		for full := range c.flags {
			if strings.HasPrefix(full, name) {
				names = append(names, full)
			}
		}
	}
	slices.Sort(names)
	return names
}

func (c *command) sub(word string) *command {
	if c.ignoreCase {
		word = lower(word)
	}
	if sub := c.subs[word]; sub != nil {
		return sub
	}
	for _, sub := range c.fuzzy {
		if sub.names.has(word) {
			return sub.command
		}
	}
	return nil
}

func (c *command) hasSubs() bool { return len(c.subs)+len(c.fuzzy) > 0 }

// flagsEnd returns the number of operands after which no word is a flag, or -1.
func (c *command) flagsEnd() int {
	if c.ordered {
		return 0
	}
	return slices.IndexFunc(c.operands, func(s slot) bool { return s.takesRest() })
}

// walk calls visit for c and each command beneath it, parents first.
func (c *command) walk(visit func(*command)) {
	visit(c)
	seen := map[*command]bool{}
	for _, sub := range c.subs {
		if !seen[sub] {
			seen[sub] = true
			sub.walk(visit)
		}
	}
	for _, sub := range c.fuzzy {
		if !seen[sub.command] {
			seen[sub.command] = true
			sub.walk(visit)
		}
	}
}

// settle fills in what c inherits. Its parent must be settled.
func (c *command) settle() {
	if p := c.parent; p != nil {
		if c.style == inheritedStyle {
			c.style = p.style
		}
		if c.anyFlag == truth.Maybe {
			c.anyFlag = p.anyFlag
		}
		if c.help == nil {
			c.help = p.help
		}
		c.ignoreCase = c.ignoreCase || p.ignoreCase
		c.env = slices.Concat(c.env, p.env)
		c.touches = slices.Concat(c.touches, p.touches)
	}
	for i := range c.cases {
		v := &c.cases[i].behaviour
		if v.does == nil {
			v.does = c.does
		}
		if v.operands == nil {
			v.operands = c.operands
		}
		if v.fallback == "" {
			v.fallback = c.fallback
		}
		v.touches = slices.Concat(v.touches, c.touches)
	}
	c.tame = c.isTame()
}

func (c *command) isTame() bool {
	if c.anyFlag != truth.Yes || c.does == nil || c.hasSubs() {
		return false
	}
	mild := func(t traits) bool {
		return t.effects.Only(c.does.effects|call.Read) && t.marks&^c.does.marks&destructive == 0 &&
			!slices.ContainsFunc(t.roles, func(r *role) bool { return !r.mild && !c.does.effects.Has(r.access) })
	}
	mildMeaning := func(m meaning) bool {
		return mild(m.traits) && !slices.ContainsFunc(m.choices, func(ch choice) bool { return !mild(ch.traits) })
	}
	for from := c; from != nil; from = from.flagParent() {
		for _, f := range from.flags {
			if !mildMeaning(f.meaning) {
				return false
			}
		}
	}
	for _, v := range c.cases {
		if !mild(*v.does) || v.input != nil || v.values != nil || slices.ContainsFunc(v.operands, func(s slot) bool { return !mildMeaning(s.meaning) }) {
			return false
		}
	}
	return true
}
