package jsonfile

import (
	"fmt"
	"slices"
	"strings"
)

// A Problem is one mistake in a file.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line,omitempty"` // from 1; 0 when it concerns the whole file
	Col     int    `json:"col,omitempty"`  // from 1, in characters
	Msg     string `json:"message"`
	Hint    string `json:"hint,omitempty"` // what to do about it
	Warning bool   `json:"warning"`        // the file can be used all the same

	// Assumed marks a warning about a mistake that a safe assumption makes up
	// for. The file loads, but it does not pass validation.
	Assumed bool `json:"-"`
}

// Error returns the place and the message, without the hint.
func (p Problem) Error() string {
	p.File = strings.ReplaceAll(p.File, "\n", `\n`) // a repository names its files, and could add a line of its own
	switch {
	case p.Line == 0:
		return p.File + ": " + p.Msg
	case p.Col == 0:
		return fmt.Sprintf("%s:%d: %s", p.File, p.Line, p.Msg)
	}
	return fmt.Sprintf("%s:%d:%d: %s", p.File, p.Line, p.Col, p.Msg)
}

// Problems is everything that is wrong with one or more files.
type Problems []Problem

// Error returns a line for each problem, with its hint in brackets.
func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
		if p.Hint != "" {
			lines[i] += " (" + p.Hint + ")"
		}
	}
	return strings.Join(lines, "\n")
}

// Err returns ps if any of them is more than a warning, and otherwise nil.
func (ps Problems) Err() error {
	if slices.ContainsFunc(ps, func(p Problem) bool { return !p.Warning }) {
		return ps
	}
	return nil
}

// Errors returns a line for each problem that is more than a warning. It is never nil.
func (ps Problems) Errors() []string {
	lines := []string{}
	for _, p := range ps {
		if !p.Warning {
			lines = append(lines, Problems{p}.Error())
		}
	}
	return lines
}
