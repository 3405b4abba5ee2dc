package team

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/federation"
	"agentboard/internal/operator"
	"agentboard/internal/store"
)

// ForkRemedy says what to do about a machine whose log has forked.
const ForkRemedy = "find out whether its home was restored, cloned or rewritten; then run agentboard join on it with a token of a new name"

var (
	// ErrFork says that a machine's log is no longer the one that was copied.
	ErrFork = errors.New("this log has parted from the server's copy")
	// ErrOutOfStep says that entries were sent twice, or that the copy lacks some before them.
	ErrOutOfStep = errors.New("the entries do not start at the end of the server's copy")
)

// Append verifies entries against the machine's pinned key, adds them to its copy and
// returns the new end. A copy starts at a checkpoint: the one made when the machine joined.
func (d *Desk) Append(who operator.Identity, e Entries) (tip Tip, _ error) {
	m, err := d.Store.Read().Machine(who.Name)
	switch {
	case m == nil:
		return tip, cmp.Or(err, ErrStranger)
	case len(e.Lines) == 0:
		return tipOf(m.Chain), nil
	case m.Left != 0:
		return tip, ErrStranger
	}
	fork := ""
	err = d.Store.ExtendCopy(who.Name, func(m *store.Machine) (lines []string, _ error) {
		if e.After != m.Chain.Size {
			return nil, fmt.Errorf("%w, which has %d and not %d", ErrOutOfStep, m.Chain.Size, e.After)
		}
		v := audit.Verifier{State: m.Chain, Midway: true}
		for line := range bytes.Lines(e.Lines) {
			line = bytes.TrimSuffix(line, []byte("\n"))
			if broken := v.Add(line); broken != nil {
				fork = "it breaks at " + broken.Error()
				return nil, ErrFork
			}
			lines = append(lines, string(line))
		}
		m.Chain, tip = v.State, tipOf(v.State)
		return lines, nil
	})
	if errors.Is(err, ErrOutOfStep) {
		fork = d.contradiction(who.Name, e.Lines)
	}
	if fork != "" {
		return Tip{}, cmp.Or(d.noteFork(who.Name, fork), fmt.Errorf("%w: %s", ErrFork, fork))
	}
	return tip, err
}

// contradiction tells entries that differ from those in the copy from ones that were sent twice.
func (d *Desk) contradiction(machine string, lines []byte) string {
	first, _, _ := bytes.Cut(lines, []byte("\n"))
	var entry struct{ Seq int64 }
	if json.Unmarshal(first, &entry) != nil {
		return ""
	}
	kept, _ := d.Store.Read().MachineEntries(machine, entry.Seq-1, 1) // the machine will offer it again
	if len(kept) == 0 || kept[0].Seq != entry.Seq || kept[0].Line == string(first) {
		return ""
	}
	return fmt.Sprintf("its entry %d is not the one that it sent before", entry.Seq)
}

// noteFork records a machine's first fork. The mark stays, as the copy does.
func (d *Desk) noteFork(machine, how string) error {
	return d.Store.UpdateDurably(func(tx *store.Tx) error {
		if m, err := tx.Machine(machine); m == nil || m.Fork != "" {
			return err
		}
		entry := d.ownEntry(audit.Joined, machine, "the log of "+machine+" has forked from its copy; "+ForkRemedy)
		entry.Decision, entry.Detail = call.Pass, clip(how)
		return errors.Join(tx.SetFork(machine, entry.Detail), announce(tx, entry))
	})
}

func tipOf(chain audit.State) Tip {
	return Tip{chain.Size, cmp.Or(chain.Head, audit.Genesis), chain.Key}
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
