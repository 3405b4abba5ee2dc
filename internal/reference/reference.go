// Package reference gives tests the data of other projects that agentboard is
// checked against. That data is not ours to ship, so it lives in a folder
// named shared beside the checkout, and tests that need it skip without it.
package reference

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// Root returns the root of the checkout that the test runs in.
func Root(tb testing.TB) string {
	tb.Helper()
	dir, err := os.Getwd()
	if err != nil {
		tb.Fatal(err)
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
	}
	tb.Fatal("no go.mod above the test's folder")
	return ""
}

// Read returns a file of reference data, or skips the test.
func Read(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(Path(tb, name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Lines returns the lines of a file of reference data, or skips the test.
func Lines(tb testing.TB, name string) [][]byte {
	tb.Helper()
	return bytes.Split(bytes.TrimSpace(Read(tb, name)), []byte("\n"))
}

// Path returns the place of a file or folder of reference data, or skips the test.
func Path(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(Root(tb), "..", "shared", name)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		tb.Skipf("reference data %s is not beside this checkout", name)
	}
	return path
}
