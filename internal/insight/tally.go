package insight

import (
	"cmp"
	"slices"

	"agentboard/internal/mask"
)

// maxGroups bounds each list in a report, far above what a person reads.
const maxGroups = 10_000

// Other names the calls that are counted together once a list is full.
const Other = "(other)"

// A Group is calls of one kind.
type Group struct {
	Name    string `json:"name"`
	Calls   int    `json:"calls"`
	Example string `json:"example"`
	Reason  string `json:"reason,omitempty"` // of the example
}

// A tally counts calls by name, and keeps the first of each as its example.
type tally struct {
	groups []Group
	index  map[string]int
}

func (t *tally) add(name string, r *Record, reason string) {
	i, known := t.index[name]
	if !known && len(t.groups) >= maxGroups {
		name = Other
		i, known = t.index[name]
	}
	if !known {
		if t.index == nil {
			t.index = make(map[string]int)
		}
		i, t.index[name] = len(t.groups), len(t.groups)
		t.groups = append(t.groups, Group{Name: name, Example: example(r), Reason: mask.Clip(reason, exampleWidth)})
	}
	t.groups[i].Calls++
}

// sorted returns the groups, largest first. It is never nil.
func (t *tally) sorted() []Group {
	groups := append([]Group{}, t.groups...)
	slices.SortFunc(groups, func(a, b Group) int { return cmp.Or(b.Calls-a.Calls, cmp.Compare(a.Name, b.Name)) })
	return groups
}

// Sum returns the number of calls in some groups.
func Sum(groups []Group) (calls int) {
	for _, g := range groups {
		calls += g.Calls
	}
	return calls
}
