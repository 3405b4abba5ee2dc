package program

import "strings"

// Holes stand for the stretches of a word that are only known when it runs.
// They are bytes that valid UTF-8 never holds, so they travel through variables
// and concatenation as ordinary text does.
const (
	AnyText    = "\xff"
	SecretText = "\xfe" // any text, taken from a credential
	OneWord    = "\xfd" // text with no space or leading dash, such as a commit id
	Number     = "\xfc" // an integer
	SomePath   = "\xfb" // an absolute path
)

// Numbered is lines that each start with a number, as grep -n prints them.
const Numbered = Number + ":" + AnyText

// An Arg is one word of a command, after the shell has expanded it.
type Arg struct {
	Text string // the value, which may hold holes

	// Source is what rules see in place of Text, if it is set. Hidden words,
	// such as a glob's second match, are not shown to them at all.
	Source string
	Hidden bool

	Many  bool // stands for any number of words that look like Text
	Loose bool // the shell splits it, so those words may be anything

	// Glob is the pattern that the word came from, with holes for wildcards.
	// If it is Unmatched, Text is only that pattern again, or stands for it.
	Glob      string
	Unmatched bool
}

// IsOpen reports whether text holds a hole.
func IsOpen(text string) bool { return firstHole(text) >= 0 }

// Known returns the text before the first hole.
func Known(text string) string {
	if i := firstHole(text); i >= 0 {
		return text[:i]
	}
	return text
}

// Fill returns text with each run of holes replaced.
func Fill(text, with string) string {
	if !IsOpen(text) {
		return text
	}
	var b strings.Builder
	for i := range len(text) {
		switch {
		case !isHole(text[i]):
			b.WriteByte(text[i])
		case i == 0 || !isHole(text[i-1]):
			b.WriteString(with)
		}
	}
	return b.String()
}

// IsArbitrary reports whether some stretch of text could be anything.
func IsArbitrary(text string) bool {
	return strings.Contains(text, AnyText) || strings.Contains(text, SecretText) || strings.Contains(text, SomePath)
}

// Skip is strings.TrimLeft by bytes. To that function all holes look alike.
func Skip(text, set string) string {
	return text[span(text, 0, func(c byte) bool { return strings.IndexByte(set, c) >= 0 }):]
}

func isHole(c byte) bool { return c >= SomePath[0] }

func firstHole(text string) int {
	for i := range len(text) {
		if isHole(text[i]) {
			return i
		}
	}
	return -1
}

// MayBeFlag reports whether a could turn out to be a flag that cannot be named
// yet.
func (a Arg) MayBeFlag() bool {
	if a.Loose || a.Text == "" {
		return a.Loose
	}
	switch first, rest := a.Text[:1], a.Text[1:]; first {
	case Number:
		// A negative number could open a cluster of short flags.
		return rest != "" && (rest[0] == '-' || rest[0] > '9')
	case OneWord, SomePath:
		// The command that prints it may fail and print nothing.
		rest = Skip(rest, OneWord+SomePath)
		return rest != "" && (rest[0] == '-' || a.Glob == "" && isHole(rest[0]))
	default:
		return IsArbitrary(first)
	}
}

// Words returns args as rules and people see them.
func Words(args []Arg) []string {
	return appendWords(make([]string, 0, len(args)), args)
}

func appendWords(words []string, args []Arg) []string {
	for _, a := range args {
		switch {
		case a.Hidden:
		case a.Source != "":
			words = append(words, a.Source)
		default:
			words = append(words, Fill(a.Text, "*"))
		}
	}
	return words
}

// Blur turns the wildcards of a file name pattern into holes.
func Blur(pattern string) string {
	var b strings.Builder
	for i := 0; i < len(pattern); i++ {
		switch c := pattern[i]; {
		case c == '\\' && i+1 < len(pattern):
			i++
			b.WriteByte(pattern[i])
		case c == '*' || c == '?':
			b.WriteString(AnyText)
		case c == '[':
			// Classes nest and escape, so take the longest reading.
			segment, _, _ := strings.Cut(pattern[i:min(len(pattern), i+maxName)], "/")
			if end := strings.LastIndexByte(segment, ']'); end > 0 {
				b.WriteString(AnyText)
				i += end
			} else {
				b.WriteByte(c)
			}
		default:
			b.WriteByte(c)
		}
	}
	return b.String()
}

// maxName is the longest file name that common file systems hold.
const maxName = 255

// Pipe is the name that a process substitution expands to.
const Pipe = "/dev/fd/63"

// IsStream reports whether opening name touches no file. Writing to an input
// stream does: Linux reopens the file behind it.
func IsStream(name string, writing bool) bool {
	switch name {
	case "/dev/null", "/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/fd/1", "/dev/fd/2", Pipe:
		return true
	case "-", "/dev/stdin", "/dev/zero", "/dev/random", "/dev/urandom":
		return !writing
	}
	return !writing && strings.HasPrefix(name, "/dev/fd/") && strings.Trim(name[len("/dev/fd/"):], "0123456789") == ""
}
