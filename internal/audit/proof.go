package audit

import (
	"bytes"
	"errors"
	"fmt"
	"iter"
	"math/bits"
	"strconv"
	"strings"

	"golang.org/x/mod/sumdb/tlog"

	"agentboard/internal/canon"
)

// A Proof shows that one entry is in a signed log, and reveals no other.
type Proof struct {
	Seq   int64            `json:"seq"`
	Entry string           `json:"entry"` // its line, as text so that no JSON tool respells its numbers
	Path  tlog.RecordProof `json:"path"`
	Note  string           `json:"checkpoint"`
	Key   string           `json:"key"`
}

// minID is the fewest characters that stand for a hash or a request's id.
const minID = 8

// Prove returns the proof for one entry, against the first checkpoint after it.
// An id is an entry's number, the start of its hash, or the start of a request's
// id, which stands for the entry that settled the request.
func Prove(lines iter.Seq2[[]byte, error], id string) (*Proof, error) {
	v, nodes := Verifier{Midway: true}, storedHashes{}
	var proof *Proof
	var before Tree
	for line, err := range lines {
		if err != nil {
			return nil, err
		} else if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		before.Size, before.Frontier = v.Size, append(before.Frontier[:0], v.Frontier...)
		if broken := v.Add(line); broken != nil {
			return nil, fmt.Errorf("the chain is broken at %w", broken)
		}
		switch {
		case proof != nil && v.Signed == v.Size:
			proof.Note, proof.Key = v.Note, v.Key
			proof.Path, err = tlog.ProveRecord(before.Size, proof.Seq-1, nodes)
			return proof, err
		case proof != nil:
		case v.answersTo(id):
			if before.Size != v.Size-1 {
				start, _ := stateBefore(v.fields)
				before = start.Tree
			}
			proof = &Proof{Seq: v.Size, Entry: string(line)}
			nodes.start(before)
		default:
			continue
		}
		if err := nodes.add(v.Size-1, leaf(v.Head)); err != nil {
			return nil, err
		}
	}
	if proof != nil {
		return nil, fmt.Errorf("no checkpoint covers entry %d yet", proof.Seq)
	}
	return nil, fmt.Errorf("%.70q is no entry's number or hash, and no settled request's id; give at least %d characters of those", id, minID)
}

// answersTo reports whether id names the latest entry.
func (v *Verifier) answersTo(id string) bool {
	if id == strconv.FormatInt(v.Size, 10) {
		return true
	}
	f := v.fields
	settles := f.holds("event", string(Decision)) || f.holds("event", string(Expiry)) || f.holds("event", string(Withdrawn))
	return len(id) >= minID && (strings.HasPrefix(v.Head, id) || settles && strings.HasPrefix(f.text("req_id"), id))
}

// storedHashes are the nodes of a tree, from some entry on, by tlog's index.
type storedHashes map[int64]tlog.Hash

func (s storedHashes) start(t Tree) {
	var covered int64
	for _, node := range t.Frontier {
		level := bits.Len64(uint64(t.Size-covered)) - 1
		s[tlog.StoredHashIndex(level, covered>>level)] = node
		covered += 1 << level
	}
}

func (s storedHashes) add(n int64, leaf tlog.Hash) error {
	nodes, err := tlog.StoredHashesForRecordHash(n, leaf, s)
	for i, node := range nodes {
		s[tlog.StoredHashIndex(0, n)+int64(i)] = node
	}
	return err
}

func (s storedHashes) ReadHashes(indexes []int64) ([]tlog.Hash, error) {
	nodes := make([]tlog.Hash, len(indexes))
	for i, index := range indexes {
		var ok bool
		if nodes[i], ok = s[index]; !ok {
			return nil, fmt.Errorf("the tree has no node %d", index)
		}
	}
	return nodes, nil
}

// Check returns nil if the holder of a public key has signed a log with the entry in it.
func (p *Proof) Check(key string) error {
	n, err := OpenNote(p.Note, key)
	if err != nil {
		return fmt.Errorf("bad checkpoint: %w", err)
	}
	var v Verifier
	if err := v.fields.read([]byte(p.Entry)); err != nil {
		return err
	}
	hash, broken := v.contentHash(v.fields.text("prev"))
	if broken != nil {
		return errors.New(broken.Why)
	}
	if seq, _ := canon.Int64(v.fields.value("seq")); seq != p.Seq || tlog.CheckRecord(p.Path, n.Size, n.Root, p.Seq-1, leaf(hash)) != nil {
		return fmt.Errorf("this is not entry %d of the log that the checkpoint signed", p.Seq)
	}
	return nil
}
