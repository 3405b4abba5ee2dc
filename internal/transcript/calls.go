package transcript

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"hash/maphash"
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
)

// maxCallLine is the most that a hook accepts. A longer line is passed over.
const maxCallLine = 64 << 20

// A ToolCall is one call that a transcript holds.
type ToolCall struct {
	call.Call
	ID      string
	Session string
	Time    time.Time
}

// ProjectsDir returns the folder in which Claude Code keeps its transcripts.
func ProjectsDir(getenv func(string) string) string {
	return filepath.Join(cmp.Or(getenv("CLAUDE_CONFIG_DIR"), filepath.Join(getenv("HOME"), ".claude")), "projects")
}

// Calls yields the tool calls of the transcripts under root, which may also be
// one file. A session's calls come together and in order of time, its subagents'
// among them. Files last written before since are not opened.
//
// An error is about one line or one file, and more calls may follow it. Each id
// is yielded once, since a resumed session repeats its past; for that a hash of
// every id is kept.
func Calls(root string, since time.Time) iter.Seq2[ToolCall, error] {
	return func(yield func(ToolCall, error) bool) {
		seed, seen := maphash.MakeSeed(), make(map[uint64]struct{})
		once := func(c ToolCall, err error) bool {
			if err == nil && c.ID != "" {
				id := maphash.String(seed, c.ID)
				if _, repeated := seen[id]; repeated {
					return true
				}
				seen[id] = struct{}{}
			}
			return yield(c, err)
		}
		var files []string
		more := true
		walkCallFiles(root, since, func(path string, err error) bool {
			if err != nil {
				more = yield(ToolCall{}, err)
				return more
			}
			if len(files) > 0 && mainFileOf(files[0]) != mainFileOf(path) {
				more, files = mergeCalls(files, once), nil
			}
			files = append(files, path)
			return more
		})
		if more && len(files) > 0 {
			mergeCalls(files, once)
		}
	}
}

// walkCallFiles goes by name, which puts a session's folder just before its file.
func walkCallFiles(root string, since time.Time, visit func(string, error) bool) {
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		root = resolved
	}
	_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error { // visit gets the errors
		if err == nil {
			if filepath.Ext(path) != ".jsonl" && path != root {
				return nil
			}
			var info fs.FileInfo
			if info, err = os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.ModTime().Before(since)) {
				return nil
			}
		}
		if !visit(path, err) {
			return filepath.SkipAll
		}
		return nil
	})
}

// mainFileOf returns the main transcript of the session that a file belongs to.
func mainFileOf(path string) string {
	if i := strings.LastIndex(path, "/subagents/"); i >= 0 && strings.HasPrefix(filepath.Base(path), "agent-") {
		return path[:i] + ".jsonl"
	}
	return path
}

// A callCursor is a place in one file.
type callCursor struct {
	path string
	head ToolCall // until the file is opened, only the time at which it starts
	next func() (ToolCall, error, bool)
	stop func()
}

// mergeCalls yields the calls of one session's files. It opens each only when
// its time comes, so a session of many subagents holds few files open.
func mergeCalls(files []string, yield func(ToolCall, error) bool) bool {
	project := firstLineOf(mainFileOf(files[0])).Cwd
	var cursors []*callCursor
	for _, path := range files {
		cursors = append(cursors, &callCursor{path: path, head: ToolCall{Time: firstLineOf(path).time()}, stop: func() {}})
	}
	defer func() {
		for _, c := range cursors {
			c.stop()
		}
	}()
	for len(cursors) > 0 {
		first := slices.MinFunc(cursors, func(a, b *callCursor) int { return a.head.Time.Compare(b.head.Time) })
		if first.next == nil {
			first.next, first.stop = iter.Pull2(callsOfFile(first.path, project))
		} else if !yield(first.head, nil) {
			return false
		}
		head, err, ok := first.next()
		for ; err != nil; head, err, ok = first.next() {
			if !yield(ToolCall{}, err) {
				return false
			}
		}
		if first.head = head; !ok {
			cursors = slices.DeleteFunc(cursors, func(c *callCursor) bool { return c == first })
		}
	}
	return true
}

