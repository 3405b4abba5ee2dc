package cli

import (
	"cmp"
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
	"agentboard/internal/executor"
	"agentboard/internal/worker"
)

const (
	usualSlots = 2 // as many as tasks.wip allows by default
	mostSlots  = 64
)

func (a *app) worker() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "worker",
		Short: "Carry out tasks as they come",
		Long: "Carry out the project's tasks as they come, with your own environment, until Ctrl-C. Any number may run.\n" +
			"The first Ctrl-C lets the runs under way end. The second stops them, and they are tried again later.",
		Args: cobra.NoArgs,
	}
	projectFlag(cmd)
	everyProjectFlag(cmd)
	options := workFlags(cmd)
	cmd.Flags().StringVar(&options.Name, "name", "", "the `NAME` that starts its id on the board")
	cmd.Flags().BoolVar(&options.UntilIdle, "until-idle", false, "end once only a person can bring more work")
	a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		options.Enlisted = func() {
			a.warn("working on the tasks of %s; Ctrl-C ends it", cmp.Or(c.Project, "every project"))
		}
		_, err := a.work(ctx, c, *options, &progress{asJSON: c.asJSON})
		return err
	})
	cmd.Flags().Lookup("json").Usage = "print each event as a line of JSON"
	return cmd
}

func workFlags(cmd *cobra.Command) *worker.Options {
	var o worker.Options
	cmd.Flags().IntVar(&o.Slots, "slots", usualSlots, "carry out `N` runs at once")
	cmd.Flags().IntVar(&o.MaxSteps, "max-steps", 0, "end after `N` runs (default: no limit)")
	return &o
}

// A shift is what a worker has done.
type shift struct {
	steps   int
	tasks   map[string]bool
	stopped bool // by a signal
}

// work runs a worker with real agents, and shows its progress unless that is nil.
func (a *app) work(ctx context.Context, c taskCall, o worker.Options, p *progress) (s shift, err error) {
	if o.Slots < 1 || o.Slots > mostSlots || o.MaxSteps < 0 {
		return s, badInput("--slots takes 1 to %d, and --max-steps no less than 0", mostSlots)
	}
	if o.Team, err = a.teamOf(c); err != nil {
		return s, err
	}
	if o.Home, err = a.home(); err != nil {
		return s, err
	}
	if err := o.Home.Prepare(); err != nil {
		return s, err
	}
	var mu sync.Mutex // of s and the output
	s.tasks = map[string]bool{}
	o.Client, o.Project, o.Env = c.Client, c.Project, worker.Environ(os.Environ())
	o.Player = executor.Agents{Home: o.Home, Env: o.Env}
	o.Claimed = func(assigned *backlog.Assignment) {
		mu.Lock()
		defer mu.Unlock()
		s.tasks[assigned.Task.ID] = true
	}
	o.Warn = func(format string, args ...any) {
		mu.Lock()
		defer mu.Unlock()
		a.warn(format, args...)
	}
	if a.remote() == "" || o.Team != nil {
		o.Revive = func(ctx context.Context) error { return a.ensureBroker(ctx, o.Home, "", false) }
	}
	if p != nil {
		p.app, p.output, p.tasks, p.only = a, &mu, c.Tasks, o.Task
		defer p.follow(ctx)()
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	o.Drain = onSignals(ctx, stop, o.Warn)
	s.steps, err = worker.Run(ctx, o)
	select {
	case <-o.Drain:
		s.stopped = true
	default:
	}
	return s, err
}

// onSignals closes a channel at the first signal, and calls stop at the second or at a hang-up.
func onSignals(ctx context.Context, stop func(), warn func(string, ...any)) <-chan struct{} {
	signals, drain := make(chan os.Signal, 2), make(chan struct{})
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	// A reader of the output that goes away must not end the runs.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	go func() {
		defer signal.Stop(signals)
		select {
		case first := <-signals:
			if close(drain); first == syscall.SIGHUP {
				stop()
			} else {
				warn("ending once the runs under way have; Ctrl-C again stops them")
			}
		case <-ctx.Done():
		}
		select {
		case <-signals:
			stop()
		case <-ctx.Done():
		}
	}()
	return drain
}
