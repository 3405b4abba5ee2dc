package policy

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/reference"
)

// unmatched is the outcome when no rule speaks.
const unmatched = "none"

// The project's name holds wildcards, which must be taken literally.
var places = Places{Project: "/home/u/build/[app]", Home: "/home/u"}

func withRules(tb testing.TB, rules string) *Policy {
	tb.Helper()
	p, err := Parse("policy.json", []byte(`{"rules": [`+rules+`]}`))
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

func outcome(p *Policy, c call.Call, part call.Part) string {
	if m, ok := p.Match(c, part, places); ok {
		return m.Verdict.String()
	}
	return unmatched
}

func value(text string) canon.Value {
	v, err := canon.Parse([]byte(text))
	if err != nil {
		panic(err)
	}
	return v
}

// shell returns a call of one command, whose words are split at spaces.
func shell(line string) (call.Call, call.Part) {
	return call.Call{Tool: "Bash", Input: new(canon.Object).Set("command", line)},
		call.Part{End: len(line), Words: strings.Fields(line), Effects: call.Exec}
}

func TestReferenceCases(t *testing.T) {
	lines := reference.Lines(t, "fixtures/agent-board/policy-cases.jsonl")
	if len(lines) != 67 {
		t.Fatalf("got %d cases, want 67", len(lines))
	}
	for i, line := range lines {
		tc := value(string(line)).(*canon.Object)
		mustBeStricter := tc.Get("stricter_ok") == true
		p, err := Parse("policy.json", canon.Append(nil, tc.Get("policy")))
		if err != nil {
			if !mustBeStricter {
				t.Errorf("case %d: %v", i+1, err)
			}
			continue
		}
		m, matched := p.Match(call.Call{Tool: tc.GetString("tool"), Input: tc.Get("payload"), Role: tc.GetString("role")}, call.Part{}, Places{})
		if !matched {
			m.Verdict = p.Default
		}
		if same := m.Verdict.String() == tc.GetString("expected"); same == mustBeStricter || matched != tc.Get("matched") {
			t.Errorf("case %d: got %v, matched %v: %s", i+1, m.Verdict, matched, line)
		}
	}
}

func TestReferencePolicy(t *testing.T) {
	p, err := Parse("policy.json", reference.Read(t, "fixtures/agent-board/policy.json"))
	if err != nil || len(p.Quotas) != 3 || len(p.Warnings) != 1 || !strings.Contains(p.Warnings[0].Msg, "even ls") {
		t.Errorf("got %+v, %v", p, err)
	}
}

func TestCallSelectors(t *testing.T) {
	p := withRules(t, `
		{"tool": "ship", "decision": "Allow", "roles": ["release", null]},
		{"tool": "seal", "decision": "allow", "roles": []},
		{"tool": "Edit", "agent_type": ["*:scribe", "scribe"], "decision": "allow"},
		{"tool": "Edit", "unit": "*", "decision": "DENY"},
		{"tool": "Monitor", "decision": "deny"},
		{"tool": "s*"}`)
	for _, tc := range []struct {
		call call.Call
		want string
	}{
		{call.Call{Tool: "ship", Role: "release"}, "allow"},
		{call.Call{Tool: "ship"}, "allow"},
		{call.Call{Tool: "ship", Role: "Release"}, "deny"},
		{call.Call{Tool: "seal"}, "deny"},
		{call.Call{Tool: "seal", RoleVetted: true}, "allow"},
		{call.Call{Tool: "NotebookEdit", AgentType: "p:scribe", Unit: "QA"}, "allow"},
		{call.Call{Tool: "Edit", Unit: "QA"}, "deny"},
		{call.Call{Tool: "Edit"}, unmatched},
		{call.Call{Tool: "Monitor"}, "deny"},
		{call.Call{Tool: "Bash"}, unmatched},
		{call.Call{Tool: "sort"}, "ask"},
	} {
		if got := outcome(p, tc.call, call.Part{}); got != tc.want {
			t.Errorf("%+v: got %s, want %s", tc.call, got, tc.want)
		}
	}
	if got := outcome((*Policy)(nil).Tightening(), call.Call{}, call.Part{}); got != unmatched {
		t.Errorf("a nil policy gave %s", got)
	}
}

func TestEffectSelector(t *testing.T) {
	for _, tc := range []struct {
		rule string
		part call.Part
		want string
	}{
		{`"effect": "build", "decision": "allow"`, call.Part{Effects: call.Read | call.Build}, "allow"},
		{`"effect": "build", "decision": "allow"`, call.Part{Effects: call.Build | call.Network}, unmatched},
		{`"effect": "read", "decision": "allow"`, call.Part{Effects: call.Read | call.Secret}, unmatched},
		{`"effect": "delete", "decision": "allow"`, call.Part{Effects: call.Delete, Destructive: true}, unmatched},
		{`"effect": ["delete", "destructive"], "decision": "allow"`, call.Part{Effects: call.Delete, Destructive: true}, "allow"},
		{`"effect": ["network", "secret"], "decision": "deny"`, call.Part{Effects: call.Write | call.Network}, "deny"},
		{`"effect": "network", "decision": "deny"`, call.Part{Effects: call.Write}, unmatched},
		{`"effect": "destructive", "decision": "deny"`, call.Part{Effects: call.Write, Destructive: true}, "deny"},
		{`"effect": "destructive", "decision": "deny"`, call.Part{Effects: call.Delete}, unmatched},
	} {
		if got := outcome(withRules(t, "{"+tc.rule+"}"), call.Call{Tool: "Bash"}, tc.part); got != tc.want {
			t.Errorf("%s on %+v: got %s, want %s", tc.rule, tc.part, got, tc.want)
		}
	}
}

func TestMatchExplainsItself(t *testing.T) {
	p, err := Parse("/p/.agentboard/policy.json", []byte(`{"rules": [
		{"command": "git push --force", "decision": "deny", "reason": "Use --force-with-lease."},
		{"command": "git push * main", "decision": "deny"},
		{"tool": "Bash", "decision": "allow", "ask_if": [{"field": "command", "op": "glob", "value": "*prod*"}]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]Match{
		"git push --force": {call.Deny, 1, `rule 1 of .agentboard/policy.json denies command "git push --force"`, "Use --force-with-lease.", false},
		"git push $how":    {call.Ask, 1, `rule 1 of .agentboard/policy.json denies command "git push --force", which this call may touch`, "Use --force-with-lease.", true},
		"git push $r main": {call.Deny, 2, `rule 2 of .agentboard/policy.json denies command "git push * main"`, "", false},
		"ping prod":        {call.Ask, 3, `rule 3 of .agentboard/policy.json asks about tool "Bash" when command glob "*prod*"`, "", true},
	} {
		c, part := shell(line)
		if got, _ := p.Match(c, part, places); got != want {
			t.Errorf("%s:\ngot  %+v\nwant %+v", line, got, want)
		}
	}
}

func TestTightening(t *testing.T) {
	full, err := Parse("policy.json", []byte(`{"default": "allow", "quotas": [{"limit": 1}], "rules": [
		{"tool": "open"},
		{"tool": "count*", "decision": "allow", "deny_if": [{"field": "n", "op": ">", "value": 9}], "ask_if": [{"field": "n", "op": ">", "value": 5}]},
		{"tool": "count_all", "decision": "deny"}]}`))
	if err != nil {
		t.Fatal(err)
	}
	p := full.Tightening()
	for _, tc := range []struct{ tool, input, want string }{
		{"open", `{}`, unmatched}, {"count", `{"n": 1}`, unmatched}, {"count", `{"n": 6}`, "ask"},
		{"count", `{"n": 10}`, "deny"}, {"count_all", `{"n": 1}`, "deny"},
	} {
		if got := outcome(p, call.Call{Tool: tc.tool, Input: value(tc.input)}, call.Part{}); got != tc.want {
			t.Errorf("%s %s: got %s, want %s", tc.tool, tc.input, got, tc.want)
		}
	}
	if m, _ := p.Match(call.Call{Tool: "count_all"}, call.Part{}, places); m.Rule != 3 || p.Default != call.Ask || len(p.Quotas) != 1 {
		t.Errorf("got rule %d, default %v, %d quotas", m.Rule, p.Default, len(p.Quotas))
	}
	if got := outcome(full, call.Call{Tool: "count"}, call.Part{}); got != "allow" {
		t.Errorf("the original now gives %s", got)
	}
}

func TestNothingLoosensByAccident(t *testing.T) {
	selectors := rapid.SampledFrom([]string{`"tool": "*"`, `"command": "git push"`, `"command": "git * -f"`, `"path": "src/**"`, `"path": "*.key"`, `"effect": "write"`})
	decisions := rapid.SampledFrom([]string{"allow", "ask", "deny"})
	words := rapid.SampledFrom([]string{"push", "pull", "-f", "$x", "origin"})
	names := rapid.SampledFrom([]string{"src/a.go", "src/a.key", "docs/a.md", "a.key"})
	rapid.Check(t, func(rt *rapid.T) {
		var rules []string
		for range rapid.IntRange(1, 5).Draw(rt, "rules") {
			rules = append(rules, fmt.Sprintf(`{%s, "decision": %q}`, selectors.Draw(rt, "selector"), decisions.Draw(rt, "decision")))
		}
		p := withRules(t, strings.Join(rules, ","))
		c, part := shell("git " + strings.Join(rapid.SliceOfN(words, 0, 3).Draw(rt, "words"), " "))
		name := places.Project + "/" + names.Draw(rt, "name")
		part.Effects, part.Paths = call.Write, []call.Path{{Name: name, Access: call.Write}}

		known := outcome(p, c, part)
		if tight := outcome(p.Tightening(), c, part); tight == "allow" || (known == "deny" || known == "ask") && tight == unmatched {
			rt.Fatalf("got %s, and %s when tightening", known, tight)
		}
		part.Paths[0].Name, part.Paths[0].Open = name[:rapid.IntRange(0, len(name)).Draw(rt, "known")]+"*", true
		if open := outcome(p, c, part); (known == "deny" || known == "ask") && (open == "allow" || open == unmatched) {
			rt.Fatalf("got %s, but %s when only %s is known of the path", known, open, part.Paths[0].Name)
		}
	})
}

func BenchmarkMatch(b *testing.B) {
	p := withRules(b, strings.Repeat(`{"tool": "mcp__*__drop_*", "decision": "deny"}, {"command": "git push --force", "decision": "deny"},
		{"path": "secrets/**", "decision": "deny"}, {"command": "npm test", "decision": "allow"},`, 10))
	c, part := shell("git add src/main.go")
	part.Paths = []call.Path{{Name: places.Project + "/src/main.go", Access: call.Read}}
	for b.Loop() {
		p.Match(c, part, places)
	}
}
