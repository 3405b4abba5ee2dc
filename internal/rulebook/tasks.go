package rulebook

import (
	"maps"
	"strings"

	"agentboard/internal/backlog"
	"agentboard/internal/config"
)

// TaskFiles returns the prompts and profiles in force in a folder's project, as
// [backlog.Assignment] holds them: the user's as they are, and the project's as they were trusted.
func (b *Book) TaskFiles(dir string) map[string]string {
	p := b.Project(dir)
	users, problems := config.HomeTaskFiles(string(b.options.Home))
	var trusted config.Sources
	b.mu.Lock()
	if trust := b.trusts[p.Key]; trust != nil {
		_, trusted = config.Sources(trust.Files).Split()
	}
	b.mu.Unlock()

	files := map[string]string{}
	for owner, sources := range map[string]config.Sources{"user/": users, "project/": trusted} {
		for name, text := range sources {
			files[owner+strings.TrimPrefix(name, config.Beside)] = text
		}
	}
	if len(problems) > 0 {
		files[backlog.FileProblems] = strings.Join(problems.Errors(), "; ")
	}
	if b.IsElsewhere(dir) {
		return files
	}
	if current, unread := config.ProjectTaskFiles(p.Folder()); len(unread) > 0 || !maps.Equal(current, trusted) {
		files[backlog.FileNotice] = "The project's prompts or profiles are not in force as they stand. Run agentboard trust to review them."
	}
	return files
}
