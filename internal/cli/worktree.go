package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
	"agentboard/internal/project"
	"agentboard/internal/worktree"
)

func (a *app) worktree() *cobra.Command {
	cmd := parent("worktree", "Look at the tasks' branches, and delete those that are merged", a.worktreeList(), a.worktreeDiff(), a.worktreePrune())
	projectFlag(cmd)
	return cmd
}

// A branch is a task's, as git has it.
type branch struct {
	Task   string         `json:"card_id"`
	Title  string         `json:"title"`
	Status backlog.Status `json:"status"`
	Name   string         `json:"branch"`
	Base   string         `json:"base_commit"`
	Target string         `json:"target_branch"`
	worktree.Standing

	card   backlog.Card
	needed bool // by a task that is open
}

// branchesOf returns the project's repository, which is nil if there is none, and the branches that its tasks name.
func branchesOf(ctx context.Context, c taskCall) (repository *worktree.Repository, branches []branch, _ error) {
	board, err := c.List(ctx, "")
	var among worktree.Branches
	if err == nil && c.clone != nil {
		repository = c.clone.repository
		among, err = c.clone.fetch(ctx, board.Tasks...)
	} else if p := project.Find(c.Project); err == nil && p.IsCheckout() {
		repository, err = worktree.Open(ctx, p.Main, nil)
		among = repository
	}
	needed := map[string]bool{}
	for _, card := range board.Tasks {
		for _, id := range card.DependsOn {
			needed[id] = needed[id] || card.Status != backlog.Done && card.Status != backlog.Cancelled
		}
	}
	branches = []branch{}
	for _, card := range board.Tasks {
		if card.Branch == "" || err != nil {
			continue
		}
		b := branch{card.ID, card.Title, card.Status, string(card.Branch), string(card.BaseCommit), string(card.Target), worktree.Standing{State: worktree.NotGit}, card, needed[card.ID]}
		if repository != nil {
			b.Standing, err = repository.Survey(ctx, among, &card.Task)
		}
		branches = append(branches, b)
	}
	return repository, branches, err
}

func (a *app) worktreeList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the tasks' branches, and say which are merged", Args: cobra.NoArgs}
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		_, branches, err := branchesOf(ctx, c)
		if err != nil {
			return err
		} else if c.asJSON {
			return a.printJSON(branches)
		}
		return a.printRows("No task has a branch.", []string{"TASK", "STATUS", "STATE", "MERGED", "TITLE", "WHERE"}, mapped(branches, func(b branch) []string {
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
		diff, err := liveDiff(ctx, c, d.Card, *stat)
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

// repositoryOf returns a task's, and the branches that count there.
func repositoryOf(ctx context.Context, c taskCall, t backlog.Card) (*worktree.Repository, worktree.Branches, error) {
	if !backlog.IsShared(t.Project) {
		repository, err := worktree.Open(ctx, t.Project, nil)
		return repository, repository, err
	} else if c.clone == nil || c.Project != t.Project {
		return nil, nil, badInput("this needs a clone of %s and its server's address; agentboard task diff needs neither", t.Project)
	}
	heads, err := c.clone.fetch(ctx, t)
	return c.clone.repository, heads, err
}

func liveDiff(ctx context.Context, c taskCall, t backlog.Card, stat bool) (string, error) {
	if t.Branch == "" {
		return "", fmt.Errorf("the task %s has no branch", backlog.Short(t.ID))
	}
	repository, among, err := repositoryOf(ctx, c, t)
	if err != nil {
		return "", err
	}
	base, baseErr := repository.Find(ctx, string(t.BaseCommit))
	tip, tipErr := among.Tip(ctx, string(t.Branch))
	switch err := cmp.Or(baseErr, tipErr); {
	case err != nil:
		return "", err
	case tip == "" && c.clone != nil && t.Commit == "":
		return "", errors.New("none of the task's work has been pushed yet")
	case tip == "":
		return "", fmt.Errorf("the branch %s is gone; agentboard task diff may still show its work", t.Branch)
	case base == "":
		return "", fmt.Errorf("the commit that %s began at is gone; compare it with git diff", t.Branch)
	}
	var files string
	if !backlog.IsShared(t.Project) { // or else this clone's files may be long out of date
		files, err = repository.Tree(t.ID).Peek(ctx)
	}
	var diff bytes.Buffer
	if err == nil {
		err = repository.Diff(ctx, &diff, base, cmp.Or(files, tip), stat)
	}
	return diff.String(), err
}

// A pruning is what became of a branch.
type pruning struct {
	branch
	Pruned bool   `json:"pruned"`
	Kept   string `json:"kept_because,omitempty"`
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
		repository, branches, err := branchesOf(ctx, c)
		prunings := []pruning{}
		for _, b := range slices.DeleteFunc(branches, func(b branch) bool { return !b.Status.AtRest() || err != nil }) {
			p := pruning{branch: b, Kept: b.keptBecause(*unmerged, int(*days))}
			if p.Kept == "" && !*dryRun {
				if err := b.prune(ctx, c, repository); err != nil {
					p.Kept = err.Error()
				}
			}
			p.Pruned = p.Kept == ""
			prunings = append(prunings, p)
		}
		if err != nil {
			return err
		} else if c.asJSON {
			return a.printJSON(prunings)
		}
		return a.printRows("There is nothing to prune.", []string{"TASK", "TITLE", "BRANCH"}, mapped(prunings, func(p pruning) []string {
			return []string{backlog.Short(p.Task), clip(p.Title, titleWidth/2), p.outcome(*dryRun)}
		}))
	})
}

func (b branch) keptBecause(unmerged bool, days int) string {
	isOld := !b.card.Updated.AddDate(0, 0, days).After(time.Now())
	switch {
	case b.State == worktree.NotGit:
		return "the project is no git repository"
	case b.State == worktree.Active || b.card.Schedule.Run != "":
		return "its worktree has not been put away"
	case b.State == worktree.Missing:
		return ""
	case b.Name != worktree.BranchOf(b.Task):
		return "agentboard has not made " + b.Name
	case b.needed && b.card.Landed == "":
		return "an open task depends on it"
	case !b.Merged && !unmerged:
		return "its work is not merged"
	case !isOld && (!b.Merged || b.Status == backlog.Blocked):
		return "it is less than " + plural(days, "day", "days") + " old"
	}
	return ""
}

// prune tells the board last, so that one that is cut short is finished by the next.
func (b branch) prune(ctx context.Context, c taskCall, repository *worktree.Repository) error {
	drop := repository.Delete
	if c.clone != nil {
		drop = c.clone.remote.Delete
	}
	if b.State != worktree.Missing {
		if err := drop(ctx, b.Task, b.Tip); err != nil {
			return err
		}
	}
	_, err := c.Act(ctx, b.Task, backlog.Action{Name: "pruned"})
	return err
}

func (p pruning) outcome(dryRun bool) string {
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
