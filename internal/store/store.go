// Package store is the broker's database, and its only truth.
//
// Every change goes through [Store.Update]: the change and its audit entry are
// one transaction, and the bus hears of it only after the commit. A commit
// survives the death of the process; one made by [Store.UpdateDurably] also
// survives a loss of power.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"sync"
	"time"

	_ "modernc.org/sqlite" // the driver

	"agentboard/internal/bus"
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	path string
	db   *sql.DB
	bus  *bus.Bus

	mu     sync.Mutex // SQLite has one writer, and waiting here is fair
	writer *writer
	head   link        // the end of the chain; zero until it has been read
	scrub  *time.Timer // set while the write-ahead log holds a deleted payload

	onRecord []func(length int64)
	preface  func(*Tx) error
}

// maxConnections is the writer and a few readers.
const maxConnections = 4

const busyMillis = "5000"

// Open opens the database at path, creating or migrating it as needed.
func Open(path string, b *bus.Bus) (*Store, error) {
	// SQLite gives its journal files the mode of the database.
	f, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, err
	}
	if err := f.Close(); err != nil {
		return nil, err
	}
	s, err := connect(path, "rw")
	if err != nil {
		return nil, err
	}
	s.bus = b
	conn, err := s.db.Conn(context.Background())
	if err == nil {
		s.writer = &writer{conn, make(map[string]*sql.Stmt)}
		err = s.migrate()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), s.Close())
	}
	return s, nil
}

// OpenReadOnly opens an existing database, whether or not a broker has it.
func OpenReadOnly(path string) (*Store, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	return connect(path, "ro")
}

func connect(path, mode string) (*Store, error) {
	name := url.URL{Scheme: "file", Path: path, RawQuery: url.Values{
		"mode": {mode},
		// A payload is deleted once its request is settled, and should then be gone.
		"_pragma": {"busy_timeout(" + busyMillis + ")", "synchronous(NORMAL)", "secure_delete(ON)", "journal_size_limit(8388608)"},
	}.Encode()}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(maxConnections)
	db.SetMaxIdleConns(maxConnections)
	if _, err := schemaVersion(db); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), db.Close())
	}
	return &Store{path: path, db: db}, nil
}

// Close closes the database.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.scrub != nil {
		s.scrub.Stop()
	}
	if s.writer != nil {
		s.writer.close()
	}
	return s.db.Close()
}

// A Tx is a transaction that writes. It reads its own changes.
type Tx struct {
	Reader
	// Now is the one time of everything that the transaction does.
	Now Time

	head        link
	preface     func(*Tx) error // nil once it has run
	deleted     bool            // a payload
	changes     bus.Changes
	afterCommit []func()
}

// AfterCommit runs f if the transaction commits, before the next one begins.
func (tx *Tx) AfterCommit(f func()) { tx.afterCommit = append(tx.afterCommit, f) }

// Announce tells operators something if the transaction commits.
func (tx *Tx) Announce(kind, text string) {
	tx.changes.Notices = append(tx.changes.Notices, bus.Notice{Kind: kind, Text: text})
}

// Update runs change in a transaction, and commits it unless change fails.
func (s *Store) Update(change func(*Tx) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.update(change)
}

// UpdateDurably is Update, but returns only once the disk has the change.
func (s *Store) UpdateDurably(change func(*Tx) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	writer := Reader{s.writer.conn} // this pragma acts when it is prepared, not when it is run
	if err := writer.exec("PRAGMA synchronous = FULL"); err != nil {
		return err
	}
	// If this fails, later commits are only slower.
	defer func() { _ = writer.exec("PRAGMA synchronous = NORMAL") }()
	return s.update(change)
}

// update needs s.mu.
func (s *Store) update(change func(*Tx) error) error {
	tx := &Tx{Reader: Reader{s.writer}, Now: Now(), head: s.head, preface: s.preface}
	if err := tx.exec("BEGIN IMMEDIATE"); err != nil {
		return fmt.Errorf("begin a transaction: %w", err)
	}
	committed := false
	defer func() {
		if !committed {
			s.head = link{}
			_ = tx.exec("ROLLBACK") // fails only if SQLite has rolled back already
		}
	}()
	if err := change(tx); err != nil {
		return err
	}
	if err := tx.exec("COMMIT"); err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	if tx.head != s.head {
		for _, f := range s.onRecord {
			f(tx.head.seq)
		}
	}
	committed, s.head = true, tx.head
	for _, f := range tx.afterCommit {
		f()
	}
	s.bus.Publish(tx.changes)
	if tx.deleted && s.scrub == nil {
		s.scrub = time.AfterFunc(scrubDelay, s.scrubLog)
	}
	return nil
}

// scrubDelay lets one scrub serve many decisions, and keeps it off their path.
const scrubDelay = 2 * time.Second

// scrubLog empties the write-ahead log. It does not wait for a reader, since
// the gate would wait too; it tries again later.
func (s *Store) scrubLog() {
	s.mu.Lock()
	defer s.mu.Unlock()
	conn, busy := Reader{s.writer.conn}, false
	if conn.exec("PRAGMA busy_timeout = 0") == nil {
		_ = conn.row("PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, new(int), new(int)) // the next scrub makes up for a failure
		_ = conn.exec("PRAGMA busy_timeout = " + busyMillis)
	}
	if s.scrub = nil; busy {
		s.scrub = time.AfterFunc(scrubDelay, s.scrubLog)
	}
}

// Read returns a reader whose every query sees the latest commit.
func (s *Store) Read() Reader { return Reader{s.db} }

// View runs look on one unchanging state of the database.
func (s *Store) View(look func(Reader) error) error {
	tx, err := s.db.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return err
	}
	return errors.Join(look(Reader{tx}), tx.Rollback())
}

// Reset forgets every agent, request and quota counter. The chain stays, and so
// do the responses that have been counted, which would otherwise count again.
func (tx *Tx) Reset() error {
	tx.changes.All = true
	return tx.exec("DELETE FROM agents; DELETE FROM requests; DELETE FROM payloads; " +
		"DELETE FROM usage; DELETE FROM changes; DELETE FROM buckets; DELETE FROM spending; DELETE FROM raises; " +
		"UPDATE totals SET spawned = 0, done = 0, failed = 0, tokens = 0, cost = 0, estimates = 0")
}
