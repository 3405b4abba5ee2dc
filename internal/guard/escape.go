package guard

import (
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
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

func changesSharedGit(part call.Part) bool {
	if !runs(part, "git") {
		return false
	}
	args := part.Words[2:]
	switch part.Words[1] {
	case "checkout":
		return len(args) == 0 || !slices.Contains(args[:len(args)-1], "--")
	case "fetch", "pull": // a refspec names the branch to write, and follows the remote
		named := operands(args, "--depth", "--deepen", "--filter", "--shallow-since", "-j", "--jobs", "-X", "-s")
		return len(named) > 1 && slices.ContainsFunc(named[1:], func(ref string) bool { return strings.Contains(ref, ":") }) ||
			hasFlag(args, "--refmap", "--stdin")
	case "rebase": // after the upstream comes the branch to switch to
		upstreams := 1
		if hasFlag(args, "--root") {
			upstreams = 0
		}
		return len(operands(args, "--onto", "-X", "-s", "-x", "--exec", "--strategy", "--strategy-option")) > upstreams ||
			hasFlag(args, "--update-refs")
	}
	return slices.Contains(sharedGit, part.Words[1])
}

func redirectsGit(part call.Part) bool {
	return runs(part, "git") && hasFlag(part.Head, gitRedirects...)
}

// makesLinks reports whether a part links files, and whether a symbolic link has ".." in it. Such a
// source counts from the link's own folder, so the part's paths do not say where it leads.
func makesLinks(part call.Part) (links, climbs bool) {
	if !runs(part, "ln") && !runs(part, "cp") {
		return false, false
	}
	args := part.Words[1:]
	symbolic := hasLetter(args, 's') || hasFlag(args, "--sy")
	links = runs(part, "ln") || symbolic || hasLetter(args, 'l') || hasFlag(args, "--l")
	return links, symbolic && slices.ContainsFunc(args, func(arg string) bool {
		return !path.IsAbs(arg) && slices.Contains(strings.Split(arg, "/"), "..")
	})
}

func hasFlag(words []string, starts ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(word, start) })
	})
}

func hasLetter(words []string, letter rune) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return isFlag(word) && !strings.HasPrefix(word, "--") && strings.ContainsRune(word, letter)
	})
}

// operands returns the words that are neither a flag nor the value of one of those given.
func operands(words []string, valued ...string) []string {
	var found []string
	for i, word := range words {
		if !isFlag(word) && (i == 0 || !slices.Contains(valued, words[i-1])) {
			found = append(found, word)
		}
	}
	return found
}
