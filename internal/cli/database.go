package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/audit"
	"agentboard/internal/ledger"
	"agentboard/internal/store"
)

func (a *app) database() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "copy",
		Short: "Copy this home's SQLite database into PostgreSQL, and use that from now on",
		Long: "Copy this home's SQLite database, with its archived entries, into the empty PostgreSQL database that\n" +
			store.AddressVariable + " names, and verify the log there. It copies all or nothing.\n" +
			"The SQLite file stays, as agentboard.db.copied. The broker must be stopped.",
		Args: cobra.NoArgs,
	}
	keepKey := cmd.Flags().Bool("keep-key", false, "keep the log's private key out of the database; each replica then needs a copy of the audit folder")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		address := strings.TrimSpace(a.getenv(store.AddressVariable))
		if address == "" {
			return fmt.Errorf("set %s to the database's URL", store.AddressVariable)
		}
		dir, release, err := a.stoppedHome(cmd.Context())
		if err != nil {
			return err
		}
		defer release()
		counts, err := ledger.Move(dir, address, !*keepKey)
		if err != nil {
			return err
		}
		report, err := ledger.Verify(dir, audit.Known{})
		if err == nil && !report.Intact {
			err = report.Break
		}
		if err != nil {
			return fmt.Errorf("the copy's log does not verify: %w; to go back, delete %s.url and rename %[2]s.copied", err, dir.Database())
		}
		a.say("Copied %s, %s and %s. The log there verifies: %s.", plural(counts["agents"], "agent", "agents"),
			plural(counts["requests"], "request", "requests"), plural(counts["tasks"], "task", "tasks"), plural(report.Entries, "entry", "entries"))
		a.say("This home uses PostgreSQL from now on.")
		return nil
	}
	return parent("database", "Move to PostgreSQL", cmd)
}
