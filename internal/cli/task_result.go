package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
	"agentboard/internal/branch"
	"agentboard/internal/worktree"
)

// A taskResult is what has come of a task. Its JSON starts with agentao-kanban's result.
type taskResult struct {
	ID            string                     `json:"card_id"`
	Title         string                     `json:"title"`
	Status        backlog.Status             `json:"status"`
	BlockedReason backlog.Optional           `json:"blocked_reason"`
	Summary       string                     `json:"summary"`
	Outputs       map[string]json.RawMessage `json:"outputs"`
	Worktree      struct {
		Branch     backlog.Optional `json:"branch"`
		BaseCommit backlog.Optional `json:"base_commit"`
		State      worktree.State   `json:"state"`
		Path       backlog.Optional `json:"path"`
	} `json:"worktree"`
	Artifacts   []*backlog.File `json:"artifacts"`
	Transcripts []*backlog.File `json:"transcripts"`
	NextSteps   []string        `json:"next_steps"`

	Checks    []backlog.CheckResult `json:"checks"` // as they were last run
	Simulated bool                  `json:"simulated"`
}

func filesOf(d backlog.Detail, kind string) []*backlog.File {
	return slices.DeleteFunc(orNone(d.Files), func(f *backlog.File) bool { return f.Kind != kind })
}

func resultOf(ctx context.Context, d backlog.Detail) taskResult {
	t := d.Card
	var delivered struct{ Summary string }
	if json.Unmarshal(t.Outputs["implementation"], &delivered) != nil {
		_ = json.Unmarshal(t.Outputs["implementation"], &delivered.Summary) // an imported task may have a bare text, or nothing
	}
	r := taskResult{
		ID: t.ID, Title: t.Title, Status: t.Status, BlockedReason: t.BlockedReason, Summary: cmp.Or(t.Summary, delivered.Summary), Outputs: t.Outputs,
		Artifacts: filesOf(d, backlog.SavedFile), Transcripts: filesOf(d, backlog.Transcript), Checks: []backlog.CheckResult{}, Simulated: t.Schedule.Simulated,
	}
	r.Worktree.Branch, r.Worktree.BaseCommit, r.Worktree.Path, r.Worktree.State = t.Branch, t.BaseCommit, t.Worktree, branch.StateOf(ctx, t.Task)
	for _, run := range d.Runs {
		if len(run.Checks) > 0 {
			r.Checks = run.Checks
		}
	}
	r.NextSteps = nextSteps(d, r.Worktree.State)
	return r
}

// nextSteps holds nothing that an agent wrote, since people paste these commands.
func nextSteps(d backlog.Detail, state worktree.State) []string {
	t, id, steps := d.Card, backlog.Short(d.Card.ID), []string{}
	add := func(so bool, command string) {
		if so {
			steps = append(steps, "agentboard "+strings.ReplaceAll(command, "ID", id))
		}
	}
	hasDiff, hasBranch := len(filesOf(d, backlog.Diff)) > 0, state == worktree.Active || state == worktree.Detached
	toLand := t.Status == backlog.Landing && t.Next == "" && t.Schedule.Run == ""
	add(hasDiff, "task diff ID")
	add(!hasDiff && hasBranch, "worktree diff ID")
	add(toLand, "task land ID")
	add(toLand, "task request-changes ID COMMENT")
	add(t.Status == backlog.Blocked && len(filesOf(d, backlog.Transcript)) > 0, "task traces ID --latest")
	add(t.Status == backlog.Blocked, "task requeue ID --to ready")
	add(t.Paused && !t.Status.AtRest(), "task resume ID")
	add(t.Next != "" && !t.Paused && !t.Status.AtRest(), "task run")
	add(t.Landed != "" && hasBranch, "worktree prune")
	return steps
}

func (a *app) taskResult() *cobra.Command {
	cmd := &cobra.Command{Use: "result ID", Short: "Show what has come of a task, and what to do next", Args: cobra.ExactArgs(1)}
	name := cmd.Flags().String("file", "", "print the saved file with this `NAME` instead")
	raw := rawFlag(cmd)
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		d, err := c.Show(ctx, c.args[0])
		switch {
		case err != nil:
			return err
		case *name != "":
			saved := slices.DeleteFunc(filesOf(d, backlog.SavedFile), func(f *backlog.File) bool { return f.Name != *name })
			if len(saved) == 0 {
				return fmt.Errorf("the task has no saved file %q; agentboard task result lists them", *name)
			}
			return a.printFile(ctx, c, saved[len(saved)-1], *raw)
		case c.asJSON:
			return a.printJSON(resultOf(ctx, d))
		}
		a.printResult(d.Card, resultOf(ctx, d))
		return nil
	})
}

