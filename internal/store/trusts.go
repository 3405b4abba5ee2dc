package store

// A Trust is the version of a project's files that an operator has read and accepted.
type Trust struct {
	Project  string
	Folder   string
	Hash     string
	Files    map[string]string
	Operator string
	Created  Time
}

var trusts = newTable("trusts", 6, func(t *Trust) []column {
	return []column{
		{"project", &t.Project}, {"folder", &t.Folder}, {"hash", &t.Hash}, {"files", asJSON{&t.Files}},
		{"operator", &t.Operator}, {"created", &t.Created},
	}
})

// Trusts returns every trust.
func (r Reader) Trusts() ([]*Trust, error) { return trusts.list(r, "") }

// SetTrust replaces a project's trust; nil revokes it.
func (tx *Tx) SetTrust(project string, t *Trust) error {
	tx.standing = true
	if err := tx.exec("DELETE FROM trusts WHERE project = ?", project); err != nil || t == nil {
		return err
	}
	return trusts.add(tx, t)
}
