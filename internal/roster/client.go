package roster

import (
	"cmp"
	"errors"

	"agentboard/internal/cost"
	"agentboard/internal/store"
)

// defaultKind is the specialist of an API client that names none.
const defaultKind = "implementer"

// Usage is what an API client says that it has spent since it last said.
type Usage struct {
	Model, Action string
	Tokens        int64
	ByKind        cost.Tokens // if it says; their total then replaces Tokens
	Simulated     bool
}

// Use adds to what an agent has spent, and returns the real tokens and their price.
func Use(tx *store.Tx, a *store.Agent, u Usage, prices *cost.Prices) (tokens int64, quote cost.Quote, err error) {
	relabel(&a.Model, u.Model, labelWidth)
	relabel(&a.Action, u.Action, actionWidth)
	a.LastActivity = tx.Now
	spent, err := tx.Usage(a.Sid)
	if err != nil {
		return 0, quote, err
	}
	switch model := cmp.Or(u.Model, a.Model); {
	case u.Simulated:
		spent.Simulated += cmp.Or(u.ByKind.Total(), u.Tokens)
	case u.ByKind.Total() > 0:
		tokens, quote = u.ByKind.Total(), prices.Quote(cost.Use{Model: model, Tokens: u.ByKind, At: tx.Now.Time()})
		spent.Tokens = spent.Tokens.Add(u.ByKind)
	default:
		tokens, quote = u.Tokens, prices.QuoteTotal(model, u.Tokens)
	}
	spent.Add(tokens, quote)
	return tokens, quote, errors.Join(tx.SaveUsage(spent), tx.SaveAgent(a))
}

// Stop finishes an API client's agent, which may name files that it has changed.
func Stop(tx *store.Tx, a *store.Agent, files []string, failed bool) error {
	if a.State == store.Finished {
		return nil // it is said again
	}
	changes := make([]store.Change, len(files))
	for i, name := range files {
		changes[i] = store.Change{Path: name, Action: "write", Cause: "reported by the agent"}
	}
	return errors.Join(NoteChanges(tx, a, changes), Finish(tx, a, map[bool]string{false: OK, true: Failed}[failed]))
}