func (a *app) printResult(t backlog.Card, r taskResult) {
	a.printHeading(t)
	a.printFacts("Branch", string(t.Branch), "Worktree", strings.TrimSuffix(string(r.Worktree.State)+", in "+string(t.Worktree), ", in "),
		"Commit", string(t.Commit), "Landed as", string(t.Landed), "Cost", spent(t.Cost))
	a.printText("Summary", r.Summary)
	a.printItems("Checks, as last run", mapped(r.Checks, func(check backlog.CheckResult) string {
		return map[bool]string{true: "passed  ", false: "FAILED  "}[check.Passed] + check.Command
	}))
	if last := len(r.Checks) - 1; last >= 0 && !r.Checks[last].Passed {
		a.printText("Output of the failed check", r.Checks[last].Output)
	}
	for _, key := range slices.Sorted(maps.Keys(r.Outputs)) {
		var text bytes.Buffer
		_ = json.Indent(&text, r.Outputs[key], "", "  ") // it came as JSON
		a.printText("Output: "+key, text.String())
	}
	a.printItems("Saved files", mapped(r.Artifacts, func(f *backlog.File) string {
		return fmt.Sprintf("%s  %s (%s)", moment(f.At), f.Name, humanize.IBytes(uint64(f.Size)))
	}))
	a.printItems("Next", r.NextSteps)
}

func rawFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("raw", false, "leave control characters as they are, for a file or a program")
}

// printFile spells out control characters even into a pipe, which may well end in a terminal.
func (a *app) printFile(ctx context.Context, c taskCall, listed *backlog.File, raw bool) error {
	if raw && isTerminal(a.out) {
		return badInput("--raw is for a file or a program, since an agent's text could drive this terminal")
	}
	f, err := c.File(ctx, listed.Task, listed.ID)
	switch text := visible(strings.TrimSuffix(string(f.Data), "\n")); {
	case err != nil:
	case c.asJSON:
		err = a.printJSON(f)
	case raw:
		_, err = a.out.Write(f.Data)
	case f.Kind == backlog.Diff:
		a.say("%s", a.paintDiff(text))
	default:
		a.say("%s", text)
	}
	return err
}

func (a *app) taskDiff() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff ID",
		Short: "Show the work that a task has delivered",
		Long:  "Show the work that a task has delivered, which is what lands. agentboard worktree diff also shows work under way.",
		Args:  cobra.ExactArgs(1),
	}
	raw := rawFlag(cmd)
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		d, err := c.Show(ctx, c.args[0])
		if err != nil {
			return err
		}
		diffs, t := filesOf(d, backlog.Diff), d.Card
		if len(diffs) == 0 && t.Branch != "" {
			return fmt.Errorf("no diff has been kept for the task; agentboard worktree diff %s shows its branch", backlog.Short(t.ID))
		} else if len(diffs) == 0 {
			return errors.New("the task has no diff, since no work on it was done in a worktree")
		}
		latest := diffs[len(diffs)-1]
		if err := a.printFile(ctx, c, latest, *raw); err != nil {
			return err
		}
		if latest.Size == 0 {
			a.warn("its work changes nothing")
		}
		if t.Status == backlog.Landing {
			a.warn("to land just this on %s: agentboard task land %s --commit %.12s", t.Target, backlog.Short(t.ID), t.Commit)
		}
		return nil
	})
}

func (a *app) taskTraces() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "traces ID [N]",
		Short: "List a task's transcripts, or print one",
		Long:  "List a task's transcripts, oldest first. With N or --latest, print that one.",
		Args:  cobra.RangeArgs(1, 2),
	}
	chosenRole := roleFlag(cmd)
	latest := cmd.Flags().Bool("latest", false, "print the newest")
	raw := rawFlag(cmd)
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		role, badRole := chosenRole()
		d, err := c.Show(ctx, c.args[0])
		if err := cmp.Or(badRole, err); err != nil {
			return err
		}
		files := slices.DeleteFunc(filesOf(d, backlog.Transcript), func(f *backlog.File) bool { return role != "" && f.Role != role })
		switch {
		case *latest && len(c.args) == 2:
			return badInput("give N or --latest, not both")
		case *latest && len(files) == 0:
			return errors.New("the task has no such transcript")
		case *latest:
			return a.printFile(ctx, c, files[len(files)-1], *raw)
		case len(c.args) == 2:
			n, _ := strconv.Atoi(c.args[1])
			if n < 1 || n > len(files) {
				return badInput("there is no transcript %q: the list has %d, counted from 1", c.args[1], len(files))
			}
			return a.printFile(ctx, c, files[n-1], *raw)
		case c.asJSON:
			return a.printJSON(files)
		}
		var rows [][]string
		for i, f := range files {
			rows = append(rows, []string{strconv.Itoa(i + 1), moment(f.At), string(f.Role), humanize.IBytes(uint64(f.Size))})
		}
		return a.printRows("There are no transcripts.", []string{"N", "TIME", "ROLE", "SIZE"}, rows)
	})
}
