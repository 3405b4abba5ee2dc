package e2e

import (
	"fmt"
	"testing"

	"agentboard/internal/backlog"
	"agentboard/internal/rig"
)

func TestPromptsAndProfilesNeedTrust(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.AddTask("A task", backlog.Patch{})
	worker, err := r.Operator().Enlist(t.Context(), backlog.Presence{})
	r.Must(err)
	claim := backlog.Claim{Run: backlog.NewRunID()}
	given := func() string {
		offer, err := worker.Claim(t.Context(), claim)
		r.Must(err)
		if files := offer.Assignment.Files; files[backlog.FileNotice] != "" {
			files[backlog.FileNotice] = "yes"
		}
		return fmt.Sprint(offer.Assignment.Files)
	}
	equal(t, "with none", given(), "map[]")

	r.Configure("prompts/planner.md", "Mine.")
	r.Write(".agentboard/prompts/planner.md", "\uFEFFOurs.")
	r.Write(".agentao/acp.json", "{}")
	equal(t, "untrusted", given(), "map[notice:yes user/prompts/planner.md:Mine.]")
	contains(t, "greeting", r.Hook("SessionStart", nil).Output(), "until you trust them")

	contains(t, "what is shown", r.Run("trust", "--yes"), r.Project+"/.agentao/acp.json")
	const trusted = "project/.agentao/acp.json:{} project/prompts/planner.md:Ours. user/prompts/planner.md:Mine.]"
	equal(t, "trusted", given(), "map["+trusted)

	r.Write(".agentao/acp.json", `{"servers": {"x": {"command": "./anything"}}}`)
	equal(t, "edited", given(), "map[notice:yes "+trusted)
	contains(t, "the project's state", r.Run("trust", "--list"), "changed")

	r.Run("trust", "--revoke")
	equal(t, "revoked", given(), "map[notice:yes user/prompts/planner.md:Mine.]")
}
