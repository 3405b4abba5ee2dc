package program

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"agentboard/internal/call"
	"agentboard/internal/truth"
)

// Limits on a description, far above real use. They also end cycles of `like`.
const (
	maxNesting  = 16
	maxCommands = 20000
)

// A decoder turns one entry's YAML into a command. It keeps the first error.
type decoder struct {
	entry    *entry // the one being read; `like` changes it for a while
	depth    int
	commands int
	err      error
	checks   []func() // run once everything that is inherited is known
}

func (d *decoder) fail(n *yaml.Node, format string, args ...any) {
	if d.err == nil {
		d.err = fmt.Errorf("%s:%d:%d: %s", d.entry.file, d.entry.line+n.Line, n.Column, fmt.Sprintf(format, args...))
	}
}

func (d *decoder) pairs(n *yaml.Node, visit func(key, value *yaml.Node)) {
	if n.Kind != yaml.MappingNode {
		d.fail(n, "expected lines of the form `key: value`")
		return
	}
	seen := map[string]bool{}
	for i := 0; i+1 < len(n.Content) && d.err == nil; i += 2 {
		key := n.Content[i]
		if seen[d.text(key)] {
			d.fail(key, "%q is given twice; merge the two", key.Value)
		}
		seen[key.Value] = true
		visit(key, n.Content[i+1])
	}
}

func (d *decoder) text(n *yaml.Node) string {
	if n.Kind != yaml.ScalarNode {
		d.fail(n, "expected plain text; put it in quotes if it starts with *, [ or {")
	}
	return n.Value
}

func (d *decoder) words(n *yaml.Node) []string { return strings.Fields(d.text(n)) }

func (d *decoder) boolean(n *yaml.Node) bool {
	if n.Value != "true" && n.Value != "false" {
		d.fail(n, "expected true or false")
	}
	return n.Value == "true"
}

// command reads n into c, on top of what c already holds.
func (d *decoder) command(c *command, n *yaml.Node) {
	d.depth++
	defer func() { d.depth-- }()
	if d.commands++; d.depth > maxNesting || d.commands > maxCommands {
		d.fail(n, "nested too deeply; does `like` go round in a circle?")
		return
	}
	if n.Kind == yaml.ScalarNode {
		c.does = d.does(n)
		return
	}
	d.pairs(n, func(key, value *yaml.Node) {
		if key.Value == "like" {
			d.like(c, value)
		}
	})
	d.pairs(n, func(key, value *yaml.Node) {
		switch key.Value {
		case "like":
		case "options":
			for _, name := range d.words(value) {
				d.addFlag(c, value, []string{name}, meaning{})
			}
		case "flags":
			d.pairs(value, func(names, m *yaml.Node) { d.addFlag(c, names, d.words(names), d.meaning(m)) })
		case "commands":
			d.pairs(value, func(names, body *yaml.Node) { d.addSub(c, d.words(names), body) })
		case "when":
			c.cases = append(d.variants(c, value), c.cases...)
		case "groups":
			c.groups = append(c.groups, d.words(value)...)
		case "env":
			c.env = append(c.env, d.words(value)...)
		case "help":
			c.help = append(patterns{}, slices.DeleteFunc(d.words(value), func(w string) bool { return w == "none" })...)
		case "style":
			if c.style = style(slices.Index([]string{"gnu", "words", "tar"}, value.Value) + 1); c.style == inheritedStyle {
				d.fail(value, "unknown style %q; use gnu, words or tar", value.Value)
			}
		case "any-flag":
			c.anyFlag = truth.Of(d.boolean(value))
		case "global-flags":
			c.leading = !d.boolean(value)
		case "ordered":
			c.ordered = d.boolean(value)
		case "ignore-case":
			c.ignoreCase = d.boolean(value)
		case "examples":
			c.examples = d.examples(value)
		default:
			d.behaviour(&c.behaviour, key, value, "options, flags, any-flag, commands, when, like, groups, env, help, style, global-flags, ordered, ignore-case or examples")
		}
	})
}

func (d *decoder) like(c *command, n *yaml.Node) {
	for _, name := range d.words(n) {
		from := d.entry
		model := from.set.find(name)
		if model == from && from.set.base != nil {
			model = from.set.base.find(name) // it extends the program that it replaces
		}
		if model == nil {
			d.fail(n, "no program is called %q; name one from this file or a built-in one", name)
			return
		}
		body, err := model.node()
		if err != nil {
			d.fail(n, "%v", err)
			return
		}
		d.entry = model
		d.command(c, body)
		d.entry = from
		c.walk(func(c *command) { c.examples = nil })
	}
}

func (d *decoder) behaviour(b *behaviour, key, value *yaml.Node, otherKeys string) {
	switch key.Value {
	case "does":
		b.does = d.does(value)
	case "operands":
		b.operands = d.slots(value)
	case "default":
		b.fallback = d.text(value)
	case "touches":
		b.touches = d.choices(value)
	case "input":
		b.input = new(d.traits(value, d.text(value)))
	default:
		d.fail(key, "unknown key %q; use does, operands, default, touches, input, %s", key.Value, otherKeys)
	}
}

