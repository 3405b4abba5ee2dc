package executor

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"agentboard/internal/config"
	"agentboard/internal/jsonfile"
	"agentboard/internal/project"
)

// Places are the home and a project's folder, where prompts and profiles are kept.
type Places struct{ Home, Folder string }

// Path returns the file of a key of [backlog.Assignment.Files].
func (p Places) Path(key string) string {
	switch owner, name, _ := strings.Cut(key, "/"); {
	case owner == "user":
		return filepath.Join(p.Home, name)
	case strings.HasPrefix(name, "."):
		return filepath.Join(filepath.Dir(p.Folder), name)
	default:
		return filepath.Join(p.Folder, name)
	}
}

// read returns the files as they stand, trusted or not, and the problems of those that cannot be read.
func (p Places) read() (map[string]string, jsonfile.Problems) {
	users, problems := config.HomeTaskFiles(p.Home)
	projects, more := config.ProjectTaskFiles(p.Folder)
	files := map[string]string{}
	for owner, sources := range map[string]config.Sources{"user/": users, "project/": projects} {
		for name, text := range sources {
			files[owner+strings.TrimPrefix(name, config.Beside)] = text
		}
	}
	return files, append(problems, more...)
}

// Paths returns the files that are there.
func (p Places) Paths() (paths []string) {
	files, unread := p.read()
	for key := range files {
		paths = append(paths, p.Path(key))
	}
	for _, problem := range unread {
		paths = append(paths, problem.File)
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// CheckFile checks a file of profiles or a prompt, and reports whether it is one. A profile
// may name what another file defines, so it is checked in the place of its kind, among the others.
func CheckFile(home, file string) (_ jsonfile.Problems, is bool) {
	data, err := config.ReadFile(file)
	if err != nil {
		return nil, false // which is said alike of every kind of file
	} else if strings.EqualFold(filepath.Ext(file), ".md") {
		return checkPrompt(file, data), true
	}
	kind := profileKind(filepath.Base(file), data)
	if kind == "" {
		return nil, false
	}
	whole, _ := filepath.Abs(file)
	dir := filepath.Dir(whole)
	if !slices.Contains([]string{project.FolderName, ".kanban", ".agentao"}, filepath.Base(dir)) {
		cwd, _ := os.Getwd()
		dir = project.Find(cwd).Folder()
	}
	places, own := Places{home, filepath.Join(filepath.Dir(dir), project.FolderName)}, "project/"+kind
	files, _ := places.read()
	if whole == places.Path("user/"+kind) { // it must hold in every project
		own = "user/" + kind
		maps.DeleteFunc(files, func(key, _ string) bool { return strings.HasPrefix(key, "project/") })
	}
	files[own] = string(data)
	_, all := LoadProfiles(files, func(key string) string {
		if key == own {
			return file
		}
		return places.Path(key)
	})
	problems := slices.DeleteFunc(slices.Clone(all), func(p jsonfile.Problem) bool { return p.File != file })
	if i := slices.IndexFunc(all, func(p jsonfile.Problem) bool { return !p.Warning }); i >= 0 && problems.Err() == nil {
		problems = append(problems, jsonfile.Problem{File: file, Msg: "its names cannot be checked until " + all[i].File + " is mended", Hint: "validate that file", Warning: true})
	}
	return problems, true
}
