package gate

import (
	"context"
	"errors"
	"slices"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/roster"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// justApproved is how long an approval also covers the host's own prompt for
// the same call, so that nobody approves twice.
const justApproved = 10 * time.Second

// Prompt answers on behalf of the host's own prompt, if a person here answers
// first. Pass leaves the question to that prompt. It fails only when ctx ends.
func (g *Gate) Prompt(ctx context.Context, a Attempt) (Answer, error) {
	h := g.hear(a)
	if h.answer = noOpinion; h.rules.Settings.Mode == settings.Shadow {
		return noOpinion, nil
	}
	attend := func(tx *store.Tx) error { return g.attend(tx, h) }
	err := g.store.Update(attend)
	if errors.Is(err, errUnassessed) {
		if h.risk, err = g.assess(ctx, h, true); err != nil {
			return Answer{}, err
		}
		err = g.store.Update(attend)
	}
	if err != nil {
		g.log.Error("record a prompt", "error", err)
		return noOpinion, nil
	}
	if h.request == nil {
		return h.answer, nil
	}
	answer, err := g.await(ctx, h)
	if answer.Verdict == call.Ask {
		answer = noOpinion
	}
	return answer, err
}

func (g *Gate) attend(tx *store.Tx, h *hearing) error {
	if resumed, err := h.resume(tx); resumed || err != nil {
		return err
	}
	agent, err := roster.Find(tx, h.Agent)
	if err != nil {
		return err
	}
	if _, err := controlRun(tx.Reader, &h.ruling, h.runSession()); err != nil {
		return err
	}
	if g.control(&h.ruling, agent.Hold); h.ruling.Verdict == call.Deny {
		// Another hook has changed the input, or a rule was added since.
		return g.refusePrompt(tx, h, agent)
	}
	if claimed, err := h.claim(tx); claimed || err != nil {
		return err
	}
	if err := g.weigh(h, agent); err != nil {
		return err
	} else if h.ruling.Verdict == call.Deny {
		return g.refusePrompt(tx, h, agent)
	}
	if err := h.recall(tx); err != nil {
		return err
	}
	to := g.routeInTeam(h)
	switch {
	case h.forTeam || h.ruling.Verdict == call.Deny: // the dialog is showing, and must not answer for the team
		h.ruling.Verdict = call.Deny
		return g.refusePrompt(tx, h, agent)
	case to == toNobody:
		return nil
	case to == toBoard && h.Seat == Main:
		to = toBoth // the dialog is showing, whatever the routing
	}
	if h.ruling.Verdict != call.Ask {
		h.ruling.Finding = judge.Finding{Verdict: call.Ask, Source: byHost, Reason: "the host's own permission rules ask"}
	}
	entry := g.entryOf(h, agent)
	if entry.Request, err = g.ask(tx, h, agent, to, true); err != nil {
		return err
	}
	return errors.Join(tx.Reassign(h.key(), entry.Request), g.Work(tx, agent, ""), tx.Record(entry))
}

func (g *Gate) refusePrompt(tx *store.Tx, h *hearing, agent *store.Agent) error {
	h.answer = Answer{Verdict: call.Deny, Reason: h.ruling.Reason}
	return h.record(tx, g.entryOf(h, agent))
}

// claim ties the host's prompt to the request that Before opened for its call.
// The prompt carries no call id, so that is the agent's newest with this hash.
func (h *hearing) claim(tx *store.Tx) (bool, error) {
	open, err := tx.OpenRequests(h.Agent.Sid)
	if err != nil {
		return false, err
	}
	for _, r := range slices.Backward(open) {
		if r.Prompted || r.PayloadHash != h.hash || r.Ticket == "" {
			continue
		}
		stale := r.Status == store.Allowed && r.Used != 0 && tx.Now.Sub(r.Used) > justApproved
		unattended := r.Status == store.Terminal && r.RacesTerminal
		if stale || unattended || r.Status == store.Withdrawn {
			return false, nil
		}
		r.Prompted, r.Ticket, h.request = true, h.Ticket, r
		return true, tx.SaveRequest(r)
	}
	return false, nil
}
