package cli

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/disk"
	"agentboard/internal/ledger"
)

func (a *app) auditRestart() *cobra.Command {
	return &cobra.Command{
		Use:   "restart",
		Short: "Set the log aside, and start a new one with a new key",
		Long: "Move the log and its key to a folder in the home, and start a new log whose first\n" +
			"entry says so. Use it after the log was damaged or the key has leaked. Nothing is\n" +
			"deleted, and rules, grants and agents stay. The broker must be stopped.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			dir, err := a.home()
			if err == nil {
				err = dir.Prepare()
			}
			if err != nil {
				return err
			}
			ctx, cancel := context.WithTimeout(cmd.Context(), time.Second)
			defer cancel()
			lock, err := disk.TakeLock(ctx, dir.BrokerLock())
			if err != nil {
				return errors.New("the broker is running; run agentboard stop first")
			}
			defer lock.Release()
			aside, err := ledger.Restart(dir, strings.TrimSpace(a.getenv("AGENT_BOARD_DEPLOYMENT")))
			if err == nil {
				a.say("The old log is in %s. The broker makes a new key when it starts.", aside)
			}
			return err
		},
	}
}
