package policy

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"

	"agentboard/internal/canon"
	"agentboard/internal/truth"
)

// These comparisons are Python's, which policies were first written against.
// Where Python would raise a TypeError, they say that there is no answer.

func equal(a, b canon.Value) bool {
	switch a := a.(type) {
	case nil, string:
		return a == b
	case []canon.Value:
		b, ok := b.([]canon.Value)
		return ok && slices.EqualFunc(a, b, equal)
	case *canon.Object:
		b, ok := b.(*canon.Object)
		if !ok || a.Len() != b.Len() {
			return false
		}
		for key, ours := range a.All() {
			if theirs, ok := b.Lookup(key); !ok || !equal(ours, theirs) {
				return false
			}
		}
		return true
	}
	sign, ok := orderNumbers(a, b)
	return ok && sign == 0
}

// order returns -1, 0 or 1, and false if the two values have no order.
func order(a, b canon.Value) (int, bool) {
	switch a := a.(type) {
	case string:
		b, ok := b.(string)
		return strings.Compare(a, b), ok
	case []canon.Value:
		b, ok := b.([]canon.Value)
		for i := range min(len(a), len(b)) {
			if !equal(a[i], b[i]) {
				return order(a[i], b[i])
			}
		}
		return cmp.Compare(len(a), len(b)), ok
	}
	return orderNumbers(a, b)
}

func orderNumbers(a, b canon.Value) (int, bool) {
	// As text, two integers of any length compare in linear time.
	if a, ok := a.(canon.Int); ok {
		if b, ok := b.(canon.Int); ok && a[0] != '-' && b[0] != '-' {
			return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)), true
		} else if ok && a[0] == '-' && b[0] == '-' {
			return orderNumbers(b[1:], a[1:])
		}
	}
	x, y := exact(a), exact(b)
	if x == nil || y == nil {
		return 0, false
	}
	return x.Cmp(y), true
}

// exact returns a number or a boolean without rounding, and nil for the rest.
func exact(v canon.Value) *big.Float {
	switch v := v.(type) {
	case bool:
		if v {
			return big.NewFloat(1)
		}
		return new(big.Float)
	case float64:
		if !math.IsNaN(v) {
			return big.NewFloat(v)
		}
	case canon.Int:
		// Further digits take quadratic time to read, and no float64 has them.
		n, _ := new(big.Int).SetString(string(v[:min(len(v), 400)]), 10)
		return new(big.Float).SetInt(n)
	}
	return nil
}

func contains(container, item canon.Value) truth.Value {
	text, isText := item.(string)
	_, isList := item.([]canon.Value)
	_, isObject := item.(*canon.Object)
	switch container := container.(type) {
	case []canon.Value:
		return truth.Of(slices.ContainsFunc(container, func(member canon.Value) bool { return equal(member, item) }))
	case string:
		if isText {
			return truth.Of(strings.Contains(container, text))
		}
	case *canon.Object:
		if _, ok := container.Lookup(text); !isList && !isObject {
			return truth.Of(isText && ok)
		}
	}
	return truth.Maybe
}

// numberIn returns the number that a string spells.
func numberIn(text string) (canon.Value, bool) {
	v, _ := canon.Parse([]byte(text)) // what is not JSON is no number
	switch v.(type) {
	case canon.Int, float64:
		return v, true
	}
	return nil, false
}
