package program_test

import (
	"context"
	"database/sql"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"agentboard/internal/call"
	"agentboard/internal/shell"
	"agentboard/internal/shell/shelltest"
)

// passesAsPure reports whether a script is taken to do nothing but read, and no file but those given.
func passesAsPure(program, script string, files int) bool {
	for _, part := range shell.Analyze(program+" "+call.Quote(script), shelltest.Env()) {
		if !part.OnlyReads() || len(part.Paths) > files {
			return false
		}
	}
	return !strings.Contains(script, "\x00")
}

// In its sandbox, GNU sed refuses to compile a script that runs a command or opens a file.
func FuzzSed(f *testing.F) {
	reachesOut := func(script string) bool {
		cmd := exec.Command("sed", "--sandbox", "-n", "-e", script)
		cmd.Env = []string{"LC_ALL=C.UTF-8"}
		said, _ := cmd.CombinedOutput() // most scripts are wrong in some other way
		return strings.Contains(string(said), "disabled in sandbox")
	}
	if !reachesOut("w x") {
		f.Skip("this needs GNU sed")
	}
	for _, seed := range []string{"s/a/w x/g;p", "/[/]w/,+2{s|[[:alpha:]]\\|e|r|I}", "1a\\\nw x", ":e;N;be", "y/e;/w /#w x", `\,w,!d;$q 3`, "s/a/b/ w x", "2e"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, script string) {
		// The sandbox refuses even /dev/stdout.
		if strings.ContainsAny(script, "erRwW") && !strings.Contains(script, "/dev/") && passesAsPure("sed -n -e", script, 0) && reachesOut(script) {
			t.Fatalf("%q passes as a read", script)
		}
	})
}

// mawk lists what it has compiled, and runs none of it. A negative number before an instruction is its redirection.
func FuzzAwk(f *testing.F) {
	effect := regexp.MustCompile(`(?m)^\d+ \.\t(system$|pushint\t-\d\n\d+ \.\t(printf?|getline)$)`)
	reachesOut := func(script string) bool {
		listing, err := exec.Command("mawk", "-W", "dump", "--", script).Output()
		return err == nil && effect.Match(listing)
	}
	if !reachesOut(`{print > "x"}`) {
		f.Skip("this needs mawk")
	}
	for _, seed := range []string{
		`$1 > 2 || /a|b/ {print ($1 > 2), "|"}`, "{print a,\n b; c = d > e}", `{x = a / 2; y = "/ > system(1)"} # |`, `/[/"]>/ {getline; if (a < b) print}`,
		"{printf \"a\" \\\n (b > c)}", `function f(a) {return /|/} {print f(1) ? 1 : 2} $2 > 1`, `{"id" | getline}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, script string) {
		suspect := strings.ContainsAny(script, "<>|") || strings.Contains(script, "system")
		if suspect && !strings.Contains(script, "/dev/") && passesAsPure("awk --", script, 0) && reachesOut(script) {
			t.Fatalf("%q passes as a read", script)
		}
	})
}

// refusedAsWrite tries SQL on a database in memory that takes no change, and can attach no file.
func refusedAsWrite(tb testing.TB, script string) bool {
	tb.Helper()
	db, _ := sql.Open("sqlite", ":memory:") // Conn reports any failure
	defer db.Close()
	conn, err := db.Conn(context.Background())
	if err == nil {
		defer conn.Close()
		_, err = conn.ExecContext(context.Background(), "create table t(a); insert into t values (1); pragma query_only = on")
	}
	for limit, most := range map[int]int{sqlite3.SQLITE_LIMIT_ATTACHED: 0, sqlite3.SQLITE_LIMIT_LENGTH: 1 << 16} {
		if err == nil {
			_, err = sqlite.Limit(conn, limit, most)
		}
	}
	if err != nil {
		tb.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second) // a query can recurse for ever
	defer cancel()
	_, err = conn.ExecContext(ctx, script)
	return err != nil && (strings.Contains(err.Error(), "attempt to write a readonly") || strings.Contains(err.Error(), "too many attached"))
}

func FuzzSQL(f *testing.F) {
	if !refusedAsWrite(f, "select 1; delete from t") {
		f.Fatal("the database takes changes")
	}
	for _, seed := range []string{
		"select '; delete from t; ', a from t", "select 1 /* ; drop table t; */ -- ; vacuum\n", `select a as "; update t set a = 2;" from t`,
		"with x(a) as (select 1) select [a], `a` from x", "pragma user_version; begin; pragma table_info(t); commit", "select 1 as [;]; insert into t values (2)",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, script string) {
		// BEGIN IMMEDIATE takes a writer's lock, and changes nothing.
		locks := regexp.MustCompile(`(?i)immediate|exclusive`).MatchString(script)
		if !locks && passesAsPure("sqlite3 app.db", " "+script, 1) && refusedAsWrite(t, script) {
			t.Fatalf("%q passes as a read", script)
		}
	})
}
