package gate

import (
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/mask"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// Open puts an API client's call to a person, unless a guard or a deny rule
// refuses it. The client has applied its own policy, so nothing here allows it.
func (g *Gate) Open(who roster.Identity, c call.Call, note string) (r *store.Request, err error) {
	c.RoleVetted = true
	hash, ruling := c.Hash(), judge.Call(c, g.book.For(c))
	if ruling.Verdict > call.Ask || ruling.Source == judge.ByPreset && (ruling.Verdict == call.Deny || ruling.Effects == call.Unknown) {
		ruling.Finding = judge.Finding{Verdict: call.Ask, Source: judge.ByGate, Reason: "the agent asks for approval"}
	}
	err = g.store.Update(func(tx *store.Tx) error {
		agent, err := roster.Find(tx, who)
		if err != nil {
			return err
		}
		if err := g.Work(tx, agent, audit.Summary(c)); err != nil {
			return err
		}
		g.control(&ruling, agent)
		r = newRequest(tx, agent, c, hash, ruling, g.options.RequestTTL)
		r.Offer.WhyNot = "its client asks about every call"
		r.Note = mask.Clip(note, noteWidth)
		entry := g.callEntry(agent, c, hash, ruling)
		entry.Request = r.ID
		if err := tx.Record(entry); err != nil {
			return err
		}
		if ruling.Verdict == call.Deny {
			r.Status, r.Settled, r.Open, r.DecidedBy, r.AnswerReason = store.Denied, tx.Now, false, ruling.Source, r.Reason
			if err := afterSettling(tx, agent, r); err != nil {
				return err
			}
		}
		return g.add(tx, r, c.Input)
	})
	return r, err
}

// retryWindow is how long a used approval can be read again, for a client
// whose first reply was lost.
const retryWindow = 5 * time.Second

// Poll returns pending, allow, deny, expired or unknown, and a denial's reason.
// Reading an allow uses it up.
func (g *Gate) Poll(id string) (status, reason string, err error) {
	r, err := g.store.Read().Request(id)
	if r == nil {
		return "unknown", "", err
	}
	if r.Ticket == "" { // a hook's approval is not a client's to use
		g.timers.hold(id)()
		if held, err := g.isHeld(r); held || err != nil {
			return string(store.Pending), "", err
		}
		if r.Status == store.Allowed || r.Status == store.Pending && store.Now() >= r.Expires {
			if r, err = g.collect(id); r == nil || err != nil {
				return "unknown", "", err
			}
		}
	}
	switch now := store.Now(); {
	case r.Status == store.Pending,
		r.Status == store.Denied && !outlived(r, now),
		r.Status == store.Allowed && r.Ticket == "" && r.Used != 0 && now.Sub(r.Used).Abs() <= retryWindow:
		return string(r.Status), r.AnswerReason, nil
	}
	return string(store.Expired), "", nil
}

// isHeld reports whether an approval must wait for its agent to be let in or resumed.
func (g *Gate) isHeld(r *store.Request) (bool, error) {
	if r.Status != store.Allowed || r.Used != 0 || outlived(r, store.Now()) {
		return false, nil
	}
	agent, err := g.store.Read().Agent(r.Sid)
	return g.halted.Load() || agent != nil && (agent.Queued() || agent.Hold != ""), err
}
