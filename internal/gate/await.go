package gate

import (
	"context"
	"errors"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// await waits until the hearing's request is settled.
func (g *Gate) await(ctx context.Context, h *hearing) (Answer, error) {
	answer, err := g.awaitSettled(ctx, h)
	return h.unlessForTeam(answer), err
}

func (g *Gate) awaitSettled(ctx context.Context, h *hearing) (Answer, error) {
	id := h.request.ID
	changes := g.bus.SubscribeRequest(id)
	defer changes.Close()
	defer g.hold(id)()

	var deserted, lost <-chan struct{}
	if h.request.ForTeam && h.rules.Run == nil {
		lost = g.lost()
	} else if h.Seat == Subagent && h.rules.Settings.Routing == settings.RouteBoth {
		_, deserted = g.presence.Watched()
	}
	for {
		r, held, err := g.collect(id, func(tx *store.Tx, r *store.Request, a *store.Agent) (bool, error) { return g.hookWaits(tx, h, r, a) })
		switch {
		case store.Unavailable(err) && store.Now() < h.request.Expires:
			r = h.request
		case err != nil:
			g.log.Error("collect an answer", "request", id, "error", err)
			return Answer{Verdict: call.Ask, Reason: h.request.Reason + " (the audit record cannot be written)"}, nil
		case r == nil:
			return Answer{Verdict: call.Ask, Reason: h.request.Reason + " (the board was reset)"}, nil
		case held && h.held == nil:
			return Answer{Verdict: call.Deny, Reason: h.ruling.Reason}, nil
		case held:
			if err := g.awaitRelease(ctx, h); err != nil {
				return Answer{}, err
			}
			continue
		case r.Status != store.Pending:
			h.request = r
			return answerTo(r), nil
		}
		h.Waiting(r.Expires.Sub(store.Now()))
		var retry <-chan time.Time
		if err != nil {
			retry = time.After(peerBeat)
		}
		select {
		case <-changes.Woken():
		case <-retry:
		case <-lost:
			lost = nil
			g.fallBack(h)
		case <-deserted:
			deserted = nil
			g.lapse(id, store.Terminal, "nobody is watching the board")
		case <-ctx.Done():
			if errors.Is(context.Cause(ctx), ErrCallerGone) {
				g.lapse(id, store.Withdrawn, ErrCallerGone.Error())
			}
			return Answer{}, context.Cause(ctx)
		}
	}
}

// A withholder reports whether an approval is kept from its caller.
type withholder func(*store.Tx, *store.Request, *store.Agent) (bool, error)

// collect reads a request for its caller, which uses up an approval unless that is held.
func (g *Gate) collect(id string, withhold withholder) (r *store.Request, held bool, err error) {
	look := func(tx *store.Tx) error {
		switch r, err = tx.Request(id); {
		case r == nil:
			return err
		case r.Status == store.Pending && tx.Now >= r.Expires:
			return g.abandon(tx, r, store.Expired, noAnswer)
		case r.Status != store.Allowed:
			return nil
		}
		agent, err := tx.Agent(r.Sid)
		if err == nil {
			held, err = withhold(tx, r, agent)
		}
		if err != nil || held || r.Used != 0 || outlived(r, tx.Now) {
			return err
		}
		r.Used = tx.Now
		return tx.SaveRequest(r)
	}
	g.crowd.aside(func() { err = g.store.Update(look) })
	return r, held, err
}

// hookWaits applies the operator's controls, which may be newer than an approval.
// While the agent is paused the hearing is held; after a stop or a halt it is refused.
func (g *Gate) hookWaits(tx *store.Tx, h *hearing, r *store.Request, a *store.Agent) (bool, error) {
	h.held, h.ruling.Finding = nil, judge.Finding{Verdict: call.Allow}
	if _, err := controlRun(tx.Reader, &h.ruling, h.runSession()); err != nil {
		return true, err
	}
	if g.control(&h.ruling, a.Hold); h.ruling.Verdict == call.Allow && isPaused(a) {
		h.holdFor(longestHold, func(a *store.Agent) bool { return isPaused(a) && (!g.EffectsOff() || h.ruling.OnlyReads()) }, pausedTooLong)
	}
	if h.ruling.Verdict == call.Allow {
		return h.held != nil, nil
	}
	var err error
	if !r.RacesTerminal { // or else its dialog may have answered first, which later events will tell
		r.Open, r.Outcome = false, store.Refused
		err = errors.Join(tx.Count(r.ID, false), tx.SaveRequest(r))
	}
	entry := audit.Entry{Event: audit.Outcome, Decision: call.Deny, Source: byControl, Rule: h.ruling.Rule, Reason: h.ruling.Reason}
	return true, errors.Join(err, tx.Record(g.aboutRequest(entry, r, a)))
}

// outlived reports whether an answer has lain for as long as its request could, or the clock has gone back as far.
func outlived(r *store.Request, now store.Time) bool {
	return now.Sub(r.Settled).Abs() > r.Expires.Sub(r.Created)
}

func answerTo(r *store.Request) Answer {
	switch {
	case r.Status == store.Allowed && r.Used != 0:
		return Answer{Verdict: call.Allow, Reason: "approved by the operator"}
	case r.Status == store.Denied && r.DecidedBy == judge.ByGate:
		return Answer{Verdict: call.Deny, Reason: r.AnswerReason}
	case r.Status == store.Denied && r.AnswerReason != "":
		return Answer{Verdict: call.Deny, Reason: "denied by the operator: " + r.AnswerReason}
	case r.Status == store.Denied:
		return Answer{Verdict: call.Deny, Reason: "denied by the operator"}
	case r.Status == store.Expired:
		return Answer{Verdict: call.Ask, Reason: r.Reason + " (" + noAnswer + " on the board)"}
	}
	return Answer{Verdict: call.Ask, Reason: r.Reason}
}