// A callLine is the part of a transcript's line that bears on tool calls.
type callLine struct {
	Type, Cwd, SessionID, Timestamp string
	Message                         struct{ Content json.RawMessage }
}

func (l callLine) time() time.Time {
	t, _ := time.Parse(time.RFC3339, l.Timestamp) // a line with no time counts as old
	return t
}

// firstLineOf returns a file's first line with a folder. For a main transcript
// that is the project, which no line names otherwise.
func firstLineOf(path string) callLine {
	for text, err := range callLines(path) {
		var line callLine
		if err == nil && json.Unmarshal(text, &line) == nil && filepath.IsAbs(line.Cwd) {
			return line
		}
	}
	return callLine{}
}

func callsOfFile(path, project string) iter.Seq2[ToolCall, error] {
	return func(yield func(ToolCall, error) bool) {
		meta, _ := ReadMeta(path) // a main thread has none
		common := call.Call{Project: cmp.Or(project, firstLineOf(path).Cwd), AgentType: meta.AgentType}
		number := 0
		for text, err := range callLines(path) {
			var calls []ToolCall
			if number++; err == nil && bytes.Contains(text, []byte(`"tool_use"`)) {
				calls, err = callsOfLine(text, common)
			}
			if err != nil && !yield(ToolCall{}, fmt.Errorf("%s:%d: %w", path, number, err)) {
				return
			}
			for _, c := range calls {
				if !yield(c, nil) {
					return
				}
			}
		}
	}
}

func callsOfLine(text []byte, common call.Call) (calls []ToolCall, err error) {
	var line callLine
	err = json.Unmarshal(text, &line)
	if _, torn := errors.AsType[*json.SyntaxError](err); !torn && line.Type != "assistant" {
		return nil, nil // other kinds of line have shapes of their own
	}
	if err != nil || !bytes.HasPrefix(line.Message.Content, []byte("[")) {
		return nil, err
	}
	var blocks []struct {
		Type, ID, Name string
		Input          json.RawMessage
	}
	if err := json.Unmarshal(line.Message.Content, &blocks); err != nil {
		return nil, err
	}
	if filepath.IsAbs(line.Cwd) {
		common.Cwd = filepath.Clean(line.Cwd)
	}
	for _, block := range blocks {
		if block.Type != "tool_use" {
			continue
		}
		input, unread := canon.Parse(block.Input)
		if unread != nil {
			err = fmt.Errorf("read a tool's input: %w", unread)
			continue
		}
		common.Tool, common.Input = block.Name, input
		calls = append(calls, ToolCall{common, block.ID, line.SessionID, line.time()})
	}
	return calls, err
}

var errLongLine = fmt.Errorf("the line is longer than %d MiB", maxCallLine>>20)

// callLines yields a file's lines, each valid until the next. Unlike a
// bufio.Scanner, it goes on after one that is too long.
func callLines(path string) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		f, err := os.Open(path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer f.Close()
		reader := bufio.NewReaderSize(f, 64<<10)
		var line []byte
		for length, more := 0, true; more; {
			chunk, err := reader.ReadSlice('\n')
			if length += len(chunk); length <= maxCallLine {
				line = append(line, chunk...)
			}
			switch {
			case errors.Is(err, bufio.ErrBufferFull):
				continue
			case err != nil && !errors.Is(err, io.EOF):
				yield(nil, err)
			case length > maxCallLine:
				more = yield(nil, errLongLine)
			case length > 0:
				more = yield(bytes.TrimPrefix(line, []byte("\uFEFF")), nil)
			}
			line, length, more = line[:0], 0, more && err == nil
		}
	}
}
