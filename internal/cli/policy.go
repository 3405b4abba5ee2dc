package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/insight"
	"agentboard/internal/transcript"
)

func (a *app) policy() *cobra.Command {
	return parent("policy", "Try rules on past calls, and get rules from your approvals", a.policyReplay(), a.policySuggest())
}

// ownTranscripts is the value of --transcripts when it names no folder.
const ownTranscripts = "~/.claude/projects"

func (a *app) policyReplay() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "replay [FILE]",
		Short: "Show what a policy or preset would change",
		Long: "Judge past calls again, and show which verdicts would change. The calls come from the\n" +
			"broker's log, an exported FILE (- for standard input), or Claude Code's transcripts.\n" +
			"Nothing is run, recorded or changed.",
	}
	asJSON, all, past := jsonFlag(cmd), allFlag(cmd), historyFlags(cmd, true)
	policyFile := cmd.Flags().String("policy", "", "try this policy `FILE` in place of your own")
	preset := cmd.Flags().String("preset", "", "try the preset `NAME`: careful, standard or follow")
	folder := cmd.Flags().String("transcripts", "", "replay Claude Code's transcripts, or those in `DIR`")
	cmd.Flags().Lookup("transcripts").NoOptDefVal = ownTranscripts
	cmd.Args = cobra.MatchAll(cobra.MaximumNArgs(1), func(_ *cobra.Command, args []string) error {
		if *folder != "" && len(args) > 0 {
			return errors.New("--transcripts takes its folder after an equals sign: --transcripts=" + args[0])
		}
		return nil
	})
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		candidate, err := a.rulebookFor(*policyFile, *preset)
		if err != nil {
			return err
		}
		view := replayView{app: a, all: *all, before: "recorded", after: "your rules"}
		if *policyFile != "" || *preset != "" {
			view.after = strings.Trim(*policyFile+" + "+*preset, " +")
		}
		records, source := insight.FromLog(a.chain(cmp.Or(args...), 0), past.skip), cmp.Or(args...)
		if source == "-" {
			source = "standard input"
		}
		var current insight.Rulebook
		if *folder != "" {
			if source, err = a.transcriptFolder(*folder); err != nil {
				return err
			}
			records, view.before = insight.FromTranscripts(transcript.Calls(source, past.filter.Since), past.skip), noGate
			if *policyFile != "" || *preset != "" {
				if current, err = a.rulebookFor("", ""); err != nil {
					return err
				}
			}
		}
		report, err := insight.Replay(records, past.filter, candidate, current)
		if a.isNoLog(err, args) {
			return fmt.Errorf("%w. To replay what Claude Code has already done, add --transcripts", err)
		} else if err != nil {
			return err
		}
		if past.warnOfSkipped(a); *asJSON {
			return a.printJSON(report)
		}
		return view.print(report, cmp.Or(source, "the log"), past)
	}
	return cmd
}

// rulebookFor returns the rules as check would use them.
func (a *app) rulebookFor(policyFile, preset string) (insight.Rulebook, error) {
	c, err := a.newChecker(policyFile, preset)
	if err != nil {
		return nil, err
	}
	c.close() // a past call had the grants of its own time
	return c.book.For, nil
}

func (a *app) transcriptFolder(named string) (string, error) {
	if named == ownTranscripts {
		named = transcript.ProjectsDir(a.getenv)
	} else if rest, ok := strings.CutPrefix(named, "~/"); ok { // a shell leaves ~ alone after an equals sign
		named = filepath.Join(a.getenv("HOME"), rest)
	}
	if _, err := os.Stat(named); err != nil {
		return "", fmt.Errorf("find transcripts: %w; name their folder with --transcripts=DIR", err)
	}
	return named, nil
}

const noGate = "no gate"

// A replayView prints a replay, with the names of the rules on its two sides.
type replayView struct {
	*app
	before, after string
	all           bool
}

var verdictMeanings = []string{
	"refused", "wait for you", "left to Claude Code's own rules", "run without Claude Code's own checks",
}

func (v replayView) print(r insight.Replayed, source string, past *history) error {
	gaps := insight.Sum(r.NotReplayable)
	if r.Calls+gaps == 0 {
		v.say("There are no calls in %s%s.", oneLine(source), past.narrowing())
		return nil
	}
	v.say("Replayed %s from %s%s.", plural(r.Calls, "call", "calls"), oneLine(source), during(r.Period))
	v.alarm(r.Denied, "that a person DENIED would now run without asking")
	v.alarm(r.Dismissed, "whose prompt was dismissed, as by No or Esc in the terminal, would now run without asking")

	rows := [][]string{{""}, {"deny"}, {"ask"}, {"pass"}, {"allow"}}
	column := func(title string, t insight.Totals) {
		rows[0] = append(rows[0], title)
		for i, n := range []int{t.Deny, t.Ask, t.Pass, t.Allow} {
			rows[i+1] = append(rows[i+1], share(n, r.Calls))
		}
	}
	if column(v.before, r.Before); r.Current != nil {
		column("your rules", *r.Current)
	}
	column(v.after, r.After)
	for i, meaning := range verdictMeanings {
		rows[i+1] = append(rows[i+1], meaning)
	}
	v.say("")
	err := v.printTable(rows)

	if len(r.Changes) == 0 && r.Calls > 0 {
		v.say("\nNo verdict would change.")
	}
	for _, c := range r.Changes {
		way := map[bool]string{true: "Looser", false: "Stricter"}[c.Loosens]
		v.say("\n%s: %s → %s, %s", way, c.From, c.To, plural(c.Calls, "call", "calls"))
		err = errors.Join(err, v.printGroups(c.Groups, v.all))
	}
	if gaps > 0 {
		v.say("\nNot replayable, and in none of the figures above: %s", plural(gaps, "call", "calls"))
		err = errors.Join(err, v.printGroups(r.NotReplayable, true))
	}
	if r.DeniedUnknown > 0 {
		v.say("  A person denied %d of these. Check by hand that they would still ask.", r.DeniedUnknown)
	}
	return err
}

