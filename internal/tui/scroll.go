package tui

import (
	"fmt"
	"slices"
)

// A list is a selection that follows an id, wherever its row goes.
type list struct {
	id       string
	at, from int // the selected row, and the first that is shown
	// atTop keeps the first row selected, until the operator moves, for rows that load one by one.
	atTop bool
}

// find returns the selected row, or -1 if there are none. If its id is gone,
// the row that took its place is selected.
func (l *list) find(ids []string) int {
	if len(ids) == 0 {
		return -1
	}
	if i := slices.Index(ids, l.id); i >= 0 && !l.atTop {
		l.at = i
	}
	l.at = min(l.at, len(ids)-1)
	l.id = ids[l.at]
	return l.at
}

func (l *list) move(ids []string, by int) {
	if at := l.find(ids); at >= 0 {
		l.id, l.atTop = ids[max(min(at+by, len(ids)-1), 0)], false
	}
}

func (l *list) keys(ids []string) []binding {
	const leap = 10
	by := func(rows int) func() { return func() { l.move(ids, rows) } }
	return []binding{
		{"j down", "next", by(1), false}, {"k up", "previous", by(-1), true},
		{"pgdown", "ten further", by(leap), true}, {"pgup", "ten back", by(-leap), true},
		{"home", "first", by(-len(ids)), true}, {"end", "last", by(len(ids)), true},
	}
}

// draw returns the rows that fit, the selected one among them. Each gets two cells of margin.
func (l *list) draw(ids []string, height int, row func(i int) string) []string {
	at := l.find(ids)
	l.from = max(min(l.from, at, len(ids)-height), at-height+1, 0)
	var lines []string
	for i := l.from; i < min(l.from+height, len(ids)); i++ {
		lines = append(lines, marked(row(i), i == at))
	}
	return lines
}

func marked(row string, selected bool) string {
	if selected {
		return cyan.on("> ") + bold.on(row)
	}
	return "  " + row
}

func idsOf[T any](items []T, id func(T) string) []string {
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = id(item)
	}
	return ids
}

// A scroll is a window on lines, which says how many lie beyond it.
type scroll struct {
	from, height int
	seenEnd      bool
}

func (s *scroll) draw(lines []string, height int) []string {
	if len(lines) <= height {
		s.from, s.seenEnd = 0, true
		return slices.Clone(lines)
	}
	s.height = max(height-1, 1)
	s.from = max(min(s.from, len(lines)-s.height), 0)
	below := len(lines) - s.from - s.height
	place := yellow.on(fmt.Sprintf("↓ %d more below (space)", below))
	if below == 0 {
		place, s.seenEnd = dim.on(fmt.Sprintf("↑ %d above (b)", s.from)), true
	}
	return append(slices.Clone(lines[s.from:s.from+s.height]), place)
}

// keys takes the keys that move by one line.
func (s *scroll) keys(down, up string) []binding {
	const far = 1 << 30
	by := func(lines int) func() { return func() { s.from = max(min(s.from+lines, far), 0) } }
	return []binding{
		{"space pgdown", "scroll a page down", by(s.height), true}, {"b pgup", "scroll a page up", by(-s.height), true},
		{down, "scroll a line down", by(1), true}, {up, "scroll a line up", by(-1), true},
		{"home", "scroll to the start", by(-far), true}, {"end", "scroll to the end", by(far), true},
	}
}

// A page is a view that is only read.
type page struct {
	title  string
	lines  func(width int) []string
	more   []binding
	scroll scroll
}

func (p *page) draw(width, height int) []string {
	return append([]string{rule(plain(p.title), width)}, p.scroll.draw(p.lines(width), height-1)...)
}

func (p *page) keys() []binding { return slices.Concat(p.more, p.scroll.keys("j down", "k up")) }
