package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"os"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/broker"
	"agentboard/internal/demo"
	"agentboard/internal/rulebook"
)

func (a *app) demo() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Try the board with scripted agents",
		Long: "Try the board with scripted agents. They go through the real broker and gate, in a\n" +
			"folder that is deleted afterwards. None of their commands is run and no API key is needed.\n" +
			"Its tasks are worked in a git repository in that folder, where git and their checks do run.",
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
		token := cmp.Or(a.getenv(tokenVariable), rand.Text()) // the demo adds its tasks as an operator
		b, err := a.startDemoBroker(ctx, stage, token)
		if err != nil {
			return err
		}
		a.say("This is a demo: the agents are scripted, and none of their commands is run. Ctrl-C ends it.")
		a.offerBoard(b, "agentboard demo", !*printOnly)

		playing, curtain := context.WithCancel(ctx)
		var players sync.WaitGroup
		players.Go(func() { stage.Play(playing, *pace) })
		players.Go(func() {
			if err := stage.Work(playing, apiclient.Local(stage.Home, token), *pace); err != nil && playing.Err() == nil {
				a.warn("the demo goes on without tasks: %v", err)
			}
		})
		defer func() { curtain(); players.Wait() }()
		return b.Run(ctx)
	}
	return cmd
}

func (a *app) startDemoBroker(ctx context.Context, stage demo.Stage, token string) (*broker.Broker, error) {
	port, err := a.port(0) // the usual port is left to the real broker
	if err != nil {
		return nil, err
	}
	o := broker.Options{Rules: rulebook.AtHome(stage.Home, a.getenv("HOME")), Port: port, Token: token, Demo: true, Log: a.log()}
	o.Gate.Deployment = "demo"
	return broker.Start(ctx, o)
}
