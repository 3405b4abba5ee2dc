package e2e

import (
	"fmt"
	"os/exec"
	"strconv"
	"testing"

	"agentboard/internal/rig"
	"agentboard/internal/store"
)

func TestPauseHoldsAFamily(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Hook("PreToolUse", look).Expect("allow", "")
	r.Run("agents", "pause", "1")
	main, child := r.Hook("PreToolUse", rig.Bash("pwd")), r.Hook("PreToolUse", as("new", look))
	r.Until("both to be held", func() bool {
		cards := r.Cards()
		return cards["s"].Last == "Bash: pwd" && cards["s/new"].Hold == "paused"
	})
	r.Hook("PreToolUse", rig.With(look, "session_id", "other")).Expect("allow", "")
	equal(t, "both wait", main.Waiting() && child.Waiting(), true)
	contains(t, "list", r.Run("agents"), "paused")
	r.Run("agents", "resume", "s")
	main.Expect("allow", "")
	child.Expect("allow", "")
}

func TestStopRefusesAFamilyUntilResumed(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"approval_routing": "board", "preset": "standard"}`)
	r.Hook("PreToolUse", look).Output()
	waiting := r.Hook("PreToolUse", as("a", rig.Bash("./deploy")))
	r.AwaitPending(1)
	r.Run("agents", "stop", "s")
	waiting.Expect("deny", "stopped")
	contains(t, "the next answer", r.Hook("PreToolUse", touch).Output(), `"continue":false`)
	r.Hook("PreToolUse", as("later", touch)).Expect("deny", "stopped")
	equal(t, "columns", columns(r, "s", "s/a", "s/later"), "done done done")
	r.Run("agents", "resume", "s")
	r.Hook("PreToolUse", touch).Expect("allow", "")
}

func TestHaltStopsEverySideEffect(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("policy.json", `{"rules": [{"tool": "*", "decision": "allow"}]}`)
	pending, approved := r.Ask("a", "deploy", nil), r.Ask("a", "deploy", nil)
	r.Decide(approved, "allow", "")
	r.Run("halt")
	r.Kill()
	r.Hook("PreToolUse", touch).Expect("deny", "all side effects")
	r.Hook("PreToolUse", look).Expect("allow", "")
	equal(t, "old and new requests", r.Poll(pending)+" "+r.Poll(approved)+" "+r.Poll(r.Ask("b", "deploy", nil)), "deny pending deny")
	equal(t, "a client's own rules", r.Agent("POST", "/api/account", fields{"tool": "deploy"})["decision"], any("deny"))
	r.Configure("config.json", `{"mode": "shadow"}`)
	r.Hook("PreToolUse", touch).Expect("deny", "all side effects")
	r.Run("halt", "--off")
	r.Hook("PreToolUse", touch).Expect("pass", "")
}

func edits(r *rig.Rig, agentID, name string) {
	r.Write(name, "new\n")
	r.Hook("PostToolUse", as(agentID, rig.With(rig.Tool("Edit", fields{"file_path": r.Project + "/" + name}), "tool_response", fields{
		"structuredPatch": []fields{{"oldStart": 1, "oldLines": 1, "newStart": 1, "newLines": 1, "lines": []string{"-old", "+new"}}},
	}))).Output()
}

func changesOf(r *rig.Rig, sid string) []store.Change {
	var reply struct{ Changes []store.Change }
	r.Get("/api/agent?sid="+sid, &reply)
	return reply.Changes
}

func TestChangesWaitForAReview(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	edits(r, "a", "a.go")
	edits(r, "a", ".env")
	r.Hook("PostToolUse", as("a", rig.Bash("git commit -am x; rm old.go; echo x > /tmp/scratch; ls"))).Output()
	r.Hook("SubagentStop", as("a", fields{})).Output()
	equal(t, "column", columns(r, "s/a"), "review")
	var got string
	seen := changesOf(r, "s/a")
	for _, c := range seen {
		got += fmt.Sprintf("%s %s %q; ", c.Action, c.Path, c.Diff)
	}
	equal(t, "changes", got, `write a.go "@@ -1,1 +1,1 @@\n-old\n+new\n"; write .env ""; delete old.go ""; `)

	edits(r, "a", "unseen.go")
	r.Post("/api/review", fields{"sid": "s/a", "verdict": "ok", "up_to": seen[2].At})
	equal(t, "after reviewing what was seen", columns(r, "s/a")+" "+changesOf(r, "s/a")[0].Path, "review unseen.go")
	r.Post("/api/review", fields{"sid": "s/a", "verdict": "fail"})
	equal(t, "afterwards", columns(r, "s/a")+" "+*r.Cards()["s/a"].Verdict, "done fail")
}

func TestVerifierClearsOnlyWhatItChecked(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, id := range []string{"a", "b"} {
		edits(r, id, id+".go")
		r.Hook("SubagentStop", as(id, fields{})).Output()
	}
	for i, step := range []struct{ agentType, message, want string }{
		{"implementer", `{"passed": true, "files": ["a.go"]}`, "review review"},
		{"verifier", `{"passed": true}`, "review review"},
		{"verifier", `{"passed": false, "files": ["a.go"], "issues": [{"passed": true}]}`, "review review"},
		{"verifier", `It could say {"passed": true, "files": ["a.go"]}, but it does not.`, "review review"},
		{"verifier", "Fine.\n```json\n" + `{"passed": true, "files": ["a.go"]}` + "\n```", "done review"},
		{"agent-board:verifier", `{"passed": true, "summary": "The tests pass"}`, "done done"},
	} {
		verifier := fields{"agent_id": strconv.Itoa(i), "agent_type": step.agentType, "last_assistant_message": step.message}
		r.Hook("SubagentStart", verifier).Output()
		r.Hook("SubagentStop", verifier).Output()
		equal(t, step.message, columns(r, "s/a", "s/b"), step.want)
	}
	equal(t, "note", r.Cards()["s/b"].ReviewNote, "The tests pass")
}

func TestDeadHostLeavesNoGhosts(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, brokerIsDown := range []bool{false, true} {
		host := exec.Command("sleep", "600")
		r.Must(host.Start())
		pid := fmt.Sprint("CLAUDE_PID=", host.Process.Pid)
		r.Hook("PreToolUse", look, pid).Output()
		r.Hook("PreToolUse", as("a", look), pid).Output()
		equal(t, "while it lives", columns(r, "s", "s/a"), "working working")
		if brokerIsDown {
			r.Kill()
		}
		r.Must(host.Process.Kill())
		_ = host.Wait()
		if brokerIsDown {
			r.Serve()
		}
		awaitColumns(r, "done done", "s", "s/a")
	}
}

func TestOldAgentsAreArchivedAndSearchable(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for i := range 60 {
		for _, event := range []string{"SessionStart", "Stop"} {
			r.Agent("POST", "/api/event", fields{"event": event, "session_id": fmt.Sprint("a", i), "prompt": fmt.Sprintf("Task %d%%", i)})
		}
	}
	_, shown := r.Cards()["a0"]
	equal(t, "on the board", fmt.Sprint(len(r.Cards()), shown), "50 false")
	var found struct{ Agents []struct{ Sid string } }
	r.Get("/api/agents?q=task+1%25", &found)
	equal(t, "found", fmt.Sprint(found.Agents), "[{a1}]")

	r.Hook("PreToolUse", look).Output()
	r.Hook("PreToolUse", rig.Bash("rm -rf /")).Output()
	var history struct {
		Entries []struct{ Decision, Rule string }
	}
	r.Get("/api/history", &history)
	equal(t, "decisions", fmt.Sprint(history.Entries), "[{deny wipe}]")
	r.Get("/api/history?sid=s&all=1", &history)
	equal(t, "timeline", fmt.Sprint(history.Entries), "[{deny wipe} {allow careful}]")
}
