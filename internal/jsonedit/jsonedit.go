// Package jsonedit changes a JSON file that belongs to a person. Whatever is not
// changed keeps its order, spacing and comments, and what is added is indented
// like its neighbours.
//
// A path is a row of keys, or of indices in lists. Objects on it that are
// missing are created. The first edit that fails is reported by [Doc.Bytes].
package jsonedit

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"agentboard/internal/canon"
	"agentboard/internal/jsonfile"
)

// A Doc is a file that is being edited.
type Doc struct {
	name     string
	original []byte
	root     hujson.Value
	step     string // one level of indentation
	changed  bool
	err      error
}

// Open reads a file's content, which is an object or blank. Its error is a
// [jsonfile.Problems].
func Open(name string, data []byte) (*Doc, error) {
	file := jsonfile.Read(name, data)
	if _, isObject := file.Root.Value.(*canon.Object); file.Root.Present() && !isObject {
		file.Root.Mistyped("an object")
	}
	if err := file.Problems().Err(); err != nil {
		return nil, err
	}
	text := bytes.TrimRight(jsonfile.Decode(data), " \t\n")
	if !file.Root.Present() {
		text = bytes.TrimLeft(append(text, "\n{}"...), "\n")
	}
	root, err := hujson.Parse(append(text, '\n'))
	if err != nil {
		return nil, err
	}
	d := &Doc{name: name, original: data, root: root, step: "  "}
	if members := root.Value.(*hujson.Object).Members; len(members) > 0 {
		d.step = cmp.Or(indentOf(members[0].Name.BeforeExtra), d.step)
	}
	return d, nil
}

// Bytes returns the file. Once changed it is UTF-8, with the line ending that it had.
func (d *Doc) Bytes() ([]byte, error) {
	if !d.changed || d.err != nil {
		return d.original, d.err
	}
	text := d.root.Pack()
	if bytes.Contains(bytes.ReplaceAll(d.original, []byte{0}, nil), []byte("\r\n")) {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return text, nil
}

// Get returns the value at a path, or nil.
func (d *Doc) Get(path ...string) canon.Value {
	if v := d.find(path); v != nil {
		return valueOf(*v)
	}
	return nil
}

// Set puts a value, which encoding/json can marshal, at a path.
func (d *Doc) Set(value any, path ...string) {
	fresh, ok := d.tree(value)
	if old := d.find(path); !ok || old != nil && same(*old, fresh) {
		return
	}
	if slot, depth := d.reach(path); slot != nil {
		d.layOut(&fresh, depth)
		slot.Value, d.changed = fresh.Value, true
	}
}

// Add appends an item to the list at a path, unless the list has it.
func (d *Doc) Add(item any, path ...string) {
	fresh, ok := d.tree(item)
	if !ok {
		return
	}
	if d.Get(path...) == nil {
		d.Set([]any{}, path...)
	}
	slot := d.find(path)
	if slot == nil {
		return
	}
	list, ok := slot.Value.(*hujson.Array)
	if !ok {
		d.fail(path, "a list")
		return
	}
	if slices.ContainsFunc(list.Elements, func(v hujson.Value) bool { return same(v, fresh) }) {
		return
	}
	var last *hujson.Value
	if n := len(list.Elements); n > 0 {
		last = &list.Elements[n-1]
	}
	d.layOut(&fresh, len(path)+1)
	fresh.BeforeExtra = d.makeRoom(last, &list.AfterExtra, len(path))
	list.Elements, d.changed = append(list.Elements, fresh), true
}

// Remove deletes the key at the end of a path.
func (d *Doc) Remove(path ...string) {
	if d.find(path) != nil {
		d.remove(pointer(path))
	}
}

// RemoveItems deletes the items that match from the list at a path.
func (d *Doc) RemoveItems(match func(canon.Value) bool, path ...string) {
	items, _ := d.Get(path...).([]canon.Value)
	for i, item := range slices.Backward(items) {
		if match(item) {
			d.remove(fmt.Sprint(pointer(path), "/", i))
		}
	}
}

func (d *Doc) remove(pointer string) {
	parent := d.root.Find(pointer[:strings.LastIndexByte(pointer, '/')])
	comma := lastOf(parent).AfterExtra != nil
	patch, _ := json.Marshal([]map[string]string{{"op": "remove", "path": pointer}}) // only strings
	d.err, d.changed = cmp.Or(d.err, d.root.Patch(patch)), true
	if last := lastOf(parent); last != nil && !comma && last.AfterExtra != nil {
		// Space after the last value is how hujson spells a trailing comma.
		end := endOf(parent)
		*end, last.AfterExtra = append(last.AfterExtra, *end...), nil
	}
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

func pointer(path []string) string {
	var b strings.Builder
	for _, key := range path {
		b.WriteString("/" + pointerEscapes.Replace(key))
	}
	return b.String()
}

func (d *Doc) find(path []string) *hujson.Value { return d.root.Find(pointer(path)) }

// reach returns the place of a path's value, which it creates, and its depth.
func (d *Doc) reach(path []string) (*hujson.Value, int) {
	at := &d.root
	for depth, key := range path {
		if at.Value.Kind() == 'n' {
			at.Value = &hujson.Object{}
		}
		if next := d.find(path[:depth+1]); next != nil {
			at = next
			continue
		}
		object, ok := at.Value.(*hujson.Object)
		if !ok {
			d.fail(path[:depth], "an object")
			return nil, 0
		}
		var last *hujson.Value
		if n := len(object.Members); n > 0 {
			last = &object.Members[n-1].Name
		}
		object.Members = append(object.Members, hujson.ObjectMember{
			Name:  hujson.Value{BeforeExtra: d.makeRoom(last, &object.AfterExtra, depth), Value: hujson.String(key)},
			Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: hujson.Literal("null")},
		})
		at = &object.Members[len(object.Members)-1].Value
	}
	return at, len(path)
}

func (d *Doc) fail(path []string, want string) {
	d.err = cmp.Or(d.err, fmt.Errorf("%s: %q is not %s; mend it, or remove it", d.name, strings.Join(path, "."), want))
}

func (d *Doc) tree(value any) (hujson.Value, bool) {
	text, err := jsonfile.Marshal(value, "")
	if err != nil {
		d.err = cmp.Or(d.err, err)
		return hujson.Value{}, false
	}
	tree, _ := hujson.Parse(text) // it has just been encoded
	return tree, true
}

func valueOf(v hujson.Value) canon.Value {
	v = v.Clone()
	v.Standardize()
	value, _ := canon.Parse(v.Pack()) // Open has read it
	return value
}

// same reports whether two values are equal, whatever their spacing and order of keys.
func same(a, b hujson.Value) bool {
	return canon.Hash("", []canon.Value{valueOf(a)}) == canon.Hash("", []canon.Value{valueOf(b)})
}
