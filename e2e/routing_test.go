package e2e

import (
	"strings"
	"testing"

	"agentboard/internal/rig"
	"agentboard/internal/store"
)

var (
	touch    = rig.With(rig.Bash("touch notes.txt"), "tool_use_id", "call-1")
	subTouch = rig.With(touch, "agent_id", "a1", "agent_type", "Explore")
)

// openDialog takes a call of the main thread to where its dialog is showing.
func openDialog(r *rig.Rig) (prompt *rig.Hook, id string) {
	r.Hook("PreToolUse", touch, rig.Interactive).Expect("ask", "touch")
	prompt, id = r.Hook("PermissionRequest", rig.Bash("touch notes.txt"), rig.Interactive), r.AwaitPending(1)[0].ID
	database, err := store.OpenReadOnly(r.Home.Database())
	r.Must(err)
	defer database.Close()
	r.Until("the dialog's hook to reach the broker", func() bool {
		request, err := database.Read().Request(id)
		return err == nil && request.Prompted
	})
	return prompt, id
}

func TestBoardAnswersTheDialog(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	prompt, id := openDialog(r)
	r.Decide(id, "allow", "")
	prompt.Expect("allow", "")
	equal(t, "outcome before any later event", r.Request(id).Outcome, store.Unconfirmed)
	r.Hook("PostToolUse", touch).Output()
	equal(t, "outcome", r.Request(id).Outcome, store.Ran)
	equal(t, "log", r.Story(), "call ask preset, decision allow operator, outcome allow host")
}

func TestTerminalAnswersTheDialog(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	prompt, _ := openDialog(r)
	r.Hook("PostToolUse", touch).Output()
	prompt.Expect("pass", "")
	equal(t, "pending", len(r.Pending()), 0)
	equal(t, "column", r.Cards()["s"].Column, "working")
	equal(t, "log", r.Story(), "call ask preset, decision allow terminal")
}

func TestLogSaysWhenTheTerminalWasFirst(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	prompt, id := openDialog(r)
	r.Decide(id, "deny", "too late")
	prompt.Expect("deny", "too late")
	r.Hook("PostToolUse", touch).Output()
	equal(t, "log", r.Story(), "call ask preset, decision deny operator, outcome allow terminal")
}

func TestHookThatEndsWithdrawsItsRequest(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Pending()
	hook := r.Hook("PreToolUse", touch, rig.Headless)
	id := r.AwaitPending(1)[0].ID
	hook.Cancel()
	r.AwaitPending(0)
	status, _ := r.Send("POST", "/api/decide", fields{"req_id": id, "decision": "allow"}, "X-Operator-Token", rig.Token)
	equal(t, "status of a late approval", status, 409)
	equal(t, "log", r.Story(), "call ask preset, withdrawn deny gate")
}

func TestSubagentWaitsOnlyWhileWatched(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Pending() // connected is not watching
	r.Hook("PreToolUse", subTouch, rig.Interactive).Expect("ask", "touch")
	r.Hook("PermissionRequest", subTouch, rig.Interactive).Expect("pass", "")
	equal(t, "in the terminal", r.Cards()["s/a1"].InTerminal, true)
	r.Hook("PostToolUse", subTouch).Output()
	equal(t, "in the terminal after it ran", r.Cards()["s/a1"].InTerminal, false)

	r.Post("/api/presence", fields{"viewer": "v", "watching": true})
	hook := r.Hook("PreToolUse", rig.With(subTouch, "tool_use_id", "call-2"), rig.Interactive)
	r.Decide(r.AwaitPending(1)[0].ID, "allow", "")
	hook.Expect("allow", "approved")

	hook = r.Hook("PreToolUse", rig.With(subTouch, "tool_use_id", "call-3"), rig.Interactive)
	r.AwaitPending(1)
	r.Post("/api/presence", fields{"viewer": "v", "watching": false})
	hook.Expect("ask", "touch")
	r.Hook("PermissionRequest", subTouch, rig.Interactive).Expect("pass", "")
}

func TestHeadlessNeedsAnOperator(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Hook("PreToolUse", touch, rig.Headless).Expect("deny", "agentboard board")
	r.Pending()
	hook := r.Hook("PreToolUse", touch, rig.Headless)
	r.Decide(r.AwaitPending(1)[0].ID, "deny", "use the notes folder")
	hook.Expect("deny", "use the notes folder")
}

func TestWaitEndsInTheHostsPrompt(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"approval_routing": "board", "gate_timeout_seconds": 1}`)
	r.Hook("PreToolUse", touch, rig.Interactive).Expect("ask", "nobody answered in time")
	equal(t, "log", r.Story(), "call ask preset, expiry ask gate")
}

func TestRoutingToTheTerminalNeverWaits(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"approval_routing": "claude-code"}`)
	r.Post("/api/presence", fields{"viewer": "v", "watching": true})
	for _, seat := range []string{rig.Interactive, rig.Headless} {
		r.Hook("PreToolUse", subTouch, seat).Expect("ask", "touch")
		r.Hook("PermissionRequest", subTouch, seat).Expect("pass", "")
	}
}

