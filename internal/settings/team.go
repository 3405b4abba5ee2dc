package settings

import (
	"cmp"
	"time"

	"agentboard/internal/jsonfile"
)

// Team is what a team's server asks of its people and of the machines that join it.
type Team struct {
	TwoApprovers bool    `json:"two_approvers"` // for a destructive call
	AllAsks      bool    `json:"all_asks"`      // are the server's to approve, and not only its policy's
	DenyOffline  bool    `json:"deny_offline"`  // those asks, in place of the host's own prompt
	GraceSeconds float64 `json:"grace_seconds"`
}

const usualGraceSeconds = 10

// Grace is how long the server may be out of reach before a machine does without it.
func (t Team) Grace() time.Duration {
	return time.Duration(cmp.Or(t.GraceSeconds, usualGraceSeconds) * float64(time.Second))
}

// read keeps the base's value of a key that is left out.
func (t *Team) read(n jsonfile.Node) {
	if !n.Object("two_approvers", "asks", "offline_asks", "grace_seconds") {
		return
	}
	if two, ok := n.Get("two_approvers").Bool(); ok {
		t.TwoApprovers = two
	}
	if asks, ok := n.Get("asks").Choice("choice of asks", "policy", "all"); ok {
		t.AllAsks = asks == "all"
	}
	if offline, ok := n.Get("offline_asks").Choice("answer to offline asks", "prompt", "deny"); ok {
		t.DenyOffline = offline == "deny"
	}
	if seconds, ok := n.Get("grace_seconds").Number(0.1, 3600); ok {
		t.GraceSeconds = seconds
	}
}
