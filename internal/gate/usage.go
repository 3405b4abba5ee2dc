package gate

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/cost"
	"agentboard/internal/mask"
	"agentboard/internal/sleep"
	"agentboard/internal/store"
)

const (
	// usagePause lets a transcript catch up with the end of its turn.
	usagePause = time.Second
	// usageAge is how long the spending of a turn that goes on stays out of the chain.
	usageAge   = 5 * time.Minute
	modelWidth = 120
)

// Accrue notes real tokens that an agent has spent. They reach the chain as one
// entry for each model, when its turn ends or has gone on for some minutes.
func (g *Gate) Accrue(tx *store.Tx, a *store.Agent, model string, tokens int64, quote cost.Quote) error {
	if tokens == 0 {
		return nil
	}
	tx.AfterCommit(g.watchUsage)
	return tx.Accrue(a, mask.Clip(cmp.Or(model, a.Model), modelWidth), tokens, quote)
}

// watchUsage records spending as it falls due, for as long as any is left.
func (g *Gate) watchUsage() {
	if g.running.Err() != nil || g.accruing.Swap(true) {
		return
	}
	g.background.Go(func() {
		for sleep.For(g.running, usagePause) {
			g.flushUsage(usageAge)
			// Cleared before the look, so that what accrues after it starts a new watch.
			g.accruing.Store(false)
			if more, _ := g.store.Read().Accruing(); !more || g.accruing.Swap(true) {
				return
			}
		}
	})
}

func (g *Gate) flushUsage(age time.Duration) {
	due, err := g.store.Read().DueAccruals(age)
	if len(due) > 0 {
		err = g.store.Update(func(tx *store.Tx) error { return g.recordUsage(tx, age) })
	}
	if err != nil {
		g.log.Error("record usage", "error", err) // it stays for the next try
	}
}

func (g *Gate) recordUsage(tx *store.Tx, age time.Duration) error {
	due, err := tx.DueAccruals(age)
	if err != nil {
		return err
	}
	for _, spent := range due {
		agent, err := tx.Agent(spent.Sid)
		if err != nil {
			return err
		}
		entry := g.OperatorEntry(audit.Usage, "", fmt.Sprintf("%d tokens of %s, €%s", spent.Tokens, cmp.Or(spent.Model, "an unnamed model"), spent.Cost))
		entry = g.aboutAgent(entry, cmp.Or(agent, &store.Agent{Sid: spent.Sid}))
		entry.Role, entry.Model, entry.Class, entry.Tokens, entry.Tasks = "", spent.Model, spent.Class, spent.Tokens, spent.Tasks
		entry.SpentEUR, entry.EstimatedEUR = spent.Cost.Float(), spent.Estimated.Float()
		if err := errors.Join(tx.Record(entry), tx.RemoveAccrual(spent.ID)); err != nil {
			return err
		}
	}
	return nil
}
