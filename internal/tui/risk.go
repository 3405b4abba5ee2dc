package tui

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"agentboard/internal/call"
)

const (
	riskCapability = "tool.risk"
	// The thresholds of the built-in tool.risk.
	askFrom, denyFrom = 0.55, 0.85
	barLabel          = 18
)

// bar draws a probability. That of a risk has the thresholds marked.
func bar(name string, p float64, width int, risk bool) string {
	cells := 20
	if width >= barLabel+50 {
		cells = 40
	} else if width < barLabel+30 {
		cells = 10
	}
	cell := func(p float64) int { return int(math.Floor(max(min(p, 1), 0)*float64(cells) + 1e-9)) }
	color, marks := cyan, []int(nil)
	if risk {
		color, marks = green, []int{cell(askFrom), cell(denyFrom)}
		if p >= denyFrom {
			color = red
		} else if p >= askFrom {
			color = yellow
		}
	}
	var b strings.Builder
	for i := range cells {
		if slices.Contains(marks, i) {
			b.WriteString("│")
		}
		if i < cell(p) {
			b.WriteString(color.on("█"))
		} else {
			b.WriteString(dim.on("·"))
		}
	}
	return fmt.Sprintf("%s %s %s", pad(plain(name), barLabel-1), call.Odds(p), b.String())
}

// riskLines shows what tool.risk made of a request's call.
func riskLines(risk *call.Risk, width int) []string {
	if risk == nil {
		return nil
	}
	verdict, path := risk.Verdict.String(), []string(nil)
	if risk.Shadow {
		verdict += " (in shadow)"
	}
	for _, step := range risk.Path {
		path = append(path, step.Node+" → "+step.Port)
	}
	lines := facts(width, "Risk", dotted(verdict, risk.Source, risk.Reason), "Path", strings.Join(path, ", "))
	for _, name := range slices.Sorted(maps.Keys(risk.Probabilities)) {
		lines = append(lines, bar(name, risk.Probabilities[name], width, true))
	}
	return lines
}
