package judge

import (
	"strings"
	"testing"

	"agentboard/internal/call"
)

func TestOffers(t *testing.T) {
	rules := defaults()
	rules.Policy = parsePolicy(t, `{"tool": "mcp__db__update", "decision": "allow", "ask_if": [{"field": "n", "op": ">", "value": 1}]}`)
	for text, want := range map[string]string{
		`git add . && git commit -m "a b" | tail`:        "git add … (read, write), in its routine forms; git commit … (write), in its routine forms",
		"for f in a b; do if true; then make; fi; done":  "make … (read, build)",
		"git push origin main":                           "git push origin main (network, exec)",
		"python3 tool.py --fast":                         "python3 tool.py … (read, unknown)",
		"./deploy 'two words'":                           "./deploy 'two words' (unknown)",
		"echo x > src/c.go":                              "writing any file under src/",
		"cp notes.txt /tmp/copy":                         "cp … (read, write), also using /tmp/copy",
		`Edit {"file_path": "main.go"}`:                  "writing main.go",
		"touch new src/c.go src/deep/d.go":               "touch … (write), writing only new, src/",
		"git rebase main":                                "git rebase main (write)",
		"cd src && STAGE=dev ./deploy":                   "STAGE=dev ./deploy (unknown), run in src/",
		"timeout 9 kubectl --context=dev apply -f x":     "kubectl --context=dev apply -f x (read, network, exec)",
		`Artifact {"file_path": "notes.txt"}`:            "Artifact with any arguments",
		"API_TOKEN=abcdef123456 ./deploy":                "no: it holds a secret",
		"STAGE=$1 ./deploy":                              "no: what it does is only known when it runs",
		`Write {"file_path": "/tmp/x"}`:                  "writing /tmp/x",
		`Read {"file_path": ".env"}`:                     "reading .env",
		`WebFetch {"url": "https://Example.com/a?b"}`:    "WebFetch from example.com",
		`mcp__db__query {"token": "abc"}`:                "mcp__db__query with any arguments",
		"make && rm notes.txt":                           "no: it can lose data for good",
		`mcp__db__deleteRows {}`:                         "no: it can lose data for good",
		"touch .mcp.json":                                "no: a guard asks about it every time",
		`mcp__db__update {"n": 2}`:                       "no: the rule that asks about it is not lifted by a grant",
		"./deploy --token=abcdef123456":                  "no: it holds a secret",
		"curl -u me:hunter2 https://example.com":         "no: it holds a secret",
		"python3 - <<< 'print(1)'":                       "no: what it does depends on its input",
		`./deploy "$target"`:                             "no: what it does is only known when it runs",
		"sudo make":                                      "no: it runs as another user",
		"PATH=/tmp make":                                 "no: a variable or a flag changes what it runs",
		"cd /tmp && ./deploy":                            "no: it may act outside the project",
		"echo 'unclosed":                                 "no: what it does is only known when it runs",
		"./deploy " + strings.Repeat("a long line ", 30): "no: its rule would be too long to check",
	} {
		c := callOf(text)
		ruling := Call(c, rules)
		offered, err := ruling.Offer(c)
		var got []string
		if err != nil {
			got = []string{"no: " + err.Error()}
		}
		for _, rule := range offered {
			got = append(got, rule.String())
		}
		if strings.Join(got, "; ") != want {
			t.Errorf("%s:\n got %s\nwant %s", text, strings.Join(got, "; "), want)
		}
	}
}

func TestWhatGrantsCover(t *testing.T) {
	rules := defaults()
	rules.Policy = parsePolicy(t, `{"path": "src/gen/**", "decision": "deny"}`)
	var grants []Grant
	for _, text := range []string{
		"git commit -m x", "git push origin main", "make test", "python3 tool.py", "cp notes.txt src/copy",
		"kubectl --context dev apply -f x", "AWS_PROFILE=dev aws s3 mb s3://b", "uv run --with a ./job", `Edit {"file_path": "Makefile"}`,
		`Write {"file_path": "src/c.go"}`, `WebFetch {"url": "https://example.com"}`,
	} {
		ruling := Call(callOf(text), rules)
		offered, err := ruling.Offer(callOf(text))
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		grants = append(grants, Grant{"id", offered[0]})
	}
	expect(t, func(c call.Call) Ruling { r := Call(c, rules); r.Grant(c, grants); return r }, `
		allow: git commit -am other && git push origin main
		ask: git commit -m x && git push origin other
		ask: git push origin main --force
		ask: git -C /tmp push origin main
		ask: git commit -m "$(./other)"
		allow: make lint
		ask: make deploy
		ask: make -f /tmp/Makefile test
		allow: python3 tool.py --other
		ask: python3 other.py
		ask: PYTHONSTARTUP=x python3 tool.py
		ask: cd /tmp && python3 tool.py
		allow: cp main.go src/other.go
		ask: cp notes.txt main.go
		ask: git commit --amend -m x
		ask: git commit --no-verify -m x
		allow: kubectl --context dev apply -f x
		allow: timeout 9 kubectl --context dev apply -f x
		ask: kubectl --context prod apply -f x
		ask: kubectl apply -f x
		ask: cd src && kubectl --context dev apply -f x
		ask: cd src && python3 tool.py
		ask: git -C src push origin main
		allow: AWS_PROFILE=dev aws s3 mb s3://b
		allow: env AWS_PROFILE=dev aws s3 mb s3://b
		ask: AWS_PROFILE=prod aws s3 mb s3://b
		ask: aws s3 mb s3://b
		ask: export STAGE=prod; git push origin main
		ask: STAGE=prod; git push origin main
		ask: STAGE=prod bash -c 'git push origin main'
		ask: env -u STAGE git push origin main
		ask: ls | xargs git push origin main
		allow: uv run --with a ./job
		ask: uv run --with b ./job
		allow: Write {"file_path": "Makefile"}
		ask: cp main.go ~/main.go
		ask: cp main.go .git/HEAD
		ask: cp .env copy
		allow: Edit {"file_path": "src/deep/d.go"}
		allow: echo x >> src/a.go
		ask: Write {"file_path": "src/../main.go"}
		ask: Write {"file_path": "src/.mcp.json"}
		deny: Write {"file_path": "src/gen/x.go"}
		ask: rm src/a.go
		allow: WebFetch {"url": "https://example.com/other"}
		pass: WebFetch {"url": "https://example.com.other.test/"}`)
}
