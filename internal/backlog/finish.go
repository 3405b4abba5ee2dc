package backlog

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/mask"
)

const (
	longestBackoff = 10 * time.Minute
	maxRestarts    = 3
)

// Start hands the task to a run.
func (c *Change) Start(run *Run) {
	t, s := c.Task, &c.Task.Schedule
	run.Task, run.Project, run.Role, run.Version, run.RetryOf, run.Attempt = t.ID, t.Project, t.Next(c.Settings), s.Version, s.RetryOf, 1
	for _, count := range s.Failures {
		run.Attempt += count
	}
	run.Started, run.Heartbeat, run.Expires = c.Now, c.Now, c.Now.Add(c.Settings.Lease)
	if s.Run, t.Owner = run.ID, Optional(run.Role); run.Role == Worker {
		t.Status = Doing
	}
	if run.Role != Tidier {
		s.Tried = true
		c.Log(run.Event("execution.started"), "Started on %s", run.Worker)
	}
}

// Event returns an event about a run.
func (r *Run) Event(kind string) Event {
	e := Event{Type: kind, Role: r.Role, Run: r.ID, Worker: r.Worker, Attempt: r.Attempt, RetryOf: r.RetryOf, Routing: r.Routing}
	if r.Ended != nil {
		e.DurationMS = r.Ended.Sub(r.Started).Milliseconds()
	}
	if r.Failure != nil {
		e.Failure, e.Category = r.Failure.Reason, r.Failure.Category
	}
	return e
}

// Place notes where a run has the task checked out.
func (c *Change) Place(at Checkout) {
	t := c.Task
	if at.Path != "" && t.Worktree == "" {
		c.Log(Event{Type: "worktree.created", Branch: at.Branch}, "Checked out %s", at.Branch)
	}
	t.Branch, t.BaseCommit, t.Worktree, t.Target = Optional(at.Branch), Optional(at.BaseCommit), Optional(at.Path), cmp.Or(t.Target, Optional(at.Target))
}

// BudgetLeft returns what the task may still spend, if it has a budget.
func (c *Change) BudgetLeft() (left cost.Nanos, limited bool) {
	return c.Settings.Budget - (c.Task.Cost - c.Task.Schedule.Forgiven), c.Settings.Budget > 0
}

// BlockOverBudget blocks a task that has spent its budget.
func (c *Change) BlockOverBudget() {
	c.Block("it has spent its budget of €%s; requeue it for as much again, or raise tasks.budget_eur", c.Settings.Budget)
}

// Finish ends the task's run, and decides what its result means.
func (c *Change) Finish(run *Run, result Result) {
	t := c.Task
	run.Ended, run.Failure, run.Checks = new(c.Now), result.Failure, result.Checks
	t.Schedule.Run, t.Owner, t.Cost = "", "", t.Cost.Add(run.Cost)
	t.Schedule.Simulated = t.Schedule.Simulated || run.Backend == Scripted
	if t.Status == Doing {
		t.Status = Ready
	}
	if result.Checkout != nil {
		c.Place(*result.Checkout)
	}
	var answer Answer
	switch timedOut := run.Stop == StopTimeout; {
	case run.Failure == nil, timedOut && slices.ContainsFunc(result.Checks, hasFailed): // a check that hangs is the work's to mend
		answer, run.Failure = c.read(run, result)
	case timedOut:
		run.Failure = Fail(Timeout, "it ran past its time limit")
	}
	for _, note := range result.Notes {
		c.Log(Event{Role: run.Role, Run: run.ID}, "%s", note)
	}
	if run.Summary = answer.Summary; run.Failure != nil {
		run.Failure.Reason = mask.Clip(run.Failure.Reason, lineWidth)
	}

	switch {
	case run.Role == Tidier:
		c.tidied(run, result)
	case run.Role == Lander && run.Committed && (result.Landed != "" || result.Unchanged):
		c.landed(run, result.Landed)
	case run.Stop == StopWithdrawn:
		run.Failure = Fail(Interrupted, "its task was moved, paused or cancelled")
		c.Log(run.Event("execution.cancelled"), "Stopped")
	case run.Stop == StopBudget && run.Failure != nil:
		run.Failure = Fail(Configuration, "the task's budget is spent")
		c.Log(run.Event("execution.failed"), "Stopped")
		c.BlockOverBudget()
	case run.Failure != nil:
		c.retry(run)
	default:
		c.Log(run.Event("execution.finished"), "%s", cmp.Or(run.Summary, "Finished"))
		c.advance(run, result, answer)
	}
}

