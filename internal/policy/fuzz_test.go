package policy

import (
	"path"
	"testing"

	"agentboard/internal/call"
	"agentboard/internal/truth"
)

// Whatever a pattern would allow it must also deny, even where only the start of the path is known.
func FuzzPathPattern(f *testing.F) {
	f.Add("src/**/*.{go,md}", "/p/src/a/b.go", uint8(7))
	f.Add("~/.ssh/", "/home/u/.ssh/id", uint8(3))
	f.Add(`[a-c]?\*`, "/p/x/ab*", uint8(5))
	f.Add("../*/secrets", "/q/secrets", uint8(2))
	places := Places{Project: "/p", Home: "/home/u"}
	f.Fuzz(func(t *testing.T, source, name string, known uint8) {
		if source == "" || len(source) > 24 || len(name) > 64 {
			t.Skip()
		}
		pattern, err := compilePath(source)
		file := call.Path{Name: path.Clean("/" + name), Access: call.Write}
		if err != nil || !pattern.covers(file, places) {
			return
		}
		open := call.Path{Name: file.Name[:min(1+int(known), len(file.Name))] + "*", Access: call.Write, Open: true}
		parent := call.Path{Name: path.Dir(file.Name), Access: call.Delete, Tree: true}
		if pattern.catches(file, places) != truth.Yes || pattern.catches(open, places) == truth.No || pattern.catches(parent, places) == truth.No {
			t.Fatalf("%q covers %q, but misses it, %q or its folder", source, file.Name, open.Name)
		}
	})
}
