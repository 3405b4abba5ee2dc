package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/program"
)

const (
	maxRounds = 64 // items of a for loop that are followed one by one
	maxPasses = 12 // of any other loop, until its state settles
)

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
		doubts := a.doubts
		var done state
		next := st.join(a.escaping(func() (next state) {
			next, done = round(st)
			return next
		}))
		if next.equal(st) && doubts == a.doubts || a.work < 0 {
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
