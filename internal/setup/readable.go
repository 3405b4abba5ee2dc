package setup

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"agentboard/internal/jsonfile"
	"agentboard/internal/wire"
)

// ClaudeReads fails for a file of settings that agentboard can read, but that
// Claude Code leaves out whole.
func ClaudeReads(path string, data []byte) error {
	if jsonfile.Blank(data) || json.Valid(jsonfile.Decode(data)) {
		return nil
	}
	return fmt.Errorf("%s has comments or trailing commas, so Claude Code ignores all of it", path)
}

// Reads fails for a file of hooks that agentboard can read, but that the host
// leaves out. Codex then carries on without them, and the others do not start.
func (h Host) Reads(path string, data []byte) error {
	switch h.Name {
	case wire.Codex:
		if fault := codexFault(data); fault != "" {
			return fmt.Errorf("%s %s, so Codex skips all its hooks", path, fault)
		}
	case wire.Gemini:
		if !json.Valid(stringOrComment.ReplaceAll(data, []byte("$1"))) {
			return fmt.Errorf("%s has a trailing comma or a BOM, or is not UTF-8, so %s does not start", path, h.Title)
		}
	case wire.Crush:
		if !json.Valid(data) {
			return fmt.Errorf("%s %s, which %s needs", path, notPlain, h.Title)
		}
	}
	return nil
}

const notPlain = "is not plain JSON (UTF-8 with no BOM, comments or trailing commas)"

var stringOrComment = regexp.MustCompile(`(?s)("(?:\\.|[^"\\])*")|//[^\r\n]*|/\*.*?\*/`)

var (
	// codexEvents are those whose hooks Codex reads. It passes over any other.
	codexEvents = strings.Fields(`SessionStart UserPromptSubmit PreToolUse PermissionRequest PostToolUse PreCompact PostCompact
		SubagentStart SubagentStop Stop Interrupt SessionEnd`)
	codexTypes = []string{"command", "mcp_tool", "prompt", "agent"}
)

// codexFault says what Codex cannot read in its hooks.json. A slip in anyone's hook is enough.
func codexFault(data []byte) string {
	var keys, events map[string]json.RawMessage
	if !utf8.Valid(data) || json.Unmarshal(data, &keys) != nil {
		return notPlain
	}
	for key := range keys {
		if key != "hooks" && key != "description" {
			return "has the key " + jsonfile.Quote(key)
		}
	}
	_ = json.Unmarshal(keys["hooks"], &events) // Register refuses what is no object
	for _, event := range codexEvents {
		if text, listed := events[event]; listed {
			if fault := codexEventFault(text); fault != "" {
				return "has under " + event + " " + fault
			}
		}
	}
	return ""
}

func codexEventFault(text []byte) string {
	var groups []struct {
		Matcher string `json:"matcher"`
		Hooks   []struct {
			Type    string  `json:"type"`
			Command *string `json:"command"`
			Status  string  `json:"statusMessage"`
			Timeout uint64  `json:"timeout"`
			Async   bool    `json:"async"`
		} `json:"hooks"`
	}
	err := json.Unmarshal(text, &groups)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		want := map[reflect.Kind]string{reflect.String: "text", reflect.Uint64: "a whole number such as 30", reflect.Bool: "true or false"}
		return fmt.Sprintf("a value of %q that is not %s", strings.TrimPrefix(wrong.Field, "hooks."), cmp.Or(want[wrong.Type.Kind()], "a list of objects"))
	} else if err != nil || groups == nil {
		return "no list of objects"
	}
	for _, group := range groups {
		for _, hook := range group.Hooks {
			if !slices.Contains(codexTypes, hook.Type) {
				return fmt.Sprintf("a hook whose type is %s and not one of %s", jsonfile.Quote(hook.Type), strings.Join(codexTypes, ", "))
			} else if hook.Type == "command" && hook.Command == nil {
				return "a hook with no command"
			}
		}
	}
	return ""
}
