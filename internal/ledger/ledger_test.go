package ledger

import (
	"bytes"
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/bus"
	"agentboard/internal/home"
	"agentboard/internal/quota"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

// A site is a home with the parts of a broker that keep its log.
type site struct {
	*Keeper
	tb testing.TB
}

func newSite(tb testing.TB, config string) *site {
	s := &site{Keeper: &Keeper{home: home.Dir(tb.TempDir())}, tb: tb}
	if config != "" {
		s.write("config.json", config)
	}
	s.start()
	return s
}

func (s *site) must(err error) {
	s.tb.Helper()
	if err != nil {
		s.tb.Fatal(err)
	}
}

func (s *site) write(name, text string) {
	s.must(os.WriteFile(filepath.Join(string(s.home), name), []byte(text), 0o600))
}

func (s *site) start() {
	db, err := store.Open(s.home.Database(), new(bus.Bus))
	s.must(err)
	s.tb.Cleanup(func() { _ = db.Close() })
	s.Keeper = NewKeeper(s.home, db, rulebook.Open(rulebook.AtHome(s.home, "")), "test", slog.New(slog.DiscardHandler))
}

// record adds entries that do not compress to nothing.
func (s *site) record(n int) {
	s.must(s.store.Update(func(tx *store.Tx) (err error) {
		for range n {
			err = errors.Join(err, tx.Record(audit.Entry{Event: audit.Call, Summary: rand.Text()}))
		}
		return err
	}))
}

func (s *site) recordAndSign(times, n int) {
	for range times {
		s.record(n)
		_, err := s.Checkpoint()
		s.must(err)
	}
}

func (s *site) export(after int64) string {
	var all bytes.Buffer
	for line, err := range Log(s.home, after) {
		s.must(err)
		fmt.Fprintf(&all, "%s\n", line)
	}
	return all.String()
}

// verdict is "intact", a fault, or an error.
func (s *site) verdict() string {
	report, err := Verify(s.home, audit.Known{})
	if err != nil {
		return err.Error()
	} else if report.Intact {
		return "intact"
	}
	return string(report.Break.Fault)
}

func (s *site) sql(statement string) {
	db, err := sql.Open("sqlite", s.home.Database())
	s.must(err)
	_, err = db.ExecContext(s.tb.Context(), statement)
	s.must(errors.Join(err, db.Close()))
}

func TestCheckpointsComeByTimeAndByCount(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t, "")
		s.record(1) // left unsigned by a broker that was killed
		s.start()
		go s.Run(t.Context())
		signedAfter := func(wait time.Duration, want int64) {
			t.Helper()
			time.Sleep(wait)
			synctest.Wait()
			if latest, err := Latest(s.home); err != nil || latest.Signed != want {
				t.Fatalf("got the checkpoint at %d (%v), want %d", latest.Signed, err, want)
			}
		}
		signedAfter(signAfter-time.Second, 0)
		signedAfter(time.Second, 2)
		signedAfter(time.Hour, 2)
		s.record(signEvery - 1)
		signedAfter(0, 2)
		s.record(1)
		signedAfter(0, signEvery+3)
		s.record(1)
		signedAfter(signAfter, signEvery+5)
	})
}

func TestADamagedLogIsNeverSigned(t *testing.T) {
	for name, c := range map[string]struct {
		damage  func(*site)
		verdict string
	}{
		"cut at a checkpoint": {func(s *site) { s.sql("DELETE FROM audit WHERE seq > 4; DELETE FROM checkpoints") }, "cut_tail"},
		"emptied":             {func(s *site) { s.sql("DELETE FROM audit") }, "cut_tail"},
		"unsigned part changed": {func(s *site) {
			s.sql(`UPDATE audit SET line = replace(line, '"deny"', '"allow"') WHERE seq = 9`)
		}, "wrong_hash"},
		"another history": {func(s *site) {
			other := newSite(s.tb, "")
			other.record(12)
			s.must(errors.Join(other.store.Close(), os.Rename(other.home.Database(), s.home.Database())))
		}, "rewritten"},
		"checkpoint deleted": {func(s *site) { s.must(os.Remove(latestFile(s.home))) }, "missing or damaged"},
		"key deleted":        {func(s *site) { s.must(os.Remove(keyFile(s.home))) }, "read the log's key"},
		"folder deleted":     {func(s *site) { s.must(os.RemoveAll(s.home.Audit())) }, "are gone"},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, "")
			s.recordAndSign(2, 3)
			s.record(1)
			s.must(s.store.Close())
			if c.damage(s); !strings.Contains(s.verdict(), c.verdict) {
				t.Errorf("got %s, want %s", s.verdict(), c.verdict)
			}
			s.start()
			for range 2 { // while it is shorter than it was, and once it is longer
				if _, err := s.Checkpoint(); err == nil || !strings.Contains(s.Problem(), "audit restart") || s.verdict() == "intact" {
					t.Fatalf("got %v, the problem %q, and a log that is %s", err, s.Problem(), s.verdict())
				}
				s.record(10)
			}
			s.must(s.store.Close())

			aside, err := Restart(s.home, "")
			s.must(err)
			s.start()
			if s.recordAndSign(1, 1); s.verdict() != "intact" || !strings.Contains(s.export(0), filepath.Base(aside)) {
				t.Errorf("after a restart the log is %s:\n%s", s.verdict(), s.export(0))
			}
			if old := (&site{&Keeper{home: home.Dir(aside)}, t}); old.verdict() == "intact" || old.export(0) == "" {
				t.Error("the evidence was not kept")
			}
		})
	}
}

