package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/program"
)

const (
	maxRounds = 64 // items of a for loop that are followed one by one
	maxPasses = 12 // of any other loop, until its state settles
)

func (a *analysis) list(stmts []*syntax.Stmt, sc scope, st state) outcome {
	result := either(st)
	if len(stmts) == 1 {
		return a.statement(stmts[0], sc, st)
	}
	for _, stmt := range stmts {
		result = a.statement(stmt, sc.shared(), result.state())
	}
	return outcomeOf(result.ok, result.failed)
}

func (a *analysis) statement(stmt *syntax.Stmt, sc scope, st state) outcome {
	if !a.step(st) {
		return either(st)
	}
	sc.background = sc.background || stmt.Background
	var result outcome
	switch cmd := stmt.Cmd.(type) {
	case nil:
		result = a.simple(&syntax.CallExpr{}, stmt.Redirs, sc.atStatement(stmt), st)
	case *syntax.CallExpr:
		result = a.simple(cmd, stmt.Redirs, sc.atStatement(stmt), st)
	case *syntax.BinaryCmd:
		// The redirections belong to its two sides. Finding its span would take
		// as long as the chain is.
		result = a.binary(cmd, sc, st)
	default:
		x := expander{analysis: a, scope: sc.atStatement(stmt), state: st}
		opened := x.redirect(stmt.Redirs, false)
		if opened.Effects != 0 {
			a.emit(x.scope, opened.Part)
		}
		result = a.compound(cmd, x.scope, x.state)
		result = outcomeOf(result.ok, result.failed)
	}
	if len(stmt.Redirs) > 0 {
		result.failed = result.failed.join(st) // if a file cannot be opened, nothing runs
	}
	switch {
	case stmt.Background:
		return either(st)
	case stmt.Negated:
		result.ok, result.failed = result.failed, result.ok
	}
	return result
}

// atStatement is at, without the ; or & that ends the statement.
func (sc scope) atStatement(stmt *syntax.Stmt) scope {
	bare := *stmt
	bare.Semicolon = syntax.Pos{}
	return sc.at(&bare)
}

func (a *analysis) binary(cmd *syntax.BinaryCmd, sc scope, st state) outcome {
	if cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll {
		first := a.statement(cmd.X, sc, st)
		sc.input, sc.ownInput = program.Input{Piped: true, Names: first.names && cmd.Op == syntax.Pipe}, false
		if cmd.Op == syntax.Pipe && first.output != program.AnyText {
			sc.input.Known, sc.input.Text = true, first.output
		}
		last := a.statement(cmd.Y, sc, st)
		// zsh runs the last command of a pipeline in the shell itself.
		result := either(st.join(last.state()))
		result.output, result.names = last.output, last.names
		return result
	}
	sc = sc.shared()
	first := a.statement(cmd.X, sc, st)
	if cmd.Op == syntax.AndStmt {
		second := a.statement(cmd.Y, sc, first.ok)
		return outcomeOf(second.ok, first.failed.join(second.failed))
	}
	second := a.statement(cmd.Y, sc, first.failed)
	result := outcomeOf(first.ok.join(second.ok), second.failed)
	if first.output == program.Number && isNumber(trimNewlines(second.output)) {
		result.output = program.Number // as in grep -c x f || echo 0
	}
	return result
}

func (a *analysis) compound(cmd syntax.Command, sc scope, st state) outcome {
	x := expander{analysis: a, scope: sc.shared(), state: st}
	switch cmd := cmd.(type) {
	case *syntax.Block:
		return a.list(cmd.Stmts, sc, st)
	case *syntax.Subshell:
		a.list(cmd.Stmts, sc, st)
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			sc.wrappers = append(slices.Clip(sc.wrappers), "time")
			return a.statement(cmd.Stmt, sc, st)
		}
	case *syntax.IfClause:
		return either(a.conditional(cmd, x.scope, st))
	case *syntax.CaseClause:
		return either(x.cases(cmd))
	case *syntax.WhileClause:
		return either(a.loop(x.scope, st, func(st state) (next, done state) {
			test := a.list(cmd.Cond, x.scope, st)
			if cmd.Until {
				test.ok, test.failed = test.failed, test.ok
			}
			return a.list(cmd.Do, x.scope, test.ok).state(), test.failed
		}))
	case *syntax.ForClause:
		return either(x.forLoop(cmd))
	case *syntax.FuncDecl:
		x.define(cmd)
	case *syntax.DeclClause:
		x.declare(cmd)
	case *syntax.TestClause:
		x.test(cmd.X)
	case *syntax.ArithmCmd:
		x.arithmetic(cmd.X)
	case *syntax.LetClause:
		for _, expr := range cmd.Exprs {
			x.arithmetic(expr)
		}
	case *syntax.CoprocClause:
		a.unknown(sc, "it starts a coprocess")
		a.statement(cmd.Stmt, x.scope, st)
	default:
		a.unknown(sc, "it uses syntax that is not understood")
	}
	return either(x.state)
}

