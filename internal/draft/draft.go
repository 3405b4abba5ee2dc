// Package draft edits a flow's YAML. A change replaces only the bytes that it
// concerns, so comments, order, quoting and line endings stay as they were.
//
// After each change the text is parsed again and compared with what was meant.
// If they differ, as they can around anchors, the change is refused.
package draft

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/aymanbagabas/go-udiff"

	"agentboard/internal/disk"
)

// ErrChanged says that someone else has written the file since it was read.
var ErrChanged = errors.New("the file has changed since it was opened")

// A Draft is a flow's text, with the changes that are not saved yet.
type Draft struct {
	Path string

	exists  bool // or else saved is a built-in flow
	saved   string
	text    string
	earlier []string
}

// Open reads a file. If there is none, it starts from builtin, unless that is nil.
func Open(path string, builtin []byte) (*Draft, error) {
	data, err := os.ReadFile(path)
	exists := err == nil
	if errors.Is(err, fs.ErrNotExist) && builtin != nil {
		data = builtin
	} else if err != nil {
		return nil, err
	}
	return &Draft{Path: path, exists: exists, saved: string(data), text: string(data)}, nil
}

// Text returns the draft as it would be saved.
func (d *Draft) Text() string { return d.text }

// Changed reports whether there is anything to lose.
func (d *Draft) Changed() bool { return d.text != d.saved }

// Exists reports whether the draft has a file yet.
func (d *Draft) Exists() bool { return d.exists }

// Diff returns the changes that are not saved, as a unified diff.
func (d *Draft) Diff() string { return udiff.Unified("saved", "draft", d.saved, d.text) }

// Reload drops the changes, and takes the file as it is now.
func (d *Draft) Reload() error {
	var builtin []byte
	if !d.exists {
		builtin = []byte(d.saved)
	}
	fresh, err := Open(d.Path, builtin)
	if err == nil {
		*d = *fresh
	}
	return err
}

// Undo takes back the latest change, and reports whether there was one.
func (d *Draft) Undo() bool {
	last := len(d.earlier) - 1
	if last >= 0 {
		d.text, d.earlier = d.earlier[last], d.earlier[:last]
	}
	return last >= 0
}

// A Check says what is wrong with a flow's text.
type Check func(text []byte) error

// Save writes a valid draft, and leaves the file's last version beside it as .bak.
func (d *Draft) Save(check Check) error {
	if err := d.valid(check); err != nil {
		return err
	}
	old, err := os.ReadFile(d.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if (err == nil) != d.exists || d.exists && !bytes.Equal(old, []byte(d.saved)) {
		return ErrChanged
	}
	mode := fs.FileMode(0o600)
	if info, err := os.Stat(d.Path); err == nil {
		mode = info.Mode().Perm()
		if err := disk.WriteFile(d.Path+".bak", old, mode); err != nil {
			return fmt.Errorf("keep the last version: %w", err)
		}
	}
	path, err := filepath.Abs(d.Path)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := disk.WriteFile(disk.Files{}.Resolve(path), []byte(d.text), mode); err != nil { // a link stays a link
		return err
	}
	d.exists, d.saved = true, d.text
	return nil
}

// SaveAside writes a valid draft to a new file that is not loaded as a flow, and returns its path.
func (d *Draft) SaveAside(check Check) (string, error) {
	if err := d.valid(check); err != nil {
		return "", err
	}
	path := d.Path + ".edited"
	for n := 2; ; n++ {
		if _, err := os.Lstat(path); err != nil {
			return path, disk.WriteFile(path, []byte(d.text), 0o600)
		}
		path = fmt.Sprint(d.Path, ".edited", n)
	}
}

func (d *Draft) valid(check Check) error {
	if err := check([]byte(d.text)); err != nil {
		return fmt.Errorf("the draft was not saved: %w", err)
	}
	return nil
}
