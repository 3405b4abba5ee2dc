// Package store is the broker's database, and its only truth.
//
// Every change goes through [Store.Update]: the change and its audit entry are
// one transaction, and the bus hears of it only after the commit. A commit
// survives the death of the process; one made by [Store.UpdateDurably] also
// survives a loss of power.
//
// The database is SQLite, or PostgreSQL, which several brokers can share. Both
// run the same statements, and in both the transactions that write take turns.
package store

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"sync/atomic"

	"agentboard/internal/bus"
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	db   *sql.DB // for reading
	bus  *bus.Bus
	path string    // of a SQLite database
	pg   *postgres // nil for one

	mu     sync.Mutex // there is one writer, and waiting here is fair
	writer writer
	open   *group // a transaction that is left open for those who are about to join it

	joining    atomic.Int32 // calls of UpdateTogether that wait for mu
	onRecord   sync.Map     // its values are func(length int64)
	onStanding func(Reader) error
	preface    func(*Tx) error
	linked     atomic.Bool
	damage     atomic.Pointer[error]
}

// A writer is a database's way to change it. Its methods need the store's lock.
type writer interface {
	// begin gives tx its reader, once no other transaction can write.
	begin(tx *Tx, durably bool) error
	commit(tx *Tx) error
	rollback(tx *Tx)
	close()
}

// Open opens the database at path, or the one that [Point] has put in its
// place. It creates or migrates it as needed.
func Open(path string, b *bus.Bus) (*Store, error) {
	switch address, err := Address(path); {
	case err != nil:
		return nil, err
	case address != "":
		return OpenPostgres(address, b)
	}
	return openSQLite(path, b)
}

// OpenReadOnly opens an existing database, whether or not a broker has it.
func OpenReadOnly(path string) (*Store, error) {
	switch address, err := Address(path); {
	case err != nil:
		return nil, err
	case address != "":
		return readPostgres(address)
	}
	return readSQLite(path)
}

// Shared reports whether other brokers may use the database too.
func (s *Store) Shared() bool { return s.pg != nil }

// Close closes the database.
func (s *Store) Close() error {
	if s.pg != nil {
		s.pg.stopFollowing()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.commit(); s.writer != nil {
		s.writer.close()
	}
	return s.db.Close()
}

// A Tx is a transaction that writes. It reads its own changes.
type Tx struct {
	Reader
	// Now is the one time of everything that the transaction does.
	Now Time

	head        link            // the end of the chain; zero until it has been read
	recorded    bool            // it has added to the chain
	preface     func(*Tx) error // nil once it has run
	deleted     bool            // a payload
	standing    bool            // it has changed what [Store.OnStanding] is about
	stale       bool            // another broker has changed that
	agent       Agent           // the last one that it has read, unless it has saved one since
	changes     bus.Changes
	afterCommit []func()
}

// AfterCommit runs f if the transaction commits, before the next change begins.
func (tx *Tx) AfterCommit(f func()) { tx.afterCommit = append(tx.afterCommit, f) }

// Announce tells operators something if the transaction commits.
func (tx *Tx) Announce(kind, text string) {
	tx.changes.Notices = append(tx.changes.Notices, bus.Notice{Kind: kind, Text: text})
}

func (s *Store) grown(length int64) {
	for _, f := range s.onRecord.Range {
		f.(func(int64))(length)
	}
}

// OnStanding has f told when another broker may have changed the halt, a trust or the charter,
// which are kept in memory. No transaction goes on before f has returned.
func (s *Store) OnStanding(f func(Reader) error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.onStanding = f
}

// Read returns a reader whose every query sees the latest commit.
func (s *Store) Read() Reader { return s.reader(s.db) }

func (s *Store) reader(q querier) Reader {
	if s.pg != nil {
		return Reader{pgQuerier{q: q}}
	}
	return Reader{q}
}

// View runs look on one unchanging state of the database.
func (s *Store) View(look func(Reader) error) error {
	options := &sql.TxOptions{ReadOnly: true}
	if s.pg != nil {
		options.Isolation = sql.LevelRepeatableRead
	}
	tx, err := s.db.BeginTx(context.Background(), options)
	if err != nil {
		return err
	}
	return errors.Join(look(s.reader(tx)), tx.Rollback())
}

// Reset forgets every agent, request and quota counter. The chain stays, and so
// do the responses that have been counted, which would otherwise count again.
func (tx *Tx) Reset() error {
	unfinished, err := values[string](tx.Reader, "SELECT sid FROM agents WHERE state <> 'finished'")
	if err != nil {
		return err
	}
	for _, sid := range unfinished {
		tx.changes.Agent(sid) // for a team's server, which is not told "all"
	}
	tx.changes.All = true
	return tx.exec("DELETE FROM agents; DELETE FROM requests; DELETE FROM payloads; " +
		"DELETE FROM usage; DELETE FROM changes; DELETE FROM spending; DELETE FROM buckets; DELETE FROM raises; " +
		"UPDATE totals SET spawned = 0, done = 0, failed = 0, tokens = 0, cost = 0, estimates = 0")
}
