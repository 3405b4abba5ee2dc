package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"agentboard/internal/tui"
)

func (a *app) tui() *cobra.Command {
	return &cobra.Command{
		Use:   "tui",
		Short: "Run the board in this terminal",
		Long:  "Run the board in this terminal: requests, agents, grants, decisions and flows.\nIt starts the broker if need be. ? lists the keys.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			options, err := a.fullScreen(cmd, "agentboard pending --json")
			if err != nil {
				return err
			}
			return tui.Run(cmd.Context(), options)
		},
	}
}

// fullScreen checks for a terminal and an operator, before the screen is taken over.
func (a *app) fullScreen(cmd *cobra.Command, otherwise string) (tui.Options, error) {
	if !a.atTerminal() || !isTerminal(a.out) || a.getenv("TERM") == "dumb" {
		return tui.Options{}, errors.New("this needs a terminal; over SSH use ssh -t, and in a script " + otherwise)
	}
	if err := a.get(cmd, "/api/profiles", nil); err != nil {
		return tui.Options{}, err
	}
	client, err := a.client()
	editor := func(flow string) (*tui.Editing, error) { return a.openFlow(cmd.Context(), client, flow) }
	return tui.Options{Client: client, In: a.in, Out: a.out, Editor: editor}, err
}
