// Package fnmatch matches names against patterns as Python's
// fnmatch.fnmatchcase does, which is what policy files mean by a pattern.
//
// A pattern covers the whole name, by code point and with letter case. * is any
// text and ? any character, slashes and newlines included. [abc] and [a-z] are
// sets, and [!a] is a negated one. A ] that comes first in a set and a - that
// comes first or last are literal, a reversed range is empty, and a [ that is
// never closed is literal. A backslash escapes nothing: write [*] for a star.
// No pattern is invalid.
//
// Matching takes at most the product of the two lengths in time.
package fnmatch

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A Pattern is a compiled pattern. The zero Pattern matches only "".
type Pattern struct {
	source string
	steps  []step // nil if the source has no wildcard
}

// A step is a star, or else stands for one character.
type step struct {
	star    bool
	negated bool
	spans   []span
}

type span struct{ low, high rune }

// Compile compiles a pattern.
func Compile(source string) Pattern {
	p := Pattern{source: source}
	if !strings.ContainsAny(source, "*?[") {
		return p
	}
	closers := strings.Count(source, "]")
	for rest := []rune(source); len(rest) > 0; {
		next, length := step{spans: []span{{rest[0], rest[0]}}}, 1
		switch rest[0] {
		case '*':
			next = step{star: true}
		case '?':
			next = step{negated: true}
		case '[':
			// Without the count, a run of [ would each search to the end.
			if closers == 0 {
				break
			}
			if set, setLength, ok := readSet(rest); ok {
				next, length = set, setLength
			}
		}
		closers -= strings.Count(string(rest[:length]), "]")
		p.steps, rest = append(p.steps, next), rest[length:]
	}
	return p
}

// readSet reads the set that text starts with, if it is closed.
func readSet(text []rune) (set step, length int, ok bool) {
	start := 1
	if set.negated = len(text) > 1 && text[1] == '!'; set.negated {
		start++
	}
	if start >= len(text) {
		return set, 0, false
	}
	size := 1 + slices.Index(text[start+1:], ']')
	for body := text[start : start+size]; len(body) > 0; {
		if len(body) >= 3 && body[1] == '-' {
			set.spans, body = append(set.spans, span{body[0], body[2]}), body[3:]
		} else {
			set.spans, body = append(set.spans, span{body[0], body[0]}), body[1:]
		}
	}
	return set, start + size + 1, size > 0
}

func (s step) accepts(r rune) bool {
	for _, span := range s.spans {
		if span.low <= r && r <= span.high {
			return !s.negated
		}
	}
	return s.negated
}

// Match reports whether the pattern matches all of name.
func (p Pattern) Match(name string) bool {
	if p.steps == nil {
		return name == p.source
	}
	// Only the latest star ever needs to take more: whatever an earlier one
	// could take, this one can take instead.
	next, afterStar, starEnd := 0, -1, 0
	for at := 0; at < len(name); {
		r, size := utf8.DecodeRuneInString(name[at:])
		switch {
		case next < len(p.steps) && p.steps[next].star:
			if next++; next == len(p.steps) {
				return true
			}
			afterStar, starEnd = next, at
		case next < len(p.steps) && p.steps[next].accepts(r):
			next, at = next+1, at+size
		case afterStar >= 0:
			_, size = utf8.DecodeRuneInString(name[starEnd:])
			starEnd += size
			next, at = afterStar, starEnd
		default:
			return false
		}
	}
	return !slices.ContainsFunc(p.steps[next:], func(s step) bool { return !s.star })
}

// Covers reports whether p is sure to match every name that other matches. It
// errs towards false when either has a set.
func (p Pattern) Covers(other Pattern) bool {
	switch {
	case p.source == other.source || p.source == "*":
		return true
	case other.steps == nil:
		return p.Match(other.source)
	case strings.ContainsAny(p.source, "?[") || strings.Contains(other.source, "["):
		return false
	}
	// Only a star of p can match a wildcard of other, taken as a character.
	return p.Match(other.source)
}

// String returns the pattern as it was written.
func (p Pattern) String() string { return p.source }
