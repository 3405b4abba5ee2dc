package gate

import (
	"context"
	"errors"

	"agentboard/internal/call"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// await waits until the hearing's request is settled.
func (g *Gate) await(ctx context.Context, h *hearing) (Answer, error) {
	id := h.request.ID
	changes := g.bus.SubscribeRequest(id)
	defer changes.Close()
	defer g.timers.hold(id)()

	var deserted <-chan struct{}
	if h.Seat == Subagent && h.rules.Settings.Routing == settings.RouteBoth {
		_, deserted = g.presence.Watched()
	}
	for {
		r, err := g.collect(id)
		switch {
		case err != nil:
			g.log.Error("collect an answer", "request", id, "error", err)
			return Answer{Verdict: call.Ask, Reason: h.request.Reason + " (the audit record cannot be written)"}, nil
		case r == nil:
			return Answer{Verdict: call.Ask, Reason: h.request.Reason + " (the board was reset)"}, nil
		case r.Status != store.Pending:
			return answerTo(r), nil
		}
		h.Waiting(r.Expires.Sub(store.Now()))
		select {
		case <-changes.Woken():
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

// collect reads a request for its caller, which uses up an approval.
func (g *Gate) collect(id string) (r *store.Request, err error) {
	err = g.store.Update(func(tx *store.Tx) error {
		switch r, err = tx.Request(id); {
		case r == nil:
			return err
		case r.Status == store.Pending && tx.Now >= r.Expires:
			return g.abandon(tx, r, store.Expired, noAnswer)
		case r.Status == store.Allowed && r.Used == 0 && !outlived(r, tx.Now):
			r.Used = tx.Now
			return tx.SaveRequest(r)
		}
		return nil
	})
	return r, err
}

// outlived reports whether an answer has lain for as long as its request could.
func outlived(r *store.Request, now store.Time) bool {
	return now.Sub(r.Settled) > r.Expires.Sub(r.Created)
}

func answerTo(r *store.Request) Answer {
	switch {
	case r.Status == store.Allowed && r.Used != 0:
		return Answer{Verdict: call.Allow, Reason: "approved by the operator"}
	case r.Status == store.Denied && r.AnswerReason != "":
		return Answer{Verdict: call.Deny, Reason: "denied by the operator: " + r.AnswerReason}
	case r.Status == store.Denied:
		return Answer{Verdict: call.Deny, Reason: "denied by the operator"}
	case r.Status == store.Expired:
		return Answer{Verdict: call.Ask, Reason: r.Reason + " (" + noAnswer + " on the board)"}
	}
	return Answer{Verdict: call.Ask, Reason: r.Reason}
}
