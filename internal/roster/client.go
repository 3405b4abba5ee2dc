package roster

import (
	"cmp"

	"agentboard/internal/cost"
	"agentboard/internal/store"
)

// defaultKind is the specialist of an API client that names none.
const defaultKind = "implementer"

// Start adds an agent that an API client announces, unless it is known.
func Start(tx *store.Tx, who Identity) error {
	a, err := Find(tx, who)
	if err != nil || a.ID != 0 {
		return err
	}
	return tx.SaveAgent(a)
}

// Usage is what an API client says that it has spent since it last said.
type Usage struct {
	Model, Action string
	Tokens        int64
}

// Use adds to what an agent has spent. With no model, the tokens have no price.
func Use(tx *store.Tx, a *store.Agent, u Usage, prices *cost.Prices) error {
	relabel(&a.Model, u.Model, labelWidth)
	relabel(&a.Action, u.Action, actionWidth)
	a.Tokens, a.LastActivity = a.Tokens+u.Tokens, tx.Now
	if model := cmp.Or(u.Model, a.Model); model != "" {
		spent, _ := prices.Of(model, u.Tokens)
		a.Cost = a.Cost.Add(spent)
	}
	return tx.SaveAgent(a)
}