func hasFailed(r CheckResult) bool { return !r.Passed }

// read makes sure that a result says all that its role must.
func (c *Change) read(run *Run, result Result) (Answer, *Failure) {
	role, checks := run.Role, c.Task.AllChecks(c.Settings)
	moved := result.Checkout != nil && result.Checkout.Commit != string(c.Task.Commit)
	switch i := slices.IndexFunc(result.Checks, hasFailed); {
	case role == Tidier, role == Lander && (result.Landed != "" || result.Unchanged), role != Worker && len(result.Conflicts)+len(result.Markers) > 0:
		return Answer{}, nil
	case (role == Checker || role == Lander) && i >= 0:
		failed := result.Checks[i]
		revision := &Revision{From: string(role), Summary: "the check `" + failed.Command + "` fails", Hints: []string{failed.Output}}
		if run.Stop == StopTimeout {
			revision.Summary = "the check `" + failed.Command + "` does not end within its time limit"
		}
		if role == Lander {
			revision.Summary += " once the target branch is merged in"
		}
		return Answer{Summary: revision.Summary, Revision: revision}, nil
	case role == Lander && moved:
		return Answer{Summary: "Its branch has moved since the review"}, nil
	case (role == Reviewer || role == Verifier) && moved && result.Answer == nil:
		return Answer{Summary: "Its branch has moved"}, nil
	case role == Lander:
		return Answer{}, Fail(Infrastructure, "the worker reported neither a landing nor a reason")
	case role == Checker:
		// Checks that were added meanwhile are found wanting by IsChecked, and so are run next.
		passed := !slices.ContainsFunc(checks, func(check Check) bool {
			return !slices.ContainsFunc(result.Checks, func(r CheckResult) bool { return r.Command == check.Command })
		})
		return Answer{OK: passed, Summary: fmt.Sprintf("%d of %d checks pass", len(result.Checks), len(checks))}, nil
	}
	var criteria []string
	if run.Version == c.Task.Schedule.Version { // or else it was given others, and is repeated
		criteria = c.Task.Criteria
	}
	answer, err := ParseAnswer(role, result.Answer, criteria...)
	if err != nil {
		return answer, Fail(Malformed, "%v", err)
	} else if !answer.OK && answer.Revision == nil {
		return answer, Fail(Functional, "%s", answer.BlockedReason)
	}
	return answer, nil
}

func (c *Change) retry(run *Run) {
	s, failure := &c.Task.Schedule, run.Failure
	if failure.Category == LeaseExpiry {
		c.Log(run.Event("execution.claim_recovered"), "Its worker has gone silent")
	} else {
		c.Log(run.Event("execution.failed"), "Failed: %s", failure.Reason)
	}
	if s.RetryOf = run.ID; failure.Category == Interrupted {
		return
	}
	before := s.Failures[failure.Category]
	if before >= c.Settings.Retries[string(failure.Category)] {
		c.Block("%s [category=%s attempts=%d]", mask.Clip(failure.Reason, lineWidth-100), failure.Category, run.Attempt)
		return
	}
	if s.Failures == nil {
		s.Failures = map[Category]int{}
	}
	s.Failures[failure.Category]++
	wait := min(c.Settings.Backoff<<min(before, 10), max(longestBackoff, c.Settings.Backoff))
	s.NotBefore = c.Now.Add(wait)
	c.Log(run.Event("execution.retried"), "Will be tried again in %s", wait)
}

