package backlog

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/google/uuid"
)

// The limits of a task.
const (
	maxTitle = 500       // characters
	maxGoal  = 256 << 10 // bytes
	maxItem  = 16 << 10
	maxItems = 200
	maxID    = 64
)

// A Patch sets the fields that it has.
type Patch struct {
	Title     *string      `json:"title,omitempty"`
	Goal      *string      `json:"goal,omitempty"`
	Priority  *Priority    `json:"priority,omitempty"`
	Criteria  *[]string    `json:"acceptance_criteria,omitempty"`
	Checks    *[]string    `json:"checks,omitempty"`
	Context   *[]Reference `json:"context_refs,omitempty"`
	DependsOn *[]string    `json:"depends_on,omitempty"` // ids, or the starts of ids
	Profile   *string      `json:"agent_profile,omitempty"`
	Target    *string      `json:"target_branch,omitempty"`
	Paused    *bool        `json:"paused,omitempty"` // only for a new task

	// Version, if set, must be the task's, so that an edit does not undo what came in meanwhile.
	Version *int `json:"version,omitempty"`
	// Updated does the same for any change at all, such as one of the title.
	Updated *time.Time `json:"updated_at,omitempty"`
}

// Create makes the change's task a new one.
func (c *Change) Create(project string, p Patch) error {
	if !c.By.Operator && p.Target != nil && *p.Target != "" {
		return Refuse(ErrForbidden, "only an operator may choose a task's target branch; leave it out, or ask the user")
	}
	c.Task = &Task{ID: uuid.NewString(), Project: project, Status: Inbox, Priority: Medium, Created: c.Now, Paused: p.Paused != nil && *p.Paused}
	p.Goal = cmp.Or(p.Goal, new(""))
	c.apply(p)
	c.Log(Event{}, "Created")
	return c.Task.Validate()
}

// Edit changes a task, even while it runs. A verdict on what it was before no longer counts.
func (c *Change) Edit(p Patch) error {
	t := c.Task
	switch {
	case !c.By.Operator:
		return Refuse(ErrForbidden, "only an operator may edit a task; ask the user")
	case p.Version != nil && *p.Version != t.Schedule.Version, p.Updated != nil && !p.Updated.Equal(t.Updated):
		return Refuse(ErrConflict, "the task has changed since you opened it; look at it again")
	case p.Paused != nil:
		return invalid("paused is for a new task; use the actions pause and resume")
	}
	changed := c.apply(p)
	if len(changed) > 0 {
		c.Log(Event{}, "Edited: %s", strings.Join(changed, ", "))
	}
	if slices.ContainsFunc(changed, func(name string) bool { return name != "title" && name != "priority" && name != "profile" }) {
		if t.Schedule.Version++; t.Status == Verify || t.Status == Landing {
			c.Withdraws = t.Status == Landing // which is refused once the target is being moved
			c.move(Review)
		}
	}
	return t.Validate()
}

// apply returns the names of what has changed.
func (c *Change) apply(p Patch) (changed []string) {
	t := c.Task
	note := func(name string, differs bool) {
		if differs {
			changed = append(changed, name)
		}
	}
	note("title", set(&t.Title, p.Title))
	if p.Goal != nil && strings.TrimSpace(*p.Goal) == "" {
		p.Goal = &t.Title
	}
	note("goal", set(&t.Goal, p.Goal))
	note("priority", set(&t.Priority, p.Priority))
	note("target branch", set(&t.Target, (*Optional)(p.Target)))
	note("criteria", setList(&t.Criteria, p.Criteria))
	note("dependencies", setList(&t.DependsOn, p.DependsOn))
	if p.Context != nil {
		for i := range *p.Context {
			(*p.Context)[i].Kind = cmp.Or((*p.Context)[i].Kind, "optional")
		}
		note("context", setList(&t.Context, p.Context))
	}
	if p.Checks != nil {
		note("checks", setList(&t.Checks, new(c.checksOf(*p.Checks))))
	}
	if set(&t.Profile, (*Optional)(p.Profile)) {
		if t.ProfileSource = "manual"; t.Profile == "" {
			t.ProfileSource = ""
		} else if !c.By.Operator { // advice, which does not choose who judges the work
			t.ProfileSource = "planner"
		}
		note("profile", true)
	}
	return changed
}

