package evidence

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"agentboard/internal/call"
	"agentboard/internal/disk"
)

// maxCompared is the largest text that is diffed. A larger one is shown whole.
const maxCompared = 2 << 20

// fileChange returns the evidence on a Write, an Edit or a patch, and the fields that it covers.
func fileChange(c call.Call) ([]Item, []string) {
	fields := c.Fields()
	path := fields.GetString("file_path")
	content, isWrite := fields.Get("content").(string)
	old, hasOld := fields.Get("old_string").(string)
	replacement, hasNew := fields.Get("new_string").(string)
	switch {
	case c.Tool == call.Patch:
		return patched(c), []string{"patch", "dir", "path"}
	case path == "":
	case c.Tool == "MultiEdit":
		return editedInTurn(c, path), []string{"file_path"}
	case c.Tool == "Write" && isWrite:
		return written(c, path, content), []string{"file_path", "content"}
	case c.Tool == "Edit" && hasOld && hasNew:
		covered := []string{"file_path", "old_string", "new_string"}
		all := fields.Get("replace_all") == true
		if fields.Get("replace_all") == false {
			covered = append(covered, "replace_all")
		}
		return edited(c, path, old, replacement, all), covered
	}
	return nil, nil
}

func written(c call.Call, path, content string) []Item {
	switch before, err := read(c, path); {
	case errors.Is(err, fs.ErrNotExist):
		return []Item{compare(path+" (new file)", "", content)}
	case err != nil:
		return []Item{{Kind: Text, Label: path + " (its whole new content; " + err.Error() + ")", Text: content}}
	default:
		return []Item{compare(path, before, content)}
	}
}

func edited(c call.Call, path, old, replacement string, all bool) []Item {
	before, err := read(c, path)
	count := strings.Count(before, old)
	if err == nil && old != "" && (count == 1 || all && count > 1) && count*len(replacement) <= maxCompared {
		if item := compare(path, before, strings.ReplaceAll(before, old, replacement)); item.Kind == Diff {
			return []Item{item}
		}
	}
	return []Item{
		{Kind: Text, Label: path + " (text to replace)", Text: old},
		{Kind: Text, Label: path + " (replacement)", Text: replacement},
	}
}

func compare(label, before, after string) Item {
	if len(after) > maxCompared {
		return Item{Kind: Text, Label: label + " (its whole new content)", Text: after}
	}
	diff, err := udiff.ToUnified("before", "after", before, udiff.Lines(before, after), udiff.DefaultContextLines)
	if err != nil || diff == "" {
		return Item{Kind: Text, Label: label + " (its whole new content)", Text: after}
	}
	return Item{Kind: Diff, Label: label, Text: strings.TrimPrefix(diff, "--- before\n+++ after\n")}
}

var (
	errNotCompared = errors.New("the file as it is now cannot be compared")
	errElsewhere   = errors.New("the file is on another machine")
)

func read(c call.Call, path string) (string, error) {
	if c.Elsewhere {
		return "", errElsewhere
	}
	if !filepath.IsAbs(path) {
		if c.Cwd == "" {
			return "", errNotCompared
		}
		path = filepath.Join(c.Cwd, path)
	}
	data, err := disk.ReadFile(path, maxCompared)
	if errors.Is(err, fs.ErrNotExist) {
		return "", err
	} else if err != nil || !utf8.Valid(data) {
		return "", errNotCompared
	}
	return string(data), nil
}
