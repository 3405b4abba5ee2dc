package e2e

import (
	"bytes"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"agentboard/internal/rig"
)

// joinWith returns the arguments with which a member joins again.
func joinWith(m *rig.Member, token string, more ...string) []string {
	m.Write("token", token)
	return append([]string{"join", m.Address, "--ca", m.CAFile, "--token-file", "token"}, more...)
}

func awaitCard(at *rig.Rig, sid, state string) {
	at.Until(sid+" to be "+state, func() bool { return at.Cards()[sid].State == state })
}

func loseOneReply(m *rig.Member, route string) {
	var lost atomic.Bool
	m.LoseReply.Store(new(func(path string) bool { return path == route && !lost.Swap(true) }))
}

// copyHome replaces one home with a copy of another, whose broker is stopped.
func copyHome(t *testing.T, to, from string) {
	t.Helper()
	if err := os.RemoveAll(to); err != nil {
		t.Fatal(err)
	} else if err := os.CopyFS(to, os.DirFS(from)); err != nil {
		t.Fatal(err)
	} else if err := os.Chmod(to, 0o700); err != nil {
		t.Fatal(err)
	}
}

func TestTeamAskThatCannotBeDeliveredBlocksNoOther(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, teamPolicy, `{"team": {"grace_seconds": 2}}`)
	m := team.Join("laptop")
	const limit = 8 << 10
	m.Refuse.Store(new(func(_ string, body []byte) int {
		if len(body) > limit {
			return http.StatusRequestEntityTooLarge
		} else if bytes.Contains(body, []byte("filtered")) && bytes.Contains(body, []byte(`"payload"`)) {
			return http.StatusForbidden
		}
		return 0
	}))
	own := m.Ask("client", "Write", rig.Fields{"file_path": "big.txt", "content": strings.Repeat("x", limit)})
	m.Hook("PreToolUse", rig.Tool("Bash", rig.Fields{"command": "git push", "description": strings.Repeat("x", limit)}), rig.Interactive).
		Expect("deny", "cannot be put to the team: the server answered 413")
	m.Hook("PreToolUse", rig.Bash("git push origin filtered"), rig.Interactive).Expect("deny", "the server answered 403")

	hook := push(m, rig.Interactive)
	at.Decide(at.AwaitPending(1)[0].ID, "allow", "")
	hook.Expect("allow", "approved")
	m.Decide(own, "allow", "")
	equal(t, "the machine's own ask", m.Poll(own), "allow")

	// The server drops one whose agent's id a client of its own has.
	if status, reply := at.Send("POST", "/api/event", rig.Fields{"event": "SessionStart", "session_id": "taken"}, "Authorization", "Bearer "+m.Token); status != http.StatusOK {
		t.Fatal(reply)
	}
	m.Hook("PreToolUse", rig.With(rig.Bash("git push"), "session_id", "taken"), rig.Interactive).Expect("deny", "a client of the server has its agent's id")

	for i := range 20 { // more entries than one message may hold
		m.Agent("POST", "/api/v1/gate", rig.Fields{"session_id": "client", "idempotency_key": fmt.Sprint(i), "tool_name": "Bash", "tool_input": rig.Fields{"command": "ls"}})
	}
	awaitDelivery(t, at, m)
}

