package cli

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"agentboard/internal/apiclient"
	"agentboard/internal/endpoint"
	"agentboard/internal/link"
	"agentboard/internal/operator"
	"agentboard/internal/team"
)

func (a *app) join() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "join URL",
		Short: "Link this machine's broker to a team's server",
		Long: "Link this machine's broker to a team's server. From then on the team's policy applies here too, and the\n" +
			"server gets this machine's cards, requests and audit entries.\n" +
			"It asks for the machine's agent token, unless AGENT_BOARD_TOKEN or --token-file has it.",
		Args: cobra.ExactArgs(1),
	}
	ca := cmd.Flags().String("ca", "", "a PEM `FILE` with the team's own certificate authority (default: AGENT_BOARD_CA_FILE)")
	tokenFile := cmd.Flags().String("token-file", "", "a `FILE` that holds the token")
	sendLog := cmd.Flags().Bool("send-log", false, "when joining again under a name, also send what was logged while out of the team")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := a.atThisMachine("join"); err != nil {
			return err
		}
		authority, err := endpoint.Authorities(cmp.Or(*ca, a.getenv(endpoint.CAVariable)))
		if err != nil {
			return err
		}
		token, err := a.machineToken(*tokenFile)
		if err != nil {
			return err
		}
		var status link.Status
		if err := a.post(cmd, "/api/join", map[string]any{"url": args[0], "token": token, "ca": authority, "send_log": *sendLog}, &status); err != nil {
			return err
		} else if *asJSON {
			return a.printJSON(status)
		}
		a.say("Joined %s as %s. The team's policy is in force here; agentboard leave ends that.", status.URL, oneLine(status.Name))
		return nil
	}
	return cmd
}

// atThisMachine keeps a command from a server. It sets aside a person's named token,
// which is one for that server, and never makes them this broker's administrator.
func (a *app) atThisMachine(command string) error {
	getenv := a.getenv
	if strings.HasPrefix(strings.TrimSpace(getenv(endpoint.OperatorVariable)), operator.Prefix) {
		a.getenv = func(name string) string {
			if name == endpoint.OperatorVariable {
				return ""
			}
			return getenv(name)
		}
	}
	if a.remote() != "" {
		return fmt.Errorf("%s acts on the broker of this machine; unset AGENT_BOARD_BROKER", command)
	}
	return nil
}

// machineToken takes no flag's value, which other users could read in the list of processes.
func (a *app) machineToken(file string) (string, error) {
	token, err := endpoint.ReadFile(file)
	if file == "" {
		token = a.getenv(endpoint.TokenVariable)
	}
	if in, ok := a.in.(*os.File); token == "" && file == "" && ok && term.IsTerminal(int(in.Fd())) {
		_, _ = fmt.Fprint(a.err, "This machine's token: ")
		var typed []byte
		typed, err = term.ReadPassword(int(in.Fd()))
		token = string(typed)
		_, _ = fmt.Fprintln(a.err)
	}
	if token = strings.TrimSpace(token); token == "" && err == nil {
		err = errors.New("there is no token; the server's administrator makes one with agentboard token create NAME --kind agent")
	}
	return token, err
}

func (a *app) leave() *cobra.Command {
	return &cobra.Command{
		Use:   "leave",
		Short: "End the link to the team's server",
		Long:  "End the link to the team's server. Both logs record it.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.atThisMachine("leave"); err != nil {
				return err
			}
			var reply struct{ Missed string }
			if err := a.post(cmd, "/api/leave", struct{}{}, &reply); err != nil {
				return err
			}
			if a.say("This machine is in no team."); reply.Missed != "" {
				a.warn("%s", oneLine(reply.Missed))
			}
			return nil
		},
	}
}

func linkRow(s *link.Status) []string {
	text := s.URL + " as " + s.Name + map[bool]string{true: ", linked", false: ", NOT LINKED"}[s.Up]
	if s.Waiting > 0 {
		text += ", " + plural(s.Waiting, "update", "updates") + " to send"
	}
	return []string{"Team", strings.TrimSuffix(text+": "+s.Problem, ": ")}
}

func standingOf(m team.Member) string {
	standing := "down"
	switch {
	case m.Left != 0:
		standing = "left"
	case m.Revoked:
		standing = "revoked"
	case m.Linked:
		standing = "up"
	}
	if m.Fork != "" {
		standing += ", FORKED"
	}
	return standing
}

func (a *app) machines() *cobra.Command {
	cmd := &cobra.Command{Use: "machines", Short: "List the machines that have joined this server", Args: listOrNothing}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var list struct {
			Machines []team.Member `json:"machines"`
		}
		if err := a.get(cmd, "/api/machines", &list); err != nil {
			return err
		} else if *asJSON {
			return a.printJSON(list)
		} else if len(list.Machines) == 0 {
			a.say("No machine has joined.")
			return nil
		}
		rows := [][]string{{"NAME", "LINK", "LAST SEEN", "VERSION", "ENTRIES"}}
		for _, m := range list.Machines {
			rows = append(rows, []string{m.Name, standingOf(m), m.Seen.Time().Format(time.DateTime), m.Version, strconv.FormatInt(m.Entries, 10)})
		}
		err := a.printTable(rows)
		for _, m := range list.Machines {
			if m.Fork != "" && m.Left == 0 {
				a.say("\nThe log of %s has forked from its copy here: %s.\nTo mend that, %s.", oneLine(m.Name), oneLine(m.Fork), team.ForkRemedy)
			}
		}
		return err
	}
	cmd.AddCommand(&cobra.Command{
		Use:   "log NAME",
		Short: "Write the server's copy of a machine's audit log to stdout",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withBroker(cmd, func(c *apiclient.Client) error {
				return c.Download(cmd.Context(), "/api/machines/log?name="+url.QueryEscape(args[0]), a.exportOut())
			})
		},
	}, a.removeMachine())
	return cmd
}

func (a *app) removeMachine() *cobra.Command {
	return &cobra.Command{
		Use:   "remove NAME",
		Short: "Take a retired machine off the list",
		Long:  "Take a machine that has left, or whose token is revoked, off the list.\nThe copy of its log stays, and no other machine can take its name.",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := a.post(cmd, "/api/machines/remove", map[string]string{"name": args[0]}, nil)
			if err == nil {
				a.say("Removed %s. The copy of its log stays.", oneLine(args[0]))
			}
			return err
		},
	}
}
