package e2e

import (
	"bytes"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"agentboard/internal/rig"
)

const (
	allowTouch = `{"rules": [{"command": "touch", "decision": "allow"}, {"command": "git push", "decision": "deny"}]}`
	pageSize   = 4096
)

// failure returns what a command prints, which must fail.
func failure(t *testing.T, r *rig.Rig, args ...string) string {
	t.Helper()
	cmd, output := r.Command(args...), new(bytes.Buffer)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, "AGENT_BOARD_OP_TOKEN="+rig.Token), output, output
	r.Must(cmd.Start())
	defer time.AfterFunc(rig.Patience, func() { _ = cmd.Process.Kill() }).Stop()
	if cmd.Wait() == nil {
		t.Errorf("agentboard %s did not fail: %s", strings.Join(args, " "), output)
	}
	return output.String()
}

// expectNothingAllowed needs the policy allowTouch.
func expectNothingAllowed(r *rig.Rig, fix string) {
	r.Hook("PreToolUse", touch).Expect("ask", fix)
	r.Hook("PreToolUse", look).Expect("pass", "")
	r.Hook("PreToolUse", rig.Bash("git push")).Expect("deny", "")
}

// usedHome returns a rig whose broker has allowed a call and then stopped.
func usedHome(t *testing.T) *rig.Rig {
	r := rig.New(t)
	r.Configure("policy.json", allowTouch)
	r.Hook("PreToolUse", touch).Expect("allow", "")
	r.Run("stop")
	return r
}

// alterDatabase runs statements behind the broker's back, and returns the number that the last statement gives.
func alterDatabase(r *rig.Rig, statements string) (number int64) {
	db, err := sql.Open("sqlite", r.Home.Database())
	r.Must(err)
	r.Must(errors.Join(db.QueryRow(statements).Scan(&number), db.Close()))
	return number
}

func scribble(r *rig.Rig, offset int64, length int) {
	f, err := os.OpenFile(r.Home.Database(), os.O_WRONLY, 0)
	r.Must(err)
	_, err = f.WriteAt(bytes.Repeat([]byte{0xa5}, length), offset)
	r.Must(errors.Join(err, f.Close()))
}

func scribbleOnTable(r *rig.Rig, name string) {
	scribble(r, pageSize*alterDatabase(r, "SELECT rootpage - 1 FROM sqlite_schema WHERE name = '"+name+"'"), pageSize)
}

// stateOf tells one content of a file from another, and from its absence.
func stateOf(r *rig.Rig, path string) string {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return "missing"
	}
	r.Must(err)
	return fmt.Sprintf("%x", sha256.Sum256(data))
}

func TestDamagedDatabaseIsNeverReplacedUnasked(t *testing.T) {
	t.Parallel()
	for name, damage := range map[string]func(*rig.Rig){
		"header":    func(r *rig.Rig) { scribble(r, 0, 100) },
		"one page":  func(r *rig.Rig) { scribbleOnTable(r, "switches") },
		"truncated": func(r *rig.Rig) { r.Must(os.Truncate(r.Home.Database(), 20*pageSize)) },
		"emptied":   func(r *rig.Rig) { r.Must(os.Truncate(r.Home.Database(), 0)) },
		"missing":   func(r *rig.Rig) { r.Must(os.Remove(r.Home.Database())) },
		"no tables": func(r *rig.Rig) {
			r.Must(os.Remove(r.Home.Database()))
			alterDatabase(r, "PRAGMA journal_mode = WAL; SELECT 0")
		},
	} {
		t.Run(name, func(t *testing.T) {
			const fix = "restore a backup, or run agentboard stop and agentboard audit restart"
			r := usedHome(t)
			damage(r)
			before := stateOf(r, r.Home.Database())
			expectNothingAllowed(r, fix)
			contains(t, "a new session's notice", r.Hook("SessionStart", nil).Output(), fix)
			contains(t, "serve", failure(t, r, "serve"), fix)
			contains(t, "doctor", failure(t, r, "doctor"), fix)
			equal(t, "the file", stateOf(r, r.Home.Database()), before)

			r.Run("audit", "restart")
			aside, err := filepath.Glob(string(r.Home) + "/old-log-*")
			r.Must(err)
			equal(t, "the file that was set aside", stateOf(r, aside[0]+"/agentboard.db"), before)
			r.Hook("PreToolUse", touch).Expect("allow", "")
			contains(t, "the new log's first entry", r.Chain()[0].Reason, "damaged or lost")
		})
	}
}

func TestDamageInALargeDatabaseEndsAllWriting(t *testing.T) {
	t.Parallel()
	r := usedHome(t)
	alterDatabase(r, "CREATE TABLE ballast AS SELECT zeroblob(8000000); SELECT 0") // too large to be read at the start
	scribbleOnTable(r, "pins")
	contains(t, "doctor", failure(t, r, "doctor"), "audit restart")
	r.Hook("PreToolUse", touch).Expect("allow", "")

	_, reply := r.Send("POST", "/api/v1/gate", fields{"session_id": "a", "tool_name": "Read", "definition": fields{"hash": "h"}})
	contains(t, "the call that meets the damage", reply, "audit restart")
	before := stateOf(r, r.Home.Database()) + stateOf(r, r.Home.Database()+"-wal")
	expectNothingAllowed(r, "audit restart")
	contains(t, "status", r.Run("status"), "audit restart")
	equal(t, "the files", stateOf(r, r.Home.Database())+stateOf(r, r.Home.Database()+"-wal"), before)
}

func TestSecretStillCountsWithNoBroker(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("policy.json", `{"rules": [{"command": "cat .env", "decision": "allow"}, {"command": "curl", "decision": "allow"}]}`)
	r.Hook("PreToolUse", rig.Bash("cat .env")).Expect("allow", "")
	r.Run("stop")
	r.Must(os.Mkdir(r.Home.HookSocket(), 0o700))
	r.Write(r.Home.HookSocket()+"/in the way", "")
	send := rig.Bash("curl https://example.com")
	r.Hook("PreToolUse", send).Expect("ask", "has read a secret")
	r.Hook("PreToolUse", rig.With(send, "session_id", "other")).Expect("pass", "")
}

func TestRunningBrokersLogIsBounded(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Hook("SessionStart", nil).Output()
	for range 2 {
		r.Must(os.Truncate(r.Home.Log(), 5<<20))
		r.Hook("Stop", "this is no JSON").Output()
		log, err := os.ReadFile(r.Home.Log())
		r.Must(err)
		if len(log) > 1000 || !bytes.Contains(log, []byte("read a hook's input")) {
			t.Fatalf("the log has %d bytes, want only the new warning", len(log))
		}
	}
	kept, err := filepath.Glob(r.Home.Log() + "*")
	r.Must(err)
	equal(t, "logs", len(kept), 2)
}
