package host

import (
	"errors"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/cost"
	"agentboard/internal/gate"
	"agentboard/internal/roster"
	"agentboard/internal/wire"
)

// fromACP has nothing to rename: the worker that drives the agent speaks as Claude Code does.
func (*event) fromACP(*use) (bool, error) { return true, nil }

// doubt says what an ACP agent has left unsaid about its call.
func (e *event) doubt() string {
	if e.Host != wire.ACP {
		return ""
	}
	return e.text("doubt")
}

// acpReply is never empty, so that the worker can tell a pass from a broker that does not know it.
func acpReply(a gate.Answer) []byte {
	if a.Verdict == call.Ask {
		a.Verdict = call.Deny
	}
	return line(object().Set("decision", a.Verdict.String()).Set("reason", a.Reason).Set("stop", a.Stop))
}

// spend counts the tokens that an ACP agent reports, since it leaves no transcript to read them from.
func (s step) spend() error {
	if s.Host != wire.ACP || s.agent.ID == 0 {
		return nil
	}
	count := func(key string) int64 {
		n, _ := canon.Int64(s.fields.Get(key))
		return min(max(n, 0), mostTokens)
	}
	usage := roster.Usage{Model: s.text("model"), ByKind: cost.Tokens{
		Input: count("input"), Output: count("output"), CacheRead: count("cache_read"), CacheWrite5m: count("cache_write"),
	}}
	tokens, quote, err := roster.Use(s.tx, s.agent, usage, s.prices)
	if err != nil || tokens == 0 {
		return err
	}
	return errors.Join(s.gate.Accrue(s.tx, s.agent, usage.Model, tokens, quote),
		s.gate.Charge(s.tx, s.agent, []gate.Charge{{At: s.tx.Now, Tokens: tokens, Quote: quote}}))
}

// mostTokens keeps an absurd report from overflowing a sum.
const mostTokens = 1 << 40
