package config

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/jsonfile"
	"agentboard/internal/settings"
)

const (
	denying  = `{"default": "deny" }`
	allowing = `{"default": "allow"}` // the same size
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func write(tb testing.TB, path, text string) {
	tb.Helper()
	must(tb, os.MkdirAll(filepath.Dir(path), 0o700))
	must(tb, os.WriteFile(path, []byte(text), 0o600))
}

// newHome returns the paths of an empty home, and a way to start a loader on it.
func newHome(tb testing.TB) (Paths, func() *Loader) {
	home := tb.TempDir()
	paths := HomePaths(home)
	return paths, func() *Loader {
		l := NewLoader(paths, filepath.Join(home, "kept"))
		l.clock.sleep = func(time.Duration) {}
		return l
	}
}

// expect checks the policy's default, which stands for the version in force.
func expect(t *testing.T, s *Snapshot, inForce call.Verdict, problem string, unreliable bool) {
	t.Helper()
	got := s.Problems.Error()
	if s.Policy.Default != inForce || !strings.Contains(got, problem) || (got == "") != (problem == "") || s.Unreliable != unreliable {
		t.Errorf("got default %v, problems %q, unreliable %v; want %v, %q, %v", s.Policy.Default, got, s.Unreliable, inForce, problem, unreliable)
	}
}

func TestNoFiles(t *testing.T) {
	_, start := newHome(t)
	for _, l := range []*Loader{start(), NewLoader(Paths{}, "")} {
		s := l.Current()
		expect(t, s, call.Ask, "", false)
		if s.Settings.Preset != settings.Careful || s.Programs == nil || l.Current() != s {
			t.Errorf("got %+v", s)
		}
	}
}

func TestEverySaveIsSeenAtOnce(t *testing.T) {
	paths, _ := newHome(t)
	l := NewLoader(paths, "")
	longAgo := time.Unix(1e9, 0)
	for range 50 {
		for text, want := range map[string]call.Verdict{denying: call.Deny, allowing: call.Allow} {
			write(t, paths.Policy, text)
			must(t, os.Chtimes(paths.Policy, longAgo, longAgo))
			expect(t, l.Current(), want, "", false)
		}
	}
	write(t, paths.Policy, denying)
	before := l.Current()
	if write(t, paths.Policy, denying); l.Current() != before {
		t.Error("saving the same content made a new snapshot")
	}
}

func TestSettledFilesAreOnlyStatted(t *testing.T) {
	paths, _ := newHome(t)
	write(t, paths.Policy, denying)
	later := clock{now: func() time.Time { return time.Now().Add(time.Minute) }}
	w := watch{path: paths.Policy}
	if !w.stale(later) || w.stale(later) {
		t.Error("an old file should be read once")
	}
	write(t, paths.Policy+".new", allowing)
	must(t, os.Rename(paths.Policy+".new", paths.Policy))
	if !w.stale(later) {
		t.Error("a file that was replaced was not read again")
	}
}

func TestTheLastGoodVersionStays(t *testing.T) {
	for problem, damage := range map[string]func(t *testing.T, path string){
		`policy.json:1:13: unknown decision "alow"`: func(t *testing.T, path string) { write(t, path, `{"default": "alow"}`) },
		"ends too early":     func(t *testing.T, path string) { write(t, path, `{"default": "al`) },
		"is empty":           func(t *testing.T, path string) { write(t, path, "") },
		"larger than":        func(t *testing.T, path string) { write(t, path, allowing+strings.Repeat(" ", jsonfile.MaxSize)) },
		"not a regular file": func(t *testing.T, path string) { must(t, syscall.Mkfifo(path, 0o600)) },
		"is a link":          func(t *testing.T, path string) { must(t, os.Symlink("nowhere", path)) },
	} {
		t.Run(problem, func(t *testing.T) {
			paths, start := newHome(t)
			l := start()
			write(t, paths.Policy, denying)
			l.Current()
			must(t, os.Remove(paths.Policy))
			damage(t, paths.Policy)
			broken := l.Current()
			expect(t, broken, call.Deny, problem, false)
			if l.Current() != broken {
				t.Error("a file that stayed broken made a new snapshot")
			}
			expect(t, start().Current(), call.Deny, problem, false)

			must(t, os.Remove(paths.Policy))
			write(t, paths.Policy, allowing)
			expect(t, l.Current(), call.Allow, "", false)
		})
	}
}

func TestNoGoodVersion(t *testing.T) {
	for name, unreliable := range map[string]bool{"policy.json": true, "config.json": true, "models.json": false, "programs/x.yaml": false} {
		paths, start := newHome(t)
		path := filepath.Join(filepath.Dir(paths.Policy), name)
		write(t, path, "")
		l := start()
		expect(t, l.Current(), call.Ask, "the defaults apply", false)
		write(t, path, "{")
		expect(t, l.Current(), call.Ask, name, unreliable)
		must(t, os.Remove(path))
		expect(t, l.Current(), call.Ask, "", false)
	}
}

func TestProgramFiles(t *testing.T) {
	paths, start := newHome(t)
	l := start()
	path := filepath.Join(paths.Programs, "team.yaml")
	check := func(l *Loader, known bool, problems int) {
		t.Helper()
		if s := l.Current(); s.Programs.Knows("frobnicate") != known || len(s.Problems) != problems {
			t.Errorf("want known: %v, and %d problems; got problems %q", known, problems, s.Problems.Error())
		}
	}
	check(l, false, 0)
	write(t, filepath.Join(paths.Programs, ".#team.yaml"), "{")
	write(t, path, "frobnicate: read\r\n")
	check(l, true, 0)
	write(t, path, "{")
	check(l, true, 1)
	check(start(), true, 1)
	must(t, os.Remove(path))
	check(l, false, 0)
}

func TestSavingByMovingAway(t *testing.T) {
	paths, start := newHome(t)
	l := start()
	write(t, paths.Policy, allowing)
	l.Current()
	must(t, os.Rename(paths.Policy, paths.Policy+"~"))
	l.clock.sleep = func(time.Duration) { write(t, paths.Policy, denying) }
	expect(t, l.Current(), call.Deny, "", false)
}

func TestDeletingForgets(t *testing.T) {
	paths, start := newHome(t)
	write(t, paths.Policy, allowing)
	start().Current()
	must(t, os.Remove(paths.Policy))
	expect(t, start().Current(), call.Ask, "", false)
	write(t, paths.Policy, "{")
	expect(t, start().Current(), call.Ask, "ends too early", true)
}

func TestFilesNamedByTheEnvironment(t *testing.T) {
	paths, start := newHome(t)
	write(t, paths.Policy, allowing)
	usual := start()
	usual.Current()

	other := filepath.Join(t.TempDir(), "policy.json")
	l := NewLoader(paths.WithEnv(func(name string) string { return map[string]string{"AGENT_BOARD_POLICY": other}[name] }), usual.keepDir)
	expect(t, l.Current(), call.Ask, "AGENT_BOARD_POLICY names a file that does not exist", true)
	write(t, other, denying)
	expect(t, l.Current(), call.Deny, "", false)
}

func TestACopyThatCannotBeKept(t *testing.T) {
	paths, _ := newHome(t)
	write(t, paths.Policy, denying)
	s := NewLoader(paths, paths.Policy).Current()
	expect(t, s, call.Deny, "cannot keep a copy", false)
	must(t, s.Problems.Err())
}

func TestNoCallSlipsThroughASave(t *testing.T) {
	paths, start := newHome(t)
	l := start()
	write(t, paths.Policy, denying)
	l.Current()
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for range 300 {
				if s := l.Current(); s.Policy.Default != call.Deny || s.Unreliable {
					t.Errorf("got default %v, unreliable %v", s.Policy.Default, s.Unreliable)
				}
			}
		})
	}
	for range 200 {
		write(t, paths.Policy, denying)
	}
	readers.Wait()
}

func BenchmarkCurrent(b *testing.B) {
	paths, start := newHome(b)
	write(b, paths.Policy, denying)
	write(b, paths.Config, "{}")
	l := start()
	l.clock.now = func() time.Time { return time.Now().Add(time.Minute) }
	l.Current()
	for b.Loop() {
		l.Current()
	}
}
