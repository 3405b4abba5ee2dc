package cli

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/broker"
	"agentboard/internal/demo"
	"agentboard/internal/rulebook"
)

func (a *app) demo() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Try the board with scripted agents",
		Long: "Try the board with scripted agents. They go through the real broker and gate, in a\n" +
			"folder that is deleted afterwards. No command is run and no API key is needed.",
		Args: cobra.NoArgs,
	}
	printOnly := cmd.Flags().Bool("print", false, "only print the link")
	pace := cmd.Flags().Duration("pace", 1500*time.Millisecond, "about how long each step of an agent takes")
	cmd.RunE = func(cmd *cobra.Command, _ []string) (err error) {
		ctx, stop := untilSignalled(cmd.Context())
		defer stop()
		root, err := os.MkdirTemp("", "agentboard-demo-")
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(root)) }()
		stage, err := demo.Set(root)
		if err != nil {
			return err
		}
		b, err := a.startDemoBroker(ctx, stage)
		if err != nil {
			return err
		}
		a.say("This is a demo: the agents are scripted and nothing is run. Ctrl-C ends it.")
		a.offerBoard(b, "agentboard demo", !*printOnly)

		playing, curtain := context.WithCancel(ctx)
		played := make(chan struct{})
		go func() { defer close(played); stage.Play(playing, *pace) }()
		defer func() { curtain(); <-played }()
		return b.Run(ctx)
	}
	return cmd
}

func (a *app) startDemoBroker(ctx context.Context, stage demo.Stage) (*broker.Broker, error) {
	port, err := a.port(0) // the usual port is left to the real broker
	if err != nil {
		return nil, err
	}
	o := broker.Options{Rules: rulebook.AtHome(stage.Home, a.getenv("HOME")), Port: port, Token: a.getenv(tokenVariable), Demo: true, Log: a.log()}
	o.Gate.Deployment = "demo"
	return broker.Start(ctx, o)
}
