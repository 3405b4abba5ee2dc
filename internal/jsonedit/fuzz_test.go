package jsonedit

import (
	"bytes"
	"slices"
	"testing"

	"agentboard/internal/canon"
)

// After an edit the file can be read again, has the change, and has lost nothing else.
func FuzzEdit(f *testing.F) {
	f.Add([]byte("{\r\n\t\"a\": {\"z\": 1, // why\r\n}, /* c */ \"list\": [1, \"x\" // last\r\n], \"old\": 2}"), uint8(0))
	f.Add([]byte("// mine\n{\"old\": [], // gone\n \"list\": [\"x\", /* c */ \"x\",], \"_\": 1}"), uint8(2))
	f.Add([]byte(`{"list": ["w" /* c */, "x"], "a": null}`), uint8(3))
	isX := func(v canon.Value) bool { return v == "x" }
	holdsX := func(d *Doc) bool {
		items, _ := d.Get("list").([]canon.Value)
		return slices.ContainsFunc(items, isX)
	}
	edits := []struct {
		key  string
		do   func(*Doc)
		done func(*Doc) bool
	}{
		{"a", func(d *Doc) { d.Set("x", "a", "b") }, func(d *Doc) bool { return d.Get("a", "b") == "x" }},
		{"list", func(d *Doc) { d.Add("x", "list") }, holdsX},
		{"old", func(d *Doc) { d.Remove("old") }, func(d *Doc) bool { return d.find([]string{"old"}) == nil }},
		{"list", func(d *Doc) { d.RemoveItems(isX, "list") }, func(d *Doc) bool { return !holdsX(d) }},
	}
	f.Fuzz(func(t *testing.T, data []byte, which uint8) {
		d, err := Open("f.json", data)
		if err != nil {
			return
		}
		edit := edits[int(which)%len(edits)]
		rest := func(d *Doc) []byte { return canon.Append(nil, d.Get().(*canon.Object).Set(edit.key, nil)) }
		before := rest(d)
		edit.do(d)
		text, err := d.Bytes()
		if err != nil {
			return
		}
		if again, err := Open("f.json", text); err != nil || !edit.done(again) || !bytes.Equal(rest(again), before) {
			t.Fatalf("%q became %q: %v", data, text, err)
		}
	})
}
