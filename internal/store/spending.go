package store

import (
	"math"
	"time"

	"agentboard/internal/quota"
)

// Spent returns what a quota's bucket has used within the window.
func (tx *Tx) Spent(bucket string, window time.Duration) (quota.Amount, error) {
	// The bucket's sum, less what has left the window since the last Spend.
	var high, low int64
	err := tx.row(`SELECT COALESCE(SUM(high), 0), COALESCE(SUM(low), 0) FROM (
		SELECT high, low FROM buckets WHERE bucket = ?1 UNION ALL
		SELECT -(amount >> 32), -(amount & 4294967295) FROM spending WHERE bucket = ?1 AND at < ?2 AND counted
	) AS parts`, bucket, tx.Now.Add(-window)).Scan(&high, &low)
	if high > (math.MaxInt64-low)>>32 {
		return math.MaxInt64, err
	}
	return quota.Amount(high<<32 + low), err
}

// Spend counts a use against its quota, and drops what has left the window. A
// use that waits on a request names it, so that it can be taken back.
func (tx *Tx) Spend(hit quota.Hit, at Time, request string) error {
	if err := tx.exec("DELETE FROM spending WHERE bucket = ? AND at < ?", hit.Key, tx.Now.Add(-hit.Window)); err != nil {
		return err
	}
	return tx.exec("INSERT INTO spending (bucket, at, amount, request, counted) VALUES (?, ?, ?, ?, TRUE)", hit.Key, at, int64(hit.Amount), request)
}

// Count says whether what was spent for a request counts.
func (tx *Tx) Count(request string, counted bool) error {
	return tx.exec("UPDATE spending SET counted = ? WHERE request = ? AND request <> ''", counted, request)
}

// Unspend forgets what was spent under a name.
func (tx *Tx) Unspend(name string) error {
	return tx.exec("DELETE FROM spending WHERE request = ? AND request <> ''", name)
}

// Reassign makes what was last spent under some name a request's.
func (tx *Tx) Reassign(name, request string) error {
	return tx.exec(`UPDATE spending SET request = ?2 WHERE request = ?1 AND request <> ''
		AND at = (SELECT MAX(at) FROM spending WHERE request = ?1 AND request <> '')`, name, request)
}

// SpendNow dates what was spent for a request to this moment.
func (tx *Tx) SpendNow(request string) error {
	return tx.exec("UPDATE spending SET at = ? WHERE request = ? AND request <> ''", tx.Now, request)
}

// Raised returns by how much operators have raised a limit for now.
func (tx *Tx) Raised(key string) (quota.Amount, error) {
	return scalar[quota.Amount](tx.Reader, "SELECT COALESCE(SUM(amount), 0) FROM raises WHERE bucket = ? AND expires > ?", key, tx.Now)
}

// Raise raises a limit for a time.
func (tx *Tx) Raise(key string, by quota.Amount, life time.Duration) error {
	if err := tx.exec("DELETE FROM raises WHERE expires <= ?", tx.Now); err != nil {
		return err
	}
	return tx.exec("INSERT INTO raises (bucket, amount, expires) VALUES (?, ?, ?)", key, int64(by), tx.Now.Add(life))
}

// Halted reports whether every side effect is switched off.
func (r Reader) Halted() (bool, error) {
	return scalar[bool](r, "SELECT TRUE FROM switches WHERE name = 'halt'")
}

// SetHalted throws that switch.
func (tx *Tx) SetHalted(on bool) error {
	if tx.changes.All, tx.standing = true, true; on {
		return tx.exec("INSERT INTO switches (name) VALUES ('halt') ON CONFLICT DO NOTHING")
	}
	return tx.exec("DELETE FROM switches WHERE name = 'halt'")
}
