//go:build e2e

package e2e

import (
	"fmt"
	"path/filepath"
	"testing"

	"agentboard/internal/fakeapi"
	"agentboard/internal/rig"
)

func TestClaudeUsesOurOwnTools(t *testing.T) {
	r := rig.New(t)
	r.Configure("policy.json", `{"rules": [{"tool": "mcp__agentboard__*", "decision": "allow"}]}`)
	r.Serve()
	r.Write(".mcp.json", fmt.Sprintf(`{"mcpServers": {"agentboard": {"command": %q, "args": ["mcp", "serve"]}}}`, filepath.Join(r.Bin, "agentboard")))
	r.Write(".claude/settings.local.json", `{"enableAllProjectMcpServers": true}`)
	c := newClaude(t, r, doing(
		fakeapi.Use{Tool: "mcp__agentboard__agent_stop", Input: fields{"task": "Fix the build", "blocked": 0, "tests_passed": false}},
		fakeapi.Use{Tool: "mcp__agentboard__jevalan_try_draft", Input: fields{"flow": "size", "yaml": sizeFlow, "input": []int{10}}},
	))
	c.headless("default")()
	c.expectTold(mainKey, 0, "tests-failed")
	c.expectTold(mainKey, 1, "many")
}
