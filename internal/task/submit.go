package task

import (
	"cmp"
	"errors"

	"agentboard/internal/backlog"
	"agentboard/internal/cost"
	"agentboard/internal/mask"
	"agentboard/internal/store"
)

const outputWidth = 8000 // of a check

// Submit takes a run's result, once. One that comes after its run was recovered is logged, and has no effect.
func (b *Board) Submit(w backlog.Presence, id string, result backlog.Result) (accepted bool, _ error) {
	for i, check := range result.Checks {
		result.Checks[i].Output = mask.Clip(check.Output, outputWidth)
	}
	update := b.Store.Update
	if result.Landed != "" {
		update = b.Store.UpdateDurably
	}
	err := update(func(tx *store.Tx) error {
		run, err := runOf(tx.Reader, w, id)
		if err != nil {
			return err
		} else if run.Reported { // the first answer was lost
			accepted = !run.Orphaned
			return nil
		}
		if run.Reported, accepted = true, run.Ended == nil; accepted {
			b.report(run, result)
			_, err = b.finish(tx, run, result)
			return err
		}
		t, err := tx.Task(run.Task)
		if err != nil {
			return err
		}
		e, before := b.begin(tx, t, backlog.Actor{}), run.Cost
		b.report(run, result)
		run.Orphaned, t.Cost = true, t.Cost.Add(run.Cost-before) // it has been paid for all the same
		e.Log(run.Event("execution.result_orphaned"), "A result came after its run had ended, and was set aside")
		return errors.Join(tx.SaveRun(run), b.save(tx, e))
	})
	return accepted, err
}

func runOf(r store.Reader, w backlog.Presence, id string) (*backlog.Run, error) {
	run, err := r.Run(id)
	if err == nil && (run == nil || run.Worker != w.ID) {
		err = backlog.Refuse(backlog.ErrNotFound, "this worker has no run %.80q", id)
	}
	return run, err
}

// report takes the agent's own figures where they are higher, since its transcript may not have been read to its end.
func (b *Board) report(run *backlog.Run, result backlog.Result) {
	run.Routing, run.Tokens = cmp.Or(result.Routing, run.Routing), max(run.Tokens, result.Tokens, result.Metered.Tokens)
	run.Cost = max(run.Cost, result.Metered.Cost, cost.FromFloat(min(result.USD*b.Book.User().Prices.Rate(), cost.MaxEuros)))
}

func (b *Board) finish(tx *store.Tx, run *backlog.Run, result backlog.Result) (*backlog.Task, error) {
	t, err := tx.Task(run.Task)
	if err := cmp.Or(err, meter(tx.Reader, run)); err != nil {
		return nil, err
	}
	e := b.begin(tx, t, backlog.Actor{})
	e.noteOverspent(run)
	e.Finish(run, result)
	return t, errors.Join(saveRun(tx, run), b.save(tx, e), b.Gate.EndRun(tx, run))
}
