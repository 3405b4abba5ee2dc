package audit

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	"agentboard/internal/canon"
)

// A Fault is the way in which a line breaks the chain.
type Fault string

// The faults.
const (
	Unreadable    Fault = "unreadable"
	WrongPrev     Fault = "wrong_prev"
	WrongHash     Fault = "wrong_hash"
	WrongSeq      Fault = "wrong_seq"
	WrongPayload  Fault = "wrong_payload"
	Restart       Fault = "restart"
	WrongKey      Fault = "wrong_key"
	BadCheckpoint Fault = "bad_checkpoint"
	Rewritten     Fault = "rewritten"
	CutHead       Fault = "cut_head"
	CutTail       Fault = "cut_tail"
	Unsigned      Fault = "unsigned"
)

// A Break is the first bad line of a chain.
type Break struct {
	Line  int    `json:"line"`  // from 1
	Entry int64  `json:"entry"` // the number that an entry in its place has
	Fault Fault  `json:"fault"`
	Why   string `json:"why"`
}

func (b *Break) Error() string {
	switch {
	case b.Line == 0:
		return fmt.Sprintf("entry %d: %s", b.Entry, b.Why)
	case int64(b.Line) != b.Entry && b.Entry != 0:
		return fmt.Sprintf("line %d (entry %d): %s", b.Line, b.Entry, b.Why)
	}
	return fmt.Sprintf("line %d: %s", b.Line, b.Why)
}

// A State is all that is needed to go on verifying a chain. It can be saved as
// JSON. The zero State is an empty chain.
type State struct {
	Tree
	Head string `json:"head"`
	// Key is the public key that checkpoints must be signed by. If it is empty,
	// the first checkpoint sets it.
	Key      string `json:"key,omitempty"`
	Signed   int64  `json:"signed,omitempty"`    // the number of the last checkpoint entry
	Note     string `json:"note,omitempty"`      // its note
	KeptFrom int64  `json:"kept_from,omitempty"` // and its [Stamp.KeptFrom]
}

func (s State) head() string { return cmp.Or(s.Head, Genesis) }

// Clone returns a state that later entries leave alone.
func (s State) Clone() State {
	s.Frontier = slices.Clone(s.Frontier)
	return s
}

// A Verifier checks a chain one line at a time, from any State.
type Verifier struct {
	State
	// Midway lets the first line be a checkpoint entry from the middle of a log,
	// as it is once retention has deleted what came before.
	Midway bool

	fields fields // of the latest line
	text   []byte
}

// Add checks the next line, which is not blank. A bad one leaves the state as it
// was, and its Break has no Line.
func (v *Verifier) Add(line []byte) *Break {
	before := v.State
	broken := v.add(line)
	if broken != nil {
		broken.Entry, v.State = v.Size+1, before
	}
	return broken
}

func (v *Verifier) add(line []byte) *Break {
	if !v.wellFormed() {
		return &Break{Fault: Unreadable, Why: "the saved state of the chain before it is damaged"}
	}
	if err := v.fields.read(line); err != nil {
		v.fields = v.fields[:0]
		return &Break{Fault: Unreadable, Why: err.Error()}
	}
	f := v.fields
	if v.Midway && v.Size == 0 {
		if start, ok := stateBefore(f); ok {
			v.Tree, v.Head = start.Tree, start.Head
		}
	}
	switch {
	case f.holds("prev", v.head()):
	case f.holds("prev", Genesis):
		return &Break{Fault: Restart, Why: "the chain restarts at GENESIS, so nothing ties this entry to those before it"}
	default:
		return &Break{Fault: WrongPrev, Why: "wrong prev: an entry before it was removed, added, moved or rewritten"}
	}
	hash, broken := v.contentHash(v.head())
	if broken != nil {
		return broken
	}
	if seq := f.raw("seq"); seq != nil && !bytes.Equal(seq, strconv.AppendInt(v.text[:0], v.Size+1, 10)) {
		return &Break{Fault: WrongSeq, Why: fmt.Sprintf("wrong number: it says %.20s, so entries were removed, added or moved", seq)}
	}
	if f.holds("event", string(Checkpoint)) {
		n, broken := v.open(f)
		if broken != nil {
			return broken
		}
		v.Key, v.Signed, v.Note = f.text("key"), v.Size+1, n.Text
		v.KeptFrom, _ = canon.Int64(f.value("kept_from"))
	}
	v.Head = hash
	v.Tree.add(hash)
	return nil
}

// contentHash checks what the latest line says about itself, and returns its hash.
func (v *Verifier) contentHash(prev string) (string, *Break) {
	f := v.fields
	v.text = f.appendWithout(append(v.text[:0], prev...), "hash")
	sum := sha256.Sum256(v.text)
	hash := string(hex.AppendEncode(v.text[:0], sum[:]))
	if !f.holds("hash", hash) {
		return "", &Break{Fault: WrongHash, Why: "wrong hash: the entry was changed"}
	}
	if f.raw("payload") != nil && !f.holds("payload_hash", canon.Hash(f.text("tool"), f.value("payload"))) {
		return "", &Break{Fault: WrongPayload, Why: "wrong payload: it does not hash to payload_hash, so it is not what was decided on"}
	}
	return hash, nil
}
