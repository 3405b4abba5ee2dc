package gate

import (
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/bus"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/grant"
	"agentboard/internal/judge"
	"agentboard/internal/mask"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

const (
	noteWidth   = 80
	reasonWidth = 2000
	noAnswer    = "nobody answered in time"
)

func newRequest(tx *store.Tx, agent *store.Agent, c call.Call, hash string, ruling judge.Ruling, ttl time.Duration) *store.Request {
	return &store.Request{
		ID: newID(), Sid: agent.Sid, Tool: c.Tool, PayloadHash: hash, Cwd: c.Cwd,
		Origin:  store.Origin{Project: c.Project, Plugin: c.Plugin, Role: c.Role, AgentType: c.AgentType, Unit: c.Unit, RoleVetted: c.RoleVetted, Elsewhere: c.Elsewhere},
		Summary: audit.Summary(c), Detail: audit.Detail(c), Reason: mask.Clip(ruling.Reason, reasonWidth),
		Effects: ruling.Effects, Destructive: ruling.Destructive,
		Status: store.Pending, Open: true, Created: tx.Now, Expires: tx.Now.Add(ttl),
	}
}

// newID returns 16 URL-safe characters that a command line cannot take for a flag.
func newID() string {
	for {
		var random [12]byte
		_, _ = rand.Read(random[:]) // never fails
		if id := base64.RawURLEncoding.EncodeToString(random[:]); !strings.HasPrefix(id, "-") {
			return id
		}
	}
}

func (g *Gate) add(tx *store.Tx, r *store.Request, payload canon.Value) error {
	if r.Status == store.Pending {
		r.NeedsTwo = g.needsTwo(r)
		tx.AfterCommit(func() { g.track(r) })
	}
	if canon.Falsy(payload) {
		payload = new(canon.Object)
	}
	return tx.AddRequest(r, payload)
}

// settle ends a pending request, and records entry as the cause.
func (g *Gate) settle(tx *store.Tx, r *store.Request, status store.Status, entry audit.Entry) error {
	agent, err := tx.Agent(r.Sid)
	if err != nil {
		return err
	}
	if g.options.FullPayloads {
		if entry.Payload, err = tx.Payload(r.ID); err != nil {
			return err
		}
	}
	countedAs := r.ID
	if r.Machine != "" { // which may be dead. If the call runs there after all, Mirror counts it again.
		countedAs = r.Origin.Share
	}
	switch {
	case status == store.Allowed:
		err = noteSecret(tx, r.Sid, r.Effects)
	case status == store.Denied, status == store.Withdrawn && r.Outcome == "", status == store.Expired && (r.Origin.Headless || r.ForTeam || r.Machine != ""):
		err = tx.Count(countedAs, false)
	}
	spent, readErr := tx.Usage(r.Sid)
	if err := cmp.Or(err, readErr, tx.SpendNow(countedAs)); err != nil {
		return err
	}
	entry.CostEUR = spent.Cost.Float()
	if tx.Now > r.Created {
		entry.WaitedMillis = max(tx.Now.Sub(r.Created).Milliseconds(), 1)
	}
	r.Status, r.Settled = status, tx.Now
	// Only a host reports outcomes, and a call that it was told to refuse has none.
	r.Open = r.Ticket != "" && r.Outcome == "" && (status != store.Denied || r.RacesTerminal)
	if r.RacesTerminal && (status == store.Allowed || status == store.Denied) {
		r.Outcome = store.Unconfirmed
	}
	tx.AfterCommit(func() { g.timers.stop(r.ID) })
	return errors.Join(tx.Record(g.aboutRequest(entry, r, agent)), tx.SaveRequest(r), afterSettling(tx, agent, r), sendAnswer(tx, r, entry))
}

// oneCallModel marks the sessions that Q Agent Board's tool gate starts for a
// single request and never stops.
const oneCallModel = "n/a"

func afterSettling(tx *store.Tx, agent *store.Agent, r *store.Request) error {
	agent.LastActivity = tx.Now
	agent.Refused = agent.Host == roster.API && r.Status == store.Denied
	switch {
	case agent.Host == roster.API && agent.Model == oneCallModel && r.Status != store.Allowed && r.Status != store.Denied:
		return roster.Finish(tx, agent, roster.Stale)
	case agent.Host == roster.API && agent.Model == oneCallModel:
		return roster.Finish(tx, agent, roster.OK)
	case r.Status == store.Withdrawn && r.Outcome == "" && r.Ticket != "" && !roster.IsSubagent(agent):
		// Esc, or No in the dialog: the turn has ended, and no event will say so.
		return roster.Rest(tx, agent, "")
	case isServer(agent):
		return roster.Rest(tx, agent, "") // it may be gone, and never fetch the answer
	case r.AtTerminal() && !r.Origin.Headless:
		agent.InTerminal = true
	}
	return tx.SaveAgent(agent)
}

// abandon settles a request that no person here has answered.
func (g *Gate) abandon(tx *store.Tx, r *store.Request, status store.Status, why string) error {
	entry := audit.Entry{Event: audit.Withdrawn, Decision: call.Deny, Source: judge.ByGate, Reason: why}
	switch status {
	case store.Expired:
		if entry.Event = audit.Expiry; r.Ticket != "" {
			entry.Decision = call.Ask // at the host's own prompt
		}
	case store.Terminal:
		entry.Event, entry.Decision = audit.Handoff, call.Ask
	case store.Withdrawn:
		if r.Outcome == store.Unknown {
			entry.Decision = call.Ask // the terminal may have said Yes
		}
	}
	handedBack := status == store.Terminal && why == linkLost
	if (r.Origin.Promptless || r.ForTeam && !handedBack) && status != store.Withdrawn {
		status, r.Outcome, entry.Event, entry.Decision = store.Expired, store.Refused, audit.Expiry, call.Deny
	}
	return g.settle(tx, r, status, entry)
}

// lapse abandons a request if it is still pending, and reports whether it now is not.
func (g *Gate) lapse(id string, status store.Status, why string) bool {
	err := g.store.Update(func(tx *store.Tx) error {
		r, err := tx.Request(id)
		if r == nil || r.Status != store.Pending {
			return err
		}
		return g.abandon(tx, r, status, why)
	})
	if err != nil {
		g.log.Error("end a request", "request", id, "error", err)
		// Its caller is woken all the same, to find the time up and stop waiting.
		var changes bus.Changes
		changes.Request(id)
		g.bus.Publish(changes)
	}
	return err == nil
}

// ReleaseHooks sends every waiting hook to its host's own prompt.
func (g *Gate) ReleaseHooks() error {
	pending, err := g.store.Read().PendingRequests()
	for _, r := range pending {
		if r.Ticket != "" && r.Machine == "" && !g.store.Shared() { // there, it may be another broker's
			g.lapse(r.ID, store.Terminal, "the broker was stopped")
		}
	}
	return err
}

// A Decision is a person's answer to a request.
type Decision struct {
	Request  string
	Word     string      // allow or deny
	Hash     *string     // of the payload that the person saw, if they say
	Scope    grant.Scope // of the grant that goes with an allow, if any
	Reason   string
	Operator string
	Named    bool // the operator holds a named token, and so is one particular person
	FromTeam bool // it was made on the team's server
}

// The ways in which [Gate.Decide] refuses, in the order in which it checks.
var (
	ErrNoRequest  = errors.New("no such request")
	ErrSettled    = errors.New("the request is no longer pending")
	errExpired    = fmt.Errorf("%w: it has expired", ErrSettled)
	ErrOtherHash  = errors.New("payload_hash is not that of this request; look at it again")
	ErrNoDecision = errors.New(`decision must be "allow" or "deny"`)
)

// Decide settles a request, unless it is the first of two approvals. Once it returns, the decision is on the disk.
func (g *Gate) Decide(d Decision) error {
	changes, err := g.approvedChanges(d)
	if err != nil {
		return err
	}
	granted := ""
	err = g.store.UpdateDurably(func(tx *store.Tx) error {
		r, err := tx.Request(d.Request)
		status := store.Status(d.Word)
		switch {
		case err != nil:
			return err
		case r == nil:
			return ErrNoRequest
		case r.Status != store.Pending:
			return fmt.Errorf("%w: its status is %s", ErrSettled, r.Status)
		case tx.Now >= r.Expires:
			return errExpired
		case d.Hash != nil && *d.Hash != r.PayloadHash:
			return ErrOtherHash
		case status != store.Allowed && status != store.Denied:
			return ErrNoDecision
		}
		if status == store.Allowed {
			if first, err := g.endorse(tx, r, d); first || err != nil {
				return err
			}
		}
		r.DecidedBy, r.AnswerReason = d.Operator, mask.Clip(strings.TrimSpace(d.Reason), reasonWidth)
		entry := audit.Entry{Event: audit.Decision, Source: byOperator, Role: byOperator, Operator: d.Operator, Reason: r.AnswerReason}
		if status == store.Allowed {
			entry.Decision = call.Allow
		}
		if err := noteChanges(tx, r.Sid, changes); err != nil {
			return err
		}
		if err := g.settle(tx, r, status, entry); err != nil || d.Scope == "" || d.Scope == grant.Once {
			return err
		}
		granted = r.Offer.Project
		return g.grantFrom(tx, r, d)
	})
	if errors.Is(err, errExpired) { // its timer is late, since the machine has slept or its clock has jumped
		g.lapse(d.Request, store.Expired, noAnswer)
	}
	if err == nil && granted != "" {
		if err := g.clearCovered(granted); err != nil {
			g.log.Error("apply a new grant", "error", err) // those requests stay pending
		}
	}
	return err
}

// Reset forgets all agents, requests and quota counters, and records that.
func (g *Gate) Reset(operator string) error {
	return g.store.UpdateDurably(func(tx *store.Tx) error {
		pending, err := tx.PendingRequests()
		if err != nil {
			return err
		}
		for _, r := range pending {
			if err := g.abandon(tx, r, store.Withdrawn, "the board was reset"); err != nil {
				return err
			}
		}
		return errors.Join(g.recordUsage(tx, 0), tx.Reset(), tx.Record(g.OperatorEntry(audit.Reset, operator, "agents, requests and quota counters were cleared")))
	})
}
