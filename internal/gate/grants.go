package gate

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/grant"
	"agentboard/internal/judge"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// Recall brings what has gone before to bear on a ruling: a secret that the
// session has read, and then the grants.
func Recall(r store.Reader, ruling *judge.Ruling, c call.Call, project, sid string) error {
	if ruling.MaySend() {
		read, err := r.HasReadSecret(roster.Session(sid))
		if err != nil {
			return err
		}
		if read {
			ruling.AfterSecret()
		}
	}
	if project == "" || !ruling.WantsGrant() {
		return nil
	}
	stored, err := r.GrantsFor(project, sid)
	grants := make([]judge.Grant, len(stored))
	for i, g := range stored {
		grants[i] = judge.Grant{ID: g.ID, Rule: g.Rule}
	}
	ruling.Grant(c, grants)
	return err
}

// noteSecret remembers a call that reads a secret, once it is let through.
func noteSecret(tx *store.Tx, sid string, effects call.Effects) error {
	if !effects.Has(call.Secret) {
		return nil
	}
	return tx.NoteSecret(roster.Session(sid))
}

// offer returns what approving a call could also grant.
func (h *hearing) offer() store.Offer {
	rules, err := h.ruling.Offer(h.Call)
	switch {
	case h.rules.Project.Key == "":
		return store.Offer{WhyNot: "the call is in no project"}
	case err != nil:
		return store.Offer{WhyNot: err.Error()}
	}
	offer := store.Offer{Project: h.rules.Project.Key, Rules: rules}
	for _, rule := range rules {
		offer.Texts = append(offer.Texts, rule.String())
	}
	return offer
}

// The ways in which a grant is refused.
var (
	ErrNoScope     = errors.New(`grant must be "once", "agent", "hour" or "project", and goes only with "allow"`)
	ErrUngrantable = errors.New("this call can only be approved once")
	ErrNoGrant     = errors.New("no such grant")
)

// grantFrom stores the rules that a request offers.
func (g *Gate) grantFrom(tx *store.Tx, r *store.Request, d Decision) error {
	life, ok := d.Scope.Life()
	switch {
	case !ok || d.Word != string(store.Allowed):
		return ErrNoScope
	case len(r.Offer.Rules) == 0:
		return fmt.Errorf("%w, because %s", ErrUngrantable, r.Offer.WhyNot)
	}
	existing, err := tx.GrantsFor(r.Offer.Project, r.Sid)
	for _, rule := range r.Offer.Rules {
		made := &store.Grant{
			ID: "g" + strings.ToLower(rand.Text()[:7]), Project: r.Offer.Project, Scope: d.Scope,
			Rule: rule, Text: rule.String(), Operator: d.Operator, Created: tx.Now,
		}
		if life > 0 {
			made.Expires = tx.Now.Add(life)
		}
		if d.Scope == grant.Agent {
			made.Sid = r.Sid
		}
		if !slices.ContainsFunc(existing, func(e *store.Grant) bool { return e.Expires == 0 && e.Rule.Equal(rule) }) {
			err = errors.Join(err, tx.AddGrant(made), tx.Record(g.grantEntry(audit.Grant, d.Operator, made)))
			tx.AfterCommit(func() { g.endInTime(made) })
		}
	}
	return err
}

// endInTime deletes a grant once its time has passed, so that no change of the clock extends or revives it.
func (g *Gate) endInTime(granted *store.Grant) {
	if granted.Expires == 0 {
		return
	}
	time.AfterFunc(granted.Expires.Sub(store.Now()), func() {
		if g.running.Err() == nil {
			_ = g.store.Update(func(tx *store.Tx) error { return tx.RemoveGrant(granted.ID) }) // it has expired all the same
		}
	})
}

func (g *Gate) grantEntry(event audit.Event, operator string, about *store.Grant) audit.Entry {
	entry := g.OperatorEntry(event, operator, fmt.Sprintf("%s, for the scope %q", about.Text, about.Scope))
	entry.Rule, entry.Project, entry.Sid = about.ID, about.Project, about.Sid
	return entry
}

// clearCovered approves the pending requests of a project that its grants now cover.
func (g *Gate) clearCovered(project string) error {
	return g.clear(project, func(ruling *judge.Ruling, _ judge.Rules) bool { return ruling.Covered() })
}

// clear judges a project's pending requests again, and approves those that need
// no person any more. One that no grant could cover is always left to a person.
func (g *Gate) clear(project string, isSettled func(*judge.Ruling, judge.Rules) bool) error {
	pending, err := g.store.Read().PendingRequests()
	for _, r := range pending {
		if r.Offer.Project != project {
			continue
		}
		payload, readErr := g.store.Read().Payload(r.ID)
		if err = errors.Join(err, readErr); payload == nil {
			continue
		}
		c := r.Call(payload)
		rules := g.book.For(c)
		ruling := judge.Call(c, rules)
		err = errors.Join(err, g.store.Update(func(tx *store.Tx) error {
			r, err := tx.Request(r.ID)
			if r == nil || r.Status != store.Pending || tx.Now >= r.Expires {
				return err
			}
			ruling.Assessed(r.Risk)
			if err := Recall(tx.Reader, &ruling, c, project, r.Sid); err != nil || !isSettled(&ruling, rules) {
				return err
			}
			source := ruling.Source
			if ruling.Covered() {
				source = judge.ByGrant
			}
			r.DecidedBy = source
			return g.settle(tx, r, store.Allowed, audit.Entry{Event: audit.Decision, Decision: call.Allow, Source: source, Rule: ruling.Rule, Reason: ruling.Reason})
		}))
	}
	return err
}

// Revoke ends a grant.
func (g *Gate) Revoke(id, operator string) error {
	return g.store.UpdateDurably(func(tx *store.Tx) error {
		grants, err := tx.Grants()
		i := slices.IndexFunc(grants, func(g *store.Grant) bool { return g.ID == id })
		if i < 0 {
			return cmp.Or(err, ErrNoGrant)
		}
		return errors.Join(tx.RemoveGrant(id), tx.Record(g.grantEntry(audit.Revoke, operator, grants[i])))
	})
}