func TestApprovalIsForOneCall(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"approval_routing": "board"}`)
	first := r.Hook("PreToolUse", touch, rig.Interactive)
	r.AwaitPending(1)
	twin := r.Hook("PreToolUse", rig.With(touch, "tool_use_id", "call-2"), rig.Interactive)
	both := r.AwaitPending(2)
	equal(t, "requests on the card", r.Cards()["s"].Pending, 2)
	r.Decide(both[0].ID, "allow", "")
	first.Expect("allow", "")
	equal(t, "the twin still waits", twin.Waiting(), true)
	twin.Cancel()
	r.AwaitPending(0)
}

func TestNobodyApprovesTwice(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"approval_routing": "board"}`)
	hook := r.Hook("PreToolUse", touch, rig.Interactive)
	r.Decide(r.AwaitPending(1)[0].ID, "allow", "")
	hook.Expect("allow", "")
	// One of the user's own ask rules prompts all the same.
	r.Hook("PermissionRequest", rig.Bash("touch notes.txt"), rig.Interactive).Expect("allow", "")

	again := r.Hook("PermissionRequest", rig.Bash("touch notes.txt"), rig.Interactive)
	r.Decide(r.AwaitPending(1)[0].ID, "deny", "")
	again.Expect("deny", "")
}

func TestModes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("policy.json", `{"rules": [{"command": "git push", "decision": "deny"}]}`)
	for mode, want := range map[string][3]string{
		"enforce": {"allow", "ask", "deny"}, "tighten": {"pass", "ask", "deny"}, "shadow": {"pass", "pass", "pass"},
	} {
		r.Configure("config.json", `{"mode": "`+mode+`"}`)
		for i, command := range []string{"ls", "touch x", "git push"} {
			r.Hook("PreToolUse", rig.Bash(command), rig.Interactive).Expect(want[i], "")
		}
		chain := r.Chain()
		equal(t, mode+" records the verdict", chain[len(chain)-1].Decision, "deny")
	}
}

func TestHookAsksOnBadInput(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for input, cause := range map[string]string{
		``:                      "cannot be read",
		`{"tool_name":`:         "cannot be read",
		`[]`:                    "a list",
		`{}`:                    "no tool_name",
		`{"tool_name": 7}`:      "tool_name is a number",
		`{"tool_name": "Read"}`: "tool_input is null",
		`{"tool_name": "Bash", "tool_input": "ls"}`:                   "tool_input is a string",
		`{"tool_name": "Bash", "tool_input": {"command": "\ud800"}}`:  "cannot be read",
		`{"tool_name": "Bash", "tool_input": {"command": ["ls"]}}`:    "no command",
		`{"tool_name": "Read", "tool_input": {}, "session_id": [1]}`:  "session_id is a list",
		`{"tool_name": "Read", "tool_input": {}} {"second": "value"}`: "cannot be read",
		strings.Repeat("[", 100_000):                                  "cannot be read",
		strings.Repeat(" ", 65<<20):                                   "64 MiB",
	} {
		r.Hook("PreToolUse", input).Expect("ask", cause)
	}
	equal(t, "entries", len(r.Chain()), 13)
	r.Hook("PreToolUse", `{"tool_name": "Bash", "tool_input": {"command": "rm -rf /", "description": "cut \ud83d"}}`).Expect("deny", "wipe")
	equal(t, "output of another event", r.Hook("Stop", "{").Output(), "")
}

func TestLargeWrite(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Pending()
	content := strings.Repeat("ten bytes\n", 1<<20)
	hook := r.Hook("PreToolUse", rig.Tool("Write", fields{"file_path": r.Project + "/big.txt", "content": content}), rig.Headless)
	id := r.AwaitPending(1)[0].ID
	equal(t, "the approver sees all of it", r.Request(id).Evidence[0].Text == content, true)
	r.Decide(id, "allow", "")
	hook.Expect("allow", "")
	equal(t, "payload kept after the decision", len(r.Request(id).Payload), 0)
}

func TestBrokenPolicyNeverLoosens(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"preset": "follow"}`)
	r.Configure("policy.json", `{"rules": [`)
	r.Hook("PreToolUse", touch, rig.Interactive).Expect("ask", "broken")
	r.Configure("policy.json", `{"rules": [{"command": "touch", "decision": "deny"}]}`)
	r.Hook("PreToolUse", touch).Expect("deny", "")
	r.Configure("policy.json", `{"rules": [{"command": "touch", "decision": "alow"}]}`)
	r.Hook("PreToolUse", touch).Expect("deny", "")
	r.Run("stop")
	r.Hook("PreToolUse", touch).Expect("deny", "")
	if notice := r.Hook("SessionStart", nil).Output(); !strings.Contains(notice, "policy.json:1:") {
		t.Errorf("a new session is not told where the mistake is: %s", notice)
	}
}
