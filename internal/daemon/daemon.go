// Package daemon starts and stops the broker's process.
//
// There are two locks. The broker holds one for as long as it runs, so there is
// never a second. Whoever starts or replaces it holds the other, so that of many
// hooks that race to do so, one does and the rest find it done.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"agentboard/internal/apiclient"
	"agentboard/internal/disk"
	"agentboard/internal/home"
)

// StartLimit is how long a broker is given to start or to stop.
const StartLimit = 20 * time.Second

// A Launch says how to start a broker on demand.
type Launch struct {
	Home home.Dir
	Env  []string // see [CleanEnv]
	// Outdated reports whether a running broker of some version is to be replaced.
	Outdated func(version string) bool
}

// Ensure returns once a broker is listening.
func Ensure(ctx context.Context, l Launch) error {
	ctx, cancel := context.WithTimeout(ctx, StartLimit)
	defer cancel()
	starting, err := disk.TakeLock(ctx, l.Home.StartLock())
	if err != nil {
		return err
	}
	defer starting.Release()

	// Any failure means that it is gone or going; if not, its lock says so.
	if running, err := apiclient.Local(l.Home, "").Status(ctx); err == nil {
		if !running.OnDemand || !l.Outdated(running.Version) {
			return nil
		}
		if err := Stop(ctx, l.Home, true); err != nil {
			return fmt.Errorf("replace broker %s: %w", running.Version, err)
		}
	}
	return spawn(ctx, l)
}

// Stop ends the broker, and returns once it has let go of its files. With a
// successor, waiting hooks keep their requests and come back for the answers.
func Stop(ctx context.Context, dir home.Dir, successor bool) error {
	ctx, cancel := context.WithTimeout(ctx, StartLimit)
	defer cancel()
	return apiclient.Local(dir, "").Post(ctx, "/api/stop", map[string]bool{"successor": successor}, nil)
}

// OnDemandCommand is the hidden command that runs a broker for [Ensure].
const OnDemandCommand = "serve-on-demand"

const ready = "ready"

func spawn(ctx context.Context, l Launch) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	log, err := openLog(l.Home.Log())
	if err != nil {
		log, err = os.Open(os.DevNull) // a broker without a log still gates
	}
	if err != nil {
		return err
	}
	defer log.Close()
	fromBroker, toStarter, err := os.Pipe()
	if err != nil {
		return err
	}
	defer fromBroker.Close()

	cmd := exec.Command(self, OnDemandCommand)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = "/", l.Env, toStarter, log
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := errors.Join(cmd.Start(), toStarter.Close()); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }()

	deadline, _ := ctx.Deadline()
	_ = fromBroker.SetReadDeadline(deadline)
	switch said, err := io.ReadAll(fromBroker); {
	case string(said) == ready:
		return nil
	case err == nil && len(said) > 0:
		return errors.New(string(said))
	}
	return fmt.Errorf("it did not start; see %s", l.Home.Log())
}

// Report tells the starter, through the broker's standard output, how starting went.
func Report(err error) {
	text := ready
	if err != nil {
		text = err.Error()
	}
	// Not through os.Stdout, where a starter that has gone would end the process.
	_, _ = unix.Write(unix.Stdout, []byte(text))
	_ = unix.Dup2(unix.Stderr, unix.Stdout)
}
