package worker

import (
	"context"
	"errors"
	"sync"
	"time"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/sleep"
	"agentboard/internal/worktree"
)

// strayPause is how often a worker of a team looks for worktrees that are no longer needed.
const strayPause = time.Minute

// keepHouse looks after the machine's gate and the clone, until the function that it returns is called.
func (w *worker) keepHouse(ctx context.Context) (end func()) {
	keeping, stop := context.WithCancel(ctx)
	var chores sync.WaitGroup
	chores.Go(func() { w.keepGate(keeping) })
	chores.Go(func() {
		for more := true; more; more = sleep.For(keeping, strayPause) {
			w.putAwayStrays(ctx)
		}
	})
	return func() {
		stop()
		chores.Wait()
		w.putAwayStrays(ctx)
	}
}

// putAwayStrays removes the worktrees of tasks at rest. Each machine that has worked on a task has one, and only one gets the run that tidies.
func (w *worker) putAwayStrays(ctx context.Context) {
	repository, err := worktree.Open(ctx, w.Team.Clone, w.Env)
	if err != nil {
		return // the next run says so
	}
	for _, id := range repository.CheckedOut() {
		if err := w.putAway(ctx, id); err != nil && ctx.Err() == nil {
			if _, told := w.stays.LoadOrStore(id, true); !told {
				w.Warn("task %s: its worktree stays in this clone: %v", backlog.Short(id), err)
			}
		}
	}
}

func (w *worker) putAway(ctx context.Context, id string) error {
	// Only what is at rest is locked, or else a run would wait; and it is asked again, since one may have come between.
	atRest := func() (backlog.Task, bool) {
		d, err := apiclient.Tasks{Client: w.Client}.Show(ctx, id)
		return d.Card.Task, err == nil && d.Card.ID == id && d.Card.Project == w.Project && d.Card.Status.AtRest() && d.Card.Next == "" && d.Card.Schedule.Run == ""
	}
	if _, ok := atRest(); !ok {
		return nil
	}
	r := &run{worker: w, a: &backlog.Assignment{Run: backlog.Run{Project: w.Project}}}
	if r.custody = glanceAt(ctx, w.Home, id); r.custody == nil {
		return nil
	}
	defer r.custody.release()
	var ok bool
	if r.a.Task, ok = atRest(); !ok {
		return nil
	} else if err := r.open(ctx); err != nil || !r.tree.Attached() {
		return err
	} else if _, err := r.secure(ctx); errors.Is(err, errNeeded) {
		return nil
	} else if err != nil {
		return err
	}
	return r.tree.Remove(ctx)
}
