package cli

import (
	"context"
	"errors"
	"io"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/broker"
	"agentboard/internal/tui"
)

func (a *app) tui() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "tui",
		Short: "Run the board in this terminal",
		Long:  "Run the board in this terminal: requests, agents, grants, decisions and flows.\nIt starts the broker if need be. ? lists the keys.",
		Args:  cobra.NoArgs,
	}
	demo := cmd.Flags().Bool("demo", false, "show the scripted agents and models of agentboard demo")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *demo {
			return a.demoInTerminal(cmd.Context())
		}
		options, err := a.fullScreen(cmd, "agentboard pending --json")
		if err != nil {
			return err
		}
		return tui.Run(cmd.Context(), options)
	}
	return cmd
}

func (a *app) demoInTerminal(ctx context.Context) error {
	if err := a.needScreen("agentboard demo --print"); err != nil {
		return err
	}
	quiet := *a
	quiet.err = io.Discard // a warning would be drawn over the screen
	return quiet.playDemo(ctx, demoPace, func(ctx context.Context, b *broker.Broker, client *apiclient.Client) error {
		ctx, stop := context.WithCancel(ctx)
		served := make(chan error)
		go func() { served <- b.Run(ctx) }()
		err := tui.Run(ctx, a.screenOptions(ctx, client))
		stop()
		return errors.Join(err, <-served)
	})
}

// fullScreen checks for a terminal and an operator, before the screen is taken over.
func (a *app) fullScreen(cmd *cobra.Command, otherwise string) (tui.Options, error) {
	if err := a.needScreen(otherwise); err != nil {
		return tui.Options{}, err
	}
	if err := a.get(cmd, "/api/profiles", nil); err != nil {
		return tui.Options{}, err
	}
	client, err := a.client()
	return a.screenOptions(cmd.Context(), client), err
}

func (a *app) needScreen(otherwise string) error {
	if !a.atTerminal() || !isTerminal(a.out) || a.getenv("TERM") == "dumb" {
		return errors.New("this needs a terminal; over SSH use ssh -t, and in a script " + otherwise)
	}
	return nil
}

func (a *app) screenOptions(ctx context.Context, client *apiclient.Client) tui.Options {
	editor := func(flow string) (*tui.Editing, error) { return a.openFlow(ctx, client, flow) }
	return tui.Options{Client: client, In: a.in, Out: a.out, Editor: editor}
}