func (v replayView) alarm(groups []insight.Group, what string) {
	if len(groups) > 0 {
		v.say("\nWARNING: %s %s:", plural(insight.Sum(groups), "call", "calls"), what)
		v.printCalls(groups)
	}
}

func (a *app) policySuggest() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "suggest [FILE]",
		Short: "Propose rules for the calls that you keep approving",
		Long: "Propose narrow rules for the calls that you keep approving, from the broker's log or an\n" +
			"exported FILE, each with the prompts that it would have saved. No file is changed.",
	}
	asJSON, past := jsonFlag(cmd), historyFlags(cmd, false)
	minimum := cmd.Flags().Int("min", 3, "propose a rule after `N` approvals")
	cmd.Args = cobra.MatchAll(cobra.MaximumNArgs(1), func(_ *cobra.Command, args []string) error {
		if *minimum < 1 {
			return errors.New("--min must be a whole number from 1")
		}
		if info, err := os.Stat(cmp.Or(args...)); cmp.Or(args...) == "-" || err == nil && !info.Mode().IsRegular() {
			return errors.New("the log is read more than once, so FILE must be a plain file")
		}
		return nil
	})
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		book, err := a.rulebookFor("", "")
		if err != nil {
			return err
		}
		records := func(yield func(*insight.Record, error) bool) {
			past.skipped = 0 // each reading meets the same lines
			insight.FromLog(a.chain(cmp.Or(args...), 0), past.skip)(yield)
		}
		report, err := insight.Suggest(records, past.filter, book, *minimum)
		if err != nil {
			return err
		}
		if past.warnOfSkipped(a); *asJSON {
			return a.printJSON(report)
		}
		a.say("Found %s%s. Your present rules would ask %s.", plural(report.Approvals, "approval", "approvals"), past.narrowing(), plural(report.Prompts, "time", "times"))
		return errors.Join(a.printProposals(report, *minimum), a.printWithheld(report))
	}
	return cmd
}

func (a *app) printProposals(r insight.Suggested, minimum int) error {
	if len(r.Proposals) == 0 {
		a.say("\nThere is no rule to propose. One needs %s of calls that still ask.", plural(minimum, "approval", "approvals"))
		return nil
	}
	options, err := a.rules()
	if err != nil {
		return err
	}
	rows, rules, shared := [][]string{{"  SAVES", "APPROVED", "RULE FOR", "EXAMPLE"}}, []string{}, false
	for _, p := range r.Proposals {
		saves := "  " + strconv.Itoa(p.Saves)
		if p.Shares > 0 {
			saves, shared = fmt.Sprintf("%s (+%d)", saves, p.Shares), true
		}
		rows = append(rows, []string{saves, strconv.Itoa(p.Approvals), cmp.Or(p.Rule.Command, p.Rule.Tool, "writing "+p.Rule.Path), excerpt(p.Example)})
		rules = append(rules, "    "+oneLine(p.Rule.String()))
	}
	a.say("\n%s would have saved %d of those prompts:", plural(len(rules), "rule", "rules"), r.Saved)
	err = a.printTable(rows)
	if shared {
		a.say("  (+n) are lines with several commands that ask. They are saved only when each has a rule.")
	}
	a.say("\nAdd those that you want at the end of \"rules\" in %s.\nThey hold in every project, and allow any further arguments that have the same effects.", oneLine(options.Files.Policy))
	a.say("\n{\n  \"rules\": [\n%s\n  ]\n}", strings.Join(rules, ",\n"))
	return err
}

func (a *app) printWithheld(r insight.Suggested) (err error) {
	if len(r.Withheld) > 0 {
		a.say("\nApproved often, but not proposed:")
		var rows [][]string
		for _, w := range r.Withheld {
			rows = append(rows, []string{countCell(w.Approvals), w.Name, w.Why})
		}
		err = a.printTable(rows)
	}
	if r.Standard.Saves > r.Saved {
		a.say("\nThe standard preset would have saved more: %s.", plural(r.Standard.Saves, "prompt", "prompts"))
		if r.Standard.Denied > 0 {
			a.say("But it would also have run %s that a person denied.", plural(r.Standard.Denied, "call", "calls"))
		}
		a.say("See which with: agentboard policy replay --preset standard")
	}
	return err
}
