package gate

import (
	"cmp"
	"errors"

	"agentboard/internal/call"
	"agentboard/internal/cost"
	"agentboard/internal/roster"
	"agentboard/internal/store"
	"agentboard/internal/systemone"
)

// Payer charges the model calls of a decision to the agent that caused them.
func (g *Gate) Payer(who roster.Identity) systemone.Payer { return payer{g, who, false} }

// ClientPayer charges them to a card that is named after a client of the flow routes.
func (g *Gate) ClientPayer(client string) systemone.Payer {
	return payer{g, roster.Identity{Sid: "flows:" + client, Host: roster.API, Kind: "decisions", Job: "Decisions for " + client}, true}
}

type payer struct {
	gate     *Gate
	who      roster.Identity
	isClient bool
}

func (p payer) Admit(local bool) error {
	if agent, err := p.gate.store.Read().Agent(p.who.Sid); err != nil {
		return err
	} else if p.isClient && agent != nil && (agent.Hold == store.Stopped || agent.Hold == store.Paused) {
		return errors.New("the operator has stopped or paused this client")
	}
	rules := p.gate.book.For(call.Call{Project: p.who.Project})
	budgets, _ := splitQuotas(rules.Quotas)
	if len(budgets) == 0 {
		return nil
	}
	class := cost.Foundational
	if local {
		class = cost.Local
	}
	return p.gate.store.Update(func(tx *store.Tx) error {
		agent, err := roster.Find(tx, p.who)
		if err != nil {
			return err
		}
		result, err := checkQuotas(tx, budgets, modelUse(agent, 0, cost.Quote{Class: class}))
		if err == nil && result.Verdict != call.Allow {
			return errors.New(exceeded(result).Reason)
		}
		return err
	})
}

func (p payer) Pay(u systemone.Usage) {
	g, tokens := p.gate, u.Tokens().Total()
	quote := u.Quote(g.book.User().Prices)
	err := g.store.Update(func(tx *store.Tx) error {
		agent, err := p.card(tx, u.Model)
		if err != nil {
			return err
		}
		spent, err := tx.Usage(agent.Sid)
		spent.Tokens = spent.Tokens.Add(u.Tokens())
		spent.Add(tokens, quote)
		return cmp.Or(err, tx.SaveUsage(spent), tx.SaveAgent(agent), g.Accrue(tx, agent, u.Model, tokens, quote),
			g.Charge(tx, agent, []Charge{{At: tx.Now, Tokens: tokens, Quote: quote}}))
	})
	if err != nil {
		g.log.Error("charge a model call", "error", err)
	}
}

// card returns the payer's agent, which may be new. A client's is always at rest, so it takes no slot.
func (p payer) card(tx *store.Tx, model string) (*store.Agent, error) {
	agent, err := roster.Find(tx, p.who)
	switch {
	case err != nil:
		return nil, err
	case p.isClient:
		agent.Model, agent.Admitted, agent.State, agent.LastActivity = model, true, store.Idle, tx.Now
		return agent, tx.SaveAgent(agent)
	case agent.ID == 0:
		return agent, p.gate.Work(tx, agent, "")
	}
	return agent, nil
}
