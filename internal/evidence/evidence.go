// Package evidence lays a call out for the person who decides on it. Every
// field of the payload is in one of the items, and nothing is clipped.
package evidence

import (
	"bytes"
	"encoding/json"
	"slices"
	"unicode/utf16"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/judge"
)

// A Kind says how an item's text is to be shown.
type Kind string

// The kinds.
const (
	Command Kind = "command"
	Diff    Kind = "diff" // unified
	Text    Kind = "text"
	JSON    Kind = "json"
)

// An Item is one piece of evidence.
type Item struct {
	Kind  Kind   `json:"kind"`
	Label string `json:"label"`
	Text  string `json:"text"`
	Marks []Mark `json:"marks,omitempty"`
}

// A Mark is a part of a command that caused the ask. Its offsets count UTF-16
// units, as JavaScript does.
type Mark struct {
	Start int    `json:"start"`
	End   int    `json:"end"`
	Why   string `json:"why"`
}

const maxMarks = 100

// Of returns the evidence on a call, reading the file that it would change.
func Of(c call.Call, ruling judge.Ruling) []Item {
	var items []Item
	var shown []string
	if command, ok := c.Command(); ok {
		items, shown = []Item{{Kind: Command, Label: "Command", Text: command, Marks: marks(command, ruling)}}, []string{"command"}
	} else {
		items, shown = fileChange(c)
	}
	if items == nil {
		return []Item{arguments("Arguments", c.Input)}
	}
	rest := new(canon.Object)
	for key, value := range c.Fields().All() {
		if !slices.Contains(shown, key) {
			rest.Set(key, value)
		}
	}
	if rest.Len() > 0 {
		items = append(items, arguments("Other arguments", rest))
	}
	return items
}

func arguments(label string, value canon.Value) Item {
	compact := canon.AppendStrict(nil, value)
	var indented bytes.Buffer
	// Indenting multiplies the size of a deeply nested value.
	if len(compact) > maxCompared || json.Indent(&indented, compact, "", "  ") != nil {
		return Item{Kind: JSON, Label: label, Text: string(compact)}
	}
	return Item{Kind: JSON, Label: label, Text: indented.String()}
}

func marks(command string, ruling judge.Ruling) []Mark {
	var found []Mark
	for _, part := range ruling.Parts {
		if part.Verdict <= call.Ask && part.Start < part.End && part.End <= len(command) && len(found) < maxMarks {
			start := units(command[:part.Start])
			found = append(found, Mark{start, start + units(command[part.Start:part.End]), part.Reason})
		}
	}
	slices.SortStableFunc(found, func(a, b Mark) int { return a.Start - b.Start })
	return found
}

func units(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}
