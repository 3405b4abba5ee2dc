package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// simple follows a command with its assignments and redirections.
func (a *analysis) simple(cmd *syntax.CallExpr, redirects []*syntax.Redirect, sc scope, st state) outcome {
	x := expander{analysis: a, scope: sc, state: st}
	args := x.words(cmd.Args)
	var unsplit []program.Arg
	if x.wasSplit {
		unsplit = x.unsplit(cmd.Args)
	}
	opened := x.redirect(redirects, printsNothing(args))
	before := x.state
	for _, assign := range cmd.Assigns {
		if v := x.assignment(assign); len(args) == 0 {
			v.lasting = true
			x.set(v)
		} else {
			x.checkCounter(v)
			if x.store(v); a.work >= 0 {
				x.scope.env = append(slices.Clip(x.scope.env), v)
				a.spend(stepCost * len(x.scope.env))
			}
		}
	}

	first := len(a.parts)
	result := either(x.state)
	if len(args) > 0 {
		result = a.run(args, x.scope, before.join(x.state))
		if len(unsplit) > 0 && unsplit[0].Text == args[0].Text {
			// zsh does not split variables into words, so its reading counts too.
			a.repeated = true
			result = either(result.state().join(a.run(unsplit, x.scope, before).state()))
		}
	}
	a.checkInputsSurvive(&opened.Part, a.parts[first:], sc.upstream, []call.Part{opened.Part})
	// A file that cannot be opened leaves the output empty, which a number allows for.
	if opened.movesOutput || opened.Effects != 0 && result.output != program.Number {
		result = outcomeOf(result.ok, result.failed)
	}
	switch last := len(a.parts) - 1; {
	case opened.Effects == 0:
	case last >= first && a.parts[last].Start == sc.start && !sc.remote && opened.Effects.Only(call.Read|call.Secret):
		absorb(&a.parts[last], opened.Part)
	default: // a part of its own, so that allowing echo does not allow echo > file
		a.emit(sc, opened.Part)
	}
	return result
}

// run follows a command whose words are expanded. args is not empty.
func (a *analysis) run(args []program.Arg, sc scope, st state) outcome {
	if len(st.vars) > 0 && len(sc.wrappers) == 0 {
		if v, _ := st.find(args[0].Text + "()"); v.function != nil {
			st = st.join(a.call(v.function, args[1:], sc, st))
			if !a.Programs.Knows(program.Name(args[0].Text)) {
				return either(st)
			}
		}
	}
	if !a.step(st) || !a.spend(size(args)) {
		return either(st)
	}
	action := a.Programs.Describe(args, sc.input)
	part := call.Part{
		Words: action.Words, Named: action.Named, Why: action.Why, Filters: action.Filters,
		Effects: action.Effects, Destructive: action.Destructive, Routine: action.Routine,
		Altered: action.Effects.Has(call.Unknown) && len(action.Words) < len(args), Fed: sc.input.Piped,
	}
	dirs := a.touch(&part, action, st.dirs)
	part.Dirs = dirs
	if sc.ownInput && action.ReadsInput {
		absorb(&part, unknown("it reads the input that the script itself comes from"))
	}
	if action.ReadsInput || action.Words[0] == "dd" {
		a.takeInput(sc)
	}
	if action.Words[0] == "tee" {
		a.checkInputsSurvive(&part, sc.upstream)
	}
	env := append(st.exports(), sc.env...)
	part.Head = a.head(action, env, sc, st)
	if len(action.Runs) > 0 {
		sc.env = env
		return a.unwrap(action, args, part, sc, st, dirs)
	}
	checkEnvironment(&part, action, env)
	checkSecrets(&part, args, sc.input)

	x := expander{analysis: a, scope: sc, state: st}
	result := x.builtin(args, &part)
	if result.output == program.AnyText && action.Prints != "" {
		result.output = action.Prints
	}
	result.names = action.PrintsNames
	a.emit(sc, part)
	return result
}

func size(args []program.Arg) (n int) {
	for _, arg := range args {
		n += stepCost/4 + len(arg.Text) + len(arg.Source)
	}
	return n
}

