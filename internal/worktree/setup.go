package worktree

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"agentboard/internal/disk"
)

// A setup is what a checkout's setup command has left.
type setup struct {
	command string
	made    map[string]string // the digest of each file, or byGit
}

// byGit stands for the digest of what git ignores, which is never committed however it changes.
const byGit = "ignored"

// SetUp calls run, unless it has succeeded for that command in this checkout. The files that it
// adds stay, and are committed only once the work changes them. All work must have been committed.
func (t *Tree) SetUp(ctx context.Context, command string, run func() error) error {
	s := t.setup()
	if command == "" || command == s.command {
		return nil
	}
	if _, err := t.Hide(ctx); err != nil { // so that all that is there afterwards is the command's
		return err
	}
	runErr := run()
	err := t.walkIgnored(context.WithoutCancel(ctx), func(name string, _ fs.DirEntry, _ nature) { s.made[name] = byGit })
	if runErr != nil {
		_ = t.noteSetup(s) // for the next try, which finds those files there
		return runErr
	} else if err != nil {
		return err
	}
	made, err := t.at.names(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	for _, name := range made {
		s.made[name] = "" // until the loan ends
	}
	if s.command = command; err == nil {
		err = t.noteSetup(s)
	}
	if err == nil {
		_, err = t.Reclaim(ctx)
	}
	return err
}

func (t *Tree) setup() setup {
	data, _ := os.ReadFile(t.note(setupNote)) // there is none before the first
	command, rest, _ := strings.Cut(string(data), "\x00")
	s := setup{command, map[string]string{}}
	for _, entry := range splitNames(rest) {
		digest, name, _ := strings.Cut(entry, " ")
		s.made[name] = digest
	}
	return s
}

func (t *Tree) noteSetup(s setup) error {
	entries := []string{s.command}
	for name, digest := range s.made {
		entries = append(entries, digest+" "+name)
	}
	return disk.WriteFile(t.note(setupNote), []byte(joinNames(entries)), 0o644)
}

// renewSetup takes the setup's files as a loan has left them, since that was no work.
func (t *Tree) renewSetup() error {
	s := t.setup()
	was := maps.Clone(s.made)
	for name, digest := range was {
		if digest != byGit {
			s.made[name] = digestOf(filepath.Join(t.Path, name))
		}
	}
	if maps.Equal(was, s.made) {
		return nil
	}
	return t.noteSetup(s)
}

// digestOf stands for a file's content or a link's target. What cannot be read has that of an empty file.
func digestOf(path string) string {
	h := sha256.New()
	if target, err := os.Readlink(path); err == nil {
		_, _ = io.WriteString(h, target)
	} else if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
		if file, err := os.Open(path); err == nil {
			defer file.Close()
			_, _ = io.Copy(h, file)
		}
	}
	return hex.EncodeToString(h.Sum(nil)[:16])
}
