package program

import (
	"math"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"agentboard/internal/truth"
)

// variants reads the cases under `when`.
func (d *decoder) variants(c *command, n *yaml.Node) (cases []variant) {
	if n.Kind != yaml.SequenceNode {
		d.fail(n, "expected a list of cases, each starting with `- `")
		return nil
	}
	for _, item := range n.Content {
		v := variant{piped: truth.Maybe}
		d.pairs(item, func(key, value *yaml.Node) {
			switch key.Value {
			case "flag":
				lists := []*yaml.Node{value}
				if value.Kind == yaml.SequenceNode {
					lists = value.Content
				}
				for _, list := range lists {
					v.flags = append(v.flags, d.flagNames(c, list))
				}
			case "values":
				v.values = map[string]meaning{}
				d.pairs(value, func(names, m *yaml.Node) {
					for _, name := range d.flagNames(c, names) {
						v.values[name] = d.meaning(m)
					}
				})
			case "without":
				v.without = d.flagNames(c, value)
			case "operand":
				v.operand = d.words(value)
			case "first":
				v.first = d.words(value)
			case "count":
				v.count = d.count(value)
			case "only":
				v.only = []string{}
				if value.Value != "none" {
					v.only = d.flagNames(c, value)
				}
			case "piped":
				v.piped = truth.Of(d.boolean(value))
			default:
				d.behaviour(&v.behaviour, key, value, "values, flag, without, only, operand, first, count or piped")
			}
		})
		cases = append(cases, v)
	}
	return cases
}

// flagNames reads a condition's flags. One that is not declared would never be
// seen, so it is an error.
func (d *decoder) flagNames(c *command, n *yaml.Node) []string {
	names, from := d.words(n), d.entry
	d.checks = append(d.checks, func() {
		for _, name := range names {
			if name, _, _ = strings.Cut(name, "="); name != "--" && c.flag(name) == nil {
				d.entry = from
				d.fail(n, "the flag %s is not declared; add it to options or flags", name)
			}
		}
	})
	return names
}

func (d *decoder) count(n *yaml.Node) *[2]int {
	low, high, ranged := strings.Cut(d.text(n), "-")
	if !ranged {
		high = low
	}
	if least, ok := strings.CutSuffix(low, "+"); ok {
		low, high = least, strconv.Itoa(math.MaxInt)
	}
	from, errFrom := strconv.Atoi(low)
	to, errTo := strconv.Atoi(high)
	if errFrom != nil || errTo != nil || from > to {
		d.fail(n, "cannot read the count %q; write it like 0, 1-2 or 2+", n.Value)
	}
	return &[2]int{from, to}
}
