// Package truth is the answer to a test that may depend on something not known
// yet, such as a word whose value a command only gets when it runs.
package truth

// A Value is No, Maybe or Yes. In this order, min is "and" and max is "or".
type Value uint8

// The values.
const (
	No Value = iota
	Maybe
	Yes
)

// Of returns Yes or No.
func Of(b bool) Value {
	if b {
		return Yes
	}
	return No
}

// Not swaps Yes and No.
func (v Value) Not() Value { return Yes - v }
