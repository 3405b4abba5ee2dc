package cli

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"agentboard/internal/call"
	"agentboard/internal/insight"
	"agentboard/internal/settings"
)

func (a *app) shadow() *cobra.Command {
	return parent("shadow", "See what the gate would have done while it only watched", a.shadowReport(), a.shadowFixtures())
}

func (a *app) shadowReport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report [FILE]",
		Short: "Sum up the calls that were made in shadow mode",
		Long:  "Sum up the calls that were made in shadow mode, and what tool.risk has said. It reads the\nbroker's log, or FILE: an exported log or Jevalan's shadow.jsonl (- for standard input).",
		Args:  cobra.MaximumNArgs(1),
	}
	asJSON, all, past := jsonFlag(cmd), allFlag(cmd), historyFlags(cmd, true)
	files := logFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		args = files(args)
		book, err := a.rulebookFor("", "")
		if err != nil {
			return err
		}
		options, _ := a.rules() // the book has found them
		cases := &insight.Cases{Filter: past.filter}
		report, err := insight.Shadow(insight.FromLog(cases.Tap(a.chain(cmp.Or(args...), 0)), past.skip), past.filter, book)
		if a.isNoLog(err, args) {
			report, err = insight.Shadow(func(func(*insight.Record, error) bool) {}, past.filter, book)
		}
		if err != nil {
			return err
		}
		report.Risk = cases.Risks()
		switch past.warnOfSkipped(a); {
		case *asJSON:
			return a.printJSON(report)
		case report.Risk != nil && report.Calls > 0:
			err := a.printShadowed(report, *all, oneLine(options.Files.Config))
			a.say("")
			return errors.Join(err, a.printRisks(report.Risk, *all))
		case report.Risk != nil:
			return a.printRisks(report.Risk, *all)
		case report.Calls > 0:
			return a.printShadowed(report, *all, oneLine(options.Files.Config))
		}
		a.say("No call was made in shadow mode%s.", past.narrowing())
		if book(call.Call{}).Settings.Mode == settings.Shadow {
			a.say("Shadow mode is on. Use Claude Code as usual, and come back.")
		} else {
			a.say("\nTo turn it on, put \"mode\": \"shadow\" in %s.\nThe gate then records its verdicts and enforces none of them, not even the guards.", oneLine(options.Files.Config))
		}
		return nil
	}
	return cmd
}

func (a *app) printShadowed(r insight.Shadowed, all bool, config string) error {
	a.say("The gate watched %s in %s%s. It would have:\n", plural(r.Calls, "call", "calls"), plural(r.Sessions, "session", "sessions"), during(r.Period))
	err := a.printTable([][]string{
		{"  denied", share(r.Totals.Deny, r.Calls)},
		{"  asked", share(r.Totals.Ask, r.Calls), fmt.Sprintf("%.1f a session, and %d in the busiest", r.PromptsPerSession, r.MostPrompts)},
		{"  passed", share(r.Totals.Pass, r.Calls), verdictMeanings[call.Pass]},
		{"  allowed", share(r.Totals.Allow, r.Calls), verdictMeanings[call.Allow]},
	})
	if len(r.Denials) > 0 {
		a.say("\nWould have been denied:")
		a.printCalls(r.Denials)
	}
	if len(r.Destructive) > 0 {
		a.say("\nCould lose data for good:")
		a.printCalls(r.Destructive)
	}
	if r.Totals.Ask > 0 {
		a.say("\nWhat would have asked:")
		err = errors.Join(err, a.printGroups(r.Commands, all))
		a.say("\nWhy:")
		err = errors.Join(err, a.printGroups(r.Reasons, all))
	}
	a.say("\nNext:")
	if r.Totals.Ask > 0 {
		a.say("  For fewer prompts, try: agentboard policy replay --preset standard")
	}
	a.say("  To enforce, set \"mode\": \"enforce\" in %s.", config)
	return err
}
