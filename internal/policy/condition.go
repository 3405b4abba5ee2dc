package policy

import (
	"fmt"
	"strconv"
	"strings"

	"agentboard/internal/canon"
	"agentboard/internal/fnmatch"
	"agentboard/internal/jsonfile"
	"agentboard/internal/truth"
)

// A condition is a deny_if or an ask_if. It holds if it is not empty and all of
// its predicates hold.
type condition []predicate

// A predicate compares a field of a call's input with a value.
type predicate struct {
	field   string
	steps   []string // the field as a JSON Pointer, if it starts with a slash
	op      string
	value   canon.Value
	pattern fnmatch.Pattern // the value of a glob
}

var operators = []string{"==", "!=", ">", ">=", "<", "<=", "in", "not_in", "startswith", "glob"}

// otherSpellings are operators of other languages, for hints.
var otherSpellings = map[string]string{
	"=": "==", "eq": "==", "equals": "==", "ne": "!=", "<>": "!=", "gt": ">", "gte": ">=", "ge": ">=", "=>": ">=",
	"lt": "<", "lte": "<=", "le": "<=", "=<": "<=", "contains": "glob", "endswith": "glob", "matches": "glob", "regex": "glob",
}

func readCondition(list jsonfile.Node) condition {
	var c condition
	for _, n := range list.Optional().List() {
		if n.Object("field", "op", "value") {
			c = append(c, readPredicate(n))
		}
	}
	return c
}

func readPredicate(n jsonfile.Node) predicate {
	var p predicate
	field := n.Need("condition", "field")
	p.field, _ = field.Text()
	if pointer, ok := strings.CutPrefix(p.field, "/"); ok {
		p.steps = strings.Split(pointer, "/")
		for i, step := range p.steps {
			p.steps[i] = strings.NewReplacer("~1", "/", "~0", "~").Replace(step)
		}
	} else if strings.Contains(p.field, ".") {
		nested := "/" + strings.ReplaceAll(p.field, ".", "/")
		field.Warn(fmt.Sprintf("write %s for a nested field, or %s for the key", jsonfile.Quote(nested), jsonfile.Quote("/"+p.field)),
			"field %s is one key with a dot in its name", jsonfile.Quote(p.field))
	}

	op := n.Need("condition", "op")
	if word, _ := op.Value.(string); otherSpellings[word] != "" {
		op.Fail(fmt.Sprintf("did you mean %q?", otherSpellings[word]), "unknown operator %q", word)
	} else {
		p.op, _ = op.Choice("operator", operators...)
	}

	value := n.Need("condition", "value")
	p.value = value.Value
	text, isText := p.value.(string)
	_, isList := p.value.([]canon.Value)
	_, isObject := p.value.(*canon.Object)
	switch p.op {
	case "==":
		if value.Present() && p.value == nil {
			value.Warn("", "this never holds, because no condition holds for a field that is null or missing")
		}
	case ">", ">=", "<", "<=":
		if isObject || p.value == nil {
			value.Mistyped("a number, a string or a list")
		} else if _, ok := numberIn(text); ok {
			value.Warn("drop the quotes to compare numbers", "%s is compared as text, where \"9\" comes after \"10\"", jsonfile.Quote(text))
		}
	case "in", "not_in":
		if !isText && !isList && !isObject {
			value.Mistyped("a list, a string or an object")
		}
	case "startswith", "glob":
		value.Text()
		p.pattern = fnmatch.Compile(text)
	}
	return p
}

func (c condition) String() string {
	texts := make([]string, len(c))
	for i, p := range c {
		texts[i] = fmt.Sprintf("%s %s %s", p.field, p.op, canon.Append(nil, p.value))
	}
	return strings.Join(texts, " and ")
}

func (c condition) holds(input canon.Value) truth.Value {
	result := truth.Of(len(c) > 0)
	for _, p := range c {
		field, found := p.find(input)
		if found == truth.Yes {
			found = p.test(field)
		}
		result = min(result, found)
	}
	return result
}

// find looks up the predicate's field. It is no if the field is null or
// missing, and maybe if the input has another shape than the field supposes.
func (p predicate) find(input canon.Value) (canon.Value, truth.Value) {
	steps := p.steps
	if top, _ := input.(*canon.Object); steps == nil || top.Get(p.field) != nil {
		steps = []string{p.field}
	}
	for _, step := range steps {
		if canon.Falsy(input) {
			return nil, truth.No
		}
		switch container := input.(type) {
		case *canon.Object:
			input = container.Get(step)
		case []canon.Value:
			i, err := strconv.Atoi(step)
			if err != nil || i < 0 {
				return nil, truth.Maybe
			}
			if input = nil; i < len(container) {
				input = container[i]
			}
		default:
			return nil, truth.Maybe
		}
	}
	return input, truth.Of(input != nil)
}

func (p predicate) test(field canon.Value) truth.Value {
	switch p.op {
	case "==":
		return truth.Of(equal(field, p.value))
	case "!=":
		return truth.Of(!equal(field, p.value))
	case "in":
		return contains(p.value, field)
	case "not_in":
		return contains(p.value, field).Not()
	case "startswith":
		return truth.Of(strings.HasPrefix(canon.Text(field), p.pattern.String()))
	case "glob":
		return truth.Of(p.pattern.Match(canon.Text(field)))
	}
	if sign, ok := order(field, p.value); ok {
		return truth.Of(p.accepts(sign))
	}
	// A tool may well read "5000" as a number, so it is held to the limit. But
	// that is a guess, and never clears a call.
	if text, ok := field.(string); ok {
		if number, ok := numberIn(text); ok {
			if sign, ok := order(number, p.value); ok && p.accepts(sign) {
				return truth.Yes
			}
		}
	}
	return truth.Maybe
}

// accepts reports whether an ordering operator holds for a comparison's sign.
func (p predicate) accepts(sign int) bool {
	return strings.IndexByte(p.op, "<=>"[sign+1]) >= 0
}
