package tui

import (
	"slices"
	"strings"
	"time"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"
)

// glance is how long a question must be on the screen before it takes a yes.
const glance = 250 * time.Millisecond

// A dialog replaces the key line, and takes every key but Esc, which closes it.
type dialog interface {
	draw(width, height int) []string
	press(s *screen, key tea.KeyPressMsg)
}

// A confirmation asks for a yes.
type confirmation struct {
	text   string
	opened time.Time
	yes    func()
}

func (s *screen) confirm(text string, yes func()) { s.dialog = &confirmation{text, s.now(), yes} }

func (c *confirmation) draw(width, _ int) []string {
	return append(paint(yellow, prose(c.text, width)), hints("y", "yes", "n", "no"))
}

func (c *confirmation) press(s *screen, key tea.KeyPressMsg) {
	switch {
	case key.String() == "n":
		s.dialog = nil
	case key.String() == "y" && s.now().Sub(c.opened) >= glance:
		s.dialog = nil
		c.yes()
	}
}

// A question asks for a line of text, and stays open if that is refused.
type question struct {
	text, verb string
	input      textinput.Model
	answer     func(string) error
	refused    error
}

func (s *screen) ask(text, verb, value string, answer func(string) error) {
	input := textinput.New()
	input.SetStyles(textinput.Styles{}) // the terminal's colours, and a cursor that needs no timer
	input.SetWidth(s.width - len(input.Prompt) - 1)
	input.SetValue(value)
	input.Focus()
	s.dialog = &question{text: text, verb: verb, input: input, answer: answer}
}

func (q *question) draw(width, _ int) []string {
	q.input.SetWidth(width - len(q.input.Prompt) - 1)
	lines := append(prose(q.text, width), q.input.View())
	if q.refused != nil {
		lines = append(lines, paint(red, prose(q.refused.Error(), width))...)
	}
	return append(lines, hints("enter", q.verb, "ctrl+u", "clear", "esc", "cancel"))
}

func (q *question) press(s *screen, key tea.KeyPressMsg) {
	if key.String() != "enter" {
		q.input, _ = q.input.Update(key)
		return
	}
	s.dialog = nil
	if q.refused = q.answer(q.input.Value()); q.refused != nil {
		s.dialog = q
	}
}

// A menu asks for one of some choices.
type menu struct {
	text    string
	choices []string
	list    list
	pick    func(choice int)
}

func (s *screen) choose(text string, choices []string, current string, pick func(choice int)) {
	s.dialog = &menu{text, choices, list{id: current}, pick}
}

func (m *menu) draw(width, height int) []string {
	rows := m.list.draw(m.choices, height-2, func(i int) string { return plain(m.choices[i]) })
	return slices.Concat(prose(m.text, width), rows, []string{hints("j k", "move", "enter", "choose", "esc", "cancel")})
}

func (m *menu) press(s *screen, key tea.KeyPressMsg) {
	if at := m.list.find(m.choices); key.String() == "enter" && at >= 0 {
		s.dialog = nil
		m.pick(at)
	}
	dispatch(m.list.keys(m.choices), key.String())
}

// dispatch does what a key is bound to, and reports whether there was anything.
func dispatch(bindings []binding, key string) bool {
	for _, b := range bindings {
		if slices.Contains(strings.Fields(b.keys), key) {
			b.do()
			return true
		}
	}
	return false
}

// hints takes keys and what they do, in turn.
func hints(pairs ...string) string {
	var line string
	for pair := range slices.Chunk(pairs, 2) {
		line += bold.on(pair[0]) + " " + dim.on(pair[1]) + "  "
	}
	return line
}
