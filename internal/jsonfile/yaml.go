package jsonfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"go.yaml.in/yaml/v3"

	"agentboard/internal/canon"
)

// maxYAMLNodes bounds what aliases can make of a small file.
const maxYAMLNodes = 20_000

// ReadYAML is [Read] for a YAML file, so that one reader serves both formats.
func ReadYAML(name string, data []byte) *File {
	f := &File{name: name}
	f.Root = Node{file: f}
	if len(data) > MaxSize {
		f.problems = Problems{TooLarge(name)}
		return f
	}
	f.text = Decode(data)
	r := yamlReader{file: f, starts: []int{0}}
	for offset, c := range string(f.text) {
		if r.offsets = append(r.offsets, offset); c == '\n' {
			r.starts = append(r.starts, len(r.offsets))
		}
	}
	r.offsets = append(r.offsets, len(f.text))

	decoder := yaml.NewDecoder(bytes.NewReader(f.text))
	for {
		var document yaml.Node
		switch err := decoder.Decode(&document); {
		case errors.Is(err, io.EOF):
			return f
		case err != nil:
			r.reportSyntax(err)
			return f
		case document.Content[0].ShortTag() == "!!null":
		case f.Root.present:
			f.report(r.offset(document.Line, 1), Problem{Msg: "a second document starts here", Hint: "remove the --- line"})
			return f
		default:
			f.Root = r.node(document.Content[0], "the file", 0)
		}
	}
}

type yamlReader struct {
	file    *File
	starts  []int // the first character of each line
	offsets []int // of each character, so that the values of a long line do not each walk it
	nodes   int
}

func (r *yamlReader) offset(line, col int) int {
	start := r.starts[min(max(line, 1), len(r.starts))-1]
	return r.offsets[min(start+max(col-1, 0), len(r.offsets)-1)]
}

func (r *yamlReader) reportSyntax(err error) {
	line, text := 1, strings.TrimPrefix(err.Error(), "yaml: ")
	if _, err := fmt.Sscanf(text, "line %d:", &line); err == nil {
		_, text, _ = strings.Cut(text, ": ")
	}
	r.file.report(r.offset(line, 1), Problem{Msg: "this is not valid YAML: " + text, Hint: "indent with spaces, and close every quote and bracket"})
}

func (r *yamlReader) node(tree *yaml.Node, name string, depth int) Node {
	if r.nodes++; r.nodes > maxYAMLNodes {
		if r.nodes == maxYAMLNodes+1 {
			r.file.report(0, Problem{Msg: fmt.Sprintf("more than %d keys and values", maxYAMLNodes), Hint: "shorten it; an alias counts as all that it stands for"})
		}
		return Node{file: r.file}
	}
	n := Node{file: r.file, name: name, offset: r.offset(tree.Line, tree.Column), present: true}
	switch {
	case depth > maxDepth:
		n.Fail("", "nesting deeper than %d levels", maxDepth)
	case tree.Kind == yaml.AliasNode:
		return r.node(tree.Alias, name, depth+1)
	case tree.Kind == yaml.SequenceNode:
		list := []canon.Value{}
		for _, element := range tree.Content {
			item := r.node(element, "each item of "+name, depth+1)
			n.items, list = append(n.items, item), append(list, item.Value)
		}
		n.Value = list
	case tree.Kind == yaml.MappingNode:
		n.Value = new(canon.Object)
		for i := 0; i < len(tree.Content); i += 2 {
			key := tree.Content[i]
			n.add(Member{key.Value, r.node(key, "a key", depth+1), r.node(tree.Content[i+1], Quote(key.Value), depth+1)})
		}
	default:
		n.Value = scalar(tree)
	}
	return n
}

func scalar(tree *yaml.Node) canon.Value {
	var value any
	if tree.Decode(&value) != nil {
		return tree.Value
	}
	switch value := value.(type) {
	case nil, bool:
		return value
	case int:
		return canon.IntOf(int64(value))
	case float64:
		if !math.IsNaN(value) {
			return value
		}
	}
	return tree.Value
}
