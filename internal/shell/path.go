package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// maxPathLength is the longest name that a kernel accepts.
const maxPathLength = 4096

// under returns a name as seen from dir. One that starts with a hole may be
// absolute, so it stays as it is.
func under(dir, name string) string {
	switch {
	case len(name) > maxPathLength || len(dir) > maxPathLength:
		return program.SomePath
	case name == "":
		return dir
	case name[0] == '/' || program.IsArbitrary(name[:1]):
		return name
	}
	return strings.TrimSuffix(dir, "/") + "/" + name
}

func (a *analysis) resolve(name string) string {
	if !a.spend(fileCost + 8*len(name)) {
		return path.Clean(name)
	}
	return a.Files.Resolve(name)
}

func (a *analysis) stat(name string) call.FileKind {
	if program.IsOpen(name) || !a.spend(fileCost/4) {
		return call.Missing
	}
	return a.Files.Stat(name)
}

// locate completes p with the file that a name from [under] leads to.
func (a *analysis) locate(name string, p call.Path) call.Path {
	known, rest := name, ""
	if p.Open = program.IsOpen(name); p.Open {
		known, _ = path.Split(program.Known(name))
		rest = program.Fill(name[len(known):], "*")
	} else if dir, base := path.Split(name); p.Access == call.Delete && base != "" && base != "." && base != ".." {
		known, rest = dir, base // deleting a link leaves its target alone
	}
	if !path.IsAbs(known) {
		p.Name = path.Clean(rest)
		return p
	}
	p.Name = path.Join(a.resolve(known), rest)
	if written := path.Join(known, rest); written != p.Name {
		p.Alias = written
	}
	p.Tree = p.Tree && (p.Open || a.stale || a.stat(name) != call.File)
	return p
}

// touch gives a part the paths of an action, and returns the folders in which
// the action runs.
func (a *analysis) touch(part *call.Part, action *program.Action, from []string) (dirs []string) {
	dirs = from
	for _, move := range action.Dirs {
		var next []string
		for _, dir := range dirs {
			next = append(next, under(dir, move.Text))
			part.Paths = append(part.Paths, a.locate(next[len(next)-1], call.Path{Access: call.Read, Listed: true}))
		}
		if dirs = next; a.work < 0 {
			return from
		}
	}
	lastGlob := ""
	for _, use := range action.Uses {
		if a.work < 0 {
			break
		}
		places := dirs
		if use.EitherDir {
			places = union(from, dirs)
		}
		for _, dir := range places {
			// A deletion keeps its pattern beside the matches: /* says more than they do.
			if use.Unmatched || use.Glob != "" && use.Glob != lastGlob && use.Access == call.Delete {
				pattern := use
				if pattern.Text = use.Glob; !isAbsolute(use.Glob) {
					pattern.Text = "./" + use.Glob
				}
				a.use(part, pattern, dir)
			}
			if !use.Unmatched {
				a.use(part, use, dir)
			}
			if path.IsAbs(use.Text) {
				break
			}
		}
		if use.Access == call.Delete {
			lastGlob = use.Glob
		}
	}
	return dirs
}

func (a *analysis) use(part *call.Part, use program.Use, dir string) {
	name := under(dir, use.Text)
	if use.AtHome {
		name = under(cmp.Or(a.Home, program.SomePath), use.Text)
	}
	if use.IfExists {
		if !program.IsArbitrary(name) && !strings.ContainsAny(use.Text, "*?[:") && a.stat(name) == call.Missing && !looksLikeFile(use.Text) {
			return
		}
		absorb(part, call.Part{Effects: call.Write, Destructive: true, Why: "it discards changes to " + program.Clip(use.Text)})
	}
	p := a.locate(name, call.Path{Access: use.Access, Tree: use.Tree, Listed: use.Listed, Replaced: use.Replaces && use.Access == call.Write})
	if p.Open {
		p.Source = use.Source
	}
	part.Paths = append(part.Paths, p)
	if use.Loose && use.Text != program.AnyText {
		part.Paths = append(part.Paths, call.Path{Name: "*", Access: use.Access, Tree: use.Tree, Listed: use.Listed, Open: true})
	}
	if use.Access == call.Write && isDevice(p.Name) {
		absorb(part, call.Part{Destructive: true, Why: "it writes to the device " + program.Clip(p.Name)})
	}
	if p.Replaced && a.isPrecious(p) {
		absorb(part, overwrites(p))
	}
	if len(use.From) == 0 {
		return
	}
	inside := p.Open || len(use.From) > 1 || strings.HasSuffix(name, "/") || a.stale || a.stat(name) == call.Folder
	for i := 0; inside && i < len(use.From) && a.work >= 0; i++ {
		source := use.From[i].Text
		tree := a.stat(under(dir, source)) != call.File
		part.Paths = append(part.Paths, a.locate(under(name, "./"+path.Base(source)), call.Path{Access: call.Write, Tree: tree, Replaced: p.Replaced}))
	}
}

