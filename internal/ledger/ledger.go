// Package ledger keeps a home's audit log as a whole: the chain in the database,
// and in the folder audit/ its key, its latest checkpoint and its archives.
//
// A [Keeper] runs in the broker, and signs and archives. It signs only a tree that
// extends the one it signed last, which it keeps outside the database. All else
// here reads, with or without a broker.
package ledger

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"

	"agentboard/internal/home"
	"agentboard/internal/store"
)

// ErrNoLog says that a home has no database.
var ErrNoLog = errors.New("there is no log")

// Log is [Lines] for a caller that has no store. A negative after yields only so
// many of the latest entries.
func Log(dir home.Dir, after int64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		s, err := open(dir)
		if err != nil {
			yield(nil, err)
			return
		}
		defer s.Close()
		from := after
		if after < 0 {
			length, err := s.Read().ChainLength()
			if err != nil {
				yield(nil, err)
				return
			}
			from = max(length+after, 0)
		}
		Lines(dir, s, from)(yield)
	}
}

func open(dir home.Dir) (*store.Store, error) {
	s, err := store.OpenReadOnly(dir.Database())
	if errors.Is(err, fs.ErrNotExist) && errors.Is(err, store.ErrDamaged) {
		err = fmt.Errorf("%w, since %w", ErrNoLog, err)
	} else if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w in %s; the broker starts one when it first runs", ErrNoLog, dir)
	}
	return s, err
}

// Lines yields the whole log after an entry number, archives included, each line
// valid until the next. If retention has deleted the entry that comes next, it
// starts at the oldest that is left, which is a checkpoint: see [audit.Verifier.Midway].
func Lines(dir home.Dir, s *store.Store, after int64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		more := true
		pass := func(lines iter.Seq2[[]byte, error]) {
			for line, err := range lines {
				if more = yield(line, err) && err == nil; !more {
					return
				}
			}
		}
		// Entries leave the database only after their archive is written, so one view
		// of it, and then the archives, miss nothing.
		err := s.View(func(r store.Reader) error {
			start, err := r.ChainStart()
			if err != nil {
				return err
			}
			if after+1 < start {
				pass(archived(dir, after, start))
			}
			if more {
				pass(r.Chain(after))
			}
			return nil
		})
		if err != nil && more {
			yield(nil, err)
		}
	}
}
