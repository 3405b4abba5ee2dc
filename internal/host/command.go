package host

import (
	"os"

	"mvdan.cc/sh/v3/syntax"
)

// operatorCommand returns how a person runs agentboard. It is the whole path,
// since a plugin's bin folder is not on the PATH of their terminal.
func operatorCommand() string {
	path, err := os.Executable()
	if err == nil {
		path, err = syntax.Quote(path, syntax.LangBash)
	}
	if err != nil {
		return "agentboard"
	}
	return path
}
