package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/grant"
	"agentboard/internal/server"
	"agentboard/internal/store"
)

type grantList struct {
	Grants []store.Grant `json:"grants"`
}

func (a *app) grants() *cobra.Command {
	cmd := &cobra.Command{Use: "grants", Short: "List or revoke your standing approvals", Args: listOrNothing}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var list grantList
		if err := a.get(cmd, "/api/grants", &list); err != nil {
			return err
		}
		if *asJSON {
			return a.printJSON(list)
		}
		if len(list.Grants) == 0 {
			a.say("There are no grants.")
			return nil
		}
		rows := [][]string{{"ID", "PROJECT", "AGENT", "UNTIL", "ALLOWS"}}
		for _, g := range list.Grants {
			until := "no end"
			if g.Expires != 0 {
				until = g.Expires.Time().Format(time.DateTime)
			}
			rows = append(rows, []string{g.ID, g.Project, cmp.Or(clip(g.Sid, 14), "any"), until, g.Text})
		}
		return a.printTable(rows)
	}
	cmd.AddCommand(a.revokeGrants())
	return cmd
}

// listOrNothing lets a command that lists by itself take the word that the others need.
func listOrNothing(cmd *cobra.Command, args []string) error {
	if len(args) == 1 && args[0] == "list" {
		return nil
	}
	return cobra.NoArgs(cmd, args)
}

func (a *app) revokeGrants() *cobra.Command {
	cmd := &cobra.Command{Use: "revoke {ID... | --all}", Short: "End grants"}
	all := cmd.Flags().Bool("all", false, "end every grant")
	cmd.Args = func(_ *cobra.Command, ids []string) error {
		if *all == (len(ids) > 0) {
			return errors.New("name the grants to revoke, or give --all")
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		var list grantList
		if *all {
			if err := a.get(cmd, "/api/grants", &list); err != nil {
				return err
			}
		}
		for _, g := range list.Grants {
			ids = append(ids, g.ID)
		}
		for _, id := range ids {
			if err := a.post(cmd, "/api/grants/revoke", map[string]string{"id": id}, nil); err != nil {
				return fmt.Errorf("%s: %w", id, err)
			}
			a.say("Revoked %s.", id)
		}
		return nil
	}
	return cmd
}

var scopeWords = map[grant.Scope]string{
	grant.Agent: "for this agent", grant.Hour: "for any agent, for an hour,", grant.Project: "for any agent, until you revoke it,",
}

// confirmGrant shows the exact rules before they are granted.
func (a *app) confirmGrant(r server.Request, scope grant.Scope, yes bool) error {
	if r.Status != store.Pending || len(r.Offer.Texts) == 0 {
		return nil // the broker will say why it refuses
	}
	a.say("This also allows, %s in %s:\n%s", scopeWords[scope], oneLine(r.Offer.Project), quoted(strings.Join(r.Offer.Texts, "\n")))
	return a.confirm("Grant it?", yes)
}