func TestArchivesLoseNothing(t *testing.T) {
	s := newSite(t, `{"retention": {"live_entries": 100}}`)
	s.recordAndSign(20, 19)
	before := s.export(0)
	s.must(s.writeArchive(t.Context(), 1, 20)) // and the broker died before it deleted those rows
	if s.export(0) != before {
		t.Error("entries that are in both places do not come once")
	}
	s.must(s.archive(t.Context()))
	if start, _ := s.store.Read().ChainStart(); start != 300 || s.export(0) != before || s.verdict() != "intact" {
		t.Fatalf("the database starts at %d, want 300, and the log is %s", start, s.verdict())
	}
	for _, after := range []int64{1, 19, 20, 21, 298, 299, 300, 400} {
		if want := strings.SplitAfter(before, "\n")[after:]; s.export(after) != strings.Join(want, "") {
			t.Errorf("the entries after %d differ", after)
		}
	}
	all, _ := archives(s.home)
	key, _ := PublicKey(s.home)
	for _, a := range all {
		if report, err := (audit.Known{Key: key, Sealed: true, Partial: true}).Verify(File(a.path)); err != nil || !report.Intact {
			t.Errorf("%s alone: got %v, %v", a.path, report.Break, err)
		}
		s.must(os.Rename(a.path, a.path+".away"))
		if s.verdict() == "intact" {
			t.Errorf("the log verifies without %s", a.path)
		}
		s.must(os.Rename(a.path+".away", a.path))
	}
}

func TestABadArchiveReleasesNothing(t *testing.T) {
	s := newSite(t, `{"retention": {"live_entries": 100}}`)
	s.recordAndSign(8, 19)
	s.write("audit/"+fmt.Sprintf(archiveName, 1, 20), "{}\n")
	err := s.archive(t.Context())
	if start, _ := s.store.Read().ChainStart(); err == nil || start != 1 {
		t.Errorf("got %v, and a database that starts at %d", err, start)
	}
}

func TestRetentionBoundsTheArchives(t *testing.T) {
	s := newSite(t, `{"retention": {"live_entries": 100}}`)
	const limit = 10_000
	for range 3 {
		s.recordAndSign(10, 19)
		s.must(s.archive(t.Context()))
		all, _ := archives(s.home)
		s.must(s.trim(all, limit))
		s.must(s.store.Close())
		s.start()
	}
	var size int64
	all, _ := archives(s.home)
	for _, a := range all {
		size += a.bytes
	}
	key, _ := PublicKey(s.home)
	report, err := audit.Known{Key: key, Sealed: true}.Verify(Read(strings.NewReader(s.export(0))))
	if err != nil || !report.Intact || size == 0 || size > limit || report.First != all[0].first || s.verdict() != "intact" {
		t.Fatalf("got %+v, %v, with %d bytes of archives", report, err, size)
	}
	if s.must(os.Remove(all[0].path)); s.verdict() != string(audit.CutHead) {
		t.Errorf("with one more deleted by hand the log is %s", s.verdict())
	}
}

func TestRetentionWaitsForForwarding(t *testing.T) {
	s := newSite(t, `{"retention": {"live_entries": 100}}`)
	s.recordAndSign(10, 19)
	s.must(s.archive(t.Context()))
	for _, c := range []struct{ forwarded, first int64 }{{0, 1}, {19, 1}, {20, 20}, {59, 40}} {
		s.Forwarded = func() int64 { return c.forwarded }
		all, _ := archives(s.home)
		s.must(s.trim(all, 1))
		if report, err := Verify(s.home, audit.Known{}); err != nil || !report.Intact || report.First != c.first {
			t.Errorf("with %d forwarded: got %+v, %v, want a log from %d", c.forwarded, report, err, c.first)
		}
	}
}

