package gate

import (
	"strconv"

	"agentboard/internal/call"
	"agentboard/internal/store"
)

// resume finds the request that a reconnecting hook already has. With none, its call is
// heard again, but not counted again if only the answer was lost.
func (h *hearing) resume(tx *store.Tx) (bool, error) {
	if !h.Resumed || h.Ticket == "" {
		return false, nil
	}
	r, err := tx.RequestOfTicket(h.Agent.Sid, h.Ticket)
	if err != nil {
		return false, err
	} else if r != nil && r.PayloadHash == h.hash {
		h.request = r
		return true, nil
	}
	kept, err := tx.Answer(h.ticketKey())
	if kept != nil && kept.PayloadHash == h.hash && kept.Caller == h.Agent.Sid && tx.Now.Sub(kept.Given).Abs() <= replayWindow {
		h.rules.Quotas, _ = splitQuotas(h.rules.Quotas)
		h.counted = true
	}
	return false, err
}

// ticketKey has no line break, so it is no client's key.
func (h *hearing) ticketKey() string { return "ticket " + strconv.Quote(h.Ticket) }

// noteCounted remembers that quotas have counted a hook's call which goes ahead with no request.
func (g *Gate) noteCounted(tx *store.Tx, h *hearing) error {
	if h.Ticket == "" || h.answer.Verdict <= call.Ask || len(h.hits) == 0 && h.ration == nil {
		return nil
	}
	return g.keep(tx, &store.Answer{Key: h.ticketKey(), PayloadHash: h.hash, Created: tx.Now, Verdict: h.answer.Verdict, Given: tx.Now, Caller: h.Agent.Sid})
}
