package guard

import (
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// This file knows the commands that reach beyond a worktree without naming a file there as changed.

// sharedGit are the commands that change what all of a repository's worktrees share, or leave the task's branch.
var sharedGit = strings.Fields(`branch tag switch checkout stash worktree update-ref symbolic-ref config remote push
	gc prune repack reflog replace notes filter-branch filter-repo fast-import`)

// gitRedirects start the flags and variables that make git work somewhere else.
var gitRedirects = strings.Fields(`--git-dir --work-tree core.worktree GIT_DIR GIT_WORK_TREE GIT_COMMON_DIR GIT_INDEX_FILE`)

func runs(part call.Part, name string) bool {
	return len(part.Words) > 1 && path.Base(part.Words[0]) == name
}

// parse reads a part by the built-in tables, so that no entry of the user's loosens a guard.
func parse(part call.Part) program.Parsed {
	return program.Builtin().Parse(append([]string{path.Base(part.Words[0])}, part.Words[1:]...))
}

func changesSharedGit(part call.Part) bool {
	if !runs(part, "git") {
		return false
	}
	switch git := parse(part); part.Words[1] {
	case "checkout": // with paths after --, it stays on its branch
		return !git.Has("--") || part.Words[len(part.Words)-1] == "--"
	case "fetch", "pull": // a refspec names the branch to write, and follows the remote
		refspecs := git.Operands[min(1, len(git.Operands)):]
		return slices.ContainsFunc(refspecs, func(ref string) bool { return strings.Contains(ref, ":") }) || git.Has("--refmap", "--stdin")
	case "rebase": // after the upstream comes the branch to switch to
		upstreams := 1
		if git.Has("--root") {
			upstreams = 0
		}
		return len(git.Operands) > upstreams || git.Has("--update-refs")
	}
	return slices.Contains(sharedGit, part.Words[1])
}

func redirectsGit(part call.Part) bool {
	return runs(part, "git") && slices.ContainsFunc(part.Head, func(word string) bool {
		return slices.ContainsFunc(gitRedirects, func(start string) bool { return strings.HasPrefix(word, start) })
	})
}

// unmoors reports whether a part removes a work folder, or changes the .git that
// makes it a checkout. Git would then work on the checkout around it.
func unmoors(part call.Part, dir string) bool {
	return slices.ContainsFunc(part.Paths, func(p call.Path) bool {
		// git clean and git rm leave .git alone.
		return p.Name == dir && p.Access.Has(call.Delete) && !runs(part, "git") || isChanged(p) && call.Fold(p.Name) == call.Fold(dir)+"/.git"
	})
}

// makesLinks reports whether a part links files, and whether a symbolic link has ".." in it. Such a
// source counts from the link's own folder, so the part's paths do not say where it leads.
func makesLinks(part call.Part) (links, climbs bool) {
	if !runs(part, "ln") && !runs(part, "cp") {
		return false, false
	}
	command := parse(part)
	symbolic := command.Has("-s")
	return runs(part, "ln") || symbolic || command.Has("-l"), symbolic && slices.ContainsFunc(command.Operands, func(name string) bool {
		return !path.IsAbs(name) && slices.Contains(strings.Split(name, "/"), "..")
	})
}
