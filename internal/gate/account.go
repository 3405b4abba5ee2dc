package gate

import (
	"cmp"
	"errors"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/judge"
	"agentboard/internal/quota"
	"agentboard/internal/store"
)

// A Counting says when [Gate.Account] counts a use.
type Counting string

// The countings.
const (
	Check  Counting = "check"  // never
	Commit Counting = "commit" // if it is allowed
	Force  Counting = "force"  // always, since a person has approved it
)

// Account checks an API client's use against the quotas, and reports whether it
// counted it. Such a client cannot be kept waiting, so one that is held back is
// told to ask, and its approval then waits.
func (g *Gate) Account(use quota.Use, counting Counting) (result quota.Result, counted bool, err error) {
	user, team := g.book.User(), g.book.Team()
	if tokens, ok := canon.Int64(use.Ctx.Get("tokens")); ok && use.Ctx.GetString("model") != "" {
		quote := user.Prices.QuoteTotal(use.Ctx.GetString("model"), max(tokens, 0))
		use.Priced, use.Cost, use.Class = true, quote.Cost, quote.Class
	}
	share, ration := g.accountInTeam(use, counting)
	err = g.store.Update(func(tx *store.Tx) error {
		if result, err = checkQuotas(tx, user.Policy.Quotas, use); err != nil {
			return err
		}
		agent, err := tx.Agent(use.Ctx.GetString("agent"))
		if err != nil {
			return err
		}
		finding := judge.Finding{Verdict: result.Verdict, Source: byQuota}
		if len(result.Hits) > 0 {
			finding.Rule = result.Worst().Name
		}
		if ration != nil && ration.Verdict < finding.Verdict {
			finding.Verdict, finding.Rule = ration.Verdict, ration.Rule
		}
		if agent == nil {
			agent = &store.Agent{Admitted: true}
		} else if err := noteBudget(tx, agent, result); err != nil {
			return err
		}
		run, inRun, err := liveRun(tx.Reader, use.Ctx.GetString("agent"))
		switch {
		case err != nil:
			return err
		case inRun && run == nil, agent.Hold == store.Stopped, g.EffectsOff() && use.Tool != quota.ModelTool:
			finding = judge.Finding{Verdict: call.Deny, Source: byControl}
		case agent.Hold == store.Paused, agent.Queued(), user.Unreliable, team != nil && team.Unreliable != "": // a broken file may hold a quota
			finding.Verdict = min(finding.Verdict, call.Ask)
		}
		result.Verdict = finding.Verdict
		if counted = (len(result.Hits) > 0 || ration != nil) && (counting == Force || counting == Commit && result.Verdict == call.Allow); counted {
			err = spend(tx, result.Hits, tx.Now, "")
		}
		if counting != Check {
			err = errors.Join(err, settleShare(tx, share, ration, counted))
		}
		if counting == Check || len(result.Hits) == 0 && result.Verdict == call.Allow {
			return err
		}
		if counting == Force {
			finding.Verdict, finding.Reason = call.Allow, "counted after the client's own approval"
		}
		c := call.Call{Tool: use.Tool, Input: use.Payload}
		return errors.Join(err, tx.Record(g.callEntry(agent, c, c.Hash(), judge.Ruling{Finding: finding})))
	})
	return result, counted, err
}

// noteBudget moves an agent out of budget, or back once a use is allowed.
func noteBudget(tx *store.Tx, a *store.Agent, result quota.Result) error {
	switch {
	case a.Queued(), a.State == store.Finished:
	case result.OverBudget:
		return setHeld(tx, a, limitOf(result.Worst()), true)
	case a.Capped && result.Verdict == call.Allow:
		return setHeld(tx, a, nil, false)
	}
	return nil
}

func limitOf(hit quota.Hit) *store.Limit {
	return &store.Limit{Name: hit.Name, Key: hit.Key, Unit: hit.Unit, Used: hit.Current, Limit: hit.Limit, Window: int64(hit.Window.Seconds())}
}

func checkQuotas(tx *store.Tx, quotas []quota.Quota, use quota.Use) (quota.Result, error) {
	result, err := quota.Check(quotas, use, tx.Spent)
	if err != nil {
		return result, err
	}
	err = result.Raise(tx.Raised)
	return result, err
}

func spend(tx *store.Tx, hits []quota.Hit, at store.Time, request string) (err error) {
	for _, hit := range hits {
		err = cmp.Or(err, tx.Spend(hit, at, request))
	}
	return err
}
