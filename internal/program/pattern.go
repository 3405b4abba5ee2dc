package program

import (
	"strings"

	"agentboard/internal/truth"
)

// patterns is a list of alternatives in which * stands for any text.
type patterns []string

func patternsOf(list string) patterns { return strings.Fields(list) }

// has reports whether text, taken literally, fits one of the patterns.
func (ps patterns) has(text string) bool {
	for _, p := range ps {
		if _, ok := fit(p, text); ok {
			return true
		}
	}
	return false
}

// match is has for text with holes, ignoring ASCII case. It also returns the
// stretch that a role applies to: what follows the = of "of=*", for example.
func (ps patterns) match(text string) (result truth.Value, value string) {
	folded := lower(text)
	for _, p := range ps {
		p = lower(p)
		if last, ok := fit(p, folded); ok {
			if n := len(p); n > 1 && p[n-1] == '*' && strings.IndexByte("=@:<", p[n-2]) >= 0 {
				return truth.Yes, text[last:]
			}
			return truth.Yes, text
		}
		if IsOpen(text) && (text != Number || Skip(p, "0123456789-*") == "") {
			head, _, _ := strings.Cut(p, "*")
			known := Known(folded)
			if strings.HasPrefix(head, known) || head != p && strings.HasPrefix(known, head) {
				result = truth.Maybe
			}
		}
	}
	return result, text
}

// fit matches one pattern, and returns where its last * began.
func fit(pattern, text string) (last int, ok bool) {
	head, pattern, starred := strings.Cut(pattern, "*")
	if !starred || !strings.HasPrefix(text, head) {
		return 0, !starred && text == head
	}
	last = len(head)
	for {
		piece, rest, more := strings.Cut(pattern, "*")
		if !more {
			return last, strings.HasSuffix(text[last:], piece)
		}
		i := strings.Index(text[last:], piece)
		if i < 0 {
			return 0, false
		}
		last, pattern = last+i+len(piece), rest
	}
}

// lower is strings.ToLower for ASCII alone, which leaves holes and offsets be.
func lower(s string) string {
	var b []byte
	for i := range len(s) {
		if c := s[i]; 'A' <= c && c <= 'Z' {
			if b == nil {
				b = []byte(s)
			}
			b[i] = c + 'a' - 'A'
		}
	}
	if b == nil {
		return s
	}
	return string(b)
}

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }

// span returns the end of the run of bytes that satisfy ok, starting at i.
func span(s string, i int, ok func(byte) bool) int {
	for i < len(s) && ok(s[i]) {
		i++
	}
	return i
}

func isNameByte(c byte) bool { return isLetter(c) || isDigit(c) }

// IsName reports whether s can name a shell variable.
func IsName(s string) bool {
	return s != "" && isLetter(s[0]) && span(s, 0, isNameByte) == len(s)
}

// lineEnd returns the offset of the first newline at or after i, or len(s).
func lineEnd(s string, i int) int {
	return span(s, i, func(c byte) bool { return c != '\n' })
}
