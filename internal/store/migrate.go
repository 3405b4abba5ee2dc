package store

import (
	"embed"
	"fmt"
	"io/fs"
)

// Migrations run in the order of their names, and a released one never changes.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

func migrations() []string {
	names, _ := fs.Glob(migrationFiles, "migrations/*.sql") // fails only on a bad pattern
	return names
}

// schemaVersion returns how many migrations the database has had.
func schemaVersion(q querier) (int, error) {
	version, err := scalar[int](Reader{q}, "PRAGMA user_version")
	if known := len(migrations()); err == nil && version > known {
		err = fmt.Errorf("it has format %d, from a newer agentboard than this one (format %d); upgrade agentboard", version, known)
	}
	return version, err
}

func (s *Store) migrate() error {
	version, err := schemaVersion(s.writer.conn)
	if err != nil {
		return err
	}
	if err := (Reader{s.writer.conn}).exec("PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	for i, name := range migrations()[version:] {
		script, err := migrationFiles.ReadFile(name)
		if err != nil {
			return err
		}
		err = s.Update(func(tx *Tx) error {
			return tx.exec(fmt.Sprintf("%s; PRAGMA user_version = %d", script, version+i+1))
		})
		if err != nil {
			return fmt.Errorf("apply %s: %w", name, err)
		}
	}
	return nil
}
