package host

import (
	"errors"
	"net/url"
	"path/filepath"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/disk"
)

var geminiSearch = map[string]string{"dir_path": "path", "include_pattern": "glob"}

var geminiTools = map[string]counterpart{
	"run_shell_command": {tool: "Bash"},
	"read_file":         {tool: "Read"}, "read_many_files": {tool: call.ReadMany},
	"write_file": {tool: "Write"}, "replace": {"Edit", map[string]string{"allow_multiple": "replace_all"}},
	"grep_search": {"Grep", geminiSearch}, "search_file_content": {"Grep", geminiSearch},
	"glob": {"Glob", geminiSearch}, "list_directory": {"Glob", geminiSearch},
	"google_web_search": {tool: "WebSearch"},

	"list_mcp_resources": {tool: "ListMcpResourcesTool"}, "read_mcp_resource": {tool: "ReadMcpResourceTool"},
	"invoke_agent": {"Agent", map[string]string{"agent_name": "subagent_type"}}, "complete_task": {tool: "StructuredOutput"},
	"activate_skill": {tool: "Skill"}, "get_internal_docs": {tool: "Skill"}, "ask_user": {tool: "AskUserQuestion"},
	"enter_plan_mode": {tool: "EnterPlanMode"}, "exit_plan_mode": {tool: "ExitPlanMode"},
	"list_background_processes": {tool: "TaskList"}, "read_background_output": {tool: "TaskOutput"},

	"write_todos": {tool: "TodoWrite"}, "update_topic": {tool: "TodoWrite"},
	"tracker_create_task": {tool: "TaskCreate"}, "tracker_get_task": {tool: "TaskGet"},
	"tracker_update_task": {tool: "TaskUpdate"}, "tracker_add_dependency": {tool: "TaskUpdate"},
	"tracker_list_tasks": {tool: "TaskList"}, "tracker_visualize": {tool: "TaskList"},
}

func (e *event) fromGemini(u *use) (bool, error) {
	if mcp, ok := e.fields.Get("mcp_context").(*canon.Object); ok {
		u.tool = mcpName(mcp.GetString("server_name"), mcp.GetString("tool_name"))
		return true, nil
	}
	if u.tool == "web_fetch" {
		return u.becomeFetch(), nil
	}
	c, known := geminiTools[u.tool]
	if !known {
		return false, nil
	}
	u.become(c)
	written := u.input.GetString("file_path")
	u.mapPaths(u.locateAsGemini)
	switch {
	case u.tool == "Bash":
		u.dir = u.locate(u.input.GetString("dir_path"))
	case u.tool == "Edit" && e.Event == preToolUse && !filepath.IsAbs(written) && u.input.GetString("old_string") != "" && !exists(u.locate(written)):
		return true, errors.New("file_path is not in the working folder, so Gemini CLI would guess at the file; give its whole path")
	}
	return true, nil
}

func mcpName(server, tool string) string { return "mcp__" + server + "__" + tool }

func exists(path string) bool { return disk.Files{}.Stat(path) != call.Missing }

// locateAsGemini follows the ways in which Gemini CLI forgives a model's paths.
func (u *use) locateAsGemini(name string) string {
	name = strings.ReplaceAll(name, "\x00", "")
	if first, _, _ := strings.Cut(name, "/"); strings.HasPrefix(name, "@") && !exists(u.locate(first)) {
		name = strings.TrimLeft(name[1:], `/\`)
	}
	if strings.HasPrefix(name, "~") {
		name = "./" + name
	}
	name = u.locate(strings.TrimPrefix(name, "file://"))
	if decoded, err := url.PathUnescape(name); err == nil {
		return filepath.Clean(decoded)
	}
	return name
}

// becomeFetch finds the address in a prompt. With several, a rule or a grant for
// one would let the others through, so the tool stays unknown.
func (u *use) becomeFetch() bool {
	var addresses []string
	for word := range strings.FieldsSeq(u.input.GetString("url") + " " + u.input.GetString("prompt")) {
		for range strings.Count(word, "://") {
			addresses = append(addresses, word)
		}
	}
	if len(addresses) != 1 {
		return false
	}
	u.tool = "WebFetch"
	u.input.Set("url", addresses[0])
	return true
}

// geminiDiff returns the change that a write or an edit reports.
func geminiDiff(result *canon.Object) string {
	shown, _ := result.Get("returnDisplay").(*canon.Object)
	if _, hunks, ok := strings.Cut(shown.GetString("fileDiff"), "\n@@"); ok {
		return "@@" + hunks
	}
	return ""
}
