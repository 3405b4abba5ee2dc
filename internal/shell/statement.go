package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/program"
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
		own := len(a.parts)
		if opened.Effects != 0 {
			a.emit(x.scope, opened.Part)
		}
		result = a.compound(cmd, x.scope, x.state)
		if opened.Effects != 0 {
			a.checkInputsSurvive(&a.parts[own], a.parts[own:], sc.upstream)
		}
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
		start := len(a.parts)
		first := a.statement(cmd.X, sc, st)
		sc.upstream = a.parts[start:]
		sc.input, sc.ownInput = program.Input{Piped: true, Names: first.names && cmd.Op == syntax.Pipe}, false
		sc.sharedInput = false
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
		a.bashism(sc, "[[")
		x.test(cmd.X)
	case *syntax.ArithmCmd:
		a.bashism(sc, "((")
		x.arithmetic(cmd.X)
	case *syntax.LetClause:
		a.bashism(sc, "let")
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
