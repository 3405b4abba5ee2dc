package task

import (
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"agentboard/internal/backlog"
	"agentboard/internal/bus"
	"agentboard/internal/gate"
	"agentboard/internal/home"
	"agentboard/internal/presence"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

func (b *bench) importing(text string) backlog.Intake {
	b.t.Helper()
	in := backlog.Import{Project: b.project}
	b.must(json.Unmarshal([]byte(text), &in))
	intake, err := b.Import(operator, in)
	b.must(err)
	return intake
}

func TestALaterImportMeetsADependencyAndAddsMissingFiles(t *testing.T) {
	b := newBench(t, `{}`)
	b.importing(`{"records": [{"task": {"id": "child", "title": "t", "depends_on": ["parent"]}, "runs": [{"id": "r", "summary": "mine"}]}]}`)
	if d, _ := b.Show("child"); d.Card.Waiting != "it depends on parent (missing)" {
		t.Errorf("it waits because %q", d.Card.Waiting)
	}
	b.importing(`{"records": [{"task": {"id": "parent", "title": "t", "status": "done"}, "runs": [{"id": "r", "summary": "stolen"}]},
		{"task": {"id": "child", "title": "changed"}, "files": [{"run": "r", "kind": "saved", "name": "a"}]}]}`)
	d, err := b.Show("child")
	if err != nil || len(d.Card.Schedule.Unmet) != 0 || d.Card.Title != "t" || len(d.Files) != 1 || d.Runs[0].Summary != "mine" {
		t.Errorf("got %+v, %v", d, err)
	}
}

// FuzzImport checks that no record breaks an import, gets in twice, or brings live work or a person's word with it.
func FuzzImport(f *testing.F) {
	dir, changes, log := home.Dir(f.TempDir()), new(bus.Bus), slog.New(slog.DiscardHandler)
	s, err := store.Open(dir.Database(), changes)
	if err != nil {
		f.Fatal(err)
	}
	book := rulebook.Open(rulebook.AtHome(dir, ""))
	g, err := gate.New(s, changes, book, new(presence.Tracker), log, gate.Options{})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(func() { g.Close(); _ = s.Close() })
	b, project, round := &Board{Store: s, Bus: changes, Book: book, Gate: g, Log: log}, f.TempDir(), 0

	f.Add(`[{"task": {"id": "@a", "title": "t", "status": "doing", "depends_on": ["@b", "@a"], "worktree_branch": "main", "worktree_path": "/srv",
		"schedule": {"run": "r", "failures": {"timeout": -1}}}, "runs": [null, {"id": "@r"}], "events": [{"message": "m"}]},
		{"task": {"id": "@b", "title": "t", "status": "landing", "depends_on": ["@a"], "commit": "--all", "checks": [{"command": "make"}], "schedule": {"approved": true}},
		"files": [null, {"run": "@r", "kind": "diff", "name": "d", "data": "AA=="}, {"kind": "other"}]}, null, {"task": {"id": "../@"}}]`)
	f.Fuzz(func(t *testing.T, text string) {
		round++ // ids are new in each round, since the store is shared
		send := func() backlog.Intake {
			in := backlog.Import{Project: project}
			if json.Unmarshal([]byte(strings.ReplaceAll(text, "@", fmt.Sprint(round, "_"))), &in.Records) != nil {
				t.Skip()
			}
			intake, err := b.Import(operator, in)
			if err != nil && !errors.Is(err, backlog.ErrInvalid) {
				t.Fatal(err)
			}
			return intake
		}
		for _, id := range send().Added {
			d, err := b.Show(id)
			c := d.Card
			if err := errors.Join(err, c.Validate(), refuseCycle(s.Read(), &c.Task)); err != nil {
				t.Fatal(err)
			}
			if slices.Contains([]backlog.Status{backlog.Doing, backlog.Verify, backlog.Landing}, c.Status) || c.Schedule.Run != "" || c.Schedule.Approved || c.Worktree != "" ||
				c.Branch != "" && !strings.HasSuffix(string(c.Branch), "/"+id) || slices.ContainsFunc(c.Checks, func(check backlog.Check) bool { return !check.Proposed }) {
				t.Fatalf("it came in as %+v", c)
			}
		}
		if open, err := s.Read().OpenRuns(""); len(send().Added) > 0 || len(open) > 0 || err != nil {
			t.Fatalf("a task got in twice, or runs are open: %v, %v", open, err)
		}
	})
}
