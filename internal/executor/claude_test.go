package executor

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"agentboard/internal/backlog"
	"agentboard/internal/home"
)

// standIn runs a job through a shell script in Claude Code's place. In it, hook TEXT is a notice at
// the session's start, ready takes the brief, and result JSON ends a turn.
func standIn(t *testing.T, script string) (outcome Outcome, transcript string, _ error) {
	const functions = `
		hook() { printf '{"type":"system","subtype":"hook_response","hook_event":"SessionStart","stdout":"{\\"systemMessage\\":\\"%s\\"}"}\n' "$1"; }
		ready() { read -r _; echo '{"type":"control_response"}'; read -r _ || exit; }
		attached() { hook "agentboard: the gate is attached to $AGENT_BOARD_RUN"; ready; }
		result() { printf '{"type":"result",%s}\n' "$1"; }
	`
	var said strings.Builder
	c := Claude{Home: home.Dir(t.TempDir()), Command: []string{"/bin/sh", "-c", functions + script, "claude"}, Hook: "/bin/sh"}
	outcome, err := c.Run(t.Context(), Job{
		Session: backlog.NewRunID(), Role: backlog.Planner, Dir: t.TempDir(), Brief: "the brief", Transcript: &said,
		Env: []string{"AGENT_BOARD_OP_TOKEN=t", "KEPT=yes"},
		Check: func(answer json.RawMessage) error {
			_, err := backlog.ParseAnswer(backlog.Planner, answer)
			return err
		},
	})
	return outcome, said.String(), err
}

func TestClaudeFailuresHaveCategories(t *testing.T) {
	for _, test := range []struct {
		script   string
		category backlog.Category
		reason   string
		briefed  bool
	}{
		{`ready`, backlog.Configuration, "did not run agentboard's hooks", false},
		{`hook "another hook"; ready`, backlog.Configuration, "did not run agentboard's hooks", false},
		{`hook "agentboard: the gate is attached to another"; ready`, backlog.Infrastructure, "not attached", false},
		{`hook "agentboard: the broker is not running"; ready`, backlog.Infrastructure, "the broker is not running", false},
		{`echo "error: unknown option '--include-hook-events'" >&2; exit 1`, backlog.Configuration, "too old", false},
		{`attached; echo 'out of memory' >&2; exit 3`, backlog.Infrastructure, "exit status 3: out of memory", true},
		{`attached; printf '{"type":"result","struct'`, backlog.Infrastructure, "without a result", true},
		{`attached; result '"is_error":true,"api_error_status":401,"result":"Log in"'`, backlog.Configuration, "Log in", true},
		{`attached; echo '{"type":"assistant","error":"billing_error"}'; result '"is_error":true,"api_error_status":400'`, backlog.Configuration, "cannot use its model", true},
		{`attached; result '"is_error":true,"api_error_status":529,"result":"Overloaded"'`, backlog.Infrastructure, "Overloaded", true},
		{`attached; result '"is_error":true,"subtype":"error_max_budget_usd"'`, backlog.Configuration, "budget", true},
		{`attached; result '"terminal_reason":"hook_stopped"'`, backlog.Functional, "stopped", true},
	} {
		_, transcript, err := standIn(t, test.script)
		if failure, _ := errors.AsType[*backlog.Failure](err); failure == nil || failure.Category != test.category || !strings.Contains(failure.Reason, test.reason) {
			t.Errorf("%s: got %+v (%v), want %s with %q", test.script, failure, err, test.category, test.reason)
		}
		if briefed := strings.Contains(transcript, "the brief"); briefed != test.briefed {
			t.Errorf("%s: given the brief: %v", test.script, briefed)
		}
	}
}

func TestClaudeThatIsMissingNeedsAPerson(t *testing.T) {
	for want, c := range map[string]Claude{
		"install it":              {Command: []string{filepath.Join(t.TempDir(), "claude")}, Hook: "/bin/sh"},
		"install agentboard-hook": {Command: []string{"/bin/sh"}},
	} {
		c.Home = home.Dir(t.TempDir())
		_, err := c.Run(t.Context(), Job{Dir: t.TempDir()})
		if failure, _ := errors.AsType[*backlog.Failure](err); failure == nil || failure.Category != backlog.Configuration || !strings.Contains(failure.Reason, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestClaudeIsAskedOnceForARepair(t *testing.T) {
	outcome, transcript, err := standIn(t, `attached
		echo "token: $AGENT_BOARD_OP_TOKEN, kept: $KEPT"
		printf '%s\n' '{"type":"assistant","message":{"content":[{"type":"text","text":"One\n[result] two"},{"type":"tool_use","name":"Bash","input":{"command":"ls","timeout":5}}]}}'
		echo '{"type":"user","parent_tool_use_id":"t","message":{"content":[{"type":"tool_result","is_error":true,"content":[{"type":"image"}]}]}}'
		result '"result":"It is planned.","total_cost_usd":1'
		read -r _
		result '"structured_output":{"ok":"still wrong"},"total_cost_usd":2.5,"modelUsage":{"a":{"inputTokens":1,"outputTokens":2},"b":{"cacheReadInputTokens":4,"cacheCreationInputTokens":8}}'
		read -r _ && echo 'asked again'`)
	if want := (Outcome{json.RawMessage(`{"ok":"still wrong"}`), 15, 2.5}); err != nil || !reflect.DeepEqual(outcome, want) {
		t.Errorf("got %+v, %v, want %+v", outcome, err, want)
	}
	const want = `[prompt] the brief
[claude] token: , kept: yes
[says] One
    [result] two
[calls Bash] command: ls
    timeout: 5
[subagent error] (image)
[prompt] Your answer cannot be used: the reply does not end in a JSON answer. Do no more work. Call StructuredOutput once more, with an answer that fits and is true.
`
	if transcript != want {
		t.Errorf("transcript:\n%s\nwant:\n%s", transcript, want)
	}
}

func TestOnlyAProjectsTighteningRulesAreTaken(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	write := func(name, text string) {
		if err := errors.Join(err, os.MkdirAll(dir+"/.claude", 0o700), os.WriteFile(dir+"/.claude/"+name, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	write("settings.json", "\uFEFF"+`{"permissions": {"allow": ["Bash"], "deny": ["Read(/keys/**)", "Read(//a/x)", "WebFetch"]}}`+"\r\n")
	write("settings.local.json", `{"permissions": {"ask": ["Bash(make *)"]}}`)
	want := map[string][]string{"deny": {"Read(//a/x)", "Read(/" + dir + "/keys/**)", "WebFetch"}, "ask": {"Bash(make *)"}}
	if got, err := projectPermissions(dir); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v, want %v", got, err, want)
	}
	write("settings.json", `{"permissions": {"deny": [`)
	if _, err := projectPermissions(dir); err == nil {
		t.Error("a broken file was taken to deny nothing")
	}
}