// looksLikeFile reports whether a name that could be a branch is more likely a
// file, which may have been deleted: it ends like main.go or src/, not like v1.2.
func looksLikeFile(name string) bool {
	ending := strings.TrimPrefix(path.Ext(name), ".")
	return strings.HasSuffix(name, "/") || strings.HasPrefix(name, ".") || ending != "" && ending != "x" && madeOf(ending, letters)
}

func isDevice(name string) bool {
	device, ok := strings.CutPrefix(name, "/dev/")
	return ok && !slices.ContainsFunc([]string{"shm", "tty", "pts/", "fd/", "std", "null", "zero"}, func(harmless string) bool {
		return strings.HasPrefix(device, harmless)
	})
}

var systemFolders = strings.Fields("/etc /private/etc /boot /bin /sbin /lib /usr/bin /usr/sbin /usr/lib /var/lib /var/log /proc /sys")

// isPrecious reports whether p is an existing file of the system or of the
// user's own settings, which no version control is likely to bring back.
func (a *analysis) isPrecious(p call.Path) bool {
	settings := a.Home != "" && strings.HasPrefix(p.Name, a.Home+"/.") && !call.Within(p.Name, a.Cwd) || path.Dir(p.Name) == a.Home && path.Base(p.Name)[0] == '.'
	return (settings || slices.ContainsFunc(systemFolders, func(dir string) bool { return call.Within(p.Name, dir) })) && a.mayBeFile(p)
}

// mayBeFile is false for a folder, and for a name that is seen to be free.
func (a *analysis) mayBeFile(p call.Path) bool {
	kind := a.stat(p.Name)
	return p.Open || kind == call.File || kind == call.Missing && !a.stale && a.stat(path.Dir(p.Name)) == call.Missing
}

func overwrites(p call.Path) call.Part {
	return call.Part{Destructive: true, Why: "it wipes what " + program.Clip(path.Base(p.Name)) + " holds"}
}

// checkInputsSurvive marks a part that empties a file before the commands that
// run with it have read that file, as in sort f > f.
func (a *analysis) checkInputsSurvive(part *call.Part, readers ...[]call.Part) {
	for _, emptied := range part.Paths {
		if !emptied.Replaced {
			continue
		}
		reads := func(reader call.Part) bool {
			if !a.spend(16 + 16*len(reader.Paths)) {
				return !emptied.Open
			}
			return a.mayOpen(reader, emptied) || slices.ContainsFunc(reader.Paths, func(p call.Path) bool {
				return p.Access.Has(call.Read) && !p.Listed && sameFile(p, emptied)
			})
		}
		if slices.ContainsFunc(readers, func(parts []call.Part) bool { return slices.ContainsFunc(parts, reads) }) && (a.stale || a.mayBeFile(emptied)) {
			absorb(part, call.Part{Destructive: true, Why: "it empties " + program.Clip(cmp.Or(emptied.Source, path.Base(emptied.Name))) + ", which is also its input"})
			return
		}
	}
}

// plainWord makes "$f", $f and ${f} look alike.
var plainWord = strings.NewReplacer(`"`, "", "{", "", "}", "")

func sameFile(p, q call.Path) bool {
	if !p.Open || !q.Open {
		return p.Name == q.Name
	}
	return p.Source != "" && plainWord.Replace(p.Source) == plainWord.Replace(q.Source)
}

// mayOpen reports whether a command that is not understood is given a file's name.
func (a *analysis) mayOpen(part call.Part, file call.Path) bool {
	if !part.Effects.Has(call.Unknown) || !a.spend(16*len(part.Words)*len(part.Dirs)) {
		return false
	}
	return slices.ContainsFunc(part.Arguments(), func(word string) bool {
		if file.Open {
			return word != "" && word == file.Source
		}
		return slices.ContainsFunc(part.Dirs, func(dir string) bool {
			return path.Clean(under(dir, word)) == cmp.Or(file.Alias, file.Name) && a.stat(file.Name) == call.File
		})
	})
}
