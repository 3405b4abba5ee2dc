package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"agentboard/internal/home"
)

// ErrDamaged says that a SQLite database is damaged, or has gone from a home that had one.
var ErrDamaged = errors.New("the database is damaged or lost")

// smallDatabase is the size up to which reading every page keeps a start quick.
const smallDatabase = 4 << 20

func damaged(path string, cause error) error {
	return fmt.Errorf("%w: %s: %w; restore a backup, or run agentboard stop and agentboard audit restart, which sets it aside and starts an empty one", ErrDamaged, path, cause)
}

// explain adds the fix to an error of the disk or of the database's file.
func explain(path string, err error) error {
	code := 0
	if failed, ok := errors.AsType[*sqlite.Error](err); ok {
		code = failed.Code() & 0xff // without its detail
	}
	switch {
	case errors.Is(err, ErrDamaged):
	case code == sqlite3.SQLITE_CORRUPT, code == sqlite3.SQLITE_NOTADB:
		return damaged(path, err)
	case code == sqlite3.SQLITE_FULL, code == sqlite3.SQLITE_IOERR, errors.Is(err, syscall.ENOSPC):
		return fmt.Errorf("%w; free some space on the disk of %s, or check that disk", err, filepath.Dir(path))
	case code == sqlite3.SQLITE_READONLY, errors.Is(err, fs.ErrPermission), errors.Is(err, syscall.EROFS):
		return fmt.Errorf("%w; make %s* writable for this user", err, path)
	}
	return err
}

// hasLogBeside reports whether the database's home has the folder of a log's key and archives,
// which is made only once the tables are on the disk.
func hasLogBeside(path string) bool {
	_, err := os.Stat(home.Dir(filepath.Dir(path)).Audit())
	return err == nil
}

func wasUsed(path string) bool { return hasLogBeside(path) || sizeOf(path+"-wal") > 0 }

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

// checkPresent fails for a file that is missing or empty in a home that had a database. An empty
// one in its place would have forgotten every halt, stop and quota.
func checkPresent(path string) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) && wasUsed(path):
		return damaged(path, fs.ErrNotExist)
	case err == nil && info.Size() == 0 && wasUsed(path):
		return damaged(path, errors.New("the file is empty"))
	}
	return err
}

// inspect looks for damage in a database that is about to be written, without changing it.
func inspect(path string) error {
	s, err := readSQLite(path)
	if err == nil {
		defer s.Close()
		err = s.CheckIfSmall()
	}
	if !errors.Is(err, ErrDamaged) {
		return nil // a writer may get further, as by finishing what a crash left
	}
	return err
}

// CheckIfSmall is Check for a caller whom a hook waits for.
func (s *Store) CheckIfSmall() error {
	if sizeOf(s.path) > smallDatabase {
		return nil
	}
	return s.Check()
}

// Check reads every page of a SQLite database, and returns [ErrDamaged] if one is not as it should be.
func (s *Store) Check() error {
	if s.Shared() {
		return nil
	}
	finding, err := scalar[string](s.Read(), "PRAGMA quick_check(1)")
	if err == nil && finding != "ok" {
		return damaged(s.path, errors.New(finding[strings.LastIndex(finding, "\n")+1:]))
	}
	return explain(s.path, err)
}

// failed explains why a change failed. After damage has been met, no other is tried: it could spread.
func (s *Store) failed(err error) error {
	if err = explain(s.path, err); errors.Is(err, ErrDamaged) {
		s.damage.Store(&err)
	}
	return err
}

// Damage returns the damage that a change has met, or nil.
func (s *Store) Damage() error {
	if err := s.damage.Load(); err != nil {
		return *err
	}
	return nil
}
