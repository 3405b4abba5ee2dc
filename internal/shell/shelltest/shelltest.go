// Package shelltest checks commands against expectations such as "write
// write:out.txt", on a small simulated file system. docs/programs.md describes
// both.
package shelltest

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/program"
	"agentboard/internal/shell"
)

// The folders of the simulated machine.
const (
	Home    = "/home/me"
	Project = Home + "/project"
)

// Files is a simulated file system. It maps each file to "", and each symbolic
// link to its absolute target. Folders are implied.
type Files map[string]string

// Env returns the simulated machine, with the built-in programs.
func Env() shell.Env {
	return shell.Env{Cwd: Project, Home: Home, Programs: program.Builtin(), Files: Files{
		Project + "/notes.txt": "", Project + "/main.go": "", Project + "/Makefile": "", Project + "/.env": "",
		Project + "/src/a.go": "", Project + "/src/b.go": "", Project + "/odd/-delete": "",
		Project + "/link": "/etc", "/etc/passwd": "", Home + "/.bashrc": "", "/tmp/old.log": "",
	}}
}

// Resolve follows links.
func (f Files) Resolve(name string) string {
	resolved := "/"
	for step := range strings.SplitSeq(name, "/") {
		if resolved = path.Join(resolved, step); f[resolved] != "" {
			resolved = f[resolved]
		}
	}
	return resolved
}

// Stat says what is at a path.
func (f Files) Stat(name string) call.FileKind {
	if _, ok := f[f.Resolve(name)]; ok {
		return call.File
	}
	if _, ok := f.List(name); ok {
		return call.Folder
	}
	return call.Missing
}

// List returns the names in a folder.
func (f Files) List(dir string) (names []string, ok bool) {
	dir = strings.TrimSuffix(f.Resolve(dir), "/") + "/"
	for file := range f {
		if rest, ok := strings.CutPrefix(file, dir); ok {
			name, _, _ := strings.Cut(rest, "/")
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), names != nil
}

// Check returns an error unless a command does what want says.
func Check(command, want string, env shell.Env) error {
	var got call.Effects
	var facts, whys []string
	for _, part := range shell.Analyze(command, env) {
		got |= part.Effects
		if part.Destructive {
			facts = append(facts, "destructive")
		}
		if part.Routine {
			facts = append(facts, "routine")
		}
		if part.Why != "" {
			whys = append(whys, part.Why)
		}
		for _, p := range part.Paths {
			name := strings.TrimPrefix(p.Name, Project+"/")
			if name == Project {
				name = "."
			}
			for _, access := range p.Access.Names() {
				facts = append(facts, access+":"+name)
			}
		}
	}

	var effects call.Effects
	words, ok := strings.Fields(want), true
	for _, word := range words {
		effect, isEffect := call.ParseEffect(word)
		effects |= effect
		absent, negated := strings.CutPrefix(word, "!")
		ok = ok && (isEffect || slices.Contains(facts, absent) != negated)
	}
	for _, mark := range []string{"destructive", "routine"} {
		ok = ok && slices.Contains(facts, mark) == slices.Contains(words, mark)
	}
	if effects.Has(call.Unknown) {
		ok = ok && effects.Only(got)
	} else {
		ok = ok && effects != 0 && effects|call.Read == got|call.Read
	}
	if !ok {
		return fmt.Errorf("%s\n got: %s %s %q\nwant: %s", command, strings.Join(got.Names(), " "), strings.Join(facts, " "), whys, want)
	}
	return nil
}
