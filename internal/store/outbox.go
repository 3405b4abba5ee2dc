package store

import (
	"encoding/json"
	"errors"
	"strings"
	"time"
)

// A Parcel is something that a joined machine's server has yet to be told. One
// about an agent or a request has no body: what is sent is how that stands then.
type Parcel struct {
	ID      string // a kind, a space and a key
	Version int64
	Body    string
}

// The kinds of parcels.
const (
	AgentParcel   = "agent"
	RequestParcel = "request"
	ShareParcel   = "share"
)

// Split returns the parcel's kind and key.
func (p *Parcel) Split() (kind, key string) {
	kind, key, _ = strings.Cut(p.ID, " ")
	return kind, key
}

var parcels = newTable("outbox", 1, func(p *Parcel) []column {
	return []column{{"id", &p.ID}, {"version", &p.Version}, {"body", &p.Body}}
})

// SetLinked says whether each change to an agent or a request leaves a parcel, in the same transaction.
func (s *Store) SetLinked(linked bool) { s.linked.Store(linked) }

func (tx *Tx) postChanges() (err error) {
	for sid := range tx.changes.Agents {
		err = errors.Join(err, tx.post(AgentParcel, sid, ""))
	}
	for id := range tx.changes.Requests {
		err = errors.Join(err, tx.post(RequestParcel, id, ""))
	}
	return err
}

func (tx *Tx) post(kind, key, body string) error {
	return tx.exec(`INSERT INTO outbox (id, queued, version, body) VALUES (?, ?, 1, ?)
		ON CONFLICT (id) DO UPDATE SET version = outbox.version + 1, body = excluded.body`, kind+" "+key, tx.Now, body)
}

// PostShare leaves a parcel about the use of a team's quotas.
func (tx *Tx) PostShare(key string, share any) error {
	body, err := json.Marshal(share)
	if err != nil {
		return err
	}
	tx.changes.Machine("")
	return tx.post(ShareParcel, key, string(body))
}

// PostPresent leaves a parcel for each agent that has not finished, and each pending request.
func (tx *Tx) PostPresent() error {
	return tx.exec(`INSERT INTO outbox (id, queued, version, body) SELECT id, 0, 1, '' FROM (
		SELECT 'agent ' || sid AS id FROM agents WHERE state <> 'finished' UNION ALL SELECT 'request ' || id FROM requests WHERE settled = 0
	) AS present WHERE TRUE ON CONFLICT DO NOTHING`)
}

// Parcels returns up to n parcels: those of pending requests, and then the oldest.
func (r Reader) Parcels(n int) ([]*Parcel, error) {
	return parcels.list(r, "ORDER BY id NOT IN (SELECT 'request ' || id FROM requests WHERE settled = 0), queued LIMIT ?", n)
}

// CountParcels returns how many there are.
func (r Reader) CountParcels() (int, error) { return scalar[int](r, "SELECT COUNT(*) FROM outbox") }

// Delivered drops a parcel, unless there has been news for it since it was read.
func (tx *Tx) Delivered(p *Parcel) error {
	return tx.exec("DELETE FROM outbox WHERE id = ? AND version = ?", p.ID, p.Version)
}

// ForgetTeam drops all that is kept for a team's server.
func (tx *Tx) ForgetTeam() error {
	return tx.exec("DELETE FROM outbox; DELETE FROM team_holds; DELETE FROM task_runs WHERE task = ''; DELETE FROM switches WHERE name LIKE 'spent %'")
}

// TeamSpent reports whether the server last said that a bucket of a team's budget is spent.
func (r Reader) TeamSpent(bucket string) (bool, error) {
	return scalar[bool](r, "SELECT TRUE FROM switches WHERE name = ?", "spent "+bucket)
}

// SetTeamSpent notes what it has said.
func (tx *Tx) SetTeamSpent(bucket string, spent bool) error {
	if spent {
		return tx.exec("INSERT INTO switches (name) VALUES (?) ON CONFLICT DO NOTHING", "spent "+bucket)
	}
	return tx.exec("DELETE FROM switches WHERE name = ?", "spent "+bucket)
}

// obeyedLife is how long an order is known to have been carried out. A server that is restored sends old ones again.
const obeyedLife = 90 * 24 * time.Hour

// NoteObeyed notes that an order is being carried out, and reports whether it has been before.
func (tx *Tx) NoteObeyed(order string) (before bool, _ error) {
	if before, err := scalar[bool](tx.Reader, "SELECT TRUE FROM obeyed WHERE id = ?", order); before || err != nil {
		return before, err
	}
	return false, errors.Join(tx.exec("DELETE FROM obeyed WHERE at < ?", tx.Now.Add(-obeyedLife)), tx.exec("INSERT INTO obeyed (id, at) VALUES (?, ?)", order, tx.Now))
}

// TeamHold returns what the team's operators have done to an agent. It outlasts a reset.
func (r Reader) TeamHold(sid string) (Hold, error) {
	return scalar[Hold](r, "SELECT hold FROM team_holds WHERE sid = ?", sid)
}

// SetTeamHold notes that.
func (tx *Tx) SetTeamHold(sid string, hold Hold) error {
	if hold == "" {
		return tx.exec("DELETE FROM team_holds WHERE sid = ?", sid)
	}
	return tx.exec("INSERT INTO team_holds (sid, hold) VALUES (?, ?) ON CONFLICT (sid) DO UPDATE SET hold = excluded.hold WHERE team_holds.hold <> 'stopped'", sid, hold)
}
