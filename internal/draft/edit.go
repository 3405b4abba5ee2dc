package draft

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

var errLayout = errors.New("this part of the file is laid out in a way that cannot be changed here; use a text editor")

// Set gives a field a new value, written as [Field.Value] is.
func (d *Draft) Set(path []string, value string) error {
	return d.change(func(s *source) (*source, error) {
		old := s.find(path)
		if old == nil {
			return nil, missing(path)
		}
		node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value, Style: old.Style & (yaml.DoubleQuotedStyle | yaml.SingleQuotedStyle)}
		if !isText(path, old) {
			typed, err := parse("value: " + value)
			if err != nil {
				return nil, err
			}
			node = typed.root.Content[1]
		}
		return s.replace(path, node)
	})
}

// Add merges YAML into the mapping at a path. Lists grow, and other values are replaced.
func (d *Draft) Add(path []string, text string) error {
	addition, err := parse(text)
	if err != nil {
		return err
	}
	return d.change(func(s *source) (*source, error) { return s.merge(path, addition.root) })
}

// Delete removes a field or a part, with the comments on its own lines.
func (d *Draft) Delete(path []string) error {
	return d.change(func(s *source) (*source, error) { return s.remove(path) })
}

// change makes all of an edit or none of it.
func (d *Draft) change(edit func(*source) (*source, error)) error {
	s, err := parse(d.text)
	if err == nil {
		s, err = edit(s)
	}
	if err == nil && s.text != d.text {
		d.earlier, d.text = append(d.earlier, d.text), s.text
	}
	return err
}

func missing(path []string) error { return fmt.Errorf("the flow has no %s", strings.Join(path, ".")) }

// splice replaces some bytes. The tree, which the caller has changed, says what the result must mean.
func (s *source) splice(from, to int, text string) (*source, error) {
	if from > to {
		return nil, errLayout
	}
	next, err := parse(s.text[:from] + text + s.text[to:])
	if err != nil || !same(s.root, next.root) {
		return nil, errLayout
	}
	return next, nil
}

func same(a, b *yaml.Node) bool {
	return a.Kind == b.Kind && a.ShortTag() == b.ShortTag() && (a.Value == b.Value || a.ShortTag() == "!!null") &&
		slices.EqualFunc(a.Content, b.Content, same)
}

func (s *source) replace(path []string, value *yaml.Node) (*source, error) {
	old, text := s.find(path), oneLine(value)
	if same(old, value) {
		return s, nil
	}
	from, to := s.start(old), s.end(old)
	if from == to {
		text = " " + text
	}
	if old.Anchor != "" {
		text = "&" + old.Anchor + " " + text
	}
	if old.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		if _, comment, ok := strings.Cut(s.text[from:s.lineEnd(from)], " #"); ok {
			text += " #" + comment
		}
	}
	*old = *value
	return s.splice(from, to, text)
}

func (s *source) merge(path []string, value *yaml.Node) (_ *source, err error) {
	switch old := s.find(path); {
	case old == nil:
		return nil, missing(path)
	case old.Kind == yaml.SequenceNode && value.Kind == yaml.SequenceNode:
		for i := 0; i < len(value.Content) && err == nil; i++ {
			s, err = s.extend(path, value.Content[i])
		}
	case old.Kind == yaml.MappingNode && value.Kind == yaml.MappingNode:
		for i := 0; i < len(value.Content) && err == nil; i += 2 {
			key := value.Content[i]
			if inner := append(slices.Clone(path), key.Value); s.find(inner) != nil {
				s, err = s.merge(inner, value.Content[i+1])
			} else {
				s, err = s.extend(path, key, value.Content[i+1])
			}
		}
	default:
		return s.replace(path, value)
	}
	return s, err
}

// extend appends an item to a list, or a key and its value to a mapping.
func (s *source) extend(path []string, entry ...*yaml.Node) (*source, error) {
	parent := s.find(path)
	if len(parent.Content) == 0 {
		return s.replace(path, &yaml.Node{Kind: parent.Kind, Content: entry})
	}
	at, text := s.end(parent.Content[len(parent.Content)-1]), oneLine(entry[0])
	if len(entry) == 2 {
		text += ": " + oneLine(entry[1])
	}
	if inline(parent) {
		text = ", " + text
	} else {
		column := parent.Content[0].Column
		if len(entry) == 1 {
			column, text = parent.Column, "- "+text
		}
		indent := s.newline() + strings.Repeat(" ", column-1)
		if slices.Equal(path, []string{"nodes"}) && entry[len(entry)-1].Kind == yaml.MappingNode && len(entry) == 2 {
			text = oneLine(entry[0]) + ":"
			for pair := range slices.Chunk(entry[1].Content, 2) {
				text += indent + "  " + oneLine(pair[0]) + ": " + oneLine(pair[1])
			}
		}
		at, text = s.lineEnd(at), indent+text
	}
	parent.Content = append(parent.Content, entry...)
	return s.splice(at, at, text)
}

func (s *source) remove(path []string) (*source, error) {
	if len(path) == 0 || s.find(path) == nil {
		return nil, missing(path)
	}
	above := path[:len(path)-1]
	parent := s.find(above)
	last := child(parent, path[len(path)-1])
	first := last
	if parent.Kind == yaml.MappingNode {
		first--
	}
	content := parent.Content
	from, to := s.start(content[first]), s.end(content[last])
	if first == 0 && last == len(content)-1 {
		return s.empty(above)
	}
	lineStart := s.lines[content[first].Line-1]
	switch {
	case inline(parent) && last == len(content)-1:
		from = s.end(content[first-1])
	case inline(parent), parent.Kind == yaml.MappingNode && strings.TrimSpace(s.text[lineStart:from]) != "":
		to = s.start(content[min(last+1, len(content)-1)]) // it shares its line with a brace or a dash
	case s.lineEnd(to) == len(s.text):
		from, to = len(strings.TrimRight(s.text[:lineStart], "\r\n")), len(s.text)
	default:
		from, to = lineStart, min(s.lineEnd(to)+len(s.newline()), len(s.text))
	}
	parent.Content = slices.Delete(content, first, last+1)
	return s.splice(from, to, "")
}

// empty removes a collection's only entry. What is left of a block goes with it.
func (s *source) empty(path []string) (*source, error) {
	if node := s.find(path); inline(node) {
		return s.replace(path, &yaml.Node{Kind: node.Kind})
	}
	return s.remove(path)
}

// isText reports whether a value is edited as it reads, and not as YAML.
func isText(path []string, node *yaml.Node) bool {
	if key := path[len(path)-1]; key == "threshold" || key == "min_confidence" {
		return false // so that a slip can be put right
	}
	return node.Kind == yaml.ScalarNode && node.ShortTag() == "!!str" && printable(node.Value)
}
