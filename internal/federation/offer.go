package federation

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/dustin/go-humanize"

	"agentboard/internal/audit"
	"agentboard/internal/canon"
)

// anywhere is the place of lines whose sender does not say where they belong.
const anywhere = -1

// An offer is lines for a copy.
type offer struct {
	name  string
	after int64 // how many entries come before them
	lines []byte
	key   string // that must have signed any checkpoint, if one is pinned
	limit int64  // on the copy's bytes, or 0
}

// take appends what is new in an offer, up to any entry that it must refuse. The
// tip comes with a refusal too.
func (f Folder) take(ctx context.Context, o offer) (Tip, error) {
	if err := checkName(o.name); err != nil {
		return Tip{}, err
	}
	entries := entriesOf(o.lines)
	c, err := f.open(ctx, o.name, 0)
	if errors.Is(err, fs.ErrNotExist) {
		if empty := (Tip{Head: audit.Genesis}); len(entries) == 0 {
			return empty, nil
		} else if err := o.canStart(entries[0]); err != nil {
			return empty, err
		}
		if err := f.create(); err != nil {
			return Tip{}, err
		}
		c, err = f.open(ctx, o.name, os.O_CREATE)
	}
	if err != nil {
		return Tip{}, err
	}
	defer c.file.Close()
	if entries, err = c.skipKnown(o, entries); err == nil && len(entries) > 0 {
		err = c.extend(o, entries)
	}
	if err != nil && causeOf(err) == "" {
		return Tip{}, err
	}
	return c.Chain.tip(), err
}

func gap(has int64) *Refusal {
	return refuse(Gap, "gap: these entries do not follow the %d that the copy has; send the log from its start", has)
}

// canStart refuses a line that cannot be a copy's first.
func (o offer) canStart(first []byte) error {
	fresh := chain{Segment: audit.State{Key: o.key}}
	switch broken := fresh.add(first); {
	case o.after > 0, o.after == anywhere && broken != nil && broken.Fault == audit.WrongPrev:
		return gap(0)
	case broken != nil:
		return brokenAt(broken)
	}
	return nil
}

func brokenAt(b *audit.Break) *Refusal {
	return refuse(Broken, "the log is broken at %v; the copy has only the entries before it", b)
}

// skipKnown returns the entries that lie beyond the end of the copy.
func (c *openCopy) skipKnown(o offer, entries [][]byte) ([][]byte, error) {
	tip := c.Chain.tip()
	switch {
	case len(entries) == 0:
		return nil, nil
	case tip.Entries == 0:
		return entries, o.canStart(entries[0])
	case field(entries[0], "prev") == tip.Head:
		return entries, nil
	case o.after == anywhere:
		return c.skipSeen(entries)
	}
	after := numberBefore(entries[0], o.after)
	if after > tip.Entries {
		return nil, gap(tip.Entries)
	} else if after == tip.Entries {
		return entries, nil
	}
	for kept, err := range File(c.file.Name())(after) {
		if err != nil {
			return nil, err
		}
		if after++; !sameEntry(kept, entries[0]) {
			return nil, c.fork(after, entries[0])
		}
		if entries = entries[1:]; len(entries) == 0 {
			break
		}
	}
	return entries, nil
}

func sameEntry(a, b []byte) bool {
	return bytes.Equal(a, b) || bytes.Equal(canon.Append(nil, parse(a)), canon.Append(nil, parse(b)))
}

// skipSeen is skipKnown for entries that may belong anywhere.
func (c *openCopy) skipSeen(entries [][]byte) ([][]byte, error) {
	seen := make(map[string]bool, len(entries))
	for _, entry := range entries {
		seen[string(entry)] = false
	}
	prev := field(entries[0], "prev")
	tied := prev == audit.Genesis || prev == ""
	for kept, err := range File(c.file.Name())(0) {
		if err != nil {
			return nil, err
		}
		if _, offered := seen[string(kept)]; offered {
			seen[string(kept)], tied = true, true
		}
		tied = tied || bytes.Contains(kept, []byte(prev))
	}
	if !tied {
		return nil, gap(c.Chain.tip().Entries)
	}
	for len(entries) > 0 && seen[string(entries[0])] {
		entries = entries[1:]
	}
	return entries, nil
}

func (c *openCopy) extend(o offer, entries [][]byte) (refusal error) {
	if signer := &c.Chain.Segment.Key; *signer == "" {
		*signer = o.key
	} else if o.key != "" && *signer != o.key {
		return refuse(Denied, "the copy of %s is signed by another key than the one that is pinned; enroll under a new name", o.name)
	}
	var lines []byte
	for i, entry := range entries {
		if o.limit > 0 && c.Bytes+int64(len(lines)+len(entry)) >= o.limit {
			refusal = refuse(TooLarge, "a copy may hold up to %s; raise the collector's --max-chain", humanize.IBytes(uint64(o.limit)))
			break
		}
		if broken := c.add(entry); broken != nil {
			if refusal = brokenAt(broken); i == 0 && (broken.Fault == audit.WrongPrev || broken.Fault == audit.Restart) {
				refusal = c.fork(broken.Entry, entry)
			}
			break
		}
		lines = append(append(lines, entry...), '\n')
	}
	if len(lines) > 0 {
		if err := c.write(lines); err != nil {
			return err
		}
	}
	return refusal
}

// A ForkReport is the first entry that was refused for contradicting a copy.
type ForkReport struct {
	Time    time.Time `json:"time"`
	Entry   int64     `json:"entry"` // the histories differ here or before
	Offered string    `json:"offered"`
}

// fork keeps the evidence, and returns the refusal.
func (c *openCopy) fork(entry int64, offered []byte) error {
	path := c.folder.aside(c.name, forkSuffix)
	if _, err := os.Stat(path); err != nil {
		if err := saveJSON(path, ForkReport{time.Now().UTC().Truncate(time.Second), entry, string(offered)}); err != nil {
			return err
		}
	}
	return forkAt(entry)
}
