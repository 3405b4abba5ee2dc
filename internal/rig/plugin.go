// Package rig runs the real programs for tests, each in a home of its own.
package rig

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"

	_ "agentboard/internal/cli" // so that the test cache knows what the built programs are made of
	"agentboard/internal/reference"
	_ "agentboard/internal/relay" // likewise
)

var (
	scratch string // deleted after the last test
	built   struct {
		sync.Once
		err error
	}
)

// Main is the TestMain of a package that uses a rig.
func Main(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "agentboard-rig-"); err != nil {
		panic(err)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

// Plugin returns the folder of a freshly built plugin.
func Plugin(tb testing.TB) string {
	tb.Helper()
	root, plugin := reference.Root(tb), filepath.Join(scratch, "plugin")
	built.Do(func() {
		for _, folder := range []string{".claude-plugin", "hooks", "commands", "agents", "skills"} {
			if built.err = CopyPrograms(filepath.Join(plugin, folder), filepath.Join(root, folder)); built.err != nil {
				return
			}
		}
		built.err = build(root, filepath.Join(plugin, "bin"), "", "./cmd/...")
	})
	if built.err != nil {
		tb.Fatal(built.err)
	}
	return plugin
}

// WritePrograms runs write while no process can be forked. A child that was forked meanwhile would
// hold the new file open for a moment, and starting that file then fails with "text file busy".
func WritePrograms(write func() error) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return write()
}

// CopyPrograms copies a folder whose files are going to be run.
func CopyPrograms(to, from string) error {
	return WritePrograms(func() error { return os.CopyFS(to, os.DirFS(from)) })
}

// Build builds packages as make does, with more linker flags, and returns their folder.
func Build(tb testing.TB, linkerFlags string, packages ...string) string {
	tb.Helper()
	dir := tb.TempDir()
	if err := build(reference.Root(tb), dir, linkerFlags, packages...); err != nil {
		tb.Fatal(err)
	}
	return dir
}

func build(root, dir, linkerFlags string, packages ...string) error {
	cmd := exec.Command("go", append([]string{"build", "-buildvcs=false", "-ldflags=-s -w " + linkerFlags, "-o", dir + "/"}, packages...)...)
	cmd.Dir, cmd.Env = root, append(os.Environ(), "CGO_ENABLED=0")
	if racing() {
		cmd.Args, cmd.Env = slices.Insert(cmd.Args, 2, "-race"), append(cmd.Env, "CGO_ENABLED=1")
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, output)
	}
	return nil
}

// Need returns the path of the first of some programs. Without any, the test
// is skipped, or fails in CI.
func Need(tb testing.TB, names ...string) string {
	tb.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		tb.Fatalf("%s is missing, and CI must run this test", names[0])
	}
	tb.Skipf("%s is missing", names[0])
	return ""
}