// checksOf keeps an agent's check an agent's, even when a person saves a form that lists it.
func (c *Change) checksOf(commands []string) (checks []Check) {
	for _, command := range commands {
		check := Check{command, !c.By.Operator}
		if i := slices.IndexFunc(c.Task.Checks, func(old Check) bool { return old.Command == command }); i >= 0 {
			check = c.Task.Checks[i]
		}
		checks = append(checks, check)
	}
	return checks
}

func set[T comparable](field, value *T) bool {
	differs := value != nil && *value != *field
	if differs {
		*field = *value
	}
	return differs
}

// setList leaves out repeats.
func setList[T comparable](field, values *[]T) bool {
	if values == nil {
		return false
	}
	old, seen := *field, map[T]bool{}
	*field = slices.DeleteFunc(slices.Clone(*values), func(value T) bool {
		repeated := seen[value]
		seen[value] = true
		return repeated
	})
	return !slices.Equal(old, *field)
}

// IsID reports whether an id is safe in a branch's name, a path and a command line.
func IsID(id string) bool {
	const safe = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
	return id != "" && len(id) <= maxID && id[0] != '-' && strings.Trim(id, safe) == ""
}

// Validate checks what people and agents can put in a task.
func (t *Task) Validate() error {
	items := slices.Concat(t.Criteria, t.DependsOn)
	for _, check := range t.Checks {
		if items = append(items, check.Command); strings.ContainsRune(check.Command, 0) {
			return invalid("a check holds a NUL character, which no command can")
		}
	}
	for _, reference := range t.Context {
		items = append(items, reference.Path, reference.Kind+reference.Note)
	}
	switch {
	case !IsID(t.ID):
		return invalid("the id %.80q must be up to %d letters, digits, - and _", t.ID, maxID)
	case strings.TrimSpace(t.Title) == "":
		return invalid("a task needs a title")
	case utf8.RuneCountInString(t.Title) > maxTitle:
		return invalid("the title is longer than %d characters; put the rest in the goal", maxTitle)
	case len(t.Goal) > maxGoal:
		return invalid("the goal is longer than %d KiB; put it in a file and add that as context", maxGoal>>10)
	case t.Priority < Low || t.Priority > Critical:
		return invalid("the priority must be low, medium, high or critical")
	case max(len(t.Criteria), len(t.DependsOn), len(t.Checks), len(t.Context)) > maxItems:
		return invalid("a task may have %d criteria, checks, references and dependencies of each; split it", maxItems)
	case slices.ContainsFunc(items, func(item string) bool { return strings.TrimSpace(item) == "" || len(item) > maxItem }):
		return invalid("a criterion, check, reference or dependency must not be blank, or longer than %d KiB", maxItem>>10)
	}
	for _, name := range []Optional{t.Target, t.Branch, t.BaseCommit, t.Commit, t.Landed} {
		if len(name) > maxTitle || strings.HasPrefix(string(name), "-") || strings.ContainsFunc(string(name), func(r rune) bool { return r <= ' ' }) {
			return invalid("%.80q cannot name a branch or a commit", name)
		}
	}
	if noBranch.MatchString(string(t.Target)) {
		return invalid("the target %.80q cannot be a branch's name", t.Target)
	}
	return nil
}

// noBranch matches what git check-ref-format refuses.
var noBranch = regexp.MustCompile(`[~^:?*\[\\\x7f]|\.\.|@\{|//|(^|/)\.|\.lock(/|$)|^/|[/.]$`)
