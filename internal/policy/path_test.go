package policy

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"agentboard/internal/call"
)

// touching returns a part with the given files: "read a, write+tree b". A name
// is in the project unless it starts with a slash or a star; name=alias is a link.
func touching(files string) call.Part {
	absolute := func(name string) string {
		if name == "" || name[0] == '/' || name[0] == '*' {
			return name
		}
		return path.Join(places.Project, name)
	}
	var part call.Part
	for file := range strings.SplitSeq(files, ", ") {
		how, name, _ := strings.Cut(file, " ")
		access, _, _ := strings.Cut(how, "+")
		name, alias, _ := strings.Cut(name, "=")
		effect, _ := call.ParseEffect(access)
		if part.Effects |= effect; name != "" {
			part.Paths = append(part.Paths, call.Path{
				Name: absolute(name), Alias: absolute(alias), Access: effect,
				Open: strings.Contains(name, "*"), Tree: strings.Contains(how, "+tree"), Listed: strings.Contains(how, "+listed"),
			})
		}
	}
	return part
}

func TestPathsThatAllow(t *testing.T) {
	for _, tc := range []struct {
		selectors, files string
		want             bool
	}{
		{`"docs/**"`, "write docs/a/b.md", true},
		{`"./docs/"`, "delete+tree docs", true},
		{`"docs/**"`, "write docs-old/a", false},
		{`"docs/**"`, "write Docs/a", false},
		{`"docs/**"`, "write docs/a, write b", false},
		{`["docs/**", "b"]`, "write docs/a, write b", true},
		{`"docs/**"`, "write docs/*", false},
		{`"docs/**"`, "write /etc/hosts=docs/link", false},
		{`"docs/**"`, "write", false},
		{`"docs/**"`, "write docs/a, network", false},
		{`"docs/**"`, "read docs/run.sh, unknown", false},
		{`"docs/*"`, "write docs/a/b", false},
		{`"docs/*"`, "delete+tree docs/a", false},
		{`"*/gen/**"`, "delete+tree api/gen", true},
		{`"src/**/*.{go,md}"`, "write src/a.go", true},
		{`"**"`, "read+tree .", true},
		{`"*.md"`, "write a/b.md", true},
		{`"*.md"`, "write /home/u/.claude/CLAUDE.md", false},
		{`"~/notes/**"`, "write /home/u/notes/a", true},
		{`"../lib/**"`, "write /home/u/build/lib/a", true},
		{`"/tmp/**"`, "write /tmp/a", true},
		{`"docs/**"`, "read src/a, write docs/a", false},
		{`"docs/**", "effect": "write"`, "read src/a, write docs/a", true},
		{`"docs/**", "effect": "write"`, "read /home/u/diary, write docs/a", false},
		{`"docs/**", "effect": "write"`, "read src/a", false},
	} {
		p := withRules(t, `{"decision": "allow", "path": `+tc.selectors+`}`)
		if got := outcome(p, call.Call{Tool: "Bash"}, touching(tc.files)); got != map[bool]string{true: "allow", false: unmatched}[tc.want] {
			t.Errorf("%s on %s: got %s", tc.selectors, tc.files, got)
		}
	}
}

func TestPathsThatDeny(t *testing.T) {
	for _, tc := range []struct{ selectors, files, want string }{
		{`"vault/**"`, "read a, read vault/k", "deny"},
		{`"vault/**"`, "delete+tree vault", "deny"},
		{`"vault/**"`, "read /mnt/k=vault/k", "deny"},
		{`"vault/**"`, "read vault/k=shortcut", "deny"},
		{`"vault/**"`, "read vaults/k", "allow"},
		{`"vault/**"`, "read VAULT/k", "ask"},
		{`"cle\u0301s/**"`, "read cl\u00e9s/k", "ask"},
		{`"cl\u00e9s/**"`, "read cle\u0301s/k", "ask"},
		{`"infra/prod"`, "write infra/prod/main.tf", "deny"},
		{`"node_modules"`, "write web/node_modules/a/b", "deny"},
		{`"build"`, "write src/a", "allow"}, // the project itself is in a folder of that name
		{`"*.pem"`, "read /etc/ssl/a.pem", "deny"},
		{`"./*.md"`, "write docs/a.md", "allow"},
		{`"~/.aws"`, "read /home/u/.aws/config", "deny"},

		{`"vault/**"`, "read+tree .", "ask"},
		{`"vault/**"`, "read+tree /", "ask"},
		{`"vault/**"`, "read+tree+listed .", "allow"},
		{`"vault/**"`, "read+tree src", "allow"},
		{`"*.pem"`, "read+tree src", "ask"},
		{`"*/prod.yaml"`, "read+tree deploy", "ask"},
		{`"docs/*.md"`, "read+tree docs/img", "allow"},

		{`"vault/**"`, "read vault/*", "deny"},
		{`"vault/**"`, "read va*", "ask"},
		{`"vault/**"`, "read *", "ask"},
		{`"vault/**"`, "read src/*", "allow"},
		{`"*.pem"`, "read */a.pem", "deny"},
		{`"*.pem"`, "read src/*", "ask"},
		{`"*.pem"`, "read src/*.go", "allow"},

		{`"gen/**", "effect": ["write", "delete"]`, "read gen/a, write b", "allow"},
		{`"gen/**", "effect": ["write", "delete"]`, "read b, write gen/a", "deny"},
		{`"data/**", "effect": "network"`, "read data/a, network", "deny"},
		{`"data/**", "effect": "network"`, "read data/a", "allow"},
	} {
		p := withRules(t, fmt.Sprintf(`{"decision": "deny", "path": %s}, {"tool": "*", "decision": "allow"}`, tc.selectors))
		if got := outcome(p, call.Call{Tool: "Bash"}, touching(tc.files)); got != tc.want {
			t.Errorf("%s on %s: got %s, want %s", tc.selectors, tc.files, got, tc.want)
		}
	}
}

func TestUnknownProject(t *testing.T) {
	part := touching("write docs/a")
	if _, ok := withRules(t, `{"path": "docs/**", "decision": "allow"}`).Match(call.Call{}, part, Places{}); ok {
		t.Error("a relative pattern allowed a path with no project to start from")
	}
	deny := withRules(t, `{"path": "docs/**", "decision": "deny"}`)
	for cwd, want := range map[string]call.Verdict{"": call.Ask, places.Project: call.Deny} {
		if got, ok := deny.Match(call.Call{Cwd: cwd}, part, Places{}); !ok || got.Verdict != want {
			t.Errorf("in %q: got %+v, want %v", cwd, got, want)
		}
	}
}
