package hub

import (
	"encoding/json"
	"io/fs"
	"strings"
	"testing"
	"unicode/utf8"
)

// A manifest that loads can be listed, and is the same when Windows saves it.
func FuzzManifest(f *testing.F) {
	f.Add(manifestWith(`http: {url: "https://example.com"}, abstain_when: "response.a == 1"`))
	f.Add(manifestWith(`exec: {command: [x]}`))
	f.Add("manifest_version: '2'\nnamespace: &n a\nversion: *n\ndescription: |\n  two\n  lines\ndefaults:\n  deadline_ms: 1\n" +
		"input_schema: {$defs: {a: {maximum: 1.5}}, $ref: '#/$defs/a'}\ndecision_schema: {}\nprovider: {id: p, http: {url: 'http://a'}}\n")
	catalog := &Catalog{config: new(Config)}
	load := func(text string) (*Capability, error) {
		return catalog.parseManifest("a.b", file{path: "a.b.yaml", data: []byte(text)}, func(string) ([]byte, error) { return nil, fs.ErrNotExist })
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsAny(text, "\r\x00") || !utf8.ValidString(text) || strings.Contains(text, "flow") {
			t.Skip()
		}
		c, err := load(text)
		if err != nil {
			if !strings.Contains(err.Error(), "a.b.yaml") {
				t.Fatalf("the error names no file: %v", err)
			}
			return
		}
		_ = c.CheckInput(map[string]any{}) // a schema that refers to itself must still end
		if _, err := json.Marshal(c); err != nil {
			t.Fatalf("got %+v: %v", c, err)
		}
		if saved, err := load("\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")); err != nil || saved.Digest != c.Digest {
			t.Fatalf("with CRLF it is %+v: %v", saved, err)
		}
	})
}
