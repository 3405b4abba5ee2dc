// Package worker carries out the runs that the broker hands out.
//
// A worker claims a run, takes its task's lock, and ends whatever an earlier
// worker left running there. It keeps the lease while the run lasts, and reports
// a result once all the run's processes have ended. It decides nothing, and
// knows only what its assignment says. It may be killed at any moment: the next
// run of the task begins by putting the worktree in order. A worker with a [Team]
// also fetches the task's branch before a run, and pushes it afterwards.
package worker

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/endpoint"
	"agentboard/internal/executor"
	"agentboard/internal/home"
	"agentboard/internal/worktree"
)

// Options is how a worker works. It needs Client and Player.
type Options struct {
	Client  *apiclient.Client // an operator's, or that of a worker's token
	Player  executor.Player
	Project string // one of its folders, or with Team its name; "" for every project
	Team    *Team  // nil unless the project is shared
	Task    string // the full id of the only task to work on
	Name    string // the start of the worker's id
	Slots   int    // runs at once; 0 for one

	UntilIdle bool // return once no work will come unless a person acts
	NoWait    bool // return as soon as there is no work, even if a retry is due or others are busy
	MaxSteps  int  // return after so many runs; 0 for no limit
	// Drain, once closed, has the worker return when its present runs have ended. The end of ctx stops them.
	Drain <-chan struct{}

	Home home.Dir // for the tasks' locks and saved files; "" for a temporary folder
	Env  []string // of git, checks and the setup command; nil for this process's

	// The rest may be nil, and must be safe for concurrent use.
	Revive   func(context.Context) error      // starts the broker of Home, if that has gone
	Enlisted func()                           // is told that the worker is fit to work, and admitted
	Claimed  func(*backlog.Assignment)        // is told each run as it begins
	Warn     func(format string, args ...any) // is told of trouble that no result will show
}

// Environ returns an environment that is fit for agents and checks. It does not make them operators or workers,
// and does not tie their git to another checkout.
func Environ(env []string) []string {
	return slices.DeleteFunc(worktree.Environ(env), func(entry string) bool {
		return strings.HasPrefix(entry, endpoint.OperatorVariable+"=") || strings.HasPrefix(entry, endpoint.TokenVariable+"=")
	})
}

// claimWait is how long one claim waits for work.
const claimWait = 10 * time.Second

type worker struct {
	Options
	broker *link
	stays  sync.Map // the tasks whose worktrees could not be put away
}

// Run works until it is told to stop, and returns how many runs it has carried out.
// Being stopped, by ctx or by Drain, is no error.
func Run(ctx context.Context, o Options) (steps int, err error) {
	if o.Client == nil || o.Player == nil {
		return 0, errors.New("a worker needs a broker and a player")
	}
	if o.Env == nil {
		o.Env = os.Environ()
	}
	if o.Env = Environ(o.Env); o.Warn == nil {
		o.Warn = func(string, ...any) {}
	}
	if o.Home == "" {
		folder, err := os.MkdirTemp("", "agentboard-worker-")
		if err != nil {
			return 0, err
		}
		defer os.RemoveAll(folder)
		o.Home = home.Dir(folder)
	}
	if err := os.MkdirAll(o.Home.TaskLocks(), 0o700); err != nil {
		return 0, err
	}
	claiming, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		select {
		case <-o.Drain:
			stop()
		case <-claiming.Done():
		}
	}()
	w := &worker{Options: o, broker: &link{warn: o.Warn}}
	if o.Team == nil {
		w.broker.revive = o.Revive
	} else if _, err = w.awaitCover(claiming); err == nil {
		err = w.checkClone(claiming)
	}
	if err == nil {
		err = w.enlist(claiming)
	}
	if err == nil {
		defer w.leave(ctx)
		if o.Enlisted != nil {
			o.Enlisted()
		}
		steps, err = w.work(ctx, claiming)
	}
	if claiming.Err() != nil {
		err = nil
	}
	return steps, err
}

func (w *worker) enlist(ctx context.Context) error {
	host, _ := os.Hostname() // it is only shown
	return w.broker.persist(ctx, func() (err error) {
		w.broker.Worker, err = w.Client.Enlist(ctx, backlog.Presence{ID: w.Name, Host: host, Pid: os.Getpid(), Project: w.Project})
		return err
	})
}

func (w *worker) leave(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), partingLimit)
	defer cancel()
	_ = w.broker.Leave(ctx) // or else it drops off the list when it has been silent
}

// work starts runs until claiming ends, and returns when they all have.
func (w *worker) work(ctx, claiming context.Context) (steps int, _ error) {
	if w.Team != nil {
		defer w.keepHouse(ctx)()
	}
	var runs sync.WaitGroup
	defer runs.Wait()
	runs.Go(func() { sweep(ctx, w.Home) })
	slots := make(chan struct{}, max(w.Slots, 1))
	for w.MaxSteps <= 0 || steps < w.MaxSteps {
		select {
		case slots <- struct{}{}:
		case <-claiming.Done():
			return steps, nil
		}
		a, err := w.next(claiming)
		if a == nil {
			return steps, err
		}
		if steps++; w.Claimed != nil {
			w.Claimed(a)
		}
		runs.Go(func() {
			w.carryOut(ctx, a)
			<-slots
		})
	}
	return steps, nil
}

// next waits for a run. It returns none if the worker is to end.
func (w *worker) next(ctx context.Context) (*backlog.Assignment, error) {
	for ctx.Err() == nil {
		machine, err := w.awaitCover(ctx)
		if err != nil {
			return nil, err
		}
		var offer backlog.Offer
		claim := backlog.Claim{Run: backlog.NewRunID(), Task: w.Task, UntilIdle: w.UntilIdle, Machine: machine}
		if !w.NoWait {
			claim.WaitMS = claimWait.Milliseconds()
		}
		err = w.broker.persist(ctx, func() (err error) {
			offer, err = w.broker.Claim(ctx, claim)
			return err
		})
		switch {
		case err != nil && ctx.Err() != nil:
			w.decline(ctx, claim.Run)
		case isConflict(err): // its answer was lost, and the lease has run out since
		case err != nil:
			return nil, err
		case offer.Assignment != nil || w.NoWait || w.UntilIdle && offer.Idle:
			return offer.Assignment, nil
		}
	}
	return nil, nil //nolint:nilnil // there is no more work
}

// decline hands back the run that an abandoned claim may have been given.
func (w *worker) decline(ctx context.Context, run string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), partingLimit)
	defer cancel()
	_, _ = w.broker.Submit(ctx, run, backlog.Result{Failure: interrupted()}) // mostly there is no such run
}

func interrupted() *backlog.Failure {
	return backlog.Fail(backlog.Interrupted, "its worker was shut down")
}
