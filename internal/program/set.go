// Package program knows what command-line programs do.
//
// The knowledge is data: one YAML file per family under data, in the format
// that docs/programs.md describes, with examples that run as tests. Go holds
// only the reading of a command line ([Set.Describe]) and the scanners for
// languages that arrive as arguments: sed, awk, SQL, GraphQL and script names.
//
// A program, subcommand or flag that is not described is Unknown. Where a word
// is only known when the command runs, every meaning it could have counts.
//
// Each built-in program is parsed when it is first used, so that judging ls
// does not pay for git.
package program

import (
	"bytes"
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"
)

//go:embed data/*.yaml
var data embed.FS

// maxFileSize bounds a user's file of programs.
const maxFileSize = 1 << 20

// A Set is a collection of programs. It is safe for concurrent use.
type Set struct {
	base    *Set
	entries []*entry
	byName  map[string]*entry
	fuzzy   []*entry // those with a pattern among their names
}

// An entry is one top-level key of a file.
type entry struct {
	set   *Set
	names patterns
	file  string
	line  int // lines of the file before source

	source string     // a built-in entry's YAML
	body   *yaml.Node // a user's, which is parsed with its file

	once    sync.Once
	command *command
	err     error
}

// An Example is a command and what it is expected to do.
type Example struct {
	Place   string // file:line
	Command string
	Want    string
}

// Builtin returns the programs that agentboard ships with.
func Builtin() *Set { return builtin() }

var builtin = sync.OnceValue(func() *Set {
	s := &Set{byName: map[string]*entry{}}
	files, _ := fs.Glob(data, "data/*.yaml") // the pattern is valid
	for _, file := range files {
		text, _ := data.ReadFile(file) // and the file is embedded
		s.index(file, string(text))
	}
	return s
})

// index splits a file at its top-level keys without parsing it.
func (s *Set) index(file, text string) {
	var last *entry
	start, offset, number := 0, 0, 0
	for line := range strings.Lines(text) {
		if strings.IndexByte(" #\r\n", line[0]) < 0 {
			if last != nil {
				last.source = text[start:offset]
			}
			names, _, _ := strings.Cut(line, ":")
			if line[0] == '"' || line[0] == '\'' {
				names, _, _ = strings.Cut(line[1:], line[:1])
			}
			last, start = &entry{names: patternsOf(names), file: file, line: number, source: text[offset:]}, offset
			s.add(last)
		}
		offset += len(line)
		number++
	}
}

func (s *Set) add(e *entry) {
	e.set = s
	s.entries = append(s.entries, e)
	for _, name := range e.names {
		s.byName[name] = e
	}
	if slices.ContainsFunc(e.names, func(name string) bool { return strings.Contains(name, "*") }) {
		s.fuzzy = append(s.fuzzy, e)
	}
}

// With returns s plus the programs of one YAML file, which replace those of
// the same name. Errors start with name:line:column.
func (s *Set) With(name string, text []byte) (*Set, error) {
	if len(text) > maxFileSize {
		return nil, fmt.Errorf("%s:1:1: the file is larger than 1 MiB; split it", name)
	}
	with := &Set{base: s, byName: map[string]*entry{}}
	for documents := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var doc yaml.Node
		if err := documents.Decode(&doc); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, syntaxError(name, err)
		}
		if doc.Content[0].Tag == "!!null" {
			continue
		}
		d := decoder{entry: &entry{file: name}}
		d.pairs(doc.Content[0], func(key, body *yaml.Node) {
			with.add(&entry{names: d.words(key), file: name, body: body})
		})
		if d.err != nil {
			return nil, d.err
		}
	}
	if _, err := with.Examples(); err != nil {
		return nil, err
	}
	return with, nil
}

var yamlError = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)^(?:yaml: )?(?:line (\d+): )?(.*)`) })

func syntaxError(file string, err error) error {
	m := yamlError().FindStringSubmatch(err.Error())
	return fmt.Errorf("%s:%s:1: %s; indent with spaces, and quote text that starts with * or holds \": \"", file, cmp.Or(m[1], "1"), m[2])
}

// Examples checks the programs that s added last, and returns their examples.
func (s *Set) Examples() ([]Example, error) {
	var examples []Example
	var errs []error
	for _, e := range s.entries {
		for _, name := range e.names {
			if other := s.byName[name]; other != e {
				errs = append(errs, fmt.Errorf("%s:%d:1: %s is described again at %s:%d; keep one", e.file, e.firstLine(), name, other.file, other.firstLine()))
			}
		}
		c, err := e.compile()
		if err != nil {
			errs = append(errs, err)
			continue
		}
		c.walk(func(c *command) { examples = append(examples, c.examples...) })
	}
	return examples, errors.Join(errs...)
}

// Knows reports whether s describes a program of this name.
func (s *Set) Knows(name string) bool { return s.find(name) != nil }

func (s *Set) find(name string) *entry {
	for ; s != nil; s = s.base {
		if e := s.byName[name]; e != nil {
			return e
		}
		for _, e := range s.fuzzy {
			if e.names.has(name) && !strings.Contains(name, "/") {
				return e
			}
		}
	}
	return nil
}

func (e *entry) firstLine() int {
	if e.body != nil {
		return e.body.Line
	}
	return e.line + 1
}

func (e *entry) node() (*yaml.Node, error) {
	if e.body != nil {
		return e.body, nil
	}
	var doc yaml.Node
	if err := yaml.Unmarshal([]byte(e.source), &doc); err != nil {
		// Parse it again in its place, for the right line number.
		return nil, syntaxError(e.file, cmp.Or(yaml.Unmarshal([]byte(strings.Repeat("\n", e.line)+e.source), &doc), err))
	}
	if len(doc.Content) != 1 || len(doc.Content[0].Content) != 2 {
		return nil, fmt.Errorf("%s:%d:1: expected a program's names and a colon", e.file, e.firstLine())
	}
	return doc.Content[0].Content[1], nil
}

func (e *entry) compile() (*command, error) {
	e.once.Do(func() {
		body, err := e.node()
		if e.err = err; err != nil {
			return
		}
		d, c := decoder{entry: e}, newCommand(nil)
		d.command(c, body)
		for _, check := range d.checks {
			check()
		}
		if e.err = d.err; e.err == nil {
			c.walk((*command).settle)
			e.command = c
		}
	})
	return e.command, e.err
}
