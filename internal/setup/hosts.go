package setup

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"mvdan.cc/sh/v3/shell"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/jsonedit"
	"agentboard/internal/wire"
)

// A Host is a coding agent other than Claude Code, whose hooks are registered
// in a file of the user's.
type Host struct {
	Name, Title string
	// File returns that file.
	File func(getenv func(string) string) string
	// Advice is what the user must still do, or know.
	Advice []string

	events []hostEvent
	// entry returns a hook in the host's form.
	entry func(command string, timeout time.Duration) map[string]any
	// grouped says that an event lists groups of hooks, and not hooks.
	grouped bool
	// prelude is run by the host's own shell.
	prelude string
}

// A hostEvent is one of a host's events, with Claude Code's name for it.
type hostEvent struct {
	own, as string
	timeout time.Duration
}

const (
	gateEvent = "PreToolUse"
	// A host runs the call when its hook times out, so this is far beyond the gate's
	// longest waits together, and just within what a JavaScript timer can hold.
	never = 20 * 24 * time.Hour
	// atExit is the most that Codex gives a hook as it stops.
	atExit = 3 * time.Second
)

// Hosts are the hosts that can be set up.
var Hosts = []Host{
	{
		Name: wire.Codex, Title: "Codex CLI", grouped: true,
		File: func(getenv func(string) string) string {
			return filepath.Join(cmp.Or(getenv("CODEX_HOME"), filepath.Join(getenv("HOME"), ".codex")), "hooks.json")
		},
		Advice: []string{"Start codex, type /hooks and trust agentboard's hooks. Until you do, Codex skips them and nothing is gated."},
		events: []hostEvent{
			{"SessionStart", "SessionStart", time.Minute}, {"UserPromptSubmit", "UserPromptSubmit", time.Minute},
			{"PreToolUse", gateEvent, never}, {"PermissionRequest", "PermissionRequest", never}, {"PostToolUse", "PostToolUse", time.Minute},
			{"SubagentStart", "SubagentStart", time.Minute}, {"SubagentStop", "SubagentStop", time.Minute},
			{"Stop", "Stop", time.Minute}, {"Interrupt", "Stop", atExit}, {"SessionEnd", "SessionEnd", atExit},
		},
		entry: func(command string, timeout time.Duration) map[string]any {
			hook := map[string]any{"type": "command", "command": command, "timeout": int64(timeout.Seconds())}
			if strings.Contains(command, gateEvent) {
				hook["statusMessage"], hook["onFailure"] = "Waiting for agentboard", "block"
			}
			return hook
		},
	},
	{
		Name: wire.Crush, Title: "Crush",
		File: func(getenv func(string) string) string {
			config := cmp.Or(getenv("XDG_CONFIG_HOME"), filepath.Join(getenv("HOME"), ".config"))
			return filepath.Join(cmp.Or(getenv("CRUSH_GLOBAL_CONFIG"), filepath.Join(config, "crush")), "crush.json")
		},
		Advice: []string{"Restart Crush, and check that its first tool call shows on the board. One before 0.63 has no hooks, and runs ungated."},
		events: []hostEvent{{"PreToolUse", gateEvent, never}},
		// These hold the model's own text. Too much of it, and no program could be started.
		prelude: "export CRUSH_TOOL_INPUT_COMMAND= CRUSH_TOOL_INPUT_FILE_PATH=; ",
		entry: func(command string, timeout time.Duration) map[string]any {
			return map[string]any{"name": "agentboard", "command": command, "timeout": int64(timeout.Seconds())}
		},
	},
	{
		Name: wire.Gemini, Title: "Gemini CLI", grouped: true,
		File: func(getenv func(string) string) string {
			return filepath.Join(cmp.Or(getenv("GEMINI_CLI_HOME"), getenv("HOME")), ".gemini", "settings.json")
		},
		Advice: []string{
			"Restart gemini. It runs hooks only in folders that you have trusted in it.",
			"Its own prompt still follows an approval on the board. Start it with --yolo to be asked once.",
		},
		events: []hostEvent{
			{"SessionStart", "SessionStart", time.Minute}, {"BeforeAgent", "UserPromptSubmit", time.Minute},
			{"BeforeTool", gateEvent, never}, {"AfterTool", "PostToolUse", time.Minute},
			{"AfterAgent", "Stop", time.Minute}, {"SessionEnd", "SessionEnd", time.Minute},
		},
		entry: func(command string, timeout time.Duration) map[string]any {
			return map[string]any{"name": "agentboard", "type": "command", "command": command, "timeout": timeout.Milliseconds()}
		},
	},
}

// HostNames lists the names of [Hosts].
func HostNames() (names []string) {
	for _, h := range Hosts {
		names = append(names, h.Name)
	}
	return names
}

// FindHost returns the host of a name.
func FindHost(name string) (Host, error) {
	if i := slices.Index(HostNames(), strings.TrimSuffix(strings.ToLower(name), "-cli")); i >= 0 {
		return Hosts[i], nil
	}
	return Host{}, fmt.Errorf("unknown host %q; use %s. Claude Code needs only the plugin", name, strings.Join(HostNames(), ", "))
}

