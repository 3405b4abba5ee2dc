package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/audit"
	"agentboard/internal/canon"
	"agentboard/internal/store"
)

func (a *app) audit() *cobra.Command {
	return parent("audit", "Verify, export and read the log of decisions", a.auditVerify(), a.auditExport(), a.auditTail())
}

// chain yields the lines of an exported file, of standard input for "-", or for
// "" of the broker's own log. Of that, a positive last yields only so many.
func (a *app) chain(file string, last int) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		var err error
		switch file {
		case "":
			err = a.ownChain(last, yield)
		case "-":
			audit.Lines(a.in)(yield)
		default:
			var f *os.File
			if f, err = os.Open(file); err == nil {
				defer f.Close()
				audit.Lines(f)(yield)
			}
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

func (a *app) ownChain(last int, yield func([]byte, error) bool) error {
	dir, err := a.home()
	if err != nil {
		return err
	}
	s, err := store.OpenReadOnly(dir.Database())
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("there is no log in %s; the broker starts one when it first runs", dir)
	} else if err != nil {
		return err
	}
	defer s.Close()
	var after int64
	if last > 0 {
		if after, err = s.Read().ChainLength(); err != nil {
			return err
		}
	}
	s.Read().Chain(after - int64(last))(yield)
	return nil
}

func (a *app) auditVerify() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "verify [FILE]",
		Short: "Check that no entry was changed, added or removed",
		Long: "Check the hash chain of the broker's log, or of an exported file (- for standard\n" +
			"input). Entries cut from the end leave no trace: keep the head to compare with.",
		Args: cobra.MaximumNArgs(1),
	}
	asJSON := jsonFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		report, err := audit.Verify(a.chain(cmp.Or(args...), 0))
		switch {
		case err != nil:
			return err
		case *asJSON:
			err = a.printJSON(report)
		case report.Intact:
			a.say("The chain is intact: %s, head %s.", plural(report.Entries, "entry", "entries"), report.Head)
		default:
			a.say("The chain is broken at %s.", oneLine(report.Break.Error()))
		}
		if !report.Intact {
			return cmp.Or[error](err, exit(exitFailure))
		}
		return err
	}
	return cmd
}

func (a *app) auditExport() *cobra.Command {
	return &cobra.Command{
		Use:   "export",
		Short: "Write the whole log to standard output, one JSON entry a line",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			out := bufio.NewWriter(a.out)
			for line, err := range a.chain("", 0) {
				if err != nil {
					return err
				}
				if _, err := fmt.Fprintf(out, "%s\n", line); err != nil {
					return err
				}
			}
			return out.Flush()
		},
	}
}

func (a *app) auditTail() *cobra.Command {
	cmd := &cobra.Command{Use: "tail [FILE] [N]", Short: "Show the latest entries", Args: cobra.MaximumNArgs(2)}
	asJSON := jsonFlag(cmd)
	count := cmd.Flags().IntP("lines", "n", 10, "how many entries")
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
				a.say("%s", line)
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
		clip(e.GetString("tool"), 40), clip(cmp.Or(e.GetString("detail"), e.GetString("summary")), 60),
	}
}
