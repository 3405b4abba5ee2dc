package cli

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/federation"
)

func (a *app) auditFleet() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fleet DIR",
		Short: "List a folder's deployments, with their chains and forks",
		Long:  "Verify every copy in a folder and list it. The exit status is 1 if one is broken,\nor if a fork was offered for it.",
		Args:  cobra.ExactArgs(1),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		members, err := federation.Folder(args[0]).Members(cmd.Context())
		if err != nil {
			return err
		}
		var trouble error
		rows := [][]string{{"NAME", "ACCESS", "ENTRIES", "RECEIVED", "CHAIN"}}
		for _, m := range members {
			if m.Broken != "" || m.Fork != nil {
				trouble = exit(exitFailure)
			}
			received := "never"
			if !m.Received.IsZero() {
				received = m.Received.Local().Format(time.DateTime)
			}
			rows = append(rows, []string{m.Name, m.Access, strconv.FormatInt(m.Entries, 10), received, chainOf(m)})
		}
		if *asJSON {
			return cmp.Or(a.printJSON(map[string]any{"deployments": members}), trouble)
		}
		return cmp.Or(a.printTable(rows), trouble)
	}
	return cmd
}

func chainOf(m federation.Member) string {
	words := []string{"intact"}
	switch {
	case m.Broken != "":
		words[0] = m.Broken
	case m.Entries == 0:
		words[0] = "empty"
	case m.Restarts > 0:
		words[0] = plural(m.Restarts, "restart", "restarts")
	}
	if m.Fork != nil {
		words = append(words, fmt.Sprintf("a fork at entry %d was refused on %s", m.Fork.Entry, m.Fork.Time.Local().Format(time.DateTime)))
	}
	return strings.Join(words, "; ")
}
