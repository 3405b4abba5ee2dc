// Package pgtest gives tests a real PostgreSQL.
package pgtest

import (
	"context"
	"crypto/rand"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Variable holds the URL of the database that [Choose] uses. Unset, tests use SQLite.
const Variable = "AGENT_BOARD_TEST_DATABASE_URL"

// Choose returns path, for a store to open. If [Variable] is set, an empty PostgreSQL schema stands in for that file.
func Choose(tb testing.TB, path string) string {
	tb.Helper()
	if address := os.Getenv(Variable); address != "" {
		if _, err := os.Stat(path + ".url"); err != nil {
			must(tb, os.WriteFile(path+".url", []byte(Schema(tb, address)), 0o600))
		}
	}
	return path
}

// Schema makes an empty schema in a database, and returns a URL that uses it.
func Schema(tb testing.TB, address string) string {
	tb.Helper()
	name := "test_" + strings.ToLower(rand.Text())
	Exec(tb, address, "CREATE SCHEMA "+name)
	return address + "&search_path=" + name
}

// Exec runs statements in a database.
func Exec(tb testing.TB, address, statements string) {
	tb.Helper()
	conn, err := pgx.Connect(context.Background(), address)
	must(tb, err)
	defer conn.Close(context.Background())
	_, err = conn.Exec(context.Background(), statements)
	must(tb, err)
}

// A Cluster is a PostgreSQL of a test's own, on a loopback port.
type Cluster struct {
	URL string

	tb       testing.TB
	bin, dir string
	as       *syscall.Credential // since it will not run as root
}

// Start makes and starts a cluster, which ends with the test. Without PostgreSQL's
// programs the test is skipped, or fails in CI.
func Start(tb testing.TB) *Cluster {
	tb.Helper()
	c := &Cluster{tb: tb, bin: programs(tb)}
	var err error
	c.dir, err = os.MkdirTemp("", "pgtest") //nolint:usetesting // the test's own folder is closed to other users
	must(tb, err)
	tb.Cleanup(func() {
		_ = c.command("pg_ctl", "stop", "-m", "immediate").Run()
		_ = os.RemoveAll(c.dir)
	})
	if os.Getuid() == 0 {
		nobody, err := user.Lookup("nobody")
		must(tb, err)
		uid, _ := strconv.Atoi(nobody.Uid)
		gid, _ := strconv.Atoi(nobody.Gid)
		c.as = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
		must(tb, os.Chown(c.dir, uid, gid))
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(tb, err)
	port := strconv.Itoa(free.Addr().(*net.TCPAddr).Port)
	c.run("initdb", "--no-sync", "--auth=trust", "--username=agentboard", "--encoding=UTF8", "--locale=C")
	must(tb, os.WriteFile(filepath.Join(c.dir, "data", "postgresql.auto.conf"),
		fmt.Appendf(nil, "port = %s\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\nmax_connections = 200\n", port), 0o600))
	must(tb, free.Close())
	c.URL = "postgres://agentboard@127.0.0.1:" + port + "/postgres?sslmode=disable"
	c.Resume()
	return c
}

// Crash ends the server with no chance to write anything more.
func (c *Cluster) Crash() { c.run("pg_ctl", "stop", "-m", "immediate") }

// Resume starts the server, and returns once it answers.
func (c *Cluster) Resume() { c.run("pg_ctl", "start", "-l", filepath.Join(c.dir, "log")) }

// Dump returns the database as statements that [Exec] takes.
func (c *Cluster) Dump() string {
	c.tb.Helper()
	dump, err := exec.Command("pg_dump", "--inserts", "--no-owner", c.URL).Output()
	must(c.tb, err)
	return regexp.MustCompile(`(?m)^(--|\\(un)?restrict ).*\n`).ReplaceAllString(string(dump), "")
}

func (c *Cluster) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(c.bin, program), append(args, "-D", filepath.Join(c.dir, "data"))...)
	cmd.Dir, cmd.Env, cmd.SysProcAttr = c.dir, []string{"PATH=/usr/bin:/bin", "LC_ALL=C"}, &syscall.SysProcAttr{Credential: c.as}
	return cmd
}

func (c *Cluster) run(program string, args ...string) {
	c.tb.Helper()
	if output, err := c.command(program, args...).CombinedOutput(); err != nil {
		log, _ := os.ReadFile(filepath.Join(c.dir, "log"))
		c.tb.Fatalf("%s: %v\n%s%s", program, err, output, log)
	}
}

func programs(tb testing.TB) string {
	tb.Helper()
	if path, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(path)
	}
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	if os.Getenv("CI") != "" {
		tb.Fatal("PostgreSQL is not installed")
	}
	tb.Skip("PostgreSQL is not installed")
	return ""
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
