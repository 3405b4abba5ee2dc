package gate

import (
	"context"
	"errors"
	"strings"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/quota"
	"agentboard/internal/store"
)

// A Link is a joined machine's way to its team's server.
type Link interface {
	// Lost returns a channel that is closed once the server has been out of reach for the team's grace.
	Lost() <-chan struct{}
	// Draw has the server check a use of the team's quotas, and count it.
	Draw(context.Context, Share) (Ration, error)
}

const (
	linkLost    = "the team's server cannot be reached"
	onTeamBoard = "; only the team's board can approve it"
)

// The ways in which an approval is refused for a team's sake.
var (
	ErrForTeam    = errors.New("only an operator of the team's server can approve this; here it can only be denied")
	ErrUnnamed    = errors.New("two people must approve this, each with a named token (agentboard token create)")
	ErrSamePerson = errors.New("you have approved this already; it waits for a second person")
)

var always = func() <-chan struct{} { c := make(chan struct{}); close(c); return c }()

func (g *Gate) lost() <-chan struct{} {
	if g.Link == nil {
		return always
	}
	return g.Link.Lost()
}

func (g *Gate) isCutOff() bool {
	select {
	case <-g.lost():
		return true
	default:
		return false
	}
}

// mayFallBack reports whether the host's own prompt may stand in for a server that is out of reach.
func (a Attempt) mayFallBack(team *judge.Team) bool {
	return (team == nil || !team.Settings.DenyOffline) && a.Seat != Headless && a.Seat != Promptless
}

// routeInTeam returns where a joined machine's ask goes. It may turn the ask into a denial.
func (g *Gate) routeInTeam(h *hearing) route {
	team, usual := h.rules.Team, g.route(h.Attempt, h.rules.Settings.Routing)
	switch {
	case team == nil || h.Dialog: // which has no effect, and only the person at the host can answer
		return usual
	case !team.Asks(&h.ruling) && usual == toNobody && !g.isCutOff():
		return toBoard // someone may be at the team's
	case !team.Asks(&h.ruling):
		return usual
	case !g.isCutOff() && h.Flaw != "":
		h.ruling.Verdict, h.ruling.Reason = call.Deny, h.ruling.Reason+", so it cannot be put to the team"
	case !g.isCutOff() || h.rules.Run != nil: // a task can wait for the link
		h.forTeam, h.ruling.Reason = true, h.ruling.Reason+onTeamBoard
		return toBoard
	default:
		h.withoutServer(team, &h.ruling)
	}
	return toTerminal
}

// withoutServer refuses an ask of the team's that no prompt may or can answer.
func (a Attempt) withoutServer(team *judge.Team, ruling *judge.Ruling) {
	if team.Asks(ruling) && !a.mayFallBack(team) {
		ruling.Finding = judge.Finding{Verdict: call.Deny, Source: judge.ByGate, Rule: "team offline", Reason: "this needs the team's approval, and " + linkLost + ": " + ruling.Reason}
	}
}

// withoutBroker is withoutServer for a call whose share of the team's quotas cannot be counted either.
func (a Attempt) withoutBroker(team *judge.Team, ruling *judge.Ruling) {
	if team == nil || ruling.Verdict == call.Deny {
		return
	}
	_, others := splitQuotas(team.Policy.Quotas)
	if ration := unchecked(team, quota.Draws(others, quota.Use{Tool: a.Call.Tool})); ration.Verdict != call.Allow && !ruling.OnlyReads() {
		ruling.ByTeam, ruling.Finding = true, judge.Finding{Verdict: ration.Verdict, Source: byQuota, Rule: ration.Rule, Reason: ration.Reason}
	}
	a.withoutServer(team, ruling)
}

// fallBack ends the wait for a server that has gone.
func (g *Gate) fallBack(h *hearing) {
	if h.mayFallBack(h.rules.Team) {
		g.lapse(h.request.ID, store.Terminal, linkLost)
	} else {
		g.lapse(h.request.ID, store.Expired, linkLost)
	}
}

