package shell

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/pattern"
	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/program"
)

// parameter expands $name or ${…}. following is the literal text after it.
func (x *expander) parameter(f *fields, p *syntax.ParamExp, following string, quoted bool) {
	outer := x.scope
	defer func() { x.scope.depth = outer.depth }()
	var ok bool
	if x.scope, ok = x.descend(outer); !ok {
		return
	}
	if p.Param == nil || p.Flags != nil || p.NestedParam != nil || len(p.Modifiers)+len(p.Subscripts) > 0 {
		x.refuse("it has an expansion that is not understood")
		f.quoted(program.AnyText)
		return
	}
	name := p.Param.Value
	v := x.lookup(name)
	x.veiled = x.veiled || v.veiled

	index := ""
	if word, ok := p.Index.(*syntax.Word); ok {
		index = word.Lit()
	}
	each := name == "@" || index == "@"
	all := each || name == "*" || index == "*"
	if index != "@" && index != "*" {
		x.arithmetic(p.Index)
	}
	text := v.text
	if v.array || p.Index != nil && text != program.Number {
		text = anyText(text)
	}
	text = x.operate(p, text, quoted)
	if p.Short {
		text = x.zshSuffix(text, following)
	}

	changed := p.Length || p.Excl || p.Slice != nil || p.Repl != nil || p.Exp != nil
	if each && quoted && !changed && !f.single && v.list != nil {
		for i, item := range *v.list {
			if i > 0 {
				f.next()
			}
			if !x.spend(stepCost/4 + len(item.Text)) {
				return
			}
			f.quoted(item.Text)
			f.many, f.loose = f.many || item.Many, f.loose || item.Loose
		}
		return
	}
	x.insert(f, text, quoted, true)
	if (all || p.Names != 0) && !p.Length && text != program.Number {
		f.loose = true
	}
}

// operate applies the operator of ${…} to a value.
func (x *expander) operate(p *syntax.ParamExp, text string, quoted bool) string {
	operand := x.value
	if quoted || x.inQuotes {
		operand = x.quotedValue
	}
	if p.Excl && p.Names == 0 {
		if word, ok := p.Index.(*syntax.Word); !ok || word.Lit() != "@" && word.Lit() != "*" || p.Exp != nil || p.Slice != nil || p.Repl != nil {
			x.refuse("it expands a variable that another one names")
		}
	}
	switch {
	case p.Slice != nil:
		x.arithmetic(p.Slice.Offset)
		x.arithmetic(p.Slice.Length)
		text = anyText(text)
	case p.Repl != nil:
		operand(p.Repl.Orig)
		text = anyText(text, operand(p.Repl.With))
	case p.Exp != nil:
		text = x.operator(p, text, operand(p.Exp.Word))
	}
	switch {
	case p.Length:
		return program.Number
	case p.Excl:
		return program.AnyText
	}
	return text
}

func (x *expander) operator(p *syntax.ParamExp, text, operand string) string {
	filled := program.Known(text) != ""
	switch op := p.Exp.Op; op {
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return text
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		return anyText(operand)
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull, syntax.AssignUnset, syntax.AssignUnsetOrNull:
		if filled {
			return text
		}
		text = eitherText(text, operand)
		if op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull {
			x.set(variable{name: p.Param.Value, text: text})
		}
		return text
	case syntax.RemSmallSuffix, syntax.RemLargeSuffix, syntax.RemSmallPrefix, syntax.RemLargePrefix:
		// Only a pattern as written: the value has lost its quotes.
		if p.Exp.Word != nil && p.Exp.Word.Lit() == operand && isShort(text) && isShort(operand) && !program.IsOpen(text) && x.spend(16*fileCost) {
			return trim(text, operand, op)
		}
	case syntax.OtherParamOps:
		if operand != "Q" && operand != "U" && operand != "L" && operand != "u" {
			x.refuse("it has an expansion that can run code")
		}
	}
	return anyText(text)
}

// trim is ${text#glob} and its three relatives.
func trim(text, glob string, op syntax.ParExpOperator) string {
	expr, err := pattern.Regexp(glob, pattern.EntireString)
	if err != nil || strings.ContainsAny(glob, "(|<") {
		return program.AnyText
	}
	matcher, err := regexp.Compile(expr)
	if err != nil || strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		return program.AnyText
	}
	for n := range len(text) + 1 {
		if op == syntax.RemLargePrefix || op == syntax.RemLargeSuffix {
			n = len(text) - n
		}
		cut, rest := text[:n], text[n:]
		if op == syntax.RemSmallSuffix || op == syntax.RemLargeSuffix {
			cut, rest = text[len(text)-n:], text[:len(text)-n]
		}
		if matcher.MatchString(cut) {
			return rest
		}
	}
	return text
}

// zshSuffix allows for $name[…] and $name:h, where zsh takes the text after a
// variable for a subscript or a modifier.
func (x *expander) zshSuffix(text, following string) string {
	switch {
	case strings.HasPrefix(following, "["):
		if subscript, _, closed := strings.Cut(following[1:], "]"); !closed || !madeOf(subscript, digits+"-,@*") {
			x.refuse("it has a subscript that can run code in zsh; write ${name}[…]")
		}
		return anyText(text)
	case len(following) < 2 || following[0] != ':' || !madeOf(following[1:2], "aAcefFghlPqQrstuwWx&"):
		return text
	case (isWord(text) || text == program.Number) && !strings.Contains(text+following, "-"):
		return program.OneWord
	}
	return anyText(text)
}
