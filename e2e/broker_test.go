package e2e

import (
	"database/sql"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"agentboard/internal/rig"
)

func TestRacingHooksStartOneBroker(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	var hooks []*rig.Hook
	for i := range 50 {
		hooks = append(hooks, r.Hook("PreToolUse", rig.With(rig.Bash("ls"), "session_id", strconv.Itoa(i))))
	}
	for _, hook := range hooks {
		hook.Expect("allow", "") // which no hook is told without a broker
	}
	equal(t, "entries", len(r.Chain()), 50)
	log, err := os.ReadFile(r.Home.Log())
	r.Must(err)
	equal(t, "the log, where a second broker would complain", string(log), "")
}

func TestKilledBrokerLosesNothing(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"approval_routing": "board"}`)
	url := r.URL()
	approved, denied, open := r.Ask("a", "deploy", nil), r.Ask("a", "deploy", nil), r.Ask("b", "deploy", nil)
	var hooks []*rig.Hook
	for i := range 10 {
		hooks = append(hooks, r.Hook("PreToolUse", rig.Bash(fmt.Sprint("touch ", i)), rig.Headless))
		r.AwaitPending(4 + i)
	}
	r.Decide(approved, "allow", "")
	r.Decide(denied, "deny", "")
	before := r.Pending()

	for range 3 {
		r.Kill()
		for i, request := range r.AwaitPending(len(before)) { // a waiting hook has started another broker
			equal(t, "request", request.ID, before[i].ID)
		}
	}
	equal(t, "the board's address", r.URL(), url)
	equal(t, "statuses", r.Poll(approved)+" "+r.Poll(denied)+" "+r.Poll(open), "allow deny pending")
	for i, hook := range hooks {
		word := []string{"allow", "deny"}[i%2]
		r.Decide(before[1+i].ID, word, "")
		hook.Expect(word, "operator")
	}
	equal(t, "entries: one for each call and each decision", len(r.Chain()), 13+12)
}

func TestStopSendsWaitingHooksToTheTerminal(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Pending()
	hook := r.Hook("PreToolUse", touch, rig.Headless)
	r.AwaitPending(1)
	r.Run("stop")
	hook.Expect("ask", "touch")
	equal(t, "log", r.Story(), "call ask preset, control allow gate, handoff ask gate")
	equal(t, "the stop", r.Chain()[1].Operator, "owner")
}

func TestServeTakesOverAndHooksFollow(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("config.json", `{"approval_routing": "board"}`)
	hook := r.Hook("PreToolUse", touch)
	r.Until("the request", func() bool { status, _ := r.Status(); return status.Pending == 1 })
	r.Serve()
	r.Decide(r.AwaitPending(1)[0].ID, "allow", "")
	hook.Expect("allow", "")

	output, err := r.Command("serve").CombinedOutput()
	if err == nil || !strings.Contains(string(output), "already running") {
		t.Errorf("a second serve: %v, %s", err, output)
	}
}

func TestNewerHookReplacesOlderBroker(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	older, newer := r.Bin, rig.Build(t, "-X agentboard/internal/wire.Version=99.0.0", "./cmd/...")
	r.Hook("SessionStart", nil).Output()
	r.Bin = newer
	r.Hook("PreToolUse", rig.Bash("ls")).Expect("allow", "")
	replacement := r.Broker()
	equal(t, "version", replacement.Version, "99.0.0")
	r.Bin = older
	r.Hook("PreToolUse", rig.Bash("ls")).Expect("allow", "")
	equal(t, "process after an older hook", r.Broker().Pid, replacement.Pid)
}

func TestBusyPortDoesNotStopTheGate(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	busy, err := net.Listen("tcp", "127.0.0.1:0")
	r.Must(err)
	defer busy.Close()
	r.Hook("PreToolUse", rig.Bash("ls"), fmt.Sprint("AGENT_BOARD_PORT=", busy.Addr().(*net.TCPAddr).Port)).Expect("allow", "")
	equal(t, "health", r.Agent("GET", "/healthz", nil)["ok"], any(true))
}

func TestOfflineDecisionsReachTheLog(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("policy.json", `{"rules": [{"command": "git push", "decision": "deny"}]}`)
	const damage = "this is no database, and it must not be replaced by an empty one"
	r.Write(r.Home.Database(), damage)
	r.Hook("PreToolUse", rig.Bash("ls")).Expect("pass", "")
	r.Hook("PreToolUse", touch).Expect("ask", "the broker is not running")
	r.Hook("PreToolUse", rig.Bash("git push")).Expect("deny", "")
	if notice := r.Hook("SessionStart", nil).Output(); !strings.Contains(notice, "agentboard.db") {
		t.Errorf("a new session is not told the cause: %s", notice)
	}
	kept, err := os.ReadFile(r.Home.Database())
	r.Must(err)
	equal(t, "the damaged file", string(kept), damage)

	r.Must(os.Remove(r.Home.Database()))
	r.Serve()
	r.Until("the offline decisions", func() bool { return len(r.Chain()) == 3 })
	equal(t, "log", r.Story(), "call pass preset, call ask preset, call deny policy")
	equal(t, "marked as offline", r.Chain()[0].Offline, true)
}

func TestHookAloneAsks(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	hook, err := os.ReadFile(filepath.Join(r.Bin, "agentboard-hook"))
	r.Must(err)
	r.Bin = t.TempDir()
	r.Must(rig.WritePrograms(func() error { return os.WriteFile(filepath.Join(r.Bin, "agentboard-hook"), hook, 0o700) }))
	r.Hook("PreToolUse", rig.Bash("ls")).Expect("ask", "could not run")
}

func TestNoRecordNoAllow(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("policy.json", `{"rules": [{"command": "touch", "decision": "allow"}]}`)
	r.Hook("PreToolUse", touch).Expect("allow", "")
	id := r.Ask("a", "deploy", nil)
	db, err := sql.Open("sqlite", r.Home.Database())
	r.Must(err)
	defer db.Close()
	_, err = db.Exec("CREATE TRIGGER full BEFORE INSERT ON audit BEGIN SELECT RAISE(FAIL, 'disk full'); END")
	r.Must(err)

	r.Hook("PreToolUse", touch).Expect("ask", "disk full")
	r.Hook("PreToolUse", rig.Bash("ls")).Expect("pass", "")
	status, _ := r.Send("POST", "/api/decide", fields{"req_id": id, "decision": "allow"}, "X-Operator-Token", rig.Token)
	equal(t, "status of an approval", status, 500)
	equal(t, "the request", r.Poll(id), "pending")

	_, err = db.Exec("DROP TRIGGER full")
	r.Must(err)
	r.Hook("PreToolUse", touch).Expect("allow", "")
	equal(t, "log", r.Story(), "call allow policy, call ask gate, call allow policy")
}

func TestProjectCannotChooseTheRules(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	const lax = `{"rules": [{"tool": "*", "decision": "allow"}]}`
	r.Write("state/policy.json", lax)
	r.Hook("PreToolUse", touch, "AGENT_BOARD_HOME="+r.Project+"/state").Expect("ask", "inside the project")
	r.Hook("PreToolUse", touch, "AGENT_BOARD_HOME=state").Expect("ask", "relative")
	r.Hook("PreToolUse", touch, "AGENT_BOARD_POLICY="+r.Project+"/state/policy.json", "AGENT_BOARD_FAIL_OPEN=1", "AGENT_BOARD_OP_TOKEN=mine").Expect("ask", "touch")
	status, _ := r.Send("GET", "/api/state", nil, "X-Operator-Token", "mine")
	equal(t, "status with the project's token", status, 403)
}

func TestLongHomePath(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Env = append(r.Env, "AGENT_BOARD_HOME="+filepath.Join(string(r.Home), strings.Repeat("long name ", 15)+"?#%"))
	r.Hook("PreToolUse", rig.Bash("ls")).Expect("allow", "")
	equal(t, "log", r.Story(), "call allow preset")
}

func TestBrokerEndsWhenItsHomeIsDeleted(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Hook("SessionStart", nil).Output()
	address := strings.TrimPrefix(r.URL(), "http://")
	r.Must(os.RemoveAll(string(r.Home)))
	r.Until("the port to be free", func() bool {
		listener, err := net.Listen("tcp", address)
		return err == nil && listener.Close() == nil
	})
}

func TestServesRulesOutliveACrashButNotAStop(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write("strict.json", `{"rules": [{"command": "ls", "decision": "deny"}]}`)
	r.Serve("AGENT_BOARD_POLICY=strict.json")
	r.Kill()
	r.Hook("PreToolUse", rig.Bash("ls")).Expect("deny", "strict.json")
	r.Serve("AGENT_BOARD_POLICY=strict.json")
	r.Run("stop")
	r.Hook("PreToolUse", rig.Bash("ls")).Expect("allow", "")
}

func TestHomeInsideTheProjectAllowsNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write("state/policy.json", `{"rules": [{"tool": "*", "decision": "allow"}]}`)
	r.UseHome(r.Project + "/state")
	r.Hook("PreToolUse", touch, "CLAUDE_PROJECT_DIR="+r.Project+"/elsewhere").Expect("ask", "inside the project")
	r.Hook("PreToolUse", touch).Expect("ask", "inside the project")
}

func TestSettledPayloadLeavesTheDisk(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	const marker = "only in the payload"
	onDisk := func() bool {
		database, _ := os.ReadFile(r.Home.Database())
		journal, _ := os.ReadFile(r.Home.Database() + "-wal")
		return strings.Contains(string(database)+string(journal), marker)
	}
	id := r.Ask("a", "Write", fields{"content": strings.Repeat(" ", 100) + marker})
	equal(t, "on the disk while pending", onDisk(), true)
	r.Decide(id, "deny", "")
	r.Until("the payload to go", func() bool { return !onDisk() })
}
