package gate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// An Assessor gives tool.risk's opinion of a call. It turns a failure, the end of
// ctx included, into an ask.
type Assessor interface {
	Assess(ctx context.Context, who roster.Identity, c call.Call) call.Risk
}

const (
	// assessLimit bounds an assessment, whatever a manifest's deadline is.
	assessLimit = 30 * time.Second
	// maxAssessments is how many are remembered, for calls that come by again.
	maxAssessments = 1000
	// maxShadows bounds the calls that are held in memory for a slow model.
	maxShadows = 64
)

// errUnassessed ends a transaction that needs a call's risk, since none may wait
// for a model. Asking only then spares the model every call that has an answer.
var errUnassessed = errors.New("the call has not been assessed")

// riskUse says whether a call is assessed, and whether that is only recorded.
func riskUse(c call.Call, ruling *judge.Ruling, rules judge.Rules) (wanted, shadow bool) {
	risk := rules.Settings.Risk
	if risk.Mode == settings.RiskOff || ruling.Verdict == call.Deny || c.Input == nil || c.Tool == quota.ModelTool {
		return false, false
	}
	return risk.Reads || !ruling.IsPlainRead(), risk.Mode == settings.RiskShadow || rules.Settings.Mode == settings.Shadow
}

// weigh applies a call's risk to its ruling, or fails with errUnassessed.
func (g *Gate) weigh(h *hearing, agent *store.Agent) error {
	if g.Assessor == nil {
		return nil
	}
	controlled := h.ruling
	g.control(&controlled, agent.Hold)
	switch wanted, shadow := riskUse(h.Call, &controlled, h.rules); {
	case !wanted || shadow:
		h.risk, h.shadowed = nil, wanted
	case h.risk == nil:
		return errUnassessed
	}
	h.ruling.Assessed(h.risk)
	return nil
}

// An assessment is one question to the assessor.
type assessment struct {
	sid, hash string
	id        string // the host's or the client's for the call
	done      chan struct{}
	risk      call.Risk // once it is done
}

type assessments struct {
	mu   sync.Mutex
	list []*assessment
}

// of returns the assessment of a hearing's call, and whether it is new. A host's
// prompt has no id for its call, and so gets the latest.
func (as *assessments) of(h *hearing, isPrompt bool) (_ *assessment, isNew bool) {
	id := cmp.Or(h.CallID, h.Ticket)
	if h.query != nil {
		id = h.query.Key
	}
	as.mu.Lock()
	defer as.mu.Unlock()
	for _, a := range slices.Backward(as.list) {
		if a.hash == h.hash && a.sid == h.Agent.Sid && (isPrompt || id != "" && a.id == id) {
			return a, false
		}
	}
	a := &assessment{sid: h.Agent.Sid, hash: h.hash, id: id, done: make(chan struct{})}
	as.list = append(as.list[max(len(as.list)+1-maxAssessments, 0):], a)
	return a, true
}

// assess returns a call's risk. A caller that goes away and comes back finds
// the same question still under way.
func (g *Gate) assess(ctx context.Context, h *hearing, isPrompt bool) (*call.Risk, error) {
	a, isNew := g.assessments.of(h, isPrompt)
	if isNew {
		who, c := h.Agent, h.Call
		g.background.Go(func() {
			defer close(a.done)
			a.risk = g.consult(who, c)
		})
	}
	if h.query != nil {
		ctx = g.running // a query's own only says how long it will wait for a person
	}
	h.Waiting(assessLimit)
	select {
	case <-a.done:
		return &a.risk, nil
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
}

func (g *Gate) consult(who roster.Identity, c call.Call) (risk call.Risk) {
	defer func() {
		if failure := recover(); failure != nil {
			g.log.Error("assess a call", "panic", failure)
			risk = call.Unrated("it failed; see the broker's log")
		}
	}()
	ctx, cancel := context.WithTimeout(g.running, assessLimit)
	defer cancel()
	return g.Assessor.Assess(ctx, who, c)
}

// shadow has a call assessed once it has been answered. The opinion gets an entry
// of its own, and joins the call's request.
func (g *Gate) shadow(tx *store.Tx, who roster.Identity, c call.Call, entry audit.Entry) {
	entry.Event, entry.Decision, entry.Source, entry.Mode, entry.Payload = audit.Risk, call.Pass, judge.ByRisk, string(settings.Shadow), nil
	tx.AfterCommit(func() {
		crowded := g.shadows.Add(1) > maxShadows
		g.background.Go(func() {
			defer g.shadows.Add(-1)
			risk := call.Unrated("too many calls are waiting for the model")
			if !crowded {
				risk = g.consult(who, c)
			}
			if g.running.Err() != nil {
				return // it was cut short, which says nothing of the model
			}
			risk.Shadow = true
			entry.Rule, entry.Reason, entry.Risk = risk.Source, risk.Reason, &risk
			if err := g.store.Update(func(tx *store.Tx) error { return recordShadow(tx, entry) }); err != nil {
				g.log.Error("record a call's risk", "error", err)
			}
		})
	})
}

func recordShadow(tx *store.Tx, entry audit.Entry) error {
	r, err := tx.Request(entry.Request)
	if r != nil {
		r.Risk = entry.Risk
		err = tx.SaveRequest(r)
	}
	return errors.Join(err, tx.Record(entry))
}
