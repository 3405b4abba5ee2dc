package cli

import (
	"cmp"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/endpoint"
	"agentboard/internal/operator"
	"agentboard/internal/server"
	"agentboard/internal/store"
)

func (a *app) token() *cobra.Command {
	return parent("token", "Give people and machines tokens of their own", a.createToken(), a.listTokens(), a.revokeToken())
}

func (a *app) createToken() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "create NAME --kind KIND",
		Short: "Make a named token, and print it once",
		Long: "Make a token for a person or machine, and print it. Only its hash is kept.\n" +
			"An operator decides, a viewer only looks, an agent reports and asks, and a worker also carries out tasks.",
	}
	var order server.TokenOrder
	kind := cmd.Flags().String("kind", "", "its `KIND`: operator, viewer, agent or worker")
	cmd.Flags().StringVar(&order.Role, "role", "", "an agent's `ROLE` in the policy")
	cmd.Flags().StringArrayVar(&order.Units, "unit", nil, "limit it to a `UNIT`; may be repeated")
	expires := cmd.Flags().String("expires", "", "end it after a `TIME` such as 12h, 90d or 4w (default: never)")
	asJSON := jsonFlag(cmd)
	cmd.Args = func(_ *cobra.Command, args []string) (err error) {
		if len(args) != 1 || *kind == "" {
			return errors.New("give one name, and --kind operator, viewer, agent or worker")
		}
		order.Name, order.Kind = args[0], operator.Kind(*kind)
		if cmd.Flags().Changed("expires") {
			order.ExpiresIn, err = secondsIn(*expires)
		}
		return err
	}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var issued server.Issued
		if err := a.post(cmd, "/api/tokens", order, &issued); err != nil {
			return err
		} else if *asJSON {
			return a.printJSON(issued)
		}
		variable := endpoint.OperatorVariable
		if order.Kind == operator.Agent || order.Kind == operator.Worker {
			variable = endpoint.TokenVariable
		}
		a.say("%s", issued.Secret)
		a.warn("this is %s's %s token, with the id %s. It is shown only now; its holder sets %s to it", issued.Name, issued.Kind, issued.ID, variable)
		return nil
	}
	return cmd
}

func secondsIn(text string) (float64, error) {
	length, err := time.ParseDuration(text)
	seconds := length.Seconds()
	for suffix, days := range map[string]float64{"d": 1, "w": 7} {
		if count, ok := strings.CutSuffix(text, suffix); ok {
			var n uint64
			n, err = strconv.ParseUint(count, 10, 16)
			seconds = float64(n) * days * 24 * 3600
		}
	}
	if err != nil || seconds <= 0 {
		return 0, errors.New("--expires takes a time such as 12h, 90d or 4w")
	}
	return seconds, nil
}

func (a *app) listTokens() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the named tokens", Args: cobra.NoArgs}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var list struct {
			Tokens []*store.Token `json:"tokens"`
		}
		switch err := a.get(cmd, "/api/tokens", &list); {
		case err != nil:
			return err
		case *asJSON:
			return a.printJSON(list)
		case len(list.Tokens) == 0:
			a.say("There are no named tokens. Make one with agentboard token create.")
			return nil
		}
		rows := [][]string{{"ID", "NAME", "KIND", "ROLE", "UNITS", "ISSUED", "UNTIL"}}
		for _, t := range list.Tokens {
			until := t.Expires.Time().Format(time.DateTime)
			if t.Expires == 0 {
				until = "no end"
			} else if t.Expired(store.Now()) {
				until = "expired"
			}
			rows = append(rows, []string{
				t.ID, t.Name, t.Kind, cmp.Or(t.Role, "-"), cmp.Or(strings.Join(t.Units, ", "), "all"), t.Created.Time().Format(time.DateOnly), until,
			})
		}
		return a.printTable(rows)
	}
	return cmd
}

func (a *app) revokeToken() *cobra.Command {
	return &cobra.Command{
		Use:   "revoke {ID | NAME}",
		Short: "End a token, or all those of a name",
		Long:  "End a token at once, with the browsers that it has signed in and the workers that it has enlisted.\nA name ends all of its tokens.",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			var reply struct{ Revoked []*store.Token }
			err := a.post(cmd, "/api/tokens/revoke", map[string]string{"id": args[0]}, &reply)
			for _, t := range reply.Revoked {
				a.say("Revoked %s's %s token %s.", t.Name, t.Kind, t.ID)
			}
			return err
		},
	}
}
