package audit

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"

	"agentboard/internal/call"
	"agentboard/internal/canon"
)

// A Note is a signed checkpoint, in the form of c2sp.org/tlog-checkpoint:
//
//	the key's name
//	how many entries it covers
//	the root of their tree, in base64
//	entry HASH
//
//	— the key's name, and the signature
//
// HASH is the hash that the entry which carries the note would have without it,
// so the signature covers that entry too.
type Note struct {
	Origin string
	Size   int64
	Root   tlog.Hash
	Text   string // all of it, with the signature

	entry string
}

const (
	bodyLines = 4
	entryLine = "entry "
)

// ParseNote reads a checkpoint, and does not check its signature.
func ParseNote(text string) (Note, error) {
	lines := strings.Split(strings.TrimSpace(text)+"\n", "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line) // which mail and editors add
	}
	if text = strings.Join(lines, "\n"); len(lines) > bodyLines+2 && lines[bodyLines] == "" {
		size, sizeErr := strconv.ParseInt(lines[1], 10, 64)
		root, rootErr := tlog.ParseHash(lines[2])
		if entry, ok := strings.CutPrefix(lines[3], entryLine); ok && sizeErr == nil && rootErr == nil && size >= 0 {
			return Note{Origin: lines[0], Size: size, Root: root, Text: text, entry: entry}, nil
		}
	}
	return Note{}, errors.New("it is not a checkpoint")
}

// OpenNote reads a checkpoint that a public key must have signed.
func OpenNote(text, key string) (Note, error) {
	n, err := ParseNote(text)
	if err != nil {
		return Note{}, err
	}
	verifier, err := note.NewVerifier(key)
	if err != nil {
		return Note{}, fmt.Errorf("%.100q is not a public key", key)
	}
	if _, err := note.Open([]byte(n.Text), note.VerifierList(verifier)); err != nil || n.Origin != verifier.Name() {
		return Note{}, fmt.Errorf("it has no valid signature by %s", verifier.Name())
	}
	return n, nil
}

// NoteOf returns the checkpoint that a line carries, unchecked, and the public
// key that the line names.
func NoteOf(line []byte) (n Note, key string, ok bool) {
	var f fields
	if f.read(line) != nil || !f.holds("event", string(Checkpoint)) {
		return Note{}, "", false
	}
	n, err := ParseNote(f.text("note"))
	return n, f.text("key"), err == nil
}

// A Signer is a log's private key, with its public one.
type Signer struct {
	note.Signer
	Key string
}

// A Stamp is what a checkpoint entry says besides its note.
type Stamp struct {
	Time       time.Time
	Deployment string
	KeptFrom   int64 // the first entry that retention keeps, if it has deleted any
}

// Sign returns the checkpoint entry that follows a chain, and its hash. The entry
// holds the tree's frontier, so that a log can be verified from there on.
func (s State) Sign(signer Signer, stamp Stamp) (line []byte, hash string, err error) {
	const tool = "agentboard:" + string(Checkpoint)
	e := Entry{
		Event: Checkpoint, Time: stamp.Time, Decision: call.Pass, Source: "gate", Deployment: stamp.Deployment,
		Tool: tool, PayloadHash: canon.Hash(tool, nil), Summary: fmt.Sprint("signed up to entry ", s.Size),
	}
	frontier := make([]string, len(s.Frontier))
	for i, node := range s.Frontier {
		frontier[i] = node.String()
	}
	o := e.object(s.Size+1, s.head()).Set("key", signer.Key).Set("frontier", strings.Join(frontier, " "))
	if stamp.KeptFrom > 1 {
		o.Set("kept_from", canon.IntOf(stamp.KeptFrom))
	}
	body := fmt.Sprintf("%s\n%d\n%s\n%s%s\n", signer.Name(), s.Size, s.Root(), entryLine, link(s.head(), canon.Append(nil, o)))
	signed, err := note.Sign(&note.Note{Text: body}, signer)
	if err != nil {
		return nil, "", err
	}
	line, hash = seal(o.Set("note", string(signed)), s.head())
	return line, hash, nil
}

// open checks a checkpoint entry against the chain before it.
func (s State) open(f fields) (Note, *Break) {
	key := f.text("key")
	if s.Key != "" && key != s.Key {
		return Note{}, &Break{Fault: WrongKey, Why: fmt.Sprintf("wrong key: this checkpoint names %.100q, and the log's key is %s", key, s.Key)}
	}
	n, err := OpenNote(f.text("note"), key)
	switch {
	case err != nil:
		return n, &Break{Fault: BadCheckpoint, Why: "bad checkpoint: " + err.Error()}
	case n.Size != s.Size || n.Root != s.Root():
		return n, &Break{Fault: Rewritten, Why: fmt.Sprintf("rewritten history: entries %d to %d are not those that this checkpoint signed", s.Signed+1, max(n.Size, s.Size))}
	case n.entry != link(s.head(), f.appendWithout(nil, "hash", "note")), n.Text != f.text("note"), strings.Count(n.Text, "\n") != bodyLines+2:
		return n, &Break{Fault: BadCheckpoint, Why: "bad checkpoint: the entry was changed after it was signed"}
	}
	return n, nil
}

// stateBefore returns the state that a checkpoint entry claims to follow.
func stateBefore(f fields) (s State, ok bool) {
	seq, _ := canon.Int64(f.value("seq"))
	s.Size, s.Head = seq-1, f.text("prev")
	for text := range strings.FieldsSeq(f.text("frontier")) {
		node, err := tlog.ParseHash(text)
		if err != nil {
			return s, false
		}
		s.Frontier = append(s.Frontier, node)
	}
	return s, f.holds("event", string(Checkpoint)) && s.wellFormed()
}
