package guard

import (
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// A Reach is how much the agents of a task's run may do.
type Reach uint8

// The reaches.
const (
	Reads  Reach = iota
	Builds       // it may also run things, but edits nothing
	Writes
)

// A Confinement is what a task's run is kept to, its subagents included.
type Confinement struct {
	Role  string
	Reach Reach
	Dir   string // the work folder, with its links resolved
}

// otherWork is where the worktrees of other tasks are, in a work folder that is the project's own.
const otherWork = "/.agentboard-worktrees"

// Check returns the guard that a part of one of the run's calls runs into.
func (in *Confinement) Check(c call.Call, part call.Part, files call.Files) (Finding, bool) {
	switch {
	case in.Reach == Reads || in.Dir == "":
		why, changes := beyondReading(c, part)
		return Finding{call.Deny, "read-only", "a task's " + in.Role + " is read-only, and " + why + "; say in your answer what should be done"}, changes
	case part.OnlyReads():
		return Finding{}, false
	case in.Reach == Builds && part.Effects.Has(call.Write|call.Delete) && !part.Effects.Has(call.Build):
		return Finding{call.Deny, "read-only", "a task's " + in.Role + " may build and test, but edits nothing; say in your answer what should be done"}, true
	case changesSharedGit(part):
		return in.outside(call.Deny, "git "+part.Words[1]+" changes branches or settings that are not this task's; git restore undoes an edit"), true
	case redirectsGit(part):
		return in.outside(call.Deny, "this points git at another repository or folder"), true
	case unmoors(part, in.Dir):
		return Finding{call.Deny, "work-folder", "a task's " + in.Role + " keeps its work folder and the .git in it; name the files to change or delete"}, true
	}
	var unsure Finding
	links, climbs := makesLinks(part)
	if climbs {
		unsure = in.outside(call.Ask, "this link may lead out of it")
	}
	for _, p := range part.Paths {
		// What is written to a link is written to its source, even later in the same command.
		switch {
		case !isChanged(p) && (!links || climbs), in.holds(p.Name):
		case p.Open && in.mayHold(p.Name):
			unsure = in.outside(call.Ask, "where this writes is only known when it runs")
		default:
			return in.outside(call.Deny, "this changes "+p.Name), true
		}
	}
	// What a build, or git, changes has no name but that of the folder that it runs in.
	if part.Routine || part.Effects.Has(call.Build|call.Exec|call.Unknown) || !slices.ContainsFunc(part.Paths, isChanged) && part.Effects.Has(call.Write|call.Delete) {
		for _, dir := range part.Dirs {
			if !path.IsAbs(dir) || program.IsOpen(dir) {
				unsure = in.outside(call.Ask, "where this runs is only known when it runs")
			} else if dir = files.Resolve(dir); !in.holds(dir) {
				return in.outside(call.Deny, "this runs in "+dir), true
			}
		}
	}
	return unsure, unsure.Name != ""
}

func isChanged(p call.Path) bool { return p.Access.Has(call.Write | call.Delete) }

func (in *Confinement) outside(verdict call.Verdict, why string) Finding {
	return Finding{verdict, "work-folder", "a task's " + in.Role + " changes nothing outside " + in.Dir + ", and " + why}
}

func (in *Confinement) holds(name string) bool {
	return call.Within(name, in.Dir) && !call.Within(call.Fold(name), call.Fold(in.Dir)+otherWork)
}

// mayHold reports whether the known start of a pattern leaves room for the work folder.
func (in *Confinement) mayHold(pattern string) bool {
	known := pattern[:strings.IndexAny(pattern+"*", "*?[")]
	return !path.IsAbs(known) || strings.HasPrefix(in.Dir, known)
}
