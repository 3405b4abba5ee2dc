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
}

// Use adds to what an agent has spent.
func Use(tx *store.Tx, a *store.Agent, u Usage, prices *cost.Prices) error {
	relabel(&a.Model, u.Model, labelWidth)
	relabel(&a.Action, u.Action, actionWidth)
	a.LastActivity = tx.Now
	spent, err := tx.Usage(a.Sid)
	if err != nil {
		return err
	}
	spent.Add(u.Tokens, prices.QuoteTotal(cmp.Or(u.Model, a.Model), u.Tokens))
	return errors.Join(tx.SaveUsage(spent), tx.SaveAgent(a))
}

// Stop finishes an API client's agent, which may name files that it has changed.
func Stop(tx *store.Tx, a *store.Agent, files []string) error {
	if a.State == store.Finished {
		return nil // it is said again
	}
	changes := make([]store.Change, len(files))
	for i, name := range files {
		changes[i] = store.Change{Path: name, Action: "write", Cause: "reported by the agent"}
	}
	return errors.Join(NoteChanges(tx, a, changes), Finish(tx, a, OK))
}
