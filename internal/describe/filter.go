package describe

import (
	"path"
	"slices"
	"strings"
)

// maxPatterns is how many patterns the braces of one filter are followed to.
const maxPatterns = 64

// splitGlobs cuts the Grep tool's glob at spaces, and at commas outside braces.
func splitGlobs(text string) (globs []string) {
	for word := range strings.FieldsSeq(text) {
		if strings.Contains(word, "{") {
			globs = append(globs, word)
		} else {
			globs = append(globs, strings.Split(word, ",")...)
		}
	}
	return globs
}

// wanted returns the patterns that a filter lets through, with its braces
// expanded, and false if they are too many. One that starts with ! only excludes.
func wanted(filter string) (patterns []string, ok bool) {
	if filter == "" || filter[0] == '!' || len(filter) > maxPathLength {
		return nil, len(filter) <= maxPathLength
	}
	patterns = []string{filter}
	for i, made := 0, 0; i < len(patterns); {
		before, after, closed := strings.Cut(patterns[i], "}")
		open := strings.LastIndexByte(before, '{')
		if !closed || open < 0 {
			i++
			continue
		}
		choices := strings.Split(before[open+1:], ",")
		if made += len(choices); made > maxPatterns {
			return nil, false
		}
		for j, choice := range choices {
			choices[j] = before[:open] + choice + after
		}
		patterns = slices.Replace(patterns, i, i+1, choices...)
	}
	return patterns, true
}

// secretHints tell a pattern that is after secrets from one such as *config*,
// which only happens to match some.
var secretHints = []string{"env", "id_", "secret", "credential"}

// aimsAtSecrets reports whether a search's filter picks out secret files.
func aimsAtSecrets(filter string) bool {
	patterns, ok := wanted(filter)
	return !ok || slices.ContainsFunc(patterns, func(pattern string) bool {
		// Some programs take a regular expression.
		pattern = strings.Trim(path.Base(strings.ReplaceAll(strings.ToLower(pattern), `\`, "")), "^$")
		hinted := pattern[:min(len(pattern), 1)] == "." || slices.ContainsFunc(secretHints, func(hint string) bool { return strings.Contains(pattern, hint) })
		return isSecret(strings.ReplaceAll(pattern, "*", ""), "") || hinted && globsSecret(pattern)
	})
}
