package gate

import (
	"database/sql"
	"errors"
	"fmt"
	"testing"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/grant"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// jump stands in for a change of the clock: every stored time moves the other way, and timers run on.
func (b bench) jump(by time.Duration) {
	db, err := sql.Open("sqlite", b.book.Database())
	b.must(err)
	defer db.Close()
	for table, columns := range map[string][]string{
		"requests": {"created", "expires", "settled", "used"}, "grants": {"created", "expires"}, "spending": {"at"}, "answers": {"created", "given"},
	} {
		for _, column := range columns {
			_, err := db.Exec(fmt.Sprintf("UPDATE %s SET %s = %[2]s - ? WHERE %[2]s <> 0", table, column), by.Microseconds())
			b.must(err)
		}
	}
}

func (b bench) expectVerdict(when string, answers <-chan Answer, want call.Verdict) {
	b.t.Helper()
	if got := <-answers; got.Verdict != want {
		b.t.Errorf("%s: got %+v, want %s", when, got, want)
	}
}

func TestClockJumpKeepsNoRequestOpen(t *testing.T) {
	onBench(t, func(b bench) {
		b.configure("config.json", `{"approval_routing": "board"}`)
		start, waiting := time.Now(), b.attempt("forwards")
		b.jump(24 * time.Hour)
		if err := b.Decide(Decision{Request: b.onlyPending().ID, Word: "allow"}); !errors.Is(err, ErrSettled) {
			b.t.Errorf("an approval a day late: got %v", err)
		}
		if b.expectVerdict("forwards", waiting, call.Ask); time.Since(start) != 0 {
			b.t.Errorf("its caller waited on for %v", time.Since(start))
		}

		waiting = b.attempt("back")
		b.jump(-24 * time.Hour)
		request := b.onlyPending()
		b.timers.stopAll() // as by a restart
		b.track(request)
		b.hold(request.ID)
		if b.expectVerdict("back", waiting, call.Ask); time.Since(start) != request.Expires.Sub(request.Created) {
			b.t.Errorf("its caller waited for %v", time.Since(start))
		}
	})
}

func TestClockJumpRevivesNoApproval(t *testing.T) {
	for _, by := range []time.Duration{time.Hour, -time.Hour} {
		onBench(t, func(b bench) {
			used, unread := b.open(), b.open()
			b.must(errors.Join(b.Decide(Decision{Request: used, Word: "allow"}), b.Decide(Decision{Request: unread, Word: "allow"})))
			b.expectAfter(0, used, "allow")
			b.jump(by)
			b.expectAfter(0, used, "expired")
			b.expectAfter(0, unread, "expired")
		})
	}
}

func TestClockJumpExtendsNoGrant(t *testing.T) {
	for name, c := range map[string]struct {
		scope      grant.Scope
		wait, jump time.Duration
		want       call.Verdict
	}{
		"past its end":          {grant.Hour, 0, 2 * time.Hour, call.Ask},
		"back before its start": {grant.Hour, 0, -2 * time.Hour, call.Ask},
		"back into its hour":    {grant.Hour, 90 * time.Minute, -time.Hour, call.Ask},
		"a small correction":    {grant.Hour, 0, -5 * time.Second, call.Allow},
		"one with no end":       {grant.Project, 0, -2 * time.Hour, call.Allow},
	} {
		onBench(t, func(b bench) {
			attempt := Attempt{
				Agent: roster.Identity{Sid: "a"}, Seat: Main, Ticket: "t",
				Call: call.Call{Tool: "Bash", Input: new(canon.Object).Set("command", "git commit"), Cwd: b.t.TempDir()},
			}
			b.expectVerdict(name, b.put(attempt), call.Ask)
			b.must(b.Decide(Decision{Request: b.onlyPending().ID, Word: "allow", Scope: c.scope}))
			time.Sleep(c.wait)
			b.jump(c.jump)
			b.expectVerdict(name, b.put(attempt), c.want)
		})
	}
}

const oneAnHour = `{"rules": [{"tool": "mcp__*", "decision": "allow"}], "quotas": [{"name": "q", "tool": "mcp__*", "window": "1h", "limit": 1, "on_exceed": "deny"}]}`

func TestClockJumpMovesAQuotasWindow(t *testing.T) {
	onBench(t, func(b bench) {
		b.configure("policy.json", oneAnHour)
		b.expectVerdict("at first", b.attempt("1"), call.Allow)
		b.jump(-24 * time.Hour)
		b.expectVerdict("a day back", b.attempt("2"), call.Deny)
		b.jump(24*time.Hour + 59*time.Minute)
		b.expectVerdict("forwards within the window", b.attempt("3"), call.Deny)
		b.jump(2 * time.Minute)
		b.expectVerdict("forwards past it, as after sleep", b.attempt("4"), call.Allow)
		b.jump(-61 * time.Minute)
		b.expectVerdict("put right again", b.attempt("5"), call.Deny)
	})
}

func TestCallWhoseAnswerWasLostIsCountedOnce(t *testing.T) {
	onBench(t, func(b bench) {
		b.configure("policy.json", oneAnHour)
		resumed := func(ticket string, input *canon.Object) <-chan Answer {
			return b.put(Attempt{Agent: roster.Identity{Sid: "s"}, Call: call.Call{Tool: "mcp__db__drop", Input: input}, Ticket: ticket, Resumed: true})
		}
		b.expectVerdict("at first", b.attempt("1"), call.Allow)
		b.expectVerdict("its hook comes back", resumed("1", new(canon.Object)), call.Allow)
		b.expectVerdict("another hook", resumed("2", new(canon.Object)), call.Deny)
		b.expectVerdict("another call", resumed("1", new(canon.Object).Set("table", "t")), call.Deny)
		time.Sleep(2 * replayWindow)
		b.expectVerdict("much later", resumed("1", new(canon.Object)), call.Deny)
	})
}

func TestToolInUseKeepsItsPin(t *testing.T) {
	onBench(t, func(b bench) {
		see := func(tool, hash string) bool {
			changed, err := b.See(map[string]Definition{tool: {Hash: hash}})
			b.must(err)
			return len(changed) > 0
		}
		see("in use", "1")
		see("unused", "1")
		time.Sleep(48 * time.Hour)
		see("in use", "1")
		b.must(b.store.Update(func(tx *store.Tx) error { return tx.ForgetUnseen(tx.Now.Add(-time.Hour), 0) }))
		if inUse, unused := see("in use", "2"), see("unused", "2"); !inUse || unused {
			b.t.Errorf("a change is noticed: %v for the tool in use, %v for the other", inUse, unused)
		}
	})
}
