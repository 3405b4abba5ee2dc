package e2e

import (
	"errors"
	"testing"

	"agentboard/internal/bus"
	"agentboard/internal/rig"
	"agentboard/internal/store"
)

func TestAForgottenSessionIsNotCountedAgain(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	path := r.UserHome + "/transcript.jsonl"
	respond(r, path, "m1", "big", 7, 0)
	r.Hook("PreToolUse", rig.With(look, "transcript_path", path)).Output()
	r.Until("the first tokens", func() bool { return r.Cards()["s"].Tokens == 7 })
	r.Hook("SessionEnd", look).Output()
	r.Run("stop")

	s, err := store.Open(r.Home.Database(), new(bus.Bus))
	r.Must(err)
	r.Must(errors.Join(s.Update(func(tx *store.Tx) error {
		forgot, err := tx.Forget(tx.Now)
		equal(t, "an agent was forgotten", forgot, true)
		return err
	}), s.Close()))

	r.Serve()
	respond(r, path, "m2", "big", 3, 0)
	r.Hook("PreToolUse", rig.With(look, "transcript_path", path)).Output()
	r.Until("the new tokens", func() bool { return r.Cards()["s"].Tokens > 0 })
	equal(t, "tokens", r.Cards()["s"].Tokens, 3)
}
