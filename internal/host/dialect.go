package host

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/describe"
	"agentboard/internal/disk"
	"agentboard/internal/process"
	"agentboard/internal/wire"
)

// A use is another host's tool call, on its way to being Claude Code's.
type use struct {
	tool  string
	input *canon.Object
	dir   string // that the tool works in
}

// dialects turn each host's own tools into Claude Code's, and report whether
// they have. An error says that the host may read the input otherwise.
var dialects = map[string]func(*event, *use) (bool, error){
	wire.ACP:    (*event).fromACP,
	wire.Codex:  (*event).fromCodex,
	wire.Crush:  (*event).fromCrush,
	wire.Gemini: (*event).fromGemini,
}

func (e *event) foreign() bool { return e.Host != wire.Claude }

// translate rewrites another host's call as Claude Code would have sent it.
func (e *event) translate() error {
	input, isCall := e.fields.Get("tool_input").(*canon.Object)
	from := dialects[e.Host]
	if from == nil || !isCall {
		return nil
	}
	u := use{e.text("tool_name"), input, cmp.Or(absolute(e.text("cwd")), e.project())}
	known, err := from(e, &u)
	if !known && describe.IsHostTool(u.tool) {
		u.tool = e.Host + ":" + u.tool // it only shares a name
	}
	if !e.holds(u.dir) {
		// The model chose this folder, so it is judged like a cd of its own.
		if command, ok := u.input.Get("command").(string); ok && u.tool == "Bash" {
			u.input.Set("command", "cd "+call.Quote(u.dir)+" || exit\n"+command)
		}
		u.dir = e.project()
	}
	e.fields.Set("tool_name", u.tool).Set("tool_input", u.input).Set("cwd", u.dir)
	return err
}

func (e *event) holds(dir string) bool {
	root := e.project()
	return dir == root || root != "" && call.Within(disk.Files{}.Resolve(dir), disk.Files{}.Resolve(root))
}

// A counterpart is the tool of Claude Code's that does what another host's does.
type counterpart struct {
	tool  string
	names map[string]string // of its arguments, by the other host's names
}

// become renames the use. An argument that already has one of the new names means
// nothing to its host, so it must not be taken for the real one.
func (u *use) become(c counterpart) {
	renamed := object()
	for key, value := range u.input.All() {
		for _, name := range c.names {
			if key == name {
				key = "unused_" + key
			}
		}
		renamed.Set(cmp.Or(c.names[key], key), value)
	}
	u.tool, u.input = c.tool, renamed
}

// locate returns a name as the hosts resolve it, which is before links are followed.
func (u *use) locate(name string) string {
	if clean := filepath.Clean(name); filepath.IsAbs(clean) || clean == "~" || strings.HasPrefix(clean, "~/") {
		return clean
	}
	return filepath.Join(u.dir, name)
}

// mapPaths changes the arguments that name a file.
func (u *use) mapPaths(change func(string) string) {
	for _, key := range []string{"file_path", "path"} {
		if name := u.input.GetString(key); name != "" {
			u.input.Set(key, change(name))
		}
	}
}

var shells = []string{"sh", "bash", "dash", "zsh", "fish", "ksh", "mksh", "ash", "busybox", "csh", "tcsh", "nu", "pwsh"}

// hostProcess returns the program that has started a hook through its shells.
func hostProcess(parent int) process.Info {
	p, err := process.Find(parent)
	for err == nil && slices.Contains(shells, p.Name) {
		p, err = process.Find(p.Parent)
	}
	if err != nil || p.Pid == 1 {
		return process.Info{}
	}
	return p
}