func (a *analysis) conditional(clause *syntax.IfClause, sc scope, st state) state {
	if len(clause.Cond) == 0 {
		return a.list(clause.Then, sc, st).state()
	}
	test := a.list(clause.Cond, sc, st)
	then := a.list(clause.Then, sc, test.ok).state()
	if clause.Else == nil {
		return then.join(test.failed)
	}
	return then.join(a.conditional(clause.Else, sc, test.failed))
}

func (x *expander) cases(clause *syntax.CaseClause) state {
	x.value(clause.Word)
	after := x.state
	for _, item := range clause.Items {
		if !x.step(x.state) {
			break
		}
		for _, pattern := range item.Patterns {
			x.value(pattern)
		}
		end := x.list(item.Stmts, x.scope, x.state).state()
		if after = after.join(x.state).join(end); item.Op != syntax.Break {
			x.state = x.state.join(end)
		}
	}
	return after
}

// escaping runs body, and joins its state with those at any break, continue or
// return inside it. They may leave the loop or function around this one too.
func (a *analysis) escaping(body func() state) state {
	outer := a.escaped
	a.escaped = nil
	end := body()
	inner := a.escaped
	if a.escaped = outer; inner == nil {
		return end
	}
	a.escape(*inner)
	return end.join(*inner)
}

func (a *analysis) escape(st state) {
	if a.escaped != nil {
		st = a.escaped.join(st)
	}
	a.escaped = &st
}

// loop follows a loop's body until another round would teach nothing new.
func (a *analysis) loop(sc scope, st state, round func(state) (next, done state)) state {
	a.repeated = true
	for range maxPasses {
		stale := a.stale
		var done state
		next := st.join(a.escaping(func() (next state) {
			next, done = round(st)
			return next
		}))
		if next.equal(st) && stale == a.stale || a.work < 0 {
			return st.join(done)
		}
		st = next
	}
	a.unknown(sc, "a loop changes too much to follow")
	return st
}

func (x *expander) forLoop(clause *syntax.ForClause) state {
	x.repeated = true
	round := func(st state, before func(*expander)) state {
		y := expander{analysis: x.analysis, scope: x.scope, state: st}
		before(&y)
		return x.list(clause.Do, x.scope, y.state).state()
	}
	iter, ok := clause.Loop.(*syntax.WordIter)
	if !ok {
		counter := clause.Loop.(*syntax.CStyleLoop)
		x.arithmetic(counter.Init)
		return x.loop(x.scope, x.state, func(st state) (next, done state) {
			y := expander{analysis: x.analysis, scope: x.scope, state: round(st, func(y *expander) { y.arithmetic(counter.Cond) })}
			y.arithmetic(counter.Post)
			return y.state, st
		})
	}
	if clause.Select {
		x.refuse("select waits for an answer")
	}
	items := x.items(iter)
	st := x.state
	for _, item := range items {
		v := variable{name: iter.Name.Value, text: item.Text, veiled: item.Glob != ""}
		if rest, ok := strings.CutPrefix(item.Text, program.OneWord); ok && item.Glob != "" {
			v.text = "./" + rest // the same file, and plainly no flag
		}
		bind := func(y *expander) { y.set(v) }
		if item.Many || program.IsOpen(item.Text) {
			st = x.loop(x.scope, st, func(st state) (next, done state) { return round(st, bind), st })
		} else {
			st = x.escaping(func() state { return round(st, bind) })
		}
	}
	return x.state.join(st)
}

// items returns what a for loop goes over. It is never empty, so that the body
// is always looked at.
func (x *expander) items(iter *syntax.WordIter) []program.Arg {
	anything := []program.Arg{{Text: program.AnyText, Many: true}}
	var items []program.Arg
	if params, _ := x.state.find("@"); !iter.InPos.IsValid() && params.list != nil {
		items = *params.list
	} else {
		items = x.words(iter.Items)
	}
	if x.wasSplit {
		items = append(items, x.unsplit(iter.Items)...)
	}
	if len(items) == 0 {
		return anything
	}
	var kept []program.Arg
	for i, item := range items {
		switch {
		case item.Loose:
			item = program.Arg{Text: anyText(item.Text), Many: true}
		case len(items) <= maxRounds:
		case item.Glob != "" && !item.Unmatched && !item.MayBeFlag() && item.Text[0] != '-':
			item = standIn(item.Glob, true)
		case isNumber(item.Text):
			item = program.Arg{Text: program.Number, Many: true}
		}
		if i == 0 || !item.Many || item != kept[len(kept)-1] {
			kept = append(kept, item)
		}
	}
	return kept
}
