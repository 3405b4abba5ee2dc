package cli

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"
	"unicode/utf8"

	"agentboard/internal/jsonfile"
)

func (a *app) say(format string, args ...any) { _, _ = fmt.Fprintf(a.out, format+"\n", args...) }

// warn indents any further lines, so that a name with a line break cannot pass for another message.
func (a *app) warn(format string, args ...any) {
	_, _ = fmt.Fprintln(a.err, "agentboard: "+strings.ReplaceAll(visible(fmt.Sprintf(format, args...)), "\n", "\n  "))
}

func (a *app) warnOf(problems jsonfile.Problems) {
	for _, p := range problems {
		if a.warn("%v", p); p.Hint != "" {
			a.warn("hint: %s", p.Hint)
		}
	}
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(&jsonEscaper{to: a.out})
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// printTable aligns rows, and keeps each cell on its line.
func (a *app) printTable(rows [][]string) error {
	w := tabwriter.NewWriter(a.out, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = oneLine(cell)
		}
		_, _ = fmt.Fprintln(w, strings.TrimRight(strings.Join(row, "\t"), "\t")) // Flush reports the error
	}
	return w.Flush()
}

// visible spells out the characters with which an agent's text could drive the
// terminal, or read differently from how it runs.
func visible(text string) string {
	var b strings.Builder
	for _, r := range text {
		if r == '\n' || r == '\t' || unicode.IsPrint(r) && r != utf8.RuneError {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}

var lineBreaks = strings.NewReplacer("\n", `\n`, "\t", `\t`)

func oneLine(text string) string { return lineBreaks.Replace(visible(text)) }

// quoted marks each line, so that an agent's text cannot pass for ours.
func quoted(text string) string {
	return "  | " + strings.ReplaceAll(visible(strings.TrimSuffix(text, "\n")), "\n", "\n  | ")
}

func clip(text string, width int) string {
	if utf8.RuneCountInString(text) <= width {
		return text
	}
	return string([]rune(text)[:width-1]) + "…"
}

// clipDetail keeps the end of a file's path, since a worktree's folder alone can fill the width.
func clipDetail(tool, detail string, width int) string {
	switch letters := []rune(detail); tool {
	case "Read", "Write", "Edit", "MultiEdit", "NotebookEdit":
		if len(letters) > width {
			return "…" + string(letters[len(letters)-width+1:])
		}
	}
	return clip(detail, width)
}

func plural[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprint(n, " ", many)
}
