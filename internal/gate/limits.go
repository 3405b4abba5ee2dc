package gate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/cost"
	"agentboard/internal/judge"
	"agentboard/internal/quota"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

const (
	longestHold = 12 * time.Hour // half the time that a host gives its hook
	// budgetRecheck is how soon a held call notices that a window has slid, a file
	// was saved, or a shared limit was raised from another card.
	budgetRecheck = 2 * time.Second
)

// hearOut hears an attempt, and hears it again for as long as it is held back.
func (g *Gate) hearOut(ctx context.Context, a *Attempt) (*hearing, error) {
	for since, wasHeld := time.Now(), false; ; {
		var h *hearing
		g.crowd.aside(func() {
			h = g.hear(*a)
			if h.since, h.wasHeld = since, wasHeld; g.CatchUp != nil && h.hasBudget() {
				g.CatchUp(h.Agent.Sid)
			}
			admit := g.admit
			if h.query != nil {
				admit = g.admitOnce
			}
			h.failure = g.store.UpdateTogether(func(tx *store.Tx) error { return admit(tx, h) })
		})
		if errors.Is(h.failure, errUnassessed) {
			var err error
			if a.risk, err = g.assess(ctx, h, false); err != nil {
				return nil, err
			}
			continue
		}
		if errors.Is(h.failure, errUnshared) {
			a.share, a.ration = g.draw(ctx, h)
			continue
		}
		if h.failure != nil && a.query != nil {
			return h, nil
		} else if err := h.failure; err != nil {
			g.log.Error("record a call", "error", err)
			g.control(&h.ruling, "")
			h.withoutBroker(h.rules.Team, &h.ruling)
			_, _ = controlRun(g.store.Read(), &h.ruling, h.runSession()) // one that cannot be read is refused
			h.request, h.answer = nil, Unrecorded(h.ruling, h.rules.Settings.Mode, "the audit record cannot be written: "+err.Error())
			return h, nil
		}
		if h.held == nil {
			return h, nil
		}
		if err := g.awaitRelease(ctx, h); err != nil {
			return nil, err
		}
		wasHeld = true
	}
}

func (h *hearing) hasBudget() bool {
	return slices.ContainsFunc(h.rules.Quotas, quota.Quota.IsBudget) || h.rules.Team != nil && slices.ContainsFunc(h.rules.Team.Policy.Quotas, quota.Quota.IsBudget) ||
		h.rules.Run != nil && h.rules.Settings.Tasks.Budget > 0
}

