package team

import (
	"cmp"
	"errors"
	"fmt"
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

// The ways in which [Desk.Remove] refuses.
var (
	ErrNoMachine = errors.New("no machine of that name is listed; agentboard machines lists them")
	ErrMember    = errors.New("it is still a member")
)

func hasToken(tokens []*store.Token, machine string, now store.Time) bool {
	return slices.ContainsFunc(tokens, func(t *store.Token) bool {
		return t.Name == machine && !t.Expired(now) && (operator.Kind(t.Kind) == operator.Agent || operator.Kind(t.Kind) == operator.Worker)
	})
}

// Members returns every machine that has joined and has not been removed.
func (d *Desk) Members() ([]Member, error) {
	machines, err := d.Store.Read().Machines()
	machines = slices.DeleteFunc(machines, func(m *store.Machine) bool { return m.Removed })
	tokens, tokensErr := d.Store.Read().Tokens()
	members, now := make([]Member, len(machines)), store.Now()
	for i, m := range machines {
		revoked := !hasToken(tokens, m.Name, now)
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

// leave records that a machine has left.
func (d *Desk) leave(who operator.Identity) error {
	return d.Store.UpdateDurably(func(tx *store.Tx) error {
		if m, err := tx.Machine(who.Name); m == nil || m.Left != 0 {
			return err
		}
		return errors.Join(d.endMembership(tx, who), announce(tx, d.ownEntry(audit.Joined, who.Name, who.Name+" has left")))
	})
}

// endMembership takes a machine's agents and requests off the board.
func (d *Desk) endMembership(tx *store.Tx, who operator.Identity) error {
	pending, err := tx.PendingRequests()
	for _, r := range pending {
		if r.Machine == who.Name {
			err = errors.Join(err, filing{d, tx, who, 0}.forgotten(r.ID))
		}
	}
	return errors.Join(err, finishCards(tx, who.Name), tx.SetLeft(who.Name, tx.Now))
}

// Remove takes a machine that has left, or has no token, off the list. The copy of its
// log stays, and so its name stays pinned to that log's key.
func (d *Desk) Remove(by, name string) error {
	return d.Store.UpdateDurably(func(tx *store.Tx) error {
		m, err := tx.Machine(name)
		tokens, tokensErr := tx.Tokens()
		switch err = cmp.Or(err, tokensErr); {
		case err != nil:
			return err
		case m == nil || m.Removed:
			return ErrNoMachine
		case m.Left != 0:
		case hasToken(tokens, name, tx.Now):
			return fmt.Errorf("%w; first run agentboard leave on it, or here: agentboard token revoke %s", ErrMember, name)
		default:
			err = d.endMembership(tx, operator.Identity{Name: name})
		}
		return errors.Join(err, tx.SetRemoved(name), announce(tx, d.Gate.OperatorEntry(audit.Joined, by, name+" was removed from the list of machines")))
	})
}