func (c *Change) advance(run *Run, result Result, answer Answer) {
	t := c.Task
	judged := t.Commit
	if result.Checkout != nil {
		t.Commit = Optional(result.Checkout.Commit)
	}
	for _, r := range result.Checks {
		if i := slices.Index(t.Checks, Check{r.Command, true}); i >= 0 && r.Approved {
			t.Checks[i].Proposed = false
		}
	}
	if key := outputKeys[run.Role]; key != "" && answer.Output != nil {
		t.Fill()
		t.Outputs[key] = answer.Output
	}
	switch edited := run.Version != t.Schedule.Version; {
	case run.Role == Worker && len(result.Conflicts)+len(result.Markers) == 0:
		t.Summary, t.Schedule.Checked = answer.Summary, ""
		c.move(Review)
	case edited:
		c.Log(Event{}, "The task was edited meanwhile, so this step is repeated")
	case run.Role == Planner:
		c.planned(answer)
	case len(result.Conflicts) > 0:
		c.sendBack(Revision{
			From: string(Lander), Summary: fmt.Sprintf("it conflicts with %s, in %s", t.Target, mask.Clip(strings.Join(result.Conflicts, ", "), lineWidth)),
			Hints: []string{"The target branch has been merged into the worktree. Edit those files so that both sides' work is kept and no conflict marker is left."},
		})
	case len(result.Markers) > 0:
		c.sendBack(Revision{
			From: string(Lander), Summary: "it leaves conflict markers in " + mask.Clip(strings.Join(result.Markers, ", "), lineWidth),
			Hints: []string{"Remove the lines of seven <, = or > signs that a conflict leaves, and keep both sides' work."},
		})
	case answer.Revision != nil:
		c.sendBack(*answer.Revision)
	case run.Role == Checker && answer.OK:
		if t.Schedule.Checked = t.checksDigest(c.Settings); judged != t.Commit {
			t.Status = Review
		}
		c.move(t.Status)
	case !answer.OK, judged != "" && judged != t.Commit, !t.IsChecked(c.Settings):
		c.restart()
	case run.Role == Reviewer && c.Settings.Verifier:
		c.move(Verify)
	case !run.Worktree: // the work is in place already
		c.move(Done)
	default:
		c.move(Landing)
	}
}

var outputKeys = map[Role]string{Planner: "planner", Worker: "implementation", Reviewer: "review", Verifier: "verification"}

// restart has the work judged again, since it or its checks are not what was judged.
func (c *Change) restart() {
	if c.Task.Schedule.Restarts++; c.Task.Schedule.Restarts > maxRestarts {
		c.Block("its work or its checks keep changing while it is reviewed")
		return
	}
	c.Log(Event{}, "Its work or its checks have changed, so it is reviewed again")
	c.move(Review)
}

// planned takes a plan that does not weaken the task.
func (c *Change) planned(answer Answer) {
	t := c.Task
	var plan struct {
		Superseded []struct{ Criterion, Reason string }
	}
	_ = json.Unmarshal(answer.Output, &plan) // it fits the schema, or there is none
	next := *t
	if answer.Criteria != nil {
		setList(&next.Criteria, &answer.Criteria)
	}
	for _, old := range t.Criteria {
		excused := slices.ContainsFunc(plan.Superseded, func(s struct{ Criterion, Reason string }) bool {
			return s.Criterion == old && strings.TrimSpace(s.Reason) != ""
		})
		if !excused && !slices.Contains(next.Criteria, old) {
			c.Block("the planner dropped the criterion %q and gave no reason", old)
			return
		}
	}
	setList(&next.Checks, new(slices.Concat(t.Checks, c.checksOf(answer.Checks))))
	if len(next.Criteria) == 0 {
		c.Block("the planner wrote no acceptance criteria; add some, or make the goal clearer")
	} else if err := next.Validate(); err != nil {
		c.Block("the plan cannot be used: %v", err)
	} else {
		if t.Criteria, t.Checks = next.Criteria, next.Checks; answer.Profile != "" && (t.Profile == "" || t.ProfileSource == "planner") {
			t.Profile, t.ProfileSource = Optional(answer.Profile), "planner"
		}
		t.Schedule.Version++
		c.move(Ready)
	}
}

func (c *Change) landed(run *Run, commit string) {
	run.Failure, run.Summary = nil, fmt.Sprintf("Landed on %s as %s", c.Task.Target, Short(commit))
	if c.Task.Landed = Optional(commit); commit == "" {
		run.Summary = "It changed nothing, so nothing has landed"
	}
	c.Log(run.Event("execution.finished"), "%s", run.Summary)
	c.move(Done)
}

func (c *Change) tidied(run *Run, result Result) {
	t := c.Task
	if result.Saved != "" {
		c.Log(Event{Type: "worktree.artifacts_saved", Branch: string(t.Branch)}, "Ignored files were saved to %s", result.Saved)
	}
	switch {
	case run.Failure == nil:
		t.Worktree = ""
		c.Log(Event{Type: "worktree.detached", Branch: string(t.Branch)}, "Its worktree was put away")
	case run.Failure.Category != Interrupted && run.Failure.Category != LeaseExpiry:
		t.Schedule.Untidied = true
		c.Log(Event{Type: "worktree.detach_failed", Branch: string(t.Branch)}, "Its worktree stays in %s: %s", t.Worktree, run.Failure.Reason)
	}
}
