package backlog

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"agentboard/internal/settings"
)

var person = Actor{Name: "operator", Operator: true}

const (
	planned  = `{"ok": true, "acceptance_criteria": ["it greets"]}`
	built    = `{"ok": true, "summary": "built", "output": {"status": "ready_for_review"}}`
	approved = `{"ok": true, "output": {"status": "approved", "criteria_review": [{"criterion": "1", "result": "pass"}]}}`
	verified = `{"ok": true, "output": {"status": "verified", "checklist": [{"criterion": "1", "result": "pass"}]}}`
	rejected = `{"ok": false, "revision_request": {"summary": "it does not greet"}}`
	gaveUp   = `{"ok": false, "blocked_reason": "there are two readings"}`
)

// drafted returns a change to a new task with one criterion and one check.
func drafted(t interface{ Fatal(...any) }) *Change {
	c := &Change{Settings: settings.Default().Tasks, Now: time.Unix(1e9, 0), By: person}
	if err := c.Create("/p", Patch{Title: new("Greet"), Criteria: &[]string{"it greets"}, Checks: &[]string{"make test"}}); err != nil {
		t.Fatal(err)
	}
	c.By = Actor{}
	return c
}

func start(c *Change) *Run {
	run := &Run{ID: NewRunID(), Worktree: c.Task.Next(c.Settings) != Planner}
	c.Start(run)
	return run
}

func play(c *Change, results ...Result) {
	for _, result := range results {
		run := start(c)
		run.Committed = result.Landed != ""
		c.Finish(run, result)
	}
}

func at(commit string) *Checkout {
	return &Checkout{Branch: "b", Target: "main", BaseCommit: "base", Commit: commit, Path: "/w"}
}

func says(answer string) Result { return Result{Answer: json.RawMessage(answer), Checkout: at("c1")} }

func checks(passed bool) Result {
	return Result{Checks: []CheckResult{{Command: "make test", Passed: passed}}, Checkout: at("c1")}
}

func fails(category Category) Result { return Result{Failure: Fail(category, "it broke")} }

func TestWhatResultsLeadTo(t *testing.T) {
	plan := Result{Answer: json.RawMessage(planned)}
	toReview := []Result{plan, says(built), checks(true)}
	round := []Result{says(built), checks(true), says(rejected)}
	for name, tc := range map[string]struct {
		results []Result
		status  Status
		next    Role
		reason  string
	}{
		"a plan":                    {[]Result{plan}, Ready, Worker, ""},
		"work is checked first":     {[]Result{plan, says(built)}, Review, Checker, ""},
		"and then reviewed":         {toReview, Review, Reviewer, ""},
		"a failing check":           {[]Result{plan, says(built), checks(false)}, Ready, Worker, ""},
		"work with markers in it":   {[]Result{plan, {Answer: json.RawMessage(built), Markers: []string{"a.go"}}}, Ready, Worker, ""},
		"a check that was not run":  {[]Result{plan, says(built), {Checkout: at("c1")}}, Review, Checker, ""},
		"an approval":               {append(toReview[:3:3], says(approved)), Landing, "", ""},
		"an approval of other work": {append(toReview[:3:3], Result{Answer: json.RawMessage(approved), Checkout: at("c2")}), Review, Checker, ""},
		"a rejection":               {append(toReview[:3:3], says(rejected)), Ready, Worker, ""},
		"a review with no answer":   {append(toReview[:3:3], says("")), Blocked, Tidier, "category=malformed attempts=1"},
		"the third rework":          {slices.Concat([]Result{plan}, round, round, round), Ready, Worker, ""},
		"the fourth":                {slices.Concat([]Result{plan}, round, round, round, round), Blocked, Tidier, "3 rounds of rework are spent"},
		"giving up":                 {[]Result{plan, says(gaveUp)}, Blocked, Tidier, "two readings [category=functional"},
		"two crashes":               {[]Result{fails(Infrastructure), fails(Infrastructure)}, Inbox, Planner, ""},
		"three":                     {[]Result{fails(Infrastructure), fails(Infrastructure), fails(Infrastructure)}, Blocked, "", "category=infrastructure attempts=3"},
		"each category has its own": {[]Result{fails(Infrastructure), fails(Timeout), fails(LeaseExpiry), fails(Infrastructure)}, Inbox, Planner, ""},
		"and each step":             {[]Result{fails(Timeout), plan, fails(Timeout)}, Ready, Worker, ""},
		"a shutdown is not counted": {slices.Repeat([]Result{fails(Interrupted)}, 9), Inbox, Planner, ""},
		"bad configuration":         {[]Result{fails(Configuration)}, Blocked, "", "category=configuration"},
		"a plan that weakens":       {[]Result{{Answer: json.RawMessage(`{"ok": true, "acceptance_criteria": ["it runs"]}`)}}, Blocked, "", `dropped the criterion "it greets"`},
		"one that says why": {[]Result{{Answer: json.RawMessage(`{"ok": true, "acceptance_criteria": ["it runs"],
			"output": {"superseded": [{"criterion": "it greets", "reason": "too vague"}]}}`)}}, Ready, Worker, ""},
	} {
		c := drafted(t)
		play(c, tc.results...)
		if task := c.Task; task.Status != tc.status || task.Next(c.Settings) != tc.next || !strings.Contains(string(task.BlockedReason), tc.reason) {
			t.Errorf("%s: it is %s and needs %q, want %s and %q with %q\n%s", name, task.Status, task.Next(c.Settings), tc.status, tc.next, tc.reason, strings.Join(task.History, "\n"))
		}
	}
}

