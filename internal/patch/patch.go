// Package patch reads the format of Codex's apply_patch tool:
//
//	*** Begin Patch
//	*** Add File: new.txt
//	+a line
//	*** Update File: old.txt
//	*** Move to: moved.txt
//	@@ a line above the change
//	-before
//	+after
//	*** Delete File: gone.txt
//	*** End Patch
//
// A patch that [Parse] accepts touches no file but those it returns. It refuses
// what releases of Codex read in different ways.
package patch

import (
	"errors"
	"fmt"
	"strings"
)

// An Action is what a patch does to a file, spelled as its header.
type Action string

// The actions.
const (
	Add    Action = "*** Add File: "
	Update Action = "*** Update File: "
	Delete Action = "*** Delete File: "
	move   Action = "*** Move to: "
)

const (
	begin     = "*** Begin Patch"
	end       = "*** End Patch"
	endOfFile = "*** End of File"

	maxFiles = 1000
)

// A File is one file's part of a patch.
type File struct {
	Action       Action
	Path, MoveTo string
	Lines        []string // each starts with +, -, a space or @@
}

// Parse returns the files of a patch, which are at least one.
func Parse(text string) ([]File, error) {
	lines := strings.Split(strings.TrimSpace(text), "\n")
	if len(lines) < 3 || strings.TrimSpace(lines[0]) != begin || strings.TrimSpace(lines[len(lines)-1]) != end {
		return nil, fmt.Errorf("it must start with %q, name a file and end with %q", begin, end)
	}
	var files []File
	for i, line := range lines[1 : len(lines)-1] {
		var err error
		if files, err = take(files, strings.TrimSuffix(line, "\r")); err != nil {
			return nil, fmt.Errorf("line %d %w", i+2, err)
		}
	}
	return files, nil
}

func take(files []File, line string) ([]File, error) {
	action, name := header(line)
	switch {
	case action != "" && !strings.HasPrefix(line, string(action)):
		return nil, errors.New("may be a header or a line of the file")
	case action != "" && action != move && len(files) == maxFiles:
		return nil, fmt.Errorf("names a file beyond the first %d", maxFiles)
	case action != "" && action != move:
		return append(files, File{Action: action, Path: name}), nil
	case len(files) == 0:
		return nil, errors.New("names no file")
	}
	switch f := &files[len(files)-1]; {
	case f.Action == Update && action == move && f.MoveTo == "" && f.Lines == nil:
		if name != line[len(move):] {
			return nil, errors.New("ends in a space, which may be a part of the name")
		}
		f.MoveTo = name
	case f.Action == Update && strings.TrimSpace(line) == endOfFile && line[0] != ' ':
	case f.Action == Update && line == "":
		f.Lines = append(f.Lines, " ")
	case f.Action != Delete && strings.HasPrefix(line, "+"),
		f.Action == Update && (line[0] == '-' || line[0] == ' ' || strings.HasPrefix(line, "@@")):
		f.Lines = append(f.Lines, line)
	default:
		return nil, errors.New("is neither a header nor a change")
	}
	return files, nil
}

func header(line string) (Action, string) {
	for _, action := range []Action{Add, Update, Delete, move} {
		if name, ok := strings.CutPrefix(strings.TrimSpace(line), string(action)); ok {
			return action, name
		}
	}
	return "", ""
}

// Named returns the files that any text seems to patch, be it no valid patch.
func Named(text string) (names []string) {
	for line := range strings.Lines(text) {
		if action, name := header(line); action != "" && len(names) < maxFiles {
			names = append(names, name)
		}
	}
	return names
}

// Side returns the text that the lines show before the change, for '-', or after it, for '+'.
func (f File) Side(sign byte) string {
	var text strings.Builder
	for _, line := range f.Lines {
		if line[0] == sign || line[0] == ' ' {
			text.WriteString(line[1:] + "\n")
		}
	}
	return text.String()
}

// Diff returns the change as a unified diff. A patch has no line numbers, so they
// are found in the file's text, which is that before the change, for '-', or after
// it, for '+'. If they cannot all be, numbered is false.
func (f File) Diff(text string, sign byte) (diff string, numbered bool) {
	var out strings.Builder
	text, numbered = "\n"+strings.ReplaceAll(text, "\r\n", "\n")+"\n", true
	at, line, grown := 0, 1, 0 // at is the newline before line
	seek := func(lines string) bool {
		i := strings.Index(text[at:], lines)
		if i >= 0 {
			at, line = at+i, line+strings.Count(text[at:at+i], "\n")
		}
		return i >= 0
	}
	for _, h := range f.hunks() {
		before, after := strings.Count(h.Side('-'), "\n"), strings.Count(h.Side('+'), "\n")
		// Searching stops at the first miss, so the work stays linear.
		numbered = numbered && seek(strings.TrimSpace(h.heading)) && (f.Action == Add || h.Side(sign) != "" && seek("\n"+h.Side(sign)))
		old, fresh := line, line+grown
		if sign == '+' {
			old, fresh = max(line-grown, 0), line
		}
		fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@%s\n", old, before, max(fresh, 0), after, h.heading)
		for _, l := range h.Lines {
			out.WriteString(l + "\n")
		}
		grown += after - before
	}
	return out.String(), numbered
}

type hunk struct {
	File
	heading string // a line somewhere above it
}

func (f File) hunks() (hunks []hunk) {
	for _, line := range f.Lines {
		if heading, ok := strings.CutPrefix(line, "@@"); ok {
			hunks = append(hunks, hunk{heading: heading})
			continue
		} else if hunks == nil {
			hunks = []hunk{{}}
		}
		last := &hunks[len(hunks)-1]
		last.Lines = append(last.Lines, line)
	}
	return hunks
}