// unlessForTeam keeps the host's own prompt from answering what is the team's to answer.
func (h *hearing) unlessForTeam(answer Answer) Answer {
	switch {
	case answer.Verdict != call.Ask || !h.request.ForTeam:
		return answer
	case h.request.Status == store.Terminal:
		return Answer{Verdict: call.Ask, Reason: strings.TrimSuffix(answer.Reason, onTeamBoard) + " (asked here, because " + linkLost + ")"}
	}
	return Answer{Verdict: call.Deny, Reason: "this needs the team's approval, which it did not get: " + answer.Reason}
}

// Undeliverable denies a request that the team's server will never show, if only the team could approve it.
func (g *Gate) Undeliverable(tx *store.Tx, id, why string) error {
	r, err := tx.Request(id)
	if r == nil || r.Status != store.Pending || !r.ForTeam {
		return err
	}
	return g.refuse(tx, r, "this needs the team's approval, and cannot be put to the team: "+why)
}

// refuse denies a pending request with no person's word.
func (g *Gate) refuse(tx *store.Tx, r *store.Request, why string) error {
	r.DecidedBy, r.AnswerReason = judge.ByGate, why
	return g.settle(tx, r, store.Denied, audit.Entry{Event: audit.Decision, Decision: call.Deny, Source: judge.ByGate, Reason: why})
}

// haltedByTeam reports whether the team's server last said that every side effect is switched off.
func (g *Gate) haltedByTeam() bool {
	team := g.book.Team()
	return team != nil && team.Halted
}

// EffectsOff reports whether every side effect is switched off, here or by the team.
func (g *Gate) EffectsOff() bool { return g.halted.Load() || g.haltedByTeam() }

// TwoApprovers reports whether a destructive call needs two people here, by this broker's files or by those in force.
func (g *Gate) TwoApprovers() bool {
	return g.book.User().Settings.Team.TwoApprovers || g.book.Charter().Settings.TwoApprovers
}

func (g *Gate) needsTwo(r *store.Request) bool {
	team := g.book.Team()
	return r.NeedsTwo || r.Destructive && (g.TwoApprovers() || r.ForTeam && team != nil && team.Settings.TwoApprovers)
}

// endorse checks who approves, and reports whether the approval was only the first of two.
func (g *Gate) endorse(tx *store.Tx, r *store.Request, d Decision) (first bool, _ error) {
	switch {
	case d.FromTeam:
		return false, nil
	case r.ForTeam && r.Machine == "":
		return false, ErrForTeam
	case !g.needsTwo(r):
		return false, nil
	case !d.Named:
		return false, ErrUnnamed
	case r.EndorsedBy == d.Operator:
		return false, ErrSamePerson
	case r.EndorsedBy != "":
		return false, nil
	}
	agent, err := tx.Agent(r.Sid)
	if err != nil {
		return false, err
	}
	r.EndorsedBy = d.Operator
	entry := audit.Entry{Event: audit.Endorsed, Decision: call.Ask, Source: judge.ByGate, Role: byOperator, Operator: d.Operator, Reason: "the first of two approvals"}
	return true, errors.Join(tx.Record(g.aboutRequest(entry, r, agent)), tx.SaveRequest(r))
}

// sendAnswer tells a joined machine what has become of one of its requests here.
func sendAnswer(tx *store.Tx, r *store.Request, entry audit.Entry) error {
	if r.Machine == "" || r.Status == store.Expired { // it has a clock of its own
		return nil
	}
	order := store.Order{Operator: entry.Operator, Request: r.ID, Decision: store.Denied, PayloadHash: r.PayloadHash, Reason: entry.Reason}
	if r.Status == store.Allowed {
		order.Decision = store.Allowed
	}
	return tx.AddOrder(r.Machine, order)
}