func TestLeavingATeamAndJoiningAgain(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, `{}`, `{}`)
	m := team.Join("laptop")
	m.Hook("PreToolUse", rig.Bash("ls")).Output()
	m.Ask("client", "deploy", rig.Fields{})
	at.AwaitPending(1)
	awaitCard(at, "s@laptop", "working")
	mentions(t, "leave at another broker", failing(t, m.Rig, []string{"AGENT_BOARD_BROKER=" + at.URL()}, "leave"), "unset AGENT_BOARD_BROKER")

	m.Run("leave")
	mentions(t, "machines", at.Run("machines"), "left")
	mentions(t, "the server's log", at.Run("audit", "export"), "laptop has left")
	equal(t, "its card", at.Cards()["s@laptop"].State, "finished")
	equal(t, "its requests", len(at.Pending()), 0)
	m.Run(joinWith(m, m.Token)...) // nothing has happened meanwhile
	equal(t, "joins in the server's log", strings.Count(at.Run("audit", "export"), "laptop has joined"), 2)

	private := func(file string) {
		m.Run("leave")
		m.Hook("PreToolUse", rig.Bash("cat "+file)).Output()
		mentions(t, "joining again", failing(t, m.Rig, nil, joinWith(m, m.Token)...), "(entries: 1;", "--send-log", "a new name")
		mentions(t, "machines", at.Run("machines"), "left")
	}
	private("agreed.txt")
	m.Run(joinWith(m, m.Token, "--send-log")...)
	mentions(t, "the copy", awaitDelivery(t, at, m), "agreed.txt")

	private("private.txt")
	m.Name = "second"
	m.Run(joinWith(m, team.Token(m.Name, "agent"))...)
	if copies := awaitDelivery(t, at, m) + at.Run("machines", "log", "laptop"); strings.Contains(copies, "private.txt") {
		t.Errorf("the server has what was logged out of the team:\n%s", copies)
	}
	mentions(t, "going back to the old name", failing(t, m.Rig, nil, joinWith(m, m.Token)...), "--send-log")

	awaitCard(at, "s@second", "working")
	m.Run(joinWith(m, team.Token("third", "agent"))...)
	equal(t, "the card under the old name", at.Cards()["s@second"].State, "finished")
}

func TestTeamsRevokedMachineHearsNothingMore(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, teamPolicy, shortGrace)
	m := team.Join("laptop")
	m.Hook("PreToolUse", rig.Bash("ls")).Output()
	awaitCard(at, "s@laptop", "working")
	awaitDelivery(t, at, m)

	at.Run("token", "revoke", "laptop")
	mentions(t, "machines", at.Run("machines"), "revoked")
	equal(t, "its card", at.Cards()["s@laptop"].State, "finished")
	team.Configure("policy.json", `{"rules": [{"tool": "Bash", "command": "newer", "decision": "deny"}]}`)
	m.Until("the refusal", func() bool { return m.Broker().Link.Refused })
	if terms := read(t, m.Home.Team()); strings.Contains(terms, "newer") {
		t.Errorf("its open poll got new terms: %s", terms)
	}

	m.Refuse.Store(new(func(path string, _ []byte) int { t.Errorf("the refused token was sent again, to %s", path); return 0 }))
	m.Hook("PreToolUse", rig.Bash("terraform destroy")).Expect("deny", "the team's policy")
	m.Hook("PreToolUse", rig.Tool("send_mail", rig.Fields{}), rig.Interactive).Expect("deny", "cannot be checked")
	push(m, rig.Interactive).Expect("ask", "")
	m.Run("stop")
	m.Refuse.Store(nil)
}

func TestTeamsRetiredMachineIsRemoved(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, `{}`, `{}`)
	m := team.Join("laptop")
	m.Hook("PreToolUse", rig.Bash("ls kept")).Output()
	m.Ask("client", "deploy", rig.Fields{})
	at.AwaitPending(1)
	awaitDelivery(t, at, m)
	refused := func(name string) string {
		return failing(t, at, []string{"AGENT_BOARD_OP_TOKEN=" + rig.Token}, "machines", "remove", name)
	}
	mentions(t, "removing a member", refused("laptop"), "agentboard token revoke laptop")
	mentions(t, "removing a stranger", refused("desktop"), "no machine of that name")

	at.Run("token", "revoke", "laptop")
	mentions(t, "removing it", at.Run("machines", "remove", "laptop"), "Removed laptop")
	equal(t, "machines", strings.Contains(at.Run("machines", "--json"), "laptop"), false)
	equal(t, "its requests", len(at.Pending()), 0)
	mentions(t, "the server's log", at.Run("audit", "export"), "laptop was removed")
	mentions(t, "its copy", at.Run("machines", "log", "laptop"), "ls kept")
	mentions(t, "removing it again", refused("laptop"), "no machine of that name")

	m.Run(joinWith(m, team.Token("laptop", "agent"))...)
	mentions(t, "machines", at.Run("machines"), "laptop")
}

