//go:build e2e

package e2e

import (
	"os"
	"strings"
	"testing"

	"agentboard/internal/pgtest"
	"agentboard/internal/rig"
)

func TestDoctorTellsADatabaseThatIsAwayFromABrokenLog(t *testing.T) {
	t.Parallel()
	database := pgtest.Start(t)
	at := rig.StartTeam(t, database.URL, 1, nil).Replicas[0]
	equal(t, "troubles of a healthy server", diagnose(at).troubles(), "")
	contains(t, "the database", diagnose(at).of("database"), "ok: the PostgreSQL database postgres at 127.0.0.1")
	output, _ := at.Command("backup", t.TempDir()+"/copy").CombinedOutput()
	contains(t, "a backup", string(output), "pg_dump")

	pgtest.Exec(t, database.URL, "CREATE ROLE admin SUPERUSER LOGIN; ALTER ROLE agentboard NOLOGIN")
	contains(t, "a refused login", diagnose(at).of("database"), "PGPASSWORD")
	pgtest.Exec(t, strings.Replace(database.URL, "agentboard@", "admin@", 1), "ALTER ROLE agentboard LOGIN")

	database.Crash()
	away := diagnose(at)
	equal(t, "troubles with no database", away.troubles(), "database failure, broker failure")
	contains(t, "the broker", away.of("broker"), "mend the database")
	database.Resume()

	ready := func() bool { status, _ := at.Send("GET", "/readyz", nil); return status == 200 }
	at.Until("the database to be back", func() bool { _, err := at.Status(); return err == nil && ready() })
	pgtest.Exec(t, database.URL, "UPDATE turn SET format = format + 1")
	equal(t, "ready after a newer replica's migration", ready(), false)
	contains(t, "a newer database", diagnose(at).of("database"), "upgrade agentboard")
	pgtest.Exec(t, database.URL, "UPDATE turn SET format = format - 1")

	at.Run("stop")
	stopped := diagnose(at, "--fix")
	contains(t, "a stopped server", stopped.of("broker"), "start agentboard serve")
	equal(t, "repairs", len(stopped.Fixed), 0)
}

// The steps are those of docs/operations.md, with a database's copy in place of pg_dump's.
func TestServerIsRestoredToAnEarlierPoint(t *testing.T) {
	t.Parallel()
	database := pgtest.Start(t)
	other := strings.Replace(database.URL, "/postgres?", "/template1?", 1)
	team := rig.StartTeam(t, database.URL, 1, map[string]string{"policy.json": teamPolicy})
	at, m := team.Replicas[0], team.Join("laptop")
	awaitDelivery(t, at, m)
	at.Run("stop")
	pgtest.Exec(t, other, "CREATE DATABASE earlier TEMPLATE postgres")

	team.Serve(0)
	key := at.Run("audit", "key")
	m.Hook("PreToolUse", rig.Bash("ls after-the-backup")).Output()
	awaitDelivery(t, at, m)
	at.Run("stop")
	pgtest.Exec(t, other, "DROP DATABASE postgres WITH (FORCE)")
	pgtest.Exec(t, other, "ALTER DATABASE earlier RENAME TO postgres")
	awaitFinding(t, at, "chain", "failure", "give each replica a new home")

	at.Must(os.RemoveAll(at.Home.Audit()))
	team.Serve(0)
	at.Run("audit", "checkpoint")
	equal(t, "the log's key", at.Run("audit", "key"), key)
	awaitFinding(t, at, "chain", "ok: intact")
	hook := push(m, rig.Interactive)
	at.Decide(at.AwaitPending(1)[0].ID, "allow", "")
	hook.Expect("allow", "approved")
	contains(t, "the copy of the machine's log", awaitDelivery(t, at, m), "after-the-backup")
}
