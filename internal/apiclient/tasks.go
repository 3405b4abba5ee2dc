package apiclient

import (
	"context"
	"net/url"
	"strconv"

	"agentboard/internal/backlog"
)

// Tasks calls the task board's routes for one project.
type Tasks struct {
	*Client
	Project string // one of its folders, or a shared project's name; "" lists those of all
	AsAgent bool   // gives up an operator's rights, for a door that agents use
}

func (t Tasks) at(path string, more ...string) string {
	query := url.Values{}
	if t.AsAgent {
		query.Set("as", "agent")
	}
	for more = append(more, "project", t.Project); len(more) > 0; more = more[2:] {
		if more[1] != "" {
			query.Set(more[0], more[1])
		}
	}
	return path + "?" + query.Encode()
}

func taskPath(id string) string { return "/api/tasks/" + url.PathEscape(id) }

func get[T any](ctx context.Context, c *Client, path string) (result T, _ error) {
	err := c.Get(ctx, path, &result)
	return result, err
}

func post[T any](ctx context.Context, c *Client, path string, body any) (result T, _ error) {
	err := c.Post(ctx, path, body, &result)
	return result, err
}

// List returns the tasks in a status, or in all for "".
func (t Tasks) List(ctx context.Context, status string) (backlog.Board, error) {
	return get[backlog.Board](ctx, t.Client, t.at("/api/tasks", "status", status))
}

// Show returns the task whose id is, or starts with, id.
func (t Tasks) Show(ctx context.Context, id string) (backlog.Detail, error) {
	return get[backlog.Detail](ctx, t.Client, t.at(taskPath(id)))
}

// Add creates a task.
func (t Tasks) Add(ctx context.Context, p backlog.Patch) (backlog.Card, error) {
	return post[backlog.Card](ctx, t.Client, t.at("/api/tasks"), struct {
		backlog.Patch
		Project string `json:"project"`
	}{p, t.Project})
}

// Edit changes a task.
func (t Tasks) Edit(ctx context.Context, id string, p backlog.Patch) (backlog.Card, error) {
	return post[backlog.Card](ctx, t.Client, t.at(taskPath(id)), p)
}

// Act does something to a task.
func (t Tasks) Act(ctx context.Context, id string, a backlog.Action) (backlog.Card, error) {
	return post[backlog.Card](ctx, t.Client, t.at(taskPath(id)+"/actions"), a)
}

// File returns one of a task's files, with its data.
func (t Tasks) File(ctx context.Context, task, id string) (backlog.File, error) {
	return get[backlog.File](ctx, t.Client, taskPath(task)+"/files/"+url.PathEscape(id))
}

// Events returns the project's events that a query selects, oldest first.
func (t Tasks) Events(ctx context.Context, q backlog.EventQuery) ([]backlog.Event, error) {
	reply, err := get[struct{ Events []backlog.Event }](ctx, t.Client, t.at("/api/task-events", "task", q.Task, "role", string(q.Role),
		"execution_only", strconv.FormatBool(q.Executions), "after", strconv.FormatInt(q.After, 10), "limit", strconv.Itoa(q.Limit)))
	return reply.Events, err
}

// Export returns a page of the project's records: the first for "", or else the one after a page's Next.
func (t Tasks) Export(ctx context.Context, after string) (backlog.Export, error) {
	return get[backlog.Export](ctx, t.Client, t.at("/api/task-export", "after", after))
}

// Import brings records into the project.
func (t Tasks) Import(ctx context.Context, in backlog.Import) (backlog.Intake, error) {
	in.Project = t.Project
	return post[backlog.Intake](ctx, t.Client, "/api/task-import", in)
}

// Relocate brings in the tasks of the folder that the project was in before, and returns how many.
func (t Tasks) Relocate(ctx context.Context, from string) (int, error) {
	reply, err := post[struct{ Moved int }](ctx, t.Client, "/api/task-relocation", backlog.Relocation{From: from, Project: t.Project})
	return reply.Moved, err
}

// Crew returns the workers and their claims.
func (t Tasks) Crew(ctx context.Context) (backlog.Crew, error) {
	return get[backlog.Crew](ctx, t.Client, t.at("/api/workers"))
}

// Recover ends the runs whose leases have run out.
func (t Tasks) Recover(ctx context.Context) ([]backlog.Recovery, error) {
	reply, err := post[struct{ Recovered []backlog.Recovery }](ctx, t.Client, t.at("/api/workers/recover"), nil)
	return reply.Recovered, err
}

// A Worker calls the routes of one worker. Each call may be repeated after its reply was lost.
type Worker struct {
	backlog.Presence
	client *Client
}

// Enlist has an operator admit a worker.
func (c *Client) Enlist(ctx context.Context, p backlog.Presence) (*Worker, error) {
	reply, err := post[struct {
		Worker backlog.Presence
		Token  string
	}](ctx, c, "/api/workers", p)
	own := *c
	own.token = reply.Token
	return &Worker{reply.Worker, &own}, err
}

// Claim asks for a run.
func (w *Worker) Claim(ctx context.Context, c backlog.Claim) (backlog.Offer, error) {
	return post[backlog.Offer](ctx, w.client, "/api/worker/claim", c)
}

// Beat renews a run's lease.
func (w *Worker) Beat(ctx context.Context, run string, beat backlog.Beat) (backlog.Order, error) {
	return post[backlog.Order](ctx, w.client, "/api/worker/runs/"+run+"/beat", beat)
}

// Keep uploads a run's file, which needs only its kind, name and data.
func (w *Worker) Keep(ctx context.Context, run string, f backlog.File) error {
	return w.client.Post(ctx, "/api/worker/runs/"+run+"/files", f, nil)
}

// Submit reports a run's result, and says whether it came in time.
func (w *Worker) Submit(ctx context.Context, run string, result backlog.Result) (accepted bool, _ error) {
	reply, err := post[struct{ Accepted bool }](ctx, w.client, "/api/worker/runs/"+run+"/result", result)
	return reply.Accepted, err
}

// A Ruling is the gate's answer: allow, deny, or ask for as long as the call waits.
type Ruling struct {
	Decision, Reason string
	Request          string `json:"req_id"` // if a person was asked
}

// Gate puts a shell command of a run to the gate, and waits a while for a person. The key is the same each time that it is put.
func (w *Worker) Gate(ctx context.Context, run, key, dir, command, summary string) (Ruling, error) {
	return w.client.Gate(ctx, run, key, dir, command, summary)
}

// Gate is [Worker.Gate] for a run that this broker has as a guest.
func (c *Client) Gate(ctx context.Context, run, key, dir, command, summary string) (Ruling, error) {
	const waitSeconds = 10
	return post[Ruling](ctx, c, "/api/v1/gate", map[string]any{
		"session_id": run, "agent_type": backlog.Checker, "idempotency_key": key, "wait": waitSeconds,
		"tool_name": "Bash", "tool_input": map[string]string{"command": command}, "cwd": dir, "summary": summary,
	})
}

// Leave gives up the worker's token.
func (w *Worker) Leave(ctx context.Context) error {
	return w.client.Post(ctx, "/api/worker/leave", struct{}{}, nil)
}
