package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"agentboard/internal/project"
	"agentboard/internal/setup"
)

// A writing says how a command that changes a person's files is to go about it.
type writing struct{ dryRun, yes bool }

func (w *writing) flags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&w.dryRun, "dry-run", false, "show the changes and write nothing")
	cmd.Flags().BoolVarP(&w.yes, "yes", "y", false, "write the changes without asking")
}

func (a *app) setup() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "setup [DIR]",
		Short: "Write or amend a project's settings and rules",
		Long: "Write or amend a project's .agentboard/config.json and policy.json. In a terminal,\n" +
			"with no choice given as a flag, it asks. It shows every change before it writes,\n" +
			"and keeps all that you did not choose to change.\n\n" +
			"With --host, put another coding agent behind the gate instead, in all your projects.",
		Args: cobra.MaximumNArgs(1),
	}
	var choices setup.Choices
	var how writing
	chosen := choiceFlags(&choices)
	cmd.Flags().SortFlags = false
	cmd.Flags().AddFlagSet(chosen)
	var host hostChoice
	host.flags(cmd, chosen)
	how.flags(cmd)
	completeWith(cmd, "template", setup.Templates()...)
	completeWith(cmd, "preset", presetNames...)
	completeWith(cmd, "mode", modeNames...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if host.Name != "" {
			return a.setUpHost(host, how)
		}
		p, err := a.projectToSetUp(cmp.Or(args...))
		if err != nil {
			return err
		}
		stack := setup.Detect(p.Main)
		a.say("Project: %s (%s)", oneLine(p.Main), cmp.Or(strings.Join(stack.Names, ", "), "no stack found"))
		interview := a.atTerminal() && !how.yes
		chosen.VisitAll(func(f *pflag.Flag) { interview = interview && !f.Changed })
		if interview {
			if choices, err = a.interview(p, stack); err != nil {
				return err
			}
		}
		changes, err := setup.Plan(p, choices)
		if err != nil {
			return err
		}
		if written, err := a.write(changes, how); !written {
			return err
		}
		return a.afterSetup(cmd, p, interview)
	}
	return cmd
}

var (
	presetNames = []string{"careful", "standard", "follow"}
	modeNames   = []string{"enforce", "tighten", "shadow"}
)

func choiceFlags(c *setup.Choices) *pflag.FlagSet {
	f := pflag.NewFlagSet("", pflag.ContinueOnError)
	f.SortFlags = false
	f.StringVar(&c.Name, "name", "", "the project's `NAME`")
	f.StringVar(&c.Team.Template, "template", "", "start from the specialists of this `NAME`: "+strings.Join(setup.Templates(), ", "))
	f.StringArrayVar(&c.Team.Add, "specialist", nil, "add or change one, as `ID:ROLE[:UNIT]`; a role is read, effect, verify or write")
	f.StringSliceVar(&c.Team.Without, "without", nil, "leave out the specialists with these `IDS`")
	f.StringToStringVar(&c.Team.Models, "model", nil, "the model of a role or a specialist, as `ROLE=MODEL`")
	f.StringVar(&c.Preset, "preset", "", "use the preset `NAME`: "+strings.Join(presetNames, ", "))
	f.StringVar(&c.Mode, "mode", "", "the gate's `MODE`: "+strings.Join(modeNames, ", "))
	f.StringSliceVar(&c.GatedTools, "gated-tools", nil, "the host's `TOOLS` whose effects ask")
	for _, limit := range wipLimits {
		f.Func(limit.flag, limit.help, func(text string) error { return limit.set(c, text) })
	}
	f.Func("daily-budget", "hold the project's agents once they have spent so many `EUROS` in a day; 0 is no limit", func(text string) error {
		return setBudget(c, text)
	})
	f.StringArrayVar(&c.Quotas, "quota", nil, "refuse calls beyond `TOOL=CALLS/WINDOW`")
	f.BoolVar(&c.AllowChecks, "allow-checks", false, "let the project's builds, tests and linters run unasked")
	f.BoolVar(&c.MergeSettings, "merge-settings", false, "add agentboard's deny rules to .claude/settings.json")
	f.BoolVar(&c.Schemas, "schemas", false, "add JSON Schemas, for your editor")
	return f
}

func setBudget(c *setup.Choices, text string) error {
	amount, err := parseAmount(text)
	c.DailyBudget = &amount
	return err
}

type wipLimit struct{ key, flag, help, question string }

var wipLimits = []wipLimit{
	{"agents", "max-agents", "let at most `N` agents work at once; 0 is no limit", "Most agents at work at once"},
	{"cost_eur", "max-cost", "hold new agents while those at work have cost so many `EUROS`", "Hold new agents when those at work have cost, in euros"},
	{"foundational_cost_eur", "max-foundational-cost", "the same, in `EUROS` on paid models alone", "The same, on paid models alone"},
}

func (l wipLimit) set(c *setup.Choices, text string) error {
	amount, err := parseAmount(text)
	if err != nil {
		return err
	}
	if c.WIP == nil {
		c.WIP = map[string]float64{}
	}
	c.WIP[l.key] = amount
	return nil
}

func (a *app) projectToSetUp(folder string) (project.Project, error) {
	dir, err := filepath.Abs(folder)
	if err != nil {
		return project.Project{}, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return project.Project{}, cmp.Or(err, fmt.Errorf("%s is not a folder", dir))
	}
	p := project.Find(dir)
	if home := a.getenv("HOME"); p.Root == "/" || home != "" && p.Root == project.Find(home).Root {
		return p, errors.New(p.Root + " is not a project; run this in one. Settings for all projects go in the home that agentboard status names")
	}
	return p, nil
}

// write shows changes, and makes them once they are confirmed.
func (a *app) write(changes setup.Changes, how writing) (written bool, err error) {
	if len(changes) == 0 {
		a.say("There is nothing to change.")
		return false, nil
	}
	for _, c := range changes {
		a.say("\n%s", a.paintDiff(visible(strings.TrimSuffix(c.Diff(), "\n"))))
	}
	files := plural(len(changes), "file", "files")
	if a.say(""); how.dryRun {
		a.say("This would write %s. Nothing was changed.", files)
		return false, nil
	}
	if err := a.confirm("Write "+files+"?", how.yes); err != nil {
		return false, err
	}
	if err := changes.Write(); err != nil {
		return false, err
	}
	a.say("Wrote %s.", files)
	return true, nil
}

// afterSetup leaves trust to a question of its own: --yes may be an agent's, and
// the files may hold more than was just shown.
func (a *app) afterSetup(cmd *cobra.Command, p project.Project, ask bool) error {
	a.say("The project's files can only ask and deny until you trust them.")
	if ask && a.agrees("Review and trust them now?", true) {
		if err := a.reviewTrust(cmd, p.Root, false); err != nil {
			return err
		}
	} else {
		a.say("Run agentboard trust in a terminal of your own, or trust them on the board.")
	}
	a.say("To open the board, type /board in Claude Code.")
	return nil
}
