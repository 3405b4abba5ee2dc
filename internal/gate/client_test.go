package gate

import (
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/grant"
	"agentboard/internal/home"
	"agentboard/internal/presence"
	"agentboard/internal/roster"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

// A bench is a gate with a real store, on a clock that sleeping moves at once.
type bench struct {
	*Gate
	t *testing.T
}

func onBench(t *testing.T, test func(bench)) {
	dir := home.Dir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		b, changes := bench{t: t}, new(bus.Bus)
		s, err := store.Open(dir.Database(), changes)
		b.must(err)
		defer s.Close()
		b.Gate, err = New(s, changes, rulebook.Open(rulebook.AtHome(dir, "")), new(presence.Tracker), slog.New(slog.DiscardHandler), Options{})
		b.must(err)
		defer b.Close()
		test(b)
	})
}

func (b bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b bench) open() string {
	r, err := b.Open(roster.Identity{Sid: "a", Host: roster.API}, call.Call{Tool: "deploy"}, "")
	b.must(err)
	return r.ID
}

func (b bench) expectAfter(wait time.Duration, id, want string) {
	b.t.Helper()
	time.Sleep(wait)
	synctest.Wait()
	if got, _, err := b.Poll(id); got != want || err != nil {
		b.t.Errorf("after %v more: got %s, %v, want %s", wait, got, err, want)
	}
}

func TestApprovalIsUsedUpWhenRead(t *testing.T) {
	onBench(t, func(b bench) {
		id := b.open()
		b.must(b.Decide(Decision{Request: id, Word: "allow"}))
		b.expectAfter(time.Minute, id, "allow")
		b.expectAfter(4*time.Second, id, "allow")
		b.expectAfter(2*time.Second, id, "expired")
	})
}

func TestUnreadApprovalExpires(t *testing.T) {
	onBench(t, func(b bench) {
		id := b.open()
		b.must(b.Decide(Decision{Request: id, Word: "allow"}))
		b.expectAfter(defaultRequestTTL+time.Second, id, "expired")
	})
}

func TestRequestLapsesWhenPollingStops(t *testing.T) {
	onBench(t, func(b bench) {
		id := b.open()
		b.expectAfter(2*pollGrace, id, "pending")
		b.expectAfter(pollGrace-time.Second, id, "pending")
		b.expectAfter(pollGrace+time.Second, id, "expired")
		if b.Decide(Decision{Request: id, Word: "allow"}) == nil {
			t.Error("it could still be approved")
		}
	})
}

func TestOnlyOneOfRacingDecisionsCounts(t *testing.T) {
	onBench(t, func(b bench) {
		id, results := b.open(), make(chan string)
		for i := range 20 {
			go func() {
				word := []string{"allow", "deny"}[i%2]
				if b.Decide(Decision{Request: id, Word: word}) != nil {
					word = ""
				}
				results <- word
			}()
		}
		accepted := ""
		for range 20 {
			accepted += <-results
		}
		b.expectAfter(0, id, accepted)
	})
}

func TestGrantForAnHourEnds(t *testing.T) {
	onBench(t, func(b bench) {
		attempt := Attempt{
			Agent: roster.Identity{Sid: "a"}, Seat: Main, Ticket: "t",
			Call: call.Call{Tool: "Bash", Input: new(canon.Object).Set("command", "git commit"), Cwd: b.t.TempDir()},
		}
		expectAfter := func(wait time.Duration, want call.Verdict) {
			time.Sleep(wait)
			if got, err := b.Before(b.t.Context(), attempt); got.Verdict != want || err != nil {
				b.t.Fatalf("after %v more: got %v, %v, want %s", wait, got, err, want)
			}
		}
		expectAfter(0, call.Ask)
		pending, err := b.store.Read().PendingRequests()
		b.must(err)
		b.must(b.Decide(Decision{Request: pending[0].ID, Word: "allow", Scope: grant.Hour}))
		expectAfter(59*time.Minute, call.Allow)
		expectAfter(2*time.Minute, call.Ask)
	})
}
