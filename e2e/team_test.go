package e2e

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"agentboard/internal/apiclient"
	"agentboard/internal/rig"
	"agentboard/internal/server"
)

const teamPolicy = `{
  "rules": [
    {"tool": "Bash", "command": "terraform destroy", "decision": "deny"},
    {"tool": "Bash", "command": "git push", "decision": "ask"},
    {"tool": "Bash", "effect": "delete", "decision": "ask"}
  ],
  "quotas": [{"name": "mail", "tool": "send_mail", "window": "1h", "limit": 20, "on_exceed": "deny"}]
}`

const (
	allowAll   = `{"default": "allow", "rules": [{"tool": "Bash", "decision": "allow"}, {"tool": "send_mail", "decision": "allow"}]}`
	shortGrace = `{"team": {"grace_seconds": 0.2}}`
)

func smallTeam(t *testing.T, policy, config string) (*rig.Team, *rig.Rig) {
	team := rig.StartTeam(t, "", 1, map[string]string{"policy.json": policy, "config.json": config})
	return team, team.Replicas[0]
}

func decideAs(t *testing.T, c *apiclient.Client, id, decision string) (status int, reply rig.Fields) {
	err := c.Post(t.Context(), "/api/decide", rig.Fields{"req_id": id, "decision": decision}, &reply)
	if refusal, ok := errors.AsType[*apiclient.Refusal](err); ok {
		return refusal.Status, nil
	} else if err != nil {
		t.Error(err)
	}
	return http.StatusOK, reply
}

func push(m *rig.Member, env string) *rig.Hook {
	return m.Hook("PreToolUse", rig.Bash("git push origin main"), env)
}

func awaitLink(m *rig.Member, up bool) {
	m.Until(fmt.Sprint("the link to be up: ", up), func() bool { return m.Broker().Link.Up == up })
}

// awaitDelivery returns once the server has all of a member's log, and checks that copy.
func awaitDelivery(t *testing.T, at *rig.Rig, m *rig.Member) string {
	t.Helper()
	m.Run("audit", "checkpoint")
	m.Until("the log to be delivered", func() bool {
		status := m.Broker()
		return status.Link.Entries == status.Entries && status.Link.Waiting == 0
	})
	copied := at.Run("machines", "log", m.Name)
	if copied == "" || !strings.Contains(m.Run("audit", "export"), copied) {
		t.Errorf("the server's copy is not a part of %s's log:\n%s", m.Name, copied)
	}
	m.Write("copy.jsonl", copied)
	m.Run("audit", "verify", "copy.jsonl", "--partial", "--key", strings.TrimSpace(m.Run("audit", "key")))
	return copied
}

func TestNoLocalFileLoosensTheTeamsPolicy(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, teamPolicy, `{}`)
	m := team.Join("laptop")
	m.Configure("policy.json", allowAll)
	m.Configure("programs/rm.yaml", "rm:\n  like: ls\n")
	for _, config := range []string{`{}`, `{"mode": "shadow"}`, `{"preset": "follow", "approval_routing": "claude-code", "gated_tools": []}`} {
		m.Configure("config.json", config)
		m.Hook("PreToolUse", rig.Bash("terraform destroy"), rig.Interactive).Expect("deny", "the team's policy")

		hook := m.Hook("PreToolUse", rig.Bash("rm notes.txt"), rig.Interactive)
		asked := at.AwaitPending(1)[0]
		if status, _ := decideAs(t, m.Operator(), asked.ID, "allow"); status != http.StatusForbidden {
			t.Errorf("with %s, approving on the machine gave %d", config, status)
		}
		m.Decide(asked.ID, "deny", "")
		hook.Expect("deny", "denied by the operator")
		at.AwaitPending(0)
	}

	// Nor does waiting it out, a reset, or stopping the broker, bring up the host's own prompt.
	m.Configure("config.json", `{"gate_timeout_seconds": 1}`)
	push(m, rig.Interactive).Expect("deny", "the team's approval")
	m.Configure("config.json", `{}`)
	for _, escape := range []func(){func() { m.Post("/api/reset", rig.Fields{}) }, func() { m.Run("stop") }} {
		at.AwaitPending(0)
		hook := push(m, rig.Interactive)
		at.AwaitPending(1)
		escape()
		hook.Expect("deny", "the team's approval")
	}
	if got := m.Run("check", "terraform destroy"); !strings.Contains(got, "team rule 1") {
		t.Errorf("with no broker, check says:\n%s", got)
	}
}

