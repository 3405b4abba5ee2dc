package config

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"agentboard/internal/disk"
	"agentboard/internal/jsonfile"
)

// Some editors save by moving the old file away and then writing a new one. A
// file that has vanished gets this long to come back, so that no call slips
// through in between.
const (
	comebackChecks = 20
	comebackPause  = 10 * time.Millisecond
)

var errDeadLink = errors.New("it is a link to a file that does not exist")

// A file is one of the user's files: what is on disk, and the last good version.
type file struct {
	watch
	namedBy  string // the variable that names it, if any
	keepPath string

	looked bool
	data   []byte
	err    error
	good   []byte // nil if there is none
}

func newFile(path, namedBy, keepDir string) *file {
	f := &file{watch: watch{path: path}, namedBy: namedBy}
	if path != "" && keepDir != "" {
		// With the path in its name, one file's copy never stands in for another.
		sum := sha256.Sum256([]byte(absolute(path)))
		f.keepPath = filepath.Join(keepDir, fmt.Sprintf("%x-%s", sum[:6], filepath.Base(path)))
	}
	return f
}

// refresh reads the file if it may have changed, and reports whether it has.
func (f *file) refresh(c clock) bool {
	if !f.stale(c) {
		return false
	}
	if !f.looked && f.keepPath != "" {
		f.good, _ = ReadFile(f.keepPath) // no copy is no good version
	}
	data, err := ReadFile(f.path)
	vanished := func() bool { return errors.Is(err, fs.ErrNotExist) && f.err == nil && f.good != nil }
	for i := 0; i < comebackChecks && vanished(); i++ {
		c.sleep(comebackPause)
		data, err = ReadFile(f.path)
		f.settled = false
	}
	if err != nil && !errors.Is(err, f.seen.err) && !errors.Is(err, disk.ErrTooLarge) {
		f.settled = false // this failure may pass without the stamp changing
	}
	changed := !f.looked || !bytes.Equal(data, f.data) || (err != nil || f.err != nil) && fmt.Sprint(err) != fmt.Sprint(f.err)
	f.looked, f.data, f.err = true, data, err
	return changed
}

// load hands the file to use, or else its last good version. It reports false
// if the file is broken and there is none.
func (f *file) load(use parser) (problems jsonfile.Problems, ok bool) {
	missing := errors.Is(f.err, fs.ErrNotExist)
	switch {
	case f.path == "":
		return nil, true
	case missing && f.namedBy == "":
		return f.keep(nil), true
	case missing:
		problems = jsonfile.Problems{{File: f.path, Msg: f.namedBy + " names a file that does not exist", Hint: "correct the variable, or unset it"}}
	case f.err != nil:
		problems = jsonfile.Problems{unreadable(f.path, f.err)}
	case jsonfile.Blank(f.data) && f.good == nil:
		return jsonfile.Problems{{File: f.path, Msg: "the file is empty, so the defaults apply", Warning: true}}, true
	case jsonfile.Blank(f.data):
		// This is how a file looks while it is saved, or after a full disk.
		problems = jsonfile.Problems{{File: f.path, Msg: "the file is empty", Hint: "delete it to go back to the defaults"}}
	default:
		if problems = use(f.path, f.data); problems.Err() == nil {
			return append(problems, f.keep(f.data)...), true
		}
	}
	return problems, f.good != nil && use(f.path, f.good).Err() == nil
}

// keep makes data the last good version, or forgets that version if data is nil.
func (f *file) keep(data []byte) jsonfile.Problems {
	same := bytes.Equal(data, f.good)
	if f.good = data; same || f.keepPath == "" {
		return nil
	}
	var err error
	if data != nil {
		err = cmp.Or(os.MkdirAll(filepath.Dir(f.keepPath), 0o700), disk.WriteFile(f.keepPath, data, 0o600))
	} else if err = os.Remove(f.keepPath); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return jsonfile.Problems{{File: f.path, Msg: "cannot keep a copy to fall back on: " + err.Error(), Warning: true}}
	}
	return nil
}

// ReadFile reads a file that people edit, within the limits of all such files.
func ReadFile(path string) ([]byte, error) {
	data, err := disk.ReadFile(path, jsonfile.MaxSize)
	if errors.Is(err, fs.ErrNotExist) {
		if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return nil, errDeadLink
		}
	}
	return data, err
}

func unreadable(path string, err error) jsonfile.Problem {
	if errors.Is(err, disk.ErrTooLarge) {
		return jsonfile.TooLarge(path)
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return jsonfile.Problem{File: path, Msg: "cannot read it: " + err.Error()}
}
