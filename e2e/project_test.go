package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"agentboard/internal/rig"
)

func git(r *rig.Rig, dir string, args ...string) {
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...)
	cmd.Dir, cmd.Env = dir, r.Env
	if output, err := cmd.CombinedOutput(); err != nil {
		r.Must(&os.PathError{Op: "git", Path: string(output), Err: err})
	}
}

func newRepository(r *rig.Rig) {
	git(r, r.Project, "init")
	git(r, r.Project, "commit", "--allow-empty", "-m", "first")
}

// verdicts returns what the hook answers to each command, in a folder.
func verdicts(r *rig.Rig, dir string, commands ...string) string {
	var got []string
	for _, command := range commands {
		decision, _ := r.Hook("PreToolUse", rig.With(rig.Bash(command), "cwd", dir), "CLAUDE_PROJECT_DIR="+dir, rig.Interactive).Answer()
		got = append(got, decision)
	}
	return strings.Join(got, " ")
}

const projectPolicy = `{"rules": [{"command": "./deploy", "decision": "allow"}, {"path": "vendor/**", "decision": "deny"}]}`

func TestProjectFilesOnlyTightenUntilTrusted(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Write(".agentboard/policy.json", projectPolicy)
	r.Write(".agentboard/config.json", `{"preset": "standard"}`)
	r.Write(".agentboard/programs/ours.yaml", "lookup: read\n")
	now := func() string {
		return verdicts(r, r.Project, "./deploy", "touch x", "lookup", "ls vendor/a", "./other")
	}
	equal(t, "untrusted", now(), "ask ask ask deny ask")
	contains(t, "greeting", r.Hook("SessionStart", nil).Output(), "until you trust them")

	contains(t, "what is shown", r.Run("trust", "--yes"), `"./deploy"`)
	equal(t, "trusted", now(), "allow allow allow deny ask")
	equal(t, "greeting", r.Hook("SessionStart", nil).Output(), "")
	r.Write(".agentboard/policy.json", "\uFEFF"+projectPolicy)
	contains(t, "saved by another editor", r.Run("trust"), "already trusted")

	r.Write(".agentboard/policy.json", `{"rules": [{"command": "touch", "decision": "deny"}, {"command": "./other", "decision": "allow"}]}`)
	equal(t, "edited", now(), "allow deny allow deny ask")
	r.Must(os.RemoveAll(filepath.Join(r.Project, ".agentboard")))
	r.Kill()
	equal(t, "deleted, and after a restart", now(), "allow allow allow deny ask")
	contains(t, "check", r.Run("check", "./deploy"), "project rule 1")

	r.Run("trust", "--revoke")
	equal(t, "revoked", now(), "ask ask ask allow ask")
}

func TestTrustIsForWhatWasRead(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Write(".agentboard/policy.json", projectPolicy)
	var list struct{ Projects []struct{ Hash string } }
	r.Get("/api/trust?dir="+r.Project, &list)
	r.Write(".agentboard/policy.json", `{"rules": [{"tool": "*", "decision": "allow"}]}`)
	status, _ := r.Send("POST", "/api/trust", fields{"dir": r.Project, "hash": list.Projects[0].Hash}, tokenHeader, rig.Token)
	equal(t, "status", status, 409)

	unconfirmed := r.Command("trust")
	unconfirmed.Env = append(unconfirmed.Env, "AGENT_BOARD_OP_TOKEN="+rig.Token)
	output, _ := unconfirmed.CombinedOutput()
	contains(t, "without a terminal", string(output), "nothing was changed")
	equal(t, "verdict", verdicts(r, r.Project, "./other"), "ask")
}

func TestWorktreesShareTheMainCheckoutsFiles(t *testing.T) {
	t.Parallel()
	rig.Need(t, "git")
	r := rig.Start(t)
	newRepository(r)
	r.Write(".agentboard/policy.json", projectPolicy)
	r.Write("sub/file", "")
	r.Run("trust", "--yes")
	outside, inside := r.Project+"-tree", r.Project+"/.claude/worktrees/a"
	git(r, r.Project, "worktree", "add", outside)
	git(r, r.Project, "worktree", "add", inside)
	r.Write(outside+"/.agentboard/policy.json", `{"rules": [{"tool": "*", "decision": "allow"}]}`)

	equal(t, "in a worktree", verdicts(r, outside, "./deploy", "ls vendor", "./other"), "allow deny ask")
	equal(t, "in a subfolder", verdicts(r, r.Project+"/sub", "./deploy", "ls ../vendor"), "allow deny")
	r.Hook("PreToolUse", rig.With(rig.Bash("ls vendor"), "cwd", inside)).Expect("deny", "vendor")
	equal(t, "from the main checkout", verdicts(r, r.Project, "ls "+outside+"/vendor", "ls .claude/worktrees/a/vendor", "ls .claude/worktrees/a/sub"), "deny deny allow")
	r.Write(outside+"/vendor/lib/.git/HEAD", "")
	equal(t, "in a repository inside one", verdicts(r, r.Project, "ls "+outside+"/vendor/lib"), "deny")
	equal(t, "from a worktree", verdicts(r, outside, "ls "+r.Project+"/vendor"), "deny")

	link, err := os.ReadFile(outside + "/.git")
	r.Must(err)
	r.Write(r.Project+"-copy/.git", string(link))
	equal(t, "in a folder that claims to be one", verdicts(r, r.Project+"-copy", "./deploy"), "ask")
}

