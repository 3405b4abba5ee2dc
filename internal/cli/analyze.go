package cli

import (
	"bytes"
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
	"agentboard/internal/ledger"
)

// A study is one run of audit analyze.
type study struct {
	*app
	period        history
	includeBroken bool
	dataset       *dataset // nil unless one is asked for

	tables analysis.Tables
	chains []studiedChain
	shown  time.Time // when progress was last shown, or the start
}

type studiedChain struct {
	Name string `json:"name"`
	audit.Report
	Error   string `json:"error,omitempty"` // it could not be read
	Counted bool   `json:"counted"`

	start  [sha256.Size]byte // of its first line
	copies int64             // of answers to other machines' requests, which are not counted here
}

func (a *app) auditAnalyze() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "analyze [FILE|DIR|GLOB ...]",
		Short: "Count decisions and cost, and export what people decided",
		Long: "Verify the broker's log, or other chains (a folder means its *.log, and - standard\n" +
			"input), and count their decisions and cost by deployment, unit, agent, model and tool.\n" +
			"A broken chain is left out, and the exit status is then 1.",
	}
	s := &study{app: a}
	flags, asJSON := cmd.Flags(), jsonFlag(cmd)
	asCSV := flags.Bool("csv", false, "print the tables as CSV")
	target := flags.String("jsonl", "", "write the decisions with their context to `FILE`, one JSON object a line")
	flags.BoolVar(&s.tables.All, "all", false, "take automatic decisions as well as people's")
	flags.BoolVar(&s.includeBroken, "include-broken", false, "take broken chains too, marked as unverified in the dataset")
	flags.Func("since", "only the entries since `WHEN`: 12h, 7d, 4w or 2026-01-31", s.period.setSince)
	cmd.Args = func(*cobra.Command, []string) error {
		if *asJSON && *asCSV {
			return errors.New("use --json or --csv, not both")
		} else if flags.Changed("jsonl") && (*target == "" || (*target)[0] == '-') {
			return errors.New("--jsonl needs the name of a file to write")
		}
		return nil
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := s.run(args, *target); err != nil {
			return err
		}
		var err error
		switch {
		case *asJSON:
			err = s.printJSON(s.result())
		case *asCSV:
			err = s.tables.WriteCSV(s.out)
		default:
			err = s.print()
		}
		s.warnOfCopies()
		return cmp.Or(err, s.complain())
	}
	return cmd
}

func (s *study) run(args []string, target string) error {
	logs, err := s.logsNamed(args)
	if err != nil {
		return err
	}
	takeAll := func(d *dataset) error {
		s.dataset, s.shown = d, time.Now()
		for _, log := range logs {
			if err := s.take(log, len(logs)); err != nil {
				return err
			}
		}
		return nil
	}
	if target == "" {
		return takeAll(nil)
	}
	return writeDataset(target, takeAll)
}

// take verifies and counts a log in one pass, so that what is counted is what was
// verified. Nothing of it is kept until the verdict is in.
func (s *study) take(log namedLog, of int) error {
	tables := analysis.Tables{All: s.tables.All}
	reader := analysis.Reader{AmongOthers: of > 1}
	var start [sha256.Size]byte
	since := s.period.filter.Since
	lines := s.withProgress(fmt.Sprintf("log %d of %d", len(s.chains)+1, of), log.lines)
	report, err := log.known.Verify(func(yield func([]byte, error) bool) {
		for line, err := range lines {
			if len(bytes.TrimSpace(line)) > 0 {
				if start == [sha256.Size]byte{} {
					start = sha256.Sum256(bytes.TrimSpace(line))
				}
				e := reader.Read(line) // an earlier one too, for the running totals
				e.Deployment = cmp.Or(e.Deployment, log.deployment)
				if (since.IsZero() || e.Time >= since.Unix()) && tables.Add(&e) && s.dataset != nil {
					s.dataset.hold(line, e.Human() > 0)
				}
			}
			if !yield(line, err) {
				return
			}
		}
	})
	if errors.Is(err, ledger.ErrNoLog) {
		return err
	} else if err == nil && report.Intact && log.home != "" {
		err = ledger.CheckKey(log.home, report.Signed)
		report.Intact = err == nil
	}
	chain := studiedChain{Name: log.name, Report: report, Counted: err == nil && (report.Intact || s.includeBroken), start: start, copies: reader.Copies}
	if err != nil {
		chain.Error = err.Error()
	}
	if s.chains = append(s.chains, chain); chain.Counted {
		s.tables.Merge(&tables)
	}
	if s.dataset == nil {
		return nil
	}
	return s.dataset.release(chain.Counted, chain.Intact)
}

