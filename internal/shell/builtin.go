package shell

import (
	"path"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// builtin follows what a command does to the shell itself, and what it prints.
// Its other effects come from the program data, as for any command.
func (x *expander) builtin(args []program.Arg, part *call.Part) outcome {
	name, args := args[0].Text, args[1:]
	switch name {
	case "cd", "pushd":
		return x.changeDir(name, args, part)
	case "popd":
		x.state.dirs, x.state.previous = union(x.state.dirs, []string{program.SomePath}), nil
	case "exit", "return", "break", "continue", "shift":
		x.jump(name, args)
	case "set":
		if slices.ContainsFunc(args, isParameter) {
			x.state = x.state.withUnknownParams()
		}
	case "unset":
		x.unset(args)
	case "read":
		x.setNames(args, "dnNptu", x.line(args))
	case "mapfile", "readarray":
		x.takeInput(x.scope)
		x.setNames(args, "dnOsu", program.AnyText)
	case "test", "[":
		x.testArguments(args)
	case "printf":
		x.printfArguments(args)
	}
	result := either(x.state)
	result.output = x.output(program.Name(name), args)
	return result
}

// isParameter reports whether an argument of set could replace the parameters.
func isParameter(arg program.Arg) bool {
	return !slices.Contains([]string{"pipefail", "errexit", "nounset", "xtrace"}, arg.Text) &&
		(len(arg.Text) < 2 || arg.Text == "--" || arg.Text[0] != '-' && arg.Text[0] != '+')
}

func (x *expander) jump(name string, args []program.Arg) {
	for _, arg := range args {
		x.needNumber(arg.Text) // zsh evaluates it
	}
	switch {
	case name == "shift":
		x.state = x.state.withUnknownParams()
	case name != "exit":
		x.escape(x.state)
	case len(args) <= 1 && len(x.scope.wrappers) == 0:
		x.state.exited = true
	}
}

func (x *expander) unset(args []program.Arg) {
	for _, arg := range args {
		if f, _ := x.state.find(arg.Text + "()"); f.function != nil {
			x.store(variable{name: f.name})
		}
		if arg.Text != "-v" {
			x.set(variable{name: arg.Text, text: program.AnyText})
		}
	}
}

// line returns what read puts into its variable.
func (x *expander) line(args []program.Arg) string {
	last := len(args) - 1
	if x.scope.input.Names && !x.torn && last >= 0 && (last == 0 || args[last-1].Text != "-d") && !slices.ContainsFunc(args[:last], func(arg program.Arg) bool {
		return arg.Text != "-r" && arg.Text != "-d" && arg.Text != ""
	}) && !slices.ContainsFunc(x.scope.env, func(v variable) bool { return v.name == "IFS" && v.text != "" }) {
		return program.SomePath
	}
	x.takeInput(x.scope)
	return program.AnyText
}

// takeInput notes that a command may have read half of a line, so that what the
// next one reads is no longer a whole name.
func (a *analysis) takeInput(sc scope) {
	a.torn = a.torn || sc.input.Names && sc.sharedInput
}

// setNames sets the variables that a command such as read names. valued lists
// its flags that take a value.
func (x *expander) setNames(args []program.Arg, valued, text string) {
	if x.scope.ownInput {
		x.refuse("it reads the input that the script itself comes from")
	}
	if isSecret(x.scope.input.Text) {
		text = program.SecretText
	}
	array := false
	for i := 0; i < len(args); i++ {
		word := args[i].Text
		if !strings.HasPrefix(word, "-") {
			x.set(variable{name: word, text: text, array: array})
			continue
		}
		array = array || strings.Contains(word, "a")
		switch at := strings.IndexAny(word, valued); {
		case at < 0 && len(word) > 2 && strings.Contains(word[:len(word)-1], "a"):
			x.refuse("it names a variable inside a flag")
		case at == len(word)-1 && i+1 < len(args):
			// In zsh some of these flags take no value, so it may be a name.
			if i++; program.IsName(args[i].Text) || args[i].Many || strings.Contains(args[i].Text, "[") || program.IsArbitrary(args[i].Text) {
				x.set(variable{name: args[i].Text, text: anyText(text)})
			}
		}
	}
}

func (x *expander) changeDir(name string, args []program.Arg, part *call.Part) outcome {
	physical := false
	for len(args) > 0 && slices.Contains([]string{"-P", "-L", "--"}, args[0].Text) {
		physical, args = physical || args[0].Text == "-P", args[1:]
	}
	before := x.state
	targets := []string{program.SomePath}
	switch {
	case len(args) == 0 && name == "cd":
		targets[0] = x.home()
	case len(args) != 1 || args[0].Many:
	case args[0].Text == "-" && before.previous != nil:
		targets = before.previous
	case !strings.HasPrefix(args[0].Text, "-") && !strings.HasPrefix(args[0].Text, "+"):
		targets[0] = args[0].Text
	}
	after := before
	after.dirs, after.previous = nil, before.dirs
	certain := !x.stale && !x.scope.remote && name == "cd"
	for _, target := range targets {
		for _, dir := range before.dirs {
			written := under(dir, target)
			logical := path.Clean(written)
			if program.IsOpen(written) {
				logical = written
			} else if physical || strings.Contains(target, "..") {
				// Through a link, .. leads back by name or by the file system.
				if resolved := x.resolve(written); physical || resolved != x.resolve(logical) {
					after.dirs = union(after.dirs, []string{resolved})
				}
			}
			after.dirs = union(after.dirs, []string{logical})
			part.Paths = append(part.Paths, x.locate(logical, call.Path{Access: call.Read, Listed: true}))
			// Looking inside the folder takes the same permission as entering it.
			certain = certain && !program.IsOpen(written) && x.stat(written+"/.") == call.Folder
		}
	}
	if certain {
		return either(after)
	}
	return outcomeOf(after, before)
}

// testArguments looks for test -v, which evaluates a subscript in its operand.
func (x *expander) testArguments(args []program.Arg) {
	for i, arg := range args {
		mayAsk := arg.Text == "-v" || arg.Text == "-R" || arg.Text == "-t" || arg.MayBeFlag() || strings.HasPrefix(arg.Text, "-") && program.IsOpen(arg.Text)
		if arg.Loose || mayAsk && (arg.Many || i+1 < len(args) && maySubscript(args[i+1].Text)) {
			x.refuse("test has an argument that could run a command; put it in quotes")
			return
		}
	}
}

func maySubscript(text string) bool { return program.IsArbitrary(text) || strings.Contains(text, "[") }

// printfArguments looks for the ways in which printf sets variables: -v, %n,
// and in zsh any argument that is printed as a number.
func (x *expander) printfArguments(args []program.Arg) {
	if len(args) > 0 && args[0].Text == "--" {
		args = args[1:]
	} else if len(args) > 1 && args[0].Text == "-v" {
		x.set(variable{name: args[1].Text, text: program.AnyText})
		args = args[2:]
	} else if len(args) > 0 && (strings.HasPrefix(args[0].Text, "-v") || args[0].MayBeFlag() && (len(args) > 1 || args[0].Many)) {
		x.refuse("printf may set a variable")
	}
	if len(args) < 2 {
		return
	}
	numeric, ok := conversions(args[0].Text)
	if !ok {
		x.refuse("printf has a format that is not understood")
	}
	shifted := false
	for i, arg := range args[1:] {
		if shifted = shifted || arg.Many; len(numeric) > 0 && (numeric[i%len(numeric)] || shifted && slices.Contains(numeric, true)) {
			x.needNumber(arg.Text)
		}
	}
}

// conversions says for each argument of a format whether it is a number.
func conversions(format string) (numeric []bool, ok bool) {
	if program.IsArbitrary(format) {
		return nil, false
	}
	for {
		_, rest, found := strings.Cut(format, "%")
		if !found {
			return numeric, true
		}
		format = strings.TrimLeft(rest, "-+ #'.*"+digits)
		for range strings.Count(rest[:len(rest)-len(format)], "*") {
			numeric = append(numeric, true)
		}
		if format == "" || strings.IndexByte("%sbqcdiuoxXeEfFgG", format[0]) < 0 {
			return nil, false
		}
		if format[0] != '%' {
			numeric = append(numeric, strings.IndexByte("sbqc", format[0]) < 0)
		}
		format = format[1:]
	}
}
