package store

// A Change is one call's change to one file. Its texts are masked.
type Change struct {
	Sid    string `json:"-"`
	At     Time   `json:"at"`
	Path   string `json:"path"`
	Action string `json:"action"` // write or delete
	Cause  string `json:"cause"`  // the tool, or the command
	Diff   string `json:"diff"`   // empty if it is not known
}

var changes = newTable("changes", 6, func(c *Change) []column {
	return []column{{"sid", &c.Sid}, {"at", &c.At}, {"path", &c.Path}, {"action", &c.Action}, {"cause", &c.Cause}, {"diff", &c.Diff}}
})

// Changes returns an agent's unreviewed changes, oldest first.
func (r Reader) Changes(sid string) ([]*Change, error) {
	return changes.list(r, "WHERE sid = ? ORDER BY at", sid)
}

// CountChanges returns how many unreviewed changes an agent has made, and to how many files.
func (r Reader) CountChanges(sid string) (made, files int64, err error) {
	err = r.row("SELECT COUNT(*), COUNT(DISTINCT path) FROM changes WHERE sid = ?", sid).Scan(&made, &files)
	return made, files, err
}

// AddChange stores a change.
func (tx *Tx) AddChange(c *Change) error { return changes.add(tx, c) }

// ForgetChanges drops an agent's changes up to a time.
func (tx *Tx) ForgetChanges(sid string, upTo Time) error {
	return tx.exec("DELETE FROM changes WHERE sid = ? AND at <= ?", sid, upTo)
}
