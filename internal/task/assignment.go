package task

import (
	"cmp"
	"slices"

	"agentboard/internal/backlog"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// usesWorktree is also true of a task that has a branch already, or else its work would be left behind.
func (l load) usesWorktree(t *backlog.Task) bool {
	return l.isGit && (l.Worktrees != settings.WorktreesOff || t.Branch != "")
}

func (b *Board) assignmentOf(tx *store.Tx, e *edit, run *backlog.Run) (*backlog.Assignment, error) {
	t := e.Task
	a := &backlog.Assignment{Run: *run, Task: *t, Setup: e.Settings.Setup, Checks: t.AllChecks(e.Settings), Checked: t.IsChecked(e.Settings)}
	if slices.Contains(backlog.AgentRoles, run.Role) {
		a.Files = b.Book.TaskFiles(t.Project)
	}
	if left, limited := e.BudgetLeft(); limited {
		a.BudgetUSD = left.Float() / b.Book.User().Prices.Rate()
	}
	runs, err := tx.Runs(t.ID)
	if err != nil {
		return nil, err
	}
	for _, earlier := range runs {
		if earlier.Role == run.Role && earlier.ID != run.ID && earlier.Profile != "" {
			a.Earlier = earlier.Routing
		}
	}
	for _, id := range t.DependsOn {
		other, err := tx.Task(id)
		if err != nil {
			return nil, err
		} else if other != nil && cmp.Or(other.Landed, other.Commit, other.Branch) != "" {
			a.Dependencies = append(a.Dependencies, backlog.Dependency{
				ID: id, Branch: string(other.Branch), Target: string(other.Target),
				BaseCommit: string(other.BaseCommit), Commit: string(other.Commit), Landed: string(other.Landed),
			})
		}
	}
	return a, nil
}
