package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"agentboard/internal/call"
	"agentboard/internal/disk"
	"agentboard/internal/jsonedit"
	"agentboard/internal/jsonfile"
)

// A Change is what would be written to one file.
type Change struct {
	Path          string // as the person knows it
	Target        string // with its links followed
	Before, After []byte // Before is nil for a new file
}

// Changes are written together.
type Changes []Change

// Edit adds the change that edit makes to a JSON file, if it makes any.
func (cs *Changes) Edit(path string, edit func(*jsonedit.Doc) error) error {
	return cs.Rewrite(path, func(before []byte) ([]byte, error) {
		doc, err := jsonedit.Open(path, before)
		if err != nil {
			return nil, err
		}
		if err := edit(doc); err != nil {
			return nil, err
		}
		return doc.Bytes()
	})
}

// Rewrite adds the change that rewrite makes to a file, if it makes any. It is
// given nil for a file that does not exist.
func (cs *Changes) Rewrite(path string, rewrite func(before []byte) ([]byte, error)) error {
	before, err := Read(path)
	if err != nil {
		return err
	}
	after, err := rewrite(before)
	if err == nil && !bytes.Equal(before, after) {
		*cs = append(*cs, Change{path, disk.Files{}.Resolve(path), before, after})
	}
	return err
}

// Inside fails if a link takes a change out of the folders, or to a file of another
// name. A repository chooses its own links, and could aim them at any of the person's files.
func (cs Changes) Inside(folders ...string) error {
	for _, c := range cs {
		holds := func(dir string) bool {
			return call.Within(c.Target, dir) && !strings.Contains(strings.ToLower(c.Target[len(dir):]), "/.git/")
		}
		if !slices.ContainsFunc(folders, holds) || filepath.Base(c.Target) != filepath.Base(c.Path) {
			return fmt.Errorf("%s leads through a link to %s; remove the link, or edit that file yourself", c.Path, c.Target)
		}
	}
	return nil
}

// Read returns the content of a file of settings, or nil if there is none.
func Read(path string) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file; move it away", path)
	case info.Size() > jsonfile.MaxSize:
		return nil, jsonfile.Problems{jsonfile.TooLarge(path)}
	}
	return os.ReadFile(path)
}

// Diff returns the change as a unified diff.
func (c Change) Diff() string {
	from, to := c.Path, c.Path
	if c.Before == nil {
		from = os.DevNull
	}
	if c.Target != c.Path {
		to += " (a link to " + c.Target + ")"
	}
	return udiff.Unified(from, to, string(jsonfile.Decode(c.Before)), string(jsonfile.Decode(c.After)))
}

// Write makes the changes. If any of the files has been edited meanwhile, it makes none.
func (cs Changes) Write() error {
	for _, c := range cs {
		if now, err := Read(c.Target); err != nil {
			return err
		} else if !bytes.Equal(now, c.Before) {
			return fmt.Errorf("%s has just been edited, so nothing was written; run this again", c.Path)
		}
	}
	for _, c := range cs {
		mode := fs.FileMode(0o644)
		if info, err := os.Stat(c.Target); err == nil {
			mode = info.Mode().Perm()
		}
		if err := os.MkdirAll(filepath.Dir(c.Target), 0o755); err != nil {
			return err
		}
		if err := disk.WriteFile(c.Target, c.After, mode); err != nil {
			return fmt.Errorf("write %s: %w", c.Path, err)
		}
	}
	return nil
}