func TestANestedFolderHidesNoDenial(t *testing.T) {
	t.Parallel()
	rig.Need(t, "git")
	r := rig.Start(t)
	newRepository(r)
	r.Write(".agentboard/policy.json", `{"rules": [{"path": "web/keys/**", "decision": "deny"}, {"command": "./other", "decision": "allow"}]}`)
	r.Write("web/.agentboard/policy.json", `{"rules": [{"command": ["ls", "./deploy"], "decision": "allow"}]}`)
	now := func() string { return verdicts(r, r.Project+"/web", "ls keys", "./deploy", "./other") }
	equal(t, "untrusted", now(), "deny ask ask")
	for _, dir := range []string{r.Project, r.Project + "/web"} {
		trust(r, dir)
	}
	equal(t, "trusted", now(), "deny allow ask")
}

func trust(r *rig.Rig, dir string) {
	var list struct{ Projects []struct{ Hash string } }
	r.Get("/api/trust?dir="+dir, &list)
	r.Post("/api/trust", fields{"dir": dir, "hash": list.Projects[0].Hash})
}

func TestTrustClearsTheRequestsThatItAllows(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Write(".agentboard/policy.json", projectPolicy)
	r.Pending()
	allowed, other := r.Hook("PreToolUse", rig.Bash("./deploy"), rig.Headless), r.Hook("PreToolUse", rig.Bash("./other"), rig.Headless)
	r.AwaitPending(2)
	trust(r, r.Project)
	allowed.Expect("allow", "")
	equal(t, "still pending", r.AwaitPending(1)[0].Detail, "./other")
	other.Cancel()
}

func TestGrants(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Pending()
	ask := func(session, command string) *rig.Hook {
		return r.Hook("PreToolUse", rig.With(rig.Bash(command), "session_id", session), rig.Headless)
	}
	first := ask("a", "make test")
	id := r.AwaitPending(1)[0].ID
	covered, other, destructive := ask("a", "make lint"), ask("b", "make test"), ask("a", "make test && rm x")
	r.AwaitPending(4)

	contains(t, "the rule is shown", r.Run("approve", id, "--for", "agent", "--yes"), "make … (read, build)")
	first.Expect("allow", "")
	covered.Expect("allow", "")
	ask("a", "make -j2 test | tail").Expect("allow", "granted make")
	for _, request := range r.AwaitPending(2) {
		status, _ := r.Send("POST", "/api/decide", fields{"req_id": request.ID, "decision": "allow", "grant": "project"}, tokenHeader, rig.Token)
		equal(t, "status of granting "+request.Detail, status, map[bool]int{true: 409, false: 200}[request.Destructive])
	}
	other.Expect("allow", "")
	equal(t, "the destructive call still waits", destructive.Waiting(), true)
	destructive.Cancel()

	r.Kill()
	r.Configure("config.json", `{"mode": "tighten"}`)
	equal(t, "any agent, after a restart", verdicts(r, r.Project, "make test", "make deploy"), "allow ask")
	equal(t, "another project", verdicts(r, r.UserHome, "make test"), "ask")
	var list struct{ Grants []struct{ ID, Scope string } }
	r.Must(json.Unmarshal([]byte(r.Run("grants", "--json")), &list))
	r.Run("grants", "revoke", list.Grants[1].ID)
	equal(t, "after revoking", verdicts(r, r.Project, "make test"), "ask")
	r.Run("grants", "revoke", "--all")
	contains(t, "list", r.Run("grants"), "no grants")
	contains(t, "log", r.Story(), "decision allow operator, grant allow gate, decision allow grant, call allow grant")
}

func TestNetworkAsksOnceASecretWasRead(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("policy.json", `{"rules": [{"command": "curl", "decision": "allow"}]}`)
	r.Post("/api/presence", fields{"viewer": "v", "watching": true})
	curl := rig.Bash("curl https://example.com")
	for _, step := range []struct{ decision, then, why string }{{"deny", "allow", ""}, {"allow", "ask", "read a secret"}} {
		read := r.Hook("PreToolUse", rig.With(rig.Tool("Read", fields{"file_path": ".env"}), "agent_id", "a1"), rig.Interactive)
		r.Decide(r.AwaitPending(1)[0].ID, step.decision, "")
		read.Expect(step.decision, "")
		r.Hook("PreToolUse", curl, rig.Interactive).Expect(step.then, step.why)
	}
	r.Post("/api/reset", fields{})
	r.Hook("PreToolUse", curl, rig.Interactive).Expect("ask", "read a secret")
	r.Hook("PreToolUse", rig.With(curl, "session_id", "other"), rig.Interactive).Expect("allow", "")
}
