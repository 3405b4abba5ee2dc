package store

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"time"
)

// HashOf returns what is kept in place of a token or a one-time code.
func HashOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// A Token is a named token, without its secret.
type Token struct {
	ID      string   `json:"id"`
	Hash    string   `json:"-"`
	Name    string   `json:"name"`
	Kind    string   `json:"kind"`
	Role    string   `json:"role"`
	Units   []string `json:"units"`
	Issuer  string   `json:"issued_by"`
	Created Time     `json:"created"`
	Expires Time     `json:"expires"` // 0 for never
}

// Expired reports whether the token's time is over.
func (t *Token) Expired(now Time) bool { return t.Expires != 0 && t.Expires <= now }

var tokens = newTable("tokens", 8, func(t *Token) []column {
	return []column{
		{"id", &t.ID}, {"hash", &t.Hash}, {"name", &t.Name}, {"kind", &t.Kind}, {"role", &t.Role}, {"units", asJSON{&t.Units}},
		{"issuer", &t.Issuer}, {"created", &t.Created}, {"expires", &t.Expires},
	}
})

// Token returns a named token, or nil. It may have expired.
func (r Reader) Token(id string) (*Token, error) { return tokens.first(r, "WHERE id = ?", id) }

// TokenWithHash returns a named token, or nil. It may have expired.
func (r Reader) TokenWithHash(hash string) (*Token, error) {
	return tokens.first(r, "WHERE hash = ?", hash)
}

// Tokens returns the named tokens, expired ones included, by name.
func (r Reader) Tokens() ([]*Token, error) { return tokens.list(r, "ORDER BY name, created") }

// AddToken stores a named token.
func (tx *Tx) AddToken(t *Token) error { return tokens.add(tx, t) }

// RemoveToken revokes a named token, with its logins, links and workers.
func (tx *Tx) RemoveToken(id string) error {
	tx.changes.Task("")
	return errors.Join(
		tx.exec("DELETE FROM tokens WHERE id = ?", id),
		tx.exec("DELETE FROM credentials WHERE token = ?", id),
		tx.exec("DELETE FROM codes WHERE token = ?", id),
		tx.exec("DELETE FROM workers WHERE id IN (SELECT worker FROM enlistments WHERE token = ?)", id),
	)
}

// A Credential is a browser's login, a code for one, or the token that serve was given.
type Credential struct {
	Hash    string
	Name    string // for a code, who asked for it
	Token   string // the id of the named token whose rights it has; empty for the administrator's
	Expires Time
}

func credentialTable(name, nameColumn string) *table[Credential] {
	return newTable(name, 1, func(c *Credential) []column {
		return []column{{"hash", &c.Hash}, {nameColumn, &c.Name}, {"token", &c.Token}, {"expires", &c.Expires}}
	})
}

var credentials, codes = credentialTable("credentials", "name"), credentialTable("codes", "origin")

// Credential returns an unexpired credential, or nil.
func (r Reader) Credential(hash string) (*Credential, error) {
	return credentials.first(r, "WHERE hash = ? AND expires > ?", hash, Now())
}

// AddCredential stores a credential. It replaces one of the same name.
func (tx *Tx) AddCredential(c *Credential) error {
	if err := tx.RemoveCredential(c.Name); err != nil {
		return err
	}
	return credentials.add(tx, c)
}

// RemoveCredential revokes a credential, and drops those that have expired.
func (tx *Tx) RemoveCredential(name string) error {
	return tx.exec("DELETE FROM credentials WHERE name = ? OR expires <= ?", name, tx.Now)
}

// Code returns an unexpired one-time code, or nil. One with more than its life left dates from before the clock went back.
func (r Reader) Code(hash string, life time.Duration) (*Credential, error) {
	return codes.first(r, "WHERE hash = ? AND expires > ? AND expires < ?", hash, Now(), Now().Add(life+clockSlack))
}

// AddCode stores a one-time code, and drops those that have expired.
func (tx *Tx) AddCode(c *Credential) error {
	return errors.Join(tx.exec("DELETE FROM codes WHERE expires <= ?", tx.Now), codes.add(tx, c))
}

// UseCode deletes a code, and reports whether this transaction was the one to do so.
func (tx *Tx) UseCode(hash string) (bool, error) {
	return scalar[bool](tx.Reader, "DELETE FROM codes WHERE hash = ? RETURNING TRUE", hash)
}

// Enlister returns the id of the named token that enlisted a worker, or "".
func (r Reader) Enlister(worker string) (string, error) {
	return scalar[string](r, "SELECT token FROM enlistments WHERE worker = ?", worker)
}

// AddEnlistment ties a worker to a named token, and forgets the workers that have gone.
func (tx *Tx) AddEnlistment(worker, token string) error {
	return errors.Join(
		tx.exec("DELETE FROM enlistments WHERE worker NOT IN (SELECT id FROM workers)"),
		tx.exec("INSERT INTO enlistments (worker, token) VALUES (?, ?)", worker, token),
	)
}
