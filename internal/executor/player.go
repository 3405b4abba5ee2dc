package executor

import (
	"context"
	"io"

	"agentboard/internal/backlog"
)

// A Player has the role of a run played.
type Player interface {
	// Play fills in Answer or Failure, Routing, Tokens and USD. It returns only when every process
	// that it started has ended, also when ctx ends.
	Play(ctx context.Context, p Part) backlog.Result
}

// A Part is a run in a role that an agent plays.
type Part struct {
	Assignment *backlog.Assignment
	Root       string // the project's folder in this machine's main checkout
	Dir        string // where the agent works; the broker must have been told, in a beat
	// Diff leads from the task's base to its commit. It is for reviewers and verifiers, who may have no git.
	Diff string

	Transcript io.Writer
	Routed     func(backlog.Routing) // if set, is told who plays before each agent starts
	Spawned    func(group int)       // if set, is told each process group as soon as it is started
}
