package backlog

import (
	"cmp"
	"fmt"
	"time"

	"agentboard/internal/mask"
	"agentboard/internal/settings"
)

const (
	maxHistory = 500 // lines on a task; its events hold them all
	lineWidth  = 2000
)

// An Actor is who changes a task. The zero Actor is the scheduler.
type Actor struct {
	Name     string
	Operator bool
}

// A Change alters one task, and collects the events that say how. After an error, the task is to be dropped.
type Change struct {
	Task     *Task
	Settings settings.Tasks
	Now      time.Time
	By       Actor

	Events []Event
	// Withdraws says that the task's run, if it has one, must stop.
	Withdraws bool
}

// Log adds an event and a line of history.
func (c *Change) Log(e Event, format string, args ...any) {
	t := c.Task
	e.At, e.Task, e.By, e.Message = c.Now, t.ID, c.By.Name, mask.Clip(fmt.Sprintf(format, args...), lineWidth)
	c.Events, t.Updated = append(c.Events, e), c.Now
	t.History = append(t.History[max(0, len(t.History)+1-maxHistory):], fmt.Sprintf("[%s] %s", cmp.Or(string(e.Role), e.By, "system"), e.Message))
}

// move starts a new step, which has its own retries.
func (c *Change) move(to Status) {
	t, s := c.Task, &c.Task.Schedule
	s.Failures, s.RetryOf, s.NotBefore, s.Approved, s.Untidied = nil, "", time.Time{}, false, false
	if s.Run == "" { // an imported task may name an owner that has no run
		t.Owner = ""
	}
	if to != Blocked {
		t.BlockedReason, t.BlockedAt, s.Held = "", nil, false
	}
	if to == Done || to == Cancelled {
		s.InFolder = false
	}
	if to == Inbox || to == Ready {
		s.Checked, s.Restarts, t.Landed = "", 0, ""
	}
	if t.Status != to {
		t.Status = to
		c.Log(Event{}, "Status changed to %s", to)
	}
}

// setAside has work that is in no commit checked again, since anything can happen to its files while it waits.
func (c *Change) setAside() {
	if t := c.Task; t.Commit == "" || t.Schedule.InFolder {
		t.Schedule.Checked = ""
	}
}

// Block hands the task to a person.
func (c *Change) Block(format string, args ...any) {
	t := c.Task
	t.BlockedReason, t.BlockedAt = Optional(mask.Clip(fmt.Sprintf(format, args...), lineWidth)), new(c.Now)
	c.Log(Event{}, "Blocked: %s", t.BlockedReason)
	t.Schedule.Held = c.By.Operator
	c.setAside()
	if c.By.Operator && t.Schedule.InFolder { // only a person can say that what it leaves there will do no harm
		t.Schedule.InFolder = false
		c.Log(Event{}, "Other tasks may now use the project's folder; whatever it has changed is still there")
	}
	c.move(Blocked)
}

// sendBack asks for rework. A person's request does not count against the limit.
func (c *Change) sendBack(r Revision) {
	t := c.Task
	r.Iteration, r.At = len(t.Revisions)+1, c.Now
	t.Revisions = append(t.Revisions, r)
	if !c.By.Operator {
		if t.Rework >= c.Settings.MaxRework {
			c.Block("its %d rounds of rework are spent, and %s asks for more: %s", t.Rework, r.From, r.Summary)
			t.Schedule.Held = true
			return
		}
		t.Rework++
	}
	t.Schedule.Tried = false
	c.Log(Event{Type: "rework.requested", Rework: t.Rework}, "Rework requested by %s: %s", r.From, r.Summary)
	c.move(Ready)
}

// Meet notes which dependencies are not done. Once all are, a task that has its criteria needs no planner.
func (c *Change) Meet(unmet []string, byLanding bool) {
	t := c.Task
	waited := len(t.Schedule.Unmet) > 0
	if waited {
		c.setAside()
	}
	if t.Schedule.Unmet = unmet; byLanding && waited && len(unmet) == 0 && t.Status == Inbox {
		c.Log(Event{Type: "dependencies.satisfied"}, "All its dependencies are done")
		if len(t.Criteria) > 0 && t.Schedule.Run == "" {
			c.move(Ready)
		}
	}
}
