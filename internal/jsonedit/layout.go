package jsonedit

import (
	"bytes"
	"strings"

	"github.com/tailscale/hujson"
)

// maxLine is how long a new list or object may be and still stay on one line.
const maxLine = 120

// indentOf returns the indentation that ends some space, or "" if it is within a line.
func indentOf(space hujson.Extra) string {
	at := bytes.LastIndexByte(space, '\n')
	if at < 0 {
		return ""
	}
	line := space[at+1:]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func (d *Doc) newLine(depth int) hujson.Extra {
	return hujson.Extra("\n" + strings.Repeat(d.step, depth))
}

// makeRoom returns the space to put before a new last entry of a list or object,
// given the entry before it and the space before the closing bracket. A comment
// there stays with the entry that it followed.
func (d *Doc) makeRoom(last *hujson.Value, end *hujson.Extra, depth int) hujson.Extra {
	if last != nil && !bytes.Contains(last.BeforeExtra, []byte("\n")) && !bytes.Contains(*end, []byte("\n")) {
		return hujson.Extra(" ")
	}
	comment := bytes.Clone(bytes.TrimRight(*end, " \t\n"))
	*end = d.newLine(depth)
	return append(comment, d.newLine(depth+1)...)
}

// layOut spaces a compact value that will stand at a depth.
func (d *Doc) layOut(v *hujson.Value, depth int) {
	starts, values := entriesOf(v)
	nested := false
	for i, value := range values {
		if d.layOut(value, depth+1); value != starts[i] {
			value.BeforeExtra = hujson.Extra(" ")
		}
		nested = nested || value.Value.Kind() == '{' || bytes.Contains(value.Pack(), []byte("\n"))
	}
	if len(starts) == 0 {
		return
	}
	between, edge := hujson.Extra(" "), hujson.Extra(" ")
	switch {
	case nested || len(v.Pack())+len(starts) > maxLine:
		between, edge = d.newLine(depth+1), d.newLine(depth)
	case v.Value.Kind() == '[':
		starts, edge = starts[1:], nil
	}
	for _, start := range starts {
		start.BeforeExtra = between
	}
	*endOf(v) = edge
}

// entriesOf returns where each entry of a list or object starts, and its value.
func entriesOf(v *hujson.Value) (starts, values []*hujson.Value) {
	switch composite := v.Value.(type) {
	case *hujson.Array:
		for i := range composite.Elements {
			values = append(values, &composite.Elements[i])
		}
		return values, values
	case *hujson.Object:
		for i := range composite.Members {
			starts, values = append(starts, &composite.Members[i].Name), append(values, &composite.Members[i].Value)
		}
	}
	return starts, values
}

func lastOf(v *hujson.Value) *hujson.Value {
	if _, values := entriesOf(v); len(values) > 0 {
		return values[len(values)-1]
	}
	return nil
}

// endOf returns the space before the closing bracket of a list or object.
func endOf(v *hujson.Value) *hujson.Extra {
	if list, ok := v.Value.(*hujson.Array); ok {
		return &list.AfterExtra
	}
	return &v.Value.(*hujson.Object).AfterExtra
}
