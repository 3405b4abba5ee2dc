package policy

import (
	"fmt"
	"strings"
	"testing"

	"agentboard/internal/call"
)

func TestPredicates(t *testing.T) {
	long := strings.Repeat("9", 500)
	for _, tc := range []struct {
		field, op, value, input string
		want                    truth
	}{
		{"n", "==", `[2, {"k": true}]`, `{"n": [2.0, {"k": 1}]}`, yes},
		{"n", "==", `{"k": null}`, `{"n": {"j": null}}`, no},
		{"n", "==", `2`, `{"n": "2"}`, no},
		{"n", "==", `"a"`, `{"n": ["a"]}`, no},
		{"n", "==", `9007199254740993`, `{"n": 9007199254740992.0}`, no},
		{"n", "!=", `2`, `{"n": NaN}`, yes},
		{"n", "!=", `2`, `{"n": null}`, no},
		{"n", "not_in", `[2]`, `{}`, no},

		{"n", ">", `2`, `{"n": 2}`, no},
		{"n", ">=", `2`, `{"n": 2.0}`, yes},
		{"n", "<", `-9`, `{"n": -10}`, yes},
		{"n", "<", `3`, `{"n": -10}`, yes},
		{"n", "<=", `0`, `{"n": false}`, yes},
		{"n", ">", `1e308`, `{"n": ` + long + `}`, yes},
		{"n", ">", long + `8`, `{"n": ` + long + `9}`, yes},
		{"n", ">", `"z"`, `{"n": "é"}`, yes},
		{"n", ">", `[1, "a"]`, `{"n": [1, "a", 0]}`, yes},
		{"n", ">", `[1, "a"]`, `{"n": [1, 2]}`, maybe},
		{"n", ">", `[]`, `{"n": 1}`, maybe},
		{"n", ">", `50`, `{"n": "5000"}`, yes},
		{"n", ">", `50`, `{"n": "5"}`, maybe},
		{"n", ">", `50`, `{"n": "all"}`, maybe},
		{"n", ">", `50`, `{"n": [99]}`, maybe},
		{"n", ">", `50`, `{"n": NaN}`, maybe},
		{"n", ">", `50`, `[{"n": 99}]`, maybe},
		{"n", ">", `50`, `null`, no},

		{"n", "in", `[1, "a"]`, `{"n": true}`, yes},
		{"n", "in", `"staging"`, `{"n": "tag"}`, yes},
		{"n", "in", `"123"`, `{"n": 2}`, maybe},
		{"n", "not_in", `"123"`, `{"n": 2}`, maybe},
		{"n", "in", `{"": 0}`, `{"n": 0}`, no},
		{"n", "in", `{"a": 0}`, `{"n": ["a"]}`, maybe},
		{"n", "not_in", `{"a": 0}`, `{"n": "a"}`, no},
		{"n", "startswith", `"['rm', "`, `{"n": ["rm", "-r"]}`, yes},
		{"n", "startswith", `"*"`, `{"n": "a"}`, no},
		{"n", "glob", `"*.0"`, `{"n": 1e2}`, yes},

		{"a.b", "==", `1`, `{"a.b": 1}`, yes},
		{"a.b", "==", `1`, `{"a": {"b": 1}}`, no},
		{"/a/b", "==", `1`, `{"a": {"b": 1}}`, yes},
		{"/a/b", "==", `1`, `{"/a/b": 2, "a": {"b": 1}}`, no},
		{"/a/1/x~1y", "==", `1`, `{"a": [0, {"x/y": 1}]}`, yes},
		{"/a/2", "==", `1`, `{"a": [1]}`, no},
		{"/a/b", "==", `1`, `{"a": null}`, no},
		{"/a/b", "==", `1`, `{"a": "{\"b\": 1}"}`, maybe},
		{"/a/b", "==", `1`, `{"a": [{"b": 1}]}`, maybe},
	} {
		predicate := fmt.Sprintf(`{"field": %q, "op": %q, "value": %s}`, tc.field, tc.op, tc.value)
		for rule, outcomes := range map[string][3]string{
			`"decision": "allow", "deny_if"`: {no: "allow", maybe: "ask", yes: "deny"},
			`"decision": "allow", "ask_if"`:  {no: "allow", maybe: "ask", yes: "ask"},
			`"decision": "deny", "deny_if"`:  {no: "deny", maybe: "deny", yes: "deny"},
		} {
			p := withRules(t, `{"tool": "t", `+rule+`: [`+predicate+`]}`)
			if got := outcome(p, call.Call{Tool: "t", Input: value(tc.input)}, call.Part{}); got != outcomes[tc.want] {
				t.Errorf("%s %.80s on %.80s: got %s, want %s", rule, predicate, tc.input, got, outcomes[tc.want])
			}
		}
	}
}

func TestAllPredicatesMustHold(t *testing.T) {
	p := withRules(t, `{"tool": "t", "decision": "allow", "ask_if": [],
		"deny_if": [{"field": "n", "op": ">", "value": 5}, {"field": "env", "op": "==", "value": "live"}]}`)
	for input, want := range map[string]string{
		`{"n": 6, "env": "live"}`: "deny", `{"n": 6}`: "allow", `{"n": "?", "env": "live"}`: "ask", `{"n": "?", "env": "test"}`: "allow",
	} {
		if got := outcome(p, call.Call{Tool: "t", Input: value(input)}, call.Part{}); got != want {
			t.Errorf("%s: got %s, want %s", input, got, want)
		}
	}
}
