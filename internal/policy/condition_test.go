package policy

import (
	"fmt"
	"strings"
	"testing"

	"agentboard/internal/call"
	"agentboard/internal/truth"
)

func TestPredicates(t *testing.T) {
	long := strings.Repeat("9", 500)
	for _, tc := range []struct {
		field, op, value, input string
		want                    truth.Value
	}{
		{"n", "==", `[2, {"k": true}]`, `{"n": [2.0, {"k": 1}]}`, truth.Yes},
		{"n", "==", `{"k": null}`, `{"n": {"j": null}}`, truth.No},
		{"n", "==", `2`, `{"n": "2"}`, truth.No},
		{"n", "==", `"a"`, `{"n": ["a"]}`, truth.No},
		{"n", "==", `9007199254740993`, `{"n": 9007199254740992.0}`, truth.No},
		{"n", "!=", `2`, `{"n": NaN}`, truth.Yes},
		{"n", "!=", `2`, `{"n": null}`, truth.No},
		{"n", "not_in", `[2]`, `{}`, truth.No},

		{"n", ">", `2`, `{"n": 2}`, truth.No},
		{"n", ">=", `2`, `{"n": 2.0}`, truth.Yes},
		{"n", "<", `-9`, `{"n": -10}`, truth.Yes},
		{"n", "<", `3`, `{"n": -10}`, truth.Yes},
		{"n", "<=", `0`, `{"n": false}`, truth.Yes},
		{"n", ">", `1e308`, `{"n": ` + long + `}`, truth.Yes},
		{"n", ">", long + `8`, `{"n": ` + long + `9}`, truth.Yes},
		{"n", ">", `"z"`, `{"n": "é"}`, truth.Yes},
		{"n", ">", `[1, "a"]`, `{"n": [1, "a", 0]}`, truth.Yes},
		{"n", ">", `[1, "a"]`, `{"n": [1, 2]}`, truth.Maybe},
		{"n", ">", `[]`, `{"n": 1}`, truth.Maybe},
		{"n", ">", `50`, `{"n": "5000"}`, truth.Yes},
		{"n", ">", `50`, `{"n": "5"}`, truth.Maybe},
		{"n", ">", `50`, `{"n": "all"}`, truth.Maybe},
		{"n", ">", `50`, `{"n": [99]}`, truth.Maybe},
		{"n", ">", `50`, `{"n": NaN}`, truth.Maybe},
		{"n", ">", `50`, `[{"n": 99}]`, truth.Maybe},
		{"n", ">", `50`, `null`, truth.No},

		{"n", "in", `[1, "a"]`, `{"n": true}`, truth.Yes},
		{"n", "in", `"staging"`, `{"n": "tag"}`, truth.Yes},
		{"n", "in", `"123"`, `{"n": 2}`, truth.Maybe},
		{"n", "not_in", `"123"`, `{"n": 2}`, truth.Maybe},
		{"n", "in", `{"": 0}`, `{"n": 0}`, truth.No},
		{"n", "in", `{"a": 0}`, `{"n": ["a"]}`, truth.Maybe},
		{"n", "not_in", `{"a": 0}`, `{"n": "a"}`, truth.No},
		{"n", "startswith", `"['rm', "`, `{"n": ["rm", "-r"]}`, truth.Yes},
		{"n", "startswith", `"*"`, `{"n": "a"}`, truth.No},
		{"n", "glob", `"*.0"`, `{"n": 1e2}`, truth.Yes},

		{"a.b", "==", `1`, `{"a.b": 1}`, truth.Yes},
		{"a.b", "==", `1`, `{"a": {"b": 1}}`, truth.No},
		{"/a/b", "==", `1`, `{"a": {"b": 1}}`, truth.Yes},
		{"/a/b", "==", `1`, `{"/a/b": 2, "a": {"b": 1}}`, truth.No},
		{"/a/1/x~1y", "==", `1`, `{"a": [0, {"x/y": 1}]}`, truth.Yes},
		{"/a/2", "==", `1`, `{"a": [1]}`, truth.No},
		{"/a/b", "==", `1`, `{"a": null}`, truth.No},
		{"/a/b", "==", `1`, `{"a": "{\"b\": 1}"}`, truth.Maybe},
		{"/a/b", "==", `1`, `{"a": [{"b": 1}]}`, truth.Maybe},
	} {
		predicate := fmt.Sprintf(`{"field": %q, "op": %q, "value": %s}`, tc.field, tc.op, tc.value)
		for rule, outcomes := range map[string][3]string{
			`"decision": "allow", "deny_if"`: {truth.No: "allow", truth.Maybe: "ask", truth.Yes: "deny"},
			`"decision": "allow", "ask_if"`:  {truth.No: "allow", truth.Maybe: "ask", truth.Yes: "ask"},
			`"decision": "deny", "deny_if"`:  {truth.No: "deny", truth.Maybe: "deny", truth.Yes: "deny"},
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
