package executor

import (
	"context"
	"errors"

	"agentboard/internal/home"
)

// Claude is the backend of headless Claude Code.
type Claude struct {
	Home    home.Dir // of the broker that has the run
	Command []string // the program and its first arguments; claude if empty
}

// Run implements [Backend].
func (Claude) Run(context.Context, Job) (Outcome, error) { return Outcome{}, errors.ErrUnsupported }
