package gate

import (
	"errors"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/evidence"
	"agentboard/internal/judge"
	"agentboard/internal/mask"
	"agentboard/internal/roster"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// Open puts an API client's call to a person, unless a guard, a deny rule or
// tool.risk refuses it. The client has applied its own policy, so nothing here allows it.
func (g *Gate) Open(who roster.Identity, c call.Call, note string) (r *store.Request, err error) {
	attempt := Attempt{Agent: who, Call: c}
	rules := g.rulesFor(&attempt)
	c = attempt.Call
	hash, ruling := c.Hash(), judge.Call(c, rules)
	if ruling.Verdict > call.Ask || ruling.Source == judge.ByPreset && (ruling.Verdict == call.Deny || ruling.Effects == call.Unknown) {
		ruling.Finding = judge.Finding{Verdict: call.Ask, Source: judge.ByGate, Reason: "the agent asks for approval"}
	}
	g.askIfSpent(who, c, &ruling)
	rules.Settings.Mode = settings.Enforce // these clients are answered alike in every mode
	assessed, shadowed := riskUse(c, &ruling, rules)
	var risk *call.Risk
	if assessed = assessed && g.Assessor != nil; assessed && !shadowed {
		risk = new(g.consult(who, c))
		ruling.Finding = ruling.With(risk)
	}
	err = g.store.Update(func(tx *store.Tx) error {
		agent, err := roster.Find(tx, who)
		if err != nil {
			return err
		}
		if err := g.Work(tx, agent, audit.Summary(c)); err != nil {
			return err
		}
		over, err := controlRun(tx.Reader, &ruling, who.Sid)
		if err == nil && over {
			err = roster.Finish(tx, agent, roster.Stale)
		}
		if err != nil {
			return err
		}
		g.control(&ruling, agent.Hold)
		r = newRequest(tx, agent, c, hash, ruling, g.options.RequestTTL)
		r.ForTeam = rules.Team.Asks(&ruling)
		r.Offer.WhyNot = "its client asks about every call"
		r.Note = mask.Clip(note, noteWidth)
		entry := g.callEntry(agent, c, hash, ruling)
		if entry.Request, entry.Risk, r.Risk = r.ID, risk, risk; assessed && shadowed {
			g.shadow(tx, who, c, entry)
		}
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
	polled := r.Ticket == "" && !r.Origin.Promptless // a hook's or a query's approval is not to be used here
	if polled {
		g.hold(id)()
		if r.Status == store.Allowed || r.Status == store.Pending && store.Now() >= r.Expires {
			var held bool
			if r, held, err = g.collect(id, g.clientWaits); r == nil || err != nil {
				return "unknown", "", err
			} else if held {
				return string(store.Pending), "", nil
			}
		}
	}
	switch now := store.Now(); {
	case r.Status == store.Pending,
		r.Status == store.Denied && !outlived(r, now),
		r.Status == store.Allowed && polled && r.Used != 0 && now.Sub(r.Used).Abs() <= retryWindow:
		return string(r.Status), r.AnswerReason, nil
	}
	return string(store.Expired), "", nil
}

// clientWaits reports whether an approval must wait for its agent to be let in
// or resumed, or for side effects to be switched on.
func (g *Gate) clientWaits(tx *store.Tx, r *store.Request, a *store.Agent) (bool, error) {
	usable := r.Used == 0 && !outlived(r, tx.Now) || tx.Now.Sub(r.Used).Abs() <= retryWindow
	run, inRun, err := liveRun(tx.Reader, a.Sid)
	return usable && (g.EffectsOff() || a.Queued() || a.Hold != "" || inRun && run == nil), err
}

// approvedChanges returns what a decision lets an API client change. Such a
// client never says that a call has run, so its approval stands for that.
func (g *Gate) approvedChanges(d Decision) ([]store.Change, error) {
	r, err := g.store.Read().Request(d.Request)
	if r == nil || r.Ticket != "" || d.Word != string(store.Allowed) || !r.Effects.Has(call.Write|call.Delete) {
		return nil, err
	}
	payload, err := g.store.Read().Payload(r.ID)
	if payload == nil {
		return nil, err
	}
	c := r.Call(payload)
	return changesOf(c, g.book.For(c)), nil
}

func changesOf(c call.Call, rules judge.Rules) []store.Change {
	diff := ""
	for _, item := range evidence.Of(c, judge.Ruling{}) {
		if item.Kind == evidence.Diff {
			diff = item.Text
		}
	}
	return roster.Changed(c, rules, diff)
}

// noteChanges keeps changes for a review, unless their approval is all that the agent is.
func noteChanges(tx *store.Tx, sid string, changes []store.Change) error {
	if len(changes) == 0 {
		return nil
	}
	agent, err := tx.Agent(sid)
	if agent == nil || agent.Model == oneCallModel {
		return err
	}
	return errors.Join(roster.NoteChanges(tx, agent, changes), tx.SaveAgent(agent))
}
