package flow

import (
	"context"
	"strings"
	"testing"

	"agentboard/internal/settings"
)

func testScope(t testing.TB) Scope {
	scope := Scope{map[string]*Signal{}, &settings.Flows{
		Backends: map[string]settings.Backend{"local": {}}, DefaultBackend: "local",
		Routes: map[string][]settings.Member{"either": {{Backend: "local", Model: "m"}}},
	}}
	for name, text := range map[string]string{
		"big":  `{type: rule, when: "input.size > 10"}`,
		"rude": `{type: noul, instructions: "Is it rude?"}`,
	} {
		var err error
		if scope.Signals[name], err = ParseSignal(name, name+".yaml", []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	return scope
}

// withNodes makes a flow that starts at n, and has the outputs a, b, c and e.
func withNodes(nodes ...string) string {
	return "defaults: {model: m}\nstart: n\nnodes:\n  " + strings.Join(nodes, "\n  ") +
		"\noutputs: {a: {outcome: a}, b: {outcome: b}, c: {outcome: c}, e: {outcome: e}}\n"
}

const (
	plainRule = `{type: rule, when: "true", out: {"true": a, "false": b}}`
	asksQ     = `type: batch, questions: {q: {type: noul, instructions: Q}}, `
)

func TestMistakesAreNamed(t *testing.T) {
	noul := func(rest string) string { return withNodes(`n: {type: noul, instructions: Q, ` + rest + `}`) }
	rule := func(when string) string {
		return withNodes(`n: {type: rule, when: '` + when + `', out: {"true": a, "false": b}}`)
	}
	const both = `out: {"true": a, "false": b}`
	for _, c := range [][2]string{
		{"", "holds no flow"},
		{"start: [", "not valid YAML"},
		{"- a", "must be an object"},
		{"start: a\nstrat: a\noutputs: {a: {outcome: a}}", `f.yaml:2:1: unknown key "strat"`},
		{"start: z\noutputs: {a: {outcome: a}}", `no node or output "z"`},
		{"start: a\noutputs: {a: {outcome: a, data: [$answer/x]}}", "names no answer"},
		{withNodes("n: "+plainRule, "a: "+plainRule), "both a node and an output"},
		{withNodes("n: "+plainRule, "m: "+plainRule), `5:3: nothing leads to the node "m"`},
		{withNodes("n: "+plainRule, "n: "+plainRule), "given twice"},
		{withNodes("n: {type: nool}"), "unknown type"},
		{rule("input.a =="), "not valid CEL"},
		{rule(`input.a.matches("(")`), "not valid CEL"},
		{rule("signals.bigg"), `signal "bigg" is missing`},
		{rule(`signals["rude"]`), "a question, not a rule"},
		{rule("size(signals) > 0"), "by name"},
		{noul(`out: {"true": a}`), `"false" leads nowhere`},
		{noul(`out: {"true": a, "false": b, eror: e}`), `no port "eror"`},
		{noul(`out: {"true": a, "false": null}`), "must be a string"},
		{noul(`out: {"0..0.4": a, "0.5..1": b}`), "no gap"},
		{noul(`out: {"0..0.6": a, "0.5..1": b}`), "no gap"},
		{noul(`out: {"0..1": a, "true": b}`), `no port "true"`},
		{noul(`threshold: 0.5, out: {"0..1": a}`), `takes no "threshold"`},
		{noul(`threshold: 1.5, ` + both), "from 0 to 1"},
		{noul(`when: "true", ` + both), `takes no "when"`},
		{noul(`criteria: {yes: Y}, ` + both), "cannot be a label"},
		{noul(`backend: lokal, ` + both), `unknown backend "lokal"`},
		{strings.Replace(noul(both), "model: m", "", 1), "no model"},
		{withNodes(`n: {type: choice, instructions: Q, criteria: {x: X}, out: {x: a}}`), "2 to 255"},
		{withNodes(`n: {type: choice, instructions: Q, criteria: {x: X, error: E}, out: {x: a, error: e}}`), "cannot be a label"},
		{withNodes(`n: {type: score, instructions: Q, criteria: [l, m, h], out: {"0..1": a}}`), "cover 0..2"},
		{withNodes(`n: {type: score, criteria: [l, h], out: {"0..1": a}}`), `no "instructions"`},
		{withNodes(`n: {type: batch, route: [{when: "true", to: a}], else: b}`), "asks nothing"},
		{withNodes(`n: {type: batch, signals: [big], route: [{when: "true", to: a}], else: b}`), "a rule, not a question"},
		{withNodes(`n: {type: batch, signals: [rude, rude], route: [{when: "true", to: a}], else: b}`), "two questions"},
		{withNodes(`n: {` + asksQ + `else: b}`), "no route"},
		{withNodes(`n: {` + asksQ + `route: [{when: "true", to: a}]}`), "nowhere to go"},
		{withNodes(`n: {`+asksQ+`route: [{when: "true", to: a}], else: m}`, `m: {`+asksQ+`route: [{when: "true", to: n}], else: a}`), "n → m → n"},
	} {
		if _, err := Compile("f", "f.yaml", []byte(c[0]), testScope(t)); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s\ngot %v, want %q", c[0], err, c[1])
		}
	}
	for _, name := range []string{"", "-a", "A", "a_b", "passthrough"} {
		if _, err := Compile(name, "f.yaml", []byte(withNodes("n: "+plainRule)), testScope(t)); err == nil {
			t.Errorf("the name %q is taken", name)
		}
	}
	if _, err := ParseSignal("s", "s.yaml", []byte(`{type: rule, when: answers.x}`)); err == nil {
		t.Error("a signal reads answers")
	}
}

func TestDefinition(t *testing.T) {
	f := compile(t, withNodes(`n: {type: batch, backend: either, signals: [rude], route: [{when: signals.big, to: m}], else: a}`,
		`m: {type: score, instructions: Q, criteria: [l, h], out: {"0.5..1": a, "0..0.5": b}}`))
	for _, want := range []string{
		`"ranges":[[0,0.5,"0..0.5"],[0.5,1,"0.5..1"]]`, `"route":[["signals.big","m"]],"else_branch":"a"`,
		`"questions":{"rude":{"type":"noul","instructions":"Is it rude?"}}`, `"backend":"local","model":"m","min_confidence":0.5`,
	} {
		if got := string(encode(f)); !strings.Contains(got, want) {
			t.Errorf("%s lacks %s", got, want)
		}
	}
	if calls, keys := f.MostCalls(), strings.Join(f.ReplayKeys(), " "); calls != 2 || keys != "m n n.rude" {
		t.Errorf("got %d calls and the keys %s", calls, keys)
	}
}

// Whatever compiles ends, in an output or an error, without visiting a node twice.
func FuzzCompile(f *testing.F) {
	f.Add(withNodes("n: "+plainRule), "{}")
	f.Add(withNodes(`n: {`+asksQ+`route: [{when: "answers.n.q > 0.5", to: m}], else: b}`, "m: "+plainRule), `{"answers":{"n.q":{"noul":0.7}}}`)
	f.Add(withNodes(`n: {type: score, instructions: Q, criteria: [l, h], out: {"0..1": a}}`), `{"answers":{"n":{"score":1,"confidence":1}}}`)
	scope := testScope(f)
	f.Fuzz(func(t *testing.T, text, body string) {
		compiled, err := Compile("f", "f.yaml", []byte(text), scope)
		if err != nil {
			return
		}
		end := compiled.Run(t.Context(), nil, hostOf(func(context.Context, Query) (Reply, error) { return Reply{Status: 200, Body: []byte(body)}, nil }))
		if (end.Outcome == "") == (end.Err == nil) || len(end.Path) > len(compiled.Nodes) || encode(compiled) == nil {
			t.Errorf("got %+v", end)
		}
	})
}
