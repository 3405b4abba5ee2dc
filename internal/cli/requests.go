package cli

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/grant"
	"agentboard/internal/server"
	"agentboard/internal/store"
)

func (a *app) pending() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "pending [ID]",
		Short: "List the requests that wait for you, or show one",
		Long:  "List the requests that wait for you, oldest first. With an id, show that one\nwith its whole command, diff or arguments.",
		Args:  cobra.MaximumNArgs(1),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		client, err := a.client()
		if err != nil {
			return err
		}
		if len(args) == 1 {
			var request server.Request
			if err := client.Get(cmd.Context(), "/api/requests/"+url.PathEscape(args[0]), &request); err != nil {
				return err
			}
			if *asJSON {
				return a.printJSON(request)
			}
			return a.printRequest(request)
		}
		var list struct {
			Requests []server.Request `json:"requests"`
		}
		if err := client.Get(cmd.Context(), "/api/requests", &list); err != nil {
			return err
		}
		if *asJSON {
			return a.printJSON(list)
		}
		return a.printRequests(list.Requests)
	}
	return cmd
}

func timeLeft(r *store.Request) string {
	return max(r.Expires.Sub(store.Now()), 0).Round(time.Second).String()
}

func (a *app) printRequests(requests []server.Request) error {
	if len(requests) == 0 {
		a.say("Nothing is waiting.")
		return nil
	}
	rows := [][]string{{"ID", "LEFT", "AGENT", "TOOL", "CALL"}}
	for _, r := range requests {
		what := clip(cmp.Or(r.Detail, string(r.Payload)), 70)
		if r.Destructive {
			what = "DESTRUCTIVE " + what
		}
		rows = append(rows, []string{r.ID, timeLeft(r.Request), clip(r.Sid, 14), clip(r.Tool, 30), what})
	}
	if err := a.printTable(rows); err != nil {
		return err
	}
	a.say("\nThis is a summary. See a whole call with: agentboard pending ID")
	return nil
}

func (a *app) printRequest(r server.Request) error {
	state, effects := string(r.Status), r.Effects.String()
	if r.Status == store.Pending {
		state += ", " + timeLeft(r.Request) + " left"
	}
	if r.Destructive {
		effects += " (DESTRUCTIVE)"
	}
	rows := [][]string{{"Request", r.ID + " (" + state + ")"}}
	for _, row := range [][]string{
		{"Agent", r.Sid}, {"Tool", r.Tool}, {"Folder", r.Cwd}, {"Effects", effects},
		{"Asked because", r.Reason}, {"Agent's note", r.Note}, {"Hash", r.PayloadHash},
	} {
		if row[1] != "" {
			rows = append(rows, row)
		}
	}
	err := a.printTable(rows)
	for _, item := range r.Evidence {
		a.say("\n%s\n%s", oneLine(item.Label), quoted(item.Text))
	}
	if r.Status == store.Pending && len(r.Offer.Texts) > 0 {
		a.say("\napprove --for agent, hour or project would also allow\n%s", quoted(strings.Join(r.Offer.Texts, "\n")))
	}
	return err
}

func (a *app) approve() *cobra.Command {
	return a.decide("approve ID...", "Let waiting calls run", "allow", "Approved")
}

func (a *app) deny() *cobra.Command {
	return a.decide("deny ID...", "Refuse waiting calls", "deny", "Denied")
}

func (a *app) decide(use, short, word, done string) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.MinimumNArgs(1)}
	reason := cmd.Flags().StringP("reason", "m", "", "why; the agent is told the reason for a denial")
	hash := cmd.Flags().String("hash", "", "only if the call has this payload hash")
	scope, yes := string(grant.Once), false
	if word == "allow" {
		cmd.Flags().StringVar(&scope, "for", scope, "also allow calls like it: once, agent, hour or project")
		cmd.Flags().BoolVarP(&yes, "yes", "y", false, "with --for, do not ask to confirm the rule")
	}
	cmd.RunE = func(cmd *cobra.Command, ids []string) (failure error) {
		client, err := a.client()
		if err != nil {
			return err
		}
		for _, id := range ids {
			body := map[string]string{"req_id": id, "decision": word, "reason": *reason, "grant": scope}
			var request server.Request
			if _, grants := grant.Scope(scope).Life(); grants {
				if err := client.Get(cmd.Context(), "/api/requests/"+url.PathEscape(id), &request); err != nil {
					return err
				}
				if err := a.confirmGrant(request, grant.Scope(scope), yes); err != nil {
					return err
				}
			}
			if cmd.Flags().Changed("hash") {
				body["payload_hash"] = *hash
			}
			err := client.Post(cmd.Context(), "/api/decide", body, nil)
			if refusal, ok := errors.AsType[*apiclient.Refusal](err); ok && refusal.Status != http.StatusForbidden {
				a.warn("%s: %v", id, err)
				failure = exit(exitFailure)
			} else if err != nil {
				return err
			} else {
				a.say("%s %s.", done, id)
			}
		}
		return failure
	}
	return cmd
}