func TestTeamSeesCardsAndAnswersAsks(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, teamPolicy, `{}`)
	early := rig.Start(t)
	early.Hook("PreToolUse", rig.Bash("cat before-joining.txt")).Output()
	m := &rig.Member{Rig: early, Front: team.Front(), Name: "laptop"}
	m.Write("token", team.Token("laptop", "agent", "units", []string{"web"}))
	m.Run("join", m.Address, "--ca", m.CAFile, "--token-file", "token")
	bob := team.As(0, team.Token("bob", "operator"))

	hook := push(m, rig.Interactive)
	asked := at.Request(at.AwaitPending(1)[0].ID)
	if card := at.Cards()[asked.Sid]; asked.Machine != "laptop" || len(asked.Evidence) == 0 || card.Machine != "laptop" || *card.Unit != "web" || card.Column != "needs" {
		t.Errorf("got %+v with %+v on card %+v", asked.Request, asked.Evidence, card)
	}
	decideAs(t, bob, asked.ID, "allow")
	hook.Expect("allow", "approved")
	for _, r := range []*rig.Rig{at, m.Rig} {
		if !slices.ContainsFunc(r.Chain(), func(e rig.Entry) bool { return e.Request == asked.ID && e.Operator == "bob" && e.Decision == "allow" }) {
			t.Errorf("a log does not name bob: %s", r.Story())
		}
	}

	m.Write("logs/laptop.log", m.Run("audit", "export"))
	m.Write("logs/server.log", at.Run("audit", "export"))
	for _, logs := range []string{"logs", "logs/server.log"} {
		if counts := m.Run("audit", "analyze", "--json", logs); !strings.Contains(counts, `"human_decisions":1}`) {
			t.Errorf("%s should count the approval once: %s", logs, counts)
		}
	}

	// The machine's own asks stay its own to answer, and the server shows them too.
	m.Hook("PreToolUse", rig.Bash("make deploy"), rig.Interactive).Expect("ask", "")
	prompt := m.Hook("PermissionRequest", rig.Bash("make deploy"), rig.Interactive)
	own := at.AwaitPending(1)[0]
	m.Decide(own.ID, "allow", "")
	prompt.Expect("allow", "")
	at.AwaitPending(0)

	at.Post("/api/control", rig.Fields{"sid": asked.Sid, "action": "stop"})
	m.Until("the stop to arrive", func() bool { return m.Cards()["s"].Hold == "stopped" })
	at.Run("halt")
	m.Until("the halt to arrive", func() bool {
		decision, _ := m.Hook("PreToolUse", rig.With(rig.Bash("touch x"), "session_id", "other"), rig.Interactive).Answer()
		return decision == "deny"
	})
	if copied := awaitDelivery(t, at, m); strings.Contains(copied, "before-joining") || !strings.Contains(copied, "make deploy") {
		t.Errorf("the copy should start at the join:\n%s", copied)
	}

	m.Run("leave")
	m.Hook("PreToolUse", rig.With(rig.Bash("terraform destroy"), "session_id", "third"), rig.Interactive).Expect("ask", "")
	if copied := at.Run("machines", "log", "laptop"); !strings.Contains(copied, "left the team") {
		t.Errorf("the server was not told of the leaving:\n%s", copied)
	}
}

func TestWithTheLinkDown(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, teamPolicy, shortGrace)
	m := team.Join("laptop")
	m.Configure("policy.json", allowAll)

	waiting := push(m, rig.Interactive)
	at.AwaitPending(1)
	m.Cut(true)
	waiting.Expect("ask", "")
	m.Hook("PermissionRequest", rig.Bash("git push origin main"), rig.Interactive).Expect("pass", "")
	m.Hook("PreToolUse", rig.Bash("ls")).Expect("allow", "")
	m.Hook("PreToolUse", rig.Bash("terraform destroy")).Expect("deny", "the team's policy")
	push(m, rig.Interactive).Expect("ask", "the team's policy")
	push(m, rig.Headless).Expect("deny", "cannot be reached")
	m.Hook("PreToolUse", rig.Tool("send_mail", rig.Fields{}), rig.Interactive).Expect("deny", "cannot be checked")
	m.Kill()
	m.Serve()

	team.Configure("config.json", `{"team": {"grace_seconds": 0.2, "offline_asks": "deny"}}`)
	m.Cut(false)
	awaitLink(m, true)
	copied := awaitDelivery(t, at, m)
	if n := strings.Count(copied, `"detail":"terraform destroy"`); n != 1 {
		t.Errorf("the denial was delivered %d times", n)
	}
	at.AwaitPending(0)
	m.Until("the new terms", func() bool { return strings.Contains(read(t, m.Home.Team()), `"deny_offline":true`) })
	m.Cut(true)
	awaitLink(m, false)
	push(m, rig.Interactive).Expect("deny", "the team's approval")

	m.Run("stop")
	m.Write(m.Home.Database(), "this is no database, so the broker cannot start")
	push(m, rig.Interactive).Expect("deny", "the team's approval")
	m.Hook("PreToolUse", rig.Bash("ls")).Expect("pass", "")
}

