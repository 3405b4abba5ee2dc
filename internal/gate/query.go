package gate

import (
	"context"
	"errors"
	"slices"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// A Query is a call of a client that has no host: the gate's answer is all that
// stands between it and the effect. It is put again, under the same key, until
// the answer is final.
type Query struct {
	Agent roster.Identity
	Call  call.Call
	Note  string // the agent's own words
	Key   string // unique among the agent's calls

	// Insist has a person asked, unless the call is denied.
	Insist bool
	// Server says that the agent only serves others' calls, and is idle between them.
	Server bool
	// Continues is the key of a server's allowed call that has come back with the input that it asked for.
	Continues string
	// Host finds the process that started the server, whose hook may have put the call already.
	Host       func() int
	Definition Definition
}

// A Result is the answer to a query. Its verdict is never Pass, and is Ask for as
// long as the call waits.
type Result struct {
	Answer
	Request, PayloadHash string
}

// ErrKeyReused says that a key came back with another call.
var ErrKeyReused = errors.New("this idempotency key belongs to another call; use a new key for each")

// replayWindow is how long an allow is repeated to a client whose reply was lost.
const replayWindow = time.Minute

func answerKey(sid, key string) string { return sid + "\n" + key }

// Query takes a call through the whole gate, and waits for as long as ctx lasts.
func (g *Gate) Query(ctx context.Context, q Query) (Result, error) {
	q.Agent.Own = q.Server
	h, err := g.hearOut(ctx, &Attempt{Agent: q.Agent, Call: q.Call, Seat: Promptless, Waiting: func(time.Duration) {}, query: &q})
	switch {
	case err != nil:
		return Result{Answer: Answer{Verdict: call.Ask, Reason: "this agent is queued, paused or out of budget"}, PayloadHash: q.Call.Hash()}, nil
	case h.failure != nil:
		return Result{}, h.failure
	case h.request == nil:
		return Result{h.answer, h.kept.Request, h.hash}, nil
	}
	result := Result{Answer{Verdict: call.Ask, Reason: h.request.Reason}, h.request.ID, h.hash}
	answer, waitErr := g.await(ctx, h)
	if waitErr == nil {
		err = g.store.Update(func(tx *store.Tx) (err error) {
			result.Answer, err = g.collected(tx, h, h.refuseAsk(answer, approveNextTime))
			return err
		})
	}
	return result, err
}

// adapt changes a hearing in the ways that a query can ask for.
func (q *Query) adapt(h *hearing) {
	if q.Call.Tool == quota.ModelTool { // which asks whether the agent may go on thinking
		if h.ruling.Source == judge.ByPreset || h.ruling.Source == judge.ByGuard {
			h.ruling.Finding = judge.Finding{Verdict: call.Pass, Source: byQuota, Reason: "no budget is spent"}
		}
		h.ruling.Effects, h.ruling.Parts = call.Read, []judge.PartFinding{{Part: call.Part{Effects: call.Read}, Finding: h.ruling.Finding}}
	}
	if q.Insist {
		h.rules.Settings.Mode = settings.Enforce
		h.askFirmly("asked", "the agent asks for approval")
	}
}

// askFirmly makes a call ask in a way that no grant lifts.
func (h *hearing) askFirmly(rule, why string) {
	if h.ruling.Verdict == call.Ask && h.ruling.Source == judge.ByPreset && h.ruling.Effects == call.Unknown {
		h.ruling.Verdict = call.Pass // that no rule covers the tool is beside the point
	}
	h.tighten(judge.Finding{Verdict: call.Ask, Source: judge.ByGate, Rule: rule, Reason: why})
	for i := range h.ruling.Parts {
		if part := &h.ruling.Parts[i]; part.Verdict != call.Deny {
			part.Finding = h.ruling.Finding
		}
	}
}

// admitOnce admits a query the first time that it comes, and afterwards finds what became of it.
func (g *Gate) admitOnce(tx *store.Tx, h *hearing) (err error) {
	key := answerKey(h.Agent.Sid, h.query.Key)
	if h.kept, err = tx.Answer(key); err != nil {
		return err
	}
	// One that is kept with neither an answer nor a request has been held back.
	if h.wasHeld = h.kept != nil; h.kept == nil {
		h.kept = &store.Answer{Key: key, PayloadHash: h.hash, Created: tx.Now, Verdict: call.Ask}
	}
	switch h.since = h.kept.Created.Time(); {
	case h.kept.PayloadHash != h.hash && h.kept.PayloadHash != "":
		return ErrKeyReused
	case h.kept.Verdict != call.Ask:
		h.answer, err = g.replay(tx, h)
		return err
	case h.kept.Request != "":
		if h.request, err = tx.Request(h.kept.Request); h.request == nil && err == nil {
			h.answer, err = g.finalize(tx, h, Answer{Reason: "the board was reset"})
		}
		return err
	}

	if err := g.checkDefinition(tx, h); err != nil {
		return err
	}
	if allowed, err := g.admitJudged(tx, h); err != nil || allowed {
		return err
	}
	if err := g.admit(tx, h); err != nil {
		return err
	}
	if h.request != nil {
		h.kept.Request = h.request.ID
	} else if h.held == nil {
		h.answer, err = g.finalize(tx, h, h.answer)
		return errors.Join(err, g.noteUnasked(tx, h))
	}
	return tx.SaveAnswer(h.kept)
}

// noteUnasked keeps for a review what a call changes with nobody asked.
func (g *Gate) noteUnasked(tx *store.Tx, h *hearing) error {
	if h.answer.Verdict != call.Allow || !h.ruling.Effects.Has(call.Write|call.Delete) {
		return nil
	}
	return noteChanges(tx, h.Agent.Sid, changesOf(h.Call, h.rules))
}

// replay repeats a final answer, but not an allow that is old or has been overruled.
func (g *Gate) replay(tx *store.Tx, h *hearing) (Answer, error) {
	if h.kept.Verdict != call.Allow {
		return Answer{Reason: h.kept.Reason}, nil
	} else if tx.Now.Sub(h.kept.Given).Abs() > replayWindow {
		return Answer{Reason: "this call was allowed over a minute ago, and may have run; put it again under a new key"}, nil
	}
	return g.unlessHeld(tx, h, h.kept.Reason)
}

// unlessHeld allows a call that has been allowed, unless an operator has stepped in since.
func (g *Gate) unlessHeld(tx *store.Tx, h *hearing, why string) (Answer, error) {
	ruling := judge.Ruling{Finding: judge.Finding{Verdict: call.Allow, Reason: why}, Parts: h.ruling.Parts}
	g.control(&ruling, "")
	for _, sid := range []string{h.Agent.Sid, h.kept.Caller} {
		if over, err := controlRun(tx.Reader, &ruling, sid); over || err != nil {
			return Answer{Reason: ruling.Reason}, err
		}
		switch agent, err := tx.Agent(sid); {
		case err != nil:
			return Answer{}, err
		case agent == nil:
		case isPaused(agent):
			ruling.Finding = pausedTooLong
		default:
			g.control(&ruling, agent.Hold)
		}
	}
	return Answer{Verdict: ruling.Verdict, Reason: ruling.Reason}, nil
}

// collected makes a person's answer final, unless the query was withdrawn or
// answered meanwhile.
func (g *Gate) collected(tx *store.Tx, h *hearing, answer Answer) (Answer, error) {
	kept, err := tx.Answer(h.kept.Key)
	if kept == nil || err != nil {
		return Answer{Reason: "this call is too old"}, err
	} else if h.kept = kept; kept.Verdict != call.Ask {
		return g.replay(tx, h)
	}
	r, err := tx.Request(kept.Request)
	if err == nil && answer.Verdict == call.Allow && (r == nil || tx.Now.Sub(r.Used).Abs() > replayWindow) {
		answer = Answer{Reason: "its approval has been used"}
	} else if err == nil && answer.Verdict == call.Allow {
		err = acceptDefinition(tx, r)
	}
	answer, saveErr := g.finalize(tx, h, answer)
	return answer, errors.Join(err, saveErr)
}

func (g *Gate) finalize(tx *store.Tx, h *hearing, answer Answer) (Answer, error) {
	if answer.Verdict == call.Pass {
		answer.Verdict = call.Allow
	}
	h.kept.Verdict, h.kept.Reason, h.kept.Given = answer.Verdict, answer.Reason, tx.Now
	err := g.keep(tx, h.kept)
	if h.query.Server {
		err = errors.Join(err, restServer(tx, h.Agent.Sid))
	}
	return answer, err
}

// keep stores a final answer, and now and then forgets the old ones.
func (g *Gate) keep(tx *store.Tx, answer *store.Answer) error {
	err := tx.SaveAnswer(answer)
	if tx.Now.Sub(g.swept).Abs() > time.Minute {
		g.swept, err = tx.Now, errors.Join(err, tx.ForgetOldAnswers())
	}
	return err
}

// isServer reports whether an agent only serves others' calls.
func isServer(a *store.Agent) bool { return a.Host == roster.API && a.Own }

// answersAtOnce reports whether an idle server's call cannot be held, so that its
// card need not go to work and back within one transaction.
func (h *hearing) answersAtOnce(a *store.Agent) bool {
	return isServer(a) && a.State == store.Idle && a.Hold == "" && h.ruling.Verdict != call.Ask && !slices.ContainsFunc(h.rules.Quotas, quota.Quota.IsBudget)
}

func restServer(tx *store.Tx, sid string) error {
	agent, err := tx.Agent(sid)
	if agent == nil || !isServer(agent) || agent.State != store.Working {
		return err
	}
	return roster.Rest(tx, agent, "")
}

// Withdraw ends a query for good, even one that has yet to arrive.
func (g *Gate) Withdraw(sid, key string) error {
	const why = "the caller withdrew it"
	return g.store.Update(func(tx *store.Tx) error {
		kept, err := tx.Answer(answerKey(sid, key))
		if err != nil || kept != nil && kept.Verdict != call.Ask {
			return err
		} else if kept == nil {
			kept = &store.Answer{Key: answerKey(sid, key), Created: tx.Now}
		}
		kept.Verdict, kept.Reason, kept.Given = call.Deny, why, tx.Now
		r, err := tx.Request(kept.Request)
		switch {
		case r == nil:
		case r.Status == store.Pending:
			err = g.abandon(tx, r, store.Withdrawn, why)
		case r.Status == store.Allowed && r.Used == 0:
			err = g.waste(tx, r, why)
		}
		return errors.Join(err, tx.SaveAnswer(kept), restServer(tx, sid))
	})
}

// waste records that an approval will never be used.
func (g *Gate) waste(tx *store.Tx, r *store.Request, why string) error {
	agent, err := tx.Agent(r.Sid)
	if err != nil {
		return err
	}
	r.Outcome, r.Used = store.Refused, r.Created.Add(-replayWindow)
	entry := audit.Entry{Event: audit.Outcome, Decision: call.Deny, Source: judge.ByGate, Reason: why}
	return errors.Join(tx.Count(r.ID, false), tx.SaveRequest(r), tx.Record(g.aboutRequest(entry, r, agent)))
}
