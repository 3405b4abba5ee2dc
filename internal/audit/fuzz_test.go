package audit

import (
	"bytes"
	"testing"

	"agentboard/internal/canon"
)

// The quick reader agrees with the parser, and a line takes an entry's place only if it says the same.
func FuzzLine(f *testing.F) {
	chain := sampleChain()
	f.Add(chain[1])
	f.Add([]byte(`{"b": ["x"], "a\n":1.0,"a":{"z":"}\"", "é":null}}`))
	entry, _ := canon.Parse(chain[1]) // it has just been written
	f.Fuzz(func(t *testing.T, line []byte) {
		var read fields
		value, err := canon.Parse(line)
		_, isObject := value.(*canon.Object)
		if got := read.read(line); (got == nil) != (err == nil && isObject) || got == nil && !bytes.Equal(read.appendWithout(nil), canon.Append(nil, value)) {
			t.Fatalf("got %s (%v), and the parser says %v", read.appendWithout(nil), got, err)
		}
		var v Verifier
		if v.Add(chain[0]) == nil && v.Add(line) == nil && !bytes.Equal(canon.Append(nil, value), canon.Append(nil, entry)) {
			t.Fatal("a changed entry verifies")
		}
	})
}
