package gate

import (
	"context"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/roster"
)

// A slowAssessor gives one verdict after a second, and counts how often it is asked.
type slowAssessor struct {
	verdict call.Verdict
	asked   atomic.Int32
}

func (a *slowAssessor) Assess(context.Context, roster.Identity, call.Call) call.Risk {
	a.asked.Add(1)
	time.Sleep(time.Second)
	return call.Risk{Verdict: a.verdict}
}

func (b bench) assessing(risk string, verdict call.Verdict) *slowAssessor {
	config := `{"preset": "follow", "risk": ` + risk + `}`
	b.must(os.WriteFile(filepath.Join(filepath.Dir(b.book.Database()), "config.json"), []byte(config), 0o600))
	a := &slowAssessor{verdict: verdict}
	b.Assessor = a
	return a
}

func attemptAt(command, id string) Attempt {
	return Attempt{
		Agent: roster.Identity{Sid: "a"}, Call: call.Call{Tool: "Bash", Input: new(canon.Object).Set("command", command)},
		CallID: id, Ticket: "ticket " + id, Seat: Main, Waiting: func(time.Duration) {},
	}
}

func (b bench) expectAnswer(a Attempt, want call.Verdict) {
	b.t.Helper()
	if got, err := b.Before(b.t.Context(), a); got.Verdict != want || err != nil {
		b.t.Errorf("got %+v, %v, want %s", got, err, want)
	}
}

func (b bench) expectAsked(a *slowAssessor, want int32) {
	b.t.Helper()
	if synctest.Wait(); a.asked.Load() != want {
		b.t.Errorf("the assessor was asked %d times, want %d", a.asked.Load(), want)
	}
}

func TestACallIsAssessedOnce(t *testing.T) {
	onBench(t, func(b bench) {
		assessor, a := b.assessing(`{"mode": "enforce"}`, call.Allow), attemptAt("make", "1")
		brief, cancel := context.WithTimeout(b.t.Context(), time.Millisecond)
		defer cancel()
		if answer, err := b.Before(brief, a); err == nil {
			b.t.Errorf("a caller that left was answered %+v", answer)
		}
		a.Resumed = true
		b.expectAnswer(a, call.Pass)

		prompt := attemptAt("make", "")
		prompt.Seat = Headless
		_, err := b.Prompt(b.t.Context(), prompt)
		b.must(err)
		b.expectAsked(assessor, 1)

		b.expectAnswer(attemptAt("make", "2"), call.Pass)
		b.expectAsked(assessor, 2)
	})
}

func TestAPromptForAnotherInputIsAssessed(t *testing.T) {
	onBench(t, func(b bench) {
		b.assessing(`{"mode": "enforce"}`, call.Deny)
		if got, err := b.Prompt(b.t.Context(), attemptAt("make", "")); got.Verdict != call.Deny || got.Reason == "" || err != nil {
			b.t.Errorf("got %+v, %v, want a denial", got, err)
		}
	})
}

func TestReadsAreAssessedOnRequest(t *testing.T) {
	onBench(t, func(b bench) {
		b.assessing(`{"mode": "enforce", "reads": true}`, call.Ask)
		b.expectAnswer(attemptAt("ls", "1"), call.Ask)
	})
}

func TestShadowTakesNoTimeAndIsBounded(t *testing.T) {
	onBench(t, func(b bench) {
		assessor := b.assessing(`{"mode": "shadow"}`, call.Deny)
		b.expectAnswer(attemptAt("ls", ""), call.Pass)
		start := time.Now()
		for range maxShadows + 5 {
			b.expectAnswer(attemptAt("make", ""), call.Pass)
		}
		if waited := time.Since(start); waited >= time.Second {
			b.t.Errorf("the calls waited %v on the fake clock", waited)
		}
		b.expectAsked(assessor, maxShadows)
	})
}
