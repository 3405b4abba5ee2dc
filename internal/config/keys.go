package config

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"strings"

	"github.com/hashicorp/go-envparse"

	"agentboard/internal/disk"
	"agentboard/internal/jsonfile"
)

// keysName is the file in the home that holds the backends' keys, since a broker
// that a hook starts has no environment.
const keysName = "keys.env"

// maxBadLines is how many are reported of a file that may be no key file at all.
const maxBadLines = 10

// readVariables adds a file's variables to those given. One that cannot be read
// keeps what it last held, so that its token goes on guarding the routes.
func (f *file) readVariables(into map[string]string) (problems jsonfile.Problems) {
	switch {
	case f.path == "" || errors.Is(f.err, fs.ErrNotExist):
		f.good = nil
		return nil
	case errors.Is(f.err, disk.ErrNotRegular): // a Python environment is often called .env
		return nil
	case f.err != nil:
		problems = jsonfile.Problems{unreadable(f.path, f.err)}
	default:
		f.good = f.data
	}
	return append(problems, parseVariables(f.path, f.good, into)...)
}

// parseVariables takes a line at a time, so that a bad one costs no other. It never quotes one.
func parseVariables(name string, data []byte, into map[string]string) (problems jsonfile.Problems) {
	for i, line := range strings.Split(string(jsonfile.Decode(data)), "\n") {
		variables, err := envparse.Parse(strings.NewReader(strings.TrimSpace(line)))
		if maps.Copy(into, variables); err != nil && len(problems) < maxBadLines {
			problems = append(problems, jsonfile.Problem{
				File: name, Line: i + 1, Col: 1, Msg: "this line is left out", Hint: "write NAME=value, on one line", Warning: true, Assumed: true,
			})
		}
	}
	return problems
}

func checkKeyFile(name string, data []byte) jsonfile.Problems {
	problems := parseVariables(name, data, map[string]string{})
	if info, err := os.Stat(name); err == nil && info.Mode()&0o077 != 0 {
		problems = append(problems, jsonfile.Problem{File: name, Msg: "a copy of this file could be read by other users", Hint: "chmod 600 it", Warning: true})
	}
	return problems
}
