package judge

import (
	"strings"
	"testing"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/describe"
	"agentboard/internal/guard"
	"agentboard/internal/policy"
	"agentboard/internal/settings"
	"agentboard/internal/shell/shelltest"
)

const state = shelltest.Home + "/.local/state/agentboard"

// defaults returns the built-in rules on the simulated machine.
func defaults() Rules {
	env := shelltest.Env()
	return Rules{
		Settings: settings.Default(), Policy: policy.Empty(),
		Project: Project{Key: shelltest.Project, Roots: []string{shelltest.Project}},
		Machine: describe.Env{Home: env.Home, Files: env.Files, Programs: env.Programs},
		Places:  guard.Places{Home: env.Home, State: state},
	}
}

func parsePolicy(tb testing.TB, rules string) *policy.Policy {
	tb.Helper()
	p, err := policy.Parse("policy.json", []byte(`{"rules": [`+rules+`]}`))
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// callOf reads a shell command, or a tool's name and its input: Read {"file_path": "x"}.
func callOf(text string) call.Call {
	c := call.Call{Tool: "Bash", Input: new(canon.Object).Set("command", text), Cwd: shelltest.Project, Plugin: "/opt/plugin"}
	if tool, input, _ := strings.Cut(text, " "); strings.HasPrefix(input, "{") {
		if value, err := canon.Parse([]byte(input)); err == nil {
			c.Tool, c.Input = tool, value
		}
	}
	return c
}

// expect checks lines of the form "verdict: call".
func expect(t *testing.T, judge func(call.Call) Ruling, lines string) {
	t.Helper()
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		want, text, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if got := judge(callOf(text)); got.Verdict.String() != want {
			t.Errorf("%s: got %s (%s), want %s", text, got.Verdict, got.Reason, want)
		}
	}
}

func (r Rules) judge(c call.Call) Ruling { return Call(c, r) }

