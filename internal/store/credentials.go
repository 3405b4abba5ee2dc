package store

// Operator returns the name on an unexpired credential, or "".
func (r Reader) Operator(hash string) (string, error) {
	return scalar[string](r, "SELECT name FROM credentials WHERE hash = ? AND expires > ?", hash, Now())
}

// AddCredential stores a credential's hash. It replaces one of the same name.
func (tx *Tx) AddCredential(hash, name string, expires Time) error {
	if err := tx.RemoveCredential(name); err != nil {
		return err
	}
	return tx.exec("INSERT INTO credentials (hash, name, expires) VALUES (?, ?, ?)", hash, name, expires)
}

// RemoveCredential revokes a credential, and drops those that have expired.
func (tx *Tx) RemoveCredential(name string) error {
	return tx.exec("DELETE FROM credentials WHERE name = ? OR expires <= ?", name, tx.Now)
}
