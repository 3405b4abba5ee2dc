package judge

import (
	"strings"

	"agentboard/internal/call"
)

// recentFiles remembers where the first few paths of one call lead. Following
// links costs more than all the rest of judging, and most commands of a line
// name the same folder.
type recentFiles struct {
	call.Files
	known [8]struct{ path, resolved string }
	n     int
}

func (f *recentFiles) Resolve(path string) string {
	if dir, ok := strings.CutSuffix(path, "/."); ok && dir != "" {
		path = dir
	}
	for _, k := range f.known[:f.n] {
		if k.path == path {
			return k.resolved
		}
	}
	resolved := f.Files.Resolve(path)
	if f.n < len(f.known) {
		f.known[f.n].path, f.known[f.n].resolved = path, resolved
		f.n++
	}
	return resolved
}
