package cli

import (
	"github.com/spf13/cobra"

	"agentboard/internal/federation"
)

func (a *app) auditEnroll() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "enroll DIR NAME",
		Short: "Let a deployment write its chain in a collector's folder",
		Long: "Pin a deployment's public key to a name, and print its token. The token is shown\n" +
			"once, and replaces any before it. A running collector need not be restarted.",
		Args: cobra.ExactArgs(2),
	}
	key := cmd.Flags().String("key", "", keyUsage)
	revoke := cmd.Flags().Bool("revoke", false, "end its token, and keep its chain")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder, name := federation.Folder(args[0]), args[1]
		if *revoke == (*key != "") {
			a.warn("give either --key KEY or --revoke")
			return exit(exitUsage)
		}
		if *revoke {
			err := folder.Revoke(name)
			if err == nil {
				a.say("%s can no longer write. Its chain is kept.", name)
			}
			return err
		}
		public, err := readKey(cmd, *key)
		if err != nil {
			return err
		}
		token, err := folder.Enroll(name, public)
		if err == nil {
			a.say("%s", token)
		}
		return err
	}
	return cmd
}
