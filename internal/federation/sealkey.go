package federation

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/mod/sumdb/note"

	"agentboard/internal/audit"
	"agentboard/internal/home"
)

// A sealKey signs a home's seals. It is not the log's key, since a collector need run no broker.
type sealKey struct {
	Private string `json:"private"`
	Public  string `json:"public"`
}

func sealKeyFile(dir home.Dir) string { return filepath.Join(dir.Federation(), "seal.key") }

// SealKey returns the public key of a home's seals, or "" if it has made none.
func SealKey(dir home.Dir) (string, error) {
	var key sealKey
	err := readJSON(sealKeyFile(dir), &key)
	return key.Public, err
}

// Sealer returns the key that signs a home's seals, and makes it the first time.
func Sealer(dir home.Dir) (audit.Signer, error) {
	path := sealKeyFile(dir)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := makeSealKey(path); err != nil {
			return audit.Signer{}, err
		}
	}
	var key sealKey
	if err := readJSON(path, &key); err != nil {
		return audit.Signer{}, err
	}
	signer, err := note.NewSigner(key.Private)
	if err != nil {
		return audit.Signer{}, errors.New("the key in " + path + " is damaged; restore it, or move it away to have a new one made")
	}
	return audit.Signer{Signer: signer, Key: key.Public}, nil
}

func makeSealKey(path string) error {
	private, public, err := note.GenerateKey(rand.Reader, "agentboard/fleet")
	if err != nil {
		return err
	}
	draft := path + "." + rand.Text()
	if err := saveJSON(draft, sealKey{private, public}); err != nil {
		return err
	}
	defer os.Remove(draft)
	// Unlike a rename, a link keeps the key of a command that was quicker.
	if err := os.Link(draft, path); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
