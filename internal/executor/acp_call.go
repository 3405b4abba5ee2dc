package executor

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/coder/acp-go-sdk"
	"github.com/tidwall/gjson"

	"agentboard/internal/call"
	"agentboard/internal/patch"
)

// A toolCall is all that an ACP agent has said about one of its calls.
type toolCall struct {
	name, title string
	kind        acp.ToolKind
	input       json.RawMessage
	content     []acp.ToolCallContent
	locations   []acp.ToolCallLocation
	meta        json.RawMessage

	asked   *gateCall // what the gate was asked, if it was
	allowed bool
	// What its permission still covers, so that nobody approves twice.
	edits   []*acp.ToolCallContentDiff
	command *gateCall
}

func (t *toolCall) merge(u acp.ToolCallUpdate) {
	apply(&t.name, u.Name)
	apply(&t.title, u.Title)
	apply(&t.kind, u.Kind)
	apply(&t.input, u.RawInput)
	apply(&t.content, u.Content)
	apply(&t.locations, u.Locations)
	if meta, _ := u.Meta.Value(); len(meta) > 0 {
		t.meta, _ = json.Marshal(meta) // it was just decoded
	}
}

func apply[T any](field *T, change acp.Patch[T]) {
	if !change.IsUnset() {
		*field, _ = change.Value()
	}
}

// A gateCall is a call as Claude Code would have made it, which is how rules name calls.
type gateCall struct {
	tool  string
	input fields
	dir   string // "" for the job's
	// doubt says why it may do more than this says. Unless it is denied, a person is then asked.
	doubt string
}

func (g gateCall) fields(id, jobDir string) fields {
	return fields{"tool_name": g.tool, "tool_input": g.input, "tool_use_id": id, "cwd": from(jobDir, g.dir), "doubt": g.doubt}
}

func (g gateCall) onlyReads() bool { return call.Family(g.tool) == "Read" || g.tool == "Grep" }

const geminiDialect = "gemini-cli"

// translate says what the call would do. A title is prose that a model may have
// written, so it is never taken for a command but from an agent that is known to put it there.
func (t *toolCall) translate(dialect string) gateCall {
	var input fields
	if decoder := json.NewDecoder(strings.NewReader(string(t.input))); len(t.input) > 0 {
		decoder.UseNumber()
		_ = decoder.Decode(&input) // what is no object is shown as it is
	}
	text := func(key string) string { s, _ := input[key].(string); return s }
	paths, diffs := t.paths(), t.diffs()
	switch mcp := gjson.GetBytes(t.meta, "gemini-cli.mcp"); {
	case mcp.Exists():
		return t.opaque("mcp__"+mcp.Get("server_name").Str+"__"+mcp.Get("tool_name").Str, "the agent does not give this tool's arguments")
	case strings.HasPrefix(t.name, "mcp__") && input != nil:
		return gateCall{tool: t.name, input: input}
	case len(diffs) > 0 && slices.Contains([]acp.ToolKind{acp.ToolKindEdit, acp.ToolKindDelete}, t.kind):
		return t.asEdit(diffs, paths)
	case input["command"] != nil && slices.Contains([]acp.ToolKind{acp.ToolKindExecute, acp.ToolKindRead, acp.ToolKindSearch}, t.kind):
		return t.asCommand(input)
	case t.kind == acp.ToolKindExecute && dialect == geminiDialect && input == nil:
		return t.asGeminiCommand()
	case t.kind == acp.ToolKindRead && len(paths) == 1:
		return gateCall{tool: "Read", input: fields{"file_path": paths[0]}}
	case t.kind == acp.ToolKindSearch && len(paths) == 1:
		return gateCall{tool: "Grep", input: fields{"path": paths[0], "pattern": text("pattern"), "glob": text("glob")}}
	case t.kind == acp.ToolKindDelete && len(paths) > 0:
		return bash(commandLine(append([]string{"rm", "-r", "--"}, paths...)), "")
	case t.kind == acp.ToolKindMove && len(paths) == 2:
		// The protocol does not say which is the source.
		g := bash(commandLine(append([]string{"mv", "--"}, paths...)), "")
		g.doubt = "the agent does not say which way the file moves"
		return g
	case t.kind == acp.ToolKindEdit && len(paths) == 1:
		g := t.opaque("Edit", "the agent does not show the change")
		g.input["file_path"] = paths[0]
		return g
	case t.kind == acp.ToolKindFetch && text("url") != "":
		return gateCall{tool: "WebFetch", input: input}
	case cmp.Or(t.kind, acp.ToolKindOther) == acp.ToolKindOther && t.name != "" && input != nil && len(paths)+len(diffs) == 0:
		return gateCall{tool: "acp:" + t.name, input: input}
	}
	return t.opaque("acp:"+cmp.Or(t.name, string(t.kind), "other"), "the agent does not say exactly what this call does")
}

// opaque shows a person all that is known. Guards still hold for the paths in it.
func (t *toolCall) opaque(tool, doubt string) gateCall {
	input := fields{"title": t.title, "kind": t.kind}
	if paths := t.paths(); len(paths) > 0 {
		input["paths"] = paths
	}
	if len(t.input) > 0 {
		input["input"] = t.input
	}
	if len(t.content) > 0 {
		input["content"] = t.content
	}
	return gateCall{tool: tool, input: input, doubt: doubt}
}

