package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/apiclient"
	"agentboard/internal/broker"
	"agentboard/internal/browser"
	"agentboard/internal/daemon"
	"agentboard/internal/disk"
	"agentboard/internal/endpoint"
	"agentboard/internal/gate"
	"agentboard/internal/operator"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
	"agentboard/internal/wire"
)

const defaultPort = 8787

func untilSignalled(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func (a *app) serve() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run the broker in the foreground",
		Long: "Run the broker in the foreground, on AGENT_BOARD_PORT (8787), until Ctrl-C.\n" +
			"It takes over from a broker that a hook started.\n\n" +
			"To serve other machines it needs --public-url, TLS (a certificate, or a proxy that ends it)\n" +
			"and a long random AGENT_BOARD_OP_TOKEN. Every caller then needs a token; see agentboard token.",
		Args: cobra.NoArgs,
	}
	open := cmd.Flags().Bool("open", false, "open the board in the browser")
	useFlowsConfig, serving := a.flowsConfigFlag(cmd), a.servingFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		useFlowsConfig()
		options, err := a.serveOptions()
		if err != nil {
			return err
		}
		if options.Serving, err = serving(); err != nil {
			return err
		} else if err := options.CheckServing(); err != nil { // before a running broker is replaced
			return err
		}
		flows, err := a.checkedFlows(options.Rules)
		if err != nil {
			return err
		}
		ctx, stop := untilSignalled(cmd.Context())
		defer stop()
		b, err := takeOver(ctx, options)
		if err != nil {
			return err
		}
		if forget, err := a.bequeath(options.Rules.Home, flows, options.IsTeam()); err != nil {
			a.warn("keep the settings for after a crash: %v", err)
		} else {
			b.BeforeExit = forget
		}
		a.warnOf(rulebook.Open(options.Rules).User().Problems)
		a.say("agentboard %s is running. Its files are in %s. Ctrl-C stops it.", wire.Version, options.Rules.Home)
		if options.IsTeam() && !isTerminal(a.out) && !*open { // a service's output is kept, and read by others
			a.say("It is a team server, at %s. For a link that signs you in, run agentboard board.", b.URL())
			return b.Run(ctx)
		}
		a.offerBoard(b, "agentboard serve", *open)
		if plugin := pluginRoot(); plugin != "" && !options.IsTeam() {
			a.say("\nStart Claude Code in your project with:\n\n  claude --plugin-dir %s\n", plugin)
		}
		return b.Run(ctx)
	}
	return cmd
}

func (a *app) log() *slog.Logger { return slog.New(slog.NewTextHandler(a.err, nil)) }

// port returns the port that the environment names. With an error it returns usual.
func (a *app) port(usual int) (int, error) {
	text := strings.TrimSpace(a.getenv(daemon.PortVariable))
	if text == "" {
		return usual, nil
	}
	port, err := strconv.ParseUint(text, 10, 16)
	if err != nil {
		return usual, fmt.Errorf("%s is %q; set it to a port up to 65535, or to 0 for any", daemon.PortVariable, text)
	}
	return int(port), nil
}

func (a *app) serveOptions() (o broker.Options, err error) {
	if o.Rules, err = a.rules(); err != nil {
		return o, err
	}
	if o.Port, err = a.port(defaultPort); err != nil {
		return o, err
	}
	o.Log, o.Database = a.log(), strings.TrimSpace(a.getenv(store.AddressVariable))
	o.Token = a.getenv(endpoint.OperatorVariable)
	o.Gate = gate.Options{
		Role:         a.getenv("MCP_USER_ROLE"),
		Deployment:   strings.TrimSpace(a.getenv("AGENT_BOARD_DEPLOYMENT")),
		FullPayloads: slices.Contains([]string{"1", "true", "yes", "on"}, strings.ToLower(strings.TrimSpace(a.getenv("AGENT_BOARD_AUDIT_FULL_PAYLOAD")))),
	}
	o.Gate.RequestTTL, err = rulebook.Seconds(a.getenv, "AGENT_BOARD_REQUEST_TTL")
	return o, err
}

// takeOver starts a broker in place of one that was started on demand.
func takeOver(ctx context.Context, o broker.Options) (*broker.Broker, error) {
	dir := o.Rules.Home
	if err := dir.Prepare(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, daemon.StartLimit)
	defer cancel()
	starting, err := disk.TakeLock(ctx, dir.StartLock())
	if err != nil {
		return nil, err
	}
	defer starting.Release()
	if running, err := apiclient.Local(dir, "").Status(ctx); err == nil {
		if !running.OnDemand {
			return nil, fmt.Errorf("agentboard serve is already running, as process %d; open it with agentboard board, or end it with agentboard stop", running.Pid)
		}
		if err := daemon.Stop(ctx, dir, true); err != nil {
			return nil, err
		}
	}
	return broker.Start(ctx, o)
}

// offerBoard prints a link to the board, and may open another.
func (a *app) offerBoard(b *broker.Broker, origin string, open bool) {
	link, err := b.Link(origin)
	if err != nil {
		a.warn("there is no board: %v", err)
		return
	}
	a.say("\nOpen the board with this link. It works once, within %.0f minutes:\n\n  %s", operator.CodeLife.Minutes(), link)
	if open {
		if link, err := b.Link(origin); err == nil {
			go a.openBrowser(link)
		}
	}
}

func (a *app) openBrowser(link string) bool {
	var displays []string
	for _, key := range []string{"DISPLAY", "WAYLAND_DISPLAY"} {
		if value := a.getenv(key); value != "" {
			displays = append(displays, key+"="+value)
		}
	}
	err := browser.Open(link, displays)
	if err != nil && !errors.Is(err, browser.ErrNone) {
		a.warn("open the browser: %v", err)
	}
	return err == nil
}

// pluginRoot returns the plugin that this program is in, quoted for a shell, or "".
func pluginRoot() string {
	self, err := os.Executable()
	if err != nil {
		return ""
	}
	root := filepath.Dir(filepath.Dir(self))
	if _, err := os.Stat(filepath.Join(root, ".claude-plugin", "plugin.json")); err != nil {
		return ""
	}
	quoted, _ := syntax.Quote(root, syntax.LangBash)
	return cmp.Or(quoted, root)
}

func (a *app) serveOnDemand() *cobra.Command {
	return &cobra.Command{
		Use: daemon.OnDemandCommand, Hidden: true, Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			ctx, stop := untilSignalled(cmd.Context())
			defer stop()
			b, err := a.startOnDemand(ctx)
			if daemon.Report(err); err != nil {
				return err
			}
			return b.Run(ctx)
		},
	}
}

func (a *app) startOnDemand(ctx context.Context) (*broker.Broker, error) {
	dir, err := a.home()
	if err != nil {
		return nil, err
	}
	o, err := a.heir(dir).serveOptions()
	if err != nil {
		return nil, err
	}
	o.Log = slog.New(slog.NewTextHandler(daemon.Log(dir), nil))
	o.OnDemand, o.Rules.ForHooks, o.Serving.Team = true, true, a.heir(dir).getenv(teamVariable) != ""
	return broker.Start(ctx, o)
}
