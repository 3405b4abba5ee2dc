// Package disk is the real file system: as judging a call sees it, for reading a path
// that may name anything, for writing small files so that a crash leaves the old version
// or the new, and for locks.
package disk

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"agentboard/internal/call"
)

const (
	maxLinks = 40   // the kernel's own limit
	maxNames = 2000 // beyond this a glob is judged by its pattern
)

// Files implements [call.Files].
type Files struct{}

// Resolve follows links as the kernel would, for as much of path as exists.
// Unlike filepath.EvalSymlinks it follows a link to a file that does not exist
// yet, since writing through the link creates that file.
func (Files) Resolve(path string) string {
	resolved, links := "/", 0
	for rest := path; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		next := filepath.Join(resolved, name)
		if name == "" || name == "." || name == ".." || links == maxLinks || perProcess(next) {
			resolved = next
			continue
		}
		target, err := os.Readlink(next)
		if err != nil {
			resolved = next
			continue
		}
		links++
		if rest = target + "/" + rest; filepath.IsAbs(target) {
			resolved = "/"
		}
	}
	return resolved
}

// perProcess reports whether a link's target depends on who asks, so that
// following it here would describe the broker and not the agent.
func perProcess(path string) bool {
	for _, prefix := range []string{"/proc/self", "/proc/thread-self", "/dev/fd", "/dev/std"} {
		if strings.HasPrefix(path, prefix) {
			return true
		}
	}
	return false
}

// Stat says what is at path.
func (Files) Stat(path string) call.FileKind {
	switch info, err := os.Stat(path); {
	case err != nil:
		return call.Missing
	case info.IsDir():
		return call.Folder
	}
	return call.File
}

// List returns the names in a folder, and false if it cannot list them all.
func (Files) List(dir string) ([]string, bool) {
	// The slash makes opening anything but a folder fail, where a FIFO would block.
	f, err := os.Open(dir + "/")
	if err != nil {
		return nil, false
	}
	defer f.Close()
	names, err := f.Readdirnames(maxNames)
	return names, len(names) < maxNames && (err == nil || errors.Is(err, io.EOF))
}

// WriteFile replaces a file durably and at once.
func WriteFile(path string, data []byte, mode fs.FileMode) error {
	return WriteStream(path, mode, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteStream is WriteFile for a file that need not fit in memory.
func WriteStream(path string, mode fs.FileMode, write func(io.Writer) error) error {
	f, err := os.CreateTemp(filepath.Dir(path), ".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	if err := errors.Join(write(f), f.Chmod(mode), f.Sync(), f.Close()); err != nil {
		return err
	}
	return Rename(f.Name(), path)
}

// Rename moves a file or folder durably.
func Rename(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	folder, err := os.Open(filepath.Dir(to))
	if err != nil {
		return err
	}
	return errors.Join(folder.Sync(), folder.Close())
}
