package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"agentboard/internal/lab"
)

func runsDirFlag(cmd *cobra.Command) *string {
	cmd.Flags().Lookup("json").Usage = "print the lines of results.jsonl"
	return cmd.Flags().String("runs-dir", filepath.Join(".local", "runs"), "keep the run's results and report in `DIR`")
}

func (a *app) labOffline() *cobra.Command {
	cmd, flags := labCommand("offline", "Run fixtures on scripted and recorded replies",
		"Run fixtures on their own replies and on cassettes. It calls no model and starts no provider.\n"+
			"It exits 1 if an assertion fails, a cassette cannot be read, or nothing ran.")
	runsDir := runsDirFlag(cmd)
	target := cmd.Flags().String("target", "", "replay the cassettes of this `TARGET` (default: the first whose backend is configured)")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		l, err := a.openLab(flags)
		if err != nil {
			return err
		}
		run, err := a.runLab(cmd, flags, *runsDir, func(ctx context.Context, to lab.Output) (*lab.Run, error) {
			return l.Offline(ctx, flags.selection(args), *target, to)
		})
		switch {
		case err != nil:
			return err
		case slices.ContainsFunc(run.Results, func(r lab.Result) bool { return !r.Passed && r.Skipped == "" }):
			return exit(exitFailure)
		case !slices.ContainsFunc(run.Results, func(r lab.Result) bool { return r.Passed }):
			return errors.New("nothing ran, since every fixture was skipped")
		}
		return nil
	}
	return cmd
}

func (a *app) labRecord() *cobra.Command {
	cmd, flags := labCommand("record", "Ask models once, and keep their replies as cassettes",
		"Run each fixture once on each target, and keep the replies for lab offline. It needs a budget\n"+
			"in lab.yaml, and shows where inputs and keys will go before it asks you to confirm.")
	o := &lab.LiveOptions{Mode: lab.Record}
	cmd.Flags().BoolVar(&o.Force, "force", false, "record failed calls too, over any cassette that is there")
	return a.withModels(cmd, flags, o)
}

func (a *app) labLive() *cobra.Command {
	cmd, flags := labCommand("live", "Measure models on fixtures",
		"Run the fixtures on each target, repeatedly, and report accuracy, latency and cost. A failed\n"+
			"assertion is a finding, not an error. It needs a budget in lab.yaml, and shows where inputs\n"+
			"and keys will go before it asks you to confirm.")
	o := &lab.LiveOptions{Mode: lab.Live}
	cmd.Flags().IntVar(&o.Repeat, "repeat", 0, "run each fixture `N` times (default: repeat in lab.yaml, or 1)")
	return a.withModels(cmd, flags, o)
}

// withModels completes a command that asks models.
func (a *app) withModels(cmd *cobra.Command, flags *labFlags, o *lab.LiveOptions) *cobra.Command {
	runsDir := runsDirFlag(cmd)
	yes := cmd.Flags().BoolP("yes", "y", false, "do not ask to confirm")
	cmd.Flags().StringSliceVar(&o.Targets, "target", nil, "only this `TARGET` of lab.yaml; may be repeated")
	cmd.Flags().BoolVar(&flags.allowExec, "allow-exec", false, "let exec providers start their programs")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if cmd.Flags().Changed("repeat") && (o.Repeat < 1 || o.Repeat > lab.MaxRepeat) {
			return fmt.Errorf("--repeat is %d; use 1 to %d", o.Repeat, lab.MaxRepeat)
		}
		l, err := a.openLab(flags)
		if err != nil {
			return err
		}
		o.Selection = flags.selection(args)
		plan, err := l.Plan(*o)
		if err != nil {
			return err
		}
		a.showPlan(plan)
		if err := a.confirm("Send the fixtures' inputs there?", *yes); err != nil {
			return err
		}
		_, err = a.runLab(cmd, flags, *runsDir, plan.Run)
		return err
	}
	return cmd
}