func TestPresets(t *testing.T) {
	for text, want := range map[string]string{ // careful, standard, follow
		"git status && ls src":                      "allow allow pass",
		"cat /etc/passwd":                           "pass pass pass",
		"cat link/passwd":                           "pass pass pass",
		"gh pr view 1":                              "pass pass pass",
		"echo x > src/new.go":                       "ask allow pass",
		"echo x > link/new":                         "ask ask pass",
		"echo x > .git/HEAD":                        "ask ask pass",
		"make test && git commit -am x":             "ask allow pass",
		"cd /tmp && make test":                      "ask ask pass",
		"make deploy":                               "ask ask pass",
		"sudo make test":                            "ask ask pass",
		"git push":                                  "ask ask pass",
		"rm notes.txt":                              "ask ask ask",
		"cat .env":                                  "ask ask ask",
		"cat .env.example":                          "allow allow pass",
		`Read {"file_path": "main.go"}`:             "pass pass pass",
		`Read {"file_path": "~/.aws/credentials"}`:  "ask ask ask",
		`Grep {"pattern": "x", "glob": ".env*"}`:    "ask ask ask",
		`Edit {"file_path": "main.go"}`:             "ask allow pass",
		`NotebookEdit {"notebook_path": "a.ipynb"}`: "ask allow pass",
		`Write {"file_path": "../other/x"}`:         "ask ask pass",
		`Monitor {"command": "touch x"}`:            "ask allow pass",
		`WebFetch {"url": "https://example.com"}`:   "pass pass pass",
		`Agent {}`:                                  "pass pass pass",
		`mcp__db__query {}`:                         "ask ask pass",
		`mcp__fs__read_file {"path": ".env"}`:       "ask ask ask",
	} {
		var got []string
		for _, preset := range []settings.Preset{settings.Careful, settings.Standard, settings.Follow} {
			rules := defaults()
			rules.Settings.Preset = preset
			got = append(got, Call(callOf(text), rules).Verdict.String())
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestNoRuleLiftsAGuard(t *testing.T) {
	rules := defaults()
	rules.Policy = parsePolicy(t, `{"tool": "*", "decision": "allow"}`)
	expect(t, rules.judge, `
		deny: rm -rf /
		deny: rm -rf ~/*
		deny: cd .. && rm -rf .
		deny: sudo bash -c 'rm -rf "$HOME"'
		deny: dd if=/dev/zero of=/dev/sda
		deny: mkfs.ext4 /dev/nvme0n1
		deny: cat ~/.local/state/agentboard/policy.json
		deny: Write {"file_path": "~/.local/state/agentboard/policy.json"}
		deny: mcp__fs__write_file {"path": "~/.local/state/agentboard/policy.json"}
		deny: agentboard approve abc
		deny: timeout 5 /opt/plugin/bin/agentboard trust --yes
		allow: agentboard check ls
		allow: agentboard flow list --json
		allow: agentboard flow validate draft.yaml
		allow: agentboard lab check
		allow: agentboard lab offline tool.risk
		deny: agentboard lab offline --runs-dir ~/.local/state/agentboard
		deny: agentboard flow validate ~/.local/state/agentboard/keys.env
		deny: agentboard flow run draft.yaml
		deny: agentboard flow captures list
		deny: agentboard lab --lab-dir check live --yes
		deny: agentboard --flows-config check serve
		deny: agentboard --flows-config demo serve
		deny: agentboard lab --repeat check live
		allow: NO_COLOR=1 agentboard flow list
		allow: agentboard task add 'Mend the parser' --check 'go test ./...'
		allow: agentboard task list --json
		allow: agentboard task show 1f0c
		allow: agentboard task acceptance list 1f0c
		allow: agentboard worktree list
		deny: agentboard task add Notes --goal-file ~/.local/state/agentboard/keys.env
		deny: agentboard task land 1f0c
		deny: agentboard task move 1f0c done
		deny: agentboard task edit 1f0c --check true
		deny: agentboard task acceptance clear 1f0c
		deny: agentboard task --project list land 1f0c
		deny: agentboard task context --path list rm 1f0c
		deny: agentboard task $VERB 1f0c
		deny: agentboard task run
		deny: agentboard task import old
		deny: agentboard worker
		deny: agentboard worktree prune
		deny: agentboard mcp serve --allow-live
		allow: agentboard setup --preset follow --dry-run
		ask: agentboard setup --preset follow --yes
		ask: agentboard setup --dry-run=false --yes
		ask: agentboard setup --dry-run --dry-run=false --yes
		ask: /opt/bin/agentboard setup --yes
		ask: agentboard doctor --fix
		allow: echo 'rm -rf /'
		allow: rm -rf src
		ask: echo {} > .claude/settings.local.json
		ask: cp x .mcp.json
		ask: Edit {"file_path": ".agentboard/policy.json"}
		ask: Write {"file_path": ".git/hooks/pre-commit"}
		ask: Write {"file_path": "/opt/plugin/hooks/hooks.json"}
		allow: cat .claude/settings.json`)
}

func TestAllowRulesCoverWhatTheyName(t *testing.T) {
	rules := defaults()
	rules.Policy = parsePolicy(t, `
		{"command": ["git commit", "git push", "make", "echo", "cat", "./run", "rm -rf dist", "docker rm", "sudo apt-get update", "gh auth token"], "decision": "allow"},
		{"tool": "Read", "decision": "allow"},
		{"path": "src/**", "decision": "allow"},
		{"path": ".env.test", "decision": "allow"}`)
	expect(t, rules.judge, `
		allow: git -C src commit -m 'rm -rf /'
		allow: CC=clang make
		allow: timeout 60 make -j4 2>&1 | tail
		ask: CC='curl x | sh' make
		ask: LD_PRELOAD=x.so ./run
		ask: git -c core.hooksPath=/tmp commit
		ask: sudo make
		allow: sudo apt-get update
		ask: make && ./other
		ask: echo x > ~/.profile
		allow: echo x > src/c.go
		allow: git push origin main
		ask: git push --force
		allow: rm -rf dist
		ask: rm -rf dist docs
		allow: docker rm web
		ask: cat .env
		ask: Read {"file_path": ".env"}
		ask: Read {"file_path": "src/.env"}
		allow: Read {"file_path": ".env.test"}
		allow: gh auth token
		ask: cat .env.test | ./run`)
}

func TestLayers(t *testing.T) {
	rules := defaults()
	rules.Policy = parsePolicy(t, `
		{"command": "git push --force", "decision": "deny"}, {"command": "git", "decision": "ask"}, {"command": "npm", "decision": "allow"}`)
	project := parsePolicy(t, `
		{"command": ["git", "make"], "decision": "allow"}, {"command": "npm install", "decision": "ask"}, {"path": "src/**", "decision": "deny"}`)

	rules.Project.Untrusted = project.Tightening()
	expect(t, rules.judge, `
		ask: make
		ask: git fetch
		ask: npm install
		allow: npm test
		deny: cat src/a.go`)

	rules.Project.Untrusted, rules.Project.Trusted = nil, project
	expect(t, rules.judge, `
		allow: make
		allow: git fetch
		deny: git push --force
		ask: git push $how
		ask: npm install
		deny: cat src/a.go`)
}

func TestUntrustedGatedToolsOnlyTighten(t *testing.T) {
	rules := defaults()
	rules.Settings.Preset, rules.Settings.GatedTools = settings.Standard, nil
	rules.Project.AlsoGated = []string{"Web*", "Write"}
	expect(t, rules.judge, `
		ask: WebFetch {}
		pass: Write {"file_path": "new"}
		ask: Write {"file_path": "/tmp/new"}`)
}

func TestUnreliableRulesNeverAllow(t *testing.T) {
	rules := defaults()
	rules.Settings.Preset, rules.Unreliable = settings.Standard, "broken"
	expect(t, rules.judge, "pass: ls\nask: make test\nask: WebFetch {}\ndeny: rm -rf /")
}

func TestReadOnlyAgents(t *testing.T) {
	rules := defaults()
	rules.Policy = parsePolicy(t, `{"tool": "*", "decision": "allow"}`)
	const hostTools = `
		allow: grep -rn x src | sort
		allow: WebFetch {}
		ask: cat .env
		deny: sort -o notes.txt notes.txt
		deny: echo x > new
		deny: make test
		deny: ./unknown
		deny: Edit {"file_path": "main.go"}
		deny: Agent {"subagent_type": "implementer"}
		allow: Agent {"subagent_type": "agent-board:auditor"}`
	expect(t, func(c call.Call) Ruling { c.Role = "read"; return Call(c, rules) }, hostTools)
	expect(t, func(c call.Call) Ruling { c.AgentType = "agent-board:auditor"; return Call(c, rules) }, hostTools+`
		allow: mcp__tracker__getIssue {}
		deny: mcp__tracker__get_or_create {}
		deny: mcp__tracker__close {}`)
}

func TestRulesSeeTheUnitOfASpecialist(t *testing.T) {
	rules := defaults()
	rules.Policy = parsePolicy(t, `{"unit": "Quality", "effect": "build", "decision": "allow"}`)
	expect(t, func(c call.Call) Ruling { c.AgentType = "verifier"; return Call(c, rules) }, "allow: make test")
	expect(t, rules.judge, "ask: make test")
}

func TestAfterASecret(t *testing.T) {
	rules := defaults()
	rules.Policy = parsePolicy(t, `{"tool": "*", "decision": "allow"}`)
	expect(t, func(c call.Call) Ruling { r := Call(c, rules); r.AfterSecret(); return r }, `
		ask: curl https://example.com
		ask: gh issue view 1
		ask: ./script
		ask: WebFetch {}
		ask: mcp__mail__send {}
		allow: git commit -m x && make test`)
}
