package shell

import (
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// maxMatches is how many files a glob is followed to. Beyond it, the pattern
// stands for them.
const maxMatches = 256

// glob appends the files that a word matches.
func (x *expander) glob(args []program.Arg, word program.Arg, pattern string) []program.Arg {
	if len(pattern) > maxPathLength {
		return append(args, program.Arg{Text: anyText(word.Text), Many: true})
	}
	blurred := program.Blur(pattern)
	if blurred == word.Text {
		return append(args, word) // a [ with no ]
	}
	var names []string
	for _, dir := range x.state.dirs {
		found, ok := x.match(dir, pattern)
		if !ok {
			return append(args, standIn(blurred, !x.stale && x.noDashes()))
		}
		if names = append(names, found...); path.IsAbs(pattern) {
			break
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		args = append(args, program.Arg{Text: name, Glob: blurred})
	}
	switch {
	case x.stale:
		args = append(args, standIn(blurred, false))
	case len(names) == 0 || len(x.state.dirs) > 1:
		word.Glob, word.Unmatched = blurred, true // bash passes it on as it is
		args = append(args, word)
	}
	return args
}

// standIn returns the word for all the matches of a pattern.
func standIn(blurred string, noDashes bool) program.Arg {
	arg := program.Arg{Text: blurred, Many: true, Glob: blurred, Unmatched: true}
	if noDashes && arg.MayBeFlag() {
		arg.Text = program.OneWord + blurred
	}
	return arg
}

// noDashes reports whether no file in the working folder looks like a flag.
func (x *expander) noDashes() bool {
	return !slices.ContainsFunc(x.state.dirs, func(dir string) bool {
		names, ok := x.names(dir)
		return !ok || slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "-") })
	})
}

// match returns the names that a pattern matches from dir, and false if they
// cannot be listed.
func (x *expander) match(dir, pattern string) ([]string, bool) {
	// In zsh, ** goes down any number of folders.
	if program.IsOpen(pattern) || strings.Contains(pattern, "**") || strings.Contains(pattern, "[:") {
		return nil, false
	}
	found := []string{""}
	steps := strings.Split(strings.ReplaceAll(pattern, "[!", "[^"), "/")
	for i, step := range steps {
		separator := "/"
		if i == len(steps)-1 {
			separator = ""
		}
		literal := program.Blur(step)
		var next []string
		for _, prefix := range found {
			if !program.IsOpen(literal) {
				if name := prefix + literal + separator; separator != "" || x.stat(under(dir, name)) != call.Missing {
					next = append(next, name)
				}
				continue
			}
			names, ok := x.names(under(dir, prefix))
			if !ok || !x.spend(len(names)*len(step)) {
				return nil, false
			}
			for _, name := range names {
				matched, err := path.Match(step, name)
				if err != nil || matched && program.IsOpen(name) {
					return nil, false
				}
				if matched && (name[0] != '.' || literal[0] == '.') {
					next = append(next, prefix+name+separator)
				}
			}
			if len(next) > maxMatches {
				return nil, false
			}
		}
		found = next
	}
	return found, true
}

// names lists a folder. What is not a folder has no names.
func (x *expander) names(dir string) ([]string, bool) {
	if program.IsOpen(dir) || x.scope.remote || !x.spend(fileCost) {
		return nil, false
	}
	names, ok := x.Files.List(dir)
	x.spend(16 * len(names))
	return names, ok || x.stat(dir) != call.Folder
}
