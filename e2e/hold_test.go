package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"agentboard/internal/rig"
)

// cutEmoji is a call whose text JavaScript has cut inside a surrogate pair.
const cutEmoji = `{"session_id": "s", "tool_name": "Bash", "tool_input": {"command": "touch \ud83d"}}`

func TestUnreadableCallMeetsHaltAndQuotas(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Run("halt")
	r.Hook("PreToolUse", cutEmoji).Expect("deny", "all side effects")
	r.Hook("PreToolUse", "{").Expect("deny", "all side effects")
	r.Run("halt", "--off")
	r.Configure("policy.json", `{"quotas": [{"name": "commands", "tool": "Bash", "window": "1h", "limit": 1, "on_exceed": "deny"}]}`)
	r.Hook("PreToolUse", cutEmoji).Expect("ask", "cannot be read")
	r.Hook("PreToolUse", cutEmoji).Expect("deny", `"commands"`)
}

func TestApprovalOfAPausedAgentWaits(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct{ then, want, reason string }{
		{"resume", "allow", "approved"}, {"stop", "deny", "stopped"}, {"halt", "deny", "all side effects"},
	} {
		t.Run(tc.then, func(t *testing.T) {
			r := rig.Start(t)
			r.Configure("config.json", `{"approval_routing": "board"}`)
			hook := r.Hook("PreToolUse", touch)
			id := r.AwaitPending(1)[0].ID
			r.Run("agents", "pause", "s")
			r.Decide(id, "allow", "")
			r.Kill()
			r.Serve()
			equal(t, "the hook waits", hook.Waiting(), true)
			if tc.then == "halt" {
				r.Run("halt")
			} else {
				r.Run("agents", tc.then, "s")
			}
			hook.Expect(tc.want, tc.reason)
		})
	}
}

func TestHoldsApplyWithNoBroker(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"preset": "follow"}`)
	r.Configure("models.json", euroPerThousand)
	r.Configure("policy.json", `{"quotas": [{"name": "spend", "tool": "*", "key": ["agent"], "window": "1d", "limit": 1, "amount_field": "cost_eur", "on_exceed": "deny"}]}`)
	spender := rig.With(touch, "session_id", "spender", "transcript_path", r.UserHome+"/t.jsonl")
	r.Hook("PreToolUse", spender).Expect("pass", "")
	respond(r, r.UserHome+"/t.jsonl", "m1", "big", 2000, 0)
	r.Hook("PreToolUse", spender).Expect("deny", `"spend"`)
	r.Hook("PreToolUse", look).Output()
	r.Run("agents", "pause", "s")
	r.Run("stop")
	r.Must(os.Remove(r.Home.BrokerLock()))
	r.Must(os.Mkdir(r.Home.BrokerLock(), 0o700)) // so that none can start

	r.Hook("PreToolUse", as("new", touch)).Expect("deny", "paused")
	r.Hook("PreToolUse", cutEmoji).Expect("deny", "paused")
	r.Hook("PreToolUse", spender).Expect("ask", "spend")
	r.Hook("PreToolUse", rig.With(touch, "session_id", "other")).Expect("pass", "")
}

func TestHeldCallDoesNotReviveAnEndedAgent(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"wip_limit": 1}`)
	r.Hook("UserPromptSubmit", fields{"prompt": "go"}, rig.Interactive).Output()
	r.Hook("SubagentStart", as("a", fields{})).Output()
	held := r.Hook("PreToolUse", as("b", look))
	awaitColumns(r, "queued", "s/b")
	r.Hook("SessionEnd", nil).Output()
	held.Expect("deny", "ended")
	equal(t, "columns", columns(r, "s", "s/a", "s/b"), "done done done")
}

func TestSubagentFirstSeenAtItsEndIsDone(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Hook("PostToolUse", rig.With(rig.Tool("Agent", fields{"description": "Look"}), "tool_response", fields{"agentId": "a", "status": "completed"})).Output()
	equal(t, "column", columns(r, "s/a"), "done")
}

// hostProcess starts a process under this one, and returns the variable that names it as a host.
func hostProcess(t *testing.T, r *rig.Rig) string {
	cmd := exec.Command("sleep", "600")
	r.Must(cmd.Start())
	t.Cleanup(func() { _ = cmd.Process.Kill(); _ = cmd.Wait() })
	return fmt.Sprint("CLAUDE_PID=", cmd.Process.Pid)
}