func TestTeamIsToldOfAForkedLog(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, `{}`, `{}`)
	m, backup := team.Join("laptop"), filepath.Join(t.TempDir(), "home")
	m.Run("stop")
	copyHome(t, backup, string(m.Home))
	m.Serve()
	loseOneReply(m, "/api/team/entries")
	m.Hook("PreToolUse", rig.Bash("ls first")).Output()
	awaitDelivery(t, at, m)
	if list := at.Run("machines"); strings.Contains(list, "FORKED") {
		t.Errorf("a lost reply was taken for a fork:\n%s", list)
	}

	m.Run("stop")
	copyHome(t, string(m.Home), backup)
	m.Serve()
	m.Hook("PreToolUse", rig.Bash("ls second")).Output()
	awaitFinding(t, m.Rig, "team", "failure", "parted from the server's copy", "a new name")
	mentions(t, "machines", at.Run("machines"), "up, FORKED", "a token of a new name")

	cmd := m.Command("leave")
	cmd.Env = append(cmd.Env, "AGENT_BOARD_OP_TOKEN="+rig.Token)
	output, err := cmd.CombinedOutput()
	m.Must(err)
	mentions(t, "leave", string(output), "has forked", "a new name")
	mentions(t, "machines", at.Run("machines"), "left, FORKED")
	equal(t, "forks in the server's log", strings.Count(at.Run("audit", "export"), "the log of laptop has forked"), 1)
}

func TestTeamsAnswerIsNotLostToAClonedHome(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, teamPolicy, `{"team": {"grace_seconds": 120}}`)
	m := team.Join("laptop")
	m.Run("stop")
	clone, front := rig.New(t), team.Front()
	copyHome(t, string(clone.Home), string(m.Home))
	clone.Write(clone.Home.Team(), strings.Replace(read(t, clone.Home.Team()), m.Address, front.Address, 1))
	m.Serve()
	clone.Serve()

	hook := push(m, rig.Interactive)
	id := at.AwaitPending(1)[0].ID
	m.Cut(true)
	awaitLink(m, false)
	var named atomic.Bool
	front.Refuse.Store(new(func(path string, body []byte) int {
		named.CompareAndSwap(false, path == "/api/team/orders" && bytes.Contains(body, []byte(`["`)))
		return 0
	}))
	at.Decide(id, "allow", "")
	clone.Until("the clone to have had the order", named.Load)
	m.Cut(false)
	hook.Expect("allow", "approved")
}

func TestTeamServerKeepsCopiesInChainsDir(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	team, at := smallTeam(t, `{}`, fmt.Sprintf(`{"chains_dir": %q}`, folder))
	m := team.Join("laptop")
	m.Hook("PreToolUse", rig.Bash("ls filed")).Output()
	copied := awaitDelivery(t, at, m)
	at.Run("stop")
	team.Serve(0) // which files them at once
	at.Until("the copy to be filed", func() bool {
		files, _ := filepath.Glob(filepath.Join(folder, "laptop.log"))
		return len(files) == 1 && read(t, files[0]) == copied
	})
}

func TestJoinSaysWhyATeamCannotBeJoined(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, `{}`, `{}`)
	self := &rig.Member{Rig: at, Front: team.Front()}
	args := joinWith(self, team.Token("laptop", "agent"))
	mentions(t, "a server that joins itself", failing(t, at, nil, args...), "cannot join itself")

	m := &rig.Member{Rig: rig.Start(t), Front: self.Front}
	args = joinWith(m, team.Token("laptop", "agent"))
	named := []string{"AGENT_BOARD_OP_TOKEN=" + team.Token("ann", "operator"), "AGENT_BOARD_BROKER=" + at.URL()}
	mentions(t, "with a person's token for the server, and no terminal", failing(t, m.Rig, named, args...), "a terminal of your own")
	args[1] = strings.Replace(args[1], "https:", "http:", 1)
	mentions(t, "plain HTTP to a TLS port", failing(t, m.Rig, nil, args...), "write https://")
}
