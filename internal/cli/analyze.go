package cli

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"iter"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/analysis"
	"agentboard/internal/audit"
	"agentboard/internal/cost"
	"agentboard/internal/study"
)

// An analyzer is one run of audit analyze.
type analyzer struct {
	*app
	study.Study
	period history
	target string    // the dataset's file, if one is asked for
	shown  time.Time // when progress was last shown, or the start
}

func (a *app) auditAnalyze() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze [FILE|DIR|GLOB ...]",
		Short: "Count decisions and cost, and export what people decided",
		Long: "Verify the broker's log, or other chains (a folder means its *.log, and - standard\n" +
			"input), and count their decisions and cost by deployment, unit, agent, model and tool.\n" +
			"A broken chain is left out, and the exit status is then 1.",
	}
	s := &analyzer{app: a}
	flags, asJSON := cmd.Flags(), jsonFlag(cmd)
	asCSV := flags.Bool("csv", false, "print the tables as CSV")
	flags.StringVar(&s.target, "jsonl", "", "write the decisions with their context to `FILE`, one JSON object a line")
	flags.BoolVar(&s.Tables.All, "all", false, "take automatic decisions as well as people's")
	flags.BoolVar(&s.IncludeBroken, "include-broken", false, "take broken chains too, marked as unverified in the dataset")
	flags.Func("since", "only the entries since `WHEN`: 12h, 7d, 4w or 2026-01-31", s.period.setSince)
	cmd.Args = func(*cobra.Command, []string) error {
		if *asJSON && *asCSV {
			return errors.New("use --json or --csv, not both")
		} else if flags.Changed("jsonl") && (s.target == "" || s.target[0] == '-') {
			return errors.New("--jsonl needs the name of a file to write")
		}
		return nil
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := s.run(args); err != nil {
			return err
		}
		var err error
		switch {
		case *asJSON:
			err = s.printJSON(s.result())
		case *asCSV:
			err = s.Tables.WriteCSV(s.out)
		default:
			err = s.print()
		}
		s.warnOfCopies()
		return cmp.Or(err, s.complain())
	}
	return cmd
}

func (s *analyzer) run(args []string) error {
	logs, err := s.logsNamed(args)
	if err != nil {
		return err
	}
	if isTerminal(s.err) {
		s.Progress = s.withProgress
	}
	s.Since, s.shown = s.period.filter.Since, time.Now()
	return s.Run(logs, s.target)
}

// logsNamed returns the home's own log if no other is named.
func (a *app) logsNamed(args []string) ([]study.Log, error) {
	if len(args) > 0 {
		return study.Named(args, a.in)
	}
	dir, err := a.home()
	if err != nil {
		return nil, err
	}
	own, err := study.Own(dir)
	return []study.Log{own}, err
}

const progressPause = 300 * time.Millisecond

// withProgress counts lines off on a terminal, once a run has gone on for a while.
func (s *analyzer) withProgress(log, of int, lines iter.Seq2[[]byte, error]) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		const erase = "\r\x1b[K"
		n, showing := 0, false
		for line, err := range lines {
			if n++; time.Since(s.shown) > progressPause {
				s.shown, showing = time.Now(), true
				_, _ = fmt.Fprintf(s.err, "%sReading log %d of %d: %s", erase, log, of, plural(n, "entry", "entries"))
			}
			if !yield(line, err) {
				break
			}
		}
		if showing {
			_, _ = fmt.Fprint(s.err, erase)
		}
	}
}

func (s *analyzer) result() any {
	by := make(map[string][]analysis.Row)
	for _, dimension := range analysis.Dimensions {
		by[dimension] = s.Tables.By(dimension)
	}
	total := &s.Tables.Figures
	return map[string]any{
		"chains": s.Chains, "entries": s.Tables.Entries, "human_decisions": total.Human(), "automatic_decisions": total.Automatic(),
		"cost_eur": total.Cost, "by": by,
	}
}

