package host

import (
	"fmt"
	"path/filepath"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/disk"
	"agentboard/internal/patch"
)

// codexTools are named without their namespace, which Codex joins to some of them.
var codexTools = map[string]counterpart{
	"Bash":       {tool: "Bash"},
	"view_image": {"Read", map[string]string{"path": "file_path"}},

	"list_mcp_resources": {tool: "ListMcpResourcesTool"}, "list_mcp_resource_templates": {tool: "ListMcpResourcesTool"},
	"read_mcp_resource": {tool: "ReadMcpResourceTool"}, "tool_search": {tool: "ToolSearch"},

	"spawn_agent": {"Agent", map[string]string{"agent_type": "subagent_type"}},
	"send_input":  {tool: "SendMessage"}, "send_message": {tool: "SendMessage"}, "followup_task": {tool: "SendMessage"}, "resume_agent": {tool: "SendMessage"},
	"close_agent": {tool: "TaskStop"}, "interrupt_agent": {tool: "TaskStop"}, "wait_agent": {tool: "TaskOutput"},
	"list_agents": {tool: "ListAgents"}, "list_agent_models": {tool: "ListAgents"},

	"update_plan": {tool: "TodoWrite"}, "create_goal": {tool: "TaskCreate"}, "get_goal": {tool: "TaskGet"}, "update_goal": {tool: "TaskUpdate"},
	"request_user_input": {tool: "AskUserQuestion"}, "request_user_input_async": {tool: "AskUserQuestion"}, "send_message_to_user_async": {tool: "SendMessage"},
	"clocksleep": {tool: "ScheduleWakeup"}, "clockcurr_time": {tool: "ScheduleWakeup"},
}

func (e *event) fromCodex(u *use) (bool, error) {
	command, hasCommand := u.input.Get("command").(string)
	if e.fields.Get("tool_target_is_remote") == true {
		return false, nil // its paths are not this machine's
	}
	if text, dir, ok := patch.InCommand(command); ok && u.tool == "Bash" {
		u.becomePatch(text, u.locate(dir))
		return true, e.checkParents(text, u.dir)
	}
	switch {
	case u.tool == "apply_patch":
		u.becomePatch(command, u.dir)
		return true, e.checkParents(command, u.dir)
	case e.Event == permissionRequest && u.tool == "Bash" && hasCommand && !strings.HasPrefix(u.input.GetString("description"), "network-access"):
		u.input = object().Set("command", command) // as it came before, and may have been approved
	}
	c, known := codexTools[strings.TrimPrefix(strings.TrimPrefix(u.tool, "collaboration"), "multi_agent_v1")]
	if known {
		u.become(c)
		u.mapPaths(u.locate)
	}
	return known, nil
}

// checkParents fails for a name that goes up from a linked folder. Where that
// ends depends on whether Codex applies the patch itself or leaves it to a shell.
func (e *event) checkParents(text, dir string) error {
	resolve := disk.Files{}.Resolve
	for _, name := range patch.Named(text) {
		if e.Event == preToolUse && !filepath.IsAbs(name) && strings.Contains(name, "..") &&
			resolve(filepath.Join(dir, name)) != resolve(filepath.Join(resolve(dir), name)) {
			return fmt.Errorf("%.200q goes up from a linked folder, so it could be either of two files; give its whole path", name)
		}
	}
	return nil
}

// becomePatch gives a patch one form, whether it came by its tool or by the shell.
func (u *use) becomePatch(text, dir string) {
	u.tool, u.dir = call.Patch, dir
	u.input = object().Set("path", strings.Join(patch.Named(text), ", ")).Set("dir", dir).Set("patch", strings.TrimSpace(text))
}
