package capital

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/bus"
	"agentboard/internal/home"
	"agentboard/internal/ledger"
	"agentboard/internal/reference"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

type site struct {
	*testing.T
	*Tracker
	dir    home.Dir
	db     *store.Store
	folder string
}

func newSite(t *testing.T) *site {
	s := &site{T: t, dir: home.Dir(t.TempDir()), folder: t.TempDir()}
	var err error
	s.db, err = store.Open(s.dir.Database(), new(bus.Bus))
	s.must(err)
	s.Tracker = New(s.dir, s.db, "", slog.New(slog.DiscardHandler))
	t.Cleanup(func() { s.Close(); s.must(s.db.Close()) })
	return s
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

func (s *site) restart() {
	s.Close()
	s.Tracker = New(s.dir, s.db, "", s.log)
}

func (s *site) write(name string, data []byte) {
	s.must(os.WriteFile(filepath.Join(s.folder, name), data, 0o600))
}

func (s *site) view(scope string) View {
	for {
		if v := s.View(scope, s.folder, 0); v.Progress == 1 {
			return v
		}
	}
}

// expect checks each chain's name, state and tasks.
func (s *site) expect(scope, want string) {
	s.Helper()
	var got []string
	for _, c := range s.view(scope).Chains {
		got = append(got, fmt.Sprint(c.Name, " ", c.State, " ", c.Tasks))
	}
	if strings.Join(got, ", ") != want {
		s.Fatalf("got %q, want %q", got, want)
	}
}

func task(model string) audit.Entry {
	return audit.Entry{Event: audit.Usage, Time: time.Unix(1.7e9, 0), Model: model, Tasks: 1, Tokens: 10}
}

// chainOf returns an export of n tasks. A longer one extends a shorter.
func chainOf(model string, n int) (log []byte) {
	head, entry := audit.Genesis, task(model)
	for i := range n {
		var line []byte
		line, head = entry.Seal(int64(i+1), head)
		log = append(append(log, line...), '\n')
	}
	return log
}

func tampered(log []byte, seq int) []byte {
	return bytes.Replace(log, fmt.Appendf(nil, `"seq":%d,"source":""`, seq), fmt.Appendf(nil, `"seq":%d,"sourcE":""`, seq), 1)
}

func TestFolderIsFollowed(t *testing.T) {
	s := newSite(t)
	s.expect(Fleet, "")
	s.write("a.log", chainOf("m", 3))
	s.write("b.log", nil)
	s.write("notes.txt", []byte("x"))
	s.expect(Fleet, "a intact 3, b intact 0")

	longer := chainOf("m", 6)
	s.write("a.log", longer[:len(longer)-20])
	s.expect(Fleet, "a intact 5, b intact 0")
	s.write("a.log", longer)
	s.write("b.log", append([]byte("\uFEFF"), bytes.TrimSpace(bytes.ReplaceAll(longer, []byte("\n"), []byte("\r\n\r\n")))...))
	s.expect(Fleet, "a intact 6, b intact 6")

	s.write("a.log", chainOf("another", 8))
	s.write("b.log", tampered(longer, 3))
	s.expect(Fleet, "a intact 8, b broken 2")
	s.write("b.log", chainOf("m", 4))
	s.must(os.Remove(filepath.Join(s.folder, "a.log")))
	s.must(os.Symlink("nowhere", filepath.Join(s.folder, "c.log")))
	s.expect(Fleet, "b intact 4, c unreadable 0")
	if saved, _ := os.ReadDir(s.scopes[Fleet].cache); len(saved) != 1 {
		t.Errorf("%d readings are saved, want that of b", len(saved))
	}

	s.write("b.log", longer[:len(longer)-20])
	s.must(os.Chtimes(filepath.Join(s.folder, "b.log"), time.Time{}, time.Now().Add(-2*writeTime)))
	s.expect(Fleet, "b broken 5, c unreadable 0")

	if s.folder += "/absent"; !strings.Contains(s.view(Fleet).Problem, "no such file") {
		t.Error("a folder that is not there is no problem")
	}
}

func TestFleetCountsAServersAnswerOnItsMachineAlone(t *testing.T) {
	s := newSite(t)
	for name, machine := range map[string]string{"server.log": "laptop", "laptop.log": ""} {
		entry := audit.Entry{Event: audit.Decision, Time: time.Unix(1.7e9, 0), Source: "operator", Request: "r", Machine: machine}
		line, _ := entry.Seal(1, audit.Genesis)
		s.write(name, append(line, '\n'))
	}
	if chains := s.view(Fleet).Chains; chains[0].HumanDenied != 1 || chains[1].HumanDenied != 0 || chains[1].State != Intact {
		t.Errorf("got %+v", chains)
	}
}

func TestRestartReadsOnlyWhatIsNewUntilTheRecheck(t *testing.T) {
	s := newSite(t)
	s.write("a.log", chainOf("m", 5))
	s.expect(Fleet, "a intact 5")
	s.restart()
	s.write("a.log", tampered(chainOf("m", 7), 2))
	s.expect(Fleet, "a intact 7")
	s.now = func() time.Time { return time.Now().Add(recheckAge + time.Minute) }
	s.expect(Fleet, "a broken 1")
}

func TestDamagedCacheIsMadeAgain(t *testing.T) {
	s := newSite(t)
	s.write("a.log", chainOf("the-model", 5))
	s.expect(Fleet, "a intact 5")
	s.restart()
	saved, _ := filepath.Glob(s.scopes[Fleet].cache + "/*")
	data, err := os.ReadFile(saved[0])
	s.must(err)
	s.must(os.WriteFile(saved[0], bytes.Replace(data, []byte("the-model"), []byte("one-model"), 1), 0o600))
	if got := s.view(Fleet).Models[0].Name; got != "the-model" {
		t.Errorf("the model is %s", got)
	}
}

func TestInterruptedReadingIsTakenUp(t *testing.T) {
	s := newSite(t)
	s.write("a.log", chainOf("m", 3000))
	sources, _ := logsIn(s.folder)
	for range 20 {
		s.scopes[Fleet].refresh(sources)
		s.restart()
	}
	s.expect(Fleet, "a intact 3000")
}

func TestOwnLogIsFollowed(t *testing.T) {
	s := newSite(t)
	record := func(model string, n int) {
		for range n {
			s.must(s.db.Update(func(tx *store.Tx) error { return tx.Record(task(model)) }))
		}
	}
	s.expect(Local, "local intact 0")
	record("m", 2)
	s.expect(Local, "local intact 2")
	s.restart()
	record("m", 1)
	s.expect(Local, "local intact 3")

	// Another database of the same length, as after a restore.
	s.must(s.db.Close())
	s.must(os.Remove(s.dir.Database()))
	var err error
	s.db, err = store.Open(s.dir.Database(), new(bus.Bus))
	s.must(err)
	s.restart()
	record("another", 3)
	if models := s.view(Local).Models; len(models) != 1 || models[0].Name != "another" {
		t.Errorf("the models are %+v", models)
	}
}

func TestOwnLogWithoutItsKeyIsNotIntact(t *testing.T) {
	s := newSite(t)
	s.must(s.db.Update(func(tx *store.Tx) error { return tx.Record(task("m")) }))
	_, err := ledger.NewKeeper(s.dir, s.db, rulebook.Open(rulebook.AtHome(s.dir, "")), "", s.log).Checkpoint()
	s.must(err)
	s.expect(Local, "local intact 1")
	s.must(os.RemoveAll(s.dir.Audit()))
	s.expect(Local, "local unreadable 1")
}

func TestOriginalChains(t *testing.T) {
	s := newSite(t)
	s.write("lab.log", reference.Read(t, "fixtures/agent-board/audit-chain.log"))
	s.write("restarted.log", reference.Read(t, "fixtures/agent-board/audit-chain-restarted.log"))
	s.write("twice.log", append(chainOf("m", 2), chainOf("m", 2)...))
	s.expect(Fleet, "lab intact 0, restarted restarted 0, twice broken 2")
	v := s.view(Fleet)
	lab := v.Chains[0]
	got := fmt.Sprint(lab.Cost, lab.HumanAllowed, lab.HumanDenied, lab.WithPayload, lab.CostPerTask, lab.Original, v.Chains[1].Entries, v.Missing)
	if want := "1.88352368 19 8 13 <nil> true 4 [tokens tasks calls waits]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
