package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/mod/sumdb/note"

	"agentboard/internal/audit"
	"agentboard/internal/jsonfile"
	"agentboard/internal/ledger"
)

const keyUsage = "the public `KEY` that audit key prints, or a file that holds it"

func (a *app) auditVerify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check that no entry was changed, added or removed",
		Long: "Check the broker's log, or an export or archive (- for standard input): its hash\n" +
			"chain, its signed checkpoints and its payloads. It names the first bad entry, or\n" +
			"says what it could not establish. With --key, a file must end in a checkpoint.",
		Args: cobra.MaximumNArgs(1),
	}
	asJSON := jsonFlag(cmd)
	key := cmd.Flags().String("key", "", keyUsage)
	checkpoints := cmd.Flags().StringArray("checkpoint", nil, "a `FILE` from audit checkpoint, which the log must extend; may be repeated")
	partial := cmd.Flags().Bool("partial", false, "accept a part of a log, such as an archive or a copy that is still growing")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		known, err := readKnown(cmd, *key, *checkpoints)
		if err != nil {
			return err
		}
		known.Partial, known.Sealed = *partial, !*partial && known.Key != "" && cmp.Or(args...) != ""
		report, err := a.verify(cmp.Or(args...), known)
		if err != nil {
			return err
		}
		if *asJSON {
			err = a.printJSON(report)
		} else {
			a.sayReport(report)
		}
		if !report.Intact {
			return cmp.Or[error](err, exit(exitFailure))
		}
		return err
	}
	return cmd
}

func (a *app) verify(file string, known audit.Known) (audit.Report, error) {
	if file != "" {
		return known.Verify(a.chain(file, 0))
	}
	dir, err := a.home()
	if err != nil {
		return audit.Report{}, err
	}
	report, err := ledger.Verify(dir, known)
	if report.Intact && report.Signed > 0 && len(known.Notes) == 0 {
		report.Unproven = append(report.Unproven, "that nobody who can read the key in the home has rewritten it: compare with --checkpoint")
	}
	return report, err
}

func (a *app) sayReport(r audit.Report) {
	entries := func(n int) string { return plural(n, "entry", "entries") }
	switch {
	case r.Intact:
		a.say("The chain is intact: %s, head %s.", entries(r.Entries), r.Head)
		if r.Signed > 0 {
			a.say("It is signed up to entry %d by %s.", r.Signed, oneLine(r.Key))
		}
		for _, doubt := range r.Unproven {
			a.say("Not established: %s.", doubt)
		}
	case r.Break.Fault == audit.Restart:
		a.say("The chain is not one piece: it restarts at line %d, after %s. Q Agent Board restarts after", r.Break.Line, entries(r.Entries))
		a.say("any line over 1,024 bytes. Entries could have been removed at a restart without a trace.")
	default:
		a.say("The chain is broken at %s.", oneLine(r.Break.Error()))
	}
	for _, s := range r.Restarts {
		if s.Break == nil {
			a.say("From the restart at line %d: %s, intact.", s.Line, entries(s.Entries))
		} else {
			a.say("From the restart at line %d: broken at %s.", s.Line, oneLine(s.Break.Error()))
		}
	}
}

func readKnown(cmd *cobra.Command, key string, checkpoints []string) (known audit.Known, err error) {
	if known.Key, err = readKey(cmd, key); err != nil {
		return known, err
	}
	for _, path := range checkpoints {
		text, err := readSaved(path, maxNoteBytes)
		if err != nil {
			return known, err
		}
		n, err := audit.ParseNote(text)
		if err == nil && known.Key != "" {
			n, err = audit.OpenNote(text, known.Key)
		}
		if err != nil {
			return known, fmt.Errorf("%s: %w; give what agentboard audit checkpoint printed for this log", path, err)
		}
		known.Notes = append(known.Notes, n)
	}
	return known, nil
}

// readKey returns the public key that --key gives. An empty one is refused, since
// an unset variable in a script must not switch the check off.
func readKey(cmd *cobra.Command, given string) (string, error) {
	if !cmd.Flags().Changed("key") {
		return "", nil
	}
	key := strings.TrimSpace(given)
	if text, err := readSaved(given, maxNoteBytes); err == nil {
		key = strings.TrimSpace(text)
	}
	if _, err := note.NewVerifier(key); err != nil {
		return "", errors.New("--key is neither a public key nor a file that holds only one; agentboard audit key prints it")
	}
	return key, nil
}

const maxNoteBytes = 64 << 10

// readSaved reads a file that a person has saved, in whatever encoding.
func readSaved(path string, limit int64) (string, error) {
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, limit))
	return string(jsonfile.Decode(data)), err
}
