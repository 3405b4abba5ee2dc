package canon

import (
	"encoding/json"
	"math"
	"testing"

	"agentboard/internal/reference"
)

func mustParse(t *testing.T, text string) Value {
	t.Helper()
	v, err := Parse([]byte(text))
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return v
}

func TestReferenceHashes(t *testing.T) {
	lines := reference.Lines(t, "fixtures/agent-board/hash-vectors.jsonl")
	if len(lines) != 43 {
		t.Fatalf("got %d vectors, want 43", len(lines))
	}
	for _, line := range lines {
		var v struct{ Name, Tool, Payload, Canonical, Hash string }
		if err := json.Unmarshal(line, &v); err != nil {
			t.Fatal(err)
		}
		payload := mustParse(t, v.Payload)
		if got := string(Operation(v.Tool, payload)); got != v.Canonical {
			t.Errorf("%s: got %s, want %s", v.Name, got, v.Canonical)
		}
		if got := Hash(v.Tool, payload); got != v.Hash {
			t.Errorf("%s: got hash %s, want %s", v.Name, got, v.Hash)
		}
	}
}

func TestCanonicalForm(t *testing.T) {
	for _, tc := range []struct{ in, want string }{
		{` { "b" : [ 1 , null ] , "a" : { "d" : true , "c" : false } } `, `{"a":{"c":false,"d":true},"b":[1,null]}`},
		{`{"k":1,"k":2}`, `{"k":2}`},
		{`{"\ud83c\udf31":1,"\ufb01":2}`, `{"ﬁ":2,"🌱":1}`}, // UTF-16 order would put the seedling first
		{`{"a":1,"\n":2,"B":3}`, `{"\n":2,"B":3,"a":1}`},
		{`"\u0008\u000C\u000a\u000d\u0009\u001B\u0000"`, `"\b\f\n\r\t\u001b\u0000"`},
		{`"\/<>&'\u007f\u2028\u00f1"`, "\"/<>&'\x7f\u2028ñ\""},
		{`"e\u0301\"\\"`, "\"e\u0301\\\"\\\\\""},
		{`[-0,0,-0.0,0e0]`, `[0,0,-0.0,0.0]`},
		{`340282366920938463463374607431768211457`, `340282366920938463463374607431768211457`},
		{`[2.50,25E-1,3e2,0.30000000000000004]`, `[2.5,2.5,300.0,0.30000000000000004]`},
		{`[0.0002,0.00002,2e15,2e16,-2.5e120]`, `[0.0002,2e-05,2000000000000000.0,2e+16,-2.5e+120]`},
		{`[2e999,-2e999,2e-999,-2e-999,5e-324]`, `[Infinity,-Infinity,0.0,-0.0,5e-324]`},
		{`[NaN,Infinity,-Infinity]`, `[NaN,Infinity,-Infinity]`},
	} {
		if got := string(Append(nil, mustParse(t, tc.in))); got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.in, got, tc.want)
		}
	}
}

func TestHash(t *testing.T) {
	// printf '{"payload":{"command":"ls"},"tool":"Bash"}' | sha256sum
	const want = "2a5b29c935bad24a8e80f159bd4f19f8152aa836484c578e694f8735947aa041"
	if got := Hash("Bash", new(Object).Set("command", "ls")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, falsy := range []string{`null`, `false`, `0`, `-0.0`, `""`, `[]`, `{}`} {
		if got := string(Operation("T", mustParse(t, falsy))); got != `{"payload":{},"tool":"T"}` {
			t.Errorf("payload %s: got %s", falsy, got)
		}
	}
}

func TestAppendStrict(t *testing.T) {
	got := string(AppendStrict(nil, []Value{math.NaN(), math.Inf(-1), 1.0, "a\xffb"}))
	if want := "[\"NaN\",\"-Infinity\",1.0,\"a\uFFFDb\"]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestText(t *testing.T) {
	for _, tc := range []struct{ in, want string }{
		{`"it's\n"`, "it's\n"},
		{`[null,true,false,7,7.0,1e-7,NaN,-Infinity]`, `[None, True, False, 7, 7.0, 1e-07, nan, -inf]`},
		{`{"z":[],"a":{}}`, `{'z': [], 'a': {}}`},
		{`["it's","a \"b\"","it's \"b\"","\\"]`, `["it's", 'a "b"', 'it\'s "b"', '\\']`},
		{`["\n\t\u0001\u007f\u00a0ñ\u2028\udb40\udc01"]`, `['\n\t\x01\x7f\xa0ñ\u2028\U000e0001']`},
	} {
		if got := Text(mustParse(t, tc.in)); got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.in, got, tc.want)
		}
	}
}
