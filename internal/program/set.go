// Package program knows what command-line programs do.
package program

import "fmt"

// A Set is a collection of programs.
type Set struct{}

// Builtin returns the programs that agentboard ships with.
func Builtin() *Set { return &Set{} }

// With returns s plus the programs of one YAML file.
func (s *Set) With(name string, _ []byte) (*Set, error) {
	return nil, fmt.Errorf("%s: program files are not supported yet", name)
}
