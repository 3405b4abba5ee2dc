package draft

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// A Part is a node, an output, or the flow's own settings, whose path is empty.
type Part struct {
	Path   []string
	Fields []Field
}

// A Field is one value of a part.
type Field struct {
	Path []string
	// Value is text as it reads, or else YAML on one line.
	Value string
	// Port says that the value names a node or an output.
	Port bool
}

// Outline returns the parts in the file's order, or why it cannot be edited.
func (d *Draft) Outline() ([]Part, error) {
	s, err := parse(d.text)
	if err != nil {
		return nil, err
	}
	parts := []Part{{}}
	for pair := range slices.Chunk(s.root.Content, 2) {
		key, value := pair[0].Value, pair[1]
		if key != "nodes" && key != "outputs" || value.Kind != yaml.MappingNode {
			parts[0].Fields = append(parts[0].Fields, fields([]string{key}, value)...)
			continue
		}
		for entry := range slices.Chunk(value.Content, 2) {
			path := []string{key, entry[0].Value}
			parts = append(parts, Part{path, fields(path, entry[1])})
		}
	}
	return parts, nil
}

func fields(path []string, node *yaml.Node) []Field {
	if isText(path, node) {
		return []Field{{path, node.Value, isPort(path)}}
	} else if len(node.Content) == 0 {
		return []Field{{path, oneLine(node), isPort(path)}}
	}
	var all []Field
	for i, value := range node.Content {
		if node.Kind == yaml.SequenceNode {
			all = append(all, fields(append(slices.Clone(path), strconv.Itoa(i)), value)...)
		} else if i%2 == 1 {
			all = append(all, fields(append(slices.Clone(path), node.Content[i-1].Value), value)...)
		}
	}
	return all
}

func isPort(path []string) bool {
	if path[0] != "nodes" {
		return len(path) == 1 && path[0] == "start"
	}
	return len(path) == 3 && path[2] == "else" || len(path) == 4 && path[2] == "out" || len(path) == 5 && path[2] == "route" && path[4] == "to"
}

// Kinds lists what [Draft.AddPart] can add.
var Kinds = []string{"rule", "noul", "choice", "score", "batch", "output"}

// templates take a part's name, and where its ports lead at first.
var templates = map[string]string{
	"rule":   `nodes: {%[1]s: {type: rule, when: "true", out: {"true": %[2]s, "false": %[2]s}}}`,
	"noul":   `nodes: {%[1]s: {type: noul, instructions: "", threshold: 0.5, out: {"true": %[2]s, "false": %[2]s}}}`,
	"choice": `nodes: {%[1]s: {type: choice, instructions: "", criteria: {one: "", other: ""}, out: {one: %[2]s, other: %[2]s}}}`,
	"score":  `nodes: {%[1]s: {type: score, instructions: "", criteria: [low, medium, high], out: {"0..1": %[2]s, "1..2": %[2]s}}}`,
	"batch":  `nodes: {%[1]s: {type: batch, questions: {first: {type: noul, instructions: ""}}, route: [{when: "false", to: %[2]s}], else: %[2]s}}`,
	"output": `outputs: {%[1]s: {outcome: %[1]s}}`,
}

var partName = regexp.MustCompile(`^[\pL_][\pL\d_-]*$`)

// AddPart adds a node, whose ports all lead to next, or an output.
func (d *Draft) AddPart(kind, name, next string) error {
	s, err := parse(d.text)
	switch {
	case err != nil:
		return err
	case !partName.MatchString(name):
		return fmt.Errorf("%q will not do as a name; start with a letter, and use letters, digits, _ and -", name)
	case s.find([]string{"nodes", name}) != nil || s.find([]string{"outputs", name}) != nil:
		return fmt.Errorf("the name %s is taken", name)
	}
	scalar := func(text string) string { return oneLine(&yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}) }
	return d.Add(nil, fmt.Sprintf(templates[kind], scalar(name), scalar(next)))
}