func checkEnvironment(part *call.Part, action *program.Action, env []variable) {
	for _, v := range env {
		if !action.Tolerates(v.name, v.text) {
			absorb(part, call.Part{Effects: call.Unknown, Altered: true, Why: "it sets " + program.Clip(v.name) + ", which can change what runs"})
			return
		}
	}
}

// silent commands show nothing of their arguments.
var silent = []string{"test", "[", ":", "true", "false"}

func checkSecrets(part *call.Part, args []program.Arg, input program.Input) {
	secret := isSecret(input.Text) || slices.ContainsFunc(args, func(arg program.Arg) bool { return isSecret(arg.Text) })
	if secret && !slices.Contains(silent, args[0].Text) {
		absorb(part, call.Part{Effects: call.Secret, Why: "it is given a variable that may hold a secret"})
	}
}

// inShell wrappers run their command in the shell itself, where cd and
// assignments last.
var inShell = []string{"eval", "command", "builtin", "noglob"}

// unwrap follows the commands inside another. A mere wrapper has no part of its
// own: what it does is added to theirs.
func (a *analysis) unwrap(action *program.Action, args []program.Arg, own call.Part, sc scope, st state, dirs []string) outcome {
	name := strings.Join(action.Words[:action.Named], " ")
	if !action.Wrapper {
		checkEnvironment(&own, action, sc.env)
	} else {
		// The inner command decides on the rest, but a shell reads BASH_ENV itself.
		checkEnvironment(&own, action, slices.DeleteFunc(slices.Clone(sc.env), func(v variable) bool {
			return !program.IsRiskyVariable(v.name, v.text) || action.Runs[0].Args != nil && len(own.Paths) == 0
		}))
	}
	inner, ok := a.descend(sc)
	inner.wrappers = append(slices.Clip(sc.wrappers), name)
	if !action.Wrapper || !ok {
		a.emit(sc, own)
	}
	first, after := len(a.parts), st
	for i := 0; ok && i < len(action.Runs); i++ {
		from := st
		from.dirs = dirs
		inner.via = append(slices.Clip(sc.via), ownWords(action, action.Runs[i], args)...)
		if end := a.inner(action.Runs[i], name, inner, from); slices.Contains(inShell, name) {
			after = after.join(end)
		}
	}
	if action.Wrapper && ok {
		if len(a.parts) == first {
			a.emit(sc, own)
			return either(after)
		}
		if len(own.Paths) == 0 {
			own.Effects &^= call.Read
		}
		own.Altered = own.Effects.Has(call.Unknown)
		for i := first; i < len(a.parts); i++ {
			absorb(&a.parts[i], own)
			own.Paths, own.Filters = nil, nil
		}
		a.noteChanges(own)
	}
	return either(after)
}

func (a *analysis) inner(run program.Run, wrapper string, sc scope, st state) state {
	sc.remote, sc.supplied = sc.remote || run.Remote, sc.supplied || run.Supplied
	if run.Elsewhere || run.Remote {
		st.dirs = []string{program.SomePath}
	}
	if sc.env = slices.Clip(sc.env); len(sc.env)+len(run.Env) > 2*maxVariables {
		a.work = -1
		return st
	}
	for _, arg := range run.Env {
		name, value, _ := strings.Cut(arg.Text, "=")
		sc.env = append(sc.env, variable{name: name, text: value})
	}
	if run.SharesInput {
		sc.input = program.Input{Piped: true}
	}
	if len(run.Args) > 0 {
		return a.run(run.Args, sc, st).state()
	}

	sc.quoted = true
	if run.FromInput {
		sc.input, sc.ownInput = program.Input{Piped: true}, true
	}
	if wrapper != "eval" {
		st, sc.posix = st.child(sc.env), wrapper != "bash" && wrapper != "zsh"
		if len(run.Params) > 0 && !run.Params[0].Many {
			st = st.with(variable{name: "0", text: run.Params[0].Text}).withParams(run.Params[1:])
		}
	}
	script := run.Script
	if program.IsOpen(script) {
		a.unknown(sc, wrapper+" has a script that is only known when it runs")
		script = program.Fill(script, "${_}") // the rest may still show what it destroys
	}
	return a.script(script, sc, st).state()
}
