package roster

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/store"
)

// FindParent makes a stored session the child of the agent in whose shell it was
// started, as by claude -p, given the processes that its host runs under.
//
// A host's agents share its process, so that alone does not say which it was. If
// several may have, the parent is their session, and each of them gives up its
// slot until its call ends: the new agent must not wait for one that waits for it.
func FindParent(tx *store.Tx, a *store.Agent, ancestors iter.Seq[int]) error {
	family, err := tx.Descendants(a.Sid)
	if err != nil {
		return err
	}
	// A session can be resumed from inside itself, and must not become its own ancestor.
	sessions := map[string]bool{a.Sid: true}
	for _, member := range family {
		sessions[Session(member.Sid)] = true
	}
	for pid := range ancestors {
		hosted, err := tx.HostedAgents(pid)
		if err != nil {
			return err
		}
		hosted = slices.DeleteFunc(hosted, func(other *store.Agent) bool { return sessions[Session(other.Sid)] })
		if len(hosted) > 0 {
			return adopt(tx, a, hosted)
		}
	}
	return tx.Adopt("", a.Sid) // it may have had one before it was resumed
}

func adopt(tx *store.Tx, a *store.Agent, hosted []*store.Agent) (err error) {
	parent, suspects := Session(hosted[0].Sid), inShell(hosted)
	if len(suspects) == 1 {
		parent = suspects[0].Sid
	}
	for _, other := range hosted {
		if other.Sid == parent {
			a.Hold = cmp.Or(a.Hold, other.Hold)
		}
	}
	for _, suspect := range suspects {
		suspect.Delegating = true
		err = errors.Join(err, tx.SaveAgent(suspect))
	}
	return errors.Join(err, tx.SaveAgent(a), tx.Adopt(parent, a.Sid))
}

// inShell returns the working agents whose last call was a command: those whose
// command runs claude, if there are any.
func inShell(agents []*store.Agent) []*store.Agent {
	var all, likely []*store.Agent
	for _, a := range agents {
		tool, command, _ := strings.Cut(a.Action, ": ")
		if a.State != store.Working || !a.Admitted || call.Family(tool) != "Bash" {
			continue
		}
		if all = append(all, a); strings.Contains(command, "claude -") {
			likely = append(likely, a)
		}
	}
	if len(likely) > 0 {
		return likely
	}
	return all
}
