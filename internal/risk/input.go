package risk

import (
	"fmt"
	"unicode/utf8"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/mask"
)

const (
	// pieceSize keeps a request within 64 KiB, the least that a backend takes,
	// even if every byte of it is escaped.
	pieceSize = 24 << 10
	// overlap lets what a cut runs through be seen whole.
	overlap = 1 << 10
	// maxInput bounds what one call can cost.
	maxInput = 192 << 10
	// shortField is the size up to which a field, such as a path, goes with every piece.
	shortField = 512
	maxShort   = 8
)

// Input returns what tool.risk is told of a call that needs no cutting.
func Input(c call.Call) *canon.Object { return inputWith(c, mask.Value(c.Input)) }

func inputWith(c call.Call, toolInput canon.Value) *canon.Object {
	input := new(canon.Object).Set("tool_name", mask.Text(c.Tool)).Set("tool_input", toolInput)
	if c.Cwd != "" {
		input.Set("cwd", mask.Clip(c.Cwd, shortField))
	}
	return input
}

// pieces returns a masked tool_input as it is, or else cut so that each byte of
// its JSON is in some piece.
func pieces(masked canon.Value) []canon.Value {
	text := string(canon.AppendStrict(nil, masked))
	if len(text) <= pieceSize {
		return []canon.Value{masked}
	}
	var cuts []string
	for len(text) > pieceSize {
		cuts = append(cuts, text[:runeStart(text, pieceSize)])
		text = text[runeStart(text, pieceSize-overlap):]
	}
	cuts = append(cuts, text)

	all := make([]canon.Value, len(cuts))
	for i, cut := range cuts {
		all[i] = new(canon.Object).Set("short_fields", shortFields(masked)).
			Set("piece", fmt.Sprintf("%d of %d of the input's JSON", i+1, len(cuts))).Set("text", cut)
	}
	return all
}

func runeStart(text string, at int) int {
	for at > 0 && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}

func shortFields(input canon.Value) *canon.Object {
	short := new(canon.Object)
	fields, _ := input.(*canon.Object)
	for key, value := range fields.All() {
		if text, ok := value.(string); ok && len(key)+len(text) <= shortField && short.Len() < maxShort {
			short.Set(key, text)
		}
	}
	return short
}