func TestOldAgentsAreForgotten(t *testing.T) {
	s := newSite(t, `{"retention": {"agent_days": 10}}`)
	now := store.Now()
	old := now.Add(-11 * 24 * time.Hour)
	agents := []*store.Agent{
		{Sid: "gone", State: store.Finished, LastActivity: old},
		{Sid: "gone child", ParentSid: "gone", State: store.Finished, LastActivity: old},
		{Sid: "recent", State: store.Finished, LastActivity: now.Add(-9 * 24 * time.Hour)},
		{Sid: "working", State: store.Working, LastActivity: old},
		{Sid: "held", State: store.Finished, Hold: "stopped", LastActivity: old},
		{Sid: "unreviewed", State: store.Finished, Unreviewed: 1, LastActivity: old},
	}
	s.must(s.store.Update(func(tx *store.Tx) (err error) {
		for _, a := range agents {
			request := &store.Request{ID: a.Sid, Sid: a.Sid, Status: store.Denied, Settled: a.LastActivity}
			err = errors.Join(err, tx.SaveAgent(a), tx.AddRequest(request, nil), tx.SaveResponse(&store.Response{ID: a.Sid, Sid: a.Sid}))
		}
		for bucket, at := range map[string]store.Time{"counts": old, "stale": now.Add(-quota.MaxWindow - time.Hour)} {
			err = errors.Join(err, tx.Spend(quota.Hit{Key: bucket, Amount: 1, Window: quota.MaxWindow}, at, ""))
		}
		return err
	}))
	s.must(s.forget(t.Context(), now))
	if left, err := s.store.Read().StaleBuckets(now); err != nil || len(left) != 1 || *left[0] != "counts" {
		t.Errorf("got %d buckets (%v), want only the one that still counts", len(left), err)
	}
	for _, a := range agents {
		agent, _ := s.store.Read().Agent(a.Sid)
		request, _ := s.store.Read().Request(a.Sid)
		response, _ := s.store.Read().Response(a.Sid)
		if gone := strings.HasPrefix(a.Sid, "gone"); (agent == nil) != gone || (response == nil) != gone || (request == nil) != (a.Sid != "recent") {
			t.Errorf("%s: got %v, %v and %v", a.Sid, agent, response, request)
		}
	}
	if upTo, _ := s.store.Read().Forgotten(); upTo < old || upTo > now.Add(-10*24*time.Hour) {
		t.Errorf("responses are forgotten up to %v", upTo.Time())
	}
}

func TestChangesToTheUsersFilesAreRecorded(t *testing.T) {
	s := newSite(t, "")
	for _, c := range []struct {
		change func()
		want   string
	}{
		{func() { s.write("policy.json", `{"_": "hunter2"}`) }, "policy.json is in force"},
		{s.start, ""},
		{func() { s.write("policy.json", `{"rules": []}`) }, "policy.json has changed"},
		{func() { s.write("policy.json", `{"rules": [`) }, ""}, // the last good version stays
		{func() { s.must(os.Remove(string(s.home) + "/policy.json")) }, "policy.json is no longer in force"},
	} {
		length, _ := s.store.Read().ChainLength()
		c.change()
		s.book.User()
		s.record(2)
		added := s.export(length)
		first, _, _ := strings.Cut(added, "\n")
		if strings.Count(added, `"event":"policy"`) != min(len(c.want), 1) || !strings.Contains(first, c.want) || strings.Contains(added, "hunter2") {
			t.Errorf("want %q, got:\n%s", c.want, added)
		}
	}
}

func TestBackupWhileTheLogIsWrittenAndArchived(t *testing.T) {
	s := newSite(t, `{"retention": {"live_entries": 100}}`)
	s.recordAndSign(1, 1)
	done := make(chan error, 1)
	go func() {
		var err error
		for i := 0; i < 20 && err == nil; i++ {
			s.record(19)
			_, err = s.Checkpoint()
			err = errors.Join(err, s.archive(t.Context()))
		}
		done <- err
	}()
	for busy := true; busy; {
		busy = len(done) == 0
		copied := &site{&Keeper{home: home.Dir(t.TempDir() + "/backup")}, t}
		s.must(Backup(s.home, string(copied.home)))
		copied.start()
		if copied.recordAndSign(1, 1); copied.verdict() != "intact" {
			t.Errorf("the restored log is %s", copied.verdict())
		}
	}
	s.must(<-done)
}

func TestClockJumpLosesNoEntryAndNoHold(t *testing.T) {
	s := newSite(t, "")
	s.recordAndSign(1, 5)
	s.must(s.store.Update(func(tx *store.Tx) error {
		return errors.Join(tx.SetHalted(true), tx.NoteSecret("resting"), tx.SavePin(&store.Pin{Tool: "tool", Seen: tx.Now}),
			tx.SaveAgent(&store.Agent{Sid: "resting", State: store.Idle, LastActivity: tx.Now}),
			tx.SaveAgent(&store.Agent{Sid: "stopped", State: store.Idle, Hold: store.Stopped, LastActivity: tx.Now}))
	}))
	log := s.export(0)
	const decade = 10 * 366 * 24 * time.Hour
	for _, jump := range []time.Duration{-decade, decade} {
		s.must(errors.Join(s.forget(t.Context(), store.Now().Add(jump)), s.archive(t.Context())))
		r := s.store.Read()
		halted, _ := r.Halted()
		secret, _ := r.HasReadSecret("resting")
		pin, _ := r.Pin("tool")
		stopped, _ := r.Agent("stopped")
		resting, _ := r.Agent("resting")
		if !halted || !secret || pin == nil || stopped == nil || (resting == nil) != (jump > 0) || s.export(0) != log {
			t.Errorf("after a jump of %v: halted %v, secret %v, pin %v, the agents %v and %v", jump, halted, secret, pin, stopped, resting)
		}
	}
}
