package federation

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"syscall"

	"agentboard/internal/audit"
)

// expected returns the deployments that have a copy or have had one, sorted.
func (f Folder) expected() ([]string, error) {
	copied, err := f.Names()
	if err != nil {
		return nil, err
	}
	marked, err := f.named(".", markSuffix)
	return slices.Compact(slices.Sorted(slices.Values(append(copied, marked...)))), err
}

// verify reads a whole copy, and calls each after every entry. It holds the copy
// against its mark, since a chain that was cut at either end still verifies.
func (f Folder) verify(ctx context.Context, name string, each func(*chain)) (*chain, error) {
	var m mark
	if readJSON(f.aside(name, markSuffix), &m) != nil { // before the copy, which may grow meanwhile
		m = mark{} // it is another user's, or the next write replaces it
	}
	var first int64
	var rewritten bool
	c, err := f.read(ctx, name, func(c *chain) {
		tip := c.tip()
		if first == 0 {
			first = tip.Entries
		}
		for _, had := range [...]Tip{m.Lost, m.Chain.tip()} {
			rewritten = rewritten || had.Entries == tip.Entries && had != tip
		}
		each(c)
	})
	received := m.received().Entries
	lost := func(how string) error {
		return fmt.Errorf("%s: %d entries were received; have them sent again, or delete %s to accept the loss", how, received, f.aside(name, markSuffix))
	}
	switch {
	case errors.Is(err, fs.ErrNotExist) && received > 0:
		err = lost("missing")
	case err != nil:
	case rewritten:
		err = lost("rewritten")
	case c.tip().Entries < received:
		err = lost("cut")
	case first > max(c.Segment.KeptFrom, 1):
		err = fmt.Errorf("cut head: the entries before %d are missing, and no checkpoint says that retention deleted them", first)
	}
	return c, err
}

func (f Folder) read(ctx context.Context, name string, each func(*chain)) (*chain, error) {
	c := new(chain)
	enrolled, err := f.enrolment(name)
	if err != nil {
		return c, err
	}
	c.Segment.Key = enrolled.Key
	file, err := f.lock(ctx, name, os.O_RDONLY, syscall.LOCK_SH)
	if err != nil {
		return c, err
	}
	defer file.Close()
	// What is there now ends in a whole entry and stays, so writers need not wait.
	size, err := file.Seek(0, io.SeekEnd)
	if err := errors.Join(err, syscall.Flock(int(file.Fd()), syscall.LOCK_UN)); err != nil {
		return c, err
	}
	for line, err := range audit.Lines(io.NewSectionReader(file, 0, size)) {
		if err != nil {
			return c, err
		}
		if line = trimmed(line); len(line) > 0 {
			if broken := c.add(line); broken != nil {
				return c, fmt.Errorf("broken at %w", broken)
			}
			each(c)
		}
	}
	return c, nil
}
