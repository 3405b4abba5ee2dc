package gate

import (
	"context"
	"errors"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/quota"
	"agentboard/internal/spool"
	"agentboard/internal/store"
)

// anyWindow drops nothing from a bucket. A quota's window may have changed since a record was made.
const anyWindow = 100 * 365 * 24 * time.Hour

// Ingest moves the spool's records into the chain, and counts them against the quotas.
func (g *Gate) Ingest(ctx context.Context, records spool.Dir) error {
	err := records.Drain(ctx, func(name string, r spool.Record) error {
		r.Offline, r.Deployment = true, g.options.Deployment
		if r.Event != audit.Call || r.Decision == call.Allow {
			return errors.Join(spool.ErrDamaged, errors.New("not a verdict that is given offline"))
		}
		return g.store.Update(func(tx *store.Tx) error {
			if before, err := tx.NoteIngested(name); before || err != nil {
				return err
			}
			return g.ingest(tx, name, r)
		})
	})
	if err != nil {
		return err
	}
	return g.store.Update((*store.Tx).ForgetSpool)
}

func (g *Gate) ingest(tx *store.Tx, name string, r spool.Record) (err error) {
	var lost *lostAnswer
	if r.Sent {
		if lost, err = findLostAnswer(tx.Reader, r.Sid, r.Attempt, r.PayloadHash); err != nil {
			return err
		}
	}
	counted, err := lost.staysCounted(tx.Reader)
	if err == nil && !counted {
		if lost == nil && r.Sent && r.Attempt != "" {
			name = r.Attempt // which replaces a share that the broker drew and did not record
		}
		err = g.countOffline(tx, name, r)
	}
	if r.Decision != call.Deny { // it may have run
		err = errors.Join(err, noteSecret(tx, r.Sid, r.Effects))
	}
	if lost != nil {
		if r.Event = audit.Outcome; lost.Decision == r.Decision {
			return err
		}
	}
	return errors.Join(err, tx.Record(r.Entry))
}

// countOffline counts a call whatever the limit, since it is over.
func (g *Gate) countOffline(tx *store.Tx, shareKey string, r spool.Record) (err error) {
	at := tx.Now.Add(min(r.Time.Sub(tx.Now.Time()), 0))
	for bucket, amount := range r.Amounts {
		err = errors.Join(err, tx.Spend(quota.Hit{Key: bucket, Amount: max(amount, 0), Window: anyWindow}, at, callKey(r.Sid, r.PayloadHash)))
	}
	if g.book.Team() == nil || len(r.Draws) == 0 {
		return err
	}
	return errors.Join(err, tx.PostShare(shareKey, Share{Key: shareKey, Draws: r.Draws, Counting: Force, At: at}))
}
