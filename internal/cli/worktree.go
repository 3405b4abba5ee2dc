package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
	"agentboard/internal/branch"
	"agentboard/internal/worktree"
)

func (a *app) worktree() *cobra.Command {
	cmd := parent("worktree", "Look at the tasks' branches, and delete those that are merged", a.worktreeList(), a.worktreeDiff(), a.worktreePrune())
	projectFlag(cmd)
	return cmd
}

func (c taskCall) branches() branch.Keeper { return branch.Keeper{Tasks: c.Tasks, Clone: c.clone} }

func (a *app) worktreeList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the tasks' branches, and say which are merged", Args: cobra.NoArgs}
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		branches, err := c.branches().List(ctx)
		if err != nil {
			return err
		} else if c.asJSON {
			return a.printJSON(branches)
		}
		return a.printRows("No task has a branch.", []string{"TASK", "STATUS", "STATE", "MERGED", "TITLE", "WHERE"}, mapped(branches, func(b branch.Branch) []string {
			merged := map[bool]string{true: "yes", false: "no"}[b.Merged]
			if b.State != worktree.Detached { // there is nothing to compare, or more than is committed
				merged = "-"
			}
			return []string{backlog.Short(b.Task), string(b.Status), string(b.State), merged, clip(b.Title, titleWidth/2), cmp.Or(b.Path, b.Name)}
		}))
	})
}

func (a *app) worktreeDiff() *cobra.Command {
	const limit = 30 * time.Second
	cmd := &cobra.Command{
		Use:   "diff ID",
		Short: "Show a task's work as it is now, committed or not",
		Long:  "Show a task's work as git has it now, with the files that are not committed yet.\nWhat was reviewed, and would land, is shown by agentboard task diff.",
		Args:  cobra.ExactArgs(1),
	}
	stat := cmd.Flags().Bool("stat", false, "only the files, and how much each has changed")
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		d, err := c.Show(ctx, c.args[0])
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(ctx, limit)
		defer cancel()
		diff, err := c.branches().Diff(ctx, d.Card, *stat)
		switch {
		case ctx.Err() != nil:
			return fmt.Errorf("git has not made the diff in %s; try --stat", limit)
		case err != nil:
			return err
		case c.asJSON:
			return a.printJSON(map[string]any{"card_id": d.Card.ID, "branch": d.Card.Branch, "base_commit": d.Card.BaseCommit, "diff": diff})
		case diff == "":
			a.warn("the task has changed nothing")
		case isTerminal(a.out):
			diff = visible(diff)
		}
		_, err = io.WriteString(a.out, diff)
		return err
	})
}

func (a *app) worktreePrune() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "prune",
		Short: "Delete the branches of closed tasks whose work is merged",
		Long: "Delete the branches of tasks at rest whose work is on its target branch, whether merged, squashed or picked.\n" +
			"Work that is not merged is kept, unless you ask with --unmerged.",
		Args: cobra.NoArgs,
	}
	dryRun := cmd.Flags().Bool("dry-run", false, "only say what would be deleted")
	unmerged := cmd.Flags().Bool("unmerged", false, "also delete work that is not merged, once it is old enough")
	days := cmd.Flags().Uint16("retention-days", 7, "keep the branch of a blocked task, and work that is not merged, for `N` days")
	explainRange(cmd, "retention-days", math.MaxUint16)
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		prunings, err := c.branches().Prune(ctx, branch.PruneOptions{DryRun: *dryRun, Unmerged: *unmerged, RetentionDays: int(*days)})
		if err != nil {
			return err
		} else if c.asJSON {
			return a.printJSON(prunings)
		}
		return a.printRows("There is nothing to prune.", []string{"TASK", "TITLE", "BRANCH"}, mapped(prunings, func(p branch.Pruning) []string {
			return []string{backlog.Short(p.Task), clip(p.Title, titleWidth/2), pruningOutcome(p, *dryRun)}
		}))
	})
}

func pruningOutcome(p branch.Pruning, dryRun bool) string {
	switch {
	case !p.Pruned:
		return "kept: " + p.Kept
	case p.State == worktree.Missing:
		return "gone already"
	case dryRun:
		return "would be deleted"
	case !p.Merged:
		return "deleted; to undo that: git branch " + p.Name + " " + p.Tip
	}
	return "deleted"
}