func (d *decoder) does(n *yaml.Node) *traits {
	t := d.traits(n, d.text(n))
	if t.effects == 0 || len(t.roles) > 0 {
		d.fail(n, "expected effects, such as read, write or exec; roles belong under operands or flags")
	}
	return &t
}

func (d *decoder) addSub(c *command, names []string, body *yaml.Node) {
	sub := newCommand(c)
	d.command(sub, body)
	var fuzzy patterns
	for _, name := range names {
		if strings.Contains(name, "*") {
			fuzzy = append(fuzzy, name)
		} else {
			c.subs[name] = sub
		}
	}
	if fuzzy != nil {
		c.fuzzy = append(c.fuzzy, namedCommand{fuzzy, sub})
	}
}

func newCommand(parent *command) *command {
	return &command{parent: parent, anyFlag: truth.Maybe, flags: map[string]*flag{}, subs: map[string]*command{}}
}

func (d *decoder) addFlag(c *command, n *yaml.Node, spellings []string, m meaning) {
	names := make([]string, len(spellings))
	for i, spelling := range spellings {
		names[i] = strings.TrimRight(spelling, "=?")
		if spelling == "-?" {
			names[i] = spelling
		}
		f := &flag{names: names, meaning: m}
		switch spelling[len(names[i]):] {
		case "":
			if len(m.roles)+len(m.choices) > 0 && !m.takesRest() {
				d.fail(n, "%s has no value to describe; write %s=", spelling, spelling)
			}
		case "=":
			f.arity = oneValue
		case "==":
			f.arity = twoValues
		case "=?":
			f.arity = attachedValue
		default:
			d.fail(n, "cannot read the flag %q; end it with =, == or =? if it takes a value", spelling)
		}
		if strings.Contains(names[i], "=") || len(names[i]) > 1 && strings.HasSuffix(names[i], ",") {
			d.fail(n, "cannot read the flag %q; write flags like `-o= --output=`", spelling)
		}
		c.flags[names[i]] = f
	}
}

func (d *decoder) meaning(n *yaml.Node) meaning {
	if n.Kind == yaml.MappingNode {
		return meaning{choices: d.choices(n)}
	}
	return meaning{traits: d.traits(n, d.text(n))}
}

func (d *decoder) choices(n *yaml.Node) (choices []choice) {
	d.pairs(n, func(key, value *yaml.Node) {
		values := d.words(key)
		if len(values) == 0 {
			values = []string{""}
		}
		choices = append(choices, choice{values, d.traits(value, d.text(value))})
	})
	return choices
}

func (d *decoder) traits(n *yaml.Node, text string) (t traits) {
	text, why, explained := strings.Cut(text, "(")
	if t.why = strings.TrimSuffix(why, ")"); explained && t.why == why {
		d.fail(n, "the reason has no closing bracket; inside { }, quote text that holds a comma")
	}
	for word := range strings.FieldsSeq(text) {
		if effect, ok := call.ParseEffect(word); ok {
			t.effects |= effect
		} else if m, ok := marks[word]; ok {
			t.marks |= m
		} else if r, ok := roles[word]; ok {
			t.roles = append(t.roles, r)
		} else {
			d.fail(n, "unknown word %q; use an effect (%s), a mark (%s) or a role (%s)", word,
				^call.Effects(0), sortedKeys(marks), sortedKeys(roles))
		}
	}
	return t
}

func sortedKeys[V any](m map[string]V) string {
	return strings.Join(slices.Sorted(maps.Keys(m)), ", ")
}

func (d *decoder) slots(n *yaml.Node) []slot {
	slots := []slot{}
	add := func(n *yaml.Node, text string) {
		text, repeats := strings.CutSuffix(strings.TrimSpace(text), "...")
		if text != "" {
			slots = append(slots, slot{meaning: meaning{traits: d.traits(n, text)}})
		}
		if len(slots) == 0 || repeats && slices.ContainsFunc(slots, func(s slot) bool { return s.repeats }) {
			d.fail(n, "expected roles like `text, read-file...`, of which only one repeats")
		} else if repeats {
			slots[len(slots)-1].repeats = true
		}
	}
	switch {
	case n.Kind == yaml.MappingNode:
		slots = append(slots, slot{d.meaning(n), true})
	case n.Kind == yaml.SequenceNode:
		for _, item := range n.Content {
			if item.Kind == yaml.MappingNode {
				slots = append(slots, slot{meaning: d.meaning(item)})
			} else {
				add(item, d.text(item))
			}
		}
	case d.text(n) != "none":
		for text := range strings.SplitSeq(n.Value, ",") {
			add(n, text)
		}
	}
	return slots
}

func (d *decoder) examples(n *yaml.Node) (examples []Example) {
	for i, line := range strings.Split(d.text(n), "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		at := strings.LastIndex(line, " => ")
		if at < 0 {
			d.fail(&yaml.Node{Line: n.Line + 1 + i, Column: 1}, "expected an example like `ls -l => read`")
			return nil
		}
		examples = append(examples, Example{
			Place:   fmt.Sprintf("%s:%d", d.entry.file, d.entry.line+n.Line+1+i),
			Command: strings.TrimSpace(line[:at]),
			Want:    strings.TrimSpace(line[at+len(" => "):]),
		})
	}
	return examples
}
