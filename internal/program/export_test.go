package program

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

// DataFiles lists the built-in files.
func DataFiles() ([]string, error) { return fs.Glob(data, "data/*.yaml") }

// CheckFile checks one built-in file, and returns its examples.
func CheckFile(file string) ([]Example, error) {
	part := &Set{byName: map[string]*entry{}}
	var errs []error
	for _, e := range Builtin().entries {
		if e.file == file {
			part.entries = append(part.entries, e)
			for _, name := range e.names {
				part.byName[name] = e
			}
		}
	}
	for _, other := range Builtin().entries {
		for _, name := range other.names {
			if other.file != file && slices.ContainsFunc(part.entries, func(e *entry) bool { return slices.Contains(e.names, name) }) {
				errs = append(errs, fmt.Errorf("%s is also described at %s:%d; keep one", name, other.file, other.firstLine()))
			}
		}
	}
	examples, err := part.Examples()
	return examples, errors.Join(append(errs, err)...)
}
