package federation

import (
	"crypto/rand"
	"crypto/subtle"
	"fmt"
	"strings"

	"golang.org/x/mod/sumdb/note"

	"agentboard/internal/store"
)

// An enrolment lets one deployment write one chain.
type enrolment struct {
	Key       string `json:"key"`
	TokenHash string `json:"token_sha256,omitempty"` // empty once it is revoked
}

func (e enrolment) admits(token string) bool {
	return subtle.ConstantTimeCompare([]byte(store.HashOf(token)), []byte(e.TokenHash)) == 1
}

// enrolment returns the zero value for a name that was never enrolled.
func (f Folder) enrolment(name string) (e enrolment, err error) {
	if err = checkName(name); err == nil {
		err = readJSON(f.aside(name, enrolmentSuffix), &e)
	}
	return e, err
}

// Enroll pins a deployment's public key to a name, and returns a token that
// replaces any before it. A name keeps its first key.
func (f Folder) Enroll(name, key string) (token string, err error) {
	key = strings.TrimSpace(key)
	if _, err := note.NewVerifier(key); err != nil {
		return "", fmt.Errorf("that is not a public key (%w); agentboard audit key prints it on the deployment", err)
	}
	was, err := f.enrolment(name)
	if err != nil {
		return "", err
	}
	if was.Key != "" && was.Key != key {
		return "", fmt.Errorf("%s is pinned to another key; a new key has a new chain, so enroll it under a new name", name)
	}
	if err := f.create(); err != nil {
		return "", err
	}
	token = "abf_" + rand.Text()
	return token, saveJSON(f.aside(name, enrolmentSuffix), enrolment{key, store.HashOf(token)})
}

// Revoke ends a deployment's token. Its chain stays, and its name stays taken.
func (f Folder) Revoke(name string) error {
	was, err := f.enrolment(name)
	if err != nil {
		return err
	} else if was.Key == "" {
		return fmt.Errorf("%s is not enrolled in %s", name, f)
	}
	return saveJSON(f.aside(name, enrolmentSuffix), enrolment{Key: was.Key})
}
