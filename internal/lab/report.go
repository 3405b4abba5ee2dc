package lab

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// report returns report.md.
func (r *Run) report() string {
	var page markdown
	page.paragraph("# Lab run %s", r.ID)
	if r.Mode == Offline {
		page.paragraph("Offline, at %s. The replies were scripted or recorded; no model was asked.", r.StartedAt)
	} else {
		page.paragraph("Mode: %s, at %s. Calls: %d. Cost: %s.", r.Mode, r.StartedAt, r.Calls, Dollars(r.Cost))
	}
	if r.Stopped != "" {
		page.paragraph("**Stopped early:** %s.", r.Stopped)
	}
	page.table(r.Table())
	for _, s := range r.Summaries() {
		bins := s.reliability()
		if r.Mode == Offline {
			bins = nil
		}
		if bins != nil || s.Findings != nil {
			page.paragraph("## %s on %s", asText(s.Capability), asText(s.Target))
		}
		page.table(bins)
		for _, f := range s.Findings {
			page.paragraph("**%s** %s:", f.Fixture, f.Verdict())
			lines := f.Lines()
			for i, line := range lines {
				lines[i] = "- " + asText(line)
			}
			page.paragraph("%s", strings.Join(lines, "\n"))
		}
	}
	return strings.TrimSuffix(page.String(), "\n")
}

// reliability is nil if no model gave an answer.
func (s *Summary) reliability() [][]string {
	if s.bins == [binCount]bin{} {
		return nil
	}
	rows := [][]string{{"Confidence", "Runs", "Mean confidence", "Passed"}}
	for i, b := range s.bins {
		mean, passed := none, none
		if b.runs > 0 {
			mean, passed = fmt.Sprintf("%.2f", b.confidence/float64(b.runs)), share(b.passed, b.runs)
		}
		rows = append(rows, []string{fmt.Sprintf("%.1f to %.1f", float64(i)/binCount, float64(i+1)/binCount), fmt.Sprint(b.runs), mean, passed})
	}
	return rows
}

type markdown struct{ strings.Builder }

func (m *markdown) paragraph(format string, args ...any) { fmt.Fprintf(m, format+"\n\n", args...) }

func (m *markdown) table(rows [][]string) {
	if len(rows) == 0 {
		return
	}
	var lines []string
	for _, row := range slices.Insert(rows, 1, slices.Repeat([]string{"---"}, len(rows[0]))) {
		line := "|"
		for _, cell := range row {
			line += " " + asText(cell) + " |"
		}
		lines = append(lines, line)
	}
	m.paragraph("%s", strings.Join(lines, "\n"))
}

// asText keeps a fixture's or a model's words from being read as markup.
func asText(words string) string {
	var text strings.Builder
	for _, r := range words {
		switch {
		case !unicode.IsPrint(r):
			r = ' '
		case strings.ContainsRune("\\`*[]<>|&#~", r):
			text.WriteByte('\\')
		}
		text.WriteRune(r)
	}
	return text.String()
}
