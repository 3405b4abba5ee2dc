package gate

import (
	"cmp"
	"errors"

	"agentboard/internal/backlog"
	"agentboard/internal/call"
	"agentboard/internal/guard"
	"agentboard/internal/judge"
	"agentboard/internal/roster"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

const (
	runOver     = "its task's run has ended"
	budgetSpent = "its task has spent its budget"
	// answerTool is how Claude Code hands over an answer, which has been paid for by then.
	answerTool = "StructuredOutput"
)

// reaches has the roles that do more than read. Checks are confined as the work is.
var reaches = map[backlog.Role]guard.Reach{
	backlog.Worker: guard.Writes, backlog.Verifier: guard.Builds, backlog.Checker: guard.Writes, backlog.Lander: guard.Writes,
}

// runSession returns the session of a task's run that an attempt is made in or under, or "".
func (a Attempt) runSession() string {
	for _, sid := range []string{a.Agent.Sid, a.Under} {
		if _, ok := backlog.RunOf(sid); ok {
			return roster.Session(sid)
		}
	}
	return ""
}

// rulesFor returns the rules of an attempt, and fits one of a task's run to its place.
// A run has no prompt and no person of its own to fall back on, so shadow mode does not apply.
func (g *Gate) rulesFor(a *Attempt) judge.Rules {
	session := a.runSession()
	id, inRun := backlog.RunOf(session)
	if !inRun {
		return g.book.For(a.Call)
	}
	within := &guard.Confinement{Role: "agent"}
	// One that cannot be read only reads, and is refused by controlRun.
	var guest *backlog.Guest
	if run, _ := g.store.Read().Run(id); run != nil {
		guest = run.Guest
		within.Role, within.Reach, within.Dir = string(run.Role), reaches[run.Role], run.Dir
		a.Call.Project, a.Call.Cwd = cmp.Or(run.Dir, run.Project), cmp.Or(a.Call.Cwd, run.Dir)
	}
	if session == backlog.Session(id, backlog.RouterSession) {
		within.Role, within.Reach = "router", guard.Reads
	}
	rules := g.book.For(a.Call)
	if guest != nil { // the server's holds, and not this machine's
		rules.Settings.Tasks.Budget = guest.Budget
	}
	if within.Dir != "" {
		within.Dir = rules.Machine.Files.Resolve(within.Dir)
	}
	if rules.Settings.Mode == settings.Shadow {
		rules.Settings.Mode = settings.Tighten
	}
	a.Seat, rules.Run, rules.Settings.GateTimeout = Promptless, within, max(rules.Settings.GateTimeout, longestHold)
	return rules
}

// liveRun returns the run of a session if it may still act, and whether the session has one at all.
func liveRun(r store.Reader, sid string) (run *backlog.Run, inRun bool, err error) {
	id, inRun := backlog.RunOf(sid)
	if inRun {
		run, err = r.Run(id)
	}
	if run == nil || !run.Live() {
		return nil, inRun, err
	}
	return run, true, nil
}

// controlRun refuses the calls of a run that has ended, is to stop or was never there, and reports whether it did.
func controlRun(r store.Reader, ruling *judge.Ruling, session string) (over bool, _ error) {
	run, inRun, err := liveRun(r, session)
	if over = inRun && run == nil; over {
		ruling.Finding = judge.Finding{Verdict: call.Deny, Source: byControl, Rule: "ended", Reason: runOver}
	}
	return over, err
}

// limitRun also stops a run that has spent its task's budget, and reports whether the run is over.
func (h *hearing) limitRun(tx *store.Tx) (over bool, _ error) {
	run, _, err := liveRun(tx.Reader, h.runSession())
	if err != nil || run == nil {
		return controlRun(tx.Reader, &h.ruling, h.runSession())
	} else if h.rules.Settings.Tasks.Budget == 0 || h.Call.Tool == answerTool || backlog.Schema(run.Role) == nil {
		return false, nil
	} else if run.Guest != nil {
		return h.limitGuest(tx, run)
	}
	t, err := tx.Task(run.Task)
	_, spent, usageErr := tx.RunUsage(run.ID)
	if err := cmp.Or(err, usageErr); err != nil || t == nil {
		return false, err
	}
	if left, _ := (&backlog.Change{Task: t, Settings: h.rules.Settings.Tasks}).BudgetLeft(); max(spent, run.Cost) <= left {
		return false, nil
	}
	return true, errors.Join(h.stopOverBudget(tx, run), tx.SaveTask(t)) // saving the task wakes its worker
}

func (h *hearing) stopOverBudget(tx *store.Tx, run *backlog.Run) error {
	run.Stop = backlog.StopBudget
	h.ruling.Finding = judge.Finding{Verdict: call.Deny, Source: byQuota, Rule: "tasks.budget_eur", Reason: budgetSpent}
	return tx.SaveRun(run)
}

// Gates reports whether a session is that of a task's run that may still act.
func (g *Gate) Gates(session string) bool {
	run, _, _ := liveRun(g.store.Read(), session) // one that cannot be read is not gated
	return run != nil
}

// EndRun withdraws what a task's run still asks, and finishes its agents.
func (g *Gate) EndRun(tx *store.Tx, run *backlog.Run) error {
	requests, err := tx.RunRequests(run.ID)
	for _, r := range requests {
		if r.Status == store.Pending {
			err = errors.Join(err, g.abandon(tx, r, store.Withdrawn, runOver))
		}
	}
	verdict := roster.OK
	if run.Failure != nil {
		verdict = roster.Failed
	}
	agents, readErr := tx.RunAgents(run.ID)
	for _, a := range agents {
		err = errors.Join(err, roster.Finish(tx, a, verdict))
	}
	return errors.Join(err, readErr, g.promote(tx))
}
