package guard

import (
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
)

// controlFiles can switch hooks off, add servers, or make a later command that
// only reads, such as git status, run a program. Each is matched wherever it
// is, together with everything beneath it.
var controlFiles = append([][]string{
	{".claude", "settings*.json"}, {".claude", "plugins"}, {".claude.json"}, {managedSettings},
	{".claude", "agents"}, {".claude", "skills"}, {".claude", "commands"}, {".claude", "hooks"},
	{".mcp.json"}, {".agentboard"}, {".husky"}, {".githooks"},
	{".git", "hooks"}, {".git", "config"}, {".git", "config.worktree"}, {".gitconfig"}, {".config", "git", "config"},
}, otherHostFiles...)

// managedSettings is where an administrator sets up Claude Code.
const managedSettings = "managed-settings.json"

// controlFolders hold control files, so replacing one replaces those.
var controlFolders = []string{".claude", ".git", ".gemini", ".codex", ".crush"}

func controlsGate(name string, p call.Path, at Places) bool {
	for _, place := range append([]string{at.Plugin}, at.Rules...) {
		place = call.Fold(place)
		if call.Within(name, place) || p.Tree && p.Access.Has(call.Delete) && call.Within(place, name) {
			return true
		}
	}
	steps := strings.Split(name, "/")
	if slices.Contains(controlFolders, steps[len(steps)-1]) {
		return true
	}
	for start, step := range steps {
		if !p.Open && !strings.HasPrefix(step, ".") && !slices.Contains(plainStarts, step) {
			continue
		}
		for _, control := range controlFiles {
			if startsWith(steps[start:], control, p.Open) {
				return true
			}
		}
	}
	return false
}

// fillsRoot reports whether a tree that is written is, or is above, a folder
// where control files live. An archive or a copy can hold any name.
func fillsRoot(name string, p call.Path, at Places) bool {
	if p.Open && path.IsAbs(name) && path.Base(name) == "*" {
		name = path.Dir(name)
	}
	holds := func(root string) bool { return call.Within(call.Fold(root), name) }
	return holds(at.Home) || slices.ContainsFunc(at.Roots, holds)
}

func startsWith(steps, control []string, open bool) bool {
	if len(steps) < len(control) {
		return false
	}
	for i, pattern := range control {
		matched, _ := path.Match(pattern, steps[i])
		if !matched && open && (i > 0 || steps[i] != "*") {
			// The name is a pattern itself, as in .claude/*.json.
			matched, _ = path.Match(steps[i], strings.ReplaceAll(pattern, "*", ""))
			matched = matched && (i > 0 || strings.HasPrefix(steps[i], "."))
		}
		if !matched {
			return false
		}
	}
	return true
}
