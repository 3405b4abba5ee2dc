// Package describe says what any tool call would do.
package describe

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/program"
	"agentboard/internal/shell"
)

// Env is the machine that a call would run on.
type Env struct {
	Home     string // the user's
	Files    call.Files
	Programs *program.Set
}

// Call returns the parts of a call, or of one of its [Steps]. It is never empty.
func Call(c call.Call, env Env) []call.Part {
	var parts []call.Part
	if command, ok := c.Command(); ok {
		parts = shell.Analyze(command, shell.Env{Cwd: c.Cwd, Home: env.Home, Files: env.Files, Programs: env.Programs})
		env.markPatched(parts, command)
	} else {
		parts = []call.Part{tool(c, env)}
	}
	env.markSecrets(parts)
	return parts
}

func tool(c call.Call, env Env) call.Part {
	fields := c.Fields()
	switch call.Family(c.Tool) {
	case "Bash":
		return call.Part{Effects: call.Unknown, Why: "it has no command to read"}
	case "Read":
		return env.onFile(c, call.Read, "")
	case "Write":
		part := env.onFile(c, call.Write, "it writes a file")
		for i := range part.Paths {
			part.Paths[i].Replaced = true
		}
		return part
	case "Edit":
		return env.onFile(c, call.Write, "it edits a file")
	case "Grep", "Glob":
		searched := env.locate(c, cmp.Or(fields.GetString("path"), "."), call.Read)
		searched.Tree = env.Files.Stat(searched.Name) != call.File
		searched.Listed = c.Tool == "Glob"
		part := call.Part{Effects: call.Read, Paths: []call.Path{searched}}
		if searched.Tree {
			part.Filters = splitGlobs(fields.GetString("glob"))
		}
		for _, filter := range part.Filters[:min(len(part.Filters), maxPatterns)] {
			patterns, _ := wanted(filter)
			for _, pattern := range patterns {
				part.Paths = append(part.Paths, call.Path{Name: path.Join(searched.Name, pattern), Access: call.Read, Open: true})
			}
		}
		return part
	case "ExitWorktree":
		if !canon.Falsy(fields.Get("discard_changes")) {
			return call.Part{Effects: call.Delete, Destructive: true, Why: "it discards a worktree's uncommitted work"}
		}
	}
	if part, ok := hostTools[c.Tool]; ok {
		part.Paths = env.namedPaths(c, call.Read)
		return part
	}
	access := call.Read | call.Write
	if SoundsLikeRead(c.Tool) {
		access = call.Read
	}
	return call.Part{Effects: call.Unknown, Why: "what this tool does is not known", Paths: env.namedPaths(c, access)}
}

func (env Env) onFile(c call.Call, access call.Effects, why string) call.Part {
	part := call.Part{Effects: access, Why: why}
	for _, key := range []string{"file_path", "notebook_path", "path"} {
		if name := c.Fields().GetString(key); name != "" {
			part.Paths = append(part.Paths, env.locate(c, name, access))
		}
	}
	if part.Paths == nil {
		part.Paths = []call.Path{{Name: "*", Access: access, Open: true}}
	}
	return part
}

// maxPathLength is the longest name that a kernel accepts.
const maxPathLength = 4096

func (env Env) locate(c call.Call, name string, access call.Effects) call.Path {
	switch {
	case len(name) > maxPathLength:
		return call.Path{Name: "*", Access: access, Open: true}
	case env.Home != "" && (name == "~" || strings.HasPrefix(name, "~/")):
		name = env.Home + name[1:]
	case !path.IsAbs(name) && c.Cwd == "":
		return call.Path{Name: path.Clean(name), Access: access, Open: true}
	case !path.IsAbs(name):
		name = c.Cwd + "/" + name
	}
	located := call.Path{Name: env.Files.Resolve(name), Access: access}
	if written := path.Clean(name); written != located.Name {
		located.Alias = written
	}
	return located
}

// maxNamedPaths bounds the file-system work that one call's arguments cause.
const maxNamedPaths = 1000

func (env Env) namedPaths(c call.Call, access call.Effects) (paths []call.Path) {
	for _, name := range namedFiles(c) {
		paths = append(paths, env.locate(c, strings.TrimPrefix(name, "file://"), access))
	}
	return paths
}

// namedFiles returns the files that a tool's arguments seem to name, at any depth, so that guards
// and secrets hold through a file-system MCP server too. It stops at one more than the limit.
func namedFiles(c call.Call) (names []string) {
	if IsHostTool(c.Tool) && !slices.Contains([]string{"Artifact", "LSP", "ReadMcpResourceTool"}, c.Tool) {
		return nil // what the others touch is known
	}
	var visit func(value canon.Value, isFile bool)
	visit = func(value canon.Value, isFile bool) {
		switch value := value.(type) {
		case *canon.Object:
			for key, member := range value.All() {
				visit(member, namesFile(strings.ToLower(key)) || isFile && key == "name")
			}
		case []canon.Value:
			for _, item := range value {
				visit(item, isFile)
			}
		case string:
			if isFile && value != "" && len(names) <= maxNamedPaths {
				names = append(names, value)
			}
		}
	}
	visit(c.Fields(), false)
	return names
}

func namesFile(key string) bool {
	for _, ending := range []string{"path", "file", "filename", "file_name", "dir", "directory", "folder", "source", "destination", "uri"} {
		if strings.HasSuffix(strings.TrimSuffix(key, "s"), ending) {
			return true
		}
	}
	return false
}
