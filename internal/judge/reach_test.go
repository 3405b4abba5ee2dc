package judge

import (
	"strings"
	"testing"

	"agentboard/internal/call"
	"agentboard/internal/policy"
	"agentboard/internal/settings"
)

func TestAllowRulesStopAtWhatArgumentsAdd(t *testing.T) {
	rules := defaults()
	rules.Policy = parsePolicy(t, `
		{"command": ["find", "sed *", "git diff", "git branch", "git push *", "sort -o", "rm -rf dist", "./run", "go test", "uv run", "npm"], "decision": "allow"},
		{"command": "awk", "effect": "write", "decision": "allow"}`)
	expect(t, rules.judge, `
		allow: find /tmp -name x -exec wc -l {} +
		ask: find . -exec ./other {} +
		ask: find . -exec touch {} +
		ask: find . -fprint out
		allow: sed -n 1p /etc/passwd
		ask: sed '1e date' notes.txt
		ask: sed -i s/a/b/ notes.txt
		ask: git diff --output=out
		ask: git diff --ext-diff
		allow: git branch topic
		allow: git push origin main
		ask: git push --force
		allow: sort -o out notes.txt
		allow: awk '{print > "out"}' notes.txt
		allow: rm -rf dist
		allow: cd src && rm -rf dist
		ask: ls | xargs rm -rf dist
		ask: ls | xargs -I dist rm -rf dist
		ask: cd ~ && rm -rf dist
		ask: cd link && rm -rf dist
		ask: cd "$dir" && rm -rf dist
		ask: env -C /tmp rm -rf dist
		allow: ./run --fast
		ask: cd /tmp && ./run
		allow: go test -coverprofile=c.out -new-flag ./...
		allow: uv run ./job
		allow: npm install left-pad`)
}

func TestGuardOnWholeTrees(t *testing.T) {
	rules := defaults()
	rules.Policy = parsePolicy(t, `{"tool": "*", "decision": "allow"}`)
	expect(t, rules.judge, `
		ask: cp -r /tmp/template/. .
		ask: cp -r /tmp/template/ .
		ask: cp -aT /tmp/template .
		ask: cp -r /tmp/project ..
		ask: rsync -a web:template/ .
		ask: tar xf a.tar
		ask: cd src && unzip a.zip -d ..
		ask: tar xf a.tar -C ~
		ask: Write {"file_path": ".claude/agents/a.md"}
		ask: touch .claude/skills/a/SKILL.md
		ask: touch ~/.claude/commands/a.md
		ask: cp notes.txt .claude/hooks
		ask: Edit {"file_path": ".husky/pre-commit"}
		allow: cp -r /tmp/template .
		allow: cp /tmp/old.log .
		allow: cp -r /tmp/template/. src
		allow: tar xf a.tar -C vendor
		allow: git add . && git commit -m x
		allow: touch .claude/worktrees/a/main.go`)
}

// marked checks lines of the form "yes: call" against a test on the ruling.
func marked(t *testing.T, holds func(Ruling) bool, lines string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		want, text, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if got := Call(callOf(text), defaults()); holds(got) != (want == "yes") {
			t.Errorf("%s: want %s (%s)", text, want, got.Reason)
		}
	}
}

func TestOverwritesThatLoseData(t *testing.T) {
	marked(t, func(r Ruling) bool { return r.Destructive }, `
		yes: echo A=1 > .env
		yes: cp .env.example .env
		yes: cp /tmp/.env .
		yes: echo A=1 | tee .env
		yes: Write {"file_path": ".env"}
		no: echo A=1 >> .env
		no: cp -n .env.example .env
		no: cp .env.example src/.env
		no: Edit {"file_path": ".env"}
		yes: sort notes.txt > notes.txt
		yes: sort < notes.txt > ./notes.txt
		yes: cat notes.txt | sort | uniq > notes.txt
		yes: sort notes.txt | tee notes.txt
		yes: { echo title; cat notes.txt; } > notes.txt
		no: sort -o notes.txt notes.txt
		no: sort notes.txt | sponge notes.txt
		no: sort notes.txt > sorted && mv sorted notes.txt
		no: cat notes.txt; echo x > notes.txt
		no: echo "$(sort notes.txt)" > notes.txt`)
}

func TestSecretsBehindPatterns(t *testing.T) {
	marked(t, func(r Ruling) bool { return r.Effects.Has(call.Secret) }, `
		yes: rg -g '.env*' KEY
		yes: rg --glob '**/*.{pem,go}' KEY
		yes: grep -r --include='id_*' KEY .
		no: rg -g '!.env' KEY
		no: rg -g '*config*' -g '*.json' -g .env.example KEY
		no: rg --files -g '.env*'
		yes: find -name .env | xargs cat
		yes: find . -name a -o -path '*/.env' -exec cat {} +
		yes: cat $(find . -name '*.pem')
		yes: find . -name .env | while read -r f; do cat "$f"; done
		yes: fd -H '^\.env$' -x cat
		yes: ls .env | xargs cat
		yes: echo .env | xargs cat
		no: find . -name .env | xargs ls -l
		no: find . -name .env; cat notes.txt
		no: find . -not -name .env | xargs grep x
		no: find . -name .env -prune -o -name '*.go' -print | xargs grep x
		yes: cat ~/.config/gh/*
		yes: cat ~/.cargo/credentials
		no: cat ~/.config/fish/*
		yes: cat prod.tfstate.backup
		yes: Grep {"pattern": "x", "glob": "{a,{b,.env}}"}
		yes: Grep {"pattern": "x", "glob": "*.go,*.pem *.md"}
		no: Grep {"pattern": "x", "glob": "*.{ts,tsx} !.env"}
		yes: Artifact {"file_path": ".env"}
		yes: LSP {"filePath": ".env"}
		no: LSP {"filePath": "main.go"}
		yes: mcp__fs__read {"requests": [{"options": {"path": ".env"}}]}
		no: mcp__fs__read {"file": {"content": ".env"}}`)
}

func TestAnUntrustedDefaultOnlyTightens(t *testing.T) {
	judgeWith := func(user, project string) func(call.Call) Ruling {
		parse := func(text string) *policy.Policy {
			p, err := policy.Parse("policy.json", []byte(text))
			if err != nil {
				t.Fatal(err)
			}
			return p
		}
		rules := defaults()
		rules.Settings.Preset, rules.Policy, rules.Project.Untrusted = settings.Standard, parse(user), parse(project).Tightening()
		return rules.judge
	}
	expect(t, judgeWith(`{}`, `{"default": "deny", "rules": [{"tool": "mcp__a__*", "decision": "allow"}]}`), `
		deny: mcp__b__x {}
		ask: mcp__a__x {}
		allow: ls`)
	expect(t, judgeWith(`{"default": "allow"}`, `{"default": "ask"}`), "ask: mcp__b__x {}")
	expect(t, judgeWith(`{}`, `{"default": "allow"}`), "ask: mcp__b__x {}")
}
