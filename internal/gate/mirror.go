package gate

import (
	"errors"
	"strings"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/judge"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// mirrorTicket keeps a client of the server from collecting an answer that is a machine's.
const mirrorTicket = "mirror"

// Mirror stores how a request stands on the joined machine that has it, whose
// agent must be stored. An answer given here stands until the machine has one.
// Then the machine's word holds, since only it knows which came first.
func (g *Gate) Mirror(tx *store.Tx, there *store.Request, payload canon.Value) error {
	here, err := tx.Request(there.ID)
	if err != nil || here != nil && (here.Machine != there.Machine || there.Status == store.Pending) {
		return err
	}
	if there.DecidedBy != "" {
		there.DecidedBy += "@" + there.Machine // only this server vouches for a person's name
	}
	if there.Status != store.Pending && there.Origin.Share != "" {
		err = tx.Count(there.Origin.Share, mayHaveRun(there))
		if here == nil || here.Open {
			err = errors.Join(err, tx.SpendNow(there.Origin.Share))
		}
	}
	if here == nil {
		there.Ticket, there.EndorsedBy, there.Offer = mirrorTicket, "", store.Offer{WhyNot: "grants are made on its own machine"}
		err = errors.Join(err, g.add(tx, there, payload))
		if err == nil && there.Status == store.Pending && there.Effects != call.Read && g.halted.Load() {
			return g.refuse(tx, there, judge.TeamHalted)
		}
		return err
	}
	if here.Status != there.Status {
		err = errors.Join(err, g.noteOvertaken(tx, here, there))
		here.Status, here.DecidedBy, here.AnswerReason, here.Settled = there.Status, there.DecidedBy, there.AnswerReason, tx.Now
	}
	here.Open, here.Outcome = there.Open, there.Outcome
	tx.AfterCommit(func() { g.timers.stop(here.ID) })
	return errors.Join(err, tx.SaveRequest(here))
}

// sidOnMachine takes off the name that the server adds to a machine's sessions.
func sidOnMachine(a *store.Agent) string {
	session := roster.Session(a.Sid)
	return strings.TrimSuffix(session, "@"+a.Machine) + a.Sid[len(session):]
}

func mayHaveRun(r *store.Request) bool {
	return r.Outcome == store.Ran || r.Outcome != store.Refused && r.Status != store.Denied && (r.Status != store.Withdrawn || r.Outcome != "")
}

// noteOvertaken records that an answer given here was not the one that counted.
func (g *Gate) noteOvertaken(tx *store.Tx, here, there *store.Request) error {
	if here.Status != store.Allowed && here.Status != store.Denied {
		return nil
	}
	agent, err := tx.Agent(here.Sid)
	if err != nil {
		return err
	}
	entry := audit.Entry{Event: audit.Outcome, Decision: call.Ask, Source: judge.ByGate, Reason: "its machine had settled it first, as " + string(there.Status)}
	if verdict, answered := map[store.Status]call.Verdict{store.Allowed: call.Allow, store.Denied: call.Deny}[there.Status]; answered {
		entry.Decision = verdict
	}
	return tx.Record(g.aboutRequest(entry, here, agent))
}
