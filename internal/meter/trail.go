package meter

import (
	"cmp"
	"errors"
	"os"
	"strings"
	"sync"
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/gate"
	"agentboard/internal/roster"
	"agentboard/internal/store"
	"agentboard/internal/transcript"
)

// A trail is one agent's transcript, as it is being followed.
type trail struct {
	sid string

	// These are guarded by the meter.
	session string // the transcript of its session
	until   time.Time

	mu       sync.Mutex
	path     string // once the file is there
	seen     int64  // its size when it was last read
	labelled bool
}

// locate returns where an agent's transcript should be, or "".
func (m *Meter) locate(t *trail) string {
	m.mu.Lock()
	session := t.session
	m.mu.Unlock()
	if _, agentID, isSubagent := strings.Cut(t.sid, "/"); isSubagent {
		return transcript.SubagentPath(session, agentID)
	}
	return session
}

// errNoAgent says that an agent's first event has not been stored yet.
var errNoAgent = errors.New("no such agent")

func (m *Meter) read(t *trail) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	path := t.path
	if path == "" {
		path = m.locate(t)
	}
	info, err := os.Stat(path)
	if err != nil {
		t.path = "" // it is written some time after the first event, and can be moved
		return nil
	}
	if t.path = path; info.Size() == t.seen {
		return nil
	}
	if !t.labelled && roster.Session(t.sid) != t.sid {
		if meta, ok := transcript.ReadMeta(path); ok {
			err = m.store.Update(func(tx *store.Tx) error { return label(tx, t.sid, meta) })
			t.labelled = err == nil
		}
	}
	for more := true; more && err == nil && m.running.Err() == nil; {
		more, err = m.readBatch(t)
	}
	if err == nil { // or else the next look tries again
		t.seen = info.Size()
	} else if errors.Is(err, errNoAgent) {
		return nil
	}
	return err
}

// label gives a subagent its task and its parent, which for one in the
// foreground no event does until it has ended.
func label(tx *store.Tx, sid string, meta transcript.Meta) error {
	a, err := tx.Agent(sid)
	if a == nil {
		return cmp.Or(err, errNoAgent)
	}
	roster.Relabel(a, roster.Identity{Job: meta.Description, Model: cmp.Or(a.Model, meta.Model)})
	if meta.ParentID == "" {
		return tx.SaveAgent(a)
	}
	parent, err := tx.Agent(roster.SubagentSid(roster.Session(sid), meta.ParentID))
	if parent != nil {
		a.Hold, err = cmp.Or(parent.Hold, a.Hold), tx.Adopt(parent.Sid, sid)
	}
	return errors.Join(err, tx.SaveAgent(a))
}

func (m *Meter) readBatch(t *trail) (more bool, err error) {
	before, err := m.store.Read().Usage(t.sid)
	if err != nil {
		return false, err
	}
	batch, err := transcript.ReadUsage(t.path, before.ReadTo)
	if err != nil || batch.Offset == before.ReadTo {
		return false, err
	}
	prices := m.book.User().Prices
	err = m.store.Update(func(tx *store.Tx) error {
		a, err := tx.Agent(t.sid)
		if a == nil {
			return cmp.Or(err, errNoAgent)
		}
		more = batch.More
		var charges []gate.Charge
		for _, response := range batch.Responses {
			charge, err := m.count(tx, a, response, prices)
			if err != nil {
				return err
			} else if charge.Tokens > 0 {
				charges = append(charges, charge)
			}
			roster.Relabel(a, roster.Identity{Model: response.Use.Model})
		}
		usage, err := tx.Usage(a.Sid)
		usage.ReadTo = batch.Offset
		if err := errors.Join(err, tx.SaveUsage(usage), tx.SaveAgent(a), m.gate.Charge(tx, a, charges)); err != nil {
			return err
		}
		return m.interrupt(tx, a, batch)
	})
	return more, err
}

// count adds what is new in a response to the agent that it was first seen with.
func (m *Meter) count(tx *store.Tx, a *store.Agent, response transcript.Response, prices *cost.Prices) (gate.Charge, error) {
	counted, err := tx.Response(response.ID)
	if err != nil {
		return gate.Charge{}, err
	}
	charge := gate.Charge{At: tx.Now, Again: counted != nil}
	if counted == nil {
		// A session that is resumed after retention has dropped it is read from its start.
		if forgotten, err := tx.Forgotten(); err != nil || !response.Use.At.IsZero() && response.Use.At.Before(forgotten.Time()) {
			return charge, err
		}
		counted = &store.Response{ID: response.ID, Sid: a.Sid}
	}
	response.Use.Tokens = response.Use.Tokens.Max(counted.Tokens)
	added := response.Use.Tokens.Sub(counted.Tokens)
	if charge.Tokens = added.Total(); charge.Tokens == 0 {
		return charge, nil
	}
	if !response.Use.At.IsZero() {
		charge.At = min(tx.Now, store.Time(response.Use.At.UnixMicro()))
	}
	charge.Quote = prices.Quote(response.Use)
	charge.Quote.Cost = max(charge.Quote.Cost-counted.Cost, 0)
	counted.Tokens, counted.Cost = response.Use.Tokens, counted.Cost.Add(charge.Quote.Cost)

	spender, err := tx.Agent(counted.Sid)
	if err == nil {
		err = m.gate.Accrue(tx, cmp.Or(spender, a), response.Use.Model, charge.Tokens, charge.Quote)
	}
	if err != nil {
		return charge, err
	}
	usage, err := tx.Usage(counted.Sid)
	usage.Tokens = usage.Tokens.Add(added)
	usage.Add(charge.Tokens, charge.Quote)
	return charge, errors.Join(err, tx.SaveUsage(usage), tx.SaveResponse(counted))
}

// interrupt ends a turn that Esc has ended, of which there is no event.
func (m *Meter) interrupt(tx *store.Tx, a *store.Agent, batch transcript.Batch) error {
	switch {
	case batch.More || a.State != store.Working || !batch.Interrupted.After(a.TurnStarted.Time()):
		return nil
	case roster.IsSubagent(a):
		return m.gate.Dismiss(tx, a, roster.Stale)
	}
	return errors.Join(m.gate.EndTurn(tx, a.Sid), roster.Rest(tx, a, ""))
}
