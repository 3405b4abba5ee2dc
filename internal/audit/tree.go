package audit

import (
	"crypto/sha256"
	"math/bits"
	"slices"

	"golang.org/x/mod/sumdb/tlog"
)

// A Tree is the Merkle tree (RFC 6962) over a chain, as far as it is needed to
// extend it. A leaf's data is the text of an entry's hash.
type Tree struct {
	Size int64 `json:"size"`
	// Frontier holds the roots of the complete subtrees, largest first: one for
	// each bit that is set in Size.
	Frontier []tlog.Hash `json:"frontier"`
}

// leaf is tlog.RecordHash, without its allocations.
func leaf(hash string) tlog.Hash {
	return sha256.Sum256(append(make([]byte, 1, 1+2*sha256.Size), hash...))
}

func (t *Tree) add(hash string) {
	node := leaf(hash)
	for n := t.Size; n&1 == 1; n >>= 1 {
		last := len(t.Frontier) - 1
		node, t.Frontier = tlog.NodeHash(t.Frontier[last], node), t.Frontier[:last]
	}
	t.Frontier = append(t.Frontier, node)
	t.Size++
}

func (t Tree) wellFormed() bool {
	return t.Size >= 0 && len(t.Frontier) == bits.OnesCount64(uint64(t.Size))
}

// Root returns the hash of the whole tree.
func (t Tree) Root() tlog.Hash {
	if len(t.Frontier) == 0 {
		return sha256.Sum256(nil)
	}
	last := len(t.Frontier) - 1
	root := t.Frontier[last]
	for _, left := range slices.Backward(t.Frontier[:last]) {
		root = tlog.NodeHash(left, root)
	}
	return root
}
