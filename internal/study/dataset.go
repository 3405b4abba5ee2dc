package study

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"agentboard/internal/analysis"
	"agentboard/internal/audit"
	"agentboard/internal/canon"
	"agentboard/internal/disk"
	"agentboard/internal/ledger"
)

// A dataset is the file that audit analyze writes.
type dataset struct {
	path    string
	out     *bufio.Writer
	written int

	held   *os.File // the examples of the chain that is being verified
	buffer *bufio.Writer
}

// writeDataset has fill write a dataset, which replaces an older one only once it is whole.
func writeDataset(path string, fill func(*dataset) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file; --jsonl names the file to write", path)
	} else if err == nil && holdsChain(path) {
		return fmt.Errorf("%s is an audit log, and is left alone; --jsonl names the file to write", path)
	}
	target := path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		target = linked
	}
	held, err := os.CreateTemp(filepath.Dir(target), ".held-*")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, errors.Unwrap(err))
	}
	defer held.Close()
	if err := os.Remove(held.Name()); err != nil {
		return err
	}
	return disk.WriteStream(target, 0o600, func(w io.Writer) error {
		return fill(&dataset{path: path, out: bufio.NewWriter(w), held: held, buffer: bufio.NewWriter(held)})
	})
}

func holdsChain(path string) bool {
	for line, err := range ledger.File(path) {
		if err != nil {
			break
		}
		if value, err := canon.Parse(line); err == nil {
			entry, _ := value.(*canon.Object)
			return entry.GetString("prev") != ""
		}
	}
	return false
}

// hold keeps a decision back until its chain has a verdict.
func (d *dataset) hold(line []byte, human bool) {
	// A line that cannot be parsed breaks its chain, and Flush reports a failed write.
	if example, err := analysis.Example(line, human); err == nil {
		_, _ = d.buffer.Write(append(example, '\n'))
	}
}

// release writes or drops what is held.
func (d *dataset) release(keep, verified bool) error {
	err := d.buffer.Flush()
	if keep && err == nil {
		err = d.copyHeld(verified)
	}
	_, seekErr := d.held.Seek(0, io.SeekStart)
	if err := cmp.Or(err, seekErr, d.held.Truncate(0)); err != nil {
		return fmt.Errorf("write %s: %w", d.path, err)
	}
	return nil
}

func (d *dataset) copyHeld(verified bool) error {
	for example, err := range audit.Lines(io.NewSectionReader(d.held, 0, math.MaxInt64)) {
		if err != nil {
			return err
		}
		if !verified {
			example = analysis.MarkUnverified(example)
		}
		_, _ = fmt.Fprintf(d.out, "%s\n", example) // Flush reports the error
		d.written++
	}
	return d.out.Flush()
}