func TestRunStartedInAShellIsAChild(t *testing.T) {
	t.Parallel()
	for _, tc := range []struct{ command, parent string }{{"claude -p go", "s/a"}, {"./ask-a-model", "s"}} {
		t.Run(tc.command, func(t *testing.T) {
			r := rig.Start(t)
			r.Configure("config.json", `{"wip_limit": 1, "preset": "follow"}`)
			outer, inner := fmt.Sprint("CLAUDE_PID=", os.Getpid()), hostProcess(t, r)
			r.Hook("PreToolUse", as("a", rig.Bash(tc.command)), outer, rig.Interactive).Output()
			r.Hook("PreToolUse", look, outer, rig.Interactive).Output()
			for _, event := range []string{"SessionStart", "UserPromptSubmit"} {
				r.Hook(event, fields{"session_id": "run"}, inner, rig.Headless).Output()
			}
			equal(t, "column and parent", columns(r, "run")+" "+r.Cards()["run"].ParentSid, "working "+tc.parent)

			r.Hook("SessionEnd", nil, outer, rig.Interactive).Output()
			equal(t, "once its parent has gone", columns(r, "s/a", "run"), "done working")
			r.Run("agents", "stop", "s")
			r.Hook("PreToolUse", rig.With(look, "session_id", "run"), inner, rig.Headless).Expect("deny", "stopped")
		})
	}
}

func TestUsageWrittenAfterTheBrokerDiedIsCounted(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	transcript := r.UserHome + "/s.jsonl"
	r.Hook("UserPromptSubmit", fields{"prompt": "go", "transcript_path": transcript}).Output()
	r.Hook("SessionEnd", nil).Output()
	r.Kill()
	respond(r, transcript, "m1", "big", 7, 0)
	r.Serve()
	r.Until("the tokens", func() bool { return r.Cards()["s"].Tokens == 7 })
}

func TestUsageFollowsATranscriptThatMoves(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	before, after := r.UserHome+"/before.jsonl", r.UserHome+"/after.jsonl"
	respond(r, before, "m1", "big", 7, 0)
	r.Hook("PreToolUse", rig.With(look, "transcript_path", before)).Output()
	r.Until("the first tokens", func() bool { return r.Cards()["s"].Tokens == 7 })
	r.Must(os.Rename(before, after))
	respond(r, after, "m2", "big", 3, 0)
	r.Hook("PreToolUse", rig.With(look, "transcript_path", after)).Output()
	r.Until("the rest", func() bool { return r.Cards()["s"].Tokens == 10 })
}

func TestAbsurdUsageDoesNotBreakTheBoard(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("models.json", euroPerThousand)
	for _, sid := range []string{"a", "b"} {
		r.Agent("POST", "/api/event", fields{"event": "SessionStart", "session_id": sid})
		for range 20 {
			r.Agent("POST", "/api/event", fields{"event": "Usage", "session_id": sid, "tokens": int64(1e12)})
		}
	}
	equal(t, "columns", columns(r, "a", "b"), "working working")
}

func TestAPIClientEndsInReview(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for name, word := range map[string]string{"kept.go": "allow", "refused.go": "deny"} {
		r.Decide(r.Ask("a", "Write", fields{"file_path": r.Project + "/" + name, "content": "token = made-up-value\n"}), word, "")
	}
	r.Decide(r.Ask("b", "deploy", nil), "allow", "")
	r.Agent("POST", "/api/event", fields{"event": "Stop", "session_id": "a", "files": []string{"notes.md"}})
	r.Agent("POST", "/api/event", fields{"event": "Stop", "session_id": "b"})
	equal(t, "columns", columns(r, "a", "b"), "review done")
	var got string
	for _, c := range changesOf(r, "a") {
		got += fmt.Sprintf("%s %q; ", strings.TrimPrefix(c.Path, r.Project), c.Diff)
	}
	equal(t, "changes", got, `/kept.go "@@ -0,0 +1 @@\n+token = REDACTED\n"; notes.md ""; `)
}
