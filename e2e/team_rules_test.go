package e2e

import (
	"context"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"agentboard/internal/rig"
)

const twoApprovers = `{"team": {"two_approvers": true}}`

// failing runs a command that must fail, and returns what it printed.
func failing(t *testing.T, r *rig.Rig, env []string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 15*time.Second) // for a server that starts after all
	defer cancel()
	like := r.Command(args...)
	cmd := exec.CommandContext(ctx, like.Path, args...)
	cmd.Dir, cmd.SysProcAttr, cmd.Env = like.Dir, like.SysProcAttr, append(append(like.Env, "AGENT_BOARD_OP_TOKEN="+rig.Token), env...)
	output, err := cmd.CombinedOutput()
	if err == nil || ctx.Err() != nil {
		t.Errorf("agentboard %s did not fail: %s", args[0], output)
	}
	return string(output)
}

func mentions(t *testing.T, what, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		contains(t, what, got, part)
	}
}

func awaitTerms(t *testing.T, m *rig.Member, part string) {
	t.Helper()
	m.Until("terms with "+part, func() bool { return strings.Contains(read(t, m.Home.Team()), part) })
}

func TestTeamServerDoesNotStartWithoutItsRules(t *testing.T) {
	t.Parallel()
	asTeam := []string{"AGENT_BOARD_TEAM=1"}
	for name, content := range map[string]string{"config.json": `{"team": {"two_approvers": true, "offline_asks": "refuse"}}`, "policy.json": `{"rules": [`} {
		r := rig.New(t)
		r.Configure(name, content)
		mentions(t, "a broken "+name, failing(t, r, asTeam, "serve"), "without the team's rules", name+":1:")
	}

	team, at := smallTeam(t, teamPolicy, twoApprovers)
	m := team.Join("laptop")
	m.Configure("policy.json", allowAll)
	at.Must(os.Remove(filepath.Join(string(at.Home), "policy.json")))
	mentions(t, "status", at.Run("status"), "rules in policy.json, which this home lacks")
	at.Run("halt")
	awaitTerms(t, m, `"halted":true`)
	m.Hook("PreToolUse", rig.Bash("ls")).Expect("allow", "")
	mentions(t, "the machine's terms", read(t, m.Home.Team()), "terraform destroy")

	at.Run("stop")
	at.Must(os.Remove(filepath.Join(string(at.Home), "config.json")))
	mentions(t, "a server with no files", failing(t, at, asTeam, "serve"), "config.json and policy.json", "copy the team's files", "{}")
	team.Configure("config.json", `{}`)
	team.Configure("policy.json", `{}`)
	team.Serve(0)
	mentions(t, "its log", at.Run("audit", "export"), "the team's rules have changed: config.json, policy.json")
}

func TestBrokenTeamFileLoosensNothing(t *testing.T) {
	t.Parallel()
	team := rig.StartTeam(t, "", 1, map[string]string{"policy.json": teamPolicy})
	at, m := team.Replicas[0], team.Join("laptop")
	m.Configure("policy.json", allowAll)

	// The policy has a last good version, and the settings have none.
	team.Configure("policy.json", `{"rules": [`)
	team.Configure("config.json", `{"team": {"asks": "some"}}`)
	awaitTerms(t, m, `"unreliable":true`)
	m.Hook("PreToolUse", rig.Bash("terraform destroy"), rig.Interactive).Expect("deny", "the team's policy")
	m.Hook("PreToolUse", rig.Bash("ls")).Expect("allow", "")
	equal(t, "an old client's use", m.Agent("POST", "/api/account", rig.Fields{"tool_name": "deploy"})["decision"], "ask")
	hook := m.Hook("PreToolUse", rig.Bash("touch x"), rig.Interactive)
	asked := at.AwaitPending(1)[0]
	mentions(t, "why it asks", asked.Reason, "a file on the team's server is broken")
	at.Decide(asked.ID, "allow", "")
	hook.Expect("allow", "approved")

	team.Configure("policy.json", `{"rules": [{"tool": "Bash", "command": "mended", "decision": "deny"}]}`)
	team.Configure("config.json", `{}`)
	awaitTerms(t, m, "mended")
	m.Hook("PreToolUse", rig.Bash("touch x"), rig.Interactive).Expect("allow", "")
}

func TestTeamRequestKeepsNeedingTwo(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, `{}`, twoApprovers)
	m := team.Join("laptop")
	hook := m.Hook("PreToolUse", rig.Bash("git reset --hard"), rig.Interactive)
	id := at.AwaitPending(1)[0].ID
	team.Configure("config.json", `{}`)
	awaitTerms(t, m, `"two_approvers":false`)
	_, reply := decideAs(t, team.As(0, team.Token("ann", "operator")), id, "allow")
	equal(t, "the first approval awaits a second", reply["awaits_second"], true)
	mentions(t, "the list", at.Run("pending"), "[1 of 2]")
	decideAs(t, team.As(0, team.Token("bob", "operator")), id, "allow")
	hook.Expect("allow", "approved")
}

