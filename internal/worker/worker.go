// Package worker carries out the runs that the broker hands out.
package worker

import (
	"context"
	"errors"

	"agentboard/internal/apiclient"
	"agentboard/internal/executor"
	"agentboard/internal/home"
)

// Options is how a worker works. It needs Client and Player.
type Options struct {
	Client  *apiclient.Client // an operator's
	Player  executor.Player
	Project string // one of its folders; "" for every project
	Task    string // the full id of the only task to work on
	Name    string // the start of the worker's id
	Slots   int    // runs at once; 0 for one

	UntilIdle bool // return once no work will come unless a person acts
	MaxSteps  int  // return after so many runs; 0 for no limit
	// Drain, once closed, has the worker return when its present runs have ended. The end of ctx stops them.
	Drain <-chan struct{}

	Home home.Dir // for the tasks' locks and saved files; "" for a temporary folder
	Env  []string // of git, checks and the setup command; nil for this process's
}

// Run works until it is told to stop, and returns how many runs it has carried out.
func Run(context.Context, Options) (steps int, err error) {
	return 0, errors.New("the worker is not built yet")
}
