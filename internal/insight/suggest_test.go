package insight

import (
	"strings"
	"testing"

	"agentboard/internal/call"
	"agentboard/internal/judge"
)

func (l *madeLog) suggest(rules string) Suggested {
	report, err := Suggest(l.records(), Filter{}, rulesWith(l.tb, rules), 1)
	if err != nil {
		l.tb.Fatal(err)
	}
	return report
}

func proposed(s Suggested) string {
	var rules []string
	for _, p := range s.Proposals {
		rules = append(rules, p.Rule.String())
	}
	return strings.Join(rules, ", ")
}

func TestSuggestedRulesAreNarrow(t *testing.T) {
	for _, c := range []struct {
		approved, want string
		stillAsk       []string
	}{
		{"go test ./a", `"command": "go test", "path": "./**", "effect": "build"`, []string{"go run .", "cd /opt && go test", "go test -exec sh", "sudo go test"}},
		{"for d in a b; do mkdir $d; done", `"command": "mkdir", "path": "./**", "effect": "write"`, []string{"mkdir /opt/x", "mkdir .git/hooks/x"}},
		{"cp a b", `"command": "cp", "path": "./**", "effect": "write"`, []string{"cp .env b", "cp a ~/.bashrc"}},
		{"git pull", `"command": "git pull", "effect": ["write", "network"]`, []string{"git push"}},
		{"python3 tools/gen.py x", `"command": "python3 tools/gen.py", "path": "./**", "effect": "unknown"`, []string{"python3 -c pass", "python3 other.py"}},
		{"python3 -m pytest", `"effect": "build"`, []string{"python3 -c pass", "python3 -m http.server"}},
		{`Edit {"file_path": "src/a.go"}`, `"path": "./src/**", "effect": "write"`, []string{"rm src/a.go", "touch b"}},
		{`Edit {"file_path": "README.md"}`, `"path": "./README.md", "effect": "write"`, []string{"touch b", "touch docs/README.md"}},
		{`mcp__notes__add {"text": "hi"}`, `"tool": "mcp__notes__add", "effect": "unknown"`, []string{`mcp__notes__add {"file": ".env"}`}},
	} {
		l := newLog(t)
		l.approve(c.approved)
		got := l.suggest("")
		if len(got.Proposals) != 1 || got.Saved != 1 || !strings.Contains(proposed(got), c.want) {
			t.Errorf("%s: got %s, withheld %v; want %s", c.approved, proposed(got), got.Withheld, c.want)
			continue
		}
		book := rulesWith(t, proposed(got))
		for _, text := range c.stillAsk {
			if other := callOf(text); judge.Call(other, book(other)).Verdict > call.Ask {
				t.Errorf("%s lets %s through", proposed(got), text)
			}
		}
	}
}

func TestSuggestWithholds(t *testing.T) {
	for _, approved := range []string{
		"rm -r out", "git reset --hard", "cat .env", "sudo make", "touch /opt/x", "touch .mcp.json", "npm install", "ssh box",
		"python3", "python3 -c pass", "python3 -m venv env", "bash", "cat steps | sh", "node -e 1", "eval $x", "if then", "npx cowsay",
		"git pull https://me:hunter2@git.example/a", "python3 REDACTED.py", "python3 'a b.py'", "./deploy.sh",
		`Edit {"file_path": "app/[id]/page.js"}`, `Write {"file_path": "/etc/hosts"}`, `mcp__db__drop_table {"name": "t"}`,
	} {
		l := newLog(t)
		l.approve(approved)
		if got := l.suggest(""); len(got.Proposals) > 0 || len(got.Withheld) == 0 {
			t.Errorf("%s: got %s, withheld %v", approved, proposed(got), got.Withheld)
		}
	}
}

func TestSuggestHeedsDenialsAndRules(t *testing.T) {
	for _, c := range []struct{ denied, rules, why string }{
		{"go vet", "", ""},
		{"make release", "", ""}, // it is no build, so the rule does not cover it
		{"make check", "", errDenied.Error()},
		{"make && git push", "", errDenied.Error()},
		{"make release '" + strings.Repeat("x", 3000) + "'", "", errDenied.Error()},
		{"go vet", `{"command": "make", "decision": "ask"}`, errRuled.Error()},
	} {
		l := newLog(t)
		l.deny(c.denied)
		l.approve("make test")
		got, why := l.suggest(c.rules), ""
		if len(got.Withheld) > 0 {
			why = got.Withheld[0].Why
		}
		if why != c.why || (why == "") != (len(got.Proposals) == 1) {
			t.Errorf("%.40s: got %s, withheld as %q; want %q", c.denied, proposed(got), why, c.why)
		}
	}
}

func TestSuggestMeasuresWholeLines(t *testing.T) {
	l := newLog(t)
	l.approve("make && make check", "make && go vet", "cargo build && rm -r out")
	l.call("make") // nobody answered, but it was a prompt
	l.deny("npm test")
	got := l.suggest("")
	if len(got.Proposals) != 2 || got.Prompts != 5 || got.Saved != 3 || got.Standard != (Preset{Saves: 4, Denied: 1}) {
		t.Fatalf("got %s in %+v", proposed(got), got)
	}
	for i, want := range [][3]int{{2, 2, 1}, {1, 0, 1}} {
		if p := got.Proposals[i]; [3]int{p.Approvals, p.Saves, p.Shares} != want {
			t.Errorf("got %+v, want approvals, saves and shares %v", p, want)
		}
	}
}
