package doctor

import (
	"cmp"
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"agentboard/internal/canon"
	"agentboard/internal/disk"
	"agentboard/internal/endpoint"
	"agentboard/internal/home"
	"agentboard/internal/jsonedit"
	"agentboard/internal/process"
	"agentboard/internal/project"
	"agentboard/internal/setup"
	"agentboard/internal/store"
)

// ManagedSettings returns the file in which an administrator sets up Claude Code.
func ManagedSettings() string {
	if runtime.GOOS == "darwin" {
		return "/Library/Application Support/ClaudeCode/managed-settings.json"
	}
	return "/etc/claude-code/managed-settings.json"
}

// A settingsFile is one of Claude Code's.
type settingsFile struct {
	*jsonedit.Doc
	path             string
	managed, project bool
}

func (m *Machine) claudeFolder() string {
	return cmp.Or(m.Getenv("CLAUDE_CONFIG_DIR"), filepath.Join(m.Getenv("HOME"), ".claude"))
}

// claudeSettings returns the files that apply in the project, the strongest first.
func (m *Machine) claudeSettings() (files []settingsFile, unreadable []Finding) {
	user := filepath.Join(m.claudeFolder(), "settings.json")
	paths := []string{m.ManagedSettings}
	for _, dir := range slices.Compact([]string{m.Project, project.Top(m.Project)}) {
		paths = append(paths, filepath.Join(dir, ".claude", "settings.local.json"), filepath.Join(dir, ".claude", "settings.json"))
	}
	for _, path := range append(slices.DeleteFunc(paths, func(path string) bool { return path == user }), user) {
		f := settingsFile{path: path, managed: path == m.ManagedSettings}
		f.project = !f.managed && path != user
		data, err := setup.Read(path)
		if err == nil {
			f.Doc, err = jsonedit.Open(path, data)
		}
		if err != nil {
			unreadable = append(unreadable, found(Warning, "mend it, so that it can be checked", "%v", err))
		} else if err := setup.ClaudeReads(path, data); err != nil && len(ourPlugins([]settingsFile{f}, true)) > 0 {
			unreadable = append(unreadable, found(Failure, "remove them", "%v, the entry that enables the plugin included", err))
		} else if err != nil {
			unreadable = append(unreadable, found(Warning, "remove them", "%v", err))
		} else {
			files = append(files, f)
		}
	}
	return files, unreadable
}

// strongest returns the file whose value at a path counts, and that value.
func strongest(files []settingsFile, path ...string) (settingsFile, canon.Value) {
	for _, f := range files {
		if value := f.Get(path...); value != nil {
			return f, value
		}
	}
	return settingsFile{}, nil
}

// remove returns a finding about a key that should not be in the file.
func (f settingsFile) remove(level Level, consequence string, path ...string) Finding {
	finding := found(level, "remove that key", "%s sets %s, so %s", f.path, strings.Join(path, "."), consequence)
	if f.managed {
		finding.Fix = "ask your administrator"
	}
	return finding
}

func switchedOff(files []settingsFile) (findings []Finding) {
	if f, value := strongest(files, "disableAllHooks"); value == true {
		finding := f.remove(Failure, "no call reaches the gate", "disableAllHooks")
		// Removing it would also switch on the hooks of a repository that may be a stranger's.
		hooked := slices.ContainsFunc(files, func(f settingsFile) bool { return !f.managed && f.Get("hooks") != nil })
		if !f.managed && !hooked && (!f.project || disk.Files{}.Resolve(f.path) == f.path) { // its link may lead anywhere
			finding.Repair = func(context.Context) error {
				return f.rewrite(func(doc *jsonedit.Doc) { doc.Remove("disableAllHooks") })
			}
		}
		findings = append(findings, finding)
	}
	for _, f := range files {
		if f.managed && f.Get("allowManagedHooksOnly") == true && len(ourPlugins([]settingsFile{f}, true)) == 0 {
			findings = append(findings, f.remove(Failure, "the plugin's hooks do not run", "allowManagedHooksOnly"))
		}
		for _, variable := range []string{home.Variable, "XDG_STATE_HOME", "HOME"} {
			if f.project && f.Get("env", variable) != nil {
				findings = append(findings, f.remove(Failure, "this project's hooks use another home, without your rules", "env", variable))
			}
		}
	}
	if off := ourPlugins(files, false); len(off) > 0 && len(ourPlugins(files, true)) == 0 {
		f, _ := strongest(files, "enabledPlugins", off[0])
		findings = append(findings, found(Failure, "run claude plugin enable "+off[0], "%s disables the plugin", f.path))
	}
	return findings
}

// ourPlugins lists the installations of the plugin that are enabled, or disabled.
func ourPlugins(files []settingsFile, enabled bool) (ids []string) {
	for _, f := range files {
		if plugins, ok := f.Get("enabledPlugins").(*canon.Object); ok {
			for id := range plugins.All() {
				if _, value := strongest(files, "enabledPlugins", id); strings.HasPrefix(id, "agent-board@") && value == enabled {
					ids = append(ids, id)
				}
			}
		}
	}
	return ids
}

func (f settingsFile) rewrite(edit func(*jsonedit.Doc)) error {
	var changes setup.Changes
	if err := changes.Edit(f.path, func(doc *jsonedit.Doc) error { edit(doc); return nil }); err != nil {
		return err
	}
	return changes.Write()
}

func askRules(files []settingsFile) (findings []Finding) {
	for _, f := range files {
		rules, _ := f.Get("permissions", "ask").([]canon.Value)
		var names []string
		for _, rule := range rules {
			names = append(names, canon.Text(rule))
		}
		if len(names) > 0 && !f.managed {
			findings = append(findings, found(Warning, "move them to agentboard's policy.json, or remove them",
				"permissions.ask in %s prompts even for calls that the gate or a grant has allowed: %.200s", f.path, strings.Join(names, ", ")))
		}
	}
	return findings
}

func (m *Machine) tokens(files []settingsFile, noAgentsHere bool) (findings []Finding) {
	const fix = "unset it there, and restart agentboard serve with a new one"
	for _, f := range files {
		if f.Get("env", endpoint.OperatorVariable) != nil {
			findings = append(findings, found(Failure, fix, "%s gives %s to agents, which can then approve their own calls", f.path, endpoint.OperatorVariable))
		}
	}
	_ = m.read(func(r store.Reader) error { // the check of the chain reports a database that cannot be read
		agents, err := r.CurrentAgents(100)
		seen := map[int]bool{0: true}
		for _, a := range agents {
			if !seen[a.Pid] && a.State != store.Finished && process.StartedWith(a.Pid, endpoint.OperatorVariable) {
				findings = append(findings, found(Failure, fix, "the agent in process %d has %s, and can approve its own calls", a.Pid, endpoint.OperatorVariable))
			}
			seen[a.Pid] = true
		}
		return err
	})
	if m.Getenv(endpoint.OperatorVariable) != "" && !noAgentsHere {
		findings = append(findings, found(Warning, "set it only for the commands that need it", "%s is set here, so an agent started from this shell could approve its own calls", endpoint.OperatorVariable))
	}
	return findings
}
