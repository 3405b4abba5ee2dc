package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/federation"
)

func (a *app) auditSeal() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "seal DIR",
		Short: "Sign one root over every deployment's head, or check a folder against one",
		Long: "Verify every copy in a folder, and write a signed seal over their heads to standard\n" +
			"output. With --check, make sure that the folder still holds all that a seal covers.",
		Args: cobra.ExactArgs(1),
	}
	check := cmd.Flags().String("check", "", "check the folder against the seal in this `FILE`")
	key := cmd.Flags().String("key", "", "the public `KEY` that signed it (default: this home's)")
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		folder := federation.Folder(args[0])
		switch {
		case *check != "":
			return a.checkSeal(cmd.Context(), folder, *check, *key, *asJSON)
		case cmd.Flags().NFlag() > 0:
			a.warn("to check a seal, name its file with --check")
			return exit(exitUsage)
		}
		return a.makeSeal(cmd.Context(), folder)
	}
	return cmd
}

func (a *app) makeSeal(ctx context.Context, folder federation.Folder) error {
	dir, err := a.home()
	if err != nil {
		return err
	}
	if err := dir.Prepare(); err != nil {
		return err
	}
	signer, err := federation.Sealer(dir)
	if err != nil {
		return err
	}
	seal, err := folder.Seal(ctx, signer, time.Now())
	if err != nil {
		return err
	}
	a.warn("to check this seal elsewhere, give --key %s", signer.Key)
	_, err = a.out.Write(seal)
	return err
}

func (a *app) checkSeal(ctx context.Context, folder federation.Folder, file, key string, asJSON bool) error {
	seal, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	if dir, err := a.home(); key == "" && err == nil {
		if key, err = federation.SealKey(dir); err != nil {
			return err
		}
	}
	if key == "" {
		return errors.New("no seal was made in this home; give the public key that signed it with --key")
	}
	report, err := folder.Check(ctx, seal, key)
	if err != nil {
		return err
	}
	if asJSON {
		err = a.printJSON(report)
	} else {
		err = a.printSealReport(report)
	}
	if !report.Holds {
		return cmp.Or[error](err, exit(exitFailure))
	}
	return err
}

func (a *app) printSealReport(report federation.SealReport) error {
	rows := [][]string{{"NAME", "SEALED", "NOW", "CHAIN"}}
	for _, d := range report.Deployments {
		state := "as sealed"
		if d.Sealed == 0 {
			state = "not in the seal"
		}
		rows = append(rows, []string{d.Name, strconv.FormatInt(d.Sealed, 10), strconv.FormatInt(d.Entries, 10), cmp.Or(d.Fault, state)})
	}
	err := a.printTable(rows)
	if report.Holds {
		a.say("The folder holds all that was sealed at %s.", oneLine(report.Time))
	} else {
		a.say("The folder does not pass the seal of %s.", oneLine(report.Time))
	}
	return err
}
