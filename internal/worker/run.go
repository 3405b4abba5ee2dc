package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"agentboard/internal/backlog"
)

// A run is one assignment being carried out.
type run struct {
	*worker
	a      *backlog.Assignment
	result backlog.Result

	// reporting outlasts the run's own context, by a little if the worker has been stopped.
	reporting  context.Context
	stop       context.CancelCauseFunc
	transcript transcript
	custody    *custody

	dir   string // where agents and checks work
	place        // in git; empty if the run has no worktree
}

// A stopped is the broker's order to end a run.
type stopped string

func (s stopped) Error() string { return "it was stopped: " + string(s) }

// carryOut takes a run from its claim to its result.
func (w *worker) carryOut(life context.Context, a *backlog.Assignment) {
	reporting, done := context.WithCancel(context.WithoutCancel(life))
	ctx, stop := context.WithCancelCause(life)
	r := &run{worker: w, a: a, reporting: reporting, stop: stop, dir: w.folderOf(&a.Task)}
	var background sync.WaitGroup
	defer background.Wait()
	defer done()
	background.Go(r.keepLease)

	streamed := make(chan struct{})
	go func() {
		defer close(streamed)
		r.streamTranscript(ctx)
	}()
	ended := make(chan struct{})
	background.Go(func() { r.giveUpAfter(life, ended, done) })

	if err := r.perform(ctx); err != nil {
		r.result.Failure = failureOf(ctx, err)
	}
	if life.Err() != nil && r.result.Failure != nil {
		r.result.Failure = interrupted()
	}
	stop(nil)
	close(ended)
	<-streamed
	r.sendTranscript(r.transcript.take(true))
	r.submit()
}

// giveUpAfter bounds the reporting of a worker that has been stopped, so that a broker that is away cannot hold it.
func (r *run) giveUpAfter(life context.Context, ended <-chan struct{}, giveUp func()) {
	for _, event := range []<-chan struct{}{life.Done(), ended} {
		select {
		case <-event:
		case <-r.reporting.Done():
			return
		}
	}
	select {
	case <-time.After(partingLimit):
		giveUp()
	case <-r.reporting.Done():
	}
}

// perform returns only once all the run's processes have ended.
func (r *run) perform(ctx context.Context) (err error) {
	if !backlog.IsID(r.a.Task.ID) {
		return backlog.Fail(backlog.Configuration, "%.80q is no task's id", r.a.Task.ID)
	}
	if r.custody, err = takeCustody(ctx, r.Home, r.a.Task.ID, r.note); err != nil {
		return err
	}
	defer r.custody.release()
	// This worker may have been asleep since its claim, and the task another's meanwhile.
	if err := r.beat(ctx, backlog.Beat{}); err != nil {
		return err
	}
	switch r.a.Run.Role {
	case backlog.Planner, backlog.Worker, backlog.Reviewer, backlog.Verifier:
		return r.handOver(ctx, r.play(ctx))
	case backlog.Checker:
		return r.handOver(ctx, r.check(ctx))
	case backlog.Lander:
		return r.handOver(ctx, r.land(ctx))
	case backlog.Tidier:
		return r.tidy(ctx)
	}
	return backlog.Fail(backlog.Configuration, "this worker does not know the role %.40q; upgrade it", r.a.Run.Role)
}

func failureOf(ctx context.Context, err error) *backlog.Failure {
	if ctx.Err() != nil { // the broker knows why, and says so itself
		return backlog.Fail(backlog.Interrupted, "%v", context.Cause(ctx))
	} else if failure, ok := errors.AsType[*backlog.Failure](err); ok {
		return failure
	} else if isObstacle(err) {
		return backlog.Fail(backlog.Configuration, "%v", err)
	}
	return backlog.Fail(backlog.Infrastructure, "%v", err)
}

// beat renews the lease. If the run may not go on, it stops it and says so.
func (r *run) beat(ctx context.Context, beat backlog.Beat) error {
	var order backlog.Order
	err := r.broker.persist(ctx, func() (err error) {
		order, err = r.broker.Beat(ctx, r.a.Run.ID, beat)
		return err
	})
	if err == nil && order.Stop != "" {
		err = stopped(order.Stop)
	}
	if err != nil && ctx.Err() == nil {
		r.stop(err)
	}
	return err
}

func (r *run) keepLease() {
	for r.beat(r.reporting, backlog.Beat{Wait: true}) == nil {
		time.Sleep(firstPause) // a broker that is closing answers at once
	}
}

// keep uploads a file.
func (r *run) keep(ctx context.Context, kind, name string, data []byte) error {
	return r.broker.persist(ctx, func() error {
		return r.broker.Keep(ctx, r.a.Run.ID, backlog.File{Kind: kind, Name: name, Data: data})
	})
}

func (r *run) submit() {
	var accepted bool
	send := func() (err error) {
		accepted, err = r.broker.Submit(r.reporting, r.a.Run.ID, r.result)
		return err
	}
	if !json.Valid(r.result.Answer) { // which is no answer
		r.result.Answer = nil
	}
	_, err := json.Marshal(r.result)
	if err == nil {
		err = r.broker.persist(r.reporting, send)
	}
	if err != nil && r.reporting.Err() == nil {
		r.result = backlog.Result{Failure: backlog.Fail(backlog.Malformed, "its result could not be sent: %v", err), Checkout: r.result.Checkout}
		err = r.broker.persist(r.reporting, send)
	}
	switch task := backlog.Short(r.a.Task.ID); {
	case err != nil:
		r.Warn("task %s: a result was not delivered (%v); the step is repeated once its lease has run out", task, err)
	case !accepted:
		r.Warn("task %s: a result came after its lease had run out, and was set aside", task)
	}
}

// tell adds a line to the task's history too.
func (r *run) tell(format string, args ...any) {
	r.note(format, args...)
	r.result.Notes = append(r.result.Notes, fmt.Sprintf(format, args...))
}

// note adds a line of the worker's own to the transcript.
func (r *run) note(format string, args ...any) {
	_, _ = fmt.Fprintf(&r.transcript, "[agentboard] "+format+"\n", args...) // it takes everything
}
