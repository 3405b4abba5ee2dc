package gate

import (
	"cmp"
	"errors"
	"slices"

	"agentboard/internal/audit"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// ErrTeamsHold refuses to lift, on a machine, what its team has ordered.
var ErrTeamsHold = errors.New("an operator of the team's server has paused or stopped this agent, and it can only be resumed there")

// Obey carries out an order of the team's server, once, unless it comes too late.
// It reports whether the order's request or agent is known here.
func (g *Gate) Obey(o *store.Order) (known bool, err error) {
	o.Operator = cmp.Or(o.Operator, "team")
	switch {
	case o.Run != nil:
		_, err = g.Host(o.Run)
	case o.Hold != nil:
		return g.obeyHold(o)
	case o.Request != "":
		err = g.Decide(Decision{Request: o.Request, Word: string(o.Decision), Hash: &o.PayloadHash, Reason: o.Reason, Operator: o.Operator, FromTeam: true})
	}
	if errors.Is(err, ErrNoRequest) {
		return false, nil
	} else if errors.Is(err, ErrSettled) || errors.Is(err, ErrOtherHash) || errors.Is(err, ErrNoDecision) {
		return true, nil
	}
	return true, err
}

func (g *Gate) obeyHold(o *store.Order) (known bool, _ error) {
	err := g.store.UpdateDurably(func(tx *store.Tx) error {
		a, err := tx.Agent(o.Sid)
		if known = a != nil; err != nil {
			return err
		}
		if before, err := tx.NoteObeyed(o.ID); before || err != nil {
			return err
		}
		family, err := tx.Descendants(o.Sid)
		for _, member := range family {
			err = errors.Join(err, tx.SetTeamHold(member.Sid, *o.Hold))
		}
		if err = errors.Join(err, tx.SetTeamHold(o.Sid, *o.Hold)); a == nil || err != nil {
			return err // one that a reset has taken meets the hold when it comes back
		}
		summary, err := g.holdFamily(tx, a, append(family, a), *o.Hold, o.Operator)
		return errors.Join(err, tx.Record(g.aboutAgent(g.OperatorEntry(audit.Control, o.Operator, summary), a)))
	})
	return known, err
}

// teamsHold returns what the team has done to an agent, or to one that it has come from.
func (g *Gate) teamsHold(tx *store.Tx, a *store.Agent) (store.Hold, error) {
	if g.book.Team() == nil {
		return "", nil
	}
	line := []string{a.Sid}
	for a != nil && a.ParentSid != "" && !slices.Contains(line, a.ParentSid) {
		var err error
		line = append(line, a.ParentSid)
		if a, err = tx.Agent(a.ParentSid); err != nil {
			return "", err
		}
	}
	for _, sid := range append(line, roster.Session(line[0])) {
		if hold, err := tx.TeamHold(sid); hold != "" || err != nil {
			return hold, err
		}
	}
	return "", nil
}

// resumable returns those of an agent's family that the team does not hold. It fails if the team holds the agent itself.
func (g *Gate) resumable(tx *store.Tx, a *store.Agent, family []*store.Agent) (free []*store.Agent, _ error) {
	for _, member := range family {
		switch hold, err := g.teamsHold(tx, member); {
		case err != nil:
			return nil, err
		case hold == "":
			free = append(free, member)
		case member == a:
			return nil, ErrTeamsHold
		}
	}
	return free, nil
}