func TestBackoffDoubles(t *testing.T) {
	c := drafted(t)
	for _, want := range []time.Duration{5 * time.Second, 10 * time.Second} {
		if play(c, fails(Infrastructure)); c.Task.Schedule.NotBefore.Sub(c.Now) != want {
			t.Errorf("it waits %s, want %s", c.Task.Schedule.NotBefore.Sub(c.Now), want)
		}
	}
}

func TestOnlyAPersonRenewsTheRework(t *testing.T) {
	for by, want := range map[Actor]int{person: 0, {Name: "agent"}: 3} {
		c := drafted(t)
		c.Task.Status, c.Task.Rework, c.By = Blocked, 3, by
		if err := c.Act(Action{Name: "unblock"}); err != nil || c.Task.Rework != want {
			t.Errorf("%s: %d rounds are spent, want %d (%v)", by.Name, c.Task.Rework, want, err)
		}
	}
}

func TestLandingIsBoundToTheDiffThatWasShown(t *testing.T) {
	c := drafted(t)
	play(c, Result{Answer: json.RawMessage(planned)}, says(built), checks(true), says(approved))
	c.By = person
	if err := c.Act(Action{Name: "land", Commit: "c0"}); !errors.Is(err, ErrConflict) {
		t.Errorf("another commit: %v", err)
	}
	if err := c.Act(Action{Name: "land", Commit: "c1"}); err != nil || c.Task.Next(c.Settings) != Lander {
		t.Errorf("its own commit: it needs %q (%v)", c.Task.Next(c.Settings), err)
	}
	if err := c.Edit(Patch{Checks: &[]string{"make test", "make lint"}}); err != nil || c.Task.Next(c.Settings) != Checker || c.Task.Schedule.Approved {
		t.Errorf("after a new check it needs %q (%v)", c.Task.Next(c.Settings), err)
	}
}

// Whatever runs report, and agents and editors do, work gets to land only as it was checked and approved.
func TestOnlyJudgedWorkLands(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := drafted(t)
		c.Settings.AutoLand, c.Settings.MaxRework, c.Settings.Verifier = true, 100, rapid.Bool().Draw(t, "verifier")
		type verdict struct {
			what   string
			commit string
		}
		passed, commit := map[verdict]bool{}, "c1"
		seldom := func(name string) bool { return rapid.IntRange(0, 7).Draw(t, name) == 7 }
		for range 60 {
			if c.Task.Status == Blocked {
				c.By = Actor{Name: "agent"}
				_ = c.Act(Action{Name: "move", To: string(rapid.SampledFrom(Statuses).Draw(t, "to"))})
				c.By = Actor{}
			}
			role := c.Task.Next(c.Settings)
			if role == "" {
				continue
			} else if role == Lander {
				needed := []string{string(Reviewer), map[bool]string{true: string(Verifier), false: string(Reviewer)}[c.Settings.Verifier]}
				for _, check := range c.Task.Checks {
					needed = append(needed, check.Command)
				}
				for _, what := range needed {
					if !passed[verdict{what, string(c.Task.Commit)}] {
						t.Fatalf("%s is to land without %s\n%s", c.Task.Commit, what, strings.Join(c.Task.History, "\n"))
					}
				}
				return
			}
			run, toRun := start(c), c.Task.AllChecks(c.Settings)
			if seldom("edit") {
				c.By = person
				_ = c.Edit(Patch{Checks: &[]string{rapid.SampledFrom([]string{"make test", "make lint"}).Draw(t, "check")}})
				c.By = Actor{}
			}
			if role == Worker || seldom("the branch moves") {
				commit = rapid.SampledFrom([]string{"c1", "c2", "c3"}).Draw(t, "commit")
			}
			answer := map[Role]string{Planner: planned, Worker: built, Reviewer: approved, Verifier: verified}[role]
			if seldom("another answer") {
				answer = rapid.SampledFrom([]string{"", `"looks wrong"`, `{"ok": true}`, built, rejected, gaveUp}).Draw(t, "answer")
			}
			result := Result{Answer: json.RawMessage(answer)}
			if role != Planner {
				result.Checkout = at(commit)
			}
			switch role {
			case Checker:
				ok := !seldom("it fails")
				result.Checks, passed[verdict{toRun[0].Command, commit}] = []CheckResult{{Command: toRun[0].Command, Passed: ok}}, ok
			case Reviewer, Verifier:
				passed[verdict{string(role), commit}] = answer == approved || answer == verified
			}
			if c.Finish(run, result); c.Task.Status == Done {
				t.Fatalf("it is done and has not landed\n%s", strings.Join(c.Task.History, "\n"))
			}
		}
	})
}
