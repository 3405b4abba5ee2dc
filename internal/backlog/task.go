// Package backlog is the rules of the task board: what a task is, what happens
// to it next, and what a run's result or a person's act does to it.
//
// A task goes inbox, ready, doing, review, verify, landing, done. [Task.Next]
// says which role it needs, and [Change] holds every way to alter one. Only
// [Change.Finish] and an operator make a task done, and only an answer that
// fits its schema counts as one. Nothing here reads a clock, a file or a store.
package backlog

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/settings"
)

// A Status is a task's column.
type Status string

// The statuses.
const (
	Inbox     Status = "inbox"
	Ready     Status = "ready"
	Doing     Status = "doing" // for exactly as long as a worker's run has it
	Review    Status = "review"
	Verify    Status = "verify"
	Landing   Status = "landing" // approved, and not yet on its target branch
	Done      Status = "done"
	Blocked   Status = "blocked"
	Cancelled Status = "cancelled"
)

// Statuses lists the columns from left to right.
var Statuses = []Status{Inbox, Ready, Doing, Review, Verify, Landing, Done, Blocked, Cancelled}

// ParseStatus takes any letter case.
func ParseStatus(name string) (Status, error) {
	if status := Status(strings.ToLower(strings.TrimSpace(name))); slices.Contains(Statuses, status) {
		return status, nil
	}
	return "", invalid("unknown status %.40q; use one of %v", name, Statuses)
}

// AtRest reports whether no agent works on a task in this status.
func (s Status) AtRest() bool { return s == Done || s == Blocked || s == Cancelled }

// A Role is the kind of a run.
type Role string

// The roles. An agent plays the first four, and the worker process itself the rest.
const (
	Planner  Role = "planner"
	Worker   Role = "worker"
	Reviewer Role = "reviewer"
	Verifier Role = "verifier"
	Checker  Role = "check"
	Lander   Role = "land"
	Tidier   Role = "tidy" // puts away the worktree of a task at rest
)

// AgentRoles lists the roles that an agent plays.
var AgentRoles = []Role{Planner, Worker, Reviewer, Verifier}

// A Priority is from Low to Critical. In JSON it is a name.
type Priority int

// The priorities.
const (
	Low Priority = iota + 1
	Medium
	High
	Critical
)

var priorityNames = []string{"", "LOW", "MEDIUM", "HIGH", "CRITICAL"}

func (p Priority) String() string { return priorityNames[min(max(p, 0), Critical)] }

// MarshalText writes the name.
func (p Priority) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads a name in any letter case, or 1 to 4.
func (p *Priority) UnmarshalText(text []byte) error {
	for each := Low; each <= Critical; each++ {
		if strings.EqualFold(string(text), each.String()) || string(text) == fmt.Sprint(int(each)) {
			*p = each
			return nil
		}
	}
	return invalid("unknown priority %.40q; use low, medium, high or critical", text)
}

// Optional is text that is null in JSON when it is empty.
type Optional string

// MarshalJSON writes a string or null.
func (o Optional) MarshalJSON() ([]byte, error) {
	if o == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(o))
}

// A Task is a piece of work. Its JSON starts with agentao-kanban's card.
type Task struct {
	ID            string                     `json:"id"`
	Title         string                     `json:"title"`
	Goal          string                     `json:"goal"`
	Status        Status                     `json:"status"`
	Priority      Priority                   `json:"priority"`
	Owner         Optional                   `json:"owner_role"`
	BlockedReason Optional                   `json:"blocked_reason"`
	BlockedAt     *time.Time                 `json:"blocked_at"`
	Created       time.Time                  `json:"created_at"`
	Updated       time.Time                  `json:"updated_at"`
	DependsOn     []string                   `json:"depends_on"`
	Criteria      []string                   `json:"acceptance_criteria"`
	Context       []Reference                `json:"context_refs"`
	Outputs       map[string]json.RawMessage `json:"outputs"`
	History       []string                   `json:"history"`
	Profile       Optional                   `json:"agent_profile"`
	ProfileSource Optional                   `json:"agent_profile_source"` // manual or planner
	Branch        Optional                   `json:"worktree_branch"`
	BaseCommit    Optional                   `json:"worktree_base_commit"`
	Rework        int                        `json:"rework_iteration"`
	Revisions     []Revision                 `json:"revision_requests"`

	Project string     `json:"project"` // its folder in the main checkout, or a [SharedProject]
	Checks  []Check    `json:"checks"`
	Summary string     `json:"summary"` // the worker's, of what it delivered
	Paused  bool       `json:"paused"`
	Cost    cost.Nanos `json:"cost_eur"` // of the runs that have ended

	Target   Optional `json:"target_branch"` // where it lands
	Worktree Optional `json:"worktree_path"` // while it is checked out
	Commit   Optional `json:"commit"`        // the work that is checked, reviewed and landed
	Landed   Optional `json:"landed_commit"`

	Schedule Schedule `json:"schedule"`
}

