package e2e

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"agentboard/internal/rig"
)

// An otherHost stands in for a coding agent: it runs what setup has registered.
type otherHost struct {
	name, file, event, shellTool string
}

var (
	codexHost  = otherHost{"codex", ".codex/hooks.json", "PreToolUse", "Bash"}
	crushHost  = otherHost{"crush", ".config/crush/crush.json", "PreToolUse", "bash"}
	geminiHost = otherHost{"gemini", ".gemini/settings.json", "BeforeTool", "run_shell_command"}
)

func forEachHost(t *testing.T, test func(*testing.T, otherHost)) {
	t.Parallel()
	for _, h := range []otherHost{codexHost, crushHost, geminiHost} {
		t.Run(h.name, func(t *testing.T) { t.Parallel(); test(t, h) })
	}
}

func (h otherHost) setUp(r *rig.Rig, more ...string) string {
	return r.Run(append([]string{"setup", "--yes", "--host", h.name}, more...)...)
}

func (h otherHost) settings(r *rig.Rig) string {
	data, err := os.ReadFile(filepath.Join(r.UserHome, h.file))
	r.Must(err)
	return string(data)
}

// fire runs an event's hook in the shell interpreter that Crush embeds. What it
// returns waits for the hook, and gives its output, or "refused: " and its errors.
func (h otherHost) fire(t *testing.T, r *rig.Rig, event string, input fields, env ...string) func() string {
	type hook struct{ Command string }
	var file struct {
		Hooks map[string][]struct {
			hook
			Hooks []hook
		}
	}
	r.Must(json.Unmarshal([]byte(h.settings(r)), &file))
	entry := file.Hooks[event][0]
	script, err := syntax.NewParser().Parse(strings.NewReader(append(entry.Hooks, entry.hook)[0].Command), "")
	r.Must(err)
	data, err := json.Marshal(rig.With(input, "session_id", "s", "cwd", r.Project))
	r.Must(err)
	var stdout, stderr bytes.Buffer
	shell, err := interp.New(interp.Dir(r.Project), interp.Env(expand.ListEnviron(append(env, r.Env...)...)), interp.StdIO(bytes.NewReader(data), &stdout, &stderr))
	r.Must(err)
	ended := make(chan error, 1)
	ctx, cancel := context.WithTimeout(t.Context(), rig.Patience)
	t.Cleanup(cancel)
	go func() { ended <- shell.Run(ctx, script) }()
	return func() string {
		t.Helper()
		err := <-ended
		if err == interp.ExitStatus(2) { //nolint:errorlint // Run returns it bare
			return "refused: " + stderr.String()
		}
		r.Must(err)
		return stdout.String()
	}
}

func (h otherHost) runs(t *testing.T, r *rig.Rig, command string) func() string {
	var env []string
	if h == crushHost {
		env = []string{"CRUSH_TOOL_INPUT_COMMAND=" + command}
	}
	return h.fire(t, r, h.event, rig.Tool(h.shellTool, fields{"command": command}), env...)
}

func expectDenial(t *testing.T, output, reason string) {
	t.Helper()
	contains(t, "the answer", output, `ecision":"deny"`)
	contains(t, "the reason", output, reason)
}

func TestOtherHostWaitsForTheBoard(t *testing.T) {
	forEachHost(t, func(t *testing.T, h otherHost) {
		r := rig.Start(t)
		r.Configure("config.json", `{"approval_routing": "claude-code"}`) // which has no prompt to go to
		h.setUp(r)
		answer := h.runs(t, r, "touch one")
		r.Decide(r.AwaitPending(1)[0].ID, "allow", "")
		equal(t, "the approval", answer(), map[otherHost]string{crushHost: `{"decision":"allow"}` + "\n"}[h])

		answer = h.runs(t, r, "touch two # "+strings.Repeat("x", 200_000))
		r.Decide(r.AwaitPending(1)[0].ID, "deny", "one is enough")
		expectDenial(t, answer(), "one is enough")
		card := r.Cards()["s"]
		equal(t, "the card", card.Host+" "+card.Project, h.name+" "+r.Project)

		answer = h.runs(t, r, "touch three")
		r.AwaitPending(1)
		r.Run("stop")
		expectDenial(t, answer(), "did not get")
	})
}

func TestOtherHostIsNeverWavedThrough(t *testing.T) {
	forEachHost(t, func(t *testing.T, h otherHost) {
		r := rig.Start(t)
		r.Configure("config.json", `{"gate_timeout_seconds": 1}`)
		h.setUp(r)
		expectDenial(t, h.runs(t, r, "touch new")(), "agentboard board")
		expectDenial(t, h.fire(t, r, h.event, fields{"tool_name": h.shellTool, "tool_input": "ls"})(), "cannot be read")
		equal(t, "log", r.Story(), "call ask preset, expiry deny gate, call deny gate")
		equal(t, "cards", len(r.Cards()), 1)

		r = rig.New(t)
		r.Write(r.Home.Database(), "this is no database, so the broker cannot start")
		bin := filepath.Join(r.UserHome, "it's a bin")
		r.Must(rig.CopyPrograms(bin, r.Bin))
		r.Bin = bin
		h.setUp(r)
		equal(t, "a read with no broker", h.runs(t, r, "ls")(), "")
		expectDenial(t, h.runs(t, r, "touch new")(), "agentboard doctor")

		hook := filepath.Join(bin, "agentboard-hook")
		for _, damage := range []func() error{
			func() error { return os.Remove(filepath.Join(bin, "agentboard")) },
			func() error { return os.Remove(hook) },
			func() error { return os.WriteFile(hook, []byte("#!/bin/sh\nkill -9 $$\n"), 0o700) },
		} {
			r.Must(rig.WritePrograms(damage))
			output := h.runs(t, r, "ls")()
			contains(t, "the status", output, "refused: ")
			contains(t, "the reason", output, "agentboard could not run")
			if h != crushHost {
				equal(t, "another event", h.fire(t, r, "SessionStart", fields{})(), "")
			}
		}
	})
}

