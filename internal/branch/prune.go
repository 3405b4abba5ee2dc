package branch

import (
	"context"
	"fmt"
	"time"

	"github.com/dustin/go-humanize/english"

	"agentboard/internal/backlog"
	"agentboard/internal/worktree"
)

// A Pruning is what became of a branch.
type Pruning struct {
	Branch
	Pruned bool   `json:"pruned"`
	Kept   string `json:"kept_because,omitempty"`
}

// PruneOptions say which branches go.
type PruneOptions struct {
	DryRun        bool
	Unmerged      bool // also those whose work is not merged, once they are old
	RetentionDays int  // for those, and for a blocked task's
}

// Prune deletes the branches of tasks at rest, and says why it keeps any.
func (k Keeper) Prune(ctx context.Context, o PruneOptions) ([]Pruning, error) {
	repository, branches, err := k.survey(ctx)
	if err != nil {
		return nil, err
	}
	prunings := []Pruning{}
	for _, b := range branches {
		if !b.Status.AtRest() {
			continue
		}
		kept := b.keptBecause(o.Unmerged, o.RetentionDays)
		if kept == "" && !o.DryRun {
			if err := k.prune(ctx, repository, b); err != nil {
				kept = err.Error()
			}
		}
		prunings = append(prunings, Pruning{Branch: b, Pruned: kept == "", Kept: kept})
	}
	return prunings, nil
}

func (b Branch) keptBecause(unmerged bool, days int) string {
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
		return fmt.Sprintf("it is less than %d %s old", days, english.PluralWord(days, "day", ""))
	}
	return ""
}

// prune tells the board last, so that one that is cut short is finished by the next.
func (k Keeper) prune(ctx context.Context, repository *worktree.Repository, b Branch) error {
	drop := repository.Delete
	if k.Clone != nil {
		drop = k.Clone.remote.Delete
	}
	if b.State != worktree.Missing {
		if err := drop(ctx, b.Task, b.Tip); err != nil {
			return err
		}
	}
	_, err := k.Tasks.Act(ctx, b.Task, backlog.Action{Name: "pruned"})
	return err
}
