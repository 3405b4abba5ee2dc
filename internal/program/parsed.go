package program

import "slices"

// Parsed is a command's words, sorted as its program would sort them.
type Parsed struct {
	Operands []string
	given    []given
}

// Parse sorts the Words of a part. It finds nothing in a program that is not known.
func (s *Set) Parse(words []string) (p Parsed) {
	if len(words) == 0 || !s.Knows(words[0]) {
		return p
	}
	l := line{Action: &Action{Words: []string{words[0]}, Named: 1}}
	if l.cmd, _ = s.find(words[0]).compile(); l.cmd == nil {
		return p
	}
	for _, word := range words[1:] {
		l.rest = append(l.rest, Arg{Text: word})
	}
	l.read()
	return Parsed{Operands: Words(l.operands), given: l.given}
}

// Has reports whether one of these flags may be given, under any of its names
// or abbreviated. Only flags that the program's entry lists are found.
func (p Parsed) Has(names ...string) bool {
	return slices.ContainsFunc(p.given, func(g given) bool {
		return slices.ContainsFunc(names, func(name string) bool { return slices.Contains(g.names, name) })
	})
}
