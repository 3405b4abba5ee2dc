package fnmatch

import (
	"fmt"
	"regexp"
	"testing"
	"unicode/utf8"
)

var (
	patternPiece = regexp.MustCompile(`(?s)\[(?:(!)(.[^\]]*)|([^!][^\]]*))\]|.`)
	setPiece     = regexp.MustCompile(`(?s).-.|.`)
)

// asRegexp is a second reading of the package comment.
func asRegexp(pattern string) (*regexp.Regexp, error) {
	expr := `(?s)^`
	for _, piece := range patternPiece.FindAllStringSubmatch(pattern, -1) {
		members := `\x{D800}` // which no text holds, so that the set is never empty
		for _, member := range setPiece.FindAllString(piece[2]+piece[3], -1) {
			if r := []rune(member); r[0] <= r[len(r)-1] {
				members += fmt.Sprintf(`\x{%x}-\x{%x}`, r[0], r[len(r)-1])
			}
		}
		switch {
		case piece[1] == "!":
			expr += "[^" + members + "]"
		case piece[3] != "":
			expr += "[" + members + `\x{D801}]`
		case piece[0] == "*":
			expr += ".*"
		case piece[0] == "?":
			expr += "."
		default:
			expr += regexp.QuoteMeta(piece[0])
		}
	}
	return regexp.Compile(expr + "$")
}

func FuzzMatch(f *testing.F) {
	f.Add("mcp__*__[!a-c]?", "mcp__*", "mcp__db__dé")
	f.Add("[]-a][z-a][*", "*a*", "^[")
	f.Fuzz(func(t *testing.T, pattern, wider, name string) {
		expr, err := asRegexp(pattern)
		if err != nil || !utf8.ValidString(pattern) || !utf8.ValidString(wider) || !utf8.ValidString(name) {
			t.Skip()
		}
		matches := Compile(pattern).Match(name)
		if matches != expr.MatchString(name) {
			t.Fatalf("%q on %q: got %v, unlike %s", pattern, name, matches, expr)
		}
		if matches && Compile(wider).Covers(Compile(pattern)) && !Compile(wider).Match(name) {
			t.Fatalf("%q is said to cover %q, but only the second matches %q", wider, pattern, name)
		}
	})
}
