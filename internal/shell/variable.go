package shell

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/call"
	"agentboard/internal/program"
)

// lookup returns a variable as an expansion sees it.
func (x *expander) lookup(name string) variable {
	v, assigned := x.state.find(name)
	switch {
	case name == "*":
		v, _ = x.state.find("@")
	case name == "PWD":
		v.text = x.workingDir()
	case name == "HOME" && !assigned:
		v.text = x.home()
	case slices.Contains(volatile, name), slices.Contains(counters, name):
		v.text, v.list = inherited(name), nil
	case name != "0" && madeOf(name, digits):
		params, _ := x.state.find("@")
		if n := int(name[0] - '1'); len(name) == 1 && params.list != nil && n < len(*params.list) {
			if !slices.ContainsFunc((*params.list)[:n+1], func(arg program.Arg) bool { return arg.Many }) {
				v.text = (*params.list)[n].Text
			}
		}
	}
	return v
}

func (x *expander) home() string { return cmp.Or(x.Home, program.SomePath) }

func (x *expander) workingDir() string {
	if len(x.state.dirs) == 1 && isAbsolute(x.state.dirs[0]) {
		return x.state.dirs[0]
	}
	return program.SomePath
}

// set assigns to a variable for the rest of the command.
func (x *expander) set(v variable) {
	old, _ := x.state.find(v.name)
	v.exported, v.array = v.exported || old.exported, v.array || old.array
	switch {
	case !program.IsName(v.name):
		x.refuse("it sets a variable whose name is not plain")
		return
	case program.IsRiskyVariable(v.name, v.text):
		x.refuse("it sets " + program.Clip(v.name) + ", which can change what runs")
		v.exported = true // it usually is already, so later commands show it too
	}
	x.checkCounter(v)
	x.store(v)
}

func (x *expander) checkCounter(v variable) {
	if slices.Contains(counters, v.name) {
		x.needNumber(v.text)
	}
}

func (x *expander) store(v variable) {
	if !x.spend(64*len(x.state.vars)) || len(x.state.vars) >= maxVariables {
		x.work = -1
		return
	}
	x.state = x.state.with(v)
}

// assignment returns the variable as name=value leaves it.
func (x *expander) assignment(assign *syntax.Assign) variable {
	v := variable{name: assign.Name.Value}
	old := x.lookup(v.name)
	switch {
	case assign.Array != nil:
		var list []program.Arg
		known := !assign.Append
		for _, item := range assign.Array.Elems {
			x.arithmetic(item.Index)
			if known = known && item.Index == nil; item.Value != nil {
				list = append(list, x.words([]*syntax.Word{item.Value})...)
			}
		}
		v.array, v.text = true, program.AnyText
		if slices.ContainsFunc(list, func(arg program.Arg) bool { return isSecret(arg.Text) }) || assign.Append && isSecret(old.text) {
			v.text = program.SecretText
		}
		if known && !x.wasSplit {
			v.list = &list
		}
	case assign.Index != nil:
		x.arithmetic(assign.Index)
		v.array, v.text = true, anyText(old.text, x.value(assign.Value))
	case assign.Append:
		v.text = old.text + x.value(assign.Value)
		x.spend(len(v.text))
	default:
		x.veiled = false
		v.text = x.value(assign.Value)
		v.veiled = x.veiled
	}
	return v
}

// declare follows export, local, declare and their like.
func (x *expander) declare(clause *syntax.DeclClause) {
	kind := clause.Variant.Value
	part := call.Part{Words: []string{kind}, Named: 1, Effects: call.Read}
	exported, array, printing, named := kind == "export", false, false, false
	if kind == "readonly" || kind == "nameref" {
		absorb(&part, unknown(kind+" changes how a variable behaves"))
	}
	// All the values are expanded before any is assigned.
	var vars []variable
	for _, assign := range slices.Concat(clause.Args, clause.Assigns) {
		if !x.spend(stepCost + 64*len(vars)) {
			return
		}
		part.Words = append(part.Words, x.scope.text(assign))
		if assign.Name != nil && !assign.Naked {
			v := x.assignment(assign)
			if !v.array && (array || x.lookup(v.name).array || slices.ContainsFunc(vars, func(w variable) bool { return w.array })) {
				absorb(&part, unknown(kind+" reads a list from text, which could run a command"))
			}
			vars, named = append(vars, v), true
			continue
		}
		x.arithmetic(assign.Index)
		word := x.value(assign.Value)
		if assign.Name != nil {
			word = assign.Name.Value
		}
		switch {
		case strings.HasPrefix(word, "-") && madeOf(word[1:], "xagpfF"):
			exported = exported || strings.Contains(word, "x")
			array = array || strings.Contains(word, "a")
			printing = printing || strings.ContainsAny(word, "pfF")
		case !program.IsName(word):
			absorb(&part, unknown(kind+" has an argument that is not understood: "+program.Clip(word)))
			named = true
		default:
			v := x.lookup(word)
			if named = true; kind != "export" && isSecret(v.text) {
				absorb(&part, call.Part{Effects: call.Secret, Why: kind + " may print a secret"}) // zsh does without -p
			}
			if kind != "export" {
				v.text, v.list = anyText(v.text), nil
			}
			if !printing {
				vars = append(vars, v)
			}
		}
	}
	if !named {
		absorb(&part, call.Part{Effects: call.Secret, Why: kind + " prints the environment, with any credentials in it"})
	}
	for _, v := range vars {
		if v.exported, v.array = exported, v.array || array; kind == "local" && !slices.ContainsFunc(x.functions, func(f *function) bool { return f.running }) {
			v = v.join(x.lookup(v.name)) // outside a function, bash refuses it
		}
		x.set(v)
	}
	x.emit(x.scope, part)
}
