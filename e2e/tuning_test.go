package e2e

import (
	"encoding/json"
	"strings"
	"testing"

	"agentboard/internal/insight"
	"agentboard/internal/rig"
)

func replay(r *rig.Rig, args ...string) (report insight.Replayed) {
	r.Must(json.Unmarshal([]byte(r.Run(append([]string{"policy", "replay", "--json"}, args...)...)), &report))
	return report
}

func TestReplayNeedsPayloadsForConditions(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		fullPayloads     string
		allowed, unknown int
	}{{"0", 0, 2}, {"1", 2, 0}} {
		r := rig.Start(t, "AGENT_BOARD_AUDIT_FULL_PAYLOAD="+c.fullPayloads)
		r.Write("draft.json", `{"rules": [{"command": "make", "decision": "allow"},
			{"tool": "mcp__db__update", "decision": "allow", "ask_if": [{"field": "/where/env", "op": "==", "value": "live"}]}]}`)
		r.Hook("PreToolUse", rig.Tool("mcp__db__update", fields{"where": fields{"env": "test"}}), rig.Interactive).Expect("ask", "")
		r.Hook("PreToolUse", rig.Bash("make test # "+strings.Repeat("long ", 500)), rig.Interactive).Expect("ask", "")

		report := replay(r, "--policy", "draft.json")
		equal(t, "allowed", report.After.Allow, c.allowed)
		equal(t, "not replayable", insight.Sum(report.NotReplayable), c.unknown)
	}
}

func TestReplayWarnsOfADenialAtTheHostsOwnPrompt(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"preset": "follow"}`)
	r.Hook("PreToolUse", rig.Bash("make test"), rig.Interactive).Expect("pass", "")
	prompt := r.Hook("PermissionRequest", rig.Bash("make test"), rig.Interactive)
	r.Run("deny", r.AwaitPending(1)[0].ID)
	prompt.Expect("deny", "")

	equal(t, "warnings with the same rules", len(replay(r).Denied), 0)
	report := replay(r, "--preset", "standard")
	equal(t, "calls", report.Calls, 1)
	equal(t, "warnings", insight.Sum(report.Denied), 1)
}

// No in the terminal sends no signal but the end of the waiting hook.
func TestNoInTheTerminalCountsAgainstARule(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	approved := rig.With(rig.Bash("go test ./..."), "tool_use_id", "yes")
	r.Hook("PreToolUse", approved, rig.Interactive).Expect("ask", "")
	r.Hook("PostToolUse", approved, rig.Interactive).Output()
	contains(t, "before the No", r.Run("policy", "suggest", "--min", "1"), `"command": "go test"`)

	prompt := r.Hook("PermissionRequest", rig.Bash("go test ./slow"), rig.Interactive)
	r.AwaitPending(1)
	prompt.Cancel()
	r.AwaitPending(0)
	contains(t, "after the No", r.Run("policy", "suggest", "--min", "1"), "whose prompt was dismissed")
	equal(t, "warnings", insight.Sum(replay(r, "--preset", "standard").Dismissed), 1)
}