func TestOtherHostHearsNothingInShadowMode(t *testing.T) {
	forEachHost(t, func(t *testing.T, h otherHost) {
		r := rig.Start(t)
		r.Configure("config.json", `{"mode": "shadow"}`)
		h.setUp(r)
		for _, command := range []string{"ls", "touch new", "agentboard halt"} {
			equal(t, command, h.runs(t, r, command)(), "")
		}
		equal(t, "log", r.Story(), "call allow preset, call ask preset, call deny guard")
	})
}

func TestCodexPatchIsShownAndApprovedOnce(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	codexHost.setUp(r)
	r.Write("src/a.txt", "one\ntwo\n")
	const patch = "*** Begin Patch\n*** Update File: src/a.txt\n-two\n+three\n*** Add File: src/b.txt\n+b\n*** End Patch"
	fire := func(tool, text, id string) func() string {
		return codexHost.fire(t, r, "PreToolUse", rig.With(rig.Tool(tool, fields{"command": text}), "tool_use_id", id, "parent_tool_use_id", "outer"))
	}
	answer := fire("Bash", "apply_patch <<'EOF'\n"+patch+"\nEOF", "outer")
	request := r.Request(r.AwaitPending(1)[0].ID)
	equal(t, "detail", request.Detail, "src/a.txt, src/b.txt")
	equal(t, "the first diff", request.Evidence[0].Text, "@@ -2,1 +2,1 @@\n-two\n+three\n")
	equal(t, "the second file", request.Evidence[1].Label, r.Project+"/src/b.txt (new file)")
	r.Decide(request.ID, "allow", "")
	equal(t, "the command", answer(), "")
	equal(t, "the patch within it", fire("apply_patch", patch, "inner")(), "")

	answer = fire("apply_patch", patch, "again")
	r.Post("/api/decide", fields{"req_id": r.AwaitPending(1)[0].ID, "decision": "allow", "grant": "hour"})
	equal(t, "the same patch again", answer(), "")
	equal(t, "another patch under the grant", fire("apply_patch", strings.ReplaceAll(patch, "b.txt", "c.txt"), "granted")(), "")
}

func TestHostSetupKeepsTheUsersEntries(t *testing.T) {
	forEachHost(t, func(t *testing.T, h otherHost) {
		r := rig.New(t)
		own := "{\n  \"description\": \"mine\",\n  \"hooks\": {\n    \"" + h.event + "\": [\n      {\"hooks\": [{\"type\": \"command\", \"command\": \"./mine\"}]}\n    ]\n  }\n}\n"
		r.Write(filepath.Join(r.UserHome, h.file), own)
		diagnosis := func() string {
			output, _ := r.Command("doctor").Output() // other checks warn
			_, rest, _ := strings.Cut(string(output), " hosts ")
			return rest
		}
		contains(t, "a dry run", h.setUp(r, "--dry-run"), "Nothing was changed")
		contains(t, "doctor before", diagnosis(), "no other host")
		h.setUp(r)
		contains(t, "a second run", h.setUp(r), "nothing to change")
		contains(t, "doctor", diagnosis(), map[bool]string{true: "type /hooks", false: "is set to run"}[h == codexHost])

		registered := h.settings(r)
		for edited, finding := range map[string]string{
			strings.ReplaceAll(registered, r.Bin, "/gone"):     "refuses every call",
			strings.ReplaceAll(registered, "exit 2", "exit 0"): "incomplete or edited",
		} {
			r.Write(filepath.Join(r.UserHome, h.file), edited)
			contains(t, "doctor", diagnosis(), finding)
			h.setUp(r)
			equal(t, "the mended file", h.settings(r), registered)
		}
		h.setUp(r, "--remove")
		equal(t, "the file at last", h.settings(r), own)
	})
}

func TestHostSetupRegistersTheLinkThatFollowsUpgrades(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	plugin, data := filepath.Join(r.UserHome, "plugin"), filepath.Join(r.UserHome, "plugin data")
	r.Must(rig.CopyPrograms(plugin, rig.Plugin(t)))
	r.Must(os.Chmod(filepath.Join(plugin, "bin", "agentboard-hook"), 0o600)) // so that the launcher copies it
	launch := exec.Command("/bin/sh", filepath.Join(plugin, "hooks", "launch"), "--version")
	launch.Env = append(r.Env, "CLAUDE_PLUGIN_DATA="+data)
	r.Must(launch.Run())
	r.Bin = filepath.Join(data, "bin")
	crushHost.setUp(r)
	contains(t, "the settings", crushHost.settings(r), "'"+data+"/bin/agentboard-hook'")
}
