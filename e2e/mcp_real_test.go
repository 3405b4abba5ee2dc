//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"agentboard/internal/fakeapi"
	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

func referenceServer(t *testing.T, name string, args ...string) []string {
	script := rig.Need(t, filepath.Join(reference.Root(t), ".tools/mcp/node_modules/.bin/mcp-server-"+name))
	return append([]string{rig.Need(t, "node"), script}, args...)
}

func TestReferenceServersAnswerAlikeThroughTheProxy(t *testing.T) {
	r := startWithPolicy(t, `{"rules": [{"tool": "mcp__*__write_file", "decision": "ask"}, {"tool": "mcp__*", "decision": "allow"}]}`)
	r.Write("notes.txt", "the needle\n")
	both := func(server []string, calls map[string]fields) *mcpClient {
		var heard [2]string
		clients := []*mcpClient{connectTo(t, r, "", exec.Command(server[0], server[1:]...)), connectTo(t, r, "", proxy(r, "ref", server...))}
		for i, c := range clients {
			replies := fields{"handshake": c.InitializeResult()}
			note := func(name string) func(any, error) {
				return func(reply any, err error) { replies[name] = []any{reply, err} }
			}
			note("tools")(c.ListTools(t.Context(), nil))
			note("prompts")(c.ListPrompts(t.Context(), nil))
			note("resources")(c.ListResources(t.Context(), nil))
			for tool, arguments := range calls {
				note(tool)(c.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: arguments}))
			}
			text, err := json.Marshal(replies)
			r.Must(err)
			heard[i] = string(text)
		}
		equal(t, "replies through the proxy", heard[1], heard[0])
		contains(t, "replies", heard[0], "the needle")
		return clients[1]
	}
	everything := both(referenceServer(t, "everything"), map[string]fields{
		"echo": {"message": "the needle é"}, "get-sum": {"a": 1.5, "b": 2}, "get-tiny-image": {}, "get-structured-content": {"location": "Chicago"}, "no-such-tool": {},
	})
	everything.call(t.Context(), "trigger-long-running-operation", fields{"duration": 0.2, "steps": 2})()
	r.Until("the server's own progress", func() bool { return everything.progress.Load() >= 2 })

	files := both(referenceServer(t, "filesystem", r.Project), map[string]fields{
		"read_text_file": {"path": r.Project + "/notes.txt"}, "list_directory": {"path": r.Project}, "get_file_info": {"path": "/"},
	})
	for _, decision := range []string{"deny", "allow"} {
		write := files.call(t.Context(), "write_file", fields{"path": r.Project + "/new.txt", "content": "x"})
		r.Decide(r.AwaitPending(1)[0].ID, decision, "")
		write()
		_, err := os.Stat(r.Project + "/new.txt")
		equal(t, "written after "+decision, err == nil, decision == "allow")
	}
}

// withServers starts from an .mcp.json with the reference servers, wrapped or not.
func withServers(t *testing.T, r *rig.Rig, wrapped bool, uses ...fakeapi.Use) *claude {
	servers := fields{}
	for name, server := range map[string][]string{"files": referenceServer(t, "filesystem", r.Project), "all": referenceServer(t, "everything")} {
		servers[name] = fields{"command": server[0], "args": server[1:]}
	}
	text, err := json.Marshal(fields{"mcpServers": servers})
	r.Must(err)
	r.Write(".mcp.json", string(text))
	r.Write(".claude/settings.local.json", `{"enableAllProjectMcpServers": true, "permissions": {"allow": ["mcp__files", "mcp__all"]}}`)
	if wrapped {
		r.Run("mcp", "wrap", "--yes")
	}
	return newClaude(t, r, doing(uses...))
}

func writesThroughMCP(r *rig.Rig, name string) fakeapi.Use {
	return fakeapi.Use{Tool: "mcp__files__write_file", Input: fields{"path": filepath.Join(r.Project, name), "content": "x"}}
}

func TestClaudeUsesServersThroughTheProxy(t *testing.T) {
	r := rig.New(t)
	r.Configure("policy.json", `{"rules": [{"tool": "mcp__all__*", "decision": "allow"}, {"tool": "mcp__files__read_*", "decision": "allow"}]}`)
	r.Serve()
	r.Write("notes.txt", "the needle\n")
	looks := []fakeapi.Use{
		{Tool: "mcp__all__get-sum", Input: fields{"a": 1, "b": 2}},
		{Tool: "mcp__files__read_text_file", Input: fields{"path": r.Project + "/notes.txt"}},
	}
	bare := withServers(t, r, false, looks...)
	bare.plugin = ""
	bare.headless("default")()
	bare.expectTold(mainKey, 1, "the needle")

	c := withServers(t, r, true, append(looks, writesThroughMCP(r, "no.txt"), writesThroughMCP(r, "yes.txt"))...)
	c.plugin = "" // so that the proxy is the only gate
	wait := c.headless("default")
	r.Decide(r.AwaitPending(1)[0].ID, "deny", "not that one")
	c.expectTold(mainKey, 2, "not that one")
	r.Decide(r.AwaitPending(1)[0].ID, "allow", "")
	wait()
	for turn := range looks {
		want, _ := bare.api.Result(mainKey, turn, 0)
		got, _ := c.api.Result(mainKey, turn, 0)
		equal(t, "what the model was told", got, want)
	}
	equal(t, "written", [2]bool{c.exists("no.txt"), c.exists("yes.txt")}, [2]bool{false, true})
}

func TestClaudeWithTheHookAndTheProxyAsksOnce(t *testing.T) {
	r := rig.Start(t)
	c := withServers(t, r, true, writesThroughMCP(r, "board.txt"), writesThroughMCP(r, "terminal.txt"))
	term := c.interactive("default")
	r.Until("the servers to start", func() bool {
		logs, _ := filepath.Glob(r.UserHome + "/.cache/claude-cli-nodejs/*/mcp-logs-files/*")
		log, _ := os.ReadFile(strings.Join(logs, ""))
		return strings.Contains(string(log), "Connection established")
	})
	term.submit(mainKey)
	r.Decide(r.AwaitPending(1)[0].ID, "allow", "")
	c.expectTold(mainKey, 0, "Successfully")
	r.AwaitPending(1)
	term.await("Do you want to proceed")
	r.Until("the terminal's Yes", func() bool { term.run("send-keys", "Enter"); return c.exists("terminal.txt") })
	c.expectTold(mainKey, 1, "Successfully")
	equal(t, "calls in the log", strings.Count(r.Story(), "call "), 2)
}
