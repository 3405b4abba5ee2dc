package program

import (
	"strings"

	"agentboard/internal/call"
)

var (
	// awkEscapes run commands, or change which files are read.
	awkEscapes = wordSet("system ARGV SYMTAB FUNCTAB extension")
	// After awkPrefixes a slash opens a regular expression.
	awkPrefixes = wordSet("print printf return else do in case exit")
	// After awkConditions and their brackets, awks disagree on a slash.
	awkConditions = wordSet("if while for switch")
)

// What the last token of an awk program was, which decides what a slash means.
const (
	awkOperator = iota
	awkOperand
	awkAmbiguous
)

// scanAwk finds where an awk program runs commands or opens files.
func scanAwk(l *line, script string) {
	s := awkScanner{line: l, text: script, printDepth: -1}
	for s.at < len(script) {
		if !s.token() {
			l.unknown("has a program that may run commands or open files")
			if strings.Contains(script, "system") {
				scanCode(l, script)
			}
			return
		}
	}
}

type awkScanner struct {
	*line
	text string
	at   int

	last       int
	lastWord   string
	brackets   []bool // the open ones; true if it follows if, while or for
	printDepth int    // len(brackets) at the current print statement, or -1
	getline    bool   // the current statement has one
}

func (s *awkScanner) token() (ok bool) {
	start, c := s.at, s.text[s.at]
	s.at++
	kind, word := awkOperator, ""
	ok = true
	switch {
	case c == ' ' || c == '\t' || c == '\r':
		return true
	case c == '\\':
		s.at++
		return strings.HasPrefix(s.text[start:], "\\\n")
	case c == '#':
		s.at = lineEnd(s.text, start)
		return true
	case c == '"':
		s.at, ok = endOfDelimited(s.text, s.at, '"', false)
		kind = awkOperand
	case c == '/' && s.last == awkOperator:
		s.at, ok = endOfDelimited(s.text, s.at, '/', true)
		kind = awkOperand
	case c == '/':
		ok = s.last == awkOperand
	case isDigit(c) || c == '.':
		s.at = span(s.text, s.at, isDigit)
		kind = awkOperand
		// Where 1e5 or 0xf ends, and a name begins, depends on the awk.
		tail := s.text[s.at:span(s.text, s.at, isNameByte)]
		ok = strings.Trim(tail, "eE0123456789") == ""
	case isLetter(c):
		s.at = span(s.text, s.at, isNameByte)
		word = s.text[start:s.at]
		kind, ok = s.word(word), !awkEscapes[word]
	case c == '(' || c == '[':
		s.brackets = append(s.brackets, awkConditions[s.lastWord])
	case c == ')' || c == ']':
		n := len(s.brackets) - 1
		if n < 0 {
			return false
		}
		if kind = awkOperand; s.brackets[n] {
			kind = awkAmbiguous
		}
		s.brackets = s.brackets[:n]
	case (c == '+' || c == '-') && s.follows(c):
		kind = awkAmbiguous
	case c == '|':
		ok = s.follows('|')
	case c == '>' && s.printDepth == len(s.brackets):
		ok, kind = s.redirect(), awkOperand
	case c == '<' && s.getline, c == '@':
		return false
	case c == ';' || c == '}' || c == '\n' && s.last != awkOperator:
		s.printDepth, s.getline = -1, false
	}
	s.last, s.lastWord = kind, word
	return ok
}

// follows takes the next byte if it is c.
func (s *awkScanner) follows(c byte) bool {
	if s.at < len(s.text) && s.text[s.at] == c {
		s.at++
		return true
	}
	return false
}

func (s *awkScanner) word(word string) (kind int) {
	switch word {
	case "print", "printf":
		s.printDepth = len(s.brackets)
	case "ENVIRON":
		s.add(call.Secret, "reads the environment, with any credentials in it")
	case "getline":
		s.getline = true
		return awkAmbiguous
	case "length", "case":
		return awkAmbiguous
	}
	if awkPrefixes[word] {
		return awkOperator
	}
	return awkOperand
}

// redirect reads the target of print >, which must be one plain string.
func (s *awkScanner) redirect() bool {
	blank := func(c byte) bool { return c == ' ' || c == '\t' }
	s.follows('>')
	if s.at = span(s.text, s.at, blank); !s.follows('"') {
		return false
	}
	start := s.at
	s.at = span(s.text, s.at, func(c byte) bool { return c != '"' && c != '\\' && c != '\n' })
	name := s.text[start:s.at]
	if !s.follows('"') || strings.HasPrefix(name, "/inet") {
		return false
	}
	s.use(Use{Arg: Arg{Text: name}, Access: call.Write}, "writes a file from its program")
	s.at = span(s.text, s.at, blank)
	return s.at == len(s.text) || strings.IndexByte(";}\n", s.text[s.at]) >= 0
}
