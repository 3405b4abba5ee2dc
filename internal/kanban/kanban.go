// Package kanban reads a board of agentao-kanban, as it stands and without repairs.
//
// Every name in it is untrusted: nothing outside the given file system is read, and no link or device.
// One bad file costs only itself, and whatever is left out is reported.
package kanban

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"agentboard/internal/backlog"
	"agentboard/internal/jsonfile"
	"agentboard/internal/mask"
)

// Where a project keeps its board.
const (
	Marker     = ".kanban"
	Config     = Marker + "/config.yaml"
	DefaultDir = "workspace/board"
	Lock       = ".daemon.lock" // in the board's folder
)

const (
	maxText = 4 << 20 // of a card, or another small file
	maxLog  = 256 << 20
)

// A Problem is a file, or a part of one, that was left out.
type Problem struct {
	File   string `json:"file"`
	Reason string `json:"reason"`
}

// A Board is what was found.
type Board struct {
	Records    []*backlog.Record // oldest first. Their files have no data; see [Board.Data]
	Unreadable []Problem         // cards
	Skipped    []Problem         // all else
	Events     int               // the readable ones, whether or not their cards are

	files fs.FS
	dir   string
	byID  map[string]*backlog.Record
}

// Configured returns the board's folder as a project's configuration names it, or "" if that names none.
func Configured(project fs.FS) (string, error) {
	text, err := readText(project, Config, maxText)
	var config struct {
		Dir string `yaml:"board_dir"`
	}
	if err != nil {
		return "", fmt.Errorf("read %s: %w", Config, err)
	} else if yaml.Unmarshal(text, &config) != nil {
		return "", fmt.Errorf("%s must be YAML, with a line such as board_dir: %s", Config, DefaultDir)
	} else if strings.TrimSpace(config.Dir) == "" {
		return "", nil
	}
	dir := path.Clean(strings.ReplaceAll(config.Dir, `\`, "/"))
	if !fs.ValidPath(dir) {
		return "", fmt.Errorf("%s names %.200q: %w", Config, config.Dir, ErrOutside)
	}
	return dir, nil
}

var blankDir = regexp.MustCompile(`(?m)^(board_dir[ \t]*:.*|\{\}[ \t]*)(\n|$)`)

// WithDefaultDir returns a configuration that names no folder, changed to name the default one.
func WithDefaultDir(config []byte) []byte {
	rest := bytes.TrimRight(blankDir.ReplaceAll(config, nil), "\n")
	return bytes.TrimPrefix(fmt.Appendf(rest, "\nboard_dir: %s\n", DefaultDir), []byte("\n"))
}

// ErrOutside says that a project's configuration points out of it.
var ErrOutside = errors.New("a board outside the project is only read if you give its own folder")

// Read returns the board in a folder, with its past. Its transcripts are beside that folder.
func Read(files fs.FS, dir string) (*Board, error) {
	b, err := ReadCards(files, dir)
	if err != nil {
		return nil, err
	}
	b.readEvents()
	b.readRaw()
	return b, nil
}

// ReadCards returns only a board's cards, with the claims and results that they have as runs.
func ReadCards(files fs.FS, dir string) (*Board, error) {
	b := &Board{files: files, dir: dir, byID: map[string]*backlog.Record{}}
	if info, err := fs.Stat(files, dir); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", dir)
	}
	var copies []func()
	for _, entry := range b.list(path.Join(dir, "cards")) {
		name := path.Join(dir, "cards", entry.Name())
		stem, isCard := strings.CutSuffix(entry.Name(), ".md")
		if !isCard || strings.HasPrefix(stem, "._") { // macOS leaves those on foreign disks
			continue
		}
		text, err := readText(files, name, maxText)
		var t backlog.Task
		if err == nil {
			t, err = parseCard(text, func(what string) { b.skip(name, "%s", what) })
		}
		if t.ID = cmp.Or(t.ID, stem); err != nil {
			b.Unreadable = append(b.Unreadable, Problem{name, err.Error()})
		} else if t.ID == stem {
			b.add(name, t)
		} else { // it must not displace the file that is named for the id
			copies = append(copies, func() { b.add(name, t) })
		}
	}
	for _, add := range copies {
		add()
	}
	slices.SortStableFunc(b.Records, func(x, y *backlog.Record) int { return x.Task.Created.Compare(y.Task.Created) })
	b.readRuntime()
	return b, nil
}

func (b *Board) add(name string, t backlog.Task) {
	if b.byID[t.ID] != nil {
		b.Unreadable = append(b.Unreadable, Problem{name, fmt.Sprintf("another card has the id %.80q", t.ID)})
		return
	}
	b.byID[t.ID] = &backlog.Record{Task: t}
	b.Records = append(b.Records, b.byID[t.ID])
}

func (b *Board) skip(name, format string, args ...any) {
	b.Skipped = append(b.Skipped, Problem{name, fmt.Sprintf(format, args...)})
}

// list returns what a folder holds. A board need not have any of its folders.
func (b *Board) list(dir string) []fs.DirEntry {
	info, err := fs.Stat(b.files, dir)
	var entries []fs.DirEntry
	if err == nil && !info.IsDir() { // opening a pipe would wait for ever
		err = errors.New("it is not a folder")
	} else if err == nil {
		entries, err = fs.ReadDir(b.files, dir)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		b.skip(dir, "%v", err)
	}
	return entries
}

// Data returns the content of one of a record's files. A saved text has its secrets masked, as the broker does for a transcript.
func (b *Board) Data(f *backlog.File) ([]byte, error) {
	if f.Kind == backlog.Transcript {
		return readText(b.files, f.ID, backlog.MaxFile)
	}
	data, err := read(b.files, f.ID, backlog.MaxFile)
	if utf8.Valid(data) && !bytes.ContainsRune(data, 0) {
		data = []byte(mask.Text(string(data)))
	}
	return data, err
}

func readText(files fs.FS, name string, limit int64) ([]byte, error) {
	data, err := read(files, name, limit)
	return jsonfile.Decode(data), err
}

func read(files fs.FS, name string, limit int64) ([]byte, error) {
	info, err := fs.Lstat(files, name)
	if err == nil {
		err = isPlain(info, limit)
	}
	if err != nil {
		return nil, err
	}
	file, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, limit))
}

func isPlain(info fs.FileInfo, limit int64) error {
	if !info.Mode().IsRegular() {
		return errors.New("it is a link, or otherwise not a plain file")
	} else if info.Size() > limit {
		return fmt.Errorf("it is larger than %d MiB", limit>>20)
	}
	return nil
}