// awaitRelease returns when a held call is worth looking at again.
func (g *Gate) awaitRelease(ctx context.Context, h *hearing) error {
	changes := g.bus.SubscribeAgent(h.Agent.Sid)
	defer changes.Close()
	h.Waiting(time.Until(h.heldUntil))
	deadline := time.After(time.Until(h.heldUntil))
	for {
		if a, err := g.store.Read().Agent(h.Agent.Sid); a == nil || err != nil || !h.held(a) {
			return nil // hearing it again meets the same error, and answers it
		}
		select {
		case <-changes.Woken():
		case <-deadline:
			return nil
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// limit applies the operator's controls, the queue, the budgets and the quotas
// to a call. It may hold the call back, or make its ruling stricter.
func (g *Gate) limit(tx *store.Tx, h *hearing, agent *store.Agent) error {
	shadow := h.rules.Settings.Mode == settings.Shadow
	if g.control(&h.ruling, agent.Hold); h.Call.Input == nil || h.ruling.Verdict == call.Deny && (!shadow || h.ruling.Source == byControl) {
		return nil
	}
	switch {
	case agent.Hold == store.Paused:
		h.holdFor(longestHold, isPaused, pausedTooLong)
		return nil
	case agent.Queued():
		h.holdFor(longestHold, (*store.Agent).Queued, judge.Finding{Source: byQuota, Rule: "wip_limit", Reason: "there has been no room for this agent under wip_limit"})
		return nil
	case len(h.rules.Quotas) == 0 && !agent.Capped:
		return nil
	}

	budgets, others := splitQuotas(h.rules.Quotas)
	budget, err := checkQuotas(tx, budgets, modelUse(agent, 0, cost.Quote{Class: g.book.User().Prices.QuoteTotal(agent.Model, 0).Class}))
	if err != nil {
		return err
	}
	if budget.Verdict != call.Allow {
		if !shadow {
			err = setHeld(tx, agent, limitOf(budget.Worst()), true)
		}
		// With nobody there to raise the limit, waiting would only hide the reason. A task's run is meant to be left alone.
		if budget.Verdict == call.Deny && !shadow && (g.presence.Connected() || h.rules.Run != nil) {
			if h.holdFor(h.rules.Settings.GateTimeout, isCapped, exceeded(budget)); time.Until(h.heldUntil) > budgetRecheck {
				h.heldUntil = time.Now().Add(budgetRecheck)
			}
			return err
		}
		h.tighten(exceeded(budget))
	} else if agent.Capped && !heldByTeam(agent) {
		err = setHeld(tx, agent, nil, false)
	}
	counts, checkErr := checkQuotas(tx, others, quota.Use{Tool: h.Call.Tool, Payload: h.Call.Input, Ctx: dimensions(agent)})
	if h.hits = counts.Hits; checkErr == nil && counts.Verdict != call.Allow {
		h.tighten(exceeded(counts))
	}
	return cmp.Or(err, checkErr)
}

var pausedTooLong = judge.Finding{Verdict: call.Deny, Source: byControl, Rule: "pause", Reason: "the operator has paused this agent"}

func isPaused(a *store.Agent) bool { return a.Hold == store.Paused }
func isCapped(a *store.Agent) bool { return a.Capped }

// holdFor holds the call back while its agent is so. After too long, it refuses it.
func (h *hearing) holdFor(limit time.Duration, so func(*store.Agent) bool, refusal judge.Finding) {
	if h.heldUntil = h.since.Add(limit); time.Now().Before(h.heldUntil) {
		h.held = so
	} else {
		h.tighten(refusal)
	}
}

func (h *hearing) tighten(f judge.Finding) {
	if f.Verdict == call.Ask && h.ruling.Verdict == call.Ask {
		f.Reason = h.ruling.Reason + "; " + f.Reason
	}
	if f.Firm = true; f.Verdict <= h.ruling.Verdict {
		h.ruling.Finding = f
	}
}

func exceeded(result quota.Result) judge.Finding {
	hit := result.Worst()
	reason := fmt.Sprintf("the quota %q allows %s in %s, and %s is used", hit.Name, hit.Limit, hit.Window, hit.Current)
	if hit.Amount != 0 {
		reason += fmt.Sprintf("; this call would add %s", hit.Amount)
	}
	return judge.Finding{Verdict: hit.Decision, Source: byQuota, Rule: hit.Name, Reason: reason + ". Only the operator can change that"}
}

func splitQuotas(all []quota.Quota) (budgets, others []quota.Quota) {
	for _, q := range all {
		if q.IsBudget() {
			budgets = append(budgets, q)
		} else {
			others = append(others, q)
		}
	}
	return budgets, others
}

// nothingSpent stands in for the counters where only the amounts are wanted.
func nothingSpent(string, time.Duration) (quota.Amount, error) { return 0, nil }

func dimensions(a *store.Agent) *canon.Object {
	return new(canon.Object).Set("agent", a.Sid).Set("workflow", a.Workflow)
}

func modelUse(a *store.Agent, tokens int64, quote cost.Quote) quota.Use {
	return quota.Use{Tool: quota.ModelTool, Ctx: dimensions(a).Set("tokens", canon.IntOf(tokens)), Priced: true, Cost: quote.Cost, Class: quote.Class}
}

// A Charge is what one of a model's responses has added to an agent's usage.
type Charge struct {
	At     store.Time
	Tokens int64
	Quote  cost.Quote
	Again  bool // the response has been counted before, with fewer tokens
}

// Charge counts responses against the budgets. They have been paid for already,
// so they count whatever the limit.
func (g *Gate) Charge(tx *store.Tx, a *store.Agent, charges []Charge) error {
	budgets, _ := splitQuotas(g.book.For(call.Call{Project: a.Project}).Quotas)
	for _, c := range charges {
		result, err := quota.Check(budgets, modelUse(a, c.Tokens, c.Quote), nothingSpent)
		result.Hits = slices.DeleteFunc(result.Hits, func(hit quota.Hit) bool { return c.Again && hit.Unit == "calls" })
		if err := cmp.Or(err, spend(tx, result.Hits, c.At, ""), g.chargeTeam(tx, a, c)); err != nil {
			return err
		}
	}
	return nil
}
