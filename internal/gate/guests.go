package gate

import (
	"errors"

	"agentboard/internal/backlog"
	"agentboard/internal/store"
)

// Host takes the word of the team's server on one of its runs that happens on this machine. Its calls are
// then confined as those of a run of this broker's own. A run that is over stays so, whichever word comes last.
func (g *Gate) Host(run *backlog.Run) (live bool, _ error) {
	if id, _ := backlog.RunOf(run.ID); id != run.ID || run.Guest == nil {
		return false, nil
	}
	err := g.store.Update(func(tx *store.Tx) error {
		known, err := tx.Run(run.ID)
		if err != nil || known != nil && (known.Guest == nil || known.Ended != nil || known.Stop != "" && run.Live()) {
			return err
		}
		if live = run.Live(); run.Ended != nil {
			err = g.EndRun(tx, run)
		}
		return errors.Join(err, tx.SaveGuest(run))
	})
	return live, err
}

// limitGuest is limitRun for a run whose task is not here.
func (h *hearing) limitGuest(tx *store.Tx, run *backlog.Run) (over bool, _ error) {
	_, spent, err := tx.RunUsage(run.ID)
	if err != nil || spent <= run.Guest.Budget {
		return false, err
	}
	return true, h.stopOverBudget(tx, run)
}

// Tally returns what a guest has spent, up to its last response.
func (g *Gate) Tally(id string) (t backlog.Tally, _ error) {
	if run, err := g.store.Read().Run(id); run == nil || run.Guest == nil {
		return t, err
	}
	agents, err := g.store.Read().RunAgents(id)
	for i := 0; i < len(agents) && g.CatchUp != nil; i++ {
		g.CatchUp(agents[i].Sid)
	}
	if err == nil {
		t.Tokens, t.Cost, err = g.store.Read().RunUsage(id)
	}
	return t, err
}
