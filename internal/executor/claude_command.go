package executor

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"agentboard"
	"agentboard/internal/backlog"
	"agentboard/internal/disk"
	"agentboard/internal/endpoint"
	"agentboard/internal/home"
	"agentboard/internal/jsonfile"
	"agentboard/internal/project"
)

// pluginName is that of the installed plugin too, which Claude Code then leaves out, so no hook runs twice.
const pluginName = "agent-board"

// unusedTools need a person at a terminal, leave the work folder, or outlast the run.
const unusedTools = "AskUserQuestion,EnterPlanMode,ExitPlanMode,EnterWorktree,ExitWorktree,CronCreate,CronDelete,ScheduleWakeup,RemoteTrigger"

// ofAnotherSession are in the worker's environment if an operator or an agent has started it.
var ofAnotherSession = []string{
	endpoint.OperatorVariable, "CLAUDECODE", "CLAUDE_PID", "CLAUDE_PROJECT_DIR", "CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SESSION_ID", "CLAUDE_CODE_SESSION_ATTENDED",
}

func (c Claude) command(job Job) (*exec.Cmd, error) {
	plugin, err := c.plugin()
	if err != nil {
		return nil, err
	}
	permissions, err := projectPermissions(job.Dir)
	if err != nil {
		return nil, err
	}
	// Or else it would prompt before reading the project's own checkout from a worktree.
	permissions["additionalDirectories"] = []string{project.Find(job.Dir).Main}
	pinned := map[string]string{
		home.Variable: string(c.Home), backlog.RunVariable: job.Session,
		// Either of these turns hooks off.
		"CLAUDE_CODE_SIMPLE": "", "CLAUDE_CODE_SAFE_MODE": "",
		// Or else @name in a task's text would have that file read, with no call for the gate to see.
		"CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
		// Or else a turn could end before its subagents, and one that waits for a person be cut off.
		"CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1",
		// Its memory is outside the work folder.
		"CLAUDE_CODE_DISABLE_AUTO_MEMORY": "1",
	}
	// These outrank the user's settings, also if those change during the run.
	settings, _ := json.Marshal(map[string]any{ // only text
		"disableAllHooks": false, "enabledPlugins": map[string]bool{pluginName + "@inline": true}, "env": pinned, "permissions": permissions,
	})
	args := []string{
		"--print", "--verbose", "--input-format=stream-json", "--output-format=stream-json", "--include-hook-events",
		"--session-id=" + job.Session, "--permission-mode=default", "--plugin-dir=" + plugin, "--settings=" + string(settings),
		// A headless session would start a repository's hooks and MCP servers, and take its allow rules, with nobody asked.
		"--setting-sources=user",
		"--disallowed-tools=" + unusedTools, "--append-system-prompt=" + job.Instructions, "--json-schema=" + string(job.Schema),
	}
	if job.Role == routerRole {
		args = append(args, "--tools=", "--strict-mcp-config")
	}
	if job.Model != "" {
		args = append(args, "--model="+job.Model)
	}
	if job.MaxTurns > 0 {
		args = append(args, "--max-turns="+strconv.Itoa(job.MaxTurns))
	}
	if job.BudgetUSD > 0 {
		args = append(args, "--max-budget-usd="+strconv.FormatFloat(job.BudgetUSD, 'f', -1, 64))
	}

	if len(c.Command) == 0 {
		c.Command = []string{"claude"}
	}
	cmd := exec.Command(c.Command[0], slices.Concat(c.Command[1:], args)...)
	cmd.Dir, cmd.Env = job.Dir, slices.DeleteFunc(slices.Clone(job.Env), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(ofAnotherSession, name)
	})
	cmd.Env = append(cmd.Env, "PWD="+job.Dir)
	for _, name := range slices.Sorted(maps.Keys(pinned)) {
		cmd.Env = append(cmd.Env, name+"="+pinned[name])
	}
	return cmd, nil
}

// plugin writes a plugin that has only our hooks, and returns its folder. That is in the home,
// which is closed to agents, and is named after its content, so that workers of two releases can share one.
func (c Claude) plugin() (string, error) {
	self, _ := os.Executable() // without it, the hook is not found
	hook := cmp.Or(c.Hook, filepath.Join(filepath.Dir(disk.Files{}.Resolve(self)), "agentboard-hook"))
	if _, err := exec.LookPath(hook); err != nil {
		return "", backlog.Fail(backlog.Configuration, "no agent is started without the gate, and its hook cannot be run: %v; install agentboard-hook beside agentboard", err)
	}
	var file struct {
		Hooks map[string][]struct {
			Matcher string           `json:"matcher,omitempty"`
			Hooks   []map[string]any `json:"hooks"`
		} `json:"hooks"`
	}
	if err := json.Unmarshal(agentboard.Hooks, &file); err != nil {
		return "", err
	}
	for event, groups := range file.Hooks {
		maps.Copy(groups[0].Hooks[0], map[string]any{"command": hook, "args": []string{event}})
	}
	hooks, _ := json.Marshal(file) // it has just been decoded
	sum := sha256.Sum256(hooks)
	dir := filepath.Join(c.Home.Plugins(), fmt.Sprintf("%x", sum[:8]))
	for name, data := range map[string][]byte{"hooks/hooks.json": hooks, ".claude-plugin/plugin.json": []byte(`{"name": "` + pluginName + `"}`)} {
		path := filepath.Join(dir, name)
		if old, _ := os.ReadFile(path); slices.Equal(old, data) {
			continue
		}
		if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), disk.WriteFile(path, data, 0o600)); err != nil {
			return "", fmt.Errorf("write the hooks: %w", err)
		}
	}
	return dir, nil
}

// fromProjectRoot finds a rule whose path starts at the project that it was written for.
var fromProjectRoot = regexp.MustCompile(`^(Read|Edit|Write)\(/([^/].*)$`)

// projectPermissions returns the only part of a repository's Claude Code settings that a run
// takes, since it can only tighten: the rules that deny and ask.
func projectPermissions(dir string) (map[string][]string, error) {
	p, rules := project.Find(dir), map[string][]string{}
	for _, root := range slices.Compact([]string{p.Main, p.Root}) {
		for _, name := range []string{"settings.json", "settings.local.json"} {
			path := filepath.Join(root, ".claude", name)
			if info, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
				continue
			}
			var file struct{ Permissions struct{ Deny, Ask []string } }
			data, err := os.ReadFile(path)
			if err == nil && !jsonfile.Blank(data) {
				err = json.Unmarshal(jsonfile.Decode(data), &file)
			}
			if err != nil {
				return nil, backlog.Fail(backlog.Configuration, "what %s denies is not known: %v; mend the file", path, err)
			}
			for kind, list := range map[string][]string{"deny": file.Permissions.Deny, "ask": file.Permissions.Ask} {
				for _, rule := range list {
					if found := fromProjectRoot.FindStringSubmatch(rule); found != nil {
						rules[kind] = append(rules[kind], found[1]+"(/"+p.Main+"/"+found[2])
						rule = found[1] + "(/" + p.Root + "/" + found[2]
					}
					rules[kind] = append(rules[kind], rule)
				}
				rules[kind] = slices.Compact(slices.Sorted(slices.Values(rules[kind])))
			}
		}
	}
	maps.DeleteFunc(rules, func(_ string, list []string) bool { return len(list) == 0 })
	return rules, nil
}
