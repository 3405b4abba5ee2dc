package jsonfile

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"agentboard/internal/canon"
)

// A Node is a value and its place in a file. A node that stands for a missing
// key is absent: it reads as a zero value and records no problem, and it has
// the place of the object that lacks it.
type Node struct {
	Value canon.Value

	file    *File
	name    string // what to call it in a message
	offset  int
	present bool
	items   []Node
	members []Member
}

// A Member is a key of an object, with its value.
type Member struct {
	Name       string
	Key, Value Node
}

// Present reports whether the node is in the file, be it only as null.
func (n Node) Present() bool { return n.present }

// Optional returns n, or an absent node if n is null.
func (n Node) Optional() Node {
	n.present = n.Value != nil
	return n
}

// Fail records an error at n.
func (n Node) Fail(hint, format string, args ...any) {
	n.file.report(n.offset, Problem{Msg: fmt.Sprintf(format, args...), Hint: hint})
}

// Warn records a warning at n.
func (n Node) Warn(hint, format string, args ...any) {
	n.file.report(n.offset, Problem{Msg: fmt.Sprintf(format, args...), Hint: hint, Warning: true})
}

// Assume records a mistake at n that a safe assumption makes up for.
func (n Node) Assume(hint, format string, args ...any) {
	n.file.report(n.offset, Problem{Msg: fmt.Sprintf(format, args...), Hint: hint, Warning: true, Assumed: true})
}

// Locate gives p the place of n, and does not record it.
func (n Node) Locate(p Problem) Problem { return n.file.locate(n.offset, p) }

// Mistyped records that n, if it is present, is not what it should be.
func (n Node) Mistyped(want string) {
	if !n.present {
		return
	}
	hint := ""
	switch _, isText := n.Value.(string); {
	case want == "a list" && n.Value != nil:
		hint = "put it in square brackets"
	case want == "a number" && isText:
		hint = "write it in digits, without quotes"
	}
	n.Fail(hint, "%s must be %s, not %s", n.name, want, canon.Kind(n.Value))
}

// Text returns n as a string.
func (n Node) Text() (string, bool) {
	s, ok := n.Value.(string)
	if !ok {
		n.Mistyped("a string")
	}
	return s, ok
}

// Bool returns n as true or false.
func (n Node) Bool() (value, ok bool) {
	if value, ok = n.Value.(bool); !ok {
		n.Mistyped("true or false")
	}
	return value, ok
}

// Name returns n as a string that is not blank.
func (n Node) Name() (string, bool) {
	s, ok := n.Text()
	if ok && strings.TrimSpace(s) == "" {
		n.Fail("", "%s must not be empty", n.name)
		return "", false
	}
	return s, ok
}

// Number returns n as a number from low to high.
func (n Node) Number(low, high float64) (float64, bool) {
	var f float64
	switch v := n.Value.(type) {
	case float64:
		f = v
	case canon.Int:
		f, _ = strconv.ParseFloat(string(v), 64) // too large gives an infinity, which is out of range
	default:
		n.Mistyped("a number")
		return 0, false
	}
	if f < low || f > high {
		plain := func(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }
		n.Fail("", "%s must be from %s to %s", n.name, plain(low), plain(high))
		return 0, false
	}
	return f, true
}

// Choice returns the choice that n spells, in any letter case. The noun says
// what the choices are: "decision".
func (n Node) Choice(noun string, choices ...string) (string, bool) {
	s, ok := n.Text()
	if !ok {
		return "", false
	}
	choice, ok := Choose(s, choices)
	if !ok {
		n.Fail(Suggest(s, choices), "unknown %s %s", noun, Quote(s))
	}
	return choice, ok
}

// List returns the items of a list.
func (n Node) List() []Node {
	if _, ok := n.Value.([]canon.Value); !ok {
		n.Mistyped("a list")
	}
	return n.items
}

// Names returns the strings of a list, none of which may be blank.
func (n Node) Names() []string {
	names := []string{}
	for _, item := range n.List() {
		if name, ok := item.Name(); ok {
			names = append(names, name)
		}
	}
	return names
}

// OneOrMore returns the items of a list that is not empty, or a string as the
// only item.
func (n Node) OneOrMore() []Node {
	switch n.Value.(type) {
	case string:
		return []Node{n}
	case []canon.Value:
		if len(n.items) == 0 {
			n.Fail("add an item, or remove the key", "%s must not be empty", n.name)
		}
	default:
		n.Mistyped("a string or a list of strings")
	}
	return n.items
}

// AllMembers returns the members of an object in which no key is a comment.
func (n Node) AllMembers() []Member {
	if _, ok := n.Value.(*canon.Object); !ok {
		n.Mistyped("an object")
	}
	return slices.Clone(n.members)
}

// Members returns the members of an object whose keys are names that the user
// chose. Comments are left out.
func (n Node) Members() []Member {
	return slices.DeleteFunc(n.AllMembers(), func(m Member) bool {
		// A profile may well be called "notes".
		_, isObject := m.Value.Value.(*canon.Object)
		return strings.HasPrefix(m.Name, "_") || isComment(m.Name) && !isObject
	})
}

// Object reports whether n is an object, and records an error for each of its
// keys that is neither a known one nor a comment.
func (n Node) Object(known ...string) bool {
	if _, ok := n.Value.(*canon.Object); !ok {
		n.Mistyped("an object")
		return false
	}
	for _, m := range n.members {
		if !slices.Contains(known, m.Name) && !isComment(m.Name) {
			m.Key.Fail(Suggest(m.Name, known), "unknown key %s", Quote(m.Name))
		}
	}
	return true
}

// Get returns the value of an object's key.
func (n Node) Get(key string) Node {
	for _, m := range slices.Backward(n.members) {
		if m.Name == key {
			return m.Value
		}
	}
	return Node{file: n.file, name: Quote(key), offset: n.offset}
}

// Need is Get for a key that must be there. The noun names the object.
func (n Node) Need(noun, key string) Node {
	value := n.Get(key)
	if !value.present {
		n.Fail("", "this %s has no %q", noun, key)
	}
	return value
}

func isComment(key string) bool {
	switch key {
	case "$schema", "//", "comment", "description", "note", "notes":
		return true
	}
	return strings.HasPrefix(key, "_")
}
