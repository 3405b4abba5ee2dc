package federation

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/mod/sumdb/note"
	"golang.org/x/mod/sumdb/tlog"
)

// A seal is a signed note (c2sp.org/signed-note) with this text:
//
//	agentboard fleet seal
//	the time, as in RFC 3339
//	the root of a Merkle tree (RFC 6962) whose leaves are the lines below
//	NAME FIRST LAST HEAD
//
// There is a line for each copy, in order of name, with the numbers of its first
// and last entries. If it has restarts, HEAD ends in "+" and a hash over the
// heads before them.
const (
	sealTitle  = "agentboard fleet seal"
	sealHeader = 3 // lines
)

// sealLine returns a seal's line for a copy up to an entry, or to its end for 0.
// The line is "" if the copy has no such entry.
func (f Folder) sealLine(ctx context.Context, name string, upTo int64) (line string, end Tip, err error) {
	var first int64
	describe := func(c *chain) string {
		return strings.TrimSuffix(fmt.Sprintf("%s %d %d %s+%s", name, first, c.tip().Entries, c.tip().Head, c.Earlier), "+")
	}
	c, err := f.verify(ctx, name, func(c *chain) {
		if first == 0 {
			first = c.tip().Entries
		}
		if c.tip().Entries == upTo {
			line = describe(c)
		}
	})
	if upTo == 0 && first > 0 {
		line = describe(c)
	}
	return line, c.tip(), err
}

func rootOf(lines []string) (tlog.Hash, error) {
	var stored []tlog.Hash
	reader := tlog.HashReaderFunc(func(indexes []int64) (hashes []tlog.Hash, _ error) {
		for _, i := range indexes {
			hashes = append(hashes, stored[i])
		}
		return hashes, nil
	})
	for i, line := range lines {
		more, err := tlog.StoredHashes(int64(i), []byte(line), reader)
		if err != nil {
			return tlog.Hash{}, err
		}
		stored = append(stored, more...)
	}
	return tlog.TreeHash(int64(len(lines)), reader)
}

// Seal verifies every copy, and signs one root over their heads.
func (f Folder) Seal(ctx context.Context, signer note.Signer, now time.Time) ([]byte, error) {
	names, err := f.expected()
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, name := range names {
		line, _, err := f.sealLine(ctx, name, 0)
		if err != nil {
			return nil, fmt.Errorf("%s: %w; nothing was sealed", f.Path(name), err)
		}
		if line != "" {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return nil, fmt.Errorf("%s has no log to seal", f)
	}
	root, err := rootOf(lines)
	if err != nil {
		return nil, err
	}
	text := append([]string{sealTitle, now.UTC().Format(time.RFC3339), root.String()}, lines...)
	return note.Sign(&note.Note{Text: strings.Join(text, "\n") + "\n"}, signer)
}

// A SealReport is what checking a folder against a seal found.
type SealReport struct {
	Holds       bool          `json:"holds"`
	Time        string        `json:"time"`
	Root        string        `json:"root"`
	Deployments []SealFinding `json:"deployments"`
}

// A SealFinding compares one copy with a seal.
type SealFinding struct {
	Name    string `json:"name"`
	Sealed  int64  `json:"sealed"` // the last entry that the seal covers; 0 for a copy that came later
	Entries int64  `json:"entries"`
	Fault   string `json:"fault,omitempty"`
}

func openSeal(seal []byte, key string) (lines []string, err error) {
	verifier, err := note.NewVerifier(strings.TrimSpace(key))
	if err != nil {
		return nil, fmt.Errorf("that is not a public key (%w); agentboard audit seal prints it with each seal", err)
	}
	opened, err := note.Open([]byte(strings.ReplaceAll(string(trimmed(seal)), "\r\n", "\n")+"\n"), note.VerifierList(verifier))
	if err != nil {
		return nil, fmt.Errorf("the seal has no valid signature by %s: it was changed, or --key must name another key", verifier.Name())
	}
	lines = strings.Split(strings.TrimSuffix(opened.Text, "\n"), "\n")
	if len(lines) > sealHeader && lines[0] == sealTitle {
		if root, err := rootOf(lines[sealHeader:]); err == nil && root.String() == lines[2] {
			return lines, nil
		}
	}
	return nil, errors.New("that is signed, but is not a fleet seal")
}

// Check reports whether every chain that a seal covers is still there. A copy may have grown since.
func (f Folder) Check(ctx context.Context, seal []byte, key string) (SealReport, error) {
	lines, err := openSeal(seal, key)
	if err != nil {
		return SealReport{}, err
	}
	unsealed, err := f.expected()
	if err != nil {
		return SealReport{}, err
	}
	report := SealReport{Time: lines[1], Root: lines[2]}
	for _, line := range lines[sealHeader:] {
		words := strings.Fields(line)
		if len(words) != 4 {
			return SealReport{}, fmt.Errorf("the seal has an unreadable line, %.100q", line)
		}
		sealed, _ := strconv.ParseInt(words[2], 10, 64) // what is no number matches no copy
		report.Deployments = append(report.Deployments, f.compare(ctx, words[0], sealed, line))
		unsealed = slices.DeleteFunc(unsealed, func(name string) bool { return name == words[0] })
	}
	for _, name := range unsealed {
		report.Deployments = append(report.Deployments, f.compare(ctx, name, 0, ""))
	}
	report.Holds = !slices.ContainsFunc(report.Deployments, func(d SealFinding) bool { return d.Fault != "" })
	return report, nil
}

func (f Folder) compare(ctx context.Context, name string, sealed int64, want string) SealFinding {
	got, end, err := f.sealLine(ctx, name, sealed)
	finding := SealFinding{Name: name, Sealed: sealed, Entries: end.Entries}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		finding.Fault = "missing"
	case err != nil:
		finding.Fault = err.Error()
	case end.Entries < sealed:
		finding.Fault = "cut: it ends before the sealed entry"
	case want != "" && got != want:
		finding.Fault = "rewritten: it is not the chain that was sealed"
	}
	return finding
}
