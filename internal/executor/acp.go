package executor

import (
	"context"
	"errors"

	"agentboard/internal/home"
)

// ACP is the backend of any agent that speaks the Agent Client Protocol.
type ACP struct {
	Home   home.Dir // of the broker that has the run
	Name   string   // of the server
	Server Server
}

// Run implements [Backend].
func (ACP) Run(context.Context, Job) (Outcome, error) { return Outcome{}, errors.ErrUnsupported }
