package shell

import (
	"fmt"
	"slices"

	"agentboard/internal/call"
)

// emit records a part at the place of a scope.
func (a *analysis) emit(sc scope, part call.Part) {
	part.Start, part.End, part.Wrappers, part.Supplied = sc.start, sc.end, sc.wrappers, sc.supplied
	if part.Effects == 0 {
		part.Effects = call.Read
	}
	if sc.remote {
		// Its files are not this machine's, and its builds not this project's.
		part.Paths, part.Dirs, part.Routine = nil, []string{"*"}, false
		if part.Effects.Has(call.Build | call.Write) {
			part.Effects = part.Effects&^call.Build | call.Exec
		}
	}
	a.noteChanges(part)
	a.parts = append(a.parts, part)
}

func (a *analysis) noteChanges(part call.Part) {
	a.stale = a.stale || !part.Effects.Only(call.Read|call.Network|call.Secret)
}

func (a *analysis) unknown(sc scope, why string) { a.emit(sc, unknown(why)) }

func unknown(why string) call.Part { return call.Part{Effects: call.Unknown, Why: why} }

// absorb adds what more does to a part. The graver of the two explains it.
func absorb(part *call.Part, more call.Part) {
	if more.Why != "" && (part.Why == "" || gravity(more) > gravity(*part)) {
		part.Why = more.Why
	}
	part.Effects |= more.Effects
	part.Destructive = part.Destructive || more.Destructive
	part.Altered = part.Altered || more.Altered
	part.Routine = part.Routine && more.OnlyReads()
	part.Paths = append(part.Paths, more.Paths...)
	part.Filters = append(part.Filters, more.Filters...)
}

func gravity(part call.Part) int {
	if part.Destructive {
		return 1 << 8
	}
	return int(part.Effects &^ call.Network)
}

// mergeRepeats makes one part of those that differ only in their paths, as the
// rounds of a loop over files do.
func mergeRepeats(parts []call.Part) []call.Part {
	type pathOf struct {
		part int
		call.Path
	}
	var merged []call.Part
	index, seen := map[string]int{}, map[pathOf]bool{}
	for _, part := range parts {
		key := fmt.Sprintf("%d %d %d %t %t %t %t %q %q %q %q %q", part.Start, part.End, part.Effects,
			part.Destructive, part.Routine, part.Altered, part.Fed, part.Dirs, part.Wrappers, part.Words, part.Head, part.Filters)
		i, ok := index[key]
		if !ok {
			i, index[key] = len(merged), len(merged)
			merged = append(merged, part)
			merged[i].Paths = nil
		}
		for _, p := range part.Paths {
			if !seen[pathOf{i, p}] {
				seen[pathOf{i, p}] = true
				merged[i].Paths = append(merged[i].Paths, p)
			}
		}
	}
	return slices.Clip(merged)
}
