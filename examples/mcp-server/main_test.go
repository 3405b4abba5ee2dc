package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"agentboard/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

func TestThePolicyGovernsTheNotes(t *testing.T) {
	r := rig.New(t)
	policy, err := os.ReadFile("policy.json")
	r.Must(err)
	r.Configure("policy.json", string(policy))
	r.Serve()
	cmd := exec.Command(filepath.Join(rig.Build(t, "", "./examples/mcp-server"), "mcp-server"), r.Project)
	cmd.Dir, cmd.Env, cmd.Stderr = r.Project, r.Env, t.Output()
	session, err := mcp.NewClient(&mcp.Implementation{Name: "host"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: cmd}, nil)
	r.Must(err)
	t.Cleanup(func() { _ = session.Close() })

	expect := func(tool string, arguments rig.Fields, decision, want string) {
		t.Helper()
		answer := make(chan string, 1)
		go func() {
			if result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments}); err != nil {
				answer <- err.Error()
			} else {
				answer <- result.Content[0].(*mcp.TextContent).Text
			}
		}()
		if decision != "" {
			r.Decide(r.AwaitPending(1)[0].ID, decision, "Not that.")
		}
		r.Until("the answer of "+tool, func() bool { return len(answer) > 0 })
		if got := <-answer; !strings.Contains(got, want) {
			t.Errorf("%s answered %q, want %q", tool, got, want)
		}
	}
	expect("write", rig.Fields{"name": "kept", "text": "milk"}, "allow", "written")
	expect("write", rig.Fields{"name": "denied", "text": "eggs"}, "deny", "Not that.")
	expect("delete", rig.Fields{"name": "kept"}, "", "Notes are kept.")
	expect("read", rig.Fields{"name": "kept"}, "", "milk")
	expect("list", rig.Fields{}, "", "kept")

	// This process is the host of both the hook and the server, so one approval serves both.
	update := rig.Fields{"name": "kept", "text": "cream"}
	r.Pending() // with no operator connected, a headless session is refused
	hook := r.Hook("PreToolUse", rig.Tool("mcp__notes__write", update), rig.Headless, "CLAUDE_PID="+strconv.Itoa(os.Getpid()))
	r.Decide(r.AwaitPending(1)[0].ID, "allow", "")
	hook.Expect("allow", "")
	expect("write", update, "", "written")

	r.Kill()
	expect("write", rig.Fields{"name": "late", "text": "tea"}, "", "did not run")

	if files, err := os.ReadDir(r.Project); err != nil || len(files) != 1 || files[0].Name() != "kept" {
		t.Errorf("the folder holds %v, %v", files, err)
	}
}
