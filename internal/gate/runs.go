package gate

import (
	"errors"

	"agentboard/internal/backlog"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// EndRun withdraws what a task's run still asks, and finishes its agents.
func (g *Gate) EndRun(tx *store.Tx, run *backlog.Run) error {
	requests, err := tx.RunRequests(run.ID)
	for _, r := range requests {
		if r.Status == store.Pending {
			err = errors.Join(err, g.abandon(tx, r, store.Withdrawn, "its task's run has ended"))
		}
	}
	verdict := roster.OK
	if run.Failure != nil {
		verdict = roster.Failed
	}
	agents, readErr := tx.RunAgents(run.ID)
	for _, a := range agents {
		err = errors.Join(err, roster.Finish(tx, a, verdict))
	}
	return errors.Join(err, readErr, g.promote(tx))
}
