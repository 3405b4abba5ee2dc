package ledger

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"

	"agentboard/internal/audit"
	"agentboard/internal/home"
)

// An archive is a compressed export of part of the log. Its last entry is a
// checkpoint, and also the first of the next archive, so each verifies alone.
type archive struct {
	path        string
	first, last int64
	bytes       int64
}

const archiveName = "%012d-%012d.log.gz"

// archives returns a home's archives, oldest first.
func archives(dir home.Dir) ([]archive, error) {
	files, err := os.ReadDir(dir.Audit())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var found []archive
	for _, file := range files {
		a := archive{path: filepath.Join(dir.Audit(), file.Name())}
		if _, err := fmt.Sscanf(file.Name(), archiveName, &a.first, &a.last); err != nil || file.Name() != fmt.Sprintf(archiveName, a.first, a.last) {
			continue
		}
		if info, err := file.Info(); err == nil { // or retention has just deleted it
			a.bytes = info.Size()
			found = append(found, a)
		}
	}
	return found, nil
}

// archived yields the entries between two numbers.
func archived(dir home.Dir, after, before int64) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		all, err := archives(dir)
		if err != nil {
			yield(nil, err)
		}
		done := after
		for _, a := range all {
			if a.last <= done || a.first >= before {
				continue
			}
			seq := a.first - 1
			for line, err := range File(a.path) {
				if seq++; err == nil && (seq <= done || seq >= before) {
					continue
				}
				if !yield(line, err) || err != nil {
					return
				}
			}
			done = a.last
		}
	}
}

// File yields the lines of an export or an archive.
func File(path string) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		f, err := os.Open(path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer f.Close()
		for line, err := range Read(f) {
			if err != nil {
				err = fmt.Errorf("read %s: %w", path, err)
			}
			if !yield(line, err) {
				return
			}
		}
	}
}

// Read yields the lines of a log, which may be compressed.
func Read(r io.Reader) iter.Seq2[[]byte, error] {
	buffered := bufio.NewReader(r)
	if magic, _ := buffered.Peek(2); string(magic) != "\x1f\x8b" { // an error comes again with the first line
		return audit.Lines(buffered)
	}
	plain, err := gzip.NewReader(buffered)
	if err != nil {
		return func(yield func([]byte, error) bool) { yield(nil, err) }
	}
	return audit.Lines(plain)
}
