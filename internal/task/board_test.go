package task

import (
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/bus"
	"agentboard/internal/gate"
	"agentboard/internal/home"
	"agentboard/internal/pgtest"
	"agentboard/internal/presence"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

// A bench is a board with one project, which looks like a repository.
type bench struct {
	*Board
	t       *testing.T
	project string
}

var operator = backlog.Actor{Name: "operator", Operator: true}

func newBench(t *testing.T, tasks string) *bench {
	t.Parallel()
	dir, changes, log := home.Dir(t.TempDir()), new(bus.Bus), slog.New(slog.DiscardHandler)
	b := &bench{t: t, project: t.TempDir()}
	b.must(os.WriteFile(filepath.Join(string(dir), "config.json"), []byte(`{"tasks": `+tasks+`}`), 0o600))
	b.must(os.Mkdir(filepath.Join(b.project, ".git"), 0o700))
	b.must(os.WriteFile(filepath.Join(b.project, ".git", "HEAD"), []byte("ref: refs/heads/main\n"), 0o600))
	s, err := store.Open(pgtest.Choose(t, dir.Database()), changes)
	b.must(err)
	book := rulebook.Open(rulebook.AtHome(dir, ""))
	g, err := gate.New(s, changes, book, new(presence.Tracker), log, gate.Options{})
	b.must(err)
	t.Cleanup(func() { g.Close(); _ = s.Close() })
	b.Board = &Board{Store: s, Bus: changes, Book: book, Gate: g, Log: log}
	return b
}

func (b *bench) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

func (b *bench) add(title string, p backlog.Patch) string {
	b.t.Helper()
	p.Title, p.Criteria = &title, &[]string{"it works"}
	card, err := b.Add(operator, b.project, p)
	b.must(err)
	return card.ID
}

func (b *bench) move(id string, to backlog.Status) string {
	b.t.Helper()
	_, err := b.Act(operator, id, backlog.Action{Name: "move", To: string(to)})
	b.must(err)
	return id
}

func (b *bench) card(id string) backlog.Card {
	b.t.Helper()
	d, err := b.Show(id)
	b.must(err)
	return d.Card
}

func (b *bench) claim(worker string) *backlog.Assignment {
	offer, err := b.Claim(b.t.Context(), backlog.Presence{ID: worker}, backlog.Claim{Run: backlog.NewRunID()})
	if err != nil {
		b.t.Error(err)
	}
	return offer.Assignment
}

// alterRun stands in for the passing of time.
func (b *bench) alterRun(id string, alter func(*backlog.Run)) {
	b.must(b.Store.Update(func(tx *store.Tx) error {
		run, err := tx.Run(id)
		b.must(err)
		alter(run)
		return tx.SaveRun(run)
	}))
}

var delivered = backlog.Result{Answer: json.RawMessage(`{"ok": true, "output": {"status": "ready_for_review"}}`)}

func TestClaimsGoInOrderAndWithinWIP(t *testing.T) {
	b := newBench(t, `{"wip": 3}`)
	b.add("new", backlog.Patch{Priority: new(backlog.Critical)})
	b.move(b.add("older", backlog.Patch{}), backlog.Ready)
	last := b.move(b.add("younger", backlog.Patch{}), backlog.Ready)
	b.move(b.add("urgent", backlog.Patch{Priority: new(backlog.High)}), backlog.Ready)
	b.move(b.add("delivered", backlog.Patch{Priority: new(backlog.Low)}), backlog.Review)
	var order []string
	for a := b.claim("w"); a != nil; a = b.claim("w") {
		order = append(order, a.Task.Title)
	}
	if got := strings.Join(order, " "); got != "delivered urgent older new" {
		t.Errorf("claimed %s", got)
	}
	if why := b.card(last).Waiting; why != "3 tasks are in progress, and tasks.wip allows 3" {
		t.Errorf("it waits because %s", why)
	}
}

func TestRacingWorkersGetATaskOnce(t *testing.T) {
	b := newBench(t, `{}`)
	b.add("only", backlog.Patch{})
	var race sync.WaitGroup
	won := make(chan *backlog.Assignment, 8)
	for range cap(won) {
		race.Go(func() {
			if a := b.claim("w"); a != nil {
				won <- a
			}
		})
	}
	if race.Wait(); len(won) != 1 {
		t.Fatalf("%d claims won", len(won))
	}
	first := <-won
	again, err := b.Claim(t.Context(), backlog.Presence{ID: "w"}, backlog.Claim{Run: first.Run.ID})
	if b.must(err); again.Assignment.Task.ID != first.Task.ID {
		t.Error("a repeated claim got other work")
	}
}

func TestALateResultIsSetAside(t *testing.T) {
	b := newBench(t, `{"backoff_seconds": 0}`)
	id := b.move(b.add("slow", backlog.Patch{}), backlog.Ready)
	first, late := b.claim("late"), backlog.Presence{ID: "late"}
	b.alterRun(first.Run.ID, func(r *backlog.Run) { r.Expires = time.Now().Add(-time.Second) })
	recovered, err := b.Recover("")
	if b.must(err); len(recovered) != 1 || recovered[0].Outcome != "retried" {
		t.Fatalf("recovered %v", recovered)
	}
	second := b.claim("next")
	if second.Run.Attempt != 2 || second.Run.RetryOf != first.Run.ID {
		t.Errorf("the retry is %+v", second.Run)
	}
	if order, err := b.Beat(t.Context(), late, first.Run.ID, backlog.Beat{}); err != nil || order.Stop != backlog.StopFenced {
		t.Errorf("the late beat got %+v, %v", order, err)
	}
	if _, err := b.Submit(late, second.Run.ID, delivered); !errors.Is(err, backlog.ErrNotFound) {
		t.Errorf("a result for another's run: %v", err)
	}
	if accepted, err := b.Submit(late, first.Run.ID, delivered); accepted || err != nil || b.card(id).Status != backlog.Doing {
		t.Errorf("the late result: accepted %v, %v, and the task is %s", accepted, err, b.card(id).Status)
	}
	for range 2 {
		if accepted, err := b.Submit(backlog.Presence{ID: "next"}, second.Run.ID, delivered); !accepted || err != nil {
			t.Errorf("the timely result: accepted %v, %v", accepted, err)
		}
	}
	if history := strings.Join(b.card(id).History, "\n"); strings.Count(history, "Status changed to review") != 1 || !strings.Contains(history, "set aside") {
		t.Error(history)
	}
}

func TestTheTimeLimitLeavesOutWaitingForAPerson(t *testing.T) {
	b := newBench(t, `{"time_limit_seconds": {"planner": 60}}`)
	b.add("asks", backlog.Patch{})
	run := b.claim("w").Run.ID
	b.must(b.Store.Update(func(tx *store.Tx) error {
		return tx.AddRequest(&store.Request{ID: "r", Sid: run, Status: store.Allowed, Created: tx.Now.Add(-time.Hour), Settled: tx.Now}, nil)
	}))
	for lived, want := range []string{"", "", backlog.StopTimeout} {
		b.alterRun(run, func(r *backlog.Run) { r.LivedMS = (time.Hour + time.Duration(lived)*31*time.Second).Milliseconds() })
		if order, err := b.Beat(t.Context(), backlog.Presence{ID: "w"}, run, backlog.Beat{}); err != nil || order.Stop != want {
			t.Errorf("after %d s of its own: %+v, %v", lived*31, order, err)
		}
	}
}

func TestDependencies(t *testing.T) {
	b := newBench(t, `{}`)
	first := b.add("first", backlog.Patch{Paused: new(true)})
	second := b.add("second", backlog.Patch{DependsOn: &[]string{first[:8]}})
	third := b.add("third", backlog.Patch{DependsOn: &[]string{second}})
	for other, want := range map[string]string{third: "circle", first: "circle", "nothing": "there is no task"} {
		if _, err := b.Edit(operator, first, backlog.Patch{DependsOn: &[]string{other}}); !errors.Is(err, backlog.ErrInvalid) || !strings.Contains(err.Error(), want) {
			t.Errorf("depending on %s: %v", other, err)
		}
	}
	if why := b.card(second).Waiting; b.claim("w") != nil || string(why) != "it depends on "+first[:8]+" (inbox)" {
		t.Errorf("it was claimed, or waits because %s", why)
	}
	if b.move(first, backlog.Done); b.card(second).Status != backlog.Ready || b.card(third).Status != backlog.Inbox {
		t.Errorf("its dependants are %s and %s", b.card(second).Status, b.card(third).Status)
	}
	if b.move(b.move(first, backlog.Cancelled), backlog.Cancelled); b.claim("w") != nil {
		t.Error("a task was claimed although its dependency is no longer done")
	}
}

func TestASpentBudgetBlocksUntilAPersonRequeues(t *testing.T) {
	b := newBench(t, `{"budget_eur": 1}`)
	id, costly := b.move(b.add("dear", backlog.Patch{}), backlog.Ready), delivered
	costly.USD = 2
	_, err := b.Submit(backlog.Presence{ID: "w"}, b.claim("w").Run.ID, costly)
	if b.must(err); b.claim("w") != nil || !strings.Contains(string(b.card(id).BlockedReason), "spent its budget") {
		t.Fatalf("it is %s: %s", b.card(id).Status, b.card(id).BlockedReason)
	}
	for _, by := range []backlog.Actor{{Name: "agent"}, operator} {
		_, err := b.Act(by, id, backlog.Action{Name: "unblock"})
		if b.must(err); (b.claim("w") != nil) != by.Operator {
			t.Errorf("unblocked by %s, it is %s", by.Name, b.card(id).Status)
		}
	}
}

func TestAnyTextComesBack(t *testing.T) {
	b := newBench(t, `{}`)
	goal := "+++\n\x00\x1b[31m '\"\\ \u2028 😀\r\n"
	if got := b.card(b.add("odd", backlog.Patch{Goal: &goal})).Goal; got != goal {
		t.Errorf("got %q", got)
	}
}
