package gate

import (
	"cmp"
	"context"
	"errors"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/roster"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// Before answers a call that is about to be made, waiting for a person if the
// ask goes to the board alone. It fails only when ctx ends.
func (g *Gate) Before(ctx context.Context, a Attempt) (Answer, error) {
	h, err := g.hearOut(ctx, &a)
	switch {
	case err != nil:
		return Answer{}, err
	case h.request == nil:
		return h.refuseAsk(h.answer, mendTheBroker), nil
	case h.request.RacesTerminal:
		return Answer{Verdict: call.Ask, Reason: h.request.Reason}, nil
	}
	answer, err := g.await(ctx, h)
	return h.refuseAsk(answer, approveNextTime), err
}

func (g *Gate) admit(tx *store.Tx, h *hearing) error {
	if resumed, err := h.resume(tx); resumed || err != nil {
		return err
	}
	if inherited, err := h.inherit(tx); inherited || err != nil {
		return err
	}
	agent, err := roster.Find(tx, h.Agent)
	if err != nil {
		return err
	}
	if over, err := h.limitRun(tx); err != nil {
		return err
	} else if over {
		h.answer = Answer{Verdict: call.Deny, Reason: h.ruling.Reason, Stop: true, ForGood: true}
		return h.record(tx, g.entryOf(h, agent))
	}
	if err := g.weigh(h, agent); err != nil {
		return err
	}
	ended := h.wasHeld && agent.State == store.Finished // noting its work would bring back a card that no event ends
	if !ended && h.Call.Input != nil {                  // with no input, it may come from no agent at all
		agent.Delegating = agent.Delegating || h.Call.Tool == "Agent" || h.Call.Tool == "Workflow"
		work := g.Work
		if h.answersAtOnce(agent) {
			work = roster.Touch
		}
		if err := work(tx, agent, action(h.Call.Tool, audit.Detail(h.Call))); err != nil {
			return err
		}
	}
	if err := h.recall(tx); err != nil {
		return err
	}
	if ended {
		h.ruling.Finding = judge.Finding{Verdict: call.Deny, Source: byControl, Rule: "ended", Reason: "this agent ended while its call was held"}
	}
	if err := g.limit(tx, h, agent); err != nil || h.held != nil {
		return err
	}
	if err := g.share(tx, h, agent); err != nil {
		return err
	}
	to := toNobody
	if h.ruling.Verdict == call.Ask {
		to = g.routeInTeam(h)
	}
	entry := g.entryOf(h, agent)
	if h.rules.Settings.Mode != settings.Enforce {
		entry.Mode = string(h.rules.Settings.Mode)
	}
	h.answer = inMode(h.ruling, h.rules.Settings.Mode)
	h.answer.Stop = agent.Hold == store.Stopped
	if h.answer.Verdict == call.Ask && h.Flaw == "" {
		if to == toNobody {
			h.answer = Answer{Verdict: call.Deny, Reason: "this needs approval because " + h.ruling.Reason + nobodyToAsk}
			entry.Decision, entry.Source, entry.Rule = call.Deny, judge.ByGate, "no-operator"
		} else if entry.Request, err = g.ask(tx, h, agent, to, false); err != nil {
			return err
		}
	}
	if h.answer.Verdict > call.Ask {
		err = noteSecret(tx, agent.Sid, h.ruling.Effects)
	}
	if h.answer.Verdict != call.Deny {
		at := tx.Now
		if h.request != nil {
			at = h.request.Expires // so that its share cannot leave the window while it waits
		}
		err = errors.Join(err, spend(tx, h.hits, at, cmp.Or(entry.Request, h.key())))
		if h.earnsPass() {
			tx.AfterCommit(func() { g.passes.add(h, entry.Request) })
		}
	}
	if h.shadowed {
		g.shadow(tx, h.Agent, h.Call, entry)
	}
	return errors.Join(err, settleShare(tx, h.share, h.ration, h.answer.Verdict != call.Deny), h.record(tx, entry))
}

func action(tool, detail string) string {
	if detail == "" {
		return tool
	}
	return tool + ": " + detail
}

// inMode returns what a mode lets the host hear of a ruling.
func inMode(r judge.Ruling, mode settings.Mode) Answer {
	if mode == settings.Shadow && r.Source != byControl || mode == settings.Tighten && r.Verdict == call.Allow && !r.Granted() {
		return noOpinion
	}
	return Answer{Verdict: r.Verdict, Reason: r.Reason}
}

// Unrecorded returns the answer to a call whose verdict is in no log. It never
// allows: a denial stands, a read is left to the host, and the rest ask.
func Unrecorded(ruling judge.Ruling, mode settings.Mode, why string) Answer {
	switch answer := inMode(ruling, mode); {
	case mode == settings.Shadow || answer.Verdict == call.Deny:
		return answer
	case answer.Verdict == call.Ask:
		return Answer{Verdict: call.Ask, Reason: answer.Reason + " (" + why + ")"}
	case ruling.OnlyReads():
		return noOpinion
	}
	return Answer{Verdict: call.Ask, Reason: why}
}
