package canon

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestParseRefuses(t *testing.T) {
	for _, tc := range []struct {
		in, want string
		offset   int
	}{
		{``, "the text ends", 0},
		{`{"a":1,}`, "a quoted key", 7},
		{`{"a" 1}`, "a colon", 5},
		{`[1 2]`, "a comma or ]", 3},
		{`{} {}`, "after the value", 3},
		{"{}\x00", "after the value", 2},
		{`01`, "after the value", 1},
		{`1.`, "a digit", 2},
		{`1e+`, "a digit", 3},
		{"\"a\nb\"", "a closing quote", 2},
		{`"\x41"`, "an escape sequence", 2},
		{`"\u+041"`, "an escape sequence", 3},
		{`"\ud83c"`, "half of a surrogate pair", 7},
		{`"\udf31\ud83c"`, "half of a surrogate pair", 13},
		{"\"\xff\"", "not UTF-8", 1},
		{strings.Repeat("[", MaxDepth+1), "nesting deeper", MaxDepth},
		{"[" + strings.Repeat("0,", MaxValues), "more than", 2*MaxValues - 1},
	} {
		_, err := Parse([]byte(tc.in))
		syntax, ok := errors.AsType[*SyntaxError](err)
		if !ok || !strings.Contains(syntax.Msg, tc.want) || syntax.Offset != tc.offset {
			t.Errorf("%.20q: got %v, want %q at byte %d", tc.in, err, tc.want, tc.offset)
		}
	}
}

func TestParseExcept(t *testing.T) {
	v, err := ParseExcept([]byte(`{"bulk":{"x":["\ud800 \" }]"]},"keep":{"bulk":1,"n":2}}`), "bulk")
	if got, want := string(Append(nil, v)), `{"keep":{"n":2}}`; err != nil || got != want {
		t.Errorf("got %s, %v, want %s", got, err, want)
	}
	if _, err := ParseExcept([]byte(`{"bulk":["open}`), "bulk"); err == nil {
		t.Error("a member that never ends was accepted")
	}
}

// values generates JSON values, with their keys in canonical order.
func values(depth int) *rapid.Generator[Value] {
	return rapid.Custom(func(t *rapid.T) Value {
		switch rapid.IntRange(0, 4+2*min(depth, 1)).Draw(t, "kind") {
		case 0:
			return nil
		case 1:
			return rapid.Bool().Draw(t, "bool")
		case 2:
			return rapid.String().Draw(t, "string")
		case 3:
			return Int(rapid.StringMatching(`0|-?[1-9][0-9]{0,40}`).Draw(t, "int"))
		case 4:
			return rapid.Float64().Draw(t, "float")
		case 5:
			return append([]Value{}, rapid.SliceOfN(values(depth-1), 0, 4).Draw(t, "list")...)
		}
		object := new(Object)
		for _, key := range slices.Sorted(slices.Values(rapid.SliceOfN(rapid.String(), 0, 4).Draw(t, "keys"))) {
			object.Set(key, values(depth-1).Draw(t, "member"))
		}
		return object
	})
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := values(3).Draw(t, "value")
		text := Append(nil, want)
		if got, err := Parse(text); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s read back as %#v, %v", text, got, err)
		}
	})
}

// FuzzParse lets encoding/json judge: the two must agree on what is JSON and on
// what it says, but for the differences that the package comment lists.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{`{"b":[1,-2.5e-7,null],"a":"\ud83c\udf31\n"}`, `[NaN,1e999]`, `"\ud800"`, `{"a":`, `-0`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = ParseExcept(data, "a")
		v, err := Parse(data)
		if err != nil {
			msg := err.Error()
			if json.Valid(data) && !strings.Contains(msg, "surrogate") && !strings.Contains(msg, "UTF-8") && !strings.Contains(msg, "nesting") {
				t.Fatalf("refused valid JSON: %v", err)
			}
			return
		}
		text := Append(nil, v)
		if again, err := Parse(text); err != nil || !bytes.Equal(Append(nil, again), text) {
			t.Fatalf("%s is not a fixed point: %v", text, err)
		}
		if !json.Valid(data) && !bytes.Contains(data, []byte("NaN")) && !bytes.Contains(data, []byte("Infinity")) {
			t.Fatal("accepted invalid JSON")
		}
		var theirs, ours any
		if json.Unmarshal(data, &theirs) == nil && (json.Unmarshal(text, &ours) != nil || !reflect.DeepEqual(ours, theirs)) {
			t.Fatalf("the canonical form %s says something else", text)
		}
	})
}