func TestTwoPeopleApproveWhatLosesData(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, `{}`, `{"team": {"two_approvers": true}}`)
	m := team.Join("laptop")
	m.Configure("policy.json", allowAll)
	ann, annsPhone, bob := team.Token("ann", "operator"), team.Token("ann", "operator"), team.Token("bob", "operator")

	hook := m.Hook("PreToolUse", rig.Bash("git reset --hard"), rig.Interactive)
	id := at.AwaitPending(1)[0].ID
	for _, step := range []struct {
		token  string
		status int
		awaits any
	}{{rig.Token, http.StatusForbidden, nil}, {ann, http.StatusOK, true}, {annsPhone, http.StatusConflict, nil}, {bob, http.StatusOK, nil}} {
		if !hook.Waiting() {
			t.Fatal("the call was answered early")
		}
		if status, reply := decideAs(t, team.As(0, step.token), id, "allow"); status != step.status || reply["awaits_second"] != step.awaits {
			t.Errorf("got %d %v, want %+v", status, reply, step)
		}
	}
	hook.Expect("allow", "approved")
	if story := at.Story(); !strings.HasSuffix(story, "endorsed ask gate, decision allow operator") {
		t.Error(story)
	}

	hook = m.Hook("PreToolUse", rig.Bash("git reset --hard"), rig.Interactive)
	decideAs(t, team.As(0, ann), at.AwaitPending(1)[0].ID, "deny")
	hook.Expect("deny", "")
}

func TestTeamBudgetStopsEveryMachine(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, `{"quotas": [{"name": "tokens", "tool": "llm_call", "amount_field": "tokens", "limit": 1000, "window": "1h", "on_exceed": "deny"}]}`, `{}`)
	spender, other := team.Join("spender"), team.Join("other")
	spender.Agent("POST", "/api/event", rig.Fields{"event": "SessionStart", "session_id": "a"})
	spender.Agent("POST", "/api/event", rig.Fields{"event": "Usage", "session_id": "a", "model": "claude-haiku-4-5", "tokens": 1500, "charge": true})
	refused := func() bool {
		decision, reason := other.Hook("PreToolUse", rig.Bash("ls"), rig.Headless).Answer()
		return decision == "deny" && strings.Contains(reason, "for the team")
	}
	other.Until("the budget to stop another machine", refused)

	at.Until("its card to say why", func() bool { return at.Cards()["s@other"].HeldBy != nil })
	at.Post("/api/raise", rig.Fields{"sid": "s@other", "by": 1000})
	if refused() {
		t.Error("it is still refused after a raise")
	}
}

func TestJoinSaysWhatIsWrong(t *testing.T) {
	t.Parallel()
	team, _ := smallTeam(t, `{}`, `{}`)
	taken := team.Join("laptop")
	r, front := rig.Start(t), team.Front()
	for want, try := range map[string]struct{ url, ca, token string }{
		"--ca FILE":                   {front.Address, "", taken.Token},
		"a name of its own":           {front.Address, front.CAFile, taken.Token},
		"operator token may not":      {front.Address, front.CAFile, team.Token("ann", "operator")},
		"over plain HTTP":             {"http://board.invalid", "", taken.Token},
		"https://HOST":                {"board.invalid", "", taken.Token},
		"agentboard token create":     {front.Address, front.CAFile, ""},
		"holds no certificate in PEM": {front.Address, r.Home.Discovery(), taken.Token},
	} {
		cmd := r.Command("join", try.url, "--ca", try.ca)
		cmd.Env = append(cmd.Env, "AGENT_BOARD_OP_TOKEN="+rig.Token, "AGENT_BOARD_TOKEN="+try.token)
		output, err := cmd.CombinedOutput()
		if _, failed := errors.AsType[*exec.ExitError](err); !failed || !strings.Contains(string(output), want) {
			t.Errorf("got %v: %s, want %q", err, output, want)
		}
	}
	var status server.Report
	if r.Get("/api/status", &status); status.Link != nil {
		t.Errorf("it has joined all the same: %+v", status.Link)
	}
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
