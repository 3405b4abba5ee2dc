package gate

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/cost"
	"agentboard/internal/judge"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// A Share is a joined machine's use of its team's quotas. It replaces any
// earlier one with its key, so it can be sent twice, or taken back.
type Share struct {
	Key     string       `json:"key"`
	Draws   []quota.Draw `json:"draws,omitempty"`   // to check and count
	Budgets []quota.Draw `json:"budgets,omitempty"` // only to check

	Counting Counting   `json:"counting,omitempty"` // if empty, unless it is denied
	At       store.Time `json:"at,omitempty"`       // of one that is forced
	// Wait is for how many seconds a person may be waited for, and Asks says that one will be.
	Wait int64 `json:"wait,omitempty"`
	Asks bool  `json:"asks,omitempty"`
}

// A Ration is the server's answer to a share.
type Ration struct {
	Verdict call.Verdict `json:"decision"`
	Rule    string       `json:"rule,omitempty"`
	Reason  string       `json:"reason,omitempty"`
	Budget  *store.Limit `json:"budget,omitempty"` // that is spent

	uncounted bool // the server could not be asked
}

// teamsLimit starts the name of a limit that the server holds an agent by.
const teamsLimit = "team: "

func heldByTeam(a *store.Agent) bool {
	return a.HeldBy != nil && strings.HasPrefix(a.HeldBy.Name, teamsLimit)
}

// errUnshared ends a transaction that must not wait for the network.
var errUnshared = errors.New("the team's quotas are still to be asked")

// Ration checks and counts a share on the server.
func (g *Gate) Ration(tx *store.Tx, s Share) (Ration, error) {
	quotas := g.book.Charter().Quotas()
	if len(s.Key) > 0 {
		if err := tx.Unspend(s.Key); err != nil {
			return Ration{}, err
		}
	}
	counts, err := quota.CheckDraws(quotas, s.Draws, tx.Spent)
	budgets, budgetErr := quota.CheckDraws(quotas, s.Budgets, tx.Spent)
	if err := cmp.Or(err, budgetErr, counts.Raise(tx.Raised), budgets.Raise(tx.Raised)); err != nil {
		return Ration{}, err
	}
	ration := Ration{Verdict: call.Allow}
	for _, result := range []quota.Result{counts, budgets} {
		if result.Verdict < ration.Verdict {
			found := exceeded(result)
			ration.Verdict, ration.Rule, ration.Reason = found.Verdict, teamsLimit+found.Rule, "for the team, "+found.Reason
		}
	}
	if budgets.Verdict != call.Allow {
		ration.Budget = limitOf(budgets.Worst())
		ration.Budget.Name = teamsLimit + ration.Budget.Name
	}
	at := tx.Now
	switch {
	case s.Counting == Force:
		at = min(cmp.Or(s.At, at), at)
	case s.Counting == Check, s.Counting == Commit && ration.Verdict != call.Allow, ration.Verdict == call.Deny:
		return ration, nil
	case s.Asks || ration.Verdict == call.Ask: // so that it cannot leave the window while it waits
		at = at.Add(time.Duration(min(max(s.Wait, 0), int64(2*longestHold.Seconds()))) * time.Second)
	}
	return ration, spend(tx, counts.Hits, at, s.Key)
}

// TeamBudgets returns the buckets of the team's budgets that an agent draws on.
func (g *Gate) TeamBudgets(a *store.Agent) []quota.Draw {
	team := g.book.Team()
	if team == nil || len(team.Policy.Quotas) == 0 {
		return nil
	}
	budgets, _ := splitQuotas(team.Policy.Quotas)
	return quota.Draws(budgets, modelUse(a, 0, cost.Quote{Class: g.book.User().Prices.QuoteTotal(a.Model, 0).Class}))
}

// share applies the team's quotas to a call. Only one that a quota counts, or whose
// budget was last heard to be spent, waits for the server.
func (g *Gate) share(tx *store.Tx, h *hearing, agent *store.Agent) (err error) {
	if h.rules.Team == nil || h.counted || h.held != nil || h.ruling.Verdict == call.Deny || h.Call.Input == nil {
		return nil
	}
	if h.ration == nil {
		_, others := splitQuotas(h.rules.Team.Policy.Quotas)
		h.due = Share{Draws: quota.Draws(others, quota.Use{Tool: h.Call.Tool, Payload: h.Call.Input, Ctx: dimensions(agent)})}
		for _, budget := range g.TeamBudgets(agent) {
			if spent, err := tx.TeamSpent(budget.Bucket()); err != nil {
				return err
			} else if spent {
				h.due.Budgets = append(h.due.Budgets, budget)
			}
		}
		if len(h.due.Draws)+len(h.due.Budgets) > 0 {
			return errUnshared
		}
	}
	ration := cmp.Or(h.ration, &Ration{Verdict: call.Allow})
	if ration.Verdict != call.Allow {
		h.ruling.ByTeam = h.ruling.ByTeam || ration.Verdict == call.Ask
		h.tighten(judge.Finding{Verdict: ration.Verdict, Source: byQuota, Rule: ration.Rule, Reason: ration.Reason})
	}
	if ration.Budget != nil || heldByTeam(agent) && !ration.uncounted {
		return setHeld(tx, agent, ration.Budget, ration.Budget != nil)
	}
	return nil
}

