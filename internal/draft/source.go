package draft

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

const bom = "\ufeff"

// A source is YAML text with its tree. The parser says only where a node
// starts, so its end is found here.
type source struct {
	text  string
	root  *yaml.Node
	lines []int // where each starts
}

func parse(text string) (*source, error) {
	if !utf8.ValidString(text) {
		return nil, errors.New("the file is not UTF-8")
	}
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(text), &document); err != nil {
		return nil, err
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return nil, errors.New("expected names with values, as in name: value")
	}
	s := &source{text, document.Content[0], []int{len(text) - len(strings.TrimPrefix(text, bom))}}
	for i, r := range text {
		if strings.ContainsRune("\n\r\u0085\u2028\u2029", r) && !strings.HasPrefix(text[i:], "\r\n") {
			s.lines = append(s.lines, i+utf8.RuneLen(r))
		}
	}
	return s, nil
}

// child returns where in a collection's content the value of a key or an index is, or -1.
func child(parent *yaml.Node, name string) int {
	if i, err := strconv.Atoi(name); parent.Kind == yaml.SequenceNode && err == nil && i >= 0 && i < len(parent.Content) {
		return i
	}
	for i := 0; parent.Kind == yaml.MappingNode && i < len(parent.Content); i += 2 {
		if parent.Content[i].Value == name {
			return i + 1
		}
	}
	return -1
}

// find returns the node at a path, or nil.
func (s *source) find(path []string) *yaml.Node {
	node := s.root
	for _, name := range path {
		i := child(node, name)
		if i < 0 {
			return nil
		}
		node = node.Content[i]
	}
	return node
}

func inline(node *yaml.Node) bool { return node.Style&yaml.FlowStyle != 0 }

func (s *source) start(node *yaml.Node) int {
	at := s.lines[min(node.Line, len(s.lines))-1]
	for range node.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		at += size
	}
	return at
}

func (s *source) end(node *yaml.Node) int {
	at := s.start(node)
	switch {
	case node.Kind == yaml.ScalarNode && node.Style&yaml.DoubleQuotedStyle != 0:
		return s.closing(s.past(at, `"`), '"', `\`)
	case node.Kind == yaml.ScalarNode && node.Style&yaml.SingleQuotedStyle != 0:
		return s.closing(s.past(at, "'"), '\'', "''")
	case node.Kind == yaml.ScalarNode || node.Kind == yaml.AliasNode:
		if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			at = s.lineEnd(at)
		}
		for word := range strings.FieldsSeq(node.Value) { // folding changes only the space between them
			at = s.past(at, word)
		}
		return at
	case len(node.Content) > 0:
		at = s.end(node.Content[len(node.Content)-1])
	}
	for ; inline(node) && at < len(s.text); at++ {
		switch s.text[at] {
		case '#':
			at = s.lineEnd(at)
		case '}', ']':
			return at + 1
		}
	}
	return min(at, len(s.text))
}

// past returns where the next occurrence of some text ends.
func (s *source) past(at int, text string) int {
	if i := strings.Index(s.text[at:], text); i >= 0 {
		return at + i + len(text)
	}
	return at
}

// closing returns where a quoted scalar ends. An escape is two bytes long.
func (s *source) closing(at int, quote byte, escape string) int {
	for ; at < len(s.text); at++ {
		if strings.HasPrefix(s.text[at:], escape) {
			at++
		} else if s.text[at] == quote {
			return at + 1
		}
	}
	return len(s.text)
}

func (s *source) lineEnd(at int) int {
	if i := strings.IndexAny(s.text[at:], "\r\n"); i >= 0 {
		return at + i
	}
	return len(s.text)
}

// newline returns the line ending that the text uses.
func (s *source) newline() string {
	switch rest := s.text[s.lineEnd(0):]; {
	case strings.HasPrefix(rest, "\r\n"):
		return "\r\n"
	case strings.HasPrefix(rest, "\r"):
		return "\r"
	}
	return "\n"
}

// oneLine writes a value so that it can stand anywhere, even inside braces.
func oneLine(node *yaml.Node) string {
	var parts []string
	switch node.Kind {
	case yaml.MappingNode:
		for i := 0; i < len(node.Content); i += 2 {
			parts = append(parts, oneLine(node.Content[i])+": "+oneLine(node.Content[i+1]))
		}
		if parts == nil {
			return "{}"
		}
		return "{ " + strings.Join(parts, ", ") + " }"
	case yaml.SequenceNode:
		for _, item := range node.Content {
			parts = append(parts, oneLine(item))
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case yaml.AliasNode:
		return "*" + node.Value
	}
	switch value := node.Value; {
	case node.ShortTag() == "!!null":
		return "null"
	case node.ShortTag() != "!!str", node.Style == 0 && bare(value):
		return value
	case strings.ContainsAny(value, `"\`) && printable(value):
		return "'" + strings.ReplaceAll(value, "'", "''") + "'"
	}
	return strconv.Quote(node.Value) // YAML has all of Go's escapes
}

func printable(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) })
}

// bare reports whether text needs no quotes, either after a key or between brackets.
func bare(text string) bool {
	var items []any
	var fields map[string]any
	return printable(text) && !strings.ContainsAny(text, ":?") &&
		yaml.Unmarshal([]byte("key: "+text), &fields) == nil && fields["key"] == any(text) &&
		yaml.Unmarshal([]byte("["+text+"]"), &items) == nil && len(items) == 1 && items[0] == any(text)
}
