package gate

import (
	"errors"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/judge"
	"agentboard/internal/mask"
	"agentboard/internal/quota"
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
		r = newRequest(tx, agent, c, hash, ruling, g.options.RequestTTL)
		r.Offer.WhyNot = "its client asks about every call"
		r.Note = mask.Clip(note, noteWidth)
		entry := g.callEntry(agent, c, hash, ruling)
		entry.Request = r.ID
		if err := errors.Join(roster.Work(tx, agent, r.Summary), tx.Record(entry)); err != nil {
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

// A Counting says when [Gate.Account] counts a use.
type Counting string

// The countings.
const (
	Check  Counting = "check"  // never
	Commit Counting = "commit" // if it is allowed
	Force  Counting = "force"  // always, since a person has approved it
)

// Account checks a use against the quotas, and reports whether it counted it.
func (g *Gate) Account(use quota.Use, counting Counting) (result quota.Result, counted bool, err error) {
	user := g.book.User()
	if tokens, ok := canon.Int64(use.Ctx.Get("tokens")); ok && use.Ctx.GetString("model") != "" {
		use.Priced = true
		use.Cost, use.Class = user.Prices.Of(use.Ctx.GetString("model"), max(tokens, 0))
	}
	err = g.store.Update(func(tx *store.Tx) error {
		if result, err = quota.Check(user.Policy.Quotas, use, tx.Spent); err != nil {
			return err
		}
		if user.Unreliable {
			result.Verdict = min(result.Verdict, call.Ask) // the broken file may hold a quota
		}
		counted = len(result.Hits) > 0 && (counting == Force || counting == Commit && result.Verdict == call.Allow)
		for _, hit := range result.Hits {
			if counted {
				err = errors.Join(err, tx.Spend(hit))
			}
		}
		return errors.Join(err, g.noteUse(tx, use, result, counting))
	})
	return result, counted, err
}

// noteUse records a quota's verdict, and moves its agent in or out of "capped".
func (g *Gate) noteUse(tx *store.Tx, use quota.Use, result quota.Result, counting Counting) error {
	agent, err := tx.Agent(use.Ctx.GetString("agent"))
	if err != nil {
		return err
	}
	if agent == nil {
		agent = new(store.Agent)
	} else if capped := result.OverBudget || agent.Capped && result.Verdict != call.Allow; capped != agent.Capped {
		agent.Capped = capped
		if err := tx.SaveAgent(agent); err != nil {
			return err
		}
	}
	if counting == Check || len(result.Hits) == 0 {
		return nil
	}
	finding := judge.Finding{Verdict: result.Verdict, Source: byQuota}
	for _, hit := range result.Hits {
		if hit.Decision == result.Verdict && finding.Rule == "" {
			finding.Rule = hit.Name
		}
	}
	if counting == Force {
		finding.Verdict, finding.Reason = call.Allow, "counted after the client's own approval"
	}
	c := call.Call{Tool: use.Tool, Input: use.Payload}
	return tx.Record(g.callEntry(agent, c, c.Hash(), judge.Ruling{Finding: finding}))
}