func (s *analyzer) print() error {
	rows := [][]string{{"CHAIN", "ENTRIES", "STATE"}}
	for _, c := range s.Chains {
		rows = append(rows, []string{c.Name, fmt.Sprint(c.Entries), chainState(c)})
	}
	if err := s.printTable(rows); err != nil {
		return err
	}
	total := &s.Tables.Figures
	s.say("\n%s%s: %s and %d automatic. Cost: %s.", plural(s.Tables.Entries, "entry", "entries"), s.period.narrowing(),
		plural(total.Human(), "human decision", "human decisions"), total.Automatic(), cents(total.Cost))
	if total.Cost > total.LocalCost.Add(total.FoundationalCost) {
		s.say("Q Agent Board's entries give only what an agent had spent by its last decision.")
	}
	if !s.Tables.All && total.Automatic() > 0 {
		s.say("The tables count the human ones; --all adds the others.")
	}
	for _, dimension := range analysis.Dimensions {
		if err := s.printBy(dimension); err != nil {
			return err
		}
	}
	if s.target != "" {
		s.say("\nWrote %s to %s.", plural(s.Written, "decision", "decisions"), oneLine(s.target))
	}
	return nil
}

func (s *analyzer) printBy(dimension string) error {
	rows := [][]string{{"BY " + strings.ToUpper(dimension), "DECISIONS", "ALLOW", "DENY", "ALLOWED", "COST"}}
	for _, row := range s.Tables.By(dimension) {
		share := "-"
		if row.Decisions > 0 {
			share = fmt.Sprint(math.RoundToEven(100*float64(row.Allowed)/float64(row.Decisions)), "%")
		}
		rows = append(rows, []string{
			clip(cmp.Or(row.Name, "(none)"), 60), fmt.Sprint(row.Decisions), fmt.Sprint(row.Allowed), fmt.Sprint(row.Denied), share, cents(row.Cost),
		})
	}
	if len(rows) == 1 {
		return nil
	}
	for i := 0; i < len(rows) && dimension == analysis.ByTool; i++ {
		rows[i] = rows[i][:len(rows[i])-1]
	}
	s.say("")
	return s.printTable(rows)
}

func cents(amount cost.Nanos) string {
	if amount > 0 && amount < cost.Euro/200 {
		return "<€0.01"
	}
	return fmt.Sprintf("€%.2f", amount.Float())
}

func chainState(c study.Chain) string {
	switch {
	case c.Error != "":
		return "unreadable"
	case c.Intact:
		return "intact"
	case c.Break.Fault == audit.Restart:
		return "restarted"
	}
	return "broken"
}

// warnOfCopies names the chains that share a history, as they do after a restore,
// and those of a team's server.
func (s *analyzer) warnOfCopies() {
	first := make(map[[sha256.Size]byte]string)
	for _, c := range s.Chains {
		if !c.Counted || c.Entries == 0 {
			continue
		}
		if c.Copies > 0 {
			s.warn("%s holds %s to joined machines; those count only in the machines' own logs", c.Name, plural(c.Copies, "answer", "answers"))
		}
		if other, seen := first[c.Start]; seen {
			s.warn("%s and %s start with the same entry, so what they share is counted twice", other, c.Name)
		} else {
			first[c.Start] = c.Name
		}
	}
}

// complain says what is wrong with each chain that did not verify.
func (s *analyzer) complain() (status error) {
	leftOut := false
	for _, c := range s.Chains {
		switch {
		case c.Error != "":
			s.warn("%s", c.Error)
		case c.Intact:
			continue
		case c.Counted:
			s.warn("%s is counted, but broken at %v", c.Name, c.Break)
		default:
			s.warn("%s is left out, as it is broken at %v", c.Name, c.Break)
			leftOut = true
		}
		status = exit(exitFailure)
	}
	if leftOut {
		s.warn("hint: --include-broken counts it all the same, and marks its lines of the dataset")
	}
	return status
}
