// Package operator tells a person from an agent.
//
// The two usually share an OS user, so a file that one can read proves nothing.
// A person either holds a token, of which only the hash is stored, or sits at a
// terminal that no agent started. A browser gets its token for a one-time code,
// which exists only in memory.
package operator

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"maps"
	"sync"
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

	mu    sync.Mutex
	fixed string          // the hash of AGENT_BOARD_OP_TOKEN
	codes map[string]code // by hash
}

type code struct {
	origin  string
	expires time.Time
}

// NewKeys returns the keys that are kept in s.
func NewKeys(s *store.Store, g *gate.Gate) *Keys {
	return &Keys{store: s, gate: g, codes: make(map[string]code)}
}

func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// Fix makes token an operator's, in place of the one fixed before; the empty
// token only revokes that. It is stored, so that it still works on the broker
// that a waiting hook starts after a crash.
func (k *Keys) Fix(token string) error {
	return k.store.Update(func(tx *store.Tx) error {
		if token == "" {
			return tx.RemoveCredential(fixedName)
		}
		k.mu.Lock()
		defer k.mu.Unlock()
		k.fixed = digest(token)
		return tx.AddCredential(k.fixed, fixedName, tx.Now.Add(tokenLife))
	})
}

// Identify returns the name of a token's holder, or "".
func (k *Keys) Identify(token string) (string, error) {
	if token == "" {
		return "", nil
	}
	hash := digest(token)
	k.mu.Lock()
	fixed := k.fixed
	k.mu.Unlock()
	if hash == fixed {
		return fixedName, nil
	}
	return k.store.Read().Operator(hash)
}

// NewCode returns a one-time code. Its origin says who asked, for the record.
func (k *Keys) NewCode(origin string) string {
	k.mu.Lock()
	defer k.mu.Unlock()
	maps.DeleteFunc(k.codes, func(_ string, c code) bool { return time.Now().After(c.expires) })
	text := rand.Text()
	k.codes[digest(text)] = code{origin, time.Now().Add(CodeLife)}
	return text
}

// Login trades a code for a token. The login is recorded and announced.
func (k *Keys) Login(text string) (token string, err error) {
	k.mu.Lock()
	c, ok := k.codes[digest(text)]
	delete(k.codes, digest(text))
	k.mu.Unlock()
	if !ok || time.Now().After(c.expires) {
		return "", ErrBadCode
	}
	token = rand.Text()
	name := "board-" + digest(token)[:8]
	news := name + " signed in with a link from " + c.origin
	err = k.store.UpdateDurably(func(tx *store.Tx) error {
		tx.Announce(string(audit.Login), news)
		return errors.Join(tx.AddCredential(digest(token), name, tx.Now.Add(tokenLife)), tx.Record(k.gate.OperatorEntry(audit.Login, name, news)))
	})
	if err != nil {
		return "", err
	}
	return token, nil
}

// Logout revokes an operator's token, unless it is the one that serve was given.
func (k *Keys) Logout(name string) error {
	if name == fixedName {
		return nil
	}
	return k.store.UpdateDurably(func(tx *store.Tx) error { return tx.RemoveCredential(name) })
}
