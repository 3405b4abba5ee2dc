package federation

import (
	"cmp"
	"crypto/sha256"
	"fmt"

	"agentboard/internal/audit"
	"agentboard/internal/canon"
)

// restartLength is the length of line, with its newline, beyond which Q Agent
// Board loses its place and starts again from GENESIS.
const restartLength = 1024

// A chain verifies a copy line by line. It lets a restart pass where that fault
// explains it, since refusing would lose all that comes after.
type chain struct {
	Segment audit.State `json:"segment"` // since the last restart
	// Before is the number of entries before that, and Earlier a hash over them.
	Before     int64  `json:"before,omitempty"`
	Earlier    string `json:"earlier,omitempty"`
	Restarts   int    `json:"restarts,omitempty"`
	LastLength int    `json:"last_length"`

	verifier audit.Verifier // kept for its buffers
}

func (c *chain) tip() Tip {
	return Tip{c.Before + c.Segment.Size, cmp.Or(c.Segment.Head, audit.Genesis)}
}

// add leaves the chain as it was if the line is bad.
func (c *chain) add(line []byte) *audit.Break {
	v := &c.verifier
	v.State, v.Midway = c.Segment, true
	broken := v.Add(line)
	if broken != nil && broken.Fault == audit.Restart && c.mayRestart(line) {
		v.State = audit.State{Key: c.Segment.Key}
		if broken = v.Add(line); broken == nil {
			c.Earlier = fmt.Sprintf("%x", sha256.Sum256([]byte(c.Earlier+c.Segment.Head)))
			c.Before += c.Segment.Size
			c.Restarts++
		}
	}
	if broken != nil {
		broken.Entry = c.tip().Entries + 1
		return broken
	}
	c.Segment, c.LastLength = v.State, len(line)+1
	return nil
}

func (c *chain) mayRestart(line []byte) bool {
	return c.LastLength > restartLength && c.Segment.Signed == 0 && parse(line).Get("seq") == nil
}

// numberBefore returns how many entries come before a log's first line. That is
// more than expected if retention has left a later checkpoint to start with.
func numberBefore(first []byte, expected int64) int64 {
	if entry := parse(first); entry.GetString("event") == string(audit.Checkpoint) {
		seq, _ := canon.Int64(entry.Get("seq"))
		return max(seq-1, expected)
	}
	return expected
}
