package backlog

import (
	"cmp"
	"slices"
	"strings"
)

// An Action is something that a person or an agent does to a task.
type Action struct {
	// Name is move, block, unblock, requeue, cancel, pause, resume, land, request-changes or pruned.
	Name   string `json:"action"`
	To     string `json:"to,omitempty"`     // of move, unblock and requeue
	Reason string `json:"reason,omitempty"` // block and request-changes need one
	Commit string `json:"commit,omitempty"` // of land: the one whose diff was shown
}

var agentActions = []string{"move", "block", "unblock"}

// Act applies an action.
func (c *Change) Act(a Action) error {
	t := c.Task
	switch a.Reason = strings.TrimSpace(a.Reason); {
	case len(a.Reason) > maxItem:
		return invalid("the reason is longer than %d KiB", maxItem>>10)
	case c.By.Operator:
	case !slices.Contains(agentActions, a.Name):
		return Refuse(ErrForbidden, "an agent may only %s a task; ask the user", strings.Join(agentActions, ", "))
	case t.Status == Done || t.Status == Cancelled:
		return Refuse(ErrForbidden, "the task is %s, and only an operator may open it again", t.Status)
	case t.Schedule.Held:
		return Refuse(ErrForbidden, "only an operator may lift this block; ask the user. It says: %s", t.BlockedReason)
	}
	switch a.Name {
	case "move":
		return c.moveByHand(a.To, a.Reason)
	case "block":
		return c.moveByHand(string(Blocked), a.Reason)
	case "cancel":
		if err := t.isNot("cancelled", Done); err != nil {
			return err
		}
		return c.moveByHand(string(Cancelled), a.Reason)
	case "unblock":
		return cmp.Or(t.is("unblocked", Blocked), c.requeue(a))
	case "requeue":
		return c.requeue(a)
	case "pause", "resume":
		if set(&t.Paused, new(a.Name == "pause")) {
			c.Withdraws = t.Paused && !t.Status.AtRest()
			c.setAside()
			c.Log(Event{}, "%s", map[bool]string{true: "Paused", false: "Resumed"}[t.Paused])
		}
		return nil
	case "land":
		return c.approve(a.Commit)
	case "request-changes":
		if a.Reason == "" {
			return invalid("say what is to change")
		} else if err := t.is("sent back", Ready, Doing, Review, Verify, Landing, Blocked); err != nil {
			return err
		}
		c.Withdraws = true
		c.renew()
		c.sendBack(Revision{From: c.By.Name, Summary: a.Reason})
		return nil
	case "pruned":
		c.Log(Event{Type: "worktree.pruned", Branch: string(t.Branch)}, "Its branch %s was deleted", t.Branch)
		t.Branch, t.BaseCommit, t.Worktree, t.Commit = "", "", "", ""
		return t.is("pruned", Done, Blocked, Cancelled)
	}
	return invalid("unknown action %.40q", a.Name)
}

func (t *Task) is(verb string, statuses ...Status) error {
	if !slices.Contains(statuses, t.Status) {
		return Refuse(ErrConflict, "the task's status is %s, so it cannot be %s", t.Status, verb)
	}
	return nil
}

func (t *Task) isNot(verb string, status Status) error {
	if t.Status == status {
		return t.is(verb)
	}
	return nil
}

func (c *Change) requeue(a Action) error {
	if err := c.moveByHand(cmp.Or(a.To, string(Inbox)), a.Reason); err != nil {
		return err
	}
	c.renew()
	return nil
}

// renew restores the budgets of rework and money, which only a person can.
func (c *Change) renew() {
	if t := c.Task; c.By.Operator {
		t.Rework, t.Schedule.Restarts, t.Schedule.Forgiven = 0, 0, t.Cost
	}
}

func (c *Change) moveByHand(name, reason string) error {
	t := c.Task
	to, err := ParseStatus(name)
	switch {
	case err != nil:
		return err
	case !c.By.Operator && to != Inbox && to != Ready && to != Blocked:
		return Refuse(ErrForbidden, "an agent may only move a task to inbox, ready or blocked; it is done once it has been checked, reviewed and landed")
	case to == Doing:
		return invalid("a task is doing only while a worker has it; move it to ready")
	case to == Verify, to == Landing:
		return invalid("a task gets to %s only through its checks and its review; move it to review", to)
	case to == Blocked && reason == "":
		return invalid("say why the task is blocked")
	case to == Blocked:
		c.Block("%s", reason)
	default:
		if err := c.spendRound(to); err != nil {
			return err
		}
		if reason != "" {
			c.Log(Event{}, "%s", reason)
		}
		if to == Done && t.Status != Done {
			c.Log(Event{}, "Closed by hand, so not checked or landed")
		}
		c.setAside()
		c.move(to)
	}
	c.Withdraws = true
	return nil
}

// spendRound counts an agent's move that has a run repeated as rework, or else the task could go round for ever.
func (c *Change) spendRound(to Status) error {
	t, s := c.Task, &c.Task.Schedule
	goesOn, staysPut := t.Status == Inbox && to == Ready, t.Status == to && s.Run == "" && len(s.Failures) == 0
	switch {
	case c.By.Operator || !s.Tried || goesOn || staysPut:
		return nil
	case t.Rework >= c.Settings.MaxRework:
		return Refuse(ErrForbidden, "the task's %d rounds of rework are spent, so only an operator may have it tried again; ask the user", t.Rework)
	}
	t.Rework, s.Tried = t.Rework+1, false
	c.Log(Event{Rework: t.Rework}, "Sent back to %s, which counts as a round of rework", to)
	return nil
}

func (c *Change) approve(commit string) error {
	t := c.Task
	if err := t.is("landed", Landing); err != nil {
		return err
	} else if commit != "" && commit != string(t.Commit) {
		return Refuse(ErrConflict, "the task's work has changed since that diff; look at it again")
	}
	if set(&t.Schedule.Approved, new(true)) {
		c.Log(Event{Type: "landing.approved"}, "Approved %s for landing on %s", Short(string(t.Commit)), t.Target)
	}
	return nil
}
