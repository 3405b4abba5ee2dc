package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/program"
)

// needNumber refuses text that the shell would evaluate as arithmetic, unless
// it is only a number. A subscript in it, as in a[$(cmd)], would run cmd.
func (x *expander) needNumber(text string) {
	if !madeOf(text, digits+" \t\n+-*/%()."+program.Number) {
		x.refuse("it does arithmetic on text that could run a command")
	}
}

func (x *expander) arithmetic(expr syntax.ArithmExpr) {
	if !x.spend(stepCost / 8) {
		return
	}
	switch expr := expr.(type) {
	case nil:
	case *syntax.Word:
		text := x.quotedValue(expr)
		if program.IsName(text) {
			text = x.lookup(text).text
		}
		// Such as 0x1f and 10#08, which cannot be names.
		if base, rest, _ := strings.Cut(strings.Replace(text, "0x", "16#", 1), "#"); !isNumber(base) || !madeOf(rest, digits+letters+program.Number) {
			x.needNumber(text)
		}
	case *syntax.ParenArithm:
		x.arithmetic(expr.X)
	case *syntax.UnaryArithm:
		if x.arithmetic(expr.X); expr.Op == syntax.Inc || expr.Op == syntax.Dec {
			x.count(expr.X)
		}
	case *syntax.BinaryArithm:
		if expr.Op != syntax.Assgn {
			x.arithmetic(expr.X)
		}
		x.arithmetic(expr.Y)
		if op := expr.Op.String(); strings.HasSuffix(op, "=") && !slices.Contains([]string{"==", "!=", "<=", ">="}, op) {
			x.count(expr.X)
		}
	default:
		x.refuse("it uses arithmetic that is not understood")
	}
}

// count assigns a number, which an error or a short circuit may prevent.
func (x *expander) count(target syntax.ArithmExpr) {
	v := variable{text: program.Number}
	if word, ok := target.(*syntax.Word); ok {
		v.name = x.quotedValue(word)
	}
	if old, assigned := x.state.find(v.name); assigned {
		v.text = eitherText(old.text, v.text)
	}
	x.set(v)
}

// test follows the inside of [[ ]].
func (x *expander) test(expr syntax.TestExpr) {
	if !x.spend(stepCost / 8) {
		return
	}
	switch expr := expr.(type) {
	case *syntax.Word:
		x.value(expr)
		if text := x.scope.text(expr); strings.Contains(text, "(#") {
			x.refuse("it has a pattern that can run code in zsh")
		}
	case *syntax.ParenTest:
		x.test(expr.X)
	case *syntax.UnaryTest:
		word, ok := expr.X.(*syntax.Word)
		switch {
		case ok && (expr.Op == syntax.TsVarSet || expr.Op == syntax.TsRefVar || expr.Op == syntax.TsFdTerm):
			if maySubscript(x.value(word)) {
				x.refuse("it tests a name that could run a command")
			}
		default:
			x.test(expr.X)
		}
	case *syntax.BinaryTest:
		numeric := slices.Contains([]syntax.BinTestOperator{syntax.TsEql, syntax.TsNeq, syntax.TsLeq, syntax.TsGeq, syntax.TsLss, syntax.TsGtr}, expr.Op)
		for _, side := range []syntax.TestExpr{expr.X, expr.Y} {
			if word, ok := side.(*syntax.Word); ok && numeric {
				x.arithmetic(word)
			} else {
				x.test(side)
			}
		}
	}
}
