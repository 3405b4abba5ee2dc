package cli

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/disk"
	"agentboard/internal/home"
	"agentboard/internal/ledger"
	"agentboard/internal/store"
)

func (a *app) auditRestart() *cobra.Command {
	return &cobra.Command{
		Use:   "restart",
		Short: "Set the log aside, and start a new one with a new key",
		Long: "Move the log and its key to a folder in the home, and start a new log whose first\n" +
			"entry says so. Use it after the log was damaged or the key has leaked. Nothing is\n" +
			"deleted, and rules, grants and agents stay. But a database that is itself damaged is\n" +
			"moved there too, and an empty one takes its place. The broker must be stopped.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, release, err := a.stoppedHome(cmd.Context())
			if err != nil {
				return err
			}
			defer release()
			lost := errors.Is(ledger.CheckDatabase(dir), store.ErrDamaged)
			aside, err := ledger.Restart(dir, strings.TrimSpace(a.getenv("AGENT_BOARD_DEPLOYMENT")))
			if err == nil {
				a.say("The old log is in %s. The broker makes a new key when it starts.", aside)
			}
			if err == nil && lost {
				a.warn("the database starts empty, so halts, stops, quota counts, grants, trust, tokens and tasks are gone; your settings and policy stay")
			}
			return err
		},
	}
}

// stoppedHome returns the home, in which no broker can start until release is called.
func (a *app) stoppedHome(ctx context.Context) (dir home.Dir, release func(), err error) {
	if dir, err = a.home(); err == nil {
		err = dir.Prepare()
	}
	if err != nil {
		return dir, nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	lock, err := disk.TakeLock(ctx, dir.BrokerLock())
	if err != nil {
		return dir, nil, errors.New("the broker is running; run agentboard stop first")
	}
	return dir, lock.Release, nil
}
