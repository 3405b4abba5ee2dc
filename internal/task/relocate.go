package task

import (
	"errors"
	"math"
	"path/filepath"

	"agentboard/internal/backlog"
	"agentboard/internal/project"
	"agentboard/internal/store"
)

// Relocate gives all the tasks of a project to the folder that it has been moved to, and returns how many.
func (b *Board) Relocate(by backlog.Actor, move backlog.Relocation) (count int, _ error) {
	from := move.From // as it was named, since its folder may be gone or another's
	to, err := b.ProjectOf(move.Project)
	switch {
	case err != nil:
		return 0, err
	case !filepath.IsAbs(from) || backlog.IsShared(to):
		return 0, backlog.Refuse(backlog.ErrInvalid, "tasks move only from one folder to another, each named by its absolute path")
	case from == to:
		return 0, backlog.Refuse(backlog.ErrInvalid, "%s is this project; name the folder that it was in before", from)
	}
	err = b.Store.UpdateDurably(func(tx *store.Tx) error {
		tasks, err := tx.TasksAfter(from, "", math.MaxInt32)
		if count = len(tasks); err != nil {
			return err
		} else if count == 0 {
			return backlog.Refuse(backlog.ErrNotFound, "there are no tasks of %s; agentboard task list --all names the projects", from)
		}
		for _, t := range tasks {
			if err := b.relocate(tx, by, t, to); err != nil {
				return err
			}
		}
		return tx.MoveProject(from, to)
	})
	return count, err
}

func (b *Board) relocate(tx *store.Tx, by backlog.Actor, t *backlog.Task, to string) error {
	if t.Schedule.Run != "" {
		return backlog.Refuse(backlog.ErrConflict, "the task %s has a run under way; stop its worker, and try again", backlog.Short(t.ID))
	}
	e := b.begin(tx, t, by)
	e.Log(backlog.Event{}, "Its project has moved from %s to %s", t.Project, to)
	if t.Project, t.Schedule.Untidied = to, false; t.Worktree != "" {
		t.Worktree = backlog.Optional(filepath.Join(project.Top(to), filepath.Base(filepath.Dir(string(t.Worktree))), t.ID))
	}
	runs, err := tx.Runs(t.ID)
	for _, run := range runs {
		run.Project = to
		err = errors.Join(err, tx.SaveRun(run))
	}
	return errors.Join(err, b.save(tx, e))
}
