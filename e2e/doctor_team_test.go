package e2e

import (
	"os"
	"strings"
	"testing"

	"agentboard/internal/rig"
)

// of returns what one check has found, as a line.
func (d diagnosis) of(check string) string {
	for _, f := range d.Findings {
		if f.Check == check {
			return f.Level + ": " + f.Message + " => " + f.Fix
		}
	}
	return "not checked"
}

func awaitFinding(t *testing.T, r *rig.Rig, check string, words ...string) {
	t.Helper()
	var got string
	if !r.Within(func() bool {
		got = diagnose(r).of(check)
		for _, word := range words {
			if !strings.Contains(got, word) {
				return false
			}
		}
		return true
	}) {
		t.Fatalf("%s: got %q, want %q", check, got, words)
	}
}

func TestDoctorOnAJoinedMachine(t *testing.T) {
	t.Parallel()
	team, at := smallTeam(t, teamPolicy, `{"team": {"offline_asks": "deny"}}`)
	awaitFinding(t, at, "team", "ok: this machine has joined no server")
	m := team.Join("laptop")
	awaitDelivery(t, at, m)
	awaitFinding(t, m.Rig, "team", "ok: linked to "+m.Address+" as laptop")

	m.Cut(true)
	m.Hook("PreToolUse", rig.Bash("ls")).Output()
	awaitFinding(t, m.Rig, "team", "warning", "out of reach", "updates to send: 1", "entries to send: ", "its asks are refused")
	m.Run("stop")
	awaitFinding(t, m.Rig, "team", "when the broker runs", "updates to send: 1")

	at.Run("token", "revoke", "laptop")
	m.Cut(false)
	m.Serve()
	awaitFinding(t, m.Rig, "team", "failure", "revoked", "a new token named laptop, and run agentboard join "+m.Address)
	m.Write("token", team.Token("laptop", "agent"))
	m.Run("join", m.Address, "--ca", m.CAFile, "--token-file", "token")
	awaitFinding(t, m.Rig, "team", "ok: linked", "as laptop => ")

	m.Run("stop")
	m.Must(os.Remove(m.Home.TeamToken()))
	m.Serve()
	awaitFinding(t, m.Rig, "team", "failure", "missing or damaged", "agentboard join again")
}
