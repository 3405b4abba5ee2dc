package rulebook

import (
	"path/filepath"

	"agentboard/internal/backlog"
	"agentboard/internal/call"
	"agentboard/internal/guard"
	"agentboard/internal/judge"
	"agentboard/internal/project"
)

// The paths that a team server is told of are on other machines. Looking them up
// here would judge by the wrong files, and show the server's own to whoever asks.

// IsElsewhere reports whether a project's folder is taken to be on another machine.
// On a team server all are, but those that its administrator has trusted there.
func (b *Book) IsElsewhere(dir string) bool {
	if !b.options.Team {
		return backlog.IsShared(dir)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.trusts[filepath.Clean(dir)] == nil
}

// Project is [project.Find], but takes a folder that is elsewhere at its word.
func (b *Book) Project(dir string) project.Project {
	if b.IsElsewhere(dir) {
		dir = filepath.Clean(dir)
		return project.Project{Key: dir, Root: dir, Main: dir}
	}
	return project.Find(dir)
}

// otherHome stands for ~ on another machine.
const otherHome = "/home/user"

// elsewhere returns the rules for a call on another machine: the user's, and no project's.
func (b *Book) elsewhere(c call.Call) judge.Rules {
	rules := b.rulesOf(b.User())
	rules.Machine.Home, rules.Machine.Files = otherHome, unseenFiles{}
	rules.Places = guard.Places{Home: otherHome, State: otherHome + "/.local/state/agentboard"}
	if c.Root() != "" {
		root := filepath.Clean(c.Root())
		rules.Project.Key, rules.Project.Roots = root, []string{root}
	}
	return rules
}

// unseenFiles has paths judged by their names alone.
type unseenFiles struct{}

func (unseenFiles) Resolve(path string) string   { return filepath.Clean(path) }
func (unseenFiles) Stat(string) call.FileKind    { return call.Missing }
func (unseenFiles) List(string) ([]string, bool) { return nil, false }