// showPlan speaks even with --yes, so that a log says where keys went.
func (a *app) showPlan(p *lab.Plan) {
	for _, warning := range p.Warnings {
		a.warn("%s", oneLine(warning))
	}
	_, _ = fmt.Fprintf(a.err, "%s on %s, %s each: at most %s of the %d allowed, within %v.\n",
		plural(p.Fixtures, "fixture", "fixtures"), plural(len(p.Targets), "target", "targets"), plural(p.Repeat, "time", "times"),
		plural(p.MostCalls, "call", "calls"), p.Budget.MaxCalls, p.Budget.MaxCost)
	for _, destination := range p.Destinations {
		_, _ = fmt.Fprintln(a.err, "  "+oneLine(destination))
	}
}

// runLab prints a run, even one that was cut short, which is then an error.
func (a *app) runLab(cmd *cobra.Command, flags *labFlags, runsDir string, start func(context.Context, lab.Output) (*lab.Run, error)) (*lab.Run, error) {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	var unprinted error
	done, counting := 0, !flags.asJSON && isTerminal(a.err)
	run, err := start(ctx, lab.Output{Dir: runsDir, Progress: func(r lab.Result) {
		if done++; counting {
			_, _ = fmt.Fprintf(a.err, "%d done\r", done)
		} else if flags.asJSON && unprinted == nil {
			unprinted = a.printJSON(r)
		}
	}})
	if counting {
		_, _ = fmt.Fprint(a.err, "\x1b[K")
	}
	if run == nil {
		return nil, err
	}
	if !flags.asJSON {
		unprinted = a.printLabRun(run)
	}
	a.warnOfFailedCalls(run)
	if run.Stopped != "" {
		err = errors.Join(err, errors.New("the run stopped early: "+run.Stopped))
	}
	return run, errors.Join(err, unprinted)
}

func (a *app) printLabRun(run *lab.Run) error {
	for _, s := range run.Summaries() {
		for _, f := range s.Findings {
			shade := red
			if f.Skipped != "" {
				shade = yellow
			}
			name := f.Capability + "/" + f.Fixture
			if len(run.Targets) > 1 {
				name += " on " + f.Target
			}
			a.say("%s %s", name, a.paint(shade, f.Verdict()))
			for _, line := range f.Lines() {
				a.say("  %s", oneLine(clip(line, 400)))
			}
			a.say("")
		}
	}
	rows := run.Table()
	for i, heading := range rows[0] {
		rows[0][i] = strings.ToUpper(heading)
	}
	err := a.printTable(rows)
	passed, recorded := 0, 0
	for _, r := range run.Results {
		if r.Passed {
			passed++
		}
		if r.Recorded {
			recorded++
		}
	}
	outcome := fmt.Sprintf("%d of %d passed.", passed, len(run.Results))
	if run.Mode != lab.Offline {
		outcome += fmt.Sprintf(" %s, cost %s.", plural(run.Calls, "call", "calls"), lab.Dollars(run.Cost))
	}
	if run.Mode == lab.Record {
		outcome += fmt.Sprintf(" Wrote %s.", plural(recorded, "cassette", "cassettes"))
	}
	a.say("\n%s\nReport: %s", outcome, oneLine(run.ReportPath()))
	return err
}

// warnOfFailedCalls tells of what a flow's error port can make look like a decision.
func (a *app) warnOfFailedCalls(run *lab.Run) {
	failed := slices.DeleteFunc(slices.Clone(run.Results), func(r lab.Result) bool { return r.CallError == "" })
	if len(failed) > 0 {
		a.warn("a call failed in %s, first on %s: %s", plural(len(failed), "run", "runs"), failed[0].Target, oneLine(failed[0].CallError))
	}
	if run.Mode == lab.Record && slices.ContainsFunc(run.Results, func(r lab.Result) bool { return !r.Recorded }) {
		a.warn("runs that ended in a failure were not recorded; --force records them too")
	}
}
