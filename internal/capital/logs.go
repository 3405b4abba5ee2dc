package capital

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"agentboard/internal/canon"
	"agentboard/internal/home"
	"agentboard/internal/ledger"
	"agentboard/internal/store"
)

// A source is a log with its deployment's name.
type source struct {
	name string
	log  log
}

// A log can be read on from an offset.
type log interface {
	// key names it among the saved readings.
	key() string
	// look returns where it ends, and whether it still starts with what r has read.
	look(r *reading) (last end, continues bool, err error)
	// read hands over the lines that follow r, each with the offset after it.
	read(r *reading, last end, take func(line []byte, offset int64) bool) error
}

// An end is how a log stands at some moment.
type end struct {
	Extent   int64 // the offset of its end
	Modified int64 // of a file, in Unix nanoseconds

	// The home's key, and the checkpoint entry that it keeps outside the database.
	Key, SignedHead string
	Signed          int64
}

// An ownLog is a home's. Its offsets are entry numbers.
type ownLog struct {
	dir   home.Dir
	store *store.Store
}

func (ownLog) key() string { return Local }

func (l ownLog) look(r *reading) (last end, continues bool, err error) {
	kept, err := ledger.Latest(l.dir) // before the length, which must reach it
	if err != nil {
		return last, false, err
	}
	if kept.Key == "" {
		signed, err := l.store.Read().CheckpointFrom(1)
		if err := cmp.Or(err, ledger.CheckKey(l.dir, signed)); err != nil {
			return last, false, err
		}
	}
	last = end{Key: kept.Key, Signed: kept.Size, SignedHead: kept.Head}
	if last.Extent, err = l.store.Read().ChainLength(); err != nil || r.Offset == 0 {
		return last, true, err
	}
	for line, err := range ledger.Lines(l.dir, l.store, r.Offset-1) {
		return last, bytes.Contains(line, []byte(`"hash":"`+r.Head+`"`)), err
	}
	return last, false, nil
}

func (l ownLog) read(r *reading, _ end, take func([]byte, int64) bool) error {
	number := r.Offset
	for line, err := range ledger.Lines(l.dir, l.store, number) {
		if number++; number == 1 { // or later, if retention has deleted the first entries
			number = gjson.GetBytes(line, "seq").Int()
		}
		if err != nil || !take(line, number) {
			return err
		}
	}
	return nil
}

// A file is an export or a forwarded copy. Its offsets are bytes.
type file string

const (
	maxLogs = 2000
	maxLine = 512 << 20
	// writeTime is how long half a line at the end may be a write that is under way.
	writeTime = time.Minute
)

// IsLog reports whether a name in a folder is one of its chains.
func IsLog(entry os.DirEntry) bool {
	return strings.HasSuffix(entry.Name(), ".log") && !strings.HasPrefix(entry.Name(), ".") && !entry.IsDir()
}

// logsIn returns a folder's logs, by name.
func logsIn(folder string) (found []source, err error) {
	if folder == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("read chains_dir: %w", err)
	}
	for _, entry := range entries {
		if IsLog(entry) {
			found = append(found, source{strings.TrimSuffix(entry.Name(), ".log"), file(filepath.Join(folder, entry.Name()))})
		}
	}
	if len(found) > maxLogs {
		return nil, fmt.Errorf("%s holds more than %d logs; use agentboard audit analyze for so many", folder, maxLogs)
	}
	return found, nil
}

func (f file) key() string { return string(f) }

func (f file) look(r *reading) (last end, continues bool, err error) {
	info, err := os.Stat(string(f))
	if err != nil {
		return last, false, err
	} else if !info.Mode().IsRegular() {
		return last, false, fmt.Errorf("%s is not a regular file", f)
	}
	last = end{Extent: info.Size(), Modified: info.ModTime().UnixNano()}
	return last, last == r.End || last.Extent > r.End.Extent, nil
}

func (f file) read(r *reading, last end, take func([]byte, int64) bool) error {
	opened, err := os.Open(string(f))
	if err != nil {
		return err
	}
	defer opened.Close()
	offset, ended := r.Offset, false
	scanner := bufio.NewScanner(io.NewSectionReader(opened, offset, last.Extent-offset))
	scanner.Buffer(make([]byte, 64<<10), maxLine)
	scanner.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		n, line, err := bufio.ScanLines(data, atEOF)
		offset, ended = offset+int64(n), n > 0 && data[n-1] == '\n'
		return n, bytes.TrimPrefix(line, []byte("\uFEFF")), err
	})
	for scanner.Scan() {
		if !ended && time.Since(time.Unix(0, last.Modified)) < writeTime {
			if _, err := canon.Parse(scanner.Bytes()); err != nil {
				break
			}
		}
		if !take(scanner.Bytes(), offset) {
			break
		}
	}
	return scanner.Err()
}
