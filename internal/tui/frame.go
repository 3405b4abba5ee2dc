package tui

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

const minWidth, minHeight = 40, 12

func (s *screen) View() tea.View {
	v := tea.NewView(strings.Join(s.frame(), "\n"))
	v.AltScreen, v.ReportFocus, v.WindowTitle = true, true, "agentboard"
	if n := len(s.board.pending); n > 0 {
		v.WindowTitle = fmt.Sprintf("(%d) agentboard", n)
	}
	return v
}

func (s *screen) frame() []string {
	if s.width < minWidth || s.height < minHeight {
		return prose(fmt.Sprintf("Make the terminal at least %d by %d.", minWidth, minHeight), max(s.width, 1))
	}
	head, foot := s.header(), s.footer()
	foot = foot[max(len(foot)-s.height+len(head)+1, 0):]
	height := s.height - len(head) - len(foot)
	lines := slices.Concat(head, fill(s.top().draw(s.width, height), height), foot)
	for i, line := range lines {
		lines[i] = ansi.Truncate(line, s.width, "…")
	}
	return lines
}

// countRoom is kept for the number of waiting requests, so that an arrival moves no line.
const countRoom = len("(99) ")

// tabBar returns the tabs, each after a margin, and how many columns they can take.
func (s *screen) tabBar(margin string) (bar string, room int) {
	for i, t := range s.tabs {
		if s.hides(t) {
			continue
		}
		title := fmt.Sprintf("%s%d %s ", margin, i+1, t.title)
		room += ansi.StringWidth(title)
		if n := len(s.board.pending); t.view == view(s.inbox) && n > 0 {
			title = yellow.on(fmt.Sprintf("%s(%d) ", title, n))
		}
		if i == s.tab {
			title = reverse.on(title)
		}
		bar += title
	}
	return bar, room + countRoom
}

// besideTabs puts the state to the right of the tabs, or under them if they leave it no room.
func (s *screen) besideTabs(state string) []string {
	for _, margin := range []string{" ", ""} {
		if bar, room := s.tabBar(margin); room+ansi.StringWidth(state) <= s.width {
			return []string{spread(bar, state, s.width)}
		}
	}
	bar, _ := s.tabBar("")
	return []string{bar, spread("", state, s.width)}
}

func (s *screen) header() []string {
	if len(s.tabs) == 1 {
		return nil
	}
	status, state := s.board.status, dim.on("connecting")
	if s.board.live {
		state = dim.on(dotted(s.membership(), status.Mode, status.Preset))
	} else if s.board.lost != nil {
		state = red.on("offline")
	}
	lines := s.besideTabs(state)
	banner := func(color ink, text string) {
		lines = append(lines, color.on(reverse.on(pad(" "+plain(text), s.width))))
	}
	if s.board.lost != nil {
		banner(red, "CONNECTION LOST, retrying: "+s.board.lost.Error())
	}
	if trouble := s.linkTrouble(); trouble != "" {
		banner(yellow, trouble)
	}
	if status.Demo {
		banner(cyan, "DEMO: these agents and models are simulated")
	}
	if status.Halted {
		text := "HALTED: every side effect is refused"
		if toDecide(s.me)+toOversee(s.me) == "" {
			text += ". H allows them again"
		}
		banner(red, text)
	}
	if len(status.Problems) > 0 {
		banner(yellow, status.Problems[0])
	}
	return lines
}

func (s *screen) footer() []string {
	if s.dialog != nil {
		return append([]string{rule("", s.width)}, s.dialog.draw(s.width, s.height/2)...)
	}
	more, line := bold.on("?")+dim.on(" keys  ")+bold.on("q")+dim.on(" quit"), ""
	for _, b := range s.bindings() {
		next := line + bold.on(strings.Fields(b.keys)[0]) + " " + dim.on(b.help) + "  "
		if !b.minor && ansi.StringWidth(next+more) <= s.width {
			line = next
		}
	}
	return append(strings.Split(ansi.Wrap(s.notice, s.width, ""), "\n"), spread(line, more, s.width))
}
