package team

import (
	"cmp"
	"errors"
	"slices"

	"agentboard/internal/audit"
	"agentboard/internal/operator"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// A Member is a joined machine as operators see it.
type Member struct {
	Name    string     `json:"name"`
	Joined  store.Time `json:"joined"`
	Seen    store.Time `json:"seen"`
	Linked  bool       `json:"linked"` // it has been heard from lately
	Version string     `json:"version"`
	Key     string     `json:"key"`
	Entries int64      `json:"entries"` // the number of the last one in its copy
	Signed  int64      `json:"signed"`  // and of the last checkpoint

	Left    store.Time `json:"left,omitempty"`
	Revoked bool       `json:"revoked,omitempty"` // its name has no token any more
	Fork    string     `json:"fork,omitempty"`    // how its log has parted from the copy
}

// Members returns every machine that has ever joined.
func (d *Desk) Members() ([]Member, error) {
	machines, err := d.Store.Read().Machines()
	tokens, tokensErr := d.Store.Read().Tokens()
	members, now := make([]Member, len(machines)), store.Now()
	for i, m := range machines {
		revoked := !slices.ContainsFunc(tokens, func(t *store.Token) bool {
			return t.Name == m.Name && !t.Expired(now) && (operator.Kind(t.Kind) == operator.Agent || operator.Kind(t.Kind) == operator.Worker)
		})
		members[i] = Member{
			Name: m.Name, Joined: m.Joined, Seen: m.Seen, Linked: now.Sub(m.Seen) < 2*PollLimit && m.Left == 0 && !revoked,
			Version: m.Version, Key: m.Chain.Key, Entries: m.Chain.Size, Signed: m.Chain.Signed, Left: m.Left, Revoked: revoked, Fork: m.Fork,
		}
	}
	return members, cmp.Or(err, tokensErr)
}

// Sweep finishes the cards of machines that have no token, and so will never say that they have ended.
func (d *Desk) Sweep() error {
	members, err := d.Members()
	for _, m := range members {
		if !m.Revoked || err != nil {
			continue
		}
		var cards []*store.Agent
		if cards, err = d.Store.Read().MachineAgents(m.Name); len(cards) > 0 {
			err = d.Store.Update(func(tx *store.Tx) error { return finishCards(tx, m.Name) })
		}
	}
	return err
}

func finishCards(tx *store.Tx, machine string) error {
	agents, err := tx.MachineAgents(machine)
	for _, a := range agents {
		err = errors.Join(err, roster.Finish(tx, a, roster.Stale))
	}
	return err
}

// leave takes a machine's agents and requests off the board, and records that it has left.
func (d *Desk) leave(who operator.Identity) error {
	return d.Store.UpdateDurably(func(tx *store.Tx) error {
		if m, err := tx.Machine(who.Name); m == nil || m.Left != 0 {
			return err
		}
		pending, err := tx.PendingRequests()
		for _, r := range pending {
			if r.Machine == who.Name {
				err = errors.Join(err, filing{d, tx, who, 0}.forgotten(r.ID))
			}
		}
		return errors.Join(err, finishCards(tx, who.Name), tx.SetLeft(who.Name, tx.Now), announce(tx, d.ownEntry(audit.Joined, who.Name, who.Name+" has left")))
	})
}
