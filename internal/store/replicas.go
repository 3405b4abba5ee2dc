package store

import (
	"errors"
	"slices"
	"time"
)

// waitLife is far longer than any caller's grace.
const waitLife = 10 * time.Minute

// HearWaiters tells the other brokers that callers wait here for some requests.
func (s *Store) HearWaiters(requests []string) error {
	return s.aside(func(tx *Tx) (err error) {
		for _, id := range slices.Sorted(slices.Values(requests)) { // in one order, or two brokers could deadlock
			err = errors.Join(err, tx.exec("INSERT INTO waits (request, heard) VALUES (?, ?) ON CONFLICT (request) DO UPDATE SET heard = excluded.heard", id, tx.Now))
		}
		return err
	})
}

// ForgetWaiters drops what nobody will ask for again.
func (s *Store) ForgetWaiters() error {
	return s.aside(func(tx *Tx) error { return tx.exec("DELETE FROM waits WHERE heard < ?", tx.Now.Add(-waitLife)) })
}

// LastWaited returns when a caller was last waiting for a request, or 0.
func (r Reader) LastWaited(request string) (Time, error) {
	return scalar[Time](r, "SELECT heard FROM waits WHERE request = ?", request)
}

// SigningKey returns the key that a shared database's brokers sign with, or "".
func (r Reader) SigningKey() (string, error) {
	return scalar[string](r, "SELECT pair FROM signing_key")
}

// SetSigningKey stores that key.
func (tx *Tx) SetSigningKey(pair string) error {
	return errors.Join(tx.exec("DELETE FROM signing_key"), tx.exec("INSERT INTO signing_key (pair) VALUES (?)", pair))
}

// Charter returns the team's files that are in force, as JSON, or "".
func (r Reader) Charter() (string, error) {
	return scalar[string](r, "SELECT body FROM charters ORDER BY place DESC LIMIT 1")
}

// HadCharter reports whether the files with a hash have ever been in force.
func (r Reader) HadCharter(hash string) (bool, error) {
	return scalar[bool](r, "SELECT TRUE FROM charters WHERE hash = ?", hash)
}

// SetCharter puts files in force. Of those before, only the hashes are kept.
func (tx *Tx) SetCharter(hash, body string) error {
	tx.changes.All, tx.standing = true, true
	return errors.Join(tx.exec("UPDATE charters SET body = '' WHERE body <> ''"),
		tx.exec(`INSERT INTO charters (hash, place, body) SELECT ?1, COALESCE(MAX(place), 0) + 1, ?2 FROM charters WHERE TRUE
			ON CONFLICT (hash) DO UPDATE SET place = excluded.place, body = excluded.body`, hash, body))
}
