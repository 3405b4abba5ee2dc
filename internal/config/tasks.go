package config

import (
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"agentboard/internal/jsonfile"
)

// Beside starts the name of a project's file that lies beside its folder, where agentao-kanban keeps it.
const Beside = "../"

// taskNames are the prompts and profiles of tasks. No call is judged by them, so
// they are read when they are wanted, and not followed.
var taskNames = func() []string {
	names := []string{"profiles.yaml", Beside + ".kanban/agent_profiles.yaml", Beside + ".agentao/acp.json"}
	for _, role := range []string{"planner", "worker", "reviewer", "verifier", "router"} {
		names = append(names, "prompts/"+role+".md", Beside+".agentao/agents/kanban-"+role+".md")
	}
	return names
}()

// ProjectTaskFiles reads the prompts and profiles in and beside a project's folder.
func ProjectTaskFiles(folder string) (Sources, jsonfile.Problems) {
	return readTaskFiles(func(name string) string { return filepath.Join(folder, name) })
}

// HomeTaskFiles reads the user's, all of which are inside the home.
func HomeTaskFiles(home string) (Sources, jsonfile.Problems) {
	return readTaskFiles(func(name string) string { return filepath.Join(home, strings.TrimPrefix(name, Beside)) })
}

func readTaskFiles(pathOf func(name string) string) (Sources, jsonfile.Problems) {
	found, problems := Sources{}, jsonfile.Problems(nil)
	for _, name := range taskNames {
		switch data, err := ReadFile(pathOf(name)); {
		case err == nil:
			found[name] = string(jsonfile.Decode(data))
		case !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR):
			problems = append(problems, unreadable(pathOf(name), err))
		}
	}
	return found, problems
}

// Split parts the files that calls are judged by from those of tasks.
func (s Sources) Split() (rules, tasks Sources) {
	rules, tasks = maps.Clone(s), Sources{}
	for name, text := range s {
		if slices.Contains(taskNames, name) {
			tasks[name] = text
			delete(rules, name)
		}
	}
	return rules, tasks
}
