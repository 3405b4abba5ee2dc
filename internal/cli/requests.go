package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/grant"
	"agentboard/internal/operator"
	"agentboard/internal/server"
	"agentboard/internal/store"
	"agentboard/internal/tui"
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
			seat, err := seatAt(cmd, client)
			if err != nil {
				return err
			}
			return a.printRequest(request, seat)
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
		seat, err := seatAt(cmd, client)
		if err != nil {
			return err
		}
		return a.printRequests(list.Requests, seat)
	}
	return cmd
}

// A seat is who runs a command, the agents that they see, and whether their approval of a destructive call is enough.
type seat struct {
	operator.Identity
	cards        cardList
	twoApprovers bool
}

func seatAt(cmd *cobra.Command, client *apiclient.Client) (s seat, _ error) {
	if err := client.Get(cmd.Context(), "/api/me", &s.Identity); err != nil {
		return s, err
	}
	if err := client.Get(cmd.Context(), "/api/state", &s.cards); err != nil {
		return s, err
	}
	status, err := client.Status(cmd.Context())
	s.twoApprovers = status.TwoApprovers
	return s, err
}

func timeLeft(r *store.Request) string {
	return max(r.Expires.Sub(store.Now()), 0).Round(time.Second).String()
}

func (a *app) printRequests(requests []server.Request, seat seat) error {
	if len(requests) == 0 {
		a.say("Nothing is waiting.")
		return nil
	}
	rows := [][]string{{"ID", "LEFT", "MACHINE", "AGENT", "TOOL", "CALL"}}
	for _, r := range requests {
		agent, _ := seat.cards.name(r.Sid)
		what := clipDetail(r.Tool, cmp.Or(r.Detail, string(r.Payload)), 70)
		if r.Destructive {
			what = "DESTRUCTIVE " + what
		}
		if mark := tui.Mark(r.Request, seat.twoApprovers); mark != "" {
			what = mark + " " + what
		}
		rows = append(rows, []string{r.ID, timeLeft(r.Request), r.Machine, clip(agent, 20), clip(r.Tool, 30), what})
	}
	if !slices.ContainsFunc(requests, func(r server.Request) bool { return r.Machine != "" }) {
		const machineColumn = 2
		for i, row := range rows {
			rows[i] = slices.Delete(row, machineColumn, machineColumn+1)
		}
	}
	if err := a.printTable(rows); err != nil {
		return err
	}
	a.say("\nThis is a summary. See a whole call with: agentboard pending ID")
	return nil
}

func (a *app) printRequest(r server.Request, seat seat) error {
	state, effects := string(r.Status), r.Effects.String()
	if r.Status == store.Pending {
		state += ", " + timeLeft(r.Request) + " left"
	}
	if r.Destructive {
		effects += " (DESTRUCTIVE)"
	}
	awaited, first := tui.Awaited(r.Request, seat.twoApprovers), r.EndorsedBy
	if awaited != "" {
		first = "" // it is named there
	}
	agent, job := seat.cards.name(r.Sid)
	rows := [][]string{{"Request", r.ID + " (" + state + ")"}}
	for _, row := range [][]string{
		{"Waits for", awaited}, {"First approval", first}, {"Decided by", r.DecidedBy},
		{"Agent", agent}, {"Its task", clip(job, 100)}, {"Machine", r.Machine}, {"Tool", r.Tool}, {"Folder", r.Cwd}, {"Effects", effects},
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
	if r.Status == store.Pending && len(r.Offer.Texts) > 0 && awaited == "" && seat.Kind == operator.Operator && !seat.Limited() {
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
	reason := cmd.Flags().StringP("reason", "m", "", "a `TEXT` that says why; the agent is told it for a denial")
	hash := cmd.Flags().String("hash", "", "only if the call has this payload `HASH`")
	scope, yes := string(grant.Once), false
	if word == "allow" {
		cmd.Flags().StringVar(&scope, "for", scope, "also allow calls like it, in a `SCOPE`: once, agent, hour or project")
		cmd.Flags().BoolVarP(&yes, "yes", "y", false, "with --for, do not ask to confirm the rule")
	}
	cmd.RunE = func(cmd *cobra.Command, ids []string) (failure error) {
		client, err := a.client()
		if err != nil {
			return err
		}
		// Once the token is known to be good, a refusal is about one request, and the rest can go on.
		var me operator.Identity
		if err := client.Get(cmd.Context(), "/api/me", &me); err != nil {
			return err
		} else if me.Kind != operator.Operator {
			return fmt.Errorf("%s's %s token cannot answer requests; that takes an operator's", me.Name, me.Kind)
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
			var reply struct {
				AwaitsSecond bool `json:"awaits_second"`
			}
			err := client.Post(cmd.Context(), "/api/decide", body, &reply)
			if _, refused := errors.AsType[*apiclient.Refusal](err); refused {
				a.warn("%s: %v", id, err)
				failure = exit(exitFailure)
			} else if err != nil {
				return err
			} else if reply.AwaitsSecond {
				a.say("Yours is the first of two approvals of %s. The call waits for a second person.", id)
			} else {
				a.say("%s %s.", done, id)
			}
		}
		return failure
	}
	return cmd
}
