package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"sync"
	"syscall"

	"github.com/spf13/cobra"

	"agentboard/client"
	"agentboard/internal/apiclient"
	"agentboard/internal/disk"
	"agentboard/internal/endpoint"
	"agentboard/internal/mcp"
	"agentboard/internal/project"
	"agentboard/internal/setup"
)

func (a *app) mcp() *cobra.Command {
	return parent("mcp", "Put MCP servers behind the gate, or be one", a.mcpServe(), a.mcpInstall(), a.mcpProxy(),
		a.reroute("wrap", "Send the servers of an .mcp.json through the proxy", true),
		a.reroute("unwrap", "Take the servers of an .mcp.json out of the proxy", false))
}

func (a *app) mcpProxy() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "proxy --name NAME (--url URL | -- COMMAND...)",
		Short: "Stand between an MCP client and a server, and gate each tool call",
		Long: "Serve MCP on standard input and output, in front of a program or a streamable HTTP\n" +
			"server. Each call is gated as mcp__NAME__TOOL, and all else is relayed as it is.",
	}
	cmd.Flags().SetInterspersed(false)
	name := cmd.Flags().String("name", "", "the server's `NAME`, as the client knows it")
	address := cmd.Flags().String("url", "", "the `URL` of a streamable HTTP server")
	variable := cmd.Flags().String("url-variable", "", "in place of --url, the `VARIABLE` that holds it")
	headers := cmd.Flags().StringToString("header", nil, "send a header whose value is in a variable, as `HEADER=VARIABLE`")
	broker := cmd.Flags().String("broker", "", "ask the team server at this `URL`, with AGENT_BOARD_TOKEN, in place of this machine's broker")
	cmd.Args = func(_ *cobra.Command, words []string) error {
		if *name == "" || (*address+*variable == "") == (len(words) == 0) || *address != "" && *variable != "" || len(words) > 0 && len(*headers) > 0 {
			return errors.New("give --name, and either a command after -- or a --url with any --header")
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, words []string) (err error) {
		proxy := &mcp.Proxy{Name: *name, Warn: a.warn, Gate: a.proxyClient(*broker).Server(*name, client.Job{})}
		if *broker != "" {
			if err := endpoint.Check(*broker, a.getenv(endpoint.TokenVariable)); err != nil {
				return err
			}
		}
		if *variable != "" {
			if *address = a.getenv(*variable); *address == "" {
				return errors.New("the variable for the URL is not set; write --url-variable VARIABLE")
			}
		}
		if *address == "" {
			proxy.Server = mcp.Command(words, a.err)
		} else if proxy.Server, err = a.remoteServer(*address, *headers); err != nil {
			return err
		}
		// A write to a client that has died must not end the proxy before its calls are
		// withdrawn. Ignoring the signal would have the server ignore it too.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		ctx, stop := untilSignalled(cmd.Context())
		defer stop()
		err = proxy.Run(ctx, a.in, a.out)
		if ended, ok := errors.AsType[*exec.ExitError](err); ok {
			return exit(max(ended.ExitCode(), exitFailure))
		}
		return err
	}
	return cmd
}

func (a *app) remoteServer(address string, variables map[string]string) (mcp.Server, error) {
	header := http.Header{}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if header.Set(name, a.getenv(variables[name])); header.Get(name) == "" {
			return nil, fmt.Errorf("the variable for the header %s is not set; write --header HEADER=VARIABLE", name)
		}
	}
	return mcp.Remote(address, header)
}

// proxyClient takes a server's address only from the command line, for the reason of [app.dialOnDemand].
func (a *app) proxyClient(server string) *client.Client {
	token := a.getenv(endpoint.TokenVariable)
	_ = os.Unsetenv(endpoint.TokenVariable) // the server behind the proxy must not speak for it; this cannot fail
	if server != "" {
		return &client.Client{URL: server, Token: token}
	} else if token != "" && a.getenv(endpoint.URLVariable) != "" {
		a.warn("%s does not count here, since a repository can set it; to use that server, give --broker URL", endpoint.URLVariable)
	}
	return &client.Client{URL: "http://localhost", HTTP: &http.Client{Transport: &http.Transport{DialContext: a.dialOnDemand()}}}
}

// dialOnDemand reaches the broker as a hook does, since a repository can set an
// MCP server's environment too: only by the socket of a home outside the project.
func (a *app) dialOnDemand() func(context.Context, string, string) (net.Conn, error) {
	cwd, _ := os.Getwd() // with none there is no project
	root := project.Top(cwd)
	dir, unusable := a.homeOutside(root)
	var starting sync.Mutex
	started := false
	return func(ctx context.Context, _, _ string) (net.Conn, error) {
		if unusable != nil {
			return nil, unusable
		}
		starting.Lock()
		defer starting.Unlock()
		if started {
			if conn, err := apiclient.Dial(ctx, dir); err == nil {
				return conn, nil
			}
		}
		if err := a.ensureBroker(ctx, dir, root, !started); err != nil {
			return nil, err
		}
		started = true
		return apiclient.Dial(ctx, dir)
	}
}

func (a *app) reroute(use, short string, wrap bool) *cobra.Command {
	cmd := &cobra.Command{Use: use + " [FILE]", Short: short, Args: cobra.MaximumNArgs(1)}
	var how writing
	only := cmd.Flags().StringSlice("only", nil, "only the servers with these `NAMES`")
	how.flags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		file, err := filepath.Abs(cmp.Or(cmp.Or(args...), ".mcp.json"))
		if _, missing := os.Stat(file); err != nil || missing != nil {
			return cmp.Or(err, missing)
		}
		rerouting := setup.Rerouting{Only: *only, Skip: func(name, why string) { a.warn("%s is left as it is: %s", name, why) }}
		if wrap {
			if rerouting.Program, err = ownCommand(); err != nil {
				return err
			}
		}
		var changes setup.Changes
		if err := changes.Edit(file, rerouting.Apply); err != nil {
			return err
		}
		_, err = a.write(changes, how)
		return err
	}
	return cmd
}

// ownCommand returns this program's name if that finds it, since the file may be
// shared, and otherwise its most lasting path.
func ownCommand() (string, error) {
	self, err := ownPath()
	if err != nil {
		return "", err
	}
	if found, err := exec.LookPath("agentboard"); err == nil && (disk.Files{}).Resolve(found) == self {
		return "agentboard", nil
	}
	hook, _, err := setup.HookPath(self)
	return filepath.Join(filepath.Dir(hook), "agentboard"), err
}
