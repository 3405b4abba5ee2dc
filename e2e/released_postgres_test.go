//go:build e2e

package e2e

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"agentboard/internal/pgtest"
	"agentboard/internal/released"
	"agentboard/internal/rig"
)

// Each release leaves a dump of its sample home after agentboard database copy.
func TestReleasedPostgreSQLDatabasesOpenWhole(t *testing.T) {
	forEachRelease(t, func(t *testing.T, r *rig.Rig, dir string) {
		database, dump := pgtest.Start(t), filepath.Join(dir, "postgres.sql")
		r.Env = append(r.Env, "AGENT_BOARD_DATABASE_URL="+database.URL)
		if _, err := os.Stat(dump); errors.Is(err, fs.ErrNotExist) && os.Getenv(released.Variable) != "" {
			r.Run("database", "copy")
			r.Must(os.WriteFile(dump, []byte(database.Dump()), 0o644))
			return
		}
		pgtest.Exec(t, database.URL, read(t, dump))
		r.Must(errors.Join(os.Remove(r.Home.Database()), os.RemoveAll(r.Home.Audit())))
		r.Serve()
		expectWhole(t, r, dir)
	})
}
