// Package federation keeps copies of many deployments' audit logs in one place.
//
// A [Folder] holds NAME.log for each deployment, in the export's format. A copy
// only ever grows, and only by entries that continue its chain. [Send] brings a
// copy up to date: in a folder directly, or through a [Remote] to a [Collector]
// that owns one. A [Follower] does so for a running broker.
//
// The copy is the truth about how far forwarding has come. Senders ask it, and
// entries that it has already are passed over, so either side may die at any
// moment and the sender need only try again.
package federation

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"agentboard/internal/canon"
)

// maxName leaves room for a suffix in the 255 bytes of a file's name.
const maxName = 200

// Name returns a deployment's label as Q Agent Board spells it in a file's name,
// but never that of a hidden file, which readers of a folder pass over.
func Name(label string) string {
	name := strings.Trim(strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_' || r == '.' {
			return r
		}
		return '-'
	}, label), "-")
	if name = strings.TrimLeft(name, ".-"); name == "" {
		return "unit"
	}
	return name
}

func checkName(name string) error {
	if len(name) > maxName {
		return refuse(Invalid, "a deployment's name may have up to %d bytes", maxName)
	} else if name != Name(name) {
		return refuse(Invalid, "%q cannot be a deployment's name; use letters, digits and - _ . as in %s", name, Name(name))
	}
	return nil
}

// A Tip is the end of a chain.
type Tip struct {
	Entries int64  `json:"entries"`
	Head    string `json:"head"`
}

// A Cause is a kind of refusal.
type Cause string

// The causes.
const (
	Fork     Cause = "fork"   // the copy has another entry in that place
	Gap      Cause = "gap"    // the copy lacks the entries before these
	Broken   Cause = "broken" // an entry does not verify
	Denied   Cause = "denied"
	Invalid  Cause = "invalid"
	TooLarge Cause = "too_large"
)

// A Refusal says why entries were not taken.
type Refusal struct {
	Cause Cause  `json:"cause,omitempty"`
	Why   string `json:"error,omitempty"`
}

func (r *Refusal) Error() string { return r.Why }

func refuse(cause Cause, format string, args ...any) *Refusal {
	return &Refusal{cause, fmt.Sprintf(format, args...)}
}

// causeOf returns "" for an error that is no refusal.
func causeOf(err error) Cause {
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal.Cause
	}
	return ""
}

func forkAt(entry int64) *Refusal {
	return refuse(Fork, "fork: the log and its copy differ at or before entry %d, so the copy was kept as it is; "+
		"if the log was restored or started afresh, forward it under a new name", entry)
}

// entriesOf returns the lines that are not blank, without their ends.
func entriesOf(lines []byte) (entries [][]byte) {
	for line := range bytes.Lines(lines) {
		if line = trimmed(line); len(line) > 0 {
			entries = append(entries, line)
		}
	}
	return entries
}

func trimmed(line []byte) []byte { return bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))) }

// parse returns an entry, which is empty if the line is none.
func parse(line []byte) *canon.Object {
	value, _ := canon.Parse(line)
	if entry, ok := value.(*canon.Object); ok {
		return entry
	}
	return new(canon.Object)
}

func field(line []byte, key string) string { return parse(line).GetString(key) }
