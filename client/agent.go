package client

import (
	"cmp"
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
)

// A Job describes an agent. All of it is optional.
type Job struct {
	ID     string // random if it is empty
	Title  string
	Model  string
	Kind   string // a specialist's id, which rules know as agent_type
	Parent *Agent // it takes no room under a WIP limit while this agent works

	Unit, Profile, Workflow string
	// Role is the caller's role in rules. If it is empty, that is MCP_USER_ROLE.
	Role string
	// Dir is the folder whose project's rules apply. If it is empty, that is the
	// working directory.
	Dir string
}

// An Agent is one card on the board. It is safe for concurrent use.
type Agent struct {
	client *Client
	job    Job
	server string
}

type fields = map[string]any

func (c *Client) agent(job Job) *Agent {
	if dir, err := filepath.Abs(job.Dir); err == nil { // with no working directory, only the user's own rules apply
		job.Dir = dir
	}
	job.ID, job.Role = cmp.Or(job.ID, rand.Text()), cmp.Or(job.Role, os.Getenv("MCP_USER_ROLE"))
	job.Workflow = cmp.Or(job.Workflow, os.Getenv("AGENT_BOARD_WORKFLOW"))
	return &Agent{client: c, job: job}
}

// Start puts an agent on the board.
func (c *Client) Start(ctx context.Context, job Job) (*Agent, error) {
	a := c.agent(job)
	body := fields{"prompt": job.Title, "model": job.Model, "kind": job.Kind}
	if job.Parent != nil {
		body["parent_id"] = job.Parent.ID()
	}
	if err := a.event(ctx, "SessionStart", body); err != nil {
		return nil, err
	}
	return a, nil
}

// Server returns the agent of a tool server, which makes calls only on behalf of
// others. It needs no broker until its first call, and need not be stopped.
func (c *Client) Server(name string, job Job) *Agent {
	a := c.agent(job)
	a.server = name
	return a
}

// ID returns the agent's session id.
func (a *Agent) ID() string { return a.job.ID }

// about adds what every request says of its agent.
func (a *Agent) about(body fields) fields {
	j := a.job
	for key, value := range map[string]string{"session_id": j.ID, "unit": j.Unit, "profile": j.Profile, "workflow": j.Workflow, "cwd": j.Dir} {
		if value != "" {
			body[key] = value
		}
	}
	return body
}

func (a *Agent) event(ctx context.Context, name string, body fields) error {
	body["event"] = name
	return a.client.post(ctx, "/api/event", a.about(body), 0, nil)
}

// Step shows what the agent is doing now.
func (a *Agent) Step(ctx context.Context, action string) error {
	return a.event(ctx, "PreToolUse", fields{"tool_name": action})
}

// Usage is the tokens of one of a model's responses. No token is of two kinds:
// Input leaves out those that were read from or written to the cache.
type Usage struct {
	Model string `json:"-"` // if it is not the job's
	// Simulated marks tokens that no model produced. They cost and count nothing.
	Simulated bool `json:"-"`

	Input        int64 `json:"input"`
	Output       int64 `json:"output"`
	CacheRead    int64 `json:"cache_read"`
	CacheWrite5m int64 `json:"cache_write_5m"`
	CacheWrite1h int64 `json:"cache_write_1h"`
}

// Report adds a response to the agent's card, and counts it against the budgets.
// It has been paid for, so it is reported even if ctx has ended.
func (a *Agent) Report(ctx context.Context, u Usage) error {
	return a.event(context.WithoutCancel(ctx), "Usage", fields{"model": u.Model, "usage": u, "simulated": u.Simulated, "charge": true})
}

// Stop ends the agent, even if ctx has ended. With an outcome that is not nil,
// its card shows that it failed.
func (a *Agent) Stop(ctx context.Context, outcome error) error {
	return a.event(context.WithoutCancel(ctx), "Stop", fields{"failed": outcome != nil})
}
