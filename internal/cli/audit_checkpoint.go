package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/ledger"
	"agentboard/internal/server"
)

// signLimit leaves a broker time to read a long log that it has not yet signed.
const signLimit = 30 * time.Second

// signLog has the home's broker sign its log, and returns the number of the
// checkpoint entry. It starts no broker, and returns 0 if none signs.
func (a *app) signLog(ctx context.Context) int64 {
	dir, err := a.home()
	if err != nil {
		return 0 // reading the log reports it
	}
	ctx, cancel := context.WithTimeout(ctx, signLimit)
	defer cancel()
	var signed server.Checkpoint
	if err := apiclient.Local(dir, "").Post(ctx, "/api/checkpoint", struct{}{}, &signed); err != nil && !errors.Is(err, apiclient.ErrDown) {
		a.warn("%v", err)
	}
	return signed.Entry
}

// latest returns the home's last checkpoint, which a running broker makes now.
func (a *app) latest(ctx context.Context) (server.Checkpoint, error) {
	a.signLog(ctx)
	dir, err := a.home()
	if err != nil {
		return server.Checkpoint{}, err
	}
	state, err := ledger.Latest(dir)
	if err == nil && state.Key == "" {
		err = fmt.Errorf("there is no key in %s; the broker makes one when it first runs", dir)
	}
	return server.Checkpoint{Entry: state.Signed, Note: state.Note, Key: state.Key}, err
}

func (a *app) auditCheckpoint() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "checkpoint",
		Short: "Print a signed checkpoint, to keep somewhere else",
		Long: "Print the log's latest signed checkpoint; a running broker makes one now. Keep it\n" +
			"off this machine, and audit verify --checkpoint shows that nothing up to it has\n" +
			"been cut or rewritten, even by someone who has the private key.",
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		latest, err := a.latest(cmd.Context())
		switch {
		case err != nil:
			return err
		case latest.Entry == 0:
			return errors.New("the log has no checkpoint yet; the broker makes one once it has recorded something")
		case *asJSON:
			return a.printJSON(latest)
		}
		a.say("%s", strings.TrimSuffix(latest.Note, "\n"))
		return nil
	}
	return cmd
}

func (a *app) auditKey() *cobra.Command {
	return &cobra.Command{
		Use:   "key",
		Short: "Print the public key that verifies the log",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			latest, err := a.latest(cmd.Context())
			if latest.Key == "" {
				return err
			}
			a.say("%s", latest.Key)
			return nil
		},
	}
}
