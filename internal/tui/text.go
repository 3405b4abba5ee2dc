package tui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"agentboard/internal/evidence"
)

// An ink is one of the terminal's own colours or attributes, so its theme is
// kept. Each ends only itself, so that inks can be nested.
type ink struct{ start, end string }

var (
	bold      = ink{"\x1b[1m", "\x1b[22m"}
	dim       = ink{"\x1b[2m", "\x1b[22m"}
	reverse   = ink{"\x1b[7m", "\x1b[27m"}
	red       = ink{"\x1b[31m", "\x1b[39m"}
	green     = ink{"\x1b[32m", "\x1b[39m"}
	yellow    = ink{"\x1b[33m", "\x1b[39m"}
	cyan      = ink{"\x1b[36m", "\x1b[39m"}
	highlight = ink{"\x1b[4;33m", "\x1b[24;39m"}
)

func (i ink) on(text string) string { return i.start + text + i.end }

// tone is the colour of a verdict or a status.
func tone(word string) ink {
	switch word {
	case "allow", "ok":
		return green
	case "deny", "error":
		return red
	case "ask", "ask-user", "abstain":
		return yellow
	}
	return ink{}
}

// hidden reports whether a character could drive the terminal or go unseen.
func hidden(r rune) bool {
	return !unicode.IsPrint(r) || r >= utf8.RuneSelf &&
		(r == utf8.RuneError || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point))
}

func spelled(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") }

// plain makes any text safe to show on one line.
func plain(text string) string {
	var b strings.Builder
	for _, r := range text {
		if hidden(r) {
			b.WriteString(spelled(r))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// prose wraps any text between its words.
func prose(text string, width int) []string {
	return strings.Split(ansi.Wrap(plain(text), width, ""), "\n")
}

// block lays out evidence and drops nothing. A bar starts each line, so that an
// agent's text cannot pass for ours, and a dotted bar each continuation.
func block(item evidence.Item, width int) []string {
	var lines []string
	offset := 0 // in the units of the marks
	for line := range strings.SplitSeq(strings.TrimSuffix(item.Text, "\n"), "\n") {
		var base, current ink
		if item.Kind == evidence.Diff && line != "" {
			base = map[byte]ink{'+': green, '-': red, '@': cyan}[line[0]]
		}
		var row strings.Builder
		bar, used := "│ ", 0
		finish := func() {
			lines = append(lines, dim.on(bar)+base.on(row.String()+current.end))
			row.Reset()
			bar, used, current = "┆ ", 0, ink{}
		}
		for _, r := range line {
			text, cells, style := string(r), 1, ink{}
			switch {
			case r == '\t':
				text, cells, style = "→   ", 4, dim
			case hidden(r):
				text, cells, style = spelled(r), len(spelled(r)), reverse
			case r >= utf8.RuneSelf:
				cells = ansi.StringWidth(text)
			}
			if style == (ink{}) && slices.ContainsFunc(item.Marks, func(m evidence.Mark) bool { return m.Start <= offset && offset < m.End }) {
				style = highlight
			}
			if used+cells > width-2 {
				finish()
			}
			if style != current {
				row.WriteString(current.end + style.start)
			}
			row.WriteString(text)
			current, used, offset = style, used+cells, offset+utf16.RuneLen(r)
		}
		finish()
		offset++
	}
	return lines
}

// facts lays out labels and their values, given in turn. It leaves out the empty ones.
func facts(width int, pairs ...string) []string {
	const indent = 10
	var lines []string
	for pair := range slices.Chunk(pairs, 2) {
		if label, value := pair[0], pair[1]; value != "" {
			for _, line := range prose(value, width-indent) {
				lines, label = append(lines, dim.on(pad(plain(label), indent-1))+" "+line), ""
			}
		}
	}
	return lines
}

func paint(color ink, lines []string) []string {
	for i, line := range lines {
		lines[i] = color.on(line)
	}
	return lines
}

// pad clips or extends text to a width.
func pad(text string, width int) string {
	text = ansi.Truncate(text, max(width, 0), "…")
	return text + strings.Repeat(" ", max(width-ansi.StringWidth(text), 0))
}

// spread puts text at both ends of a line. The left one gives way.
func spread(left, right string, width int) string {
	return pad(left, width-ansi.StringWidth(right)) + right
}

func rule(title string, width int) string {
	if title != "" {
		title = dim.on("─ ") + bold.on(title) + " "
	}
	return title + dim.on(strings.Repeat("─", max(width-ansi.StringWidth(title), 0)))
}

// fill cuts or extends lines to a height.
func fill(lines []string, height int) []string {
	filled := make([]string, max(height, 0))
	copy(filled, lines)
	return filled
}

func beside(left []string, width int, right []string, height int) []string {
	left, right = fill(left, height), fill(right, height)
	for i := range left {
		left[i] = pad(left[i], width) + "   " + right[i]
	}
	return left
}

// empty says why a view has nothing to show.
func empty(text string, width int) []string {
	lines := []string{""}
	for _, line := range prose(text, width-4) {
		lines = append(lines, "  "+dim.on(line))
	}
	return lines
}

func dotted(parts ...string) string {
	return plain(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " · "))
}

func clock(d time.Duration) string {
	seconds := int(max(d, 0).Seconds())
	if seconds >= 3600 {
		return fmt.Sprintf("%dh%02d", seconds/3600, seconds/60%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}

// ruled is a rule with a note at its end.
func ruled(title, note string, width int) string {
	return spread(rule(title, width-ansi.StringWidth(note)-1), " "+note, width)
}