// draw asks the server about a hearing's share, for as long as the link allows and no less.
func (g *Gate) draw(ctx context.Context, h *hearing) (Share, *Ration) {
	s := h.due
	s.Key, s.Wait, s.Asks = rand.Text(), int64(h.rules.Settings.GateTimeout.Seconds()), h.ruling.Verdict == call.Ask
	if h.query != nil {
		// A retry replaces its share. A client's key is forgotten after more than a day, and is then another call's.
		s.Key = fmt.Sprintf("%.16x", sha256.Sum256([]byte(h.kept.Created.Time().UTC().Format(time.DateOnly)+h.kept.Key)))
	} else if h.Ticket != "" && h.lost == nil { // so does a hook's, if the broker died before it recorded the call
		s.Key = h.id()
	}
	return s, g.drawShare(ctx, s, h.rules.Team, h.ruling.OnlyReads() && h.Call.Tool != quota.ModelTool)
}

func (g *Gate) drawShare(ctx context.Context, s Share, team *judge.Team, onlyReads bool) *Ration {
	if !g.isCutOff() {
		if ration, err := g.Link.Draw(context.WithoutCancel(ctx), s); err == nil {
			return &ration
		}
	}
	if onlyReads {
		return &Ration{Verdict: call.Allow, uncounted: true}
	}
	return unchecked(team, slices.Concat(s.Draws, s.Budgets))
}

// unchecked takes quotas that cannot be asked for spent.
func unchecked(team *judge.Team, draws []quota.Draw) *Ration {
	ration := &Ration{Verdict: call.Allow, uncounted: true}
	for _, q := range team.Policy.Quotas {
		if q.Limit != quota.Unlimited && q.OnExceed < ration.Verdict && slices.ContainsFunc(draws, func(d quota.Draw) bool { return d.Quota == q.Name }) {
			ration.Verdict, ration.Rule = q.OnExceed, teamsLimit+q.Name
			ration.Reason = fmt.Sprintf("the team's quota %q cannot be checked, because %s", q.Name, linkLost)
		}
	}
	return ration
}

// settleShare leaves the server word of a share that did not end as it thinks.
func settleShare(tx *store.Tx, s Share, ration *Ration, goesAhead bool) error {
	switch {
	case ration == nil || len(s.Draws) == 0:
	case goesAhead && ration.uncounted:
		return tx.PostShare(s.Key, Share{Key: s.Key, Draws: s.Draws, Counting: Force, At: tx.Now})
	case !goesAhead && (ration.uncounted || ration.Verdict != call.Deny):
		return tx.PostShare(s.Key, Share{Key: s.Key})
	}
	return nil
}

// chargeTeam counts a model's response against the team's budgets, once the server hears of it.
func (g *Gate) chargeTeam(tx *store.Tx, a *store.Agent, c Charge) error {
	team := g.book.Team()
	if team == nil {
		return nil
	}
	budgets, _ := splitQuotas(team.Policy.Quotas)
	budgets = slices.DeleteFunc(budgets, func(q quota.Quota) bool { return c.Again && q.Unit() == "calls" })
	s := Share{Key: rand.Text(), Draws: quota.Draws(budgets, modelUse(a, c.Tokens, c.Quote)), Counting: Force, At: c.At}
	if len(s.Draws) == 0 {
		return nil
	}
	return tx.PostShare(s.Key, s)
}

// accountInTeam is [Gate.Account]'s part with the team's quotas. Its ration is nil if none applies.
func (g *Gate) accountInTeam(use quota.Use, counting Counting) (Share, *Ration) {
	team := g.book.Team()
	if team == nil {
		return Share{}, nil
	}
	s := Share{Key: rand.Text(), Draws: quota.Draws(team.Policy.Quotas, use), Counting: counting}
	if len(s.Draws) == 0 {
		return s, nil
	}
	return s, g.drawShare(g.running, s, team, false)
}

// askIfSpent makes an API client's request the team's if a quota of the team's asks about it. It counts nothing.
func (g *Gate) askIfSpent(who roster.Identity, c call.Call, ruling *judge.Ruling) {
	if g.book.Team() == nil || ruling.Verdict != call.Ask {
		return
	}
	agent, _ := g.store.Read().Agent(who.Sid) // opening the request reports a store that fails
	use := quota.Use{Tool: c.Tool, Payload: c.Input, Ctx: dimensions(cmp.Or(agent, &store.Agent{Sid: who.Sid, Workflow: who.Workflow}))}
	if _, ration := g.accountInTeam(use, Check); ration != nil && ration.Verdict == call.Ask {
		ruling.ByTeam, ruling.Finding = true, judge.Finding{Verdict: call.Ask, Source: byQuota, Rule: ration.Rule, Reason: ration.Reason}
	}
}
