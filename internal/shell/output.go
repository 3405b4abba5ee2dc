package shell

import (
	"slices"
	"strings"

	"agentboard/internal/program"
)

// output returns what a command prints, for the few where that is plain.
func (x *expander) output(name string, args []program.Arg) string {
	input := x.scope.input
	switch {
	case name == "pwd" && len(args) == 0:
		return x.workingDir()
	case name == "cat" && len(args) == 0 && input.Known:
		return input.Text
	case name == "tr" && len(args) == 2 && args[0].Text == "-d" && input.Text == program.Number:
		return program.Number
	case name == "cut" && input.Text == program.Numbered && strings.Join(program.Words(args), "") == "-d:-f1":
		return program.Number
	case name == "echo", name == "printf" && len(args) == 1 && !strings.Contains(args[0].Text, "%"):
		return echoed(args)
	case name == "dirname" && len(args) == 1 && args[0].Text == program.SomePath && !args[0].Many:
		return program.SomePath
	case (name == "dirname" || name == "basename") && len(args) == 1:
		return cutPath(name, args[0].Text)
	}
	return program.AnyText
}

func cutPath(name, text string) string {
	slash := strings.LastIndexByte(text, '/')
	switch {
	case text == "" || text[0] == '-' || program.IsOpen(text) || strings.HasSuffix(text, "/") || strings.Contains(text, "//"):
		return program.AnyText
	case name == "basename":
		return text[slash+1:]
	case slash < 0:
		return "."
	}
	return text[:max(slash, 1)]
}

func echoed(args []program.Arg) string {
	texts := make([]string, len(args))
	for i, arg := range args {
		// Shells differ on flags and backslashes.
		if arg.Many || strings.Contains(arg.Text, `\`) || i == 0 && strings.HasPrefix(arg.Text, "-") {
			return program.AnyText
		}
		texts[i] = arg.Text
	}
	return strings.Join(texts, " ")
}

// printsNothing reports whether redirecting a command only empties the file.
func printsNothing(args []program.Arg) bool {
	if len(args) == 0 {
		return true
	}
	all := func(texts ...string) bool {
		return !slices.ContainsFunc(args[1:], func(arg program.Arg) bool { return !slices.Contains(texts, arg.Text) })
	}
	switch program.Name(args[0].Text) {
	case ":", "true", "false":
		return true
	case "echo", "printf":
		return all("", "-n")
	case "cat":
		return len(args) > 1 && all("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")
	}
	return false
}
