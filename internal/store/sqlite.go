package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"time"

	_ "modernc.org/sqlite" // the driver

	"agentboard/internal/bus"
)

const (
	// sqliteConnections is the writer and a few readers.
	sqliteConnections = 4
	busyMillis        = "5000"
	// scrubDelay lets one scrub serve many decisions, and keeps it off their path.
	scrubDelay = 2 * time.Second
)

func openSQLite(path string, b *bus.Bus) (*Store, error) {
	if err := checkPresent(path); errors.Is(err, ErrDamaged) {
		return nil, err
	}
	// SQLite gives its journal files the mode of the database.
	f, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return nil, explain(path, err)
	}
	if err := cmp.Or(f.Close(), inspect(path)); err != nil {
		return nil, err
	}
	s, err := connectSQLite(path, "rw")
	if err != nil {
		return nil, err
	}
	s.bus = b
	conn, err := s.db.Conn(context.Background())
	if err == nil {
		s.writer = &sqliteWriter{preparer: preparer{conn: conn, prepared: make(map[string]*sql.Stmt)}, store: s}
		err = s.migrateSQLite(Reader{conn})
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), s.Close())
	}
	return s, nil
}

func readSQLite(path string) (*Store, error) {
	if err := checkPresent(path); err != nil {
		return nil, err
	}
	return connectSQLite(path, "ro")
}

func connectSQLite(path, mode string) (*Store, error) {
	name := url.URL{Scheme: "file", Path: path, RawQuery: url.Values{
		"mode": {mode},
		// A payload is deleted once its request is settled, and should then be gone.
		"_pragma": {"busy_timeout(" + busyMillis + ")", "synchronous(NORMAL)", "secure_delete(ON)", "temp_store(MEMORY)", "journal_size_limit(8388608)"},
	}.Encode()}
	db, err := sql.Open("sqlite", name.String())
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(sqliteConnections)
	db.SetMaxIdleConns(sqliteConnections)
	format, err := formatOf(Reader{db}, sqliteFormat)
	if err == nil && format == 0 && hasLogBeside(path) {
		err = damaged(path, errors.New("it has no tables")) // they were still in its journal
	}
	if err = explain(path, err); err != nil && !errors.Is(err, ErrDamaged) {
		err = fmt.Errorf("open %s: %w", path, err)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &Store{path: path, db: db}, nil
}

// A sqliteWriter is the one connection that changes the database.
type sqliteWriter struct {
	preparer
	store   *Store
	head    link        // as the last commit left it
	durable bool        // the connection waits for the disk
	scrub   *time.Timer // set while the write-ahead log holds a deleted payload
}

func (w *sqliteWriter) begin(tx *Tx, durably bool) error {
	if durably != w.durable {
		// This pragma acts when it is prepared, not when it is run.
		if err := (Reader{w.conn}).exec("PRAGMA synchronous = " + map[bool]string{true: "FULL", false: "NORMAL"}[durably]); err != nil {
			return err
		}
		w.durable = durably
	}
	tx.Reader, tx.head, w.failed = Reader{&w.preparer}, w.head, nil
	return tx.exec("BEGIN IMMEDIATE")
}

func (w *sqliteWriter) commit(tx *Tx) error {
	if err := tx.exec("COMMIT"); err != nil {
		return err
	}
	if w.head = tx.head; tx.deleted && w.scrub == nil {
		w.scrub = time.AfterFunc(scrubDelay, w.scrubLog)
	}
	return nil
}

func (w *sqliteWriter) rollback(tx *Tx) {
	w.head = link{}
	_ = tx.exec("ROLLBACK") // fails only if SQLite has rolled back already
}

func (w *sqliteWriter) close() {
	if w.scrub != nil {
		w.scrub.Stop()
	}
	w.preparer.close()
}

// scrubLog empties the write-ahead log. It does not wait for a reader, since
// the gate would wait too; it tries again later.
func (w *sqliteWriter) scrubLog() {
	w.store.mu.Lock()
	defer w.store.mu.Unlock()
	w.store.commit()
	conn, busy := Reader{w.conn}, false
	if conn.exec("PRAGMA busy_timeout = 0") == nil {
		_ = conn.row("PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, new(int), new(int)) // the next scrub makes up for a failure
		_ = conn.exec("PRAGMA busy_timeout = " + busyMillis)
	}
	if w.scrub = nil; busy {
		w.scrub = time.AfterFunc(scrubDelay, w.scrubLog)
	}
}

// Sync returns once the disk has every commit so far. Unlike [Store.UpdateDurably]
// it holds up no transaction.
func (s *Store) Sync() error {
	if s.Shared() {
		return nil // each commit has waited for it
	}
	// Closing a file drops this process's locks on it, but SQLite holds none on this one.
	return syncFile(s.path + "-wal")
}

// CopyTo writes one state of the database to a new file, while others write to it.
func (s *Store) CopyTo(path string) error {
	if s.Shared() {
		return errors.New("this home's data is in PostgreSQL; copy that with pg_dump")
	}
	if err := os.WriteFile(path, nil, 0o600); err != nil {
		return err
	}
	if err := s.Read().exec("VACUUM INTO ?", path); err != nil {
		return err
	}
	return syncFile(path)
}

func syncFile(path string) error {
	f, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(f.Sync(), f.Close())
}