func (t *toolCall) paths() (paths []string) {
	for _, place := range t.locations {
		if place.Path != "" && !slices.Contains(paths, place.Path) {
			paths = append(paths, place.Path)
		}
	}
	return paths
}

func (t *toolCall) diffs() (diffs []*acp.ToolCallContentDiff) {
	for _, item := range t.content {
		if item.Diff != nil {
			diffs = append(diffs, item.Diff)
		}
	}
	return diffs
}

func (t *toolCall) texts() (texts []string) {
	for _, item := range t.content {
		if item.Content != nil && item.Content.Content.Text != nil {
			texts = append(texts, item.Content.Content.Text.Text)
		}
	}
	return texts
}

func bash(command, dir string) gateCall {
	return gateCall{tool: "Bash", input: fields{"command": command}, dir: dir}
}

var plainWord = regexp.MustCompile(`^[\w./:@%+,-]+$`)

// commandLine returns the command that a shell would split into these words.
func commandLine(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if quoted[i] = word; !plainWord.MatchString(word) {
			quoted[i] = call.Quote(word)
		}
	}
	return strings.Join(quoted, " ")
}

var (
	folderArguments = []string{"cwd", "workdir", "dir_path", "working_dir", "directory"}
	// inertArguments do not change what a command does.
	inertArguments = []string{
		"description", "justification", "reason", "timeout", "timeout_ms", "run_in_background", "is_background",
		"call_id", "turn_id", "parsed_cmd", "proposed_execpolicy_amendment", "available_decisions",
	}
)

func (t *toolCall) asCommand(input fields) gateCall {
	command, isText := input["command"].(string)
	var argv struct{ Command []string }
	if !isText && json.Unmarshal(t.input, &argv) == nil {
		command = commandLine(argv.Command)
	}
	if command == "" {
		return t.opaque("Bash", "the agent's command cannot be read")
	}
	g := bash(command, "")
	for _, key := range slices.Sorted(maps.Keys(input)) {
		switch value, isText := input[key].(string); {
		case key == "command", input[key] == nil:
		case slices.Contains(folderArguments, key) && isText && g.dir == "":
			g.dir = value
		case key == "description":
			g.input[key] = value
		case !slices.Contains(inertArguments, key):
			g.input[key], g.doubt = input[key], "the command comes with arguments whose meaning is not known"
		}
	}
	return g
}

// geminiPlace matches the note that comes with a command of Gemini CLI. The model writes both the
// folder and the description, so with a bracket in either it is not known where the folder ends.
var geminiPlace = regexp.MustCompile(`^\[in ([^\]]+)\](?: \([^\]]*\))?(?: \[background\])?$`)

func (t *toolCall) asGeminiCommand() gateCall {
	g, note := bash(t.title, ""), strings.Join(t.texts(), "\n")
	if place := geminiPlace.FindStringSubmatch(note); place != nil {
		g.dir = place[1]
	} else if !strings.HasPrefix(note, "[current working directory ") {
		g.doubt = "the agent does not say clearly where the command runs"
	}
	g.input["description"] = note
	return g
}

func (t *toolCall) asEdit(diffs []*acp.ToolCallContentDiff, paths []string) (g gateCall) {
	var names []string
	lines := []string{"*** Begin Patch"}
	for _, d := range diffs {
		before := *cmp.Or(d.OldText, new(string))
		meta, _ := json.Marshal(d.Meta) // it was just decoded
		if names = append(names, d.Path); d.Path == "" || d.Path != strings.TrimSpace(d.Path) || strings.ContainsAny(d.Path, "\r\n") {
			return t.opaque("acp:edit", "the name of a file cannot be read")
		}
		switch {
		case t.kind == acp.ToolKindDelete, gjson.GetBytes(meta, "kind").Str == "delete":
			g, lines = gateCall{}, append(lines, string(patch.Delete)+d.Path)
		case before == "":
			g = gateCall{tool: "Write", input: fields{"file_path": d.Path, "content": d.NewText}}
			lines = append(lines, string(patch.Add)+d.Path, "+"+strings.ReplaceAll(strings.TrimSuffix(d.NewText, "\n"), "\n", "\n+"))
		default:
			g = gateCall{tool: "Edit", input: fields{"file_path": d.Path, "old_string": before, "new_string": d.NewText}}
			lines = append(append(lines, string(patch.Update)+d.Path), hunks(before, d.NewText)...)
		}
	}
	if len(diffs) > 1 || g.tool == "" {
		g = gateCall{tool: call.Patch, input: fields{"path": strings.Join(names, ", "), "patch": strings.Join(append(lines, "*** End Patch"), "\n")}}
	} else if gjson.GetBytes(t.input, "replace_all").Bool() {
		g.input["replace_all"] = true
	}
	if slices.ContainsFunc(paths, func(path string) bool { return !slices.Contains(names, path) }) {
		g.input["paths"], g.doubt = paths, "the call names a file whose change it does not show"
	}
	return g
}

// hunks returns a change as the lines of a patch.
func hunks(before, after string) (lines []string) {
	for line := range strings.Lines(udiff.Unified("", "", before, after)) {
		if strings.HasPrefix(line, "@@") {
			lines = append(lines, "@@")
		} else if len(lines) > 0 && line[0] != '\\' {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
	}
	return lines
}
