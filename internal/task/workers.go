package task

import (
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/backlog"
	"agentboard/internal/mask"
	"agentboard/internal/store"
)

const (
	// tokenLife is how long a worker may be silent, as on a sleeping laptop, and keep its token.
	tokenLife = 30 * 24 * time.Hour
	nameWidth = 60
)

// Enlist admits a worker on an operator's word. Its token lets it claim and report, and nothing else.
func (b *Board) Enlist(operator string, p backlog.Presence) (_ backlog.Presence, token string, err error) {
	if p.Project != "" {
		if p.Project, err = b.ProjectOf(p.Project); err != nil {
			return p, "", err
		}
	}
	if p.Host, p.ID = mask.Clip(p.Host, nameWidth), mask.Clip(p.ID, nameWidth); p.ID == "" {
		p.ID = "worker"
	}
	token = rand.Text()
	p.ID += "-" + strings.ToLower(rand.Text()[:6]) // a worker that comes back under its old name is another
	err = b.Store.UpdateDurably(func(tx *store.Tx) error {
		p.Started, p.Heartbeat = tx.Now.Time().UTC(), tx.Now.Time().UTC()
		entry := b.Gate.OperatorEntry(audit.Task, operator, fmt.Sprintf("%s started, as process %d on %s", p.ID, p.Pid, p.Host))
		return errors.Join(tx.AddWorker(&store.Worker{Presence: p, Hash: store.HashOf(token)}, tx.Now.Add(-tokenLife)), tx.Record(entry))
	})
	return p, token, err
}

// Identify returns the worker that holds a token.
func (b *Board) Identify(token string) (backlog.Presence, error) {
	w, err := b.Store.Read().Worker(store.HashOf(token))
	if err != nil {
		return backlog.Presence{}, err
	} else if w == nil {
		return backlog.Presence{}, backlog.Refuse(backlog.ErrForbidden, "this route needs a worker's token; start the worker again")
	}
	return w.Presence, nil
}

// Dismiss revokes the token of a worker that is leaving.
func (b *Board) Dismiss(w backlog.Presence) error {
	return b.Store.Update(func(tx *store.Tx) error { return tx.RemoveWorker(w.ID) })
}
