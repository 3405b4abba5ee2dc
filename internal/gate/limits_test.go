package gate

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

func (b bench) configure(name, content string) {
	b.must(os.WriteFile(filepath.Join(filepath.Dir(b.book.Database()), name), []byte(content), 0o600))
}

// attempt returns once a hook's call is answered or waits.
func (b bench) attempt(ticket string) <-chan Answer {
	answers := make(chan Answer, 1)
	go func() {
		answer, _ := b.Before(b.t.Context(), Attempt{
			Agent: roster.Identity{Sid: "s"}, Call: call.Call{Tool: "mcp__db__drop", Input: new(canon.Object)},
			Ticket: ticket, Waiting: func(time.Duration) {},
		})
		answers <- answer
	}()
	synctest.Wait()
	return answers
}

func (b bench) approve(ticket string) {
	r, err := b.store.Read().RequestOfTicket("s", ticket)
	b.must(err)
	b.must(b.Decide(Decision{Request: r.ID, Word: "allow"}))
}

func TestShareOfAQuotaIsKeptWhileItWaitsAndDatedWhenItRuns(t *testing.T) {
	onBench(t, func(b bench) {
		b.configure("config.json", `{"approval_routing": "board"}`)
		b.configure("policy.json", `{"quotas": [{"name": "q", "tool": "mcp__*", "window": 60, "limit": 1, "on_exceed": "deny"}]}`)
		expect := func(when string, answers <-chan Answer, want call.Verdict) {
			if got := <-answers; got.Verdict != want {
				b.t.Errorf("%s: got %+v, want %s", when, got, want)
			}
		}
		first := b.attempt("first")
		time.Sleep(2 * time.Minute)
		expect("while the first waits", b.attempt("second"), call.Deny)
		b.approve("first")
		expect("the first", first, call.Allow)
		time.Sleep(59 * time.Second)
		expect("within a window of its run", b.attempt("third"), call.Deny)
		time.Sleep(2 * time.Second)
		fourth := b.attempt("fourth")
		b.approve("fourth")
		expect("after that", fourth, call.Allow)
	})
}

func TestSilentClientLosesItsSlot(t *testing.T) {
	onBench(t, func(b bench) {
		b.configure("config.json", `{"wip_limit": 1}`)
		for _, sid := range []string{"crashed", "next"} {
			b.must(b.store.Update(func(tx *store.Tx) error { return start(b.Gate, tx, sid) }))
		}
		for _, step := range []struct {
			wait   time.Duration
			queued bool
		}{{slotLife - time.Second, true}, {3 * time.Second, false}} {
			time.Sleep(step.wait)
			if next, err := b.store.Read().Agent("next"); err != nil || next.Queued() != step.queued {
				b.t.Errorf("after %v more: got %+v, %v, want queued to be %v", step.wait, next, err, step.queued)
			}
		}
	})
}

func TestHaltEndsTheRetryOfAnApproval(t *testing.T) {
	onBench(t, func(b bench) {
		id := b.open()
		b.must(b.Decide(Decision{Request: id, Word: "allow"}))
		b.expectAfter(0, id, "allow")
		b.must(b.Halt(true, "operator"))
		b.expectAfter(time.Second, id, "pending")
		b.expectAfter(retryWindow, id, "expired")
	})
}

func TestShareOfADeadClientComesBack(t *testing.T) {
	onBench(t, func(b bench) {
		b.configure("policy.json", countedPolicy)
		ctx, die := context.WithTimeout(b.t.Context(), time.Second)
		defer die()
		_, err := b.Query(ctx, Query{Agent: roster.Identity{Sid: "s", Host: roster.API}, Call: call.Call{Tool: "deploy", Input: new(canon.Object)}, Key: "k"})
		b.must(err)
		b.expectCounted(1)
		time.Sleep(2 * pollGrace)
		b.expectCounted(0)
	})
}
