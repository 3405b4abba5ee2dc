package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// A function is one that the command defines.
type function struct {
	decl  *syntax.FuncDecl
	scope scope // where it was defined
	state state

	called, running bool
}

// hooks are functions that a shell calls by itself.
var hooks = strings.Fields("command_not_found_handle command_not_found_handler chpwd precmd preexec periodic zshexit zshaddhistory zsh_directory_name")

func (x *expander) define(decl *syntax.FuncDecl) {
	if decl.Name == nil || decl.Body == nil {
		x.refuse("it uses syntax that is not understood")
		return
	}
	name := decl.Name.Value
	if x.Programs.Knows(program.Name(name)) || slices.Contains(hooks, name) || strings.HasPrefix(name, "TRAP") {
		x.refuse("it gives " + program.Clip(name) + " a new meaning")
	}
	f := &function{decl: decl, scope: x.scope, state: x.state}
	x.functions = append(x.functions, f)
	x.store(variable{name: name + "()", text: program.AnyText, function: f})
}

func (a *analysis) call(f *function, args []program.Arg, sc scope, st state) state {
	if f.running {
		part := unknown("a function calls itself")
		if sc.background {
			part = call.Part{Effects: call.Unknown, Destructive: true, Why: "a function starts copies of itself without end"}
		}
		a.emit(sc, part)
		return st
	}
	sc, ok := a.descend(sc.shared())
	if !ok {
		return st
	}
	a.repeated, f.called, f.running = true, true, true
	sc.source, sc.quoted = f.scope.source, f.scope.quoted
	params, _ := st.find("@")
	inside := st.withParams(args)
	for _, v := range sc.env {
		inside = inside.with(v)
	}
	end := a.escaping(func() state { return a.statement(f.decl.Body, sc, inside).state() })
	f.running = false
	// Joining covers local variables, which get their old values back.
	return st.join(end.with(params))
}

// uncalledFunctions follows the functions that nothing was seen to call, since
// a later command might.
func (a *analysis) uncalledFunctions() {
	for i := 0; i < len(a.functions) && a.work >= 0; i++ {
		if f := a.functions[i]; !f.called {
			st := f.state.with(variable{name: f.decl.Name.Value + "()", function: f})
			a.call(f, []program.Arg{{Text: program.AnyText, Many: true}}, f.scope, st)
		}
	}
}
