// Package e2e tests the built programs as users and their agents meet them.
// The tests that need Claude Code or a browser have the build tag e2e.
package e2e

import (
	"strings"
	"testing"

	"agentboard/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

type fields = rig.Fields

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %v\nwant %v", what, got, want)
	}
}

func contains(t testing.TB, what, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("%s:\n got %s\nwant %q in it", what, got, want)
	}
}
