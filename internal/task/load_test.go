package task

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/store"
)

var (
	w        = backlog.Presence{ID: "w"}
	approval = backlog.Result{Answer: json.RawMessage(`{"ok": true, "output": {"status": "approved", "criteria_review": [{"criterion": "it works", "result": "pass"}]}}`)}
)

// step claims a run, which must be of a task, and reports a result.
func (b *bench) step(id string, result backlog.Result) {
	b.t.Helper()
	a := b.claim(w.ID)
	if a == nil || a.Task.ID != id {
		b.t.Fatalf("claimed %+v, want %s, which waits because %s", a, b.card(id).Title, b.card(id).Waiting)
	}
	_, err := b.Submit(w, a.Run.ID, result)
	b.must(err)
}

func (b *bench) ready(title string, p backlog.Patch) string {
	return b.move(b.add(title, p), backlog.Ready)
}

func TestATaskThatWaitsKeepsOutNoneThatItWaitsFor(t *testing.T) {
	for _, settings := range []string{`{"wip": 1}`, `{"worktrees": "off"}`} {
		t.Run(settings, func(t *testing.T) {
			b := newBench(t, settings)
			first := b.ready("first", backlog.Patch{})
			b.step(first, delivered)
			deep := b.ready("deep", backlog.Patch{})
			_, err := b.Edit(operator, first, backlog.Patch{DependsOn: &[]string{b.ready("needed", backlog.Patch{DependsOn: &[]string{deep}})}})
			b.must(err)
			b.step(deep, delivered)
		})
	}
}

func TestAPausedTaskTakesNoSlot(t *testing.T) {
	b := newBench(t, `{"wip": 1}`)
	b.move(b.add("paused", backlog.Patch{Paused: new(true)}), backlog.Review)
	b.step(b.ready("next", backlog.Patch{}), delivered)
}

func TestWithoutWorktreesReworkKeepsTheFolder(t *testing.T) {
	b := newBench(t, `{"worktrees": "off"}`)
	first := b.ready("first", backlog.Patch{})
	b.step(first, delivered)
	b.step(first, backlog.Result{Answer: json.RawMessage(`{"ok": false, "revision_request": {"summary": "no"}}`)})
	urgent := b.ready("urgent", backlog.Patch{Priority: new(backlog.Critical)})
	if why := string(b.card(urgent).Waiting); !strings.Contains(why, backlog.Short(first)+" is in progress") {
		t.Errorf("it waits because %s", why)
	}
	b.step(first, delivered)
	b.step(first, approval)
	b.step(urgent, delivered)
}

func TestNoEditComesBetweenLeaveAndLanding(t *testing.T) {
	b := newBench(t, `{"land": "auto"}`)
	id := b.ready("landing", backlog.Patch{})
	b.step(id, delivered)
	b.step(id, approval)
	_, err := b.Beat(t.Context(), w, b.claim(w.ID).Run.ID, backlog.Beat{Commit: true})
	b.must(err)
	if _, err := b.Edit(operator, id, backlog.Patch{Checks: &[]string{"false"}}); !errors.Is(err, backlog.ErrConflict) {
		t.Errorf("a new check: %v", err)
	}
	_, err = b.Edit(operator, id, backlog.Patch{Title: new("which nothing judges")})
	b.must(err)
}

func TestOnlyARunsOwnMachineSpendsAndWaitsForIt(t *testing.T) {
	for machine, own := range map[string]string{"": "", "east": "@east"} {
		t.Run(machine, func(t *testing.T) {
			b := newBench(t, `{}`)
			b.add("costly", backlog.Patch{})
			run := b.claim(w.ID).Run.ID
			b.alterRun(run, func(r *backlog.Run) { r.Machine = machine })
			b.must(b.Store.Update(func(tx *store.Tx) error {
				for sid, tokens := range map[string]int64{own: 1, own + "/sub": 2, "@other": 100, "@east@other": 100, "@other/x@east": 100} {
					spent := &store.Usage{Sid: run + sid}
					spent.Total = tokens
					if b.must(tx.SaveUsage(spent)); tokens == 100 {
						b.must(tx.AddRequest(&store.Request{ID: sid, Sid: run + sid, Status: store.Pending, Created: tx.Now, Expires: tx.Now.Add(time.Hour)}, nil))
					}
				}
				return nil
			}))
			order, err := b.Beat(t.Context(), w, run, backlog.Beat{})
			if after, _ := b.Store.Read().Run(run); err != nil || order.Waiting || after.Tokens != 3 {
				t.Errorf("it has spent %d tokens, and is told %+v (%v)", after.Tokens, order, err)
			}
		})
	}
}

func TestWithoutWorktreesOnlyAPersonsBlockFreesTheFolder(t *testing.T) {
	b := newBench(t, `{"worktrees": "off"}`)
	first, second := b.ready("first", backlog.Patch{}), b.ready("second", backlog.Patch{})
	b.step(first, backlog.Result{Failure: backlog.Fail(backlog.Functional, "half done")})
	if a := b.claim(w.ID); a != nil {
		t.Fatalf("%s began among the changes of a blocked task", a.Task.Title)
	}
	if why := string(b.card(second).Waiting); !strings.Contains(why, backlog.Short(first)+" is blocked") {
		t.Errorf("it waits because %s", why)
	}
	_, err := b.Act(operator, first, backlog.Action{Name: "block", Reason: "I have undone its changes"})
	b.must(err)
	b.step(second, delivered)
}
