// Package spool holds the audit entries that were made with no broker to
// record them, one file each, until a broker takes them.
package spool

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"agentboard/internal/audit"
	"agentboard/internal/disk"
	"agentboard/internal/quota"
)

// A Dir is the spool's folder.
type Dir string

const ending = ".json"

// ErrDamaged marks a file that holds no entry. It is set aside, not deleted.
var ErrDamaged = errors.New("damaged spool file")

// A Record is an entry, with what a broker needs to count its call once.
type Record struct {
	audit.Entry
	Sent    bool                    `json:"sent,omitempty"`    // to a broker, which may have recorded it without answering
	Amounts map[string]quota.Amount `json:"amounts,omitempty"` // by bucket of this machine's quotas
	Draws   []quota.Draw            `json:"draws,omitempty"`   // on the team's
}

// Put adds an entry.
func (d Dir) Put(entry Record) error {
	data, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	if err := d.create(); err != nil {
		return err
	}
	name := fmt.Sprintf("%020d-%d%s", entry.Time.UnixNano(), os.Getpid(), ending)
	return disk.WriteFile(filepath.Join(string(d), name), data, 0o600)
}

func (d Dir) create() error {
	if err := os.Mkdir(string(d), 0o700); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}

// Drain hands each entry to take, oldest first, and then deletes it, until ctx ends.
// A crash between the two repeats an entry, which take can tell by its name.
func (d Dir) Drain(ctx context.Context, take func(name string, entry Record) error) error {
	files, err := os.ReadDir(string(d))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, file := range files {
		if ctx.Err() != nil {
			return errors.Join(err, ctx.Err())
		} else if strings.HasSuffix(file.Name(), ending) {
			err = errors.Join(err, d.drain(file.Name(), take))
		}
	}
	return err
}

func (d Dir) drain(name string, take func(string, Record) error) error {
	path := filepath.Join(string(d), name)
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	var entry Record
	if err = json.Unmarshal(data, &entry); err != nil {
		err = errors.Join(ErrDamaged, err)
	} else {
		err = take(name, entry)
	}
	switch {
	case errors.Is(err, ErrDamaged):
		return errors.Join(fmt.Errorf("%s: %w", path, err), os.Rename(path, path+".damaged"))
	case err != nil:
		return err
	}
	return os.Remove(path)
}

// retryPause is how long entries lie after they could not be taken, as on a full disk.
const retryPause = 10 * time.Second

// Watch calls take at once, whenever there may be a new entry, and a while after it has
// failed, until ctx ends.
func (d Dir) Watch(ctx context.Context, take func() error) error {
	var retry <-chan time.Time
	arrived := func() {
		if retry = nil; take() != nil {
			retry = time.After(retryPause)
		}
	}
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		defer watcher.Close()
		err = errors.Join(d.create(), watcher.Add(string(d)))
	}
	if arrived(); err != nil {
		return err
	}
	for {
		select {
		case event := <-watcher.Events:
			if event.Has(fsnotify.Create) && strings.HasSuffix(event.Name, ending) {
				arrived()
			}
		case <-watcher.Errors: //nolint:errcheck // it means that events were dropped, so look again
			arrived()
		case <-retry:
			arrived()
		case <-ctx.Done():
			return nil
		}
	}
}
