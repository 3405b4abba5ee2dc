// Package released holds tests to what earlier releases have promised.
//
// Each file in testdata/released lists one kind of public name, one to a line.
// A line is never removed or changed, so a program that uses it keeps working.
package released

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"agentboard/internal/reference"
)

// Variable is set to have the tests add what is new to the lists.
const Variable = "ADD_TO_RELEASED"

// Path returns the place of one of the released files.
func Path(tb testing.TB, name ...string) string {
	return filepath.Join(reference.Root(tb), "testdata", "released", filepath.Join(name...))
}

// Keep fails unless a list has exactly these lines.
func Keep(tb testing.TB, list string, lines []string) {
	tb.Helper()
	text, err := os.ReadFile(Path(tb, list))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		tb.Fatal(err)
	}
	promised := strings.FieldsFunc(string(text), func(r rune) bool { return r == '\n' })
	for _, line := range without(promised, lines) {
		tb.Errorf("%s: this was released, and has to keep working: %s", list, line)
	}
	added := without(lines, promised)
	if len(added) > 0 && os.Getenv(Variable) == "" {
		tb.Errorf("%s: if these are to be public, run make released:\n%s", list, strings.Join(added, "\n"))
	} else if len(added) > 0 {
		all := slices.Sorted(slices.Values(append(promised, added...)))
		if err := os.WriteFile(Path(tb, list), []byte(strings.Join(all, "\n")+"\n"), 0o644); err != nil {
			tb.Fatal(err)
		}
	}
}

func without(lines, others []string) []string {
	left := map[string]bool{}
	for _, line := range lines {
		left[line] = true
	}
	for _, line := range others {
		delete(left, line)
	}
	return slices.Sorted(maps.Keys(left))
}

// Schema returns a line for each field of a JSON Schema, and for each type and value that it may have.
func Schema(name string, schema any) (lines []string) {
	object, _ := schema.(map[string]any)
	if ref, ok := object["$ref"].(string); ok {
		lines = append(lines, name+" "+filepath.Base(ref))
	}
	for key, format := range map[string]string{"type": "%s %v", "enum": "%s = %v", "const": "%s = %v"} {
		for _, value := range each(object[key]) {
			lines = append(lines, fmt.Sprintf(format, name, value))
		}
	}
	for key, suffix := range map[string]string{"items": "[]", "additionalProperties": ".*", "oneOf": "", "anyOf": "", "allOf": ""} {
		for _, inner := range each(object[key]) {
			lines = append(lines, Schema(name+suffix, inner)...)
		}
	}
	for key, separator := range map[string]string{"properties": ".", "$defs": ":", "definitions": ":"} {
		fields, _ := object[key].(map[string]any)
		for field, inner := range fields {
			found := Schema(name+separator+field, inner)
			if len(found) == 0 {
				found = []string{name + separator + field}
			}
			lines = append(lines, found...)
		}
	}
	return lines
}

func each(value any) []any {
	if list, ok := value.([]any); ok || value == nil {
		return list
	}
	return []any{value}
}
