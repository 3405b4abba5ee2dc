package audit

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"iter"
)

const (
	// maxLine leaves room for the largest payload with every byte escaped.
	maxLine  = 512 << 20
	readSize = 64 << 10
)

// Lines yields a log's lines, each valid until the next.
func Lines(r io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(make([]byte, readSize), maxLine)
		for scanner.Scan() {
			if !yield(bytes.TrimPrefix(scanner.Bytes(), []byte("\uFEFF")), nil) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(nil, err)
		}
	}
}

// A Report is what verifying a chain found.
type Report struct {
	Intact  bool   `json:"intact"`
	Entries int    `json:"entries"` // up to the break
	Head    string `json:"head"`
	Break   *Break `json:"break,omitempty"`
	// Restarts are the chains that begin again at GENESIS, each checked by itself.
	Restarts []Segment `json:"restarts,omitempty"`

	First  int64  `json:"first"`         // the number of the first entry
	Signed int64  `json:"signed"`        // and of the last that a signature covers
	Key    string `json:"key,omitempty"` // that made the signatures
	// Unproven says what an intact chain still does not establish.
	Unproven []string `json:"unproven,omitempty"`
}

// A Segment is the part of a log from one restart to the next.
type Segment struct {
	Line    int    `json:"line"`
	Entries int    `json:"entries"` // up to the break
	Break   *Break `json:"break,omitempty"`
}

// Known is what is known about a log from outside it.
type Known struct {
	Key   string // the public key
	Notes []Note // checkpoints that the log must extend
	// Sealed says that the log must end in a checkpoint, and Partial that it may
	// start at any.
	Sealed, Partial bool
}

// Verify checks a chain. Its error is about reading, not about the chain.
func (k Known) Verify(lines iter.Seq2[[]byte, error]) (Report, error) {
	p := pass{known: k, chain: Verifier{State: State{Key: k.Key}, Midway: true}}
	for line, err := range lines {
		if err != nil {
			return Report{Head: Genesis}, err
		}
		if p.line++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		if p.report.Break == nil {
			p.extend(line)
		}
		if p.report.Break != nil {
			p.afterBreak(line)
		}
	}
	return p.finish(), nil
}

// A pass is one reading of a log.
type pass struct {
	known            Known
	report           Report
	chain, restarted Verifier
	line, signedLine int
}

func (p *pass) extend(line []byte) {
	signed := p.chain.Signed
	broken := p.chain.Add(line)
	if broken == nil {
		p.report.First = cmp.Or(p.report.First, p.chain.Size)
		broken = p.compare(signed)
	}
	if broken != nil {
		broken.Line, p.report.Break = p.line, broken
		return
	}
	if p.report.Entries++; p.chain.Signed != signed {
		p.signedLine = p.line
	}
}

// compare holds the chain against the outside checkpoints that end where it
// does. signed is how far it was signed before its latest entry.
func (p *pass) compare(signed int64) *Break {
	c := &p.chain
	for _, n := range p.known.Notes {
		// A log that starts midway is first seen with its checkpoint entry on the end.
		if n.Size == c.Size && n.Root != c.Root() || n.Size == c.Size-1 && (c.Signed != c.Size || n.Text != c.Note) {
			why := fmt.Sprintf("rewritten history: entries %d to %d are not those of the checkpoint that was kept", min(signed+1, c.Size), c.Size)
			return &Break{Entry: c.Size, Fault: Rewritten, Why: why}
		}
	}
	return nil
}

// afterBreak checks the segments that Q Agent Board's restarts make.
func (p *pass) afterBreak(line []byte) {
	v, r := &p.restarted, &p.report
	if r.Break.Line == p.line && r.Break.Fault != Restart {
		return
	}
	if v.fields.read(line) == nil && v.fields.holds("prev", Genesis) {
		v.State, r.Restarts = State{}, append(r.Restarts, Segment{Line: p.line})
	}
	if len(r.Restarts) == 0 {
		return
	}
	if s := &r.Restarts[len(r.Restarts)-1]; s.Break == nil {
		if s.Break = v.Add(line); s.Break == nil {
			s.Entries++
		} else {
			s.Break.Line, s.Break.Entry = p.line, 0
		}
	}
}

func (p *pass) finish() Report {
	r, c := &p.report, &p.chain
	r.Head, r.Signed = c.head(), c.Signed
	if c.Signed > 0 {
		r.Key = c.Key
	}
	if r.Break == nil {
		r.Break = p.checkEnds()
	}
	if r.Intact = r.Break == nil; r.Intact {
		r.Unproven = p.unproven()
	}
	return *r
}

func (p *pass) checkEnds() *Break {
	c, first := &p.chain, p.report.First
	for _, n := range p.known.Notes {
		if n.Size < c.Size {
			continue
		}
		why := fmt.Sprintf("cut tail: the log ends here, but the checkpoint that was kept is entry %d", n.Size+1)
		if c.Size == 0 {
			why = fmt.Sprintf("deleted log: it has no entries, but the checkpoint that was kept is entry %d", n.Size+1)
		}
		return &Break{Line: p.line + 1, Entry: c.Size + 1, Fault: CutTail, Why: why}
	}
	if first > max(c.KeptFrom, 1) && !p.known.Partial {
		return &Break{Line: 1, Entry: first, Fault: CutHead, Why: "cut head: the entries before this one are missing, and no checkpoint says that retention deleted them"}
	}
	if p.known.Sealed && (c.Signed < c.Size || c.Size == 0) {
		return &Break{Line: p.signedLine + 1, Entry: c.Signed + 1, Fault: Unsigned, Why: "unsigned: no checkpoint covers the log from here, so anyone could have written or cut it"}
	}
	return nil
}

func (p *pass) unproven() (doubts []string) {
	c, first := &p.chain, p.report.First
	doubt := func(format string, args ...any) { doubts = append(doubts, fmt.Sprintf(format, args...)) }
	switch {
	case c.Signed == 0 && c.Size > 0:
		doubt("who wrote it: it has no signed checkpoint, so anyone could have rewritten it whole")
	case c.Signed > 0 && p.known.Key == "":
		doubt("who signed it: the key was taken from the log itself")
	}
	if c.Signed > 0 && c.Signed < c.Size {
		doubt("who wrote what follows entry %d: no checkpoint covers it yet", c.Signed)
	}
	if first > 1 {
		doubt("what came before entry %d: that part is not here", first)
	}
	var reached int64
	for _, n := range p.known.Notes {
		if reached = max(reached, n.Size+1); n.Size+1 < first {
			doubt("that it extends the checkpoint at entry %d: that part is not here", n.Size+1)
		}
	}
	if reached == 0 {
		doubt("that nothing was cut from the end: there was no checkpoint from elsewhere to compare with")
	} else if reached < c.Size {
		doubt("that nothing was cut after entry %d, the last checkpoint kept outside the log", reached)
	}
	return doubts
}
