package task

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/store"
)

// beatsALease is how often a lease is renewed before it would run out.
const beatsALease = 4

// Beat renews a lease, and says whether the run may go on.
func (b *Board) Beat(ctx context.Context, w backlog.Presence, id string, beat backlog.Beat) (backlog.Order, error) {
	if beat.Dir != "" && !filepath.IsAbs(beat.Dir) {
		return backlog.Order{}, backlog.Refuse(backlog.ErrInvalid, "dir must be an absolute path")
	}
	changes := b.Bus.SubscribeTasks()
	defer changes.Close()
	var order backlog.Order
	var next time.Duration
	update := b.Store.Update
	if beat.Commit {
		update = b.Store.UpdateDurably
	}
	err := update(func(tx *store.Tx) (err error) {
		order, next, err = b.renew(tx, w, id, beat)
		return errors.Join(err, tx.HearWorker(w.ID))
	})
	for due := time.After(next); err == nil && beat.Wait && order.Stop == ""; {
		select {
		case <-changes.Woken():
			var run *backlog.Run
			if run, err = b.Store.Read().Run(id); err == nil {
				order.Stop = stopOf(run, w)
			}
		case <-due:
			return order, nil
		case <-ctx.Done():
			return order, nil
		}
	}
	return order, err
}

func stopOf(run *backlog.Run, w backlog.Presence) string {
	if run == nil || run.Worker != w.ID || run.Ended != nil {
		return backlog.StopFenced
	}
	return run.Stop
}

// renew also returns when the next beat is due. A run that is to stop keeps only the lease that it has.
func (b *Board) renew(tx *store.Tx, w backlog.Presence, id string, beat backlog.Beat) (order backlog.Order, next time.Duration, _ error) {
	run, err := tx.Run(id)
	if order.Stop = stopOf(run, w); err != nil || order.Stop != "" {
		return order, 0, err
	}
	t, err := tx.Task(run.Task)
	if err != nil {
		return order, 0, err
	}
	e := b.begin(tx, t, backlog.Actor{})
	waits, err := waitsOf(tx.Reader, id, tx.Now)
	if err := cmp.Or(err, meter(tx.Reader, run)); err != nil {
		return order, 0, err
	}
	// A longer gap is a machine that slept or a broker that was down, and no work of the run's.
	if gap := min(e.Now.Sub(run.Heartbeat), e.Settings.Lease); gap > 0 && (!waits.held || waits.asking) {
		run.LivedMS += gap.Milliseconds()
	}
	run.WaitedMS = max(run.WaitedMS, waits.total.Milliseconds())
	run.Heartbeat, run.Expires, run.Dir = e.Now, e.Now.Add(e.Settings.Lease), cmp.Or(beat.Dir, run.Dir)
	if beat.Routing != nil {
		run.Routing = *beat.Routing
	}
	if beat.Checkout != nil {
		e.Place(*beat.Checkout)
	}

	limit := cmp.Or(e.Settings.TimeLimits[string(run.Role)], e.Settings.TimeLimits[string(backlog.Checker)])
	timeLeft := limit - time.Duration(run.LivedMS-run.WaitedMS)*time.Millisecond
	switch moneyLeft, limited := e.BudgetLeft(); {
	case run.Committed:
	case beat.Commit && (run.Role != backlog.Lander || t.Status != backlog.Landing || run.Version != t.Schedule.Version || b.Gate.EffectsOff()):
		run.Stop = backlog.StopWithdrawn
	case beat.Commit:
		run.Committed = true
	case timeLeft <= 0:
		run.Stop = backlog.StopTimeout
	case limited && run.Cost > moneyLeft && slices.Contains(backlog.AgentRoles, run.Role):
		run.Stop = backlog.StopBudget
	}
	const soonest = 100 * time.Millisecond
	order = backlog.Order{Stop: run.Stop, Waiting: waits.asking || waits.held}
	if next = min(e.Settings.Lease/beatsALease, longestWait); !run.Committed {
		next = min(next, max(timeLeft, soonest))
	}
	if err = saveRun(tx, run); err == nil && (beat.Checkout != nil || beat.Routing != nil || run.Stop != "") {
		err = b.save(tx, e)
	}
	return order, next, err
}

