package backlog

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// An Import brings records into a project. It may be sent again: a task that is known is left as it is,
// but for the files that it lacks.
type Import struct {
	Project string    `json:"project"`
	Records []*Record `json:"records,omitempty"`
	Files   []*File   `json:"files,omitempty"` // of tasks that were sent before, since a body has a limit
	// Trusted keeps what is a person's word in the records: whose the checks are, and what was approved.
	Trusted bool `json:"trusted,omitempty"`
	Paused  bool `json:"paused,omitempty"` // as the open tasks are anyway, if a worker is running
}

// An Export is a page of a project's records, whose files have no data.
type Export struct {
	Records []*Record `json:"records"`
	Next    string    `json:"next"` // what to go on after, or "" at the end
}

var commitForm = regexp.MustCompile(`^([0-9a-f]{7,64})?$`)

// Adopt makes the change's task, which comes from a file that anyone may have written, one of a project's.
// It returns what it had to repair.
func (c *Change) Adopt(project string, trusted bool) (notes []string, err error) {
	t, s := c.Task, &c.Task.Schedule
	note := func(format string, args ...any) {
		notes = append(notes, fmt.Sprintf(format, args...))
		c.Log(Event{}, "On import, "+format, args...)
	}
	if t.Status, err = ParseStatus(cmp.Or(string(t.Status), string(Inbox))); err != nil {
		return nil, err
	}
	t.Project, t.Priority, t.Created = project, cmp.Or(t.Priority, Medium), cmp.Or(t.Created, c.Now)
	t.Updated, t.Rework, t.Cost = cmp.Or(t.Updated, t.Created), max(t.Rework, 0), max(t.Cost, 0)
	t.History = t.History[max(0, len(t.History)-maxHistory):]
	isBlank := func(text string) bool { return strings.TrimSpace(text) == "" }
	t.Criteria, t.DependsOn = slices.DeleteFunc(t.Criteria, isBlank), slices.DeleteFunc(t.DependsOn, isBlank)
	for i := range t.Context {
		t.Context[i].Kind = cmp.Or(t.Context[i].Kind, "optional")
	}
	if i := slices.IndexFunc(t.DependsOn, func(id string) bool { return !IsID(id) }); i >= 0 {
		return nil, invalid("it depends on %.80q, which cannot be a task's id", t.DependsOn[i])
	}
	if s.Run != "" {
		t.Owner = ""
	}
	*s = Schedule{
		Version: s.Version, Checked: s.Checked, Approved: s.Approved, Forgiven: min(max(s.Forgiven, 0), t.Cost),
		Simulated: s.Simulated, Held: s.Held && t.Status == Blocked, Tried: s.Tried,
	}

	// Workers commit to this branch, and remove this folder.
	if t.Branch != "" && !slices.Contains([]string{"agentboard/" + t.ID, "kanban/" + t.ID}, string(t.Branch)) {
		note("its branch %.80q was let go, since that is not named for it", t.Branch)
		t.Branch, t.BaseCommit, t.Commit = "", "", ""
	}
	if string(t.Worktree) != path.Join(project, ".agentboard-worktrees", t.ID) {
		t.Worktree = ""
	}
	for _, commit := range []*Optional{&t.BaseCommit, &t.Commit, &t.Landed} {
		if !commitForm.MatchString(string(*commit)) {
			note("%.80q was dropped, since that is no commit's hash", *commit)
			*commit = ""
		}
	}
	if t.Status == Doing {
		t.Status, t.Owner = Ready, ""
		note("it went from doing back to ready")
	}
	if !trusted {
		c.distrust(note)
	}
	return notes, t.Validate()
}

func (c *Change) distrust(note func(string, ...any)) {
	t := c.Task
	t.Schedule.Approved, t.Schedule.Checked = false, ""
	if t.Status == Verify || t.Status == Landing {
		note("it went from %s back to review, since the import was not trusted", t.Status)
		t.Status = Review
	}
	if t.Status != Done && slices.ContainsFunc(t.Checks, func(check Check) bool { return !check.Proposed }) {
		note("its checks were made to pass the gate first, since the import was not trusted")
	}
	for i := range t.Checks {
		t.Checks[i].Proposed = true
	}
}

// Retire makes an imported run a part of its task's past.
func (c *Change) Retire(run *Run) {
	if run.Task, run.Project = c.Task.ID, c.Task.Project; run.Ended == nil {
		run.Ended, run.Failure = new(cmp.Or(run.Heartbeat, run.Started)), Fail(Interrupted, "it was under way on the board that it was imported from")
	}
}
