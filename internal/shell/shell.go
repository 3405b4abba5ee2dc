// Package shell says what a shell command would do, without running it.
package shell

import (
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// Env is where a command would run.
type Env struct {
	Cwd, Home string
	Files     call.Files
	Programs  *program.Set
}

// Analyze returns the parts of a command. It is never empty.
func Analyze(command string, _ Env) []call.Part {
	return []call.Part{{End: len(command), Words: strings.Fields(command), Effects: call.Unknown, Why: "not understood"}}
}
