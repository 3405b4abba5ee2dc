package task

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/store"
)

// longestWait bounds a claim or a beat, so that a saved setting or a silent worker is noticed.
const longestWait = 10 * time.Second

// columns lists what is claimed first: work that is nearly done, and last what has not begun.
var columns = []struct {
	status backlog.Status
	role   backlog.Role // whose limits apply
}{
	{backlog.Landing, backlog.Lander}, {backlog.Verify, backlog.Verifier}, {backlog.Review, backlog.Reviewer},
	{backlog.Done, backlog.Tidier}, {backlog.Blocked, backlog.Tidier}, {backlog.Cancelled, backlog.Tidier},
	{backlog.Ready, backlog.Worker}, {backlog.Inbox, backlog.Planner},
}

// Claim gives a worker a run, as soon as there is one. The lease starts then, and not before.
func (b *Board) Claim(ctx context.Context, w backlog.Presence, c backlog.Claim) (backlog.Offer, error) {
	if id, _ := backlog.RunOf(c.Run); id == "" || id != c.Run || !backlog.IsID(id) {
		return backlog.Offer{}, backlog.Refuse(backlog.ErrInvalid, "run is not a run's id")
	}
	if err := checkMachine(b.Store.Read(), w, c); err != nil {
		return backlog.Offer{}, err
	}
	changes := b.Bus.SubscribeTasks()
	defer changes.Close()
	over := time.After(time.Duration(min(c.WaitMS, longestWait.Milliseconds())) * time.Millisecond)
	for {
		var offer backlog.Offer
		var retry store.Time
		err := b.Store.Update(func(tx *store.Tx) (err error) {
			if offer.Assignment, err = b.assign(tx, w, c); err != nil || offer.Assignment != nil {
				return err
			}
			offer.Idle, retry, err = b.outlook(tx, w.Project, c.Task)
			return err
		})
		if err != nil || offer.Assignment != nil || c.WaitMS <= 0 || c.UntilIdle && offer.Idle {
			return offer, err
		}
		var due <-chan time.Time
		if retry != 0 {
			due = time.After(retry.Sub(store.Now()))
		}
		select {
		case <-changes.Woken():
		case <-due:
		case <-over:
			return offer, nil
		case <-ctx.Done():
			return offer, nil
		}
	}
}

// outlook says whether only a person can bring more work, and when the first backoff ends.
func (b *Board) outlook(tx *store.Tx, project, task string) (idle bool, retry store.Time, _ error) {
	if task != "" {
		if t, err := tx.Task(task); err != nil || t == nil || t.Schedule.Run == "" && (t.Paused || t.Next(b.settingsOf(t.Project)) == "") {
			return true, 0, err
		}
	}
	open, err := tx.OpenRuns(project)
	retry, retryErr := tx.NextRetry(project, task)
	return retry == 0 && len(open) == 0, retry, cmp.Or(err, retryErr)
}

func (b *Board) assign(tx *store.Tx, w backlog.Presence, c backlog.Claim) (*backlog.Assignment, error) {
	run, err := tx.Run(c.Run)
	switch err = errors.Join(err, tx.HearWorker(w.ID)); {
	case err != nil:
		return nil, err
	case run != nil && (run.Worker != w.ID || run.Ended != nil):
		return nil, backlog.Refuse(backlog.ErrConflict, "that run is over; claim under a new id")
	case run != nil: // the first answer was lost
		t, err := tx.Task(run.Task)
		if err != nil {
			return nil, err
		}
		return b.assignmentOf(tx, b.begin(tx, t, backlog.Actor{}), run)
	}
	projects := []string{w.Project}
	if w.Project == "" {
		if projects, err = tx.TaskProjects(); err != nil {
			return nil, err
		}
		projects = slices.DeleteFunc(projects, backlog.IsShared)
		// Each claim starts with another project, so that a long backlog starves none.
		turn := int(tx.Now) % max(len(projects), 1)
		projects = slices.Concat(projects[turn:], projects[:turn])
	}
	for _, project := range projects {
		if assignment, err := b.assignIn(tx, project, w, c); assignment != nil || err != nil {
			return assignment, err
		}
	}
	return nil, nil //nolint:nilnil // there is no work
}

func (b *Board) assignIn(tx *store.Tx, project string, w backlog.Presence, c backlog.Claim) (*backlog.Assignment, error) {
	l, err := b.loadOf(tx.Reader, project)
	if err != nil || l.bars(backlog.Planner) { // what bars a planner bars all
		return nil, err
	}
	for _, column := range columns {
		pick := store.Pick{Project: project, Status: column.status, Task: c.Task, OnlyApproved: column.role == backlog.Lander && !l.AutoLand}
		if pick.OnlyPlanning = l.bars(column.role); pick.OnlyPlanning && column.role != backlog.Worker {
			continue
		} else if column.role == backlog.Worker && !pick.OnlyPlanning && l.admitted != nil {
			pick.OnlyPlanning, pick.Besides = true, l.admitted
		}
		for {
			t, err := tx.NextTask(pick)
			if err != nil {
				return nil, err
			} else if t == nil {
				break
			}
			run := &backlog.Run{ID: c.Run, Worker: w.ID}
			if backlog.IsShared(project) {
				run.Machine = c.Machine
			}
			if assignment, err := b.start(tx, l, t, run); assignment != nil || err != nil {
				return assignment, err
			}
		}
	}
	return nil, nil //nolint:nilnil // there is no work
}

// start begins a run, or blocks a task that cannot pay for one.
func (b *Board) start(tx *store.Tx, l load, t *backlog.Task, run *backlog.Run) (*backlog.Assignment, error) {
	e := b.begin(tx, t, backlog.Actor{})
	if left, limited := e.BudgetLeft(); limited && left <= 0 && slices.Contains(backlog.AgentRoles, t.Next(e.Settings)) {
		e.BlockOverBudget()
		return nil, b.save(tx, e)
	}
	e.Start(run)
	// A worker's clone may be far behind its remote, and so is no place to plan in.
	run.Worktree = backlog.IsShared(t.Project) || run.Role != backlog.Planner && l.usesWorktree(t)
	if run.Role != backlog.Planner && run.Role != backlog.Tidier {
		t.Schedule.InFolder = !run.Worktree
	}
	if err := errors.Join(tx.SaveRun(run), b.save(tx, e)); err != nil {
		return nil, err
	}
	return b.assignmentOf(tx, e, run)
}
