// Package operator tells a person from an agent.
//
// The two usually share an OS user, so a file that one can read proves nothing.
// A person either holds a token, of which only the hash is stored, or sits at a
// terminal that no agent started. A browser gets its token for a one-time code,
// and with it the [Identity] of whoever asked for the code.
//
// Whoever runs the broker is its administrator, and issues named tokens to
// others. Nothing is cached, so a revocation holds at once, on every replica.
package operator

import (
	"cmp"
	"crypto/rand"
	"errors"
	"strings"
	"sync/atomic"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/gate"
	"agentboard/internal/store"
)

const (
	// CodeLife is how long a one-time code can be used.
	CodeLife  = 5 * time.Minute
	tokenLife = 30 * 24 * time.Hour

	// fixedName is the operator who holds AGENT_BOARD_OP_TOKEN.
	fixedName = "token"
)

// ErrBadCode is the answer to a code that is wrong, used or too old.
var ErrBadCode = errors.New("this link has been used or has expired; run /board or agentboard board for a new one")

// Keys issues and checks credentials. It is safe for concurrent use.
type Keys struct {
	store *store.Store
	gate  *gate.Gate
	fixed atomic.Value // the hash of AGENT_BOARD_OP_TOKEN
}

// NewKeys returns the keys that are kept in s.
func NewKeys(s *store.Store, g *gate.Gate) *Keys { return &Keys{store: s, gate: g} }

// Fix makes token the administrator's, in place of the one fixed before; the empty
// token only revokes that. It is stored, so that it still works on the broker
// that a waiting hook starts after a crash. Replicas each keep their own.
func (k *Keys) Fix(token string) error {
	if k.fixed.Store(store.HashOf(token)); k.store.Shared() {
		return nil
	}
	return k.store.Update(func(tx *store.Tx) error {
		if token == "" {
			return tx.RemoveCredential(fixedName)
		}
		return tx.AddCredential(&store.Credential{Hash: store.HashOf(token), Name: fixedName, Expires: tx.Now.Add(tokenLife)})
	})
}

// Identify returns a token's holder, or nobody.
func (k *Keys) Identify(token string) (Identity, error) {
	hash, read := store.HashOf(token), k.store.Read()
	switch {
	case token == "":
		return Identity{}, nil
	case hash == k.fixed.Load():
		return Administrator(fixedName), nil
	case strings.HasPrefix(token, Prefix):
		t, err := read.TokenWithHash(hash)
		return holderOf(t), err
	}
	c, err := read.Credential(hash)
	if c == nil || c.Name == fixedName && k.store.Shared() { // which came with a copied database
		return Identity{}, err
	}
	return lender(read, c)
}

// lender returns whose rights a credential has.
func lender(r store.Reader, c *store.Credential) (Identity, error) {
	if c.Token == "" {
		return Administrator(c.Name), nil
	}
	t, err := r.Token(c.Token)
	return holderOf(t), err
}

// NewCode returns a one-time code that signs a browser in as by.
func (k *Keys) NewCode(by Identity) (string, error) {
	if !by.Admin && !by.Named() {
		return "", errors.New("nobody asked for the link")
	}
	code := rand.Text()
	return code, k.store.Update(func(tx *store.Tx) error {
		return tx.AddCode(&store.Credential{Hash: store.HashOf(code), Name: by.Name, Token: by.ID, Expires: tx.Now.Add(CodeLife)})
	})
}

// Login trades a code for a token. The login is recorded and announced.
func (k *Keys) Login(code string) (token string, err error) {
	c, err := k.store.Read().Code(store.HashOf(code), CodeLife) // a wrong one does not get to wait for the writer
	if c == nil {
		return "", cmp.Or(err, ErrBadCode)
	}
	token = rand.Text()
	login := &store.Credential{Hash: store.HashOf(token), Name: "board-" + store.HashOf(token)[:8], Token: c.Token}
	err = k.store.UpdateDurably(func(tx *store.Tx) error {
		used, err := tx.UseCode(c.Hash)
		who, readErr := lender(tx.Reader, login)
		if !used || !who.Known() {
			return cmp.Or(err, readErr, ErrBadCode)
		}
		news := login.Name + " signed in with a link from " + c.Name
		if who.Named() {
			news = who.Name + " signed in a browser, " + login.Name
		}
		tx.Announce(string(audit.Login), news)
		login.Expires = tx.Now.Add(tokenLife)
		return errors.Join(tx.AddCredential(login), tx.Record(k.gate.OperatorEntry(audit.Login, who.Name, news)))
	})
	if err != nil {
		return "", err
	}
	return token, nil
}

// Logout revokes a browser's token. It leaves every other kind alone.
func (k *Keys) Logout(token string) error {
	c, err := k.store.Read().Credential(store.HashOf(token))
	if c == nil || c.Name == fixedName {
		return err
	}
	return k.store.UpdateDurably(func(tx *store.Tx) error { return tx.RemoveCredential(c.Name) })
}
