package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/insight"
)

// A history is the past calls that a command was asked to look at.
type history struct {
	filter  insight.Filter
	project string

	skipped   int
	firstSkip error
}

func historyFlags(cmd *cobra.Command, withSince bool) *history {
	h := new(history)
	cmd.Flags().Func("project", "only the calls of the project in `DIR`", h.setProject)
	if withSince {
		cmd.Flags().Func("since", "only the calls since `WHEN`: 12h, 7d, 4w or 2026-01-31", h.setSince)
	}
	return h
}

func (h *history) setProject(dir string) (err error) {
	h.project, err = h.filter.NarrowTo(dir)
	return err
}

func (h *history) setSince(text string) (err error) {
	if h.filter.Since, err = time.ParseInLocation(time.DateOnly, text, time.Local); err == nil {
		return nil
	}
	const day = 24 * time.Hour
	for suffix, unit := range map[string]time.Duration{"m": time.Minute, "h": time.Hour, "d": day, "w": 7 * day} {
		digits, ok := strings.CutSuffix(text, suffix)
		if n, err := strconv.ParseInt(digits, 10, 64); ok && err == nil && n > 0 {
			h.filter.Since = time.Now().Add(-unit * time.Duration(min(n, int64(math.MaxInt64/unit))))
			return nil
		}
	}
	return errors.New("use a length of time such as 90m, 12h, 7d or 4w, or a date such as 2026-01-31")
}

// narrowing ends a sentence with what the flags selected.
func (h *history) narrowing() (text string) {
	if h.project != "" {
		text = " for " + oneLine(h.project)
	}
	if !h.filter.Since.IsZero() {
		text += " since " + h.filter.Since.Format(toTheMinute)
	}
	return text
}

func (h *history) skip(err error) {
	if h.skipped++; h.skipped == 1 {
		h.firstSkip = err
	}
}

func (h *history) warnOfSkipped(a *app) {
	if h.skipped > 0 {
		a.warn("passed over %s that could not be read; the first: %v", plural(h.skipped, "line", "lines"), h.firstSkip)
	}
}

// isNoLog reports whether reading failed because no broker has run yet.
func (a *app) isNoLog(err error, files []string) bool {
	dir, noHome := a.home()
	_, missing := os.Stat(dir.Database())
	return err != nil && len(files) == 0 && noHome == nil && errors.Is(missing, fs.ErrNotExist)
}

const toTheMinute = "2006-01-02 15:04"

// during ends a sentence with a period.
func during(p insight.Period) string {
	from, to := p.From.Local().Format(toTheMinute), p.To.Local().Format(toTheMinute)
	switch {
	case p.From.IsZero():
		return ""
	case from == to:
		return ", at " + from
	}
	return ", " + from + " to " + to
}

func share(n, of int) string {
	if n == 0 {
		return "0"
	}
	if percent := 100 * float64(n) / float64(of); percent >= 1 {
		return fmt.Sprintf("%d (%.0f%%)", n, percent)
	}
	return fmt.Sprintf("%d (<1%%)", n)
}

// shownGroups is how many rows of a list are printed without --all.
const shownGroups = 10

func allFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("all", false, fmt.Sprintf("list every group, not only the %d largest", shownGroups))
}

func countCell(n int) string { return fmt.Sprintf("%6d", n) }

// excerpt keeps the end of a path, and the start of anything else.
func excerpt(text string) string {
	const width = 60
	if runes := []rune(text); len(runes) > width && filepath.IsAbs(text) && !strings.ContainsAny(text, " \n") {
		return "…" + string(runes[len(runes)-width+1:])
	}
	return clip(text, width)
}

func (a *app) printGroups(groups []insight.Group, all bool) error {
	var rest []insight.Group
	if !all && len(groups) > shownGroups {
		groups, rest = groups[:shownGroups], groups[shownGroups:]
	}
	var rows [][]string
	for _, g := range groups {
		rows = append(rows, []string{countCell(g.Calls), clip(g.Name, 70), excerpt(g.Example)})
	}
	if len(rest) > 0 {
		rows = append(rows, []string{countCell(insight.Sum(rest)), fmt.Sprintf("in %d more", len(rest)), "--all lists them"})
	}
	return a.printTable(rows)
}

// printCalls lists every call whole, with the reason for its verdict.
func (a *app) printCalls(groups []insight.Group) {
	for _, g := range groups {
		a.say("%s  %s\n          %s", countCell(g.Calls), oneLine(g.Name), oneLine(g.Reason))
	}
}
