package ledger

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/mod/sumdb/note"

	"agentboard/internal/audit"
	"agentboard/internal/disk"
	"agentboard/internal/home"
)

// keyFile holds the private key on one line and the public key on the next. Its
// ending has the gate treat it as a secret in a backup too.
func keyFile(dir home.Dir) string { return filepath.Join(dir.Audit(), "signing.key") }

// latestFile holds a copy of the last checkpoint entry, or GENESIS before the first.
func latestFile(dir home.Dir) string { return filepath.Join(dir.Audit(), "checkpoint") }

// Signer returns a home's key. Before the broker has made one, the error is [fs.ErrNotExist].
func Signer(dir home.Dir) (audit.Signer, error) {
	text, err := os.ReadFile(keyFile(dir))
	if err != nil {
		return audit.Signer{}, fmt.Errorf("read the log's key: %w", err)
	}
	if keys := strings.Fields(string(text)); len(keys) == 2 {
		if signer, err := note.NewSigner(keys[0]); err == nil {
			return audit.Signer{Signer: signer, Key: keys[1]}, nil
		}
	}
	return audit.Signer{}, fmt.Errorf("the log's key in %s is damaged", keyFile(dir))
}

// PublicKey returns the key that verifies a home's checkpoints. Before the broker
// has made one, the error is [fs.ErrNotExist].
func PublicKey(dir home.Dir) (string, error) {
	signer, err := Signer(dir)
	return signer.Key, err
}

// newKey returns the text of a key's file.
func newKey() (string, error) {
	private, public, err := note.GenerateKey(rand.Reader, "agentboard/"+strings.ToLower(rand.Text()[:8]))
	return private + "\n" + public + "\n", err
}

func makeKey(dir home.Dir) error {
	pair, err := newKey()
	if err != nil {
		return err
	}
	return saveKey(dir, pair)
}

// saveKey gives a home its key. The checkpoint's file is written first, so a key
// without one shows that it was deleted.
func saveKey(dir home.Dir, pair string) error {
	// Not MkdirAll, which would bring back a home that was deleted.
	if err := os.Mkdir(dir.Audit(), 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	if err := keep(dir, audit.Genesis); err != nil {
		return err
	}
	return disk.WriteFile(keyFile(dir), []byte(pair), 0o600)
}

func keep(dir home.Dir, line string) error {
	return disk.WriteFile(latestFile(dir), []byte(line+"\n"), 0o600)
}

// Latest returns the chain's state as of the last checkpoint that the broker has
// kept, with the home's public key. It is the zero State in a home with no key yet.
func Latest(dir home.Dir) (audit.State, error) {
	key, keyErr := PublicKey(dir)
	line, err := os.ReadFile(latestFile(dir))
	empty := string(line) == audit.Genesis+"\n"
	if errors.Is(keyErr, fs.ErrNotExist) && (empty || errors.Is(err, fs.ErrNotExist)) {
		return audit.State{}, nil
	} else if keyErr != nil || empty {
		return audit.State{Key: key}, keyErr
	}
	v := audit.Verifier{State: audit.State{Key: key}, Midway: true}
	if v.Add(line) != nil || v.Signed == 0 {
		return v.State, fmt.Errorf("the last checkpoint, in %s, is missing or damaged, so a cut cannot be ruled out", latestFile(dir))
	}
	return v.State, nil
}
