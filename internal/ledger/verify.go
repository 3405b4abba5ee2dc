package ledger

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"agentboard/internal/audit"
	"agentboard/internal/home"
)

// Verify checks a home's whole log against its key and its last checkpoint, and
// against whatever else is known. A home that never had a log gives [ErrNoLog].
func Verify(dir home.Dir, known audit.Known) (audit.Report, error) {
	latest, err := Latest(dir) // before the log, which may grow meanwhile
	if err != nil {
		return audit.Report{}, err
	}
	known.Key = cmp.Or(known.Key, latest.Key)
	if n, err := audit.ParseNote(latest.Note); err == nil {
		known.Notes = append(slices.Clip(known.Notes), n)
	}
	report, err := known.Verify(ahead(Log(dir, 0)))
	if errors.Is(err, ErrNoLog) && len(known.Notes) > 0 {
		return known.Verify(func(func([]byte, error) bool) {})
	}
	if err == nil && report.Intact {
		err = CheckKey(dir, report.Signed)
	}
	return report, err
}

// CheckDatabase is [store.Store.Check] for a caller that has no store.
func CheckDatabase(dir home.Dir) error {
	s, err := open(dir)
	if err != nil {
		return err
	}
	defer s.Close()
	return s.Check()
}

// CheckKey fails if a home's log is signed up to some entry, and the home has no key.
func CheckKey(dir home.Dir, signed int64) error {
	if _, err := PublicKey(dir); err != nil && signed > 0 {
		return errKeyGone(dir)
	}
	return nil
}

func errKeyGone(dir home.Dir) error {
	return fmt.Errorf("the log is signed, but its key and last checkpoint are gone from %s, so a cut cannot be ruled out", dir.Audit())
}

// ending is how our line for an entry with some hash ends.
func ending(hash string) string { return `"hash":"` + hash + `"}` }
