// Package jsonfile reads the JSON and YAML files that people edit, and says exactly
// where a mistake is.
//
// It takes a file as editors really save it: with a byte order mark, in UTF-16
// or Windows-1252, with any line ending, with comments and trailing commas.
// What it does not forgive is anything that could silently change the meaning,
// such as a misspelt key or one given twice.
//
// [Read] gives a tree of [Node]. A node's methods record a [Problem] in the
// [File] and return a zero value, so a reader is written as if nothing could go
// wrong, looks at [File.Problems] once at the end, and reports every mistake in
// one pass.
package jsonfile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"agentboard/internal/canon"
)

const (
	// MaxSize is the size of the largest file that is read, in bytes.
	MaxSize = 2 << 20

	maxDepth = 64
	// maxBrackets bounds hujson's recursion, which has no limit of its own.
	maxBrackets = 50_000
	// maxReported is how many errors are kept, and how many warnings.
	maxReported = 50
)

// A File is a file that has been read, and what was found wrong with it.
type File struct {
	// Root is the file's value. It is absent if the file is blank or is not JSON.
	Root Node

	name             string
	text             []byte
	problems         Problems
	errors, warnings int
}

// Read reads a file's content. The name is only used in problems.
func Read(name string, data []byte) *File {
	f := &File{name: name}
	f.Root = Node{file: f}
	if len(data) > MaxSize {
		f.problems = Problems{TooLarge(name)}
		return f
	}
	f.text = Decode(data)
	switch {
	case bytes.IndexByte(f.text, 0) >= 0:
		f.report(bytes.IndexByte(f.text, 0), Problem{Msg: "this is not a text file", Hint: "save it as UTF-8"})
	case blank(f.text):
	case tooManyBrackets(f.text):
		f.report(0, Problem{Msg: fmt.Sprintf("more than %d lists and objects", maxBrackets)})
	default:
		// hujson wants a line comment to end in a newline, even the last one.
		f.text = append(f.text, '\n')
		if tree, err := hujson.Parse(f.text); err != nil {
			f.reportSyntax(err)
		} else {
			f.Root = f.node(tree, "the file", 0)
		}
	}
	return f
}

// TooLarge is the problem of a file that is over [MaxSize].
func TooLarge(name string) Problem {
	return Problem{File: name, Msg: fmt.Sprintf("the file is larger than %d MiB", MaxSize>>20), Hint: "check that it is the right file"}
}

// Blank reports whether a file holds nothing but white space and comments.
func Blank(data []byte) bool { return blank(Decode(data)) }

func blank(text []byte) bool {
	if start := bytes.TrimSpace(text); len(start) == 0 || start[0] != '/' {
		return len(start) == 0
	}
	if tooManyBrackets(text) {
		return false
	}
	_, err := hujson.Parse(slices.Concat(text, []byte("\nnull")))
	return err == nil
}

func tooManyBrackets(text []byte) bool {
	return bytes.Count(text, []byte("["))+bytes.Count(text, []byte("{")) > maxBrackets
}

// Problems returns what has been found so far, in the file's order.
func (f *File) Problems() Problems {
	slices.SortStableFunc(f.problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Col, b.Col))
	})
	return f.problems
}

func (f *File) report(offset int, p Problem) {
	count := &f.errors
	if p.Warning {
		count = &f.warnings
	}
	if *count++; *count <= maxReported {
		f.problems = append(f.problems, f.locate(offset, p))
	}
}

func (f *File) locate(offset int, p Problem) Problem {
	before := f.text[:offset]
	p.File = f.name
	p.Line = 1 + bytes.Count(before, []byte("\n"))
	p.Col = 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	return p
}

// reportSyntax rewords an error of hujson, which gives its place only as text.
func (f *File) reportSyntax(err error) {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		end := len(bytes.TrimRight(f.text, " \t\n"))
		f.report(end, Problem{Msg: "the file ends too early", Hint: "a closing quote or bracket is missing"})
		return
	}
	line, col, offset := 1, 1, 0
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &col) // failing that, the file's start will do
	for range line - 1 {
		offset += bytes.IndexByte(f.text[offset:], '\n') + 1
	}
	offset = min(offset+col-1, len(f.text))

	p := Problem{Msg: cmp.Or(errors.Unwrap(err), err).Error()}
	word, badLiteral := strings.CutPrefix(p.Msg, "invalid literal: ")
	switch next, _ := utf8.DecodeRune(f.text[offset:]); {
	case badLiteral && next == '"':
		p.Msg, p.Hint = "this string is not valid JSON", `close it on the same line, and write \\ for a backslash`
	case badLiteral:
		p.Msg, p.Hint = Quote(word)+" is not a JSON value", "put text and keys in double quotes"
	case strings.ContainsRune("'‘’“”„", next):
		p.Hint = `use straight double quotes: "`
	case next == '`':
		p.Hint = "remove the lines of a Markdown code fence"
	case next == '#':
		p.Hint = "start a comment with //"
	case next > utf8.RuneSelf:
		p.Hint = "delete the character, which may be invisible"
	case strings.Contains(p.Msg, "expecting ','"):
		p.Hint = "a comma or a closing bracket is missing before this"
	}
	f.report(offset, p)
}

func (f *File) node(tree hujson.Value, name string, depth int) Node {
	n := Node{file: f, name: name, offset: tree.StartOffset, present: true}
	if depth > maxDepth {
		n.Fail("", "nesting deeper than %d levels", maxDepth)
		return n
	}
	switch tree := tree.Value.(type) {
	case hujson.Literal:
		var err error
		if n.Value, err = canon.Parse(tree); err != nil {
			n.Fail("", "this string holds half of a surrogate pair") // all else that hujson takes, canon takes
		}
	case *hujson.Array:
		list, itemName := []canon.Value{}, "each item of "+name
		for _, element := range tree.Elements {
			item := f.node(element, itemName, depth+1)
			n.items, list = append(n.items, item), append(list, item.Value)
		}
		n.Value = list
	case *hujson.Object:
		n.Value = new(canon.Object)
		for _, pair := range tree.Members {
			m := Member{Key: f.node(pair.Name, "a key", depth)}
			m.Name, _ = m.Key.Value.(string)
			m.Value = f.node(pair.Value, Quote(m.Name), depth+1)
			n.add(m)
		}
	}
	return n
}

// add gives an object one more member.
func (n *Node) add(m Member) {
	object := n.Value.(*canon.Object)
	if _, repeated := object.Lookup(m.Name); repeated && !isComment(m.Name) {
		m.Key.Fail("merge the two, or remove one", "%s is given twice", Quote(m.Name))
	}
	n.members = append(n.members, m)
	object.Set(m.Name, m.Value.Value)
}
