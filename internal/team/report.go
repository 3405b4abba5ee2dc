package team

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/gate"
	"agentboard/internal/mask"
	"agentboard/internal/operator"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

const (
	maxKey     = 1100 // a name as the API takes it, and a little
	labelWidth = 2000
	longestAsk = 25 * time.Hour
)

// A filing is one report on its way into the store. What is wrong with one item
// drops that item alone, since the machine would send the report for ever.
type filing struct {
	*Desk
	tx   *store.Tx
	who  operator.Identity
	skew time.Duration // of the machine's clock
}

// Report stores how things stand on a machine.
func (d *Desk) Report(who operator.Identity, r Report) (receipt Receipt, _ error) {
	if max(len(r.Cards), len(r.Asks), len(r.Shares)) > MaxItems {
		return receipt, fmt.Errorf("%w: a list may have %d items", ErrInvalid, MaxItems)
	} else if r.Left {
		return receipt, d.leave(who)
	}
	received, payloads := store.Now(), make([]canon.Value, len(r.Asks))
	for i, ask := range r.Asks { // which can take long, so not while others wait
		payloads[i] = payloadOf(ask)
	}
	if err := d.Follow(); err != nil {
		return receipt, err
	}
	receipt.Dropped = map[string]string{}
	err := d.Store.UpdateTogether(func(tx *store.Tx) error {
		f := filing{d, tx, who, received.Sub(r.Now)}
		err := joined(tx.Reader, who)
		for i := 0; i < len(r.Shares) && err == nil; i++ {
			r.Shares[i].Counting = gate.Force
			_, err = f.share(r.Shares[i])
		}
		for i := 0; i < len(r.Cards) && err == nil; i++ {
			err = errors.Join(f.card(r.Cards[i]), f.checkBudgets(r.Cards[i].Budgets, &receipt))
		}
		for i := 0; i < len(r.Asks) && err == nil; i++ {
			var why string
			if why, err = f.ask(r.Asks[i], payloads[i]); why != "" {
				receipt.Dropped[r.Asks[i].ID] = why
			}
		}
		return err
	})
	return receipt, err
}

// Draw checks a machine's use of the team's quotas, and counts it.
func (d *Desk) Draw(who operator.Identity, s gate.Share) (ration gate.Ration, _ error) {
	if err := d.Follow(); err != nil {
		return ration, err
	}
	err := d.Store.UpdateTogether(func(tx *store.Tx) (err error) {
		if err = joined(tx.Reader, who); err == nil {
			s.At = 0
			ration, err = filing{d, tx, who, 0}.share(s)
		}
		return err
	})
	return ration, err
}

func (f filing) time(t store.Time) store.Time {
	if t == 0 {
		return 0
	}
	return t.Add(f.skew)
}

func (f filing) shareKey(key string) string {
	if key == "" {
		return ""
	}
	return "share " + cut(key, 64) + "@" + f.who.Name
}

func (f filing) share(s gate.Share) (gate.Ration, error) {
	s.Key, s.At, s.Draws, s.Budgets = f.shareKey(s.Key), f.time(s.At), f.draws(s.Draws), f.draws(s.Budgets)
	return f.Gate.Ration(f.tx, s)
}

// draws gives agents the names that they have here.
func (f filing) draws(draws []quota.Draw) (here []quota.Draw) {
	const width = 200
	for _, d := range draws[:min(len(draws), MaxItems)] {
		if d.Tool, d.Workflow = cut(d.Tool, width), cut(d.Workflow, width); d.Agent != "" {
			d.Agent = f.who.Sid(cut(d.Agent, width))
		}
		here = append(here, d)
	}
	return here
}

func (f filing) checkBudgets(budgets []quota.Draw, receipt *Receipt) error {
	for _, budget := range budgets[:min(len(budgets), MaxItems)] {
		if _, known := receipt.Spent[budget.Bucket()]; known {
			continue
		}
		ration, err := f.share(gate.Share{Budgets: []quota.Draw{budget}, Counting: gate.Check})
		if err != nil {
			return err
		} else if receipt.Spent == nil {
			receipt.Spent = map[string]bool{}
		}
		receipt.Spent[budget.Bucket()] = ration.Verdict != call.Allow
	}
	return nil
}

