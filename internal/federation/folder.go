package federation

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A Folder is the path of a folder of copies.
type Folder string

// Beside NAME.log lie hidden files, .NAME and one of these.
const (
	enrolmentSuffix = ".enrolment"
	markSuffix      = ".mark"
	forkSuffix      = ".fork"
	tornSuffix      = ".torn"
)

const copySuffix = ".log"

// Path returns where a deployment's copy is.
func (f Folder) Path(name string) string { return filepath.Join(string(f), name+copySuffix) }

func (f Folder) aside(name, suffix string) string { return filepath.Join(string(f), "."+name+suffix) }

func (f Folder) create() error { return os.MkdirAll(string(f), 0o750) }

// Names returns the deployments that have a copy, sorted.
func (f Folder) Names() ([]string, error) { return f.named("", copySuffix) }

func (f Folder) named(prefix, suffix string) (names []string, err error) {
	files, err := os.ReadDir(string(f))
	for _, file := range files {
		rest, starts := strings.CutPrefix(file.Name(), prefix)
		if name, ends := strings.CutSuffix(rest, suffix); starts && ends && !file.IsDir() {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names, err
}

// Copy returns a deployment's copy as a destination.
func (f Folder) Copy(name string) Destination { return localCopy{f, name} }

type localCopy struct {
	folder Folder
	name   string
}

func (c localCopy) Tip(ctx context.Context) (Tip, error) { return c.Append(ctx, 0, nil) }

func (c localCopy) Append(ctx context.Context, after int64, lines []byte) (Tip, error) {
	return c.folder.take(ctx, offer{name: c.name, after: after, lines: lines})
}

// Repair mends every copy that a crash has torn, and says which are beyond that.
// A file with no mark was not written here, and is left alone.
func (f Folder) Repair(ctx context.Context) error {
	names, err := f.named(".", markSuffix)
	for _, name := range names {
		_, failed := f.Copy(name).Tip(ctx)
		err = errors.Join(err, failed)
	}
	return err
}

// A Member is a deployment that is enrolled in a folder, or has a copy there.
type Member struct {
	Name   string `json:"name"`
	Access string `json:"access"` // enrolled, revoked or open
	Key    string `json:"key,omitempty"`
	Tip
	Restarts int         `json:"restarts,omitempty"`
	Received time.Time   `json:"received,omitzero"`
	Broken   string      `json:"broken,omitempty"`
	Fork     *ForkReport `json:"fork,omitempty"`
}

// Members verifies every copy in full. It changes nothing.
func (f Folder) Members(ctx context.Context) ([]Member, error) {
	copied, err := f.expected()
	if err != nil {
		return nil, err
	}
	enrolled, err := f.named(".", enrolmentSuffix)
	if err != nil {
		return nil, err
	}
	members := []Member{}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(copied, enrolled...)))) {
		m := Member{Name: name, Access: "open"}
		if err := f.describe(ctx, &m); err != nil {
			m.Broken = err.Error()
		}
		members = append(members, m)
	}
	return members, nil
}

func (f Folder) describe(ctx context.Context, m *Member) error {
	e, err := f.enrolment(m.Name)
	if err != nil {
		return err
	}
	if m.Key = e.Key; e.TokenHash != "" {
		m.Access = "enrolled"
	} else if e.Key != "" {
		m.Access = "revoked"
	}
	if err := readJSON(f.aside(m.Name, forkSuffix), &m.Fork); err != nil {
		return err
	}
	if info, err := os.Stat(f.Path(m.Name)); err == nil {
		m.Received = info.ModTime().UTC().Truncate(time.Second)
	}
	c, err := f.verify(ctx, m.Name, func(*chain) {})
	if m.Tip, m.Restarts = c.tip(), c.Restarts; errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
