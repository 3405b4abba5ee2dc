//go:build e2e

package e2e

import (
	"slices"
	"testing"

	"agentboard/internal/fakeapi"
	"agentboard/internal/rig"
)

func TestClaudeOnAJoinedMachineObeysTheTeam(t *testing.T) {
	team, at := smallTeam(t, `{"rules": [
		{"path": "forbidden.txt", "decision": "deny", "reason": "that file is generated"},
		{"path": "release.txt", "decision": "ask"}
	]}`, `{}`)
	m := team.Join("laptop")
	m.Configure("policy.json", `{"rules": [{"tool": "Write", "decision": "allow"}]}`)
	m.Write("notes.txt", "the needle\n")
	c := newClaude(t, m.Rig, doing(
		fakeapi.Use{Tool: "Read", Input: fields{"file_path": m.Project + "/notes.txt"}},
		writes(m.Rig, "forbidden.txt"), writes(m.Rig, "release.txt"),
	))
	wait := c.headless("acceptEdits")
	request := at.AwaitPending(1)[0]
	equal(t, "the request at the server", request.Machine+" "+request.Detail, "laptop "+m.Project+"/release.txt")
	equal(t, "written before the approval", c.exists("release.txt"), false)
	status, _ := decideAs(t, team.As(0, team.Token("ann", "operator")), request.ID, "allow")
	equal(t, "the approval's status", status, 200)
	wait()

	c.expectTold(mainKey, 0, "the needle")
	c.expectTold(mainKey, 1, "that file is generated")
	equal(t, "the forbidden file exists", c.exists("forbidden.txt"), false)
	equal(t, "the approved file exists", c.exists("release.txt"), true)
	equal(t, "the machine's log names the approver", slices.ContainsFunc(m.Chain(), func(e rig.Entry) bool {
		return e.Request == request.ID && e.Operator == "ann" && e.Decision == "allow"
	}), true)
	contains(t, "the server's copy of that log", awaitDelivery(t, at, m), "forbidden.txt")
}
