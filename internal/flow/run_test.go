package flow

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"time"
)

func compile(t *testing.T, text string) *Flow {
	t.Helper()
	f, err := Compile("f", "f.yaml", []byte(text), testScope(t))
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func hostOf(ask Ask) Host {
	return Host{ask, func() time.Time { return time.Time{} }, func(string, *Node) {}, func(Step) {}}
}

func runWith(t *testing.T, text, input, answers string) Ending {
	t.Helper()
	value, err := DecodeJSON([]byte(input))
	if err != nil {
		t.Fatal(err)
	}
	return compile(t, text).Run(t.Context(), value, hostOf(func(context.Context, Query) (Reply, error) {
		return Reply{Status: 200, Body: []byte(`{"answers":` + answers + `}`)}, nil
	}))
}

func TestAnswersTakeTheirPorts(t *testing.T) {
	for node, cases := range map[string]map[string]string{
		`type: noul, threshold: 0.8, out: {true: a, false: b, error: e}`: {
			`{"noul":0.8}`: "a", `{"noul":0.79}`: "b", `{"noul":1,"type":"noul"}`: "a", `{"noul":0,"confidence":null}`: "b",
			`{"noul":1.01}`: "e", `{"noul":-0.01}`: "e", `{"noul":"0.1"}`: "e", `{"noul":null}`: "e", `{"noul":false}`: "e", `{"NOUL":0}`: "e",
			`{"noul":0,"type":"score"}`: "e", `{"noul":0,"type":[]}`: "e", `{"noul":0,"confidence":2}`: "e", `0.1`: "e", `null`: "e", `<html>`: "e",
		},
		`type: noul, out: {"true": a, "false": b, low-confidence: c}`: {
			`{"noul":0.9}`: "a", `{"noul":0.88}`: "c", `{"noul":0.12}`: "c", `{"noul":0.1}`: "b", `{"noul":0.6,"confidence":0.5}`: "a", `{}`: "",
		},
		`type: noul, out: {"0.6..1": c, "0..0.3": a, "0.3..0.6": b}`: {
			`{"noul":0}`: "a", `{"noul":0.29}`: "a", `{"noul":0.3}`: "b", `{"noul":0.6}`: "c", `{"noul":1}`: "c",
		},
		`type: choice, criteria: {no: N, notes: null}, out: {no: a, notes: b, low-confidence: c, error: e}`: {
			`{"choice":"no","confidence":0.5}`: "a", `{"choice":"notes","confidence":1}`: "b", `{"choice":"no","confidence":0.49}`: "c",
			`{"choice":"no"}`: "e", `{"choice":"low-confidence","confidence":1}`: "e", `{"choice":0,"confidence":1}`: "e",
		},
		`type: score, criteria: [l, m, h], out: {"0..1.5": a, "1.5..2": b, error: e}`: {
			`{"score":1.49,"confidence":0}`: "a", `{"score":2,"confidence":1}`: "b", `{"score":2.1,"confidence":1}`: "e", `{"score":1}`: "e",
		},
	} {
		for answer, want := range cases {
			if got := runWith(t, withNodes(`n: {instructions: Q, `+node+`}`), `{}`, `{"n":`+answer+`}`); got.Outcome != want || (got.Err != nil) != (want == "") {
				t.Errorf("%s\n%s: got %q, %v; want %q", node, answer, got.Outcome, got.Err, want)
			}
		}
	}
}

func TestConditions(t *testing.T) {
	input := `{"n":3,"p":0.5,"size":11,"tags":["x"],"none":{},"many":[` + strings.Repeat("0,", 300) + `0]}`
	for when, want := range map[string]string{
		`input.n + 1 == 4 && input.n > input.p && input.p < 1`: "a",
		`has(input.max) ? input.n > input.max : input.n > 3`:   "b",
		`"x" in input.tags && input.none == {}`:                "a",
		`input.tags[0].matches(r"^\w$") && signals.big`:        "a",
		`input.absent == 1`: "e",
		`input.n`:           "e",
		`input.many.all(a, input.many.all(b, input.many.all(c, a == c)))`: "e",
	} {
		if got := runWith(t, withNodes(`n: {type: rule, when: '`+when+`', out: {"true": a, "false": b, error: e}}`), input, ""); got.Outcome != want {
			t.Errorf("%s: got %+v, want %s", when, got, want)
		}
	}
	// A signal that fails is not hidden by a short circuit.
	if got := runWith(t, withNodes(`n: {type: rule, when: 'true || signals.big', out: {"true": a, "false": b}}`), `{}`, ""); got.Stage != RuleStage {
		t.Errorf("got %+v", got)
	}
}

var batch = withNodes(`n: {` + asksQ + `signals: [rude], out: {error: e}, route: [{when: "answers.n.q > 0.8", to: a}, {when: "signals.big", to: b}]}`)

func TestBatch(t *testing.T) {
	const low = `{"n.q":{"noul":0},"n.rude":{"noul":0.5}}`
	for _, c := range [][3]string{
		{`{}`, `{"n.q":{"noul":1},"n.rude":{"noul":1}}`, `"answer":{"q":1,"rude":1},"confidence":1,"port":"a","duration_ms":0,"rule":0}`},
		{`{"size":11}`, low, `"confidence":0.5,"port":"b","duration_ms":0,"signals":{"big":true},"rule":1}`},
		{`{"size":1}`, low, `"port":"error","duration_ms":0,"signals":{"big":false},"error":"no route holds`},
		{`{}`, `{"n.q":{"noul":1}}`, `"answer":null,"confidence":null,"port":"error"`},
	} {
		if got := string(encode(runWith(t, batch, c[0], c[1]).Path)); !strings.Contains(got, c[2]) {
			t.Errorf("got %s, want %s", got, c[2])
		}
	}
}

func TestOutputsFillIn(t *testing.T) {
	text := strings.Replace(batch, "a: {outcome: a}", `a: {outcome: a, data: [$input/a~1b/0, {p: $answer/n/q}, $input/no/0, $inputs, $input/t, yes]}`, 1)
	got := runWith(t, text, `{"a/b":[7],"t":"$input"}`, `{"n.q":{"noul":0.9},"n.rude":{"noul":1}}`)
	if data := string(encode(got.Data)); data != `[7,{"p":0.9},null,"$inputs","$input","yes"]` {
		t.Errorf("got %s", data)
	}
}

func TestCassettes(t *testing.T) {
	const whole = `"n":{"status":200,"body":{"answers":{"n.q":{"noul":0},"n.rude":{"noul":0}}}}`
	for text, want := range map[string]string{
		whole: "b", whole + `,"n.q":{"answer":0.9}`: "a", `"n.q":{"answer":0.9},"n.rude":{"answer":0}`: "a",
		`"n":{"status":500,"body":"down"}`: "e", `"n.q":{"answer":0.9}`: "", `"n":7`: "", ``: "",
	} {
		var cassette Cassette
		if err := json.Unmarshal([]byte("{"+text+"}"), &cassette); err != nil {
			t.Fatal(err)
		}
		got := compile(t, batch).Run(t.Context(), map[string]any{"size": 11}, hostOf(func(_ context.Context, q Query) (Reply, error) { return cassette.Replay(q) }))
		if got.Outcome != want || errors.Is(got.Err, ErrNotRecorded) != (want == "") {
			t.Errorf("%s: got %q, %v; want %q", text, got.Outcome, got.Err, want)
		}
	}
}
