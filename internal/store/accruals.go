package store

import (
	"cmp"
	"errors"
	"time"

	"agentboard/internal/cost"
)

// An Accrual is what an agent has spent on one model that the chain does not say yet.
type Accrual struct {
	ID, Sid, Model, Class string
	Since                 Time

	Tokens          int64
	Cost, Estimated cost.Nanos // the second is a part of the first
	Tasks           int64      // the turns whose first use of a model is in it
}

var accruals = newTable("accruals", 5, func(a *Accrual) []column {
	return []column{
		{"id", &a.ID}, {"sid", &a.Sid}, {"model", &a.Model}, {"class", &a.Class}, {"since", &a.Since},
		{"tokens", &a.Tokens}, {"cost", &a.Cost}, {"estimated", &a.Estimated}, {"tasks", &a.Tasks},
	}
})

// Accrue notes real tokens that an agent has spent, until an entry records them.
func (tx *Tx) Accrue(agent *Agent, model string, tokens int64, quote cost.Quote) error {
	id := agent.Sid + "\n" + model + "\n" + quote.Class
	a, err := accruals.first(tx.Reader, "WHERE id = ?", id)
	if a == nil {
		a = &Accrual{ID: id, Sid: agent.Sid, Model: model, Class: quote.Class, Since: tx.Now}
	}
	usage, readErr := tx.Usage(agent.Sid)
	if err := cmp.Or(err, readErr); err != nil {
		return err
	}
	if a.Tokens, a.Cost = a.Tokens+tokens, a.Cost.Add(quote.Cost); quote.Estimated {
		a.Estimated = a.Estimated.Add(quote.Cost)
	}
	if usage.Turn != agent.TurnStarted {
		a.Tasks, usage.Turn = a.Tasks+1, agent.TurnStarted
		err = tx.SaveUsage(usage)
	}
	return errors.Join(err, accruals.put(tx, a))
}

// Accruing reports whether any spending waits for its entry.
func (r Reader) Accruing() (bool, error) {
	return scalar[bool](r, "SELECT TRUE FROM accruals LIMIT 1")
}

// DueAccruals returns those of agents whose turn is over, and those of some age.
func (r Reader) DueAccruals(age time.Duration) ([]*Accrual, error) {
	return accruals.list(r, `WHERE since <= ? OR NOT EXISTS (SELECT 1 FROM agents WHERE agents.sid = accruals.sid AND state = 'working')
		ORDER BY since, id`, Now().Add(-age))
}

// RemoveAccrual forgets one that has been recorded.
func (tx *Tx) RemoveAccrual(id string) error { return tx.exec("DELETE FROM accruals WHERE id = ?", id) }
