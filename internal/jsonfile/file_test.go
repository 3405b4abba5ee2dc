package jsonfile

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"agentboard/internal/canon"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "{\n  \"unit\": \"Diseño €\",\n  \"n\": [9007199254740993, 1.0]\n}\n"
	encode := func(e encoding.Encoding) string {
		text, err := e.NewEncoder().String(clean)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	for name, text := range map[string]string{
		"clean":           clean,
		"UTF-8 BOM":       "\uFEFF" + clean,
		"UTF-16LE BOM":    encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"UTF-16BE BOM":    encode(unicode.UTF16(unicode.BigEndian, unicode.UseBOM)),
		"UTF-16LE":        encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)),
		"UTF-16BE":        encode(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)),
		"Windows-1252":    encode(charmap.Windows1252),
		"two encodings":   strings.Replace(clean, "ñ", "\xf1", 1),
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR and comments": strings.ReplaceAll(clean, "\n", " // why\r"),
		"last comment":    "/* first */" + clean + "// no newline",
		"trailing commas": strings.Replace(clean, "]", ",],", 1),
		"Ctrl-Z":          clean + "\x1a",
	} {
		f := Read("f.json", []byte(text))
		if got := string(canon.Append(nil, f.Root.Value)); got != `{"n":[9007199254740993,1.0],"unit":"Diseño €"}` || f.Problems() != nil {
			t.Errorf("%s: got %s, %v", name, got, f.Problems())
		}
		if at := f.Root.Get("n").Locate(Problem{}); at.Line != 3 || at.Col != 8 {
			t.Errorf("%s: the list is at %d:%d, want 3:8", name, at.Line, at.Col)
		}
	}
}

func TestBlank(t *testing.T) {
	for text, want := range map[string]bool{
		"": true, "\uFEFF \r\n": true, "\xff\xfe": true, "// a\n/* b */": true,
		"{}": false, "null": false, "// a\n{}": false, "/* open": false,
	} {
		if got := Blank([]byte(text)); got != want {
			t.Errorf("Blank(%q) = %v", text, got)
		}
		if f := Read("f.json", []byte(text)); want && (f.Root.Present() || f.Problems() != nil) {
			t.Errorf("%q: got a value or problems: %v", text, f.Problems())
		}
	}
}

func TestSyntaxProblems(t *testing.T) {
	for _, tc := range []struct{ text, want string }{
		{"{\n \"é\": 1 \"b\": 2}", `f.json:2:9: invalid character '"' after object value (expecting ',' or '}') (a comma or a closing bracket is missing before this)`},
		{"{\"a\": [1\n\n", "f.json:1:9: the file ends too early"},
		{`{a: 1}`, `f.json:1:2: "a" is not a JSON value (put text and keys in double quotes)`},
		{`{'a': 1}`, "straight double quotes"},
		{`{“a”: 1}`, "straight double quotes"},
		{"```json\n{}\n```", "Markdown code fence"},
		{"# note\n{}", "start a comment with //"},
		{"{\u00a0}", "may be invisible"},
		{`["C:\Users"]`, `f.json:1:2: this string is not valid JSON`},
		{`["\ud800"]`, "f.json:1:2: this string holds half of a surrogate pair"},
		{"{\"a\": 1,\n\"a\": 2}", `f.json:2:1: "a" is given twice`},
		{"PK\x03\x04\x00", "not a text file"},
		{strings.Repeat("[", 100) + strings.Repeat("]", 100), "nesting deeper than 64 levels"},
		{strings.Repeat("[", MaxSize), "lists and objects"},
		{strings.Repeat(" ", MaxSize+1), "f.json: the file is larger than 2 MiB"},
	} {
		if err := Read("f.json", []byte(tc.text)).Problems().Err(); err == nil || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%.20q: got %v, want %s", tc.text, err, tc.want)
		}
	}
}

func TestEveryMistakeInOnePass(t *testing.T) {
	f := Read("f.json", []byte(`{"_a": 1, "_a": 2, "notes": [], "$schema": "",
"size": "3",
"colour": "alow",
"Tags": [],
"names": ["a", ""]}`))
	f.Root.Get("names").Names()
	f.Root.Object("size", "colour", "tags", "names")
	f.Root.Get("size").Number(0, 9)
	f.Root.Get("colour").Choice("decision", "allow", "ask")
	f.Root.Get("absent").Text()
	f.Root.Need("thing", "id")
	want := `f.json:1:1: this thing has no "id"
f.json:2:9: "size" must be a number, not a string (write it in digits, without quotes)
f.json:3:11: unknown decision "alow" (did you mean "allow"?)
f.json:4:1: unknown key "Tags" (did you mean "tags"?)
f.json:5:16: each item of "names" must not be empty`
	if got := f.Problems().Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestWarningsNeverCrowdOutAnError(t *testing.T) {
	f := Read("f.json", []byte("{}"))
	for range 1000 {
		f.Root.Warn("", "careful")
	}
	if err := f.Problems().Err(); err != nil {
		t.Errorf("warnings alone gave an error: %v", err)
	}
	f.Root.Fail("", "wrong")
	if got := f.Problems(); len(got) != maxReported+1 || got.Err() == nil {
		t.Errorf("got %d problems and error %v", len(got), got.Err())
	}
}

func TestSuggest(t *testing.T) {
	for word, want := range map[string]string{
		"denyif": `did you mean "deny_if"?`, "rule": `did you mean "rules"?`, "TOOL": `did you mean "tool"?`,
		"otol": `did you mean "tool"?`, "banana": "use tool, rules or deny_if", "": "use tool, rules or deny_if",
	} {
		if got := Suggest(word, []string{"tool", "rules", "deny_if"}); got != want {
			t.Errorf("%q: got %s, want %s", word, got, want)
		}
	}
}

func TestProblemJSON(t *testing.T) {
	got, _ := json.Marshal(Problem{File: "f", Line: 1, Col: 2, Msg: "m", Hint: "h"})
	if want := `{"file":"f","line":1,"col":2,"message":"m","hint":"h","warning":false}`; string(got) != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{`{"a":[1,2,],/*c*/"b":null}`, "\xff\xfe{\x00}\x00", "//\r[", "\"\xe9"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file := Read("f.json", data)
		if !file.Root.Present() && file.Problems().Err() == nil && !Blank(data) {
			t.Fatal("no value, and no error to say why")
		}
		var theirs, ours any
		if file.Problems().Err() == nil && json.Unmarshal(Decode(data), &theirs) == nil &&
			(json.Unmarshal(canon.Append(nil, file.Root.Value), &ours) != nil || !reflect.DeepEqual(ours, theirs)) {
			t.Fatalf("got %v, and encoding/json %v", ours, theirs)
		}
		if yaml := ReadYAML("f.yaml", data); slices.ContainsFunc(yaml.Problems(), func(p Problem) bool { return p.Line < 1 || p.Col < 1 }) {
			t.Fatalf("as YAML, a problem has no place: %v", yaml.Problems())
		}
	})
}
