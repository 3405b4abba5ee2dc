package ledger

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"strings"

	"agentboard/internal/audit"
	"agentboard/internal/bus"
	"agentboard/internal/canon"
	"agentboard/internal/disk"
	"agentboard/internal/home"
	"agentboard/internal/store"
)

// shareKey gives a home the key of a shared database, which the first of its brokers
// makes. A key that was put into the home beforehand stays out of the database.
func (k *Keeper) shareKey() error {
	var pair string
	err := k.store.Update(func(tx *store.Tx) (err error) {
		if pair, err = tx.SigningKey(); pair != "" || err != nil {
			return err
		}
		if signed, err := tx.CheckpointFrom(0); signed > 0 || err != nil {
			return errors.Join(err, fmt.Errorf("the other brokers sign with a key that is not in the database; copy their audit folder to %s", k.home.Audit()))
		}
		if pair, err = newKey(); err != nil {
			return err
		}
		return tx.SetSigningKey(pair)
	})
	if err != nil {
		return err
	}
	return saveKey(k.home, pair)
}

// export writes a shared database's chain to a file.
func export(s *store.Store, path string) error {
	return disk.WriteStream(path, 0o600, func(w io.Writer) error {
		for line, err := range s.Read().Chain(0) {
			if err == nil {
				_, err = fmt.Fprintf(w, "%s\n", line)
			}
			if err != nil {
				return err
			}
		}
		return nil
	})
}

// Move copies a home's SQLite database, with the entries in its archives, into an empty
// PostgreSQL one, and has the home use that. No broker may be running. It returns how
// many rows each table has.
func Move(dir home.Dir, address string, withKey bool) (map[string]int64, error) {
	if current, err := store.Address(dir.Database()); err != nil || current != "" {
		return nil, errors.Join(err, errors.New("this home uses PostgreSQL already"))
	}
	if report, err := Verify(dir, audit.Known{}); err != nil {
		return nil, err
	} else if !report.Intact {
		return nil, errors.New("the log does not verify, so it is not copied; " + Remedy)
	}
	key, err := os.ReadFile(keyFile(dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	} else if !withKey {
		key = nil
	}
	counts, err := copyInto(dir, address, string(key))
	if err != nil {
		return nil, err
	}
	if err := os.Rename(dir.Database(), dir.Database()+".copied"); err != nil {
		return nil, err
	}
	return counts, store.Point(dir.Database(), address)
}

func copyInto(dir home.Dir, address, key string) (map[string]int64, error) {
	if err := store.CheckAddress(address); err != nil {
		return nil, err
	}
	from, err := store.Open(dir.Database(), new(bus.Bus)) // which brings its format up to date
	if err != nil {
		return nil, err
	}
	defer from.Close()
	to, err := store.OpenPostgres(address, new(bus.Bus))
	if err != nil {
		return nil, err
	}
	defer to.Close()
	start, err := from.Read().ChainStart()
	if err != nil {
		return nil, err
	}
	return from.CopyInto(to, archivedRows(dir, start), key)
}

func archivedRows(dir home.Dir, start int64) iter.Seq2[store.Archived, error] {
	return func(yield func(store.Archived, error) bool) {
		if start <= 1 {
			return
		}
		for line, err := range archived(dir, 0, start) {
			var e struct {
				audit.Entry
				Seq  int64
				Hash string
			}
			if err == nil {
				err = readEntry(line, &e)
			}
			if !yield(store.Archived{Seq: e.Seq, Hash: e.Hash, Sid: e.Sid, Line: strings.TrimSpace(string(line)), Notable: e.Event != audit.Checkpoint && store.Notable(e.Entry)}, err) {
				return
			}
		}
	}
}

// readEntry leaves out the payload, which may hold what Go's JSON does not.
func readEntry(line []byte, entry any) error {
	value, err := canon.ParseExcept(line, "payload")
	if err != nil {
		return err
	}
	return json.Unmarshal(canon.AppendStrict(nil, value), entry)
}
