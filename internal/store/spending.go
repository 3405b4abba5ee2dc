package store

import (
	"math"
	"time"

	"agentboard/internal/quota"
)

// Spent returns what a quota's bucket has used within the window.
func (tx *Tx) Spent(bucket string, window time.Duration) (quota.Amount, error) {
	// The halves are summed apart because SQL's SUM fails where it overflows.
	var high, low int64
	err := tx.row(`SELECT COALESCE(SUM(amount >> 32), 0), COALESCE(SUM(amount & 4294967295), 0)
		FROM spending WHERE bucket = ? AND at >= ?`, bucket, tx.Now.Add(-window)).Scan(&high, &low)
	if high > (math.MaxInt64-low)>>32 {
		return math.MaxInt64, err
	}
	return quota.Amount(high<<32 + low), err
}

// Spend counts a use against its quota, and drops what has left the window.
func (tx *Tx) Spend(hit quota.Hit) error {
	if err := tx.exec("DELETE FROM spending WHERE bucket = ? AND at < ?", hit.Key, tx.Now.Add(-hit.Window)); err != nil {
		return err
	}
	return tx.exec("INSERT INTO spending (bucket, at, amount) VALUES (?, ?, ?)", hit.Key, tx.Now, int64(hit.Amount))
}
