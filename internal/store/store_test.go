package store

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"agentboard/internal/audit"
	"agentboard/internal/bus"
	"agentboard/internal/pgtest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, path string) *Store {
	t.Helper()
	s, err := Open(pgtest.Choose(t, path), new(bus.Bus))
	must(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestFailedChangeLeavesNoTrace(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "db"))
	changes := s.bus.Subscribe()
	record := func(tx *Tx) error { return tx.Record(audit.Entry{Tool: "t"}) }
	must(t, s.Update(record))
	failure := errors.New("no")
	err := s.Update(func(tx *Tx) error {
		tx.AfterCommit(func() { t.Error("it was committed") })
		return errors.Join(record(tx), tx.SaveAgent(&Agent{Sid: "a"}), failure)
	})
	if !errors.Is(err, failure) {
		t.Fatal(err)
	}
	must(t, s.UpdateDurably(record))

	agent, err := s.Read().Agent("a")
	must(t, err)
	report, err := new(audit.Known).Verify(s.Read().Chain(0))
	must(t, err)
	if agent != nil || len(changes.Take().Agents) > 0 || !report.Intact || report.Entries != 2 {
		t.Errorf("got agent %v and chain %+v, want none and 2 intact entries", agent, report)
	}
}

func TestNewerDatabaseIsRefusedUntouched(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	s := open(t, path)
	upgrade := map[bool]string{false: "PRAGMA user_version = 999", true: "UPDATE turn SET format = 999"}[s.Shared()]
	must(t, s.Update(func(tx *Tx) error { return tx.exec(upgrade) }))
	if err := s.Update(func(*Tx) error { return nil }); s.Shared() && err == nil {
		t.Error("a broker that was running went on writing")
	}
	must(t, s.Close())
	before, _ := os.ReadFile(path)
	if _, err := Open(path, new(bus.Bus)); err == nil || !strings.Contains(err.Error(), "upgrade agentboard") {
		t.Errorf("got %v, want advice to upgrade", err)
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the file was changed")
	}
}

func TestDescendantsIncludeTheirs(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "db"))
	for _, family := range [][2]string{{"root", ""}, {"child", "root"}, {"grandchild", "child"}, {"loop", "loop"}} {
		must(t, s.Update(func(tx *Tx) error { return tx.SaveAgent(&Agent{Sid: family[0], ParentSid: family[1]}) }))
	}
	for sid, want := range map[string]int{"root": 2, "grandchild": 0, "loop": 1} {
		if found, err := s.Read().Descendants(sid); err != nil || len(found) != want {
			t.Errorf("%s: got %d, %v, want %d", sid, len(found), err, want)
		}
	}
}

func TestAStoppedWatchIsNotWoken(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "db"))
	kept, _ := s.WatchChain()
	stopped, stop := s.WatchChain()
	stop()
	must(t, s.Update(func(tx *Tx) error { return tx.Record(audit.Entry{}) }))
	if len(kept) != 1 || len(stopped) != 0 {
		t.Errorf("the watch that was kept was woken %d times and the stopped one %d, want 1 and 0", len(kept), len(stopped))
	}
}
