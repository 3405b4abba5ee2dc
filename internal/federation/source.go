package federation

import (
	"bytes"
	"errors"
	"io/fs"
	"iter"
	"os"

	"agentboard/internal/home"
	"agentboard/internal/ledger"
)

// readAhead is how much of a home's log is read at a time.
const readAhead = 8 * batchBytes

// A Source yields a log's entries after a number, each valid until the next. If
// retention has deleted the next one, it starts at a later checkpoint.
type Source func(after int64) iter.Seq2[[]byte, error]

// File returns the source of an export.
func File(path string) Source {
	return func(after int64) iter.Seq2[[]byte, error] {
		return func(yield func([]byte, error) bool) {
			var number int64
			for line, err := range ledger.File(path) {
				if line = trimmed(line); err == nil && len(line) == 0 {
					continue
				}
				if number == 0 {
					number = numberBefore(line, 0)
				}
				if number++; (number > after || err != nil) && !yield(line, err) {
					return
				}
			}
		}
	}
}

// Own returns the source of a home's log, which lines reads from its database.
//
// It holds no transaction open while entries are sent. And it syncs the database
// first: an entry that a power cut took back after it was sent would be a fork.
func Own(dir home.Dir, lines Source) Source {
	return func(after int64) iter.Seq2[[]byte, error] {
		return func(yield func([]byte, error) bool) {
			for at, more := after, true; more; {
				var entries [][]byte
				var err error
				if entries, more, err = readSome(lines(at)); err == nil && len(entries) > 0 {
					at, err = numberBefore(entries[0], at)+int64(len(entries)), syncJournal(dir)
				}
				if err != nil {
					yield(nil, err)
					return
				}
				for _, entry := range entries {
					if !yield(entry, nil) {
						return
					}
				}
			}
		}
	}
}

func readSome(lines iter.Seq2[[]byte, error]) (entries [][]byte, more bool, err error) {
	size := 0
	for line, err := range lines {
		if err != nil {
			return nil, false, err
		}
		if entries, size = append(entries, bytes.Clone(line)), size+len(line); size >= readAhead {
			return entries, true, nil
		}
	}
	return entries, false, nil
}

// syncJournal makes every commit durable. SQLite holds no lock on this file, so
// closing it drops none.
func syncJournal(dir home.Dir) error {
	journal, err := os.Open(dir.Database() + "-wal")
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return errors.Join(journal.Sync(), journal.Close())
}
