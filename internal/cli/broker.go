package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/call"
	"agentboard/internal/endpoint"
	"agentboard/internal/federation"
	"agentboard/internal/operator"
	"agentboard/internal/rulebook"
	"agentboard/internal/server"
)

func (a *app) board() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "board",
		Short: "Open the board, and print a link that signs you in",
		Long:  "Open the board in your browser and print a link that signs you in, once.\nIt starts the broker if need be.",
		Args:  cobra.NoArgs,
	}
	printOnly := cmd.Flags().Bool("print", false, "only print the link")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		var link struct{ URL string }
		newLink := func() error { return a.post(cmd, "/api/link", struct{}{}, &link) }
		if err := newLink(); err != nil {
			return err
		}
		a.say("%s", link.URL)
		if !*printOnly && (newLink() != nil || !a.openBrowser(link.URL)) {
			a.warn("open this link in a browser; it works once, within %.0f minutes", operator.CodeLife.Minutes())
		}
		return nil
	}
	return cmd
}

func (a *app) status() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "status",
		Short: "Say whether the broker is running, and how it is set",
		Long:  "Say whether the broker is running, and how it is set. The exit status is 3 if it is not.",
		Args:  cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		client, err := a.client()
		if err != nil {
			return err
		}
		dir, _ := a.home() // with AGENT_BOARD_BROKER there need be none
		status := struct {
			Running bool   `json:"running"`
			Home    string `json:"home"`
			*server.Report
			Forwarding []federation.Progress `json:"forwarding,omitempty"`
		}{Home: string(dir)}
		if a.remote() == "" {
			status.Forwarding = federation.ProgressAt(dir)
		}
		report, err := client.Status(cmd.Context())
		if err == nil {
			status.Running, status.Report = true, &report
		}
		switch {
		case *asJSON && errors.Is(err, apiclient.ErrDown):
			return cmp.Or[error](a.printJSON(status), exit(exitDown))
		case err != nil:
			return err
		case *asJSON:
			return a.printJSON(status)
		}
		var me operator.Identity // status needs no token, and only a named one has anything to tell
		if strings.HasPrefix(a.getenv(endpoint.OperatorVariable), operator.Prefix) {
			if err := client.Get(cmd.Context(), "/api/me", &me); err != nil {
				return err
			}
		}
		return a.printStatus(report, me, status.Home, status.Forwarding)
	}
	return cmd
}

func (a *app) printStatus(r server.Report, me operator.Identity, dir string, forwarding []federation.Progress) error {
	started := map[bool]string{true: "started on demand", false: "in the foreground"}[r.OnDemand]
	rows := [][]string{
		{"Broker", "running, version " + r.Version + ", process " + strconv.Itoa(r.Pid) + ", " + started},
		{"Board", cmp.Or(r.URL, "no port") + map[bool]string{true: ", operator connected", false: ", no operator connected"}[r.Connected]},
		{"Home", dir},
		{"Gate", "mode " + r.Mode + ", preset " + r.Preset + ", routing " + r.Routing},
		{"Project", a.projectHere()},
		{"Now", plural(r.Working, "agent", "agents") + " active, " + plural(r.Pending, "request", "requests") + " pending"},
		{"Audit", plural(r.Entries, "entry", "entries")},
	}
	rows = slices.DeleteFunc(rows, func(row []string) bool {
		return row[1] == "" || row[0] == "Home" && a.remote() != "" || row[0] == "Audit" && me.Limited() // not the server's, and not told
	})
	if me.Named() {
		rows = append(rows, []string{"You", strings.TrimSuffix(me.Name+", "+string(me.Kind)+", limited to "+strings.Join(me.Units, ", "), ", limited to ")})
	}
	if r.TwoApprovers {
		rows = append(rows, []string{"Approval", "a destructive call needs two people"})
	}
	if r.Link != nil {
		rows = append(rows, linkRow(r.Link))
	}
	for _, progress := range forwarding {
		rows = append(rows, []string{"Forward", progress.String()})
	}
	if r.Halted {
		rows = append(rows, []string{"HALTED", "every side effect is refused, until agentboard halt --off"})
	}
	for _, problem := range r.Problems {
		rows = append(rows, []string{"Problem", problem})
	}
	return a.printTable(rows)
}

// projectHere says what holds in the current folder, if its project has files of its own.
func (a *app) projectHere() string {
	options, unusable := a.rules()
	cwd, err := os.Getwd()
	if unusable != nil || err != nil || a.remote() != "" {
		return ""
	}
	book := a.readOnlyBook(options)
	standing := book.Standing(cwd)
	if standing.State == rulebook.NoFiles {
		return ""
	}
	here := book.For(call.Call{Cwd: cwd}).Settings
	text := fmt.Sprintf("mode %s, preset %s in %s", here.Mode, here.Preset, filepath.Dir(standing.Folder))
	if standing.Waiting {
		text += "; " + awaitsTrust
	}
	return text
}

func (a *app) stop() *cobra.Command {
	return &cobra.Command{
		Use:   "stop",
		Short: "Stop the broker",
		Long: "Stop the broker. Calls that are waiting go to Claude Code's own prompt.\n" +
			"The next hook starts it again; to go without the gate, disable the plugin.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			client, err := a.client()
			if err != nil {
				return err
			}
			switch err := client.Post(cmd.Context(), "/api/stop", struct{}{}, nil); {
			case errors.Is(err, apiclient.ErrDown):
				a.say("The broker was not running.")
			case err != nil:
				return err
			default:
				a.say("The broker has stopped.")
			}
			return nil
		},
	}
}
