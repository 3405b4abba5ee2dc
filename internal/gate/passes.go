package gate

import (
	"slices"
	"strings"
	"sync"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/store"
)

// A pass says that a host's hook has put an MCP call to the gate, and did not
// have it refused. When that host sends the same call to a proxy, it has been
// judged, counted and recorded already.
//
// Passes are not stored. One that is lost only has its call judged again.
type pass struct {
	host      int
	hash, sid string
	request   string // if a person was asked
	at        time.Time
}

const (
	passLife  = 24 * time.Hour // the host's own prompt can stand for that long
	maxPasses = 1000
)

type passes struct {
	mu   sync.Mutex
	list []pass
}

func (h *hearing) earnsPass() bool {
	return h.query == nil && h.Agent.Pid != 0 && h.Flaw == "" && strings.HasPrefix(h.Call.Tool, "mcp__")
}

func (ps *passes) add(h *hearing, request string) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.list = append(ps.list[max(len(ps.list)+1-maxPasses, 0):], pass{h.Agent.Pid, h.hash, h.Agent.Sid, request, time.Now()})
}

// take uses up the latest pass for a call.
func (ps *passes) take(host func() int, hash string) (pass, bool) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for i, p := range slices.Backward(ps.list) {
		if p.hash == hash && host != nil && p.host == host() && time.Since(p.at) < passLife {
			ps.list = slices.Delete(ps.list, i, i+1)
			return p, true
		}
	}
	return pass{}, false
}

// passedByHook reports whether a query has a pass. With the host's own prompt
// showing, the call's arrival is the only sign that the person said Yes there.
func (g *Gate) passedByHook(tx *store.Tx, h *hearing) (bool, error) {
	p, ok := g.passes.take(h.query.Host, h.hash)
	if !ok {
		return false, nil
	}
	if p.request != "" {
		if r, err := tx.Request(p.request); r == nil || !mayBeRunning(r) {
			return false, err
		}
	}
	h.kept.Caller = p.sid
	return true, nil
}

// mayBeRunning reports whether a host can have gone ahead with a request's call.
func mayBeRunning(r *store.Request) bool {
	approved := r.Status == store.Allowed && (r.Used != 0 || r.RacesTerminal)
	prompted := r.Status == store.Pending && r.RacesTerminal || r.AtTerminal() && !r.Origin.Headless
	return r.Open && (approved || prompted)
}

// continuesAllowed reports whether a query goes on with an allowed call, whose
// answer it then takes over.
func (h *hearing) continuesAllowed(tx *store.Tx) (bool, error) {
	if !h.query.Server || h.query.Continues == "" {
		return false, nil
	}
	earlier, err := tx.Answer(answerKey(h.Agent.Sid, h.query.Continues))
	if earlier == nil || earlier.Verdict != call.Allow || earlier.PayloadHash != h.hash {
		return false, err
	}
	h.kept.Caller = earlier.Caller
	earlier.Verdict, earlier.Reason = call.Deny, "this call has been continued under another key"
	return true, tx.SaveAnswer(earlier)
}

// admitJudged allows a query whose call has been judged, counted and recorded
// already, unless there is news since. Then it is left to be heard, but not counted.
func (g *Gate) admitJudged(tx *store.Tx, h *hearing) (allowed bool, err error) {
	judged, err := h.continuesAllowed(tx)
	if !judged && err == nil {
		judged, err = g.passedByHook(tx, h)
	}
	if !judged || err != nil {
		return false, err
	}
	answer, err := g.unlessHeld(tx, h, "it has been put to the gate already")
	switch h.rules.Quotas, h.counted = nil, true; {
	case err != nil:
		return false, err
	case answer.Verdict != call.Allow:
		h.ruling.Finding = judge.Finding{Verdict: call.Deny, Source: byControl, Reason: answer.Reason}
		return false, nil
	case h.redefined != nil || h.query.Insist:
		return false, nil
	}
	h.answer, err = g.finalize(tx, h, answer)
	return true, err
}
