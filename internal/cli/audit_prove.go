package cli

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/audit"
)

func (a *app) auditProve() *cobra.Command {
	return &cobra.Command{
		Use:   "prove ENTRY [FILE]",
		Short: "Write a proof that one entry is in the log",
		Long: "Write a proof that one entry is in the signed log, or in an export. It reveals no\n" +
			"other entry. ENTRY is its number, the start of its hash as audit tail shows it,\n" +
			"or the start of a request's id, for the entry that settled the request.",
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				a.signLog(cmd.Context())
			}
			proof, err := audit.Prove(a.chain(cmp.Or(args[1:]...), 0), args[0])
			if err != nil {
				return err
			}
			return a.printJSON(proof)
		},
	}
}

// maxProofBytes leaves room for an entry with the largest payload.
const maxProofBytes = 512 << 20

func (a *app) auditCheckProof() *cobra.Command {
	cmd := &cobra.Command{Use: "check-proof FILE", Short: "Check a proof with the public key alone", Args: cobra.ExactArgs(1)}
	given := cmd.Flags().String("key", "", keyUsage)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		key, err := readKey(cmd, *given)
		if err != nil {
			return err
		} else if key == "" {
			a.warn("--key is needed, since anyone can sign a proof with a key of their own")
			return exit(exitUsage)
		}
		text, err := readSaved(args[0], maxProofBytes)
		if err != nil {
			return err
		}
		var proof audit.Proof
		if json.Unmarshal([]byte(text), &proof) != nil || proof.Entry == "" {
			return fmt.Errorf("%s is not a proof; agentboard audit prove writes one", args[0])
		}
		if err := proof.Check(key); err != nil {
			a.say("The proof does not hold: %s.", oneLine(err.Error()))
			return exit(exitFailure)
		}
		name, _, _ := strings.Cut(key, "+")
		a.say("The proof holds: this is entry %d of a log that %s signed.", proof.Seq, oneLine(name))
		a.say("%s", oneLine(proof.Entry))
		return nil
	}
	return cmd
}
