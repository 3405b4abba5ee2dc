package worker

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/sleep"
	"agentboard/internal/team"
	"agentboard/internal/worktree"
)

// A Team makes a worker one of a shared project. It claims from the team's server, exchanges
// branches through the clone's remote, and has its runs gated by the broker of its own home.
type Team struct {
	URL   string // of the server
	Clone string // the project's folder on this machine
}

// gatePause is how often a worker looks whether its machine's broker is there.
const gatePause = 2 * time.Second

// ownGate returns the way to this machine's broker. It takes no token, as a hook takes none.
func (w *worker) ownGate() *apiclient.Client { return apiclient.Local(w.Home, "") }

// errNoLink is a link that may come back.
var errNoLink = errors.New("this machine's broker cannot reach the team's server")

// machine returns the name under which this machine has joined the worker's server. It starts its broker if need be.
func (w *worker) machine(ctx context.Context) (string, error) {
	status, err := w.ownGate().Status(ctx)
	if errors.Is(err, apiclient.ErrDown) && w.Revive != nil {
		if err = w.Revive(ctx); err == nil {
			status, err = w.ownGate().Status(ctx)
		}
	}
	const why = "so no gate would confine its agents"
	switch link, server := status.Link, strings.TrimRight(w.Team.URL, "/"); {
	case err != nil:
		return "", fmt.Errorf("this machine's own broker does not answer (%v), %s; run agentboard doctor", err, why) //nolint:errorlint // it is not the server that is down
	case link == nil || link.URL == "":
		return "", fmt.Errorf("this machine has not joined the team's server, %s; with no AGENT_BOARD_BROKER set, run agentboard join %s", why, server)
	case !strings.EqualFold(link.URL, server):
		return "", fmt.Errorf("this machine has joined %s, %s; with no AGENT_BOARD_BROKER set, run agentboard leave and agentboard join %s", link.URL, why, server)
	case !link.Up:
		return "", fmt.Errorf("%w (%s)", errNoLink, link.Problem)
	}
	return status.Link.Name, nil
}

// awaitCover returns the machine's name once its gate can take a run. No work is claimed until then.
func (w *worker) awaitCover(ctx context.Context) (string, error) {
	if w.Team == nil {
		return "", nil
	}
	for since, warned := time.Now(), false; ; {
		name, err := w.machine(ctx)
		if !errors.Is(err, errNoLink) || w.NoWait {
			return name, err
		} else if !warned && time.Since(since) > briefOutage {
			w.Warn("%v, so no work is taken until it can; if its token has ended, run agentboard join again", err)
			warned = true
		}
		if !sleep.For(ctx, longestPause/4) {
			return "", ctx.Err()
		}
	}
}

// checkClone refuses a worker that would only block every task that it took.
func (w *worker) checkClone(ctx context.Context) error {
	repository, err := worktree.Open(ctx, w.Team.Clone, w.Env)
	if err != nil {
		return err
	}
	remote, err := repository.Remote(ctx)
	if err != nil {
		return err
	}
	if err = remote.Check(ctx); err == nil || isObstacle(err) {
		return err
	}
	w.Warn("%v; runs will fail, and be tried again, until it is back", err)
	return nil
}

func isObstacle(err error) bool {
	_, ok := errors.AsType[worktree.Obstacle](err)
	return ok
}

// keepGate starts this machine's broker again, for the agents that cannot.
func (w *worker) keepGate(ctx context.Context) {
	for sleep.For(ctx, gatePause) {
		_, _ = w.machine(ctx) // the next claim says what is wrong
	}
}

// cover has this machine's gate take the run. The server must know its folder by now.
func (r *run) cover(ctx context.Context) error {
	if r.Team == nil {
		return nil
	}
	const tries = 6
	for try, wait := 1, longestPause/4; ; try, wait = try+1, 2*wait {
		err := r.ownGate().Post(ctx, "/api/guests", team.Visit{Run: r.a.Run.ID}, nil)
		if err == nil {
			return nil
		} else if try == tries || isConflict(err) || !sleep.For(ctx, wait) {
			return backlog.Fail(backlog.Infrastructure, "the gate on the machine %s has not taken the run, so nothing was started: %v", r.a.Run.Machine, err)
		}
	}
}

// tally notes for the result what this machine's gate has counted.
func (r *run) tally() {
	if r.Team != nil {
		_ = r.ownGate().Get(r.reporting, "/api/guests?run="+r.a.Run.ID, &r.result.Metered) // or else the agent's own figures count
	}
}

// putToGate asks the gate that has the run's files about a command.
func (r *run) putToGate(ctx context.Context, key, command, summary string) (apiclient.Ruling, error) {
	if r.Team != nil {
		return r.ownGate().Gate(ctx, r.a.Run.ID, key, r.dir, command, summary)
	}
	return r.broker.Gate(ctx, r.a.Run.ID, key, r.dir, command, summary)
}
