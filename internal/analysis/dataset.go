package analysis

import (
	"bytes"
	"cmp"

	"agentboard/internal/canon"
)

// contextKeys are the members of an example's context, in Q Agent Board's order.
var contextKeys = []string{"tool", "summary", "payload", "deployment", "unit", "profile", "agent", "model", "cost_eur", "payload_hash"}

// Example returns a decision's line of the dataset, with no newline. It is Q Agent
// Board's to the byte, except that an automatic decision does not pass for a person's.
func Example(line []byte, human bool) ([]byte, error) {
	value, err := canon.Parse(line)
	if err != nil {
		return nil, err
	}
	entry, _ := value.(*canon.Object)
	context := new(canon.Object)
	for _, key := range contextKeys {
		context.Set(key, entry.Get(cmp.Or(entryKeys[key], key)))
	}
	example := new(canon.Object).Set("context", context).Set("human_decision", entry.Get("decision"))
	for _, key := range []string{"source", "req_id", "ts"} {
		example.Set(key, entry.Get(key))
	}
	if !human {
		example.Set("human_decision", nil).Set("decision", entry.Get("decision"))
	}
	return appendSpaced(nil, example), nil
}

// entryKeys are the members that an entry names otherwise.
var entryKeys = map[string]string{"agent": "kind"}

// MarkUnverified returns an example that says that its chain is broken.
func MarkUnverified(example []byte) []byte {
	return append(bytes.Clone(example[:len(example)-1]), `, "unverified": true}`...)
}

// appendSpaced writes JSON as Python does: keys in their order, and a space after each separator.
func appendSpaced(dst []byte, value canon.Value) []byte {
	separator := ""
	switch value := value.(type) {
	case *canon.Object:
		dst = append(dst, '{')
		for key, member := range value.All() {
			dst = append(canon.Append(append(dst, separator...), key), ": "...)
			dst, separator = appendSpaced(dst, member), ", "
		}
		return append(dst, '}')
	case []canon.Value:
		dst = append(dst, '[')
		for _, item := range value {
			dst, separator = appendSpaced(append(dst, separator...), item), ", "
		}
		return append(dst, ']')
	}
	return canon.Append(dst, value)
}