const progressPause = 300 * time.Millisecond

// withProgress counts lines off on a terminal, once a run has gone on for a while.
func (s *study) withProgress(label string, lines iter.Seq2[[]byte, error]) iter.Seq2[[]byte, error] {
	if !isTerminal(s.err) {
		return lines
	}
	return func(yield func([]byte, error) bool) {
		const erase = "\r\x1b[K"
		n, showing := 0, false
		for line, err := range lines {
			if n++; time.Since(s.shown) > progressPause {
				s.shown, showing = time.Now(), true
				_, _ = fmt.Fprintf(s.err, "%sReading %s: %s", erase, label, plural(n, "entry", "entries"))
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

func (s *study) result() any {
	by := make(map[string][]analysis.Row)
	for _, dimension := range analysis.Dimensions {
		by[dimension] = s.tables.By(dimension)
	}
	total := &s.tables.Figures
	return map[string]any{
		"chains": s.chains, "entries": s.tables.Entries, "human_decisions": total.Human(), "automatic_decisions": total.Automatic(),
		"cost_eur": total.Cost, "by": by,
	}
}

func (s *study) print() error {
	rows := [][]string{{"CHAIN", "ENTRIES", "STATE"}}
	for _, c := range s.chains {
		rows = append(rows, []string{c.Name, fmt.Sprint(c.Entries), c.state()})
	}
	if err := s.printTable(rows); err != nil {
		return err
	}
	total := &s.tables.Figures
	s.say("\n%s%s: %s and %d automatic. Cost: %s.", plural(s.tables.Entries, "entry", "entries"), s.period.narrowing(),
		plural(total.Human(), "human decision", "human decisions"), total.Automatic(), cents(total.Cost))
	if total.Cost > total.LocalCost.Add(total.FoundationalCost) {
		s.say("Q Agent Board's entries give only what an agent had spent by its last decision.")
	}
	if !s.tables.All && total.Automatic() > 0 {
		s.say("The tables count the human ones; --all adds the others.")
	}
	for _, dimension := range analysis.Dimensions {
		if err := s.printBy(dimension); err != nil {
			return err
		}
	}
	if s.dataset != nil {
		s.say("\nWrote %s to %s.", plural(s.dataset.written, "decision", "decisions"), oneLine(s.dataset.path))
	}
	return nil
}

func (s *study) printBy(dimension string) error {
	rows := [][]string{{"BY " + strings.ToUpper(dimension), "DECISIONS", "ALLOW", "DENY", "ALLOWED", "COST"}}
	for _, row := range s.tables.By(dimension) {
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

func (c studiedChain) state() string {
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
func (s *study) warnOfCopies() {
	first := make(map[[sha256.Size]byte]string)
	for _, c := range s.chains {
		if !c.Counted || c.Entries == 0 {
			continue
		}
		if c.copies > 0 {
			s.warn("%s holds %s to joined machines; those count only in the machines' own logs", c.Name, plural(c.copies, "answer", "answers"))
		}
		if other, seen := first[c.start]; seen {
			s.warn("%s and %s start with the same entry, so what they share is counted twice", other, c.Name)
		} else {
			first[c.start] = c.Name
		}
	}
}

// complain says what is wrong with each chain that did not verify.
func (s *study) complain() (status error) {
	leftOut := false
	for _, c := range s.chains {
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
