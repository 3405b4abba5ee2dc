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

func (ps *passes) add(h *hearing, request string) {
	if h.query != nil || h.Agent.Pid == 0 || h.Flaw != "" || !strings.HasPrefix(h.Call.Tool, "mcp__") {
		return
	}
	ps.mu.Lock()
	defer ps.mu.Unlock()
	ps.list = append(ps.list[max(len(ps.list)+1-maxPasses, 0):], pass{h.Agent.Pid, h.hash, h.Agent.Sid, request, time.Now()})
}

// take uses up the latest pass for a call.
func (ps *passes) take(host int, hash string) (pass, bool) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for i, p := range slices.Backward(ps.list) {
		if p.host == host && p.hash == hash && time.Since(p.at) < passLife {
			ps.list = slices.Delete(ps.list, i, i+1)
			return p, true
		}
	}
	return pass{}, false
}

// passedByHook answers a query that has a pass. With the host's own prompt
// showing, the call's arrival is the only sign that the person said Yes there.
func (g *Gate) passedByHook(tx *store.Tx, h *hearing) (bool, error) {
	p, ok := g.passes.take(h.query.Host, h.hash)
	if !ok || h.redefined != nil || h.query.Insist {
		return false, nil
	}
	if p.request != "" {
		r, err := tx.Request(p.request)
		if r == nil || !r.Open || !(r.Status == store.Allowed && (r.Used != 0 || r.RacesTerminal) ||
			r.Status == store.Pending && r.RacesTerminal || r.AtTerminal() && !r.Origin.Headless) {
			return false, err
		}
	}
	answer, err := g.unlessHeld(tx, h, p.sid, "its host has put it to the gate already")
	if err == nil && answer.Verdict == call.Allow {
		h.answer, err = g.finalize(tx, h, answer)
		return true, err
	}
	h.ruling.Finding = judge.Finding{Source: byControl, Reason: answer.Reason}
	return false, err
}
