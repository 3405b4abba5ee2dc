package server

import (
	"cmp"
	"net/http"
	"slices"

	"agentboard/internal/gate"
	"agentboard/internal/operator"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// This file keeps a token that is limited to units to those. What it does not
// see is answered as if it were not there.

// seesAgent is false of an agent that is unknown, unless the caller sees everything.
func seesAgent(r store.Reader, who operator.Identity, sid string) (bool, error) {
	if !who.Limited() {
		return true, nil
	}
	agent, err := r.Agent(sid)
	return agent != nil && who.Sees(agent.Unit), err
}

// seesRequest needs the unit that the call was judged in too, since an agent can move to another.
func seesRequest(r store.Reader, who operator.Identity, request *store.Request) (bool, error) {
	if request == nil || request.Origin.Unit != "" && !who.Sees(request.Origin.Unit) {
		return false, nil
	}
	return seesAgent(r, who, request.Sid)
}

func seenRequests(r store.Reader, who operator.Identity, requests []*store.Request) (_ []*store.Request, err error) {
	requests = slices.DeleteFunc(requests, func(request *store.Request) bool {
		seen, readErr := seesRequest(r, who, request)
		err = cmp.Or(err, readErr)
		return !seen
	})
	return requests, err
}

func seesCard(who operator.Identity, card roster.Card) bool {
	return !who.Limited() || card.Unit != nil && who.Sees(*card.Unit)
}

// requestFor returns a request that the caller sees.
func (s *Server) requestFor(r *http.Request, id string) (*store.Request, error) {
	request, err := s.Store.Read().Request(id)
	if err != nil {
		return nil, err
	}
	if seen, err := seesRequest(s.Store.Read(), identityOf(r), request); !seen {
		return nil, cmp.Or(err, refuse(http.StatusNotFound, "%v", gate.ErrNoRequest))
	}
	return request, nil
}

// reachAgent refuses an act on an agent that the caller does not see.
func (s *Server) reachAgent(r *http.Request, sid string) error {
	if seen, err := seesAgent(s.Store.Read(), identityOf(r), sid); !seen {
		return cmp.Or(err, withStatus(gate.ErrNoAgent, agentRefusals))
	}
	return nil
}

// reachFamily is reachAgent for an act that passes on to the agent's descendants.
func (s *Server) reachFamily(r *http.Request, sid string) error {
	who := identityOf(r)
	if err := s.reachAgent(r, sid); err != nil || !who.Limited() {
		return err
	}
	family, err := s.Store.Read().Descendants(sid)
	if slices.ContainsFunc(family, func(a *store.Agent) bool { return !who.Sees(a.Unit) }) {
		return refuse(http.StatusForbidden, "this agent has started others outside the units of %s's token; act on each of yours, or ask an operator with no limit", who.Name)
	}
	return err
}

// A lens cuts the board's news down to what one caller sees.
type lens struct {
	who   operator.Identity
	shown map[string]bool // the agents that the caller has been told of
}

func (l *lens) apply(r store.Reader, n *news) (err error) {
	if !l.who.Limited() {
		return nil
	} else if l.shown == nil {
		l.shown = make(map[string]bool)
	}
	n.Tasks, n.Notices = nil, nil
	n.Agents = slices.DeleteFunc(n.Agents, func(card roster.Card) bool {
		seen := seesCard(l.who, card)
		if seen {
			l.shown[card.Sid] = true
		} else {
			n.Removed = append(n.Removed, card.Sid) // in case it has left the caller's units
		}
		return !seen
	})
	n.Removed = slices.DeleteFunc(n.Removed, func(sid string) bool {
		defer delete(l.shown, sid)
		return !l.shown[sid]
	})
	if n.Requests, err = seenRequests(r, l.who, n.Requests); err != nil || n.empty() {
		return err
	}
	n.Stats, err = r.StatsOf(l.who.Units)
	return err
}

// loadOf counts the working agents and the pending requests that a caller sees.
func loadOf(r store.Reader, who operator.Identity) (working, pending int, err error) {
	if !who.Limited() {
		return r.Load()
	}
	agents, agentsErr := r.WorkingAgents()
	requests, requestsErr := r.PendingRequests()
	requests, err = seenRequests(r, who, requests)
	agents = slices.DeleteFunc(agents, func(a *store.Agent) bool { return !who.Sees(a.Unit) })
	return len(agents), len(requests), cmp.Or(agentsErr, requestsErr, err)
}
