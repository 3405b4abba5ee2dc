// Package capture keeps what decisions were given and what they answered, for
// those who opt in. Nothing in it is masked, and nothing in it goes on the bus.
//
// Each UTC day has a file, log-YYYYMMDD.jsonl, with one [Line] a line.
package capture

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"
)

// The types of line.
const (
	Input          = "INPUT"
	BackendCall    = "BACKEND_CALL"
	SpecialistCall = "SPECIALIST_CALL" // of an http or exec provider
	Decision       = "DECISION"
	Event          = "EVENT"
)

// A Line is one record. Each type sets the fields that bear on it.
type Line struct {
	Time    time.Time `json:"ts"`
	TraceID string    `json:"trace_id"`
	Client  string    `json:"client"`
	Type    string    `json:"type"`

	Flow       string `json:"flow,omitempty"`
	Capability string `json:"capability,omitempty"`
	Backend    string `json:"backend,omitempty"` // or the provider
	Outcome    string `json:"outcome,omitempty"`
	Error      string `json:"error,omitempty"`
	Input      any    `json:"input,omitempty"`
	Request    any    `json:"request,omitempty"`
	Response   any    `json:"response,omitempty"`
	Event      any    `json:"event,omitempty"`
}

const fileLayout = "log-20060102.jsonl"

// A Writer appends lines to a folder's files.
type Writer struct {
	dir  string
	days int
	log  *slog.Logger

	mu      sync.Mutex
	pruned  string // the file whose day has been pruned on
	failing bool
}

// NewWriter deletes the files that are more than days old, now and on each new day. With 0 it keeps all.
func NewWriter(dir string, days int, log *slog.Logger) *Writer {
	w := &Writer{dir: dir, days: days, log: log}
	w.prune(time.Now().UTC())
	return w
}

// Write stamps a line and appends it. A failure is logged once, and never fails a decision.
func (w *Writer) Write(line Line) {
	line.Time = time.Now().UTC()
	text, err := json.Marshal(line)
	w.mu.Lock()
	defer w.mu.Unlock()
	if err == nil {
		w.prune(line.Time)
		err = w.append(line.Time.Format(fileLayout), text)
	}
	if err != nil && !w.failing {
		w.log.Error("capture a decision", "error", err)
	}
	w.failing = err != nil
}

// append opens the file each time, so that it can be deleted at any moment.
func (w *Writer) append(name string, text []byte) error {
	if err := os.MkdirAll(w.dir, 0o700); err != nil {
		return err
	}
	f, err := os.OpenFile(filepath.Join(w.dir, name), os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if endsMidLine(f) {
		text = append([]byte{'\n'}, text...)
	}
	_, err = f.Write(append(text, '\n'))
	return errors.Join(err, f.Close())
}

// endsMidLine is true after a crash or a full disk.
func endsMidLine(f *os.File) bool {
	if _, err := f.Seek(-1, io.SeekEnd); err != nil {
		return false
	}
	var last [1]byte
	_, err := f.Read(last[:])
	return err == nil && last[0] != '\n'
}

func (w *Writer) prune(now time.Time) {
	today := now.Format(fileLayout)
	if w.days <= 0 || w.pruned == today {
		return
	}
	w.pruned = today
	oldest := now.AddDate(0, 0, -w.days).Format(fileLayout)
	names, err := files(w.dir)
	for _, name := range names {
		if name < oldest {
			err = errors.Join(err, os.Remove(filepath.Join(w.dir, name)))
		}
	}
	if err != nil {
		w.log.Warn("delete old captures", "error", err)
	}
}

// files returns the names of a folder's captures, oldest first.
func files(dir string) (names []string, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		if _, err := time.Parse(fileLayout, entry.Name()); err == nil {
			names = append(names, entry.Name())
		}
	}
	return names, err
}

// Read hands over each line in a folder, oldest first, with its text. It counts the damaged ones, which it skips.
func Read(dir string, use func(line Line, text json.RawMessage)) (damaged int, err error) {
	names, err := files(dir)
	for _, name := range names {
		n, failure := readFile(filepath.Join(dir, name), use)
		damaged, err = damaged+n, errors.Join(err, failure)
	}
	return damaged, err
}

func readFile(path string, use func(Line, json.RawMessage)) (damaged int, err error) {
	f, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer f.Close()
	for lines := bufio.NewReader(f); ; {
		text, err := lines.ReadBytes('\n')
		var line Line
		if json.Unmarshal(text, &line) == nil && line.TraceID != "" {
			use(line, text)
		} else if len(text) > 1 {
			damaged++
		}
		if errors.Is(err, io.EOF) {
			return damaged, nil
		} else if err != nil {
			return damaged, err
		}
	}
}
