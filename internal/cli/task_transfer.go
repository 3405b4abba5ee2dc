package cli

import (
	"context"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"agentboard/internal/transfer"
)

func (a *app) taskImport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import {DIR | FILE}",
		Short: "Bring in an agentao-kanban board, or an export",
		Long: "Bring tasks into this project: from the folder of an agentao-kanban project or board, or from a file of\n" +
			"agentboard task export (- for standard input). The source is only read, known tasks are left as they are,\n" +
			"no agent is started, and whatever is left out is reported.",
		Args: cobra.ExactArgs(1),
	}
	var o transfer.Options
	cmd.Flags().BoolVar(&o.Trusted, "trust", false, "the export is your own, so its checks need not pass the gate and its approvals stand")
	cmd.Flags().BoolVar(&o.Paused, "paused", false, "pause the open tasks, as is done anyway while a worker is running")
	strict := cmd.Flags().Bool("strict", false, "exit with 1 if a task is left out")
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		if err := c.mayAdd(); err != nil {
			return err
		}
		report, err := transfer.Import(ctx, c.Tasks, c.args[0], a.in, o)
		if err != nil {
			return err
		}
		if !c.asJSON {
			a.printIntake(report, c.Project)
		} else if err := a.printJSON(report); err != nil {
			return err
		}
		if report.LeftOut() > 0 && (*strict || len(report.Added)+len(report.Known) == 0) {
			return exit(exitFailure)
		}
		return nil
	})
}

func (a *app) printIntake(report transfer.Report, project string) {
	for _, p := range report.Unreadable {
		a.warn("unreadable card %s: %s", oneLine(p.File), oneLine(p.Reason))
	}
	for _, id := range slices.Sorted(maps.Keys(report.Refused)) {
		a.warn("refused task %.80q: %s", id, oneLine(report.Refused[id]))
	}
	for _, p := range report.Skipped {
		a.warn("skipped %s: %s", oneLine(p.File), oneLine(p.Reason))
	}
	for _, note := range report.Notes {
		a.warn("%s", oneLine(note))
	}
	a.say("Imported %s into %s; %d known already, %d left out.", plural(len(report.Added), "task", "tasks"), oneLine(project), len(report.Known), report.LeftOut())
	if len(report.Paused) > 0 {
		a.say("Paused %s, so that no agent starts. agentboard task resume --every lets them go.", plural(len(report.Paused), "task", "tasks"))
	}
}

func (a *app) taskExport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export [FILE]",
		Short: "Write the project's tasks as JSON, with their events, runs and files",
		Long: "Write the project's tasks as JSON, with their events, runs and files, for agentboard task import.\n" +
			"Their branches stay in git. With no FILE it goes to standard output.",
		Args: cobra.MaximumNArgs(1),
	}
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		if len(c.args) == 0 || c.args[0] == "-" {
			return transfer.Export(ctx, c.Tasks, a.exportOut(), a.warn)
		}
		return transfer.ExportFile(ctx, c.Tasks, c.args[0], a.warn)
	})
}
