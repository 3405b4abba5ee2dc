package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// Migrations run in the order of their names, and a released one never changes.
// What only one kind of database can run is in a file of the same name in its folder.
//
//go:embed migrations
var migrationFiles embed.FS

func migrations() []string {
	names, _ := fs.Glob(migrationFiles, "migrations/*.sql") // fails only on a bad pattern
	return names
}

// script returns a migration for one kind of database.
func script(name, kind string) string {
	common, _ := migrationFiles.ReadFile(name)
	own, _ := migrationFiles.ReadFile(path.Join("migrations", kind, path.Base(name))) // most have none
	return string(common) + string(own)
}

// The queries for how many migrations a database has had.
const (
	sqliteFormat   = "PRAGMA user_version"
	postgresFormat = "SELECT format FROM turn"
)

func formatOf(r Reader, query string) (int, error) {
	format, err := scalar[int](r, query)
	if err != nil {
		return 0, err
	}
	return format, checkFormat(format)
}

// Usable fails if the database is away, or if another broker has migrated it beyond this one.
func (s *Store) Usable() (err error) {
	if s.Shared() {
		_, err = formatOf(s.Read(), postgresFormat)
	} else {
		_, err = s.Read().ChainLength()
	}
	return err
}

var knownFormat = len(migrations())

func checkFormat(format int) error {
	if format > knownFormat {
		return fmt.Errorf("it has format %d, from a newer agentboard than this one (format %d); upgrade agentboard", format, knownFormat)
	}
	return nil
}

func (s *Store) migrateSQLite(conn Reader) error {
	format, err := formatOf(conn, sqliteFormat)
	if err != nil {
		return err
	}
	if err := conn.exec("PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	for i, name := range migrations()[format:] {
		err := s.Update(func(tx *Tx) error {
			return tx.exec(fmt.Sprintf("%s; %s = %d", script(name, "sqlite"), sqliteFormat, format+i+1))
		})
		if err != nil {
			return fmt.Errorf("apply %s: %w", name, err)
		}
	}
	return nil
}

// postgresTypes makes columns behave as SQLite's: text sorts by its bytes.
var postgresTypes = strings.NewReplacer(" TEXT", ` TEXT COLLATE "C"`, " INTEGER", " BIGINT", " BLOB", " BYTEA")

// turnTable has the one row that a transaction locks in order to write.
const turnTable = `SELECT pg_advisory_xact_lock(hashtext('agentboard migration'), hashtext(current_schema()));
	CREATE TABLE IF NOT EXISTS turn (format INTEGER NOT NULL, standing BIGINT NOT NULL);
	INSERT INTO turn SELECT 0, 0 WHERE NOT EXISTS (SELECT FROM turn)`

// migratePostgres applies all that is missing in one transaction, while the other brokers wait.
func (s *Store) migratePostgres() error {
	tx, err := s.db.BeginTx(context.Background(), nil)
	if err != nil {
		return err
	}
	raw := Reader{tx} // a script has no arguments, and may have question marks
	if err := raw.exec(turnTable); err != nil {
		return errors.Join(err, tx.Rollback())
	}
	format, err := formatOf(raw, postgresFormat+" FOR UPDATE")
	if err != nil {
		return errors.Join(err, tx.Rollback())
	}
	for _, name := range migrations()[format:] {
		if err := raw.exec(postgresTypes.Replace(script(name, "postgres")) + "; UPDATE turn SET format = format + 1"); err != nil {
			return errors.Join(fmt.Errorf("apply %s: %w", name, err), tx.Rollback())
		}
	}
	return tx.Commit()
}
