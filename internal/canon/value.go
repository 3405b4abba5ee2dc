// Package canon reads JSON without losing anything and writes the canonical
// form that payload hashes and the audit chain are computed over.
//
// The form is Q Agent Board's, which is Python's json.dumps with sorted keys,
// no whitespace and no ASCII escaping. Its clients recompute the hash, so it
// cannot be encoding/json's or RFC 8785's:
//
//   - Keys are sorted by code point. Of duplicate keys the last wins.
//   - Only the quote, the backslash and code points below U+0020 are escaped.
//     A lone surrogate has no UTF-8 form and is refused.
//   - A number without a fraction or exponent is an integer of any size.
//   - Any other number is a float64 in its shortest spelling: 1.0, 1e-05, 1e+16.
//   - NaN, Infinity and -Infinity are read and written as bare words.
package canon

import (
	"iter"
	"strconv"
)

// A Value is nil, a bool, a string, an [Int], a float64, a []Value or an [*Object].
type Value = any

// An Int is an integer of any size in decimal, with no leading zeros.
type Int string

// IntOf returns n as an Int.
func IntOf(n int64) Int { return Int(strconv.FormatInt(n, 10)) }

// An Object is a JSON object that remembers the order of its keys.
// The zero Object is empty and ready to use, and a nil *Object can be read.
type Object struct {
	keys   []string
	values map[string]Value
}

// Set gives key a value and returns o. A key that is set again keeps its place.
func (o *Object) Set(key string, v Value) *Object {
	if o.values == nil {
		o.values = make(map[string]Value)
	}
	if _, ok := o.values[key]; !ok {
		o.keys = append(o.keys, key)
	}
	o.values[key] = v
	return o
}

// Lookup returns the value of key and whether the key is present.
func (o *Object) Lookup(key string) (Value, bool) {
	if o == nil {
		return nil, false
	}
	v, ok := o.values[key]
	return v, ok
}

// Get returns the value of key, or nil.
func (o *Object) Get(key string) Value {
	v, _ := o.Lookup(key)
	return v
}

// GetString returns the value of key if it is a string, and otherwise "".
func (o *Object) GetString(key string) string {
	s, _ := o.Get(key).(string)
	return s
}

// Len returns the number of keys.
func (o *Object) Len() int {
	if o == nil {
		return 0
	}
	return len(o.keys)
}

// All yields the members in the order in which they were first set.
func (o *Object) All() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		for i := range o.Len() {
			if !yield(o.keys[i], o.values[o.keys[i]]) {
				return
			}
		}
	}
}

// Falsy reports whether v is null, false, zero or empty.
func Falsy(v Value) bool {
	switch v := v.(type) {
	case bool:
		return !v
	case string:
		return v == ""
	case Int:
		return v == "0"
	case float64:
		return v == 0
	case []Value:
		return len(v) == 0
	case *Object:
		return v.Len() == 0
	}
	return v == nil
}

// Kind names v's type for an error message: "a string", "a list".
func Kind(v Value) string {
	switch v.(type) {
	case bool:
		return "a boolean"
	case string:
		return "a string"
	case Int, float64:
		return "a number"
	case []Value:
		return "a list"
	case *Object:
		return "an object"
	}
	return "null"
}
