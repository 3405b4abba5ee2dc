package policy

import (
	"fmt"
	"strings"
	"testing"

	"agentboard/internal/call"
)

func TestCommandSelector(t *testing.T) {
	for _, tc := range []struct{ decision, selector, line, want string }{
		{"allow", "npm run test:*", "npm run test:unit -- -v", "allow"},
		{"allow", "npm run test:*", "npm run", unmatched},
		{"allow", "npm run test:*", "npm run test:$x", unmatched},
		{"allow", "npm run *", "npm run $x", "allow"},
		{"allow", "make", "makefile", unmatched},
		{"allow", "make", "./make", unmatched},
		{"allow", "git push --dry-run", "git push origin --dry-run", unmatched},

		{"deny", "git push --force", "git push origin main --force", "deny"},
		{"deny", "git push --force", "git push --force=yes", "deny"},
		{"deny", "git push --force", "git push --force-with-lease", unmatched},
		{"deny", "git push --force", "git fetch --force", unmatched},
		{"deny", "git push -f", "git push -uf origin", "deny"},
		{"deny", "git push -f", "git push --follow-tags", unmatched},
		{"deny", "git push", "git commit -m push", unmatched},
		{"deny", "git push origin main", "git push -q origin main", "deny"},
		{"deny", "rm -rf", "/opt/bin/rm -f x -r", "deny"},
		{"deny", "rm -rf", "rm -f x", unmatched},
		{"deny", "find -delete", "find . -depth -ls", unmatched},
		{"deny", "kubectl delete namespace", "kubectl delete -n x namespace y", "deny"},
		{"deny", "kubectl delete namespace", "kubectl delete pod namespace", unmatched},
		{"deny", "kubectl delete --context prod*", "kubectl delete pod x --context=prod-eu", "deny"},
		{"deny", "kubectl delete --context prod*", "kubectl delete pod x --context dev", unmatched},

		{"deny", "git push --force", "git push $flags", "ask"},
		{"deny", "git push --force", `git push origin "feature/$x"`, unmatched},
		{"deny", "git push", "git $verb", "ask"},
		{"deny", "git push", "$tool push", "ask"},
		{"deny", "git push", "$HOME/bin/lint", unmatched},
		{"deny", "git commit --no-verify", `git commit -m "$message"`, unmatched},
		{"deny", "git commit --no-verify", `git commit --message=$message`, unmatched},
		{"deny", "kubectl delete --context prod*", `kubectl delete x --context "$where"`, "ask"},
	} {
		c, part := shell(tc.line)
		p := withRules(t, fmt.Sprintf(`{"command": ["other", %q], "decision": %q}`, tc.selector, tc.decision))
		if got := outcome(p, c, part); got != tc.want {
			t.Errorf("%s %q on %q: got %s, want %s", tc.decision, tc.selector, tc.line, got, tc.want)
		}
	}
}

func TestCommandsThatWordsDoNotShow(t *testing.T) {
	p := withRules(t, `{"command": ["sudo", "uv run"], "decision": "deny"}, {"tool": "*", "decision": "allow"}`)
	for wrappers, want := range map[string]string{"sudo": "deny", "nice,sudo": "deny", "uv run": "deny", "nice": "allow"} {
		c, part := shell("ls sudo")
		part.Wrappers = strings.Split(wrappers, ",")
		if got := outcome(p, c, part); got != want {
			t.Errorf("%s: got %s, want %s", wrappers, got, want)
		}
	}
	c, _ := shell("sudo 'unclosed")
	if got := outcome(p, c, call.Part{Effects: call.Unknown}); got != "ask" {
		t.Errorf("a line that was not parsed got %s", got)
	}
	if got := outcome(p, call.Call{Tool: "mcp__a__b"}, call.Part{Effects: call.Unknown}); got != "allow" {
		t.Errorf("a call that is no command got %s", got)
	}
}
