package task

import (
	"cmp"
	"slices"

	"agentboard/internal/backlog"
	"agentboard/internal/store"
)

// A run of a shared project is gated by the broker of its worker's machine, which has the files. That
// broker has only this server's word for what the run may do: it asks as the run begins, and is told when it is over.

// checkMachine refuses the claim of a worker whose runs no gate of the team's would see.
func checkMachine(r store.Reader, w backlog.Presence, c backlog.Claim) error {
	if !backlog.IsShared(w.Project) {
		return nil
	} else if m, err := r.Machine(c.Machine); m == nil {
		return cmp.Or(err, backlog.Refuse(backlog.ErrForbidden, "this worker's machine has not joined the server, so no gate would confine its agents; run agentboard join there"))
	}
	return nil
}

// Guest returns one of a machine's runs, as its gate is to know it.
func (b *Board) Guest(machine, id string) (*backlog.Run, error) {
	run, err := b.Store.Read().Run(id)
	if err != nil || run == nil || run.Machine != machine {
		return nil, cmp.Or(err, backlog.Refuse(backlog.ErrNotFound, "this machine has no run %.80q", id))
	}
	t, err := b.Store.Read().Task(run.Task)
	if err != nil {
		return nil, err
	}
	guest := asGuest(run)
	guest.Guest.Title = t.Title
	if left, limited := (&backlog.Change{Task: t, Settings: b.settingsOf(t.Project)}).BudgetLeft(); limited {
		guest.Guest.Budget = max(left, 1)
	}
	return guest, nil
}

func asGuest(run *backlog.Run) *backlog.Run {
	return &backlog.Run{ID: run.ID, Role: run.Role, Dir: run.Dir, Started: run.Started, Ended: run.Ended, Stop: run.Stop, Failure: run.Failure, Guest: &backlog.Guest{}}
}

// saveRun also tells a machine of a run that may no longer act.
func saveRun(tx *store.Tx, run *backlog.Run) error {
	if err := tx.SaveRun(run); err != nil || run.Machine == "" || run.Live() || run.Dir == "" {
		return err
	}
	return tx.AddOrder(run.Machine, store.Order{Run: asGuest(run)})
}

// noteOverspent makes up for the stop that a machine's gate has given by itself.
func (e *edit) noteOverspent(run *backlog.Run) {
	if left, limited := e.BudgetLeft(); limited && run.Machine != "" && run.Stop == "" && run.Cost > left && slices.Contains(backlog.AgentRoles, run.Role) {
		run.Stop = backlog.StopBudget
	}
}