// A Schedule is the scheduler's notes on a task.
type Schedule struct {
	Run     string   `json:"run,omitempty"`   // that has claimed it
	Unmet   []string `json:"unmet,omitempty"` // the dependencies that are not done
	Version int      `json:"version"`         // rises when what is asked for changes

	Checked  string `json:"checked,omitempty"`  // the digest of the commit and the checks that it passed
	Approved bool   `json:"approved,omitempty"` // for landing, by a person

	Failures  map[Category]int `json:"failures,omitempty"` // of the present step
	RetryOf   string           `json:"retry_of,omitempty"`
	NotBefore time.Time        `json:"not_before,omitzero"`
	Restarts  int              `json:"restarts,omitempty"`  // of the review, because the work changed under it
	Forgiven  cost.Nanos       `json:"forgiven,omitempty"`  // what was spent before the budget was last renewed
	Untidied  bool             `json:"untidied,omitempty"`  // its worktree could not be put away
	Simulated bool             `json:"simulated,omitempty"` // a script, not a model, has worked on it
	Held      bool             `json:"held,omitempty"`      // only an operator may lift its block
	InFolder  bool             `json:"in_folder,omitempty"` // its work has begun in the project's own folder
	Tried     bool             `json:"tried,omitempty"`     // a run has begun since its last round of rework was counted
}

// A Reference is a path that agents are pointed at.
type Reference struct {
	Path string `json:"path"`
	Kind string `json:"kind"` // required or optional
	Note string `json:"note,omitempty"`
}

// A Check is a shell command that must exit with 0 in the task's worktree.
type Check struct {
	Command string `json:"command"`
	// Proposed says that it is an agent's, so that it passes the gate before it is run.
	Proposed bool `json:"proposed"`
}

// A Revision is a request for rework.
type Revision struct {
	Iteration int       `json:"iteration"`
	From      string    `json:"from_role"`
	At        time.Time `json:"at"`
	Summary   string    `json:"summary"`
	Hints     []string  `json:"hints"`
	Failing   []string  `json:"failing_criteria"`
}

// Short returns as much of an id as people need.
func Short(id string) string { return id[:min(len(id), 8)] }

// AllChecks returns the project's checks and then the task's.
func (t *Task) AllChecks(s settings.Tasks) (checks []Check) {
	for _, command := range s.Checks {
		checks = append(checks, Check{Command: command})
	}
	for _, check := range t.Checks {
		if !slices.Contains(s.Checks, check.Command) {
			checks = append(checks, check)
		}
	}
	return checks
}

func (t *Task) checksDigest(s settings.Tasks) string {
	h := sha256.New()
	fmt.Fprintf(h, "%q", t.Commit)
	for _, check := range t.AllChecks(s) {
		fmt.Fprintf(h, "%q", check.Command)
	}
	return hex.EncodeToString(h.Sum(nil)[:12])
}

// IsChecked reports whether the work as it stands has passed the checks as they stand.
func (t *Task) IsChecked(s settings.Tasks) bool {
	return len(t.AllChecks(s)) == 0 || t.Schedule.Checked == t.checksDigest(s)
}

// Next returns the role that a task needs, or "" if it needs a person or nothing.
func (t *Task) Next(s settings.Tasks) Role {
	switch {
	case t.Status.AtRest() && t.Worktree != "" && !t.Schedule.Untidied:
		return Tidier
	case t.Status == Inbox, t.Status == Ready && len(t.Criteria) == 0:
		return Planner
	case t.Status == Ready:
		return Worker
	case (t.Status == Review || t.Status == Verify) && !t.IsChecked(s):
		return Checker
	case t.Status == Review:
		return Reviewer
	case t.Status == Verify:
		return Verifier
	case t.Status == Landing && (t.Schedule.Approved || s.AutoLand):
		return Lander
	}
	return ""
}

// Claimable reports whether nothing in the task itself keeps it from a worker, but for a backoff
// and a person's approval, which a setting may stand in for.
func (t *Task) Claimable() bool {
	if t.Status.AtRest() {
		return t.Schedule.Run == "" && t.Next(settings.Tasks{}) == Tidier
	}
	return t.Schedule.Run == "" && !t.Paused && len(t.Schedule.Unmet) == 0
}

// HoldsFolder reports whether other tasks must keep out of the project's folder, which has this one's unfinished work.
func (t *Task) HoldsFolder() bool { return t.Schedule.InFolder }

// Fill gives the empty lists of a task a value, so that they are not null in JSON.
func (t *Task) Fill() {
	fill(&t.DependsOn)
	fill(&t.Criteria)
	fill(&t.Context)
	fill(&t.History)
	fill(&t.Revisions)
	fill(&t.Checks)
	for i := range t.Revisions {
		fill(&t.Revisions[i].Hints)
		fill(&t.Revisions[i].Failing)
	}
	if t.Outputs == nil {
		t.Outputs = map[string]json.RawMessage{}
	}
}

func fill[T any](list *[]T) {
	if *list == nil {
		*list = []T{}
	}
}
