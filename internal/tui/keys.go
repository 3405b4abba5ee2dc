package tui

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	tea "charm.land/bubbletea/v2"
)

const (
	// repeatGap is longer than a keyboard's wait before it repeats a held key.
	repeatGap = 750 * time.Millisecond
	// renewal is how often keys renew the operator's watch.
	renewal = 30 * time.Second
)

// A press is one key. Most terminals do not say that a key is held, so that is
// inferred from the time since the same key last came.
type press struct {
	key  string
	at   time.Time
	held bool
}

func (s *screen) press(msg tea.KeyPressMsg) {
	key, now := msg.String(), s.now()
	s.pressed = press{key, now, msg.IsRepeat || key == s.pressed.key && now.Sub(s.pressed.at) < repeatGap}
	s.notice = ""
	if now.Sub(s.watchedAt) > renewal {
		s.watch(true)
	}
	if s.dialog != nil {
		if key == "esc" || key == "ctrl+c" {
			s.dialog = nil
		} else {
			s.dialog.press(s, msg)
		}
		return
	}
	if !dispatch(s.bindings(), key) {
		s.strayAt = now
	}
}

// deliberate reports whether the key is neither held nor part of some typing
// that was meant for another window.
func (s *screen) deliberate() bool {
	return !s.pressed.held && s.now().Sub(s.strayAt) >= repeatGap
}

// watch tells the broker whether a person is here. Only input renews the watch,
// so a forgotten terminal does not keep subagents waiting.
func (s *screen) watch(watching bool) {
	if !s.board.live {
		return
	}
	if s.watchedAt = (time.Time{}); watching {
		s.watchedAt = s.now()
	}
	// If this fails the watch runs out, which is the safe side.
	s.post("/api/presence", map[string]any{"viewer": s.viewer, "watching": watching}, func(error) {})
}

func (s *screen) bindings() []binding {
	all := s.top().keys()
	if len(s.pages) > 0 && !slices.ContainsFunc(all, func(b binding) bool { return b.keys == "esc" }) {
		all = append(all, binding{keys: "esc", help: "back", do: s.pop})
	}
	if len(s.tabs) > 1 {
		for i, t := range s.tabs {
			show := binding{strconv.Itoa(i + 1), "show " + t.title, func() { s.show(i) }, true}
			if t.whole {
				show = s.needing(show, toOversee)
			}
			all = append(all, show)
		}
		all = append(all,
			binding{"tab", "show the next view", s.showNext, true},
			s.needing(binding{"H", "halt every side effect, or allow them again", s.halt, true}, toDecide, toOversee))
	}
	return append(all,
		binding{"?", "list the keys", s.help, true},
		binding{"q ctrl+c", "quit", func() { s.leave(s.quit) }, true})
}

func (s *screen) show(tab int) {
	s.leave(func() {
		s.tab, s.pages = tab, nil
		s.tabs[tab].opened()
	})
}

func (s *screen) showNext() {
	next := (s.tab + 1) % len(s.tabs)
	for s.hides(s.tabs[next]) {
		next = (next + 1) % len(s.tabs)
	}
	s.show(next)
}

// leave goes on at once, unless that would lose a draft.
func (s *screen) leave(then func()) {
	for _, open := range append([]view{s.tabs[s.tab].view}, s.pages...) {
		if e, ok := open.(*editor); ok && e.Draft.Changed() {
			s.confirm("Discard the changes to "+e.Name+"?", then)
			return
		}
	}
	then()
}

func (s *screen) halt() {
	ask, done := "Refuse every side effect of every agent, and deny what is waiting?", "Every side effect is refused."
	halted := s.board.status.Halted
	if halted {
		ask, done = "Let side effects through the gate again?", "Side effects go through the gate again."
	}
	s.confirm(ask, func() { s.post("/api/halt", map[string]any{"halted": !halted}, s.report(done)) })
}

func (s *screen) help() {
	if p, ok := s.top().(*page); ok && p.title == "Keys" {
		s.pop()
		return
	}
	var lines []string
	for _, b := range s.bindings() {
		if b.help != "" { // or it is barred
			lines = append(lines, bold.on(fmt.Sprintf("  %-18s", b.keys))+b.help)
		}
	}
	s.push(&page{title: "Keys", lines: func(int) []string { return lines }})
}