// waits is how a run stands to people.
type waits struct {
	total        time.Duration // for which one request or more was pending
	asking, held bool
}

func waitsOf(r store.Reader, run string, now store.Time) (w waits, _ error) {
	requests, err := r.RunRequests(run)
	var counted store.Time
	for _, request := range requests {
		if end := cmp.Or(request.Settled, now); end > counted {
			w.total, counted = w.total+end.Sub(max(request.Created, counted)), end
		}
		w.asking = w.asking || request.Status == store.Pending
	}
	agents, agentsErr := r.RunAgents(run)
	w.held = slices.ContainsFunc(agents, func(a *store.Agent) bool {
		return a.State == store.Working && (a.Hold == store.Paused || a.Queued() || a.Capped)
	})
	return w, cmp.Or(err, agentsErr)
}

// meter brings a run's cost up to date. It never falls, even when the board is reset.
func meter(r store.Reader, run *backlog.Run) error {
	tokens, spent, err := r.RunUsage(run.ID)
	run.Tokens, run.Cost = max(run.Tokens, tokens), max(run.Cost, spent)
	return err
}

// Run recovers the runs whose leases run out, until ctx ends. With no run open, it does nothing.
func (b *Board) Run(ctx context.Context) {
	changes := b.Bus.SubscribeTasks()
	defer changes.Close()
	// No worker could renew a lease while there was no broker, or the machine slept.
	for absent := true; ; {
		first, err := b.watchLeases(absent)
		if err != nil {
			b.Log.Error("recover runs", "error", err)
			first = longestWait
		}
		woken, due, since := changes.Woken(), (<-chan time.Time)(nil), store.Now()
		if first > 0 { // a new lease may end sooner, but is then only recovered a little late
			woken, due = nil, time.After(min(first, longestWait))
		}
		select {
		case <-woken:
		case <-due:
		case <-ctx.Done():
			return
		}
		absent = first > 0 && store.Now().Sub(since) > 2*longestWait
	}
}

// watchLeases returns how long the first lease has left, or 0 if there is none.
func (b *Board) watchLeases(extend bool) (first time.Duration, _ error) {
	open, err := b.Store.Read().OpenRuns("")
	if err != nil || len(open) == 0 {
		return 0, err
	}
	// After the clock has gone back, a dead worker's lease would last for that much longer.
	tooLong := func(run *backlog.Run) bool {
		return time.Until(run.Expires) > b.settingsOf(run.Project).Lease+time.Minute
	}
	if extend || slices.ContainsFunc(open, tooLong) {
		if err := b.Store.Update(b.extendLeases); err != nil {
			return 0, err
		}
	}
	_, err = b.Recover("")
	open, readErr := b.Store.Read().OpenRuns("")
	for _, run := range open {
		left := max(time.Until(run.Expires), time.Millisecond)
		first = min(cmp.Or(first, left), left)
	}
	return first, cmp.Or(err, readErr)
}

func (b *Board) extendLeases(tx *store.Tx) error {
	open, err := tx.OpenRuns("")
	for _, run := range open {
		run.Expires = tx.Now.Time().UTC().Add(b.settingsOf(run.Project).Lease)
		err = errors.Join(err, tx.SaveRun(run))
	}
	return err
}

// Recover ends the runs whose leases have run out, in a project or, for "", in all.
func (b *Board) Recover(project string) ([]backlog.Recovery, error) {
	recovered := []backlog.Recovery{}
	err := b.Store.Update(func(tx *store.Tx) error {
		open, err := tx.OpenRuns(project)
		if err != nil {
			return err
		}
		for _, run := range open {
			if run.Expires.After(tx.Now.Time()) {
				continue
			}
			t, err := b.finish(tx, run, backlog.Result{Failure: backlog.Fail(backlog.LeaseExpiry, "its worker stopped answering")})
			if err != nil {
				return err
			}
			outcome := "released"
			if t.Schedule.RetryOf == run.ID {
				outcome = "retried"
			} else if t.Status == backlog.Blocked && run.Stop != backlog.StopWithdrawn && run.Role != backlog.Tidier {
				outcome = "blocked"
			}
			recovered = append(recovered, backlog.Recovery{Task: t.ID, Run: run.ID, Outcome: outcome})
		}
		return nil
	})
	return recovered, err
}
