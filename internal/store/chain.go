package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"

	"agentboard/internal/audit"
	"agentboard/internal/call"
)

type link struct {
	seq  int64
	hash string
}

// Record appends an entry to the audit chain. One with no time is given now.
func (tx *Tx) Record(e audit.Entry) error {
	if preface := tx.preface; preface != nil {
		tx.preface = nil
		if err := preface(tx); err != nil {
			return err
		}
	}
	if tx.head.hash == "" {
		row := tx.row("SELECT seq, hash FROM audit ORDER BY seq DESC LIMIT 1")
		if err := row.Scan(&tx.head.seq, &tx.head.hash); errors.Is(err, sql.ErrNoRows) {
			tx.head.hash = audit.Genesis
		} else if err != nil {
			return fmt.Errorf("read the end of the audit chain: %w", err)
		}
	}
	if e.Time.IsZero() {
		e.Time = tx.Now.Time()
	}
	line, hash := e.Seal(tx.head.seq+1, tx.head.hash)
	return tx.addLine(link{tx.head.seq + 1, hash}, e.Sid, Notable(e), line)
}

// Notable reports whether a person, a rule or a limit decided what an entry says.
func Notable(e audit.Entry) bool {
	if e.Event == audit.Risk && e.Risk != nil {
		return e.Risk.Verdict <= call.Ask
	}
	return e.Event != audit.Call || e.Decision == call.Deny || e.Decision == call.Allow && e.Source != "preset"
}

// RecordCheckpoint appends the entry that [audit.State.Sign] made.
func (tx *Tx) RecordCheckpoint(seq int64, line []byte, hash string) error {
	if err := tx.exec("INSERT INTO checkpoints (seq) VALUES (?)", seq); err != nil {
		return fmt.Errorf("note checkpoint %d: %w", seq, err)
	}
	return tx.addLine(link{seq, hash}, "", false, line)
}

func (tx *Tx) addLine(head link, sid string, notable bool, line []byte) error {
	if err := tx.exec("INSERT INTO audit (seq, hash, sid, notable, line) VALUES (?, ?, ?, ?, ?)", head.seq, head.hash, sid, notable, string(line)); err != nil {
		return fmt.Errorf("append audit entry %d: %w", head.seq, err)
	}
	tx.head, tx.recorded = head, true
	return nil
}

// OnRecord has f told the chain's length after each commit that adds to it, on any
// broker, until stop is called. The next transaction waits for f, so it must not block.
func (s *Store) OnRecord(f func(length int64)) (stop func()) {
	key := new(byte)
	s.onRecord.Store(key, f)
	return func() { s.onRecord.Delete(key) }
}

// WatchChain returns a channel that receives when the chain may have grown.
func (s *Store) WatchChain() (grown <-chan struct{}, stop func()) {
	wake := make(chan struct{}, 1)
	return wake, s.OnRecord(func(int64) {
		select {
		case wake <- struct{}{}:
		default:
		}
	})
}

// Preface has f run before each transaction's first entry, to record what must
// come before it.
func (s *Store) Preface(f func(*Tx) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.preface = f
}

// ChainStart returns the number of the first entry that has not been moved to an
// archive, or 0 if there is none.
func (r Reader) ChainStart() (int64, error) {
	return scalar[int64](r, "SELECT seq FROM audit ORDER BY seq LIMIT 1")
}

// ChainLength returns the number of the chain's last entry.
func (r Reader) ChainLength() (int64, error) {
	return scalar[int64](r, "SELECT seq FROM audit ORDER BY seq DESC LIMIT 1")
}

// Chain yields the lines after entry number after, each valid until the next.
func (r Reader) Chain(after int64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		rows, err := r.q.QueryContext(context.Background(), "SELECT line FROM audit WHERE seq > ? ORDER BY seq", after)
		if err != nil {
			yield(nil, err)
			return
		}
		defer rows.Close()
		var line sql.RawBytes
		for rows.Next() {
			if err := r.scan(rows, &line); !yield(line, err) || err != nil {
				return
			}
		}
		if err := rows.Err(); err != nil {
			yield(nil, err)
		}
	}
}

// A Query selects entries of the chain.
type Query struct {
	Sid     string   // one agent's, if set
	Notable bool     // only what a person, a rule or a limit decided
	Text    string   // that the entry holds
	Units   []string // of which it names one somewhere, if any are given
	Before  int64
	Limit   int
}

// History returns the entries that a query selects, newest first.
func (r Reader) History(q Query) ([]string, error) {
	clauses, args := "WHERE seq < ? AND LOWER(line) LIKE ? ESCAPE '!'", []any{q.Before, containing(q.Text)}
	if q.Sid != "" {
		clauses, args = clauses+" AND sid = ?", append(args, q.Sid)
	}
	within, units := naming(q.Units)
	clauses, args = clauses+within, append(args, units...)
	if q.Notable {
		clauses += " AND notable"
	}
	found, err := chainLines.list(r, clauses+" ORDER BY seq DESC LIMIT ?", append(args, q.Limit)...)
	lines := make([]string, len(found))
	for i, line := range found {
		lines[i] = *line
	}
	return lines, err
}

var chainLines = newTable("audit", 1, func(line *string) []column { return []column{{"line", line}} })

// NoteIngested notes that a spool file is being recorded, and reports whether it has been before.
func (tx *Tx) NoteIngested(name string) (before bool, _ error) {
	if before, err := scalar[bool](tx.Reader, "SELECT TRUE FROM ingested WHERE name = ?", name); before || err != nil {
		return before, err
	}
	return false, tx.exec("INSERT INTO ingested (name) VALUES (?)", name)
}

// ForgetSpool drops the names that NoteIngested keeps, once the files are gone.
func (tx *Tx) ForgetSpool() error { return tx.exec("DELETE FROM ingested") }
