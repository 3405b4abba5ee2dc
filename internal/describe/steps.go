package describe

import (
	"fmt"
	"path"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/patch"
	"agentboard/internal/program"
)

// Steps returns the calls that a call on several files amounts to, so that the
// rules for Read, Write, Edit, rm and mv hold for each file. Any other call is
// its own only step. With an error, the steps are what could be made of it.
func Steps(c call.Call) (steps []call.Call, err error) {
	switch c.Tool {
	case call.Patch:
		text := c.Fields().GetString("patch")
		files, err := patch.Parse(text)
		for _, f := range files {
			steps = append(steps, PatchSteps(c, f)...)
		}
		if err != nil {
			for _, name := range patch.Named(text) {
				steps = append(steps, step(c, "Edit", "file_path", PatchedPath(c, name)))
			}
			return steps, fmt.Errorf("the patch cannot be read: %w", err)
		}
		return steps, nil
	case call.ReadMany:
		patterns, _ := c.Fields().Get("include").([]canon.Value)
		for _, pattern := range patterns[:min(len(patterns), maxNamedPaths)] {
			steps = append(steps, readSteps(c, canon.Text(pattern))...)
		}
		if len(patterns) > maxNamedPaths {
			return steps, errManyFiles
		} else if len(patterns) == 0 {
			steps = append(steps, step(c, "Read")) // of any file
		}
		return steps, nil
	}
	if len(namedFiles(c)) > maxNamedPaths {
		err = errManyFiles
	}
	return []call.Call{c}, err
}

var errManyFiles = fmt.Errorf("it names more than %d files, which are too many to check; split the call", maxNamedPaths)

func step(c call.Call, tool string, pairs ...string) call.Call {
	input := new(canon.Object)
	for i := 0; i < len(pairs); i += 2 {
		input.Set(pairs[i], pairs[i+1])
	}
	c.Tool, c.Input = tool, input
	return c
}

// PatchedPath returns the file that a name in a patch stands for.
func PatchedPath(c call.Call, name string) string {
	if path.IsAbs(name) || strings.HasPrefix(path.Clean(name), "~/") { // Codex reads ~/../x as x
		return path.Clean(name)
	}
	return path.Join(c.Fields().GetString("dir"), name)
}

// PatchSteps returns the calls that one file's part of a patch amounts to.
func PatchSteps(c call.Call, f patch.File) []call.Call {
	name := PatchedPath(c, f.Path)
	edit := step(c, "Edit", "file_path", name, "old_string", f.Side('-'), "new_string", f.Side('+'))
	switch {
	case f.Action == patch.Add:
		return []call.Call{step(c, "Write", "file_path", name, "content", f.Side('+'))}
	case f.Action == patch.Delete:
		return []call.Call{edit, step(c, "Bash", "command", "rm -- "+quotePath(name))}
	case f.MoveTo != "":
		target := PatchedPath(c, f.MoveTo)
		return []call.Call{
			edit, step(c, "Write", "file_path", target, "content", f.Side('+')),
			step(c, "Bash", "command", "mv -- "+quotePath(name)+" "+quotePath(target)),
		}
	}
	return []call.Call{edit}
}

func quotePath(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return "~/" + call.Quote(rest)
	}
	return call.Quote(name)
}

// readSteps takes a pattern for a file, a folder, or a search beneath its definite start.
func readSteps(c call.Call, pattern string) []call.Call {
	pattern = strings.ReplaceAll(pattern, `\`, "/") // as the host does
	special := strings.IndexAny(pattern, "*?[{(")
	if special < 0 {
		return []call.Call{step(c, "Read", "file_path", pattern), step(c, "Grep", "path", pattern)}
	}
	cut := strings.LastIndexByte(pattern[:special], '/') + 1
	return []call.Call{step(c, "Grep", "path", pattern[:cut], "glob", pattern[cut:])}
}

// markPatched gives the patch program, where a longer command runs it, every
// file that the command seems to patch. What it does stays unknown.
func (env Env) markPatched(parts []call.Part, command string) {
	budget := maxNamedPaths
	for i := range parts {
		part := &parts[i]
		if len(part.Words) == 0 || budget <= 0 || !patch.IsProgram(path.Base(part.Words[0])) {
			continue
		}
		for _, name := range patch.Named(command) {
			for _, dir := range part.Dirs {
				if budget--; !path.IsAbs(dir) || program.IsOpen(dir) {
					dir = ""
				}
				part.Paths = append(part.Paths, env.locate(call.Call{Cwd: dir}, name, call.Write))
			}
		}
	}
}
