package rig

import (
	"os/exec"
	"strings"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
)

// InitRepository makes the project a git repository, with what it holds as the first commit of main.
func (r *Rig) InitRepository() {
	r.tb.Helper()
	r.Git("init", "--quiet", "--initial-branch=main")
	r.Git("config", "user.name", "Test")
	r.Git("config", "user.email", "test@example.com")
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message=Start")
}

// Git runs git in the project, and returns its output without the last line break.
func (r *Rig) Git(args ...string) string {
	r.tb.Helper()
	cmd := exec.Command("git", args...)
	cmd.Dir, cmd.Env = r.Project, append([]string{"GIT_CONFIG_NOSYSTEM=1"}, r.Env...)
	output, err := cmd.CombinedOutput()
	if err != nil {
		r.tb.Fatalf("git %s: %v\n%s", strings.Join(args, " "), err, output)
	}
	return strings.TrimSuffix(string(output), "\n")
}

// Tasks returns the operator's way to the project's tasks.
func (r *Rig) Tasks() apiclient.Tasks {
	return apiclient.Tasks{Client: r.Operator(), Project: r.Project}
}

// AddTask creates a task as the operator, and returns its id.
func (r *Rig) AddTask(title string, p backlog.Patch) string {
	r.tb.Helper()
	p.Title = &title
	card, err := r.Tasks().Add(r.tb.Context(), p)
	r.Must(err)
	return card.ID
}

// Task returns all that is known of a task.
func (r *Rig) Task(id string) backlog.Detail {
	r.tb.Helper()
	detail, err := r.Tasks().Show(r.tb.Context(), id)
	r.Must(err)
	return detail
}

// ActOn does something to a task as the operator.
func (r *Rig) ActOn(id string, a backlog.Action) backlog.Card {
	r.tb.Helper()
	card, err := r.Tasks().Act(r.tb.Context(), id, a)
	r.Must(err)
	return card
}

// AwaitTask waits until a task has a status, also across a restart of the broker.
// If it never does, the test fails with the task's history.
func (r *Rig) AwaitTask(id string, status backlog.Status) (d backlog.Detail) {
	r.tb.Helper()
	var err error
	if !r.Within(func() bool {
		d, err = r.Tasks().Show(r.tb.Context(), id)
		return err == nil && d.Card.Status == status
	}) {
		r.tb.Fatalf("gave up waiting for task %s to be %s: it is %s, %s (%v)\n%s",
			id, status, d.Card.Status, d.Card.Waiting, err, strings.Join(d.Card.History, "\n"))
	}
	return d
}
