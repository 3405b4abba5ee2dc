package audit

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"iter"

	"agentboard/internal/canon"
)

// maxLine leaves room for the largest payload with every byte escaped.
const maxLine = 512 << 20

// A Fault is the way in which a line breaks the chain.
type Fault string

// The faults.
const (
	Unreadable Fault = "unreadable"
	WrongPrev  Fault = "wrong_prev"
	WrongHash  Fault = "wrong_hash"
	Restart    Fault = "restart"
)

// A Break is the first bad line of a chain.
type Break struct {
	Line  int    `json:"line"` // from 1
	Fault Fault  `json:"fault"`
	Why   string `json:"why"`
}

func (b *Break) Error() string { return fmt.Sprintf("line %d: %s", b.Line, b.Why) }

// A Report is what verifying a chain found.
type Report struct {
	Intact  bool   `json:"intact"`
	Entries int    `json:"entries"` // up to the break
	Head    string `json:"head"`
	Break   *Break `json:"break,omitempty"`
}

// Lines yields a log's lines, each valid until the next.
func Lines(r io.Reader) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(nil, maxLine)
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

// Verify checks a chain. Its error is about reading, not about the chain.
func Verify(lines iter.Seq2[[]byte, error]) (Report, error) {
	report, number := Report{Head: Genesis}, 0
	for line, err := range lines {
		if err != nil {
			return report, err
		}
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		hash, broken := check(line, report.Head)
		if broken != nil {
			broken.Line, report.Break = number, broken
			return report, nil
		}
		report.Head = hash
		report.Entries++
	}
	report.Intact = true
	return report, nil
}

func check(line []byte, prev string) (string, *Break) {
	value, err := canon.Parse(line)
	if err != nil {
		return "", &Break{Fault: Unreadable, Why: "unreadable JSON: " + err.Error()}
	}
	entry, ok := value.(*canon.Object)
	if !ok {
		return "", &Break{Fault: Unreadable, Why: "the line is " + canon.Kind(value) + ", not an entry"}
	}
	switch entry.GetString("prev") {
	case prev:
	case Genesis:
		return "", &Break{Fault: Restart, Why: "the chain restarts at GENESIS, so nothing ties this entry to those before it"}
	default:
		return "", &Break{Fault: WrongPrev, Why: "wrong prev: an entry before it was removed, added or moved"}
	}
	unsealed := new(canon.Object)
	for key, v := range entry.All() {
		if key != "hash" {
			unsealed.Set(key, v)
		}
	}
	hash := link(prev, canon.Append(nil, unsealed))
	if entry.GetString("hash") != hash {
		return "", &Break{Fault: WrongHash, Why: "wrong hash: the entry was changed"}
	}
	return hash, nil
}
