package gate

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/judge"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

const (
	stoppedReason = "the operator has stopped this agent; end your turn"
	haltedReason  = "the operator has switched off all side effects; wait for the user"
)

// control refuses the calls that an operator has ruled out. That holds in every mode.
func (g *Gate) control(ruling *judge.Ruling, hold store.Hold) {
	switch {
	case hold == store.Stopped:
		ruling.Finding = judge.Finding{Verdict: call.Deny, Source: byControl, Rule: "stop", Reason: stoppedReason}
	case g.halted.Load() && !ruling.OnlyReads():
		ruling.Finding = judge.Finding{Verdict: call.Deny, Source: byControl, Rule: "halt", Reason: haltedReason}
	case g.haltedByTeam() && !ruling.OnlyReads():
		ruling.Finding = judge.Finding{Verdict: call.Deny, Source: byControl, Rule: "team halt", Reason: judge.TeamHalted}
	}
}

// The ways in which an operator's act on an agent is refused.
var (
	ErrNoAgent = errors.New("no such agent")
	ErrNoLimit = errors.New("no limit is holding this agent")
)

// onAgent runs an operator's act, and records what it returns.
func (g *Gate) onAgent(sid, operator string, event audit.Event, act func(*store.Tx, *store.Agent) (string, error)) error {
	return g.store.UpdateDurably(func(tx *store.Tx) error {
		a, err := tx.Agent(sid)
		if a == nil {
			return cmp.Or(err, ErrNoAgent)
		}
		summary, err := act(tx, a)
		if err != nil {
			return err
		}
		return tx.Record(g.aboutAgent(g.OperatorEntry(event, operator, summary), a))
	})
}

// Hold pauses, stops or, with the empty hold, resumes an agent and its descendants.
func (g *Gate) Hold(sid string, hold store.Hold, operator string) error {
	return g.onAgent(sid, operator, audit.Control, func(tx *store.Tx, a *store.Agent) (string, error) {
		family, err := tx.Descendants(sid)
		if family = append(family, a); hold == "" && err == nil {
			family, err = g.resumable(tx, a, family)
		}
		if err != nil {
			return "", err
		}
		return g.holdFamily(tx, a, family, hold, operator)
	})
}

// holdFamily returns what to record.
func (g *Gate) holdFamily(tx *store.Tx, a *store.Agent, family []*store.Agent, hold store.Hold, operator string) (_ string, err error) {
	for _, member := range family {
		if hold == store.Paused && member.Hold == store.Stopped {
			continue // that is the stronger hold
		}
		if member.Hold = hold; hold == store.Stopped {
			open, readErr := tx.OpenRequests(member.Sid)
			err = errors.Join(err, readErr, g.refusePending(tx, open, stoppedReason, operator), roster.Finish(tx, member, roster.Stale))
		}
		err = errors.Join(err, tx.SaveAgent(member))
	}
	if a.Machine != "" {
		err = errors.Join(err, tx.AddOrder(a.Machine, store.Order{Operator: operator, Sid: sidOnMachine(a), Hold: &hold}))
	}
	return string(cmp.Or(hold, "resumed")), errors.Join(err, g.promote(tx))
}

// refusePending denies those of the requests that are pending.
func (g *Gate) refusePending(tx *store.Tx, requests []*store.Request, reason, operator string) (err error) {
	for _, r := range requests {
		if r.Status == store.Pending {
			r.DecidedBy, r.AnswerReason = operator, reason
			entry := audit.Entry{Event: audit.Decision, Decision: call.Deny, Source: byControl, Operator: operator, Reason: reason}
			err = errors.Join(err, g.settle(tx, r, store.Denied, entry))
		}
	}
	return err
}

// Halted reports whether every side effect is switched off.
func (g *Gate) Halted() bool { return g.halted.Load() }

// Halt switches every side effect off, and denies what is pending; or on again.
func (g *Gate) Halt(halted bool, operator string) error {
	if halted {
		g.halted.Store(true) // even if it cannot be recorded
	}
	return g.store.UpdateDurably(func(tx *store.Tx) (err error) {
		summary := "side effects switched on again"
		if halted {
			pending, readErr := tx.PendingRequests()
			summary, err = "all side effects switched off", errors.Join(readErr, g.refusePending(tx, pending, haltedReason, operator))
		}
		tx.AfterCommit(func() { g.halted.Store(halted) })
		return errors.Join(err, tx.SetHalted(halted), tx.Record(g.OperatorEntry(audit.Control, operator, summary)))
	})
}

// NoteStop records that the broker is being stopped.
func (g *Gate) NoteStop(operator string) error {
	return g.store.UpdateDurably(func(tx *store.Tx) error {
		return tx.Record(g.OperatorEntry(audit.Control, operator, "the broker was stopped"))
	})
}

// Raise raises the limit that holds an agent, for the length of its window.
func (g *Gate) Raise(sid string, by quota.Amount, operator string) error {
	return g.onAgent(sid, operator, audit.Control, func(tx *store.Tx, a *store.Agent) (string, error) {
		limit := a.HeldBy
		if limit == nil {
			return "", ErrNoLimit
		}
		life := time.Duration(limit.Window) * time.Second
		summary := fmt.Sprintf("%s raised by %s %s for %s", limit.Name, by, limit.Unit, life)
		if limit.Limit = limit.Limit.Add(by); !a.Queued() && limit.Used <= limit.Limit {
			a.HeldBy, a.Capped = nil, false
		}
		return summary, errors.Join(tx.Raise(limit.Key, by, life), tx.SaveAgent(a), g.promote(tx))
	})
}

// Review clears an agent's changes up to a time, as a person who has read them.
func (g *Gate) Review(sid string, upTo store.Time, verdict, note, operator string) error {
	return g.onAgent(sid, operator, audit.Review, func(tx *store.Tx, a *store.Agent) (string, error) {
		return "reviewed: " + verdict, roster.Review(tx, a, upTo, verdict, note)
	})
}

// Verify applies a verifier's verdict to an agent's work. A pass clears the changes
// that were there when the verifier started; after a failure a person must look.
func (g *Gate) Verify(tx *store.Tx, verifier, a *store.Agent, passed bool, note string) error {
	entry := g.aboutAgent(g.OperatorEntry(audit.Review, "", "verified by "+verifier.Sid), a)
	entry.Source, entry.Role = byVerifier, ""
	if passed {
		return errors.Join(roster.Review(tx, a, verifier.TurnStarted, roster.OK, note), tx.Record(entry))
	}
	entry.Decision = call.Deny
	return errors.Join(roster.Remark(tx, a, roster.Failed, note), tx.Record(entry))
}
