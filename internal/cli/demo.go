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
	"agentboard/internal/endpoint"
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
	pace := cmd.Flags().Duration("pace", demoPace, "the `TIME` that each step of an agent takes, roughly")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return a.playDemo(cmd.Context(), *pace, func(ctx context.Context, b *broker.Broker, _ *apiclient.Client) error {
			a.say("This is a demo: the agents and models are scripted, and none of their commands is run. Ctrl-C ends it.")
			a.offerBoard(b, "agentboard demo", !*printOnly)
			return b.Run(ctx)
		})
	}
	return cmd
}

const demoPace = 1500 * time.Millisecond

// playDemo plays in a folder of its own for as long as show lasts, which must run the broker.
func (a *app) playDemo(ctx context.Context, pace time.Duration, show func(context.Context, *broker.Broker, *apiclient.Client) error) (err error) {
	ctx, stop := untilSignalled(ctx)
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
	token := cmp.Or(a.getenv(endpoint.OperatorVariable), rand.Text()) // the demo adds its tasks as an operator
	b, err := a.startDemoBroker(ctx, stage, token)
	if err != nil {
		return err
	}

	playing, curtain := context.WithCancel(ctx)
	var players sync.WaitGroup
	defer func() { curtain(); players.Wait() }()
	players.Go(func() { stage.Play(playing, pace) })
	for part, play := range map[string]func(context.Context, *apiclient.Client, time.Duration) error{"tasks": stage.Work, "decisions": stage.Decide} {
		players.Go(func() {
			if err := play(playing, apiclient.Local(stage.Home, token), pace); err != nil && playing.Err() == nil {
				a.warn("the demo goes on without %s: %v", part, err)
			}
		})
	}
	return show(ctx, b, apiclient.Local(stage.Home, token))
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
