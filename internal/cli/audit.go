package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/audit"
	"agentboard/internal/canon"
	"agentboard/internal/ledger"
)

func (a *app) audit() *cobra.Command {
	return parent("audit", "Verify, export and read the log of decisions", a.auditVerify(), a.auditExport(), a.auditTail(), a.auditAnalyze(),
		a.auditKey(), a.auditCheckpoint(), a.auditProve(), a.auditCheckProof(), a.auditRestart(),
		a.auditForward(), a.auditCollect(), a.auditEnroll(), a.auditFleet(), a.auditSeal())
}

// chain yields the lines of an exported file, of standard input for "-", or for
// "" of the broker's own log. Of that, a positive last yields only so many.
func (a *app) chain(file string, last int) iter.Seq2[[]byte, error] {
	if file == "-" {
		return ledger.Read(a.in)
	} else if file != "" {
		return ledger.File(file)
	}
	dir, err := a.home()
	if err != nil {
		return func(yield func([]byte, error) bool) { yield(nil, err) }
	}
	return ledger.Log(dir, -int64(last))
}

func (a *app) auditExport() *cobra.Command {
	return &cobra.Command{
		Use:   "export",
		Short: "Write the whole log to standard output, one JSON entry a line",
		Long:  "Write the whole log, archives included, to standard output. A running broker signs\nit first, so that it ends in a checkpoint.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			end, sealed := a.signLog(cmd.Context()), true
			out := bufio.NewWriter(a.exportOut())
			for line, err := range a.chain("", 0) {
				if err == nil {
					_, err = fmt.Fprintf(out, "%s\n", line)
				}
				if err != nil {
					return errors.Join(err, out.Flush())
				}
				var n audit.Note
				if sealed = bytes.Contains(line, []byte(`"event":"checkpoint"`)); sealed {
					n, _, sealed = audit.NoteOf(line)
				}
				if sealed && n.Size+1 == end {
					break
				}
			}
			if !sealed {
				a.warn("the export does not end in a checkpoint; only a running broker signs the log")
			}
			return out.Flush()
		},
	}
}

func (a *app) auditTail() *cobra.Command {
	cmd := &cobra.Command{Use: "tail [FILE] [N]", Short: "Show the latest entries", Args: cobra.MaximumNArgs(2)}
	asJSON := jsonFlag(cmd)
	count := cmd.Flags().IntP("limit", "n", 10, "show the last `N` entries")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) > 0 {
			if n, err := strconv.Atoi(args[len(args)-1]); err == nil {
				*count, args = n, args[:len(args)-1]
			}
		}
		if *count < 1 || len(args) > 1 {
			a.warn("the number of entries must be a whole number from 1")
			return exit(exitUsage)
		}
		var lines [][]byte
		for line, err := range a.chain(cmp.Or(args...), *count) {
			if err != nil {
				return err
			}
			if len(bytes.TrimSpace(line)) > 0 {
				lines = append(lines[max(len(lines)+1-*count, 0):], bytes.Clone(line))
			}
		}
		var rows [][]string
		for _, line := range lines {
			if *asJSON {
				_, _ = fmt.Fprintf(a.exportOut(), "%s\n", line)
			} else {
				rows = append(rows, entryRow(line))
			}
		}
		return a.printTable(rows)
	}
	return cmd
}

func entryRow(line []byte) []string {
	value, _ := canon.Parse(line)
	e, ok := value.(*canon.Object)
	if !ok {
		return []string{"unreadable entry"}
	}
	seconds, _ := canon.Int64(e.Get("ts"))
	hash, by := e.GetString("hash"), e.GetString("source")
	if who := cmp.Or(e.GetString("operator"), e.GetString("rule")); who != "" {
		by += " " + who
	}
	return []string{
		time.Unix(seconds, 0).Format(time.DateTime), hash[:min(len(hash), 12)], e.GetString("event"), e.GetString("decision"), by,
		clip(e.GetString("tool"), 40), clipDetail(e.GetString("tool"), cmp.Or(e.GetString("detail"), e.GetString("summary")), 60),
	}
}
