package program

import (
	"strings"

	"agentboard/internal/call"
)

// scanSed finds the commands of a sed script that reach beyond its input.
func scanSed(l *line, script string) {
	s := sedScanner{line: l, text: script, continued: strings.Contains(script, "\\\n")}
	for s.skip(" \t\n;"); s.at < len(s.text); s.skip(" \t\n;") {
		if !s.addresses() || !s.command() {
			l.unknown("has a script that is not understood")
			return
		}
	}
}

type sedScanner struct {
	*line
	text string
	at   int

	continued bool // some line ends in a backslash
}

func (s *sedScanner) skip(set string) {
	s.at = span(s.text, s.at, func(c byte) bool { return strings.IndexByte(set, c) >= 0 })
}

// pop returns the next byte, or a newline at the end.
func (s *sedScanner) pop() byte {
	if s.at >= len(s.text) {
		return '\n'
	}
	s.at++
	return s.text[s.at-1]
}

func (s *sedScanner) addresses() bool {
	for {
		s.skip("0123456789$,~+! \t")
		if s.at >= len(s.text) || s.text[s.at] != '/' && s.text[s.at] != '\\' {
			return true
		}
		delimiter := s.pop()
		if delimiter == '\\' {
			delimiter = s.pop()
		}
		if !s.delimited(delimiter, true) {
			return false
		}
		s.skip("IM")
	}
}

func (s *sedScanner) delimited(delimiter byte, regex bool) (ok bool) {
	if delimiter == '\n' || delimiter == '\\' || delimiter == '[' || delimiter >= 0x80 || isDigit(delimiter) {
		return false
	}
	s.at, ok = endOfDelimited(s.text, s.at, delimiter, regex)
	return ok
}

func (s *sedScanner) command() bool {
	switch c := s.pop(); c {
	case '{', '}', '=', 'd', 'D', 'g', 'G', 'h', 'H', 'n', 'N', 'p', 'P', 'x', 'z', 'F':
	case 'l', 'q', 'Q':
		s.skip(" 0123456789")
	case '#':
		s.at = lineEnd(s.text, s.at)
	case ':', 'b', 't', 'T':
		s.skip(" \t")
		s.at = span(s.text, s.at, isNameByte)
		// BSD's labels run to the end of the line and GNU's do not, so the two
		// must agree on where the next line starts.
		return strings.IndexByte("\n; }", s.pop()) >= 0 && !s.continued
	case 'a', 'i', 'c':
		for c := s.pop(); c != '\n'; c = s.pop() {
			if c == '\\' {
				s.pop()
			}
		}
	case 'r', 'R':
		return s.file(call.Read)
	case 'w', 'W':
		return s.file(call.Write)
	case 'e':
		s.unknown("runs a command from its script")
		s.at = lineEnd(s.text, s.at)
	case 'y', 's':
		delimiter := s.pop()
		if !s.delimited(delimiter, c == 's') || !s.delimited(delimiter, false) {
			return false
		}
		s.skip("gpiImM0123456789 \t") // the flags e and w then read as commands
	default:
		return false
	}
	return true
}

func (s *sedScanner) file(access call.Effects) (named bool) {
	s.skip(" \t")
	end := lineEnd(s.text, s.at)
	s.use(Use{Arg: Arg{Text: s.text[s.at:end]}, Access: access}, "writes a file from its script")
	named, s.at = s.at < end, end
	return named
}

// endOfDelimited returns the offset after the delimiter that closes the text
// at i. In a regular expression, a bracket expression hides it.
func endOfDelimited(s string, i int, delimiter byte, regex bool) (int, bool) {
	for ; i < len(s) && s[i] != '\n'; i++ {
		switch {
		case s[i] == delimiter:
			return i + 1, true
		case s[i] == '\\':
			i++
		case s[i] == '[' && regex:
			if i = endOfBracket(s, i, delimiter); i < 0 {
				return len(s), false
			}
		}
	}
	return len(s), false
}

// endOfBracket returns the offset of the ] that closes the bracket expression
// at i, or -1 if there is none or programs disagree on it.
func endOfBracket(s string, i int, delimiter byte) int {
	i++
	if strings.HasPrefix(s[i:], "^") {
		i++
	}
	if strings.HasPrefix(s[i:], "]") {
		i++
	}
	for ; i < len(s) && s[i] != '\n'; i++ {
		switch rest := s[i:]; {
		case s[i] == ']':
			return i
		case strings.HasPrefix(rest, `\\`):
			i++
		case strings.HasPrefix(rest, `\]`):
			// awk takes it as an escape and sed as the end. Both are right if
			// nothing that matters lies before the next ].
			end := span(s, i+2, func(c byte) bool { return c != ']' && c != '[' && c != '\\' && c != delimiter && c != '\n' })
			if end == len(s) || s[end] != ']' {
				return -1
			}
			return end
		case strings.HasPrefix(rest, "[:"):
			if i = span(s, i+2, isLetter); !strings.HasPrefix(s[i:], ":]") {
				return -1
			}
			i++
		case strings.HasPrefix(rest, "[.") || strings.HasPrefix(rest, "[="):
			return -1
		}
	}
	return -1
}