// command returns what the host runs. Every host lets a call go ahead when its
// hook fails, unless with status 2 and a reason; after any other event, status 2
// would block a prompt or force another turn. The host's shell may be any, so the
// script is for sh.
func (h Host) command(hook, event string) string {
	onFailure := "true"
	if event == gateEvent {
		onFailure = `{ echo "agentboard could not run, so this call is refused. The user can run agentboard doctor, or take this hook out of the settings of ` +
			h.Title + `." >&2; exit 2; }`
	}
	return h.prelude + "/bin/sh -c " + call.Quote(`"$0" --host `+h.Name+" "+event+" || "+onFailure) + " " + call.Quote(hook)
}

func (h Host) commandOf(entry canon.Value) (command string, ours bool) {
	fields, _ := entry.(*canon.Object)
	command = fields.GetString("command")
	return command, strings.Contains(command, "agentboard-hook") && strings.Contains(command, " --host "+h.Name+" ")
}

// lists returns the paths of the lists of hooks that an event has.
func (h Host) lists(doc *jsonedit.Doc, event string) (paths [][]string) {
	if !h.grouped {
		return [][]string{{"hooks", event}}
	}
	groups, _ := doc.Get("hooks", event).([]canon.Value)
	for i := range groups {
		paths = append(paths, []string{"hooks", event, strconv.Itoa(i), "hooks"})
	}
	return paths
}

// Register makes the host run the hook at a path. Entries that are right already
// stay where they are, since Codex trusts a hook by its place.
func (h Host) Register(doc *jsonedit.Doc, hook string) {
	for _, event := range h.events {
		var item any = h.entry(h.command(hook, event.as), event.timeout)
		if h.grouped {
			item = map[string]any{"hooks": []any{item}}
		}
		list := []string{"hooks", event.own}
		if doc.Add(item, list...); len(h.entries(doc, event.own)) > 1 {
			h.remove(doc, event.own)
			doc.Add(item, list...)
		}
	}
}

// An Entry is one of agentboard's hooks in a host's file.
type Entry struct {
	Hook  string // the path that it runs; empty if it was edited beyond telling
	Place string // GROUP:INDEX, by which Codex keeps its trust
}

func (h Host) entries(doc *jsonedit.Doc, event string) (found []Entry) {
	for group, list := range h.lists(doc, event) {
		hooks, _ := doc.Get(list...).([]canon.Value)
		for i, hook := range hooks {
			command, ours := h.commandOf(hook)
			if !ours {
				continue
			}
			entry := Entry{Place: fmt.Sprintf("%d:%d", group, i)}
			if words, _ := shell.Fields(strings.TrimPrefix(command, h.prelude), func(string) string { return "" }); len(words) > 0 && filepath.Base(words[len(words)-1]) == hookName {
				entry.Hook = words[len(words)-1]
			}
			found = append(found, entry)
		}
	}
	return found
}

// remove takes agentboard's hooks out of an event, with the groups that this leaves empty.
func (h Host) remove(doc *jsonedit.Doc, event string) {
	for _, list := range slices.Backward(h.lists(doc, event)) {
		before, _ := doc.Get(list...).([]canon.Value)
		doc.RemoveItems(func(entry canon.Value) bool { _, ours := h.commandOf(entry); return ours }, list...)
		if after, _ := doc.Get(list...).([]canon.Value); h.grouped && len(after) == 0 && len(before) > 0 {
			doc.Remove(list[:len(list)-1]...)
		}
	}
}

// Unregister takes out what [Host.Register] has put in.
func (h Host) Unregister(doc *jsonedit.Doc) {
	for _, event := range h.events {
		if len(h.entries(doc, event.own)) == 0 {
			continue
		}
		if h.remove(doc, event.own); canon.Falsy(doc.Get("hooks", event.own)) {
			doc.Remove("hooks", event.own)
		}
		if canon.Falsy(doc.Get("hooks")) {
			doc.Remove("hooks")
		}
	}
}

// Registered returns the entry that gates the host's calls, or failing that any other.
func (h Host) Registered(doc *jsonedit.Doc) (entry Entry, ok bool) {
	for _, event := range h.events {
		if found := h.entries(doc, event.own); len(found) > 0 && (!ok || event.as == gateEvent) {
			entry, ok = found[0], true
		}
	}
	return entry, ok
}

const hookName = "agentboard-hook"

// pluginCache matches the folder of one version of an installed plugin, which an upgrade replaces.
var pluginCache = regexp.MustCompile(`^(.*/plugins)/cache/([^/]+)/agent-board/[^/]+/bin(/[^/]+)?$`)

// HookPath returns the hook that goes with the program at self, by a name that
// outlives upgrades if it has one: hooks/launch keeps a link bin in the plugin's
// data folder, above the folder of each version.
func HookPath(self string) (path string, lasting bool, err error) {
	dir := filepath.Dir(self)
	path = filepath.Join(dir, hookName)
	if info, err := os.Stat(path); err != nil || info.Mode()&0o100 == 0 {
		return "", false, fmt.Errorf("%s is missing or cannot be run; install both programs again, into one folder", path)
	}
	data, cached := filepath.Dir(filepath.Dir(dir)), pluginCache.FindStringSubmatch(dir)
	if cached != nil {
		data = filepath.Join(cached[1], "data", "agent-board-"+cached[2])
	}
	link := filepath.Join(data, "bin", hookName)
	_, missing := os.Stat(link)
	if target, _ := os.Readlink(filepath.Dir(link)); missing == nil && target == wire.Version+"/bin" {
		return link, true, nil
	}
	return path, cached == nil, nil
}
