package cli

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"agentboard/internal/audit"
	"agentboard/internal/home"
	"agentboard/internal/ledger"
	"agentboard/internal/store"
)

func (a *app) backup() *cobra.Command {
	return &cobra.Command{
		Use:   "backup DIR",
		Short: "Copy the home to a new folder, while the broker runs",
		Long: "Copy the database, the log with its archives and private key, and your settings to\n" +
			"a new folder, and verify the copy. To restore: agentboard stop, move the home\n" +
			"away, and copy the folder to its place with cp -Rp.\n" +
			"A home that uses PostgreSQL is backed up with pg_dump instead.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dir, err := a.home()
			if err != nil {
				return err
			}
			target, err := filepath.Abs(args[0])
			if err != nil {
				return err
			}
			// A folder with no data in it must not pass for a backup.
			if address, _ := store.Address(dir.Database()); address != "" {
				return errors.New("this home's data is in PostgreSQL; copy that with pg_dump --format=custom, as docs/operations.md describes")
			}
			a.signLog(cmd.Context())
			if err := ledger.Backup(dir, target); err != nil {
				return err
			}
			report, err := ledger.Verify(home.Dir(target), audit.Known{})
			if err == nil && !report.Intact {
				err = report.Break
			}
			if err != nil {
				return fmt.Errorf("the home was copied to %s, but the log there does not verify: %w", target, err)
			}
			a.say("Copied %s to %s. Its log verifies: %s.", dir, target, plural(report.Entries, "entry", "entries"))
			a.say("It holds the log's private key and your settings, so keep it private.")
			return nil
		},
	}
}
