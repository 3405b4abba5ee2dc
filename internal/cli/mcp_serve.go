package cli

import (
	"cmp"
	"context"
	"net"
	"net/http"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/project"
	"agentboard/internal/server"
	"agentboard/internal/toolbox"
)

func (a *app) mcpServe() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Offer tasks, capabilities and flows to an MCP client",
		Long: "Serve MCP on standard input and output, with tools for the project's tasks, a tool for each\n" +
			"capability and tools to list, run, check and try flows. None can change a flow, make a task\n" +
			"done or start a worker. It starts the broker if need be.",
		Args: cobra.NoArgs,
	}
	allowLive := cmd.Flags().Bool("allow-live", false, "let drafts ask real models, which may cost money")
	projectFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		rules, err := a.rules()
		dir, noProject := projectOf(cmd)
		if err := cmp.Or(err, noProject); err != nil {
			return err
		}
		book := a.readOnlyBook(rules)
		identify := func(header http.Header) {
			header.Set(server.ClientHeader, "mcp")
			if token := book.Flows().Token; token != "" {
				header.Set("Authorization", "Bearer "+token)
			}
		}
		running := func(ctx context.Context, _, _ string) (net.Conn, error) { return apiclient.Dial(ctx, rules.Home) }
		ctx, stop := untilSignalled(cmd.Context())
		defer stop()
		return toolbox.New(toolbox.Options{
			Broker: apiclient.ForAgent(a.dialOnDemand(), identify), Running: apiclient.ForAgent(running, identify),
			Project: project.Find(dir).Main, AllowLive: *allowLive, Warn: a.warn,
		}).Run(ctx, a.in, a.out)
	}
	return cmd
}