func (f filing) card(c Card) error {
	if len(c.Sid) > maxKey {
		return nil
	}
	a, err := f.tx.Agent(f.who.Sid(c.Sid))
	switch {
	case err != nil, a == nil && c.Card == nil, a != nil && a.Machine == "": // that one is a client's of this server
		return err
	case c.Card == nil:
		return roster.Finish(f.tx, a, roster.Stale)
	case a == nil:
		a = &store.Agent{Sid: f.who.Sid(c.Sid), Machine: f.who.Name, Host: clip(c.Card.Host), Created: f.time(c.Card.Created)}
		if c.Card.ParentSid != "" {
			a.ParentSid = f.who.Sid(cut(c.Card.ParentSid, maxKey))
		}
	}
	f.copyCard(a, c.Card)
	spent, err := f.tx.Usage(a.Sid)
	now := store.Usage{Sid: a.Sid, Total: max(c.Card.Tokens, 0), Tokens: c.Card.Usage, Cost: max(c.Card.Cost, 0), Estimated: c.Card.Estimated, Simulated: c.Card.Simulated}
	if err == nil && *spent != now {
		err = f.tx.SaveUsage(&now)
	}
	return errors.Join(err, f.tx.SaveAgent(a))
}

func cut(key string, size int) string { return key[:min(len(key), size)] }

func clip(text string) string { return mask.Clip(text, labelWidth) }

func text(optional *string) string { return clip(*cmp.Or(optional, new(string))) }

// copyCard leaves out the changes that await review, which only the machine can show.
func (f filing) copyCard(a *store.Agent, c *roster.Card) {
	a.Project, a.Branch, a.Kind, a.Model, a.Job, a.Action = clip(c.Project), clip(c.Branch), clip(c.Kind), clip(c.Model), clip(c.Job), clip(c.Last)
	a.Unit, a.Profile, a.Verdict = f.who.Unit(text(c.Unit)), text(c.Profile), text(c.Verdict)
	a.State, a.Admitted = store.Working, c.State != "queued"
	if state := store.State(c.State); state == store.Idle || state == store.Finished {
		a.State = state
	}
	if a.Hold = ""; c.Hold == store.Paused || c.Hold == store.Stopped {
		a.Hold = c.Hold
	}
	a.Own, a.HeldBy, a.InTerminal, a.Capped = c.Own, c.HeldBy, c.InTerminal, c.Capped
	a.TurnStarted, a.LastActivity = f.time(c.TurnStarted), min(f.time(c.LastActivity), f.tx.Now)
}

// payloadOf returns nil unless the payload is the one that the request's hash binds.
func payloadOf(ask Ask) canon.Value {
	payload, err := canon.Parse(ask.Payload)
	if err != nil || ask.Request == nil || (call.Call{Tool: ask.Request.Tool, Input: payload}).Hash() != ask.Request.PayloadHash {
		return nil
	}
	return payload
}

// ask returns why it drops a request, if it does.
func (f filing) ask(ask Ask, payload canon.Value) (dropped string, _ error) {
	r := ask.Request
	if len(ask.ID) > maxKey || ask.ID == "" || r != nil && len(r.Sid) > maxKey {
		return "its id, or its agent's, is too long", nil
	} else if r == nil {
		return "", f.forgotten(ask.ID)
	}
	r.ID, r.Sid, r.Machine, r.Open, r.Origin.Share = ask.ID, f.who.Sid(r.Sid), f.who.Name, ask.Open, f.shareKey(ask.Share)
	r.Created, r.Settled, r.Expires = f.time(r.Created), f.time(r.Settled), min(f.time(r.Expires), f.tx.Now.Add(longestAsk))
	r.Tool, r.Summary, r.Detail, r.Note, r.Reason, r.Cwd = clip(r.Tool), clip(r.Summary), clip(r.Detail), clip(r.Note), clip(r.Reason), clip(r.Cwd)
	pending := r.Status == store.Pending
	a, agentErr := f.tx.Agent(r.Sid)
	known, err := f.tx.Request(r.ID)
	switch err = cmp.Or(agentErr, err); {
	case err != nil:
		return "", err
	case a == nil || a.Machine == "":
		return "a client of the server has its agent's id, under this machine's name", nil
	case pending && payload == nil, pending != (r.Settled == 0):
		return "it does not match its payload", nil
	case known != nil && known.Machine != r.Machine:
		return "the server has it under another machine's name", nil
	}
	if err := f.Gate.Mirror(f.tx, r, payload); err != nil || known != nil || !pending {
		return "", err
	}
	items, _ := json.Marshal(ask.Evidence) // they came from JSON
	return "", f.tx.SetEvidence(r.ID, string(items))
}

func (f filing) forgotten(id string) error {
	r, err := f.tx.Request(id)
	if r == nil || !r.Open {
		return err
	}
	if r.Machine, r.Open, r.Origin.Share = f.who.Name, false, ""; r.Status == store.Pending {
		r.Status = store.Withdrawn
	}
	return f.Gate.Mirror(f.tx, r, nil)
}