func TestEveryAskCanBeTheTeams(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, `{"rules": [{"tool": "ExitPlanMode", "decision": "ask"}, {"tool": "AskUserQuestion", "decision": "deny"}]}`, `{"team": {"asks": "all", "grace_seconds": 0.2}}`)
	m := team.Join("laptop")
	hook := m.Hook("PreToolUse", rig.Bash("make deploy"), rig.Interactive)
	id := at.AwaitPending(1)[0].ID
	status, _ := decideAs(t, m.Operator(), id, "allow")
	equal(t, "approving on the machine", status, http.StatusForbidden)
	at.Decide(id, "allow", "")
	hook.Expect("allow", "approved")

	// A question to the person at the host stays theirs, unless it is denied.
	m.Hook("PreToolUse", rig.Tool("ExitPlanMode", rig.Fields{}), rig.Interactive).Expect("ask", "")
	m.Hook("PreToolUse", rig.Tool("AskUserQuestion", rig.Fields{}), rig.Interactive).Expect("deny", "the team's policy")

	hook = m.Hook("PreToolUse", rig.Bash("make deploy"), rig.Interactive)
	at.AwaitPending(1)
	m.Cut(true)
	hook.Expect("ask", "the team's server cannot be reached")
	if _, reason := hook.Answer(); strings.Contains(reason, "team's board") {
		t.Errorf("the host's own prompt says: %s", reason)
	}
}

func TestNoProgramDescriptionLiftsATeamsReadRole(t *testing.T) {
	t.Parallel()
	team, _ := smallTeam(t, `{}`, `{}`)
	m := team.Join("reader", "role", "read")
	m.Configure("programs/touch.yaml", "touch:\n  like: ls\n")
	m.Hook("PreToolUse", rig.Bash("touch x"), rig.Interactive).Expect("deny", "read-only")
	m.Hook("PreToolUse", rig.Bash("ls"), rig.Interactive).Expect("allow", "")
}

func TestNothingRunsDuringATeamsHalt(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, teamPolicy, `{"team": {"grace_seconds": 120}}`)
	m := team.Join("laptop")
	m.Refuse.Store(new(func(path string, _ []byte) int {
		return map[string]int{"/api/team/report": http.StatusBadGateway}[path]
	}))
	teams, own := push(m, rig.Interactive), m.Ask("client", "deploy", rig.Fields{})
	m.AwaitPending(2)
	at.Run("halt")
	awaitTerms(t, m, `"halted":true`)
	m.Decide(own, "allow", "")
	equal(t, "the machine's own approval", m.Poll(own), "pending")

	m.Refuse.Store(nil)
	teams.Expect("deny", "switched off all side effects")
	at.AwaitPending(0)
}

func TestTeamsHoldIsNotLiftedOnTheMachine(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, `{}`, `{}`)
	m := team.Join("laptop")
	m.Configure("policy.json", allowAll)
	m.Hook("PreToolUse", rig.Bash("ls")).Output()
	m.Hook("PreToolUse", rig.With(rig.Bash("ls"), "agent_id", "child")).Output()
	at.Until("the cards", func() bool { return len(at.Cards()) == 2 })
	at.Post("/api/control", rig.Fields{"sid": "s@laptop", "action": "stop"})
	m.Until("the stop to arrive", func() bool { return m.Cards()["s"].Hold == "stopped" })

	for sid := range m.Cards() {
		status, reply := m.Send("POST", "/api/control", rig.Fields{"sid": sid, "action": "resume"}, "X-Operator-Token", rig.Token)
		if status != http.StatusForbidden || !strings.Contains(reply, "can only be resumed there") {
			t.Errorf("resuming %s on the machine gave %d %s", sid, status, reply)
		}
	}
	m.Post("/api/reset", rig.Fields{})
	m.Hook("PreToolUse", rig.Bash("touch x")).Expect("deny", "stopped")

	at.Post("/api/control", rig.Fields{"sid": "s@laptop", "action": "resume"})
	m.Until("the resume to arrive", func() bool { return m.Cards()["s"].Hold == "" })
	m.Post("/api/control", rig.Fields{"sid": "s", "action": "pause"})
	m.Post("/api/control", rig.Fields{"sid": "s", "action": "resume"})
	m.Hook("PreToolUse", rig.Bash("touch x")).Expect("allow", "")
}

func TestTeamQuotaHoldsAtEveryDoor(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, `{"quotas": [
	  {"name": "mail", "tool": "send_mail", "window": "1h", "limit": 2, "on_exceed": "ask"},
	  {"name": "reads", "tool": "Read", "window": "1h", "limit": 2, "on_exceed": "deny"}]}`, shortGrace)
	m := team.Join("laptop")
	m.Configure("policy.json", allowAll)
	mail := func() *rig.Hook { return m.Hook("PreToolUse", rig.Tool("send_mail", rig.Fields{}), rig.Interactive) }
	mail().Expect("allow", "")
	equal(t, "an old client's use", m.Agent("POST", "/api/account", rig.Fields{"tool_name": "send_mail"})["decision"], "allow")
	equal(t, "and its next", m.Agent("POST", "/api/account", rig.Fields{"tool_name": "send_mail"})["decision"], "ask")

	hook, request := mail(), m.Ask("client", "send_mail", rig.Fields{})
	for _, asked := range at.AwaitPending(2) {
		if status, _ := decideAs(t, m.Operator(), asked.ID, "allow"); status != http.StatusForbidden {
			t.Fatalf("approving %s on the machine gave %d", asked.Sid, status)
		}
		at.Decide(asked.ID, "allow", "")
	}
	hook.Expect("allow", "approved")
	m.Until("the old client's approval", func() bool { return m.Poll(request) == "allow" })

	// A read with the link down is counted later, and once, though the first reply is lost.
	readFile := func() string {
		decision, _ := m.Hook("PreToolUse", rig.Tool("Read", rig.Fields{"file_path": "notes.txt"})).Answer()
		return decision
	}
	m.Cut(true)
	awaitLink(m, false)
	equal(t, "a read with the link down", readFile(), "pass")
	loseOneReply(m, "/api/team/report")
	m.Cut(false)
	awaitDelivery(t, at, m)
	awaitLink(m, true)
	equal(t, "the second and third", readFile()+" "+readFile(), "pass deny")
}
