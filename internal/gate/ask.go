package gate

import (
	"agentboard/internal/mask"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// A route is where an ask goes.
type route uint8

const (
	toNobody route = iota
	toTerminal
	toBoard
	toBoth
)

const nobodyToAsk = ", and no operator is connected to approve it. " +
	"The user can open the board with `agentboard board`, or allow such calls in policy.json"

func (g *Gate) route(a Attempt, routing settings.Routing) route {
	watched, _ := g.presence.Watched()
	switch {
	case a.Seat == Promptless:
		return toBoard
	case routing == settings.RouteHost || a.Dialog:
		return toTerminal
	case routing != settings.RouteBoth:
		return toBoard
	case a.Seat == Main:
		return toBoth
	case a.Seat == Subagent && watched, a.Seat != Subagent && g.presence.Connected():
		return toBoard
	case a.Seat == Headless:
		return toNobody
	}
	return toTerminal
}

// ask opens a request for the hearing's call, and returns its id.
func (g *Gate) ask(tx *store.Tx, h *hearing, agent *store.Agent, to route, prompted bool) (string, error) {
	r := newRequest(tx, agent, h.Call, h.hash, h.ruling, h.rules.Settings.GateTimeout)
	r.Ticket, r.CallID, r.Prompted, r.RacesTerminal, r.Risk = h.Ticket, h.CallID, prompted, to == toBoth, h.risk
	r.Origin.Headless, r.Origin.Promptless = h.Seat == Headless || h.Seat == Promptless, h.Seat == Promptless
	r.ForTeam, r.Origin.Share = h.forTeam, h.share.Key
	r.Note = mask.Clip(h.Call.Fields().GetString("description"), noteWidth)
	if h.query != nil {
		r.Note, r.Origin.Redefined = mask.Clip(h.query.Note, noteWidth), h.redefined
	}
	if to == toTerminal {
		// Nobody here is asked. The request is kept to learn how the prompt ends.
		r.Status, r.Settled, agent.InTerminal = store.Terminal, tx.Now, h.Seat != Headless
		if err := tx.SaveAgent(agent); err != nil {
			return "", err
		}
	} else {
		r.Offer, h.request = h.offer(), r
		if h.forTeam {
			r.Offer = store.Offer{WhyNot: "it is the team's to approve"}
		}
	}
	return r.ID, g.add(tx, r, h.Call.Input)
}
