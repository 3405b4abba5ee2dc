package jsonedit

import (
	"encoding/json"
	"strings"
	"testing"

	"agentboard/internal/canon"
)

func TestEdits(t *testing.T) {
	set := func(d *Doc) { d.Set("x", "a", "b") }
	add := func(d *Doc) { d.Add("x", "list") }
	for name, c := range map[string]struct {
		edit         func(*Doc)
		before, want string
	}{
		"a new file":        {set, "", "{\n  \"a\": {\n    \"b\": \"x\"\n  }\n}\n"},
		"only a comment":    {add, "// mine", "// mine\n{\n  \"list\": [\n    \"x\"\n  ]\n}\n"},
		"tabs and comments": {set, "{\n\t\"a\": {\n\t\t\"z\": 1 // why\n\t}\n}", "{\n\t\"a\": {\n\t\t\"z\": 1, // why\n\t\t\"b\": \"x\"\n\t}\n}\n"},
		"a value replaced":  {set, `{"a": {"b": 1 /* c */, "c": 2}}`, `{"a": {"b": "x" /* c */, "c": 2}}` + "\n"},
		"null is absent":    {add, `{"list": null}`, "{\"list\": [\n    \"x\"\n  ]}\n"},
		"on one line":       {add, `{"list": ["w"]}`, `{"list": ["w", "x"]}` + "\n"},
		"a trailing comma":  {add, "{\"list\": [\n    \"w\",\n  ]}", "{\"list\": [\n    \"w\",\n    \"x\"\n  ]}\n"},
		"Windows":           {add, "\ufeff{\r\n  \"list\": [\"w\"]\r\n}\r\n", "{\r\n  \"list\": [\"w\", \"x\"]\r\n}\r\n"},
		"already there":     {add, "\ufeff{\"list\":[\"\\u0078\"]}", "\ufeff{\"list\":[\"\\u0078\"]}"},
		"already set":       {set, `{"a":{"b":"x"}}`, `{"a":{"b":"x"}}`},
		"a key removed":     {func(d *Doc) { d.Remove("a/b") }, "{\n  \"z\": 1 ,\n  \"a/b\": 2\n}\n", "{\n  \"z\": 1 \n}\n"},
		"no key to remove":  {func(d *Doc) { d.Remove("a", "b") }, `{"a": 1}`, `{"a": 1}`},
		"items removed": {
			func(d *Doc) { d.RemoveItems(func(v canon.Value) bool { return v == "x" }, "list") },
			`{"list": ["w", "x", "y", "x"]}`, `{"list": ["w", "y"]}` + "\n",
		},
		"objects in a list": {
			func(d *Doc) { d.Set(json.RawMessage(`[{"a":[1,2],"b":"<"},{}]`), "rules") },
			"", "{\n  \"rules\": [\n    { \"a\": [1, 2], \"b\": \"<\" },\n    {}\n  ]\n}\n",
		},
	} {
		d, err := Open("f.json", []byte(c.before))
		if err != nil {
			t.Fatal(name, err)
		}
		c.edit(d)
		if got, err := d.Bytes(); string(got) != c.want || err != nil {
			t.Errorf("%s: got %q (%v), want %q", name, got, err, c.want)
		}
	}
}

func TestWhatCannotBeEditedIsLeftAlone(t *testing.T) {
	for before, want := range map[string]string{
		`{"a": 1}`:         `f.json: "a" is not an object`,
		`{"a": {"b": {}}}`: `f.json: "a.b" is not a list`,
		`[]`:               "f.json:1:1",
		`{"a": 1 "b": 2}`:  "f.json:1:9",
		`{"a": 1, "a": 2}`: "given twice",
	} {
		d, err := Open("f.json", []byte(before))
		if err == nil {
			d.Add("x", "a", "b")
			_, err = d.Bytes()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", before, err, want)
		}
	}
}
