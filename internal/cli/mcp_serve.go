package cli

import (
	"context"
	"net"
	"net/http"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/server"
	"agentboard/internal/toolbox"
)

func (a *app) mcpServe() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Offer capabilities and flows to an MCP client",
		Long: "Serve MCP on standard input and output, with a tool for each capability and tools to\n" +
			"list, run, check and try flows. None can change a flow. It starts the broker if need be.",
		Args: cobra.NoArgs,
	}
	allowLive := cmd.Flags().Bool("allow-live", false, "let drafts ask real models, which may cost money")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		rules, err := a.rules()
		if err != nil {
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
			AllowLive: *allowLive, Warn: a.warn,
		}).Run(ctx, a.in, a.out)
	}
	return cmd
}
