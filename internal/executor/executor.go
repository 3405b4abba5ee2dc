// Package executor has an agent play a role in a task's run.
//
// A [Backend] drives one kind of agent through one job. [Play] chooses the
// profile, writes the brief, and falls back on another backend if the first
// breaks down. No backend decides anything: each of its agent's calls goes to
// the gate, which knows the run by the session's id, and its answer goes to the
// scheduler.
package executor

import (
	"context"
	"encoding/json"
	"io"

	"agentboard/internal/backlog"
)

// A Job is one conversation with an agent.
type Job struct {
	Session string // from [backlog.Session]; the gate confines the calls that are made under it
	Role    backlog.Role
	Dir     string // where it works
	Env     []string

	Instructions string // the role's prompt
	Brief        string // the task
	Schema       []byte // of the answer
	// Check says what is wrong with an answer, which may be nil. The agent is then asked once to repair it.
	Check func(json.RawMessage) error

	Model     string  // "" for the agent's own choice
	MaxTurns  int     // 0 for no limit
	BudgetUSD float64 // likewise

	// Transcript takes all that is said and done, as plain text, while it happens.
	Transcript io.Writer
	// Spawned, if set, is told the id of each process group as soon as it is started.
	Spawned func(group int)
}

// An Outcome is what came of a job, even of one that failed.
type Outcome struct {
	Answer json.RawMessage // the last one given, repaired or not; nil if there was none
	Tokens int64
	USD    float64
}

// A Backend runs jobs. It returns only when every process that it started has ended, also when ctx
// ends. An error that is no [*backlog.Failure] counts as one of infrastructure.
type Backend interface {
	Run(ctx context.Context, job Job) (Outcome, error)
}
