package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/insight"
)

// logFlag adds Jevalan's way to name the file, and returns what merges it with the arguments.
func logFlag(cmd *cobra.Command) func(args []string) []string {
	log := cmd.Flags().String("log", "", "the same as giving `FILE`")
	return func(args []string) []string {
		if *log != "" {
			return []string{*log}
		}
		return args
	}
}

func (a *app) shadowFixtures() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fixtures [FILE]",
		Short: "Turn recorded calls into lab fixtures for tool.risk",
		Long: "Turn recorded calls into lab fixtures for tool.risk, riskiest first. It reads the broker's\n" +
			"log, or FILE: an exported log or Jevalan's shadow.jsonl. No file is overwritten.",
		Args: cobra.MaximumNArgs(1),
	}
	past, files := historyFlags(cmd, true), logFlag(cmd)
	from := cmd.Flags().String("from", string(insight.Model), "`WHOSE` verdicts to expect: model or people")
	labDir := cmd.Flags().String("lab-dir", filepath.Join("config", "lab"), "the lab's `DIR`")
	most := cmd.Flags().IntP("limit", "n", 50, "write at most `N` new fixtures")
	cmd.Flags().IntVar(most, "max", *most, "the same as --limit `N`")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		by := insight.Judge(*from)
		if by != insight.Model && by != insight.People {
			return fmt.Errorf("--from is %q; use model or people", *from)
		} else if *most < 1 {
			return fmt.Errorf("--limit is %d; use 1 or more", *most)
		}
		args = files(args)
		cases := &insight.Cases{Filter: past.filter}
		for _, err := range insight.FromLog(cases.Tap(a.chain(cmp.Or(args...), 0)), past.skip) {
			if err != nil && !a.isNoLog(err, args) {
				return err
			}
		}
		past.warnOfSkipped(a)
		fixtures, incomplete := cases.Fixtures(by)
		if incomplete > 0 {
			a.warn("left out %s whose input is not in the log; it keeps commands, but not what files hold", plural(incomplete, "call", "calls"))
		}
		if cases.Dropped > 0 {
			a.warn("left out the last %s, since there were too many; narrow them with --since", plural(cases.Dropped, "call", "calls"))
		}
		if len(fixtures) == 0 {
			hint := map[insight.Judge]string{insight.Model: ` Set "risk": {"mode": "shadow"} to have calls rated, or use --from people.`}
			a.say("No call makes a fixture%s.%s", past.narrowing(), hint[by])
			return nil
		}
		return a.writeFixtures(fixtures, filepath.Join(*labDir, "fixtures", "tool.risk"), *most)
	}
	return cmd
}

func (a *app) writeFixtures(fixtures []insight.Fixture, dir string, most int) error {
	written, kept, err := insight.WriteFixtures(fixtures, dir, most)
	if err != nil {
		return err
	}
	a.say("Wrote %s to %s.", plural(written, "fixture", "fixtures"), oneLine(dir))
	if kept > 0 {
		a.say("Kept %d from before.", kept)
	}
	if left := len(fixtures) - written - kept; left > 0 {
		a.say("A larger --limit takes in %d more.", left)
	}
	a.say("They hold real commands with known secrets masked, so read them before you share them.")
	return nil
}

func (a *app) printRisks(r *insight.Risks, all bool) error {
	a.say("tool.risk was asked about %s%s. It said:\n", plural(r.Calls, "call", "calls"), during(r.Period))
	row := func(name string, of func(insight.Totals) int) []string {
		return []string{"  " + name, share(of(r.Totals), r.Calls), fmt.Sprint(of(r.Approved)), fmt.Sprint(of(r.Denied))}
	}
	err := a.printTable([][]string{
		{"  VERDICT", "CALLS", "PEOPLE APPROVED", "PEOPLE DENIED"},
		row("deny", func(t insight.Totals) int { return t.Deny }),
		row("ask", func(t insight.Totals) int { return t.Ask }),
		row("no objection", func(t insight.Totals) int { return t.Pass + t.Allow }),
	})
	a.say("\nSources: %s.\nTools: %s.\nTime: %d ms at the median, %d ms at p95.", inALine(r.Sources), inALine(r.Tools), r.MedianMillis, r.SlowMillis)
	if len(r.Causes) > 0 {
		a.say("\nWhy it objected:")
		err = errors.Join(err, a.printGroups(r.Causes, all))
	}
	const few = 10
	list := func(title string, calls []insight.Group) {
		if len(calls) == 0 {
			return
		}
		if a.say("\n%s:", title); all || len(calls) <= few {
			a.printCalls(calls)
			return
		}
		a.printCalls(calls[:few])
		a.say("  and %d more, which --all shows", len(calls)-few)
	}
	list("Ran unasked, and would have been held up", r.Unasked)
	list("Within 0.05 of a default threshold", r.Near)
	a.say("\nTo tune it in the lab: agentboard shadow fixtures --from people")
	return err
}

func inALine(groups []insight.Group) string {
	counts := make([]string, len(groups))
	for i, g := range groups {
		counts[i] = fmt.Sprintf("%s %d", oneLine(g.Name), g.Calls)
	}
	return strings.Join(counts, ", ")
}
