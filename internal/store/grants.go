package store

import (
	"fmt"

	"agentboard/internal/grant"
)

// A Grant is a person's standing approval of calls like one that they approved.
type Grant struct {
	ID       string      `json:"id"`
	Project  string      `json:"project"`
	Scope    grant.Scope `json:"scope"`
	Sid      string      `json:"sid,omitempty"` // of its one agent, if it has one
	Rule     grant.Rule  `json:"rule"`
	Text     string      `json:"text"` // the rule as it was shown
	Operator string      `json:"operator"`
	Created  Time        `json:"created"`
	Expires  Time        `json:"expires,omitempty"` // 0 for never
}

var grants = newTable("grants", 9, func(g *Grant) []column {
	return []column{
		{"id", &g.ID}, {"project", &g.Project}, {"scope", &g.Scope}, {"sid", &g.Sid}, {"rule", asJSON{&g.Rule}},
		{"text", &g.Text}, {"operator", &g.Operator}, {"created", &g.Created}, {"expires", &g.Expires},
	}
})

// A grant with an end is void if it dates from the future, since the clock has then gone back.
var inForce = fmt.Sprintf("WHERE (expires = 0 OR expires > ?1 AND created - %d <= ?1) ", clockSlack.Microseconds())

// Grants returns every grant that is in force, oldest first.
func (r Reader) Grants() ([]*Grant, error) { return grants.list(r, inForce+"ORDER BY created", Now()) }

// GrantsFor returns the grants that are in force for an agent in a project.
func (r Reader) GrantsFor(project, sid string) ([]*Grant, error) {
	return grants.list(r, inForce+"AND project = ?2 AND sid IN ('', ?3) ORDER BY created", Now(), project, sid)
}

// AddGrant stores a grant, and drops those that have expired.
func (tx *Tx) AddGrant(g *Grant) error {
	if err := tx.exec("DELETE FROM grants WHERE expires BETWEEN 1 AND ?", tx.Now); err != nil {
		return err
	}
	return grants.add(tx, g)
}

// RemoveGrant deletes a grant.
func (tx *Tx) RemoveGrant(id string) error { return tx.exec("DELETE FROM grants WHERE id = ?", id) }

// NoteSecret remembers that a session has read a secret. A reset does not undo it.
func (tx *Tx) NoteSecret(session string) error {
	return tx.exec("INSERT INTO secret_readers (session) VALUES (?) ON CONFLICT DO NOTHING", session)
}

// HasReadSecret reports whether a session has read a secret.
func (r Reader) HasReadSecret(session string) (bool, error) {
	return scalar[bool](r, "SELECT TRUE FROM secret_readers WHERE session = ?", session)
}
