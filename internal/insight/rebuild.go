package insight

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/describe"
	"agentboard/internal/mask"
)

// What audit.Summary and audit.Detail keep of a call.
const (
	summaryKeys = 4
	detailWidth = 2000
	cutMark     = "…"
)

var detailKeys = []string{"command", "file_path", "notebook_path", "url", "pattern", "query", "path", "description"}

// rebuild returns a call's input from its entry, whether that is all of it, and
// otherwise whether something is missing that describing the call would read.
func rebuild(e *entry) (input canon.Value, whole bool, gap Gap) {
	if len(e.Input) > 0 {
		if payload, err := canon.Parse(e.Input); err == nil {
			return payload, true, ""
		}
	}
	fields, keys, sound := summaryFields(e)
	main := mainKey(e.Tool, keys)
	if main != "" && e.Detail != "" {
		fields.Set(main, e.Detail)
	}
	for _, guess := range []*canon.Object{fields, typed(fields)} {
		if canon.Hash(e.Tool, guess) == e.PayloadHash {
			return guess, true, ""
		}
	}

	// The keys are sorted, so one that is not shown comes after the last that is.
	seenAll := func(upTo string) bool { return sound && (len(keys) < summaryKeys || keys[len(keys)-1] >= upTo) }
	intact := func(key string) bool { return key == main && !isCut(e.Detail) || isPlain(fields.GetString(key)) }
	enough := true
	switch call.Family(e.Tool) {
	case "Bash", "Read", "Write", "Edit":
		if isCut(e.Detail) {
			gap = CutShort
		}
		// A Monitor may have no command, and then the detail is something else.
		enough = e.Detail != "" && (main != "command" || slices.Contains(keys, main))
		fields = new(canon.Object).Set(main, e.Detail) // a file's content could pass for more fields
	case "Grep", "Glob":
		enough = seenAll("path") && intact("path") && intact("glob")
	case "ExitWorktree":
		fields.Set("discard_changes", e.Destructive)
	default:
		enough = describe.IsHostTool(e.Tool) ||
			sound && len(keys) < summaryKeys && !slices.ContainsFunc(keys, func(key string) bool { return !intact(key) && namesFile(e.Tool, key) })
	}
	if !enough {
		gap = cmp.Or(gap, NoInput)
	}
	return fields, false, gap
}

// mainKey returns the field that an entry's detail holds.
func mainKey(tool string, keys []string) string {
	switch call.Family(tool) {
	case "Bash":
		return "command"
	case "Read", "Write", "Edit":
		return "file_path"
	case "Grep", "Glob":
		return "pattern"
	}
	if i := slices.IndexFunc(detailKeys, func(key string) bool { return slices.Contains(keys, key) }); i >= 0 {
		return detailKeys[i]
	}
	return ""
}

// summaryFields reads "Tool — a=1 · b=2". It is not sound if a value held the separator.
func summaryFields(e *entry) (fields *canon.Object, keys []string, sound bool) {
	fields = new(canon.Object)
	text, sound := strings.CutPrefix(e.Summary, e.Tool+" — ")
	if !sound {
		return fields, nil, e.Summary == e.Tool
	}
	for piece := range strings.SplitSeq(text, " · ") {
		key, value, ok := strings.Cut(piece, "=")
		if !ok || len(keys) > 0 && key <= keys[len(keys)-1] {
			return fields, keys, false
		}
		fields.Set(key, value)
		keys = append(keys, key)
	}
	return fields, keys, true
}

// typed reads as numbers and truth values the fields that look like them.
func typed(fields *canon.Object) *canon.Object {
	words := map[string]string{"True": "true", "False": "false", "None": "null"}
	guess := new(canon.Object)
	for key, value := range fields.All() {
		text, _ := value.(string)
		if parsed, err := canon.Parse([]byte(cmp.Or(words[text], text))); err == nil {
			value = parsed
		}
		guess.Set(key, value)
	}
	return guess
}

// isCut tells an ellipsis that the log added from one that an agent wrote.
// Masking can leave a text that was cut shorter than the limit.
func isCut(detail string) bool {
	return strings.HasSuffix(detail, cutMark) && (utf8.RuneCountInString(detail) > detailWidth || strings.Contains(detail, mask.Hidden))
}

// isPlain reports whether a value in a summary is a whole string, and not a list.
func isPlain(value string) bool {
	return !strings.HasSuffix(value, cutMark) && !strings.HasPrefix(value, "[") && !strings.Contains(value, mask.Hidden)
}

// namesFile reports whether the gate takes an unknown tool's field for a path.
func namesFile(tool, key string) bool {
	probe := call.Call{Tool: tool, Input: new(canon.Object).Set(key, "file")}
	return len(describe.Call(probe, describe.Env{Files: noFiles{}})[0].Paths) > 0
}

type noFiles struct{}

func (noFiles) Resolve(path string) string   { return path }
func (noFiles) Stat(string) call.FileKind    { return call.Missing }
func (noFiles) List(string) ([]string, bool) { return nil, false }
