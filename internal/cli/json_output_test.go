package cli

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode"
)

func FuzzJSONEscaper(f *testing.F) {
	f.Add("a é😀\u202e\u009b\x7f\U000e0041\n", uint8(4))
	f.Fuzz(func(t *testing.T, text string, cut uint8) {
		data, _ := json.Marshal(text) // it is a string
		var out bytes.Buffer
		e, at := &jsonEscaper{to: &out}, int(cut)%len(data)
		_, _ = e.Write(data[:at]) // a buffer takes all
		_, _ = e.Write(data[at:])
		var got string
		if json.Unmarshal(out.Bytes(), &got) != nil || got != string([]rune(text)) || strings.ContainsFunc(out.String(), func(r rune) bool { return !unicode.IsGraphic(r) }) {
			t.Fatalf("%q became %q", data, out.String())
		}
	})
}
