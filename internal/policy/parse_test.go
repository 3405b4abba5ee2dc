package policy

import (
	"strings"
	"testing"

	"agentboard/internal/call"
)

func TestErrors(t *testing.T) {
	rule := func(members string) string { return `{"rules": [{` + members + `}]}` }
	when := func(members string) string { return rule(`"tool": "t", "deny_if": [{` + members + `}]`) }
	for text, want := range map[string]string{
		`{"rule": []}`:        `policy.json:1:2: unknown key "rule" (did you mean "rules"?)`,
		`{"quota": []}`:       `did you mean "quotas"?`,
		`{"default": "pass"}`: `unknown decision "pass"`,
		`{"rules": {}}`:       `"rules" must be a list`,
		`{"rules": ["Bash"]}`: `each item of "rules" must be an object`,
		`{"rules": [` + strings.Repeat(`{"tool": "t"},`, MaxRules+1) + `]}`: "more than 5000 rules",

		rule(`"tool": "t", "decision": "alow"`): `policy.json:1:38: unknown decision "alow" (did you mean "allow"?)`,
		rule(`"command": "git\u200b push"`):     "invisible character U+200B",
		rule(`"path": "vault/**\n"`):            "invisible character U+000A",
		rule(`"tool": "t", "decision": null`):   `must be a string, not null`,
		rule(`"decision": "allow"`):             "does not say what it is about",
		rule(`"tool": ""`):                      "must not be empty",
		rule(`"tool": "t", "denyif": []`):       `did you mean "deny_if"?`,
		rule(`"tool": "t", "deny_if": {}`):      "put it in square brackets",
		rule(`"tool": "t", "roles": "admin"`):   `"roles" must be a list`,
		rule(`"tool": "t", "command": []`):      "must not be empty",
		rule(`"tool": "t", "command": null`):    "must be a string or a list of strings",
		rule(`"command": "curl * | sh"`):        `cannot hold "|"`,
		rule(`"command": "git commit -m 'x'"`):  "cannot hold quotes",
		rule(`"path": "src/{a,b"`):              "bad path pattern",
		rule(`"path": "**/*a*a*a*a*a*"`):        "at most 6",
		rule(`"path": "$HOME/x"`):               "not expanded",
		rule(`"path": "src\\main"`):             "does not separate folders",
		rule(`"effect": "writes"`):              `did you mean "write"?`,

		when(`"field": "n", "op": "gt", "value": 1`):             `unknown operator "gt" (did you mean ">"?)`,
		when(`"field": "n", "op": "starts_with", "value": "a"`):  `did you mean "startswith"?`,
		when(`"field": "n", "op": "=="`):                         `this condition has no "value"`,
		when(`"field": "n", "op": ">", "value": null`):           "must be a number, a string or a list",
		when(`"field": "n", "op": "in", "value": 1`):             "must be a list, a string or an object",
		when(`"field": "n", "op": "startswith", "value": ["a"]`): "must be a string, not a list",
	} {
		if p, err := Parse("policy.json", []byte(text)); p != nil || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s: got %v, want %s", text, err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	const hidden, none = "rule 2 is hidden by rule 1", ""
	for rules, want := range map[string]string{
		`{"tool": "get_*"}, {"tool": "get_key"}`:                                          hidden,
		`{"tool": "Edit"}, {"tool": "NotebookEdit"}`:                                      hidden,
		`{"tool": "get_key"}, {"tool": "get_*"}`:                                          none,
		`{"tool": "*", "unit": "QA"}, {"tool": "a"}`:                                      none,
		`{"command": "git", "decision": "allow"}, {"command": "git push"}`:                hidden,
		`{"command": "git push"}, {"command": ["git push -f", "make"]}`:                   none,
		`{"path": "src/**", "decision": "allow"}, {"path": "src/gen/**"}`:                 hidden,
		`{"path": "src/**", "decision": "allow"}, {"path": "src/**", "command": "shred"}`: none,
		`{"effect": ["write", "delete"]}, {"effect": "delete"}`:                           hidden,
		`{"effect": "write", "decision": "allow"}, {"effect": "write"}`:                   none,

		`{"tool": "Bash", "decision": "ask"}`:                                   "even ls",
		`{"tool": "Bash", "command": "make", "decision": "ask"}`:                none,
		`{"tool": "Bash(git push:*)"}`:                                          "no tool is called",
		`{"tool": "Write", "command": "make"}`:                                  "never matches",
		`{"tool": "t", "ask_if": [{"field": "n", "op": ">", "value": 1}]}`:      "ask_if has no effect",
		`{"tool": "t", "deny_if": [{"field": "n", "op": ">", "value": "10"}]}`:  "compared as text",
		`{"tool": "t", "deny_if": [{"field": "n", "op": "==", "value": null}]}`: "never holds",
		`{"tool": "t", "deny_if": [{"field": "a.b", "op": "==", "value": 1}]}`:  `write "/a/b" for a nested field`,
	} {
		if got := withRules(t, rules).Warnings.Error(); !strings.Contains(got, want) || want == none && got != none {
			t.Errorf("%s: got %q, want %q", rules, got, want)
		}
	}
}

func FuzzPolicy(f *testing.F) {
	f.Add(`{"rules": [{"command": "rm -rf a*", "path": "~/{a,b}/**", "decision": "deny"}]}`, `rm "$x" -fr`, "/home/u/a/*")
	f.Add(`{"rules": [{"path": "*.md", "decision": "allow", "ask_if": [{"field": "/command/0", "op": "<", "value": [1]}]}]}`, `"`, "")
	f.Fuzz(func(t *testing.T, text, line, name string) {
		p, err := Parse("policy.json", []byte(text))
		if err != nil {
			return
		}
		c, part := shell(line)
		part.Paths = []call.Path{{Name: name, Access: call.Write, Open: strings.Contains(name, "*"), Tree: len(name)%2 == 0}}
		if outcome(p, c, part) == "pass" || outcome(p.Tightening(), c, part) == "allow" {
			t.Fatal("a rule passed, or an untrusted one allowed")
		}
	})
}
