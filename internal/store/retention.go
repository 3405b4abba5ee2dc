package store

import (
	"errors"
	"time"
)

// Entry returns one line of the chain, or "".
func (r Reader) Entry(seq int64) (string, error) {
	return scalar[string](r, "SELECT line FROM audit WHERE seq = ?", seq)
}

// CheckpointFrom returns the number of the first checkpoint entry from seq on, or 0.
func (r Reader) CheckpointFrom(seq int64) (int64, error) {
	return scalar[int64](r, "SELECT seq FROM checkpoints WHERE seq >= ? ORDER BY seq LIMIT 1", seq)
}

// DropEntries deletes the chain's entries before seq.
func (tx *Tx) DropEntries(seq int64) error {
	return errors.Join(tx.exec("DELETE FROM audit WHERE seq < ?", seq), tx.exec("DELETE FROM checkpoints WHERE seq < ?", seq))
}

// DropChain deletes the whole chain, so that the next entry starts a new one.
func (tx *Tx) DropChain() error {
	tx.head = link{}
	return tx.exec("DELETE FROM audit; DELETE FROM checkpoints; DELETE FROM rule_files; DELETE FROM signing_key")
}

// Forget deletes some of the requests that were settled, and of the agents that
// were last active, before a time. It reports whether there may be more. An agent
// that is held, or whose changes await review, stays.
func (tx *Tx) Forget(before Time) (more bool, err error) {
	const batch = 200 // the gate waits for the transaction
	old, err := requests.list(tx.Reader, "WHERE settled BETWEEN 1 AND ? AND status <> ? LIMIT ?", before, Pending, batch)
	for _, r := range old {
		err = errors.Join(err, tx.exec("DELETE FROM requests WHERE id = ?", r.ID))
	}
	if err != nil || len(old) > 0 {
		return err == nil, err
	}
	sid, err := scalar[string](tx.Reader, `SELECT sid FROM agents a WHERE state <> 'working' AND last_activity < ? AND unreviewed = 0 AND hold = ''
		AND NOT EXISTS (SELECT 1 FROM requests WHERE sid = a.sid) AND NOT EXISTS (SELECT 1 FROM agents WHERE parent_sid = a.sid) LIMIT 1`, before)
	if err != nil || sid == "" {
		return false, err
	}
	for _, table := range []string{"agents", "usage", "responses", "changes"} {
		err = errors.Join(err, tx.exec("DELETE FROM "+table+" WHERE sid = ?", sid))
	}
	tx.changes.All = true
	return true, errors.Join(err, tx.exec("UPDATE forgotten SET up_to = ? WHERE up_to < ?", before, before))
}

// ForgetUnseen bounds what the gate remembers in order to ask: pins, and the sessions that have read a
// secret. Forgetting loosens it, so one goes only if it was last seen before a time and is not among the
// latest keep. A pin with a change that nobody has accepted stays, as does a session that has an agent.
func (tx *Tx) ForgetUnseen(before Time, keep int) error {
	const hasAgent = `(EXISTS (SELECT 1 FROM agents WHERE sid = session)
		OR EXISTS (SELECT 1 FROM agents WHERE sid > session || '/' AND sid < session || '0'))`
	beyond := func(table string) string {
		return "DELETE FROM " + table + " WHERE seen < ? AND seen <= (SELECT seen FROM " + table + " ORDER BY seen DESC LIMIT 1 OFFSET ?)"
	}
	return errors.Join(
		tx.exec("UPDATE pins SET seen = ? WHERE seen = 0", tx.Now),
		tx.exec("UPDATE secret_readers SET seen = ? WHERE seen = 0 OR seen < ? AND "+hasAgent, tx.Now, tx.Now.Add(-24*time.Hour)),
		tx.exec(beyond("pins")+" AND flagged IN ('', accepted)", before, keep),
		tx.exec(beyond("secret_readers"), before, keep),
	)
}

var bucketNames = newTable("spending", 1, func(name *string) []column { return []column{{"bucket", name}} })

// StaleBuckets returns the quota buckets that hold use from before a time.
func (r Reader) StaleBuckets(before Time) ([]*string, error) {
	return bucketNames.list(r, "WHERE at < ? GROUP BY bucket", before)
}

// ForgetSpending deletes a bucket's use from before a time, and the bucket if that is all.
func (tx *Tx) ForgetSpending(bucket string, before Time) error {
	return errors.Join(tx.exec("DELETE FROM spending WHERE bucket = ? AND at < ?", bucket, before),
		tx.exec("DELETE FROM buckets WHERE bucket = ?1 AND NOT EXISTS (SELECT 1 FROM spending WHERE bucket = ?1)", bucket))
}

// Forgotten returns the time before which a response may have been counted even
// though it is no longer listed.
func (r Reader) Forgotten() (Time, error) { return scalar[Time](r, "SELECT up_to FROM forgotten") }

// A RuleFile is one of the user's files, as the chain last recorded it.
type RuleFile struct{ Name, Hash string }

var ruleFiles = newTable("rule_files", 1, func(f *RuleFile) []column { return []column{{"name", &f.Name}, {"hash", &f.Hash}} })

// RuleFiles returns the files that the chain has recorded.
func (r Reader) RuleFiles() ([]*RuleFile, error) { return ruleFiles.list(r, "") }

// SaveRuleFile stores a file's hash, which is empty once it has gone.
func (tx *Tx) SaveRuleFile(f *RuleFile) error { return ruleFiles.put(tx, f) }
