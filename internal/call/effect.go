package call

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
)

// Effects is a set of things that a call does.
type Effects uint8

// The effects.
const (
	Read    Effects = 1 << iota // looks, and changes nothing
	Write                       // creates or changes files
	Delete                      // removes files or other things
	Network                     // exchanges data with another machine
	Build                       // runs the project's builds, tests or linters
	Exec                        // any other known action
	Secret                      // reveals keys or credentials
	Unknown                     // not understood
)

var effectNames = []string{"read", "write", "delete", "network", "build", "exec", "secret", "unknown"}

// ParseEffect returns the effect with the given name.
func ParseEffect(name string) (Effects, bool) {
	i := slices.Index(effectNames, name)
	if i < 0 {
		return 0, false
	}
	return 1 << i, true
}

// Has reports whether e holds any of the given effects.
func (e Effects) Has(some Effects) bool { return e&some != 0 }

// Only reports whether e holds nothing but the given effects.
func (e Effects) Only(these Effects) bool { return e&^these == 0 }

// Names lists the effects. It is never nil.
func (e Effects) Names() []string {
	names := []string{}
	for i, name := range effectNames {
		if e.Has(1 << i) {
			names = append(names, name)
		}
	}
	return names
}

func (e Effects) String() string { return strings.Join(e.Names(), ", ") }

// MarshalJSON writes the list of names.
func (e Effects) MarshalJSON() ([]byte, error) { return json.Marshal(e.Names()) }

// UnmarshalJSON reads a list of names.
func (e *Effects) UnmarshalJSON(data []byte) error {
	var names []string
	if err := json.Unmarshal(data, &names); err != nil {
		return err
	}
	*e = 0
	for _, name := range names {
		effect, ok := ParseEffect(name)
		if !ok {
			return fmt.Errorf("unknown effect %q", name)
		}
		*e |= effect
	}
	return nil
}
