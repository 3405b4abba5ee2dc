package team

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"agentboard/internal/audit"
	"agentboard/internal/federation"
	"agentboard/internal/operator"
	"agentboard/internal/store"
)

// ErrFork says that entries do not go on from the end of their copy.
var ErrFork = errors.New("the entries do not continue the server's copy of this log")

// Append verifies entries against the machine's pinned key, adds them to its copy and
// returns the new end. A copy starts at a checkpoint: the one made when the machine joined.
func (d *Desk) Append(who operator.Identity, e Entries) (tip Tip, _ error) {
	if m, err := d.Store.Read().Machine(who.Name); m == nil {
		return tip, cmp.Or(err, ErrStranger)
	} else if len(e.Lines) == 0 {
		return tipOf(m.Chain), nil
	}
	err := d.Store.ExtendCopy(who.Name, func(m *store.Machine) (lines []string, _ error) {
		if e.After != m.Chain.Size {
			return nil, fmt.Errorf("%w, which has %d entries and not %d", ErrFork, m.Chain.Size, e.After)
		}
		v := audit.Verifier{State: m.Chain, Midway: true}
		for line := range bytes.Lines(e.Lines) {
			line = bytes.TrimSuffix(line, []byte("\n"))
			if broken := v.Add(line); broken != nil {
				return nil, fmt.Errorf("%w: it would break at %w", ErrFork, broken)
			}
			lines = append(lines, string(line))
		}
		m.Chain, tip = v.State, tipOf(v.State)
		return lines, nil
	})
	return tip, err
}

func tipOf(chain audit.State) Tip { return Tip{chain.Size, cmp.Or(chain.Head, audit.Genesis)} }

// A Member is a joined machine as operators see it.
type Member struct {
	Name    string     `json:"name"`
	Joined  store.Time `json:"joined"`
	Seen    store.Time `json:"seen"`
	Linked  bool       `json:"linked"` // it has been heard from lately
	Version string     `json:"version"`
	Key     string     `json:"key"`
	Entries int64      `json:"entries"` // the number of the last one in its copy
	Signed  int64      `json:"signed"`  // and of the last checkpoint
}

// Members returns every machine that has ever joined.
func (d *Desk) Members() ([]Member, error) {
	machines, err := d.Store.Read().Machines()
	members := make([]Member, len(machines))
	for i, m := range machines {
		members[i] = Member{m.Name, m.Joined, m.Seen, store.Now().Sub(m.Seen) < 2*PollLimit, m.Version, m.Chain.Key, m.Chain.Size, m.Chain.Signed}
	}
	return members, err
}

// Copy yields a machine's entries after a number. It holds no connection while they are used.
func (d *Desk) Copy(machine string, after int64) iter.Seq2[[]byte, error] {
	const page = 1000
	return func(yield func([]byte, error) bool) {
		for at := after; ; {
			entries, err := d.Store.Read().MachineEntries(machine, at, page)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, e := range entries {
				if at = e.Seq; !yield([]byte(e.Line), nil) {
					return
				}
			}
			if len(entries) < page {
				return
			}
		}
	}
}

// File brings a folder of logs up to date with the copies.
func (d *Desk) File(ctx context.Context, folder federation.Folder) error {
	machines, err := d.Store.Read().Machines()
	for _, m := range machines {
		if m.Chain.Size > 0 {
			source := func(after int64) iter.Seq2[[]byte, error] { return d.Copy(m.Name, after) }
			_, _, sendErr := federation.Send(ctx, source, folder.Copy(federation.Name(m.Name)))
			err = errors.Join(err, sendErr)
		}
	}
	return err
}
