package ledger

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/bus"
	"agentboard/internal/call"
	"agentboard/internal/disk"
	"agentboard/internal/home"
	"agentboard/internal/store"
)

// Backup copies a home, whose broker may be running, to a new folder that is a
// home itself. The folder appears whole or not at all.
func Backup(dir home.Dir, target string) error {
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s exists; name a new folder", target)
	}
	if resolve := (disk.Files{}).Resolve; call.Within(resolve(target), resolve(string(dir))) {
		return fmt.Errorf("%s is inside the home; name a folder outside it", target)
	}
	s, err := open(dir)
	if err != nil {
		return err
	}
	defer s.Close()
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	draft, err := os.MkdirTemp(filepath.Dir(target), ".backup-*")
	if err != nil {
		return err
	}
	defer os.RemoveAll(draft)

	// The order matters. The copy of the database must hold the checkpoint that was
	// copied, and the archives must hold all that has left it.
	transient := []string{dir.Database(), dir.Database() + "-wal", dir.Database() + "-shm", dir.Discovery(), dir.Served(), dir.Log()}
	err = copyTree(string(dir), draft, func(path string) bool {
		return slices.Contains(transient, path) || strings.HasSuffix(path, ".lock") || strings.HasPrefix(filepath.Base(path), ".new-")
	})
	if err == nil {
		err = s.CopyTo(home.Dir(draft).Database())
	}
	if err == nil {
		err = copyTree(dir.Audit(), home.Dir(draft).Audit(), func(path string) bool { return !strings.HasSuffix(path, ".gz") })
	}
	if err != nil {
		return fmt.Errorf("copy the home: %w", err)
	}
	return disk.Rename(draft, target)
}

// copyTree copies the files that are not there yet. It follows links, since a
// person's settings may be kept among their dotfiles.
func copyTree(from, to string, skip func(path string) bool) error {
	entries, err := os.ReadDir(from)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err := errors.Join(err, os.MkdirAll(to, 0o700)); err != nil {
		return err
	}
	for _, entry := range entries {
		source, copied := filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())
		info, err := os.Stat(source)
		switch {
		case err != nil || skip(source):
		case info.IsDir():
			err = copyTree(source, copied, skip)
		case info.Mode().IsRegular() && (disk.Files{}).Stat(copied) == call.Missing:
			err = copyFile(source, copied, info.Mode().Perm())
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) { // the broker deletes files as it works
			return err
		}
	}
	return nil
}

func copyFile(from, to string, mode fs.FileMode) error {
	f, err := os.Open(from)
	if err != nil {
		return err
	}
	defer f.Close()
	return disk.WriteStream(to, mode, func(w io.Writer) error {
		_, err := io.Copy(w, f)
		return err
	})
}

// Restart sets a home's log and key aside, in a folder that can be verified as a
// home, and starts a new chain whose first entry says so. The caller holds the
// broker's lock.
func Restart(dir home.Dir, deployment string) (aside string, err error) {
	finding := "it was intact"
	damage := CheckDatabase(dir)
	lost := errors.Is(damage, store.ErrDamaged)
	if lost {
		finding = store.ErrDamaged.Error()
	} else if damage != nil {
		return "", damage
	} else if report, err := Verify(dir, audit.Known{}); err != nil {
		finding = err.Error()
	} else if !report.Intact {
		finding = "it was broken at " + report.Break.Error()
	}
	if aside, err = os.MkdirTemp(string(dir), "old-log-"+time.Now().Format(time.DateOnly)+"-"); err != nil {
		return "", err
	}
	if err := setAside(dir, home.Dir(aside), lost); err != nil {
		return "", err
	}
	s, err := store.Open(dir.Database(), new(bus.Bus))
	if err != nil {
		return "", err
	}
	defer s.Close()
	entry := ownEntry(audit.Reset, "the log was restarted, and the one before is in "+filepath.Base(aside), deployment)
	entry.Role, entry.Operator, entry.Reason = "operator", "owner", finding
	return aside, s.UpdateDurably(func(tx *store.Tx) error { return errors.Join(tx.DropChain(), tx.Record(entry)) })
}

// setAside moves the log's key and archives, and copies the database. One that is lost is moved as it is.
func setAside(dir, aside home.Dir, lost bool) error {
	move := func(from, to string) error {
		if err := disk.Rename(from, to); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if lost {
		for _, ending := range []string{"", "-wal", "-shm"} {
			if err := move(dir.Database()+ending, aside.Database()+ending); err != nil {
				return err
			}
		}
	} else if err := copyLog(dir, aside); err != nil {
		return err
	}
	return move(dir.Audit(), aside.Audit())
}

func copyLog(dir, aside home.Dir) error {
	s, err := open(dir)
	if err != nil {
		return err
	}
	defer s.Close()
	if s.Shared() {
		return export(s, filepath.Join(string(aside), "log.jsonl"))
	}
	return s.CopyTo(aside.Database())
}
