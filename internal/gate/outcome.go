package gate

import (
	"errors"

	"agentboard/internal/audit"
	"agentboard/internal/call"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// A Report is a host's word on a call that is over.
type Report struct {
	CallID string
	Call   call.Call
}

// Observe notes what became of an agent's calls. It is the only way to learn
// of an answer given in the terminal.
func (g *Gate) Observe(tx *store.Tx, sid string, outcome store.Outcome, reports ...Report) error {
	open, err := tx.OpenRequests(sid)
	if err != nil {
		return err
	}
	for _, report := range reports {
		hash := ""
		for _, r := range open {
			if r.CallID == "" && hash == "" {
				hash = report.Call.Hash()
			}
			if r.Open && (r.CallID == "" && r.PayloadHash == hash || r.CallID != "" && r.CallID == report.CallID) {
				if err := g.conclude(tx, r, outcome); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// EndTurn notes that an agent has moved on, so that no more will be heard of
// its open calls.
func (g *Gate) EndTurn(tx *store.Tx, sid string) error {
	open, err := tx.OpenRequests(sid)
	for _, r := range open {
		// A hook that holds its call back is still there, and speaks for itself.
		if r.Status != store.Pending || r.RacesTerminal {
			err = errors.Join(err, g.conclude(tx, r, store.Unknown))
		}
	}
	return err
}

// SendBack records that an agent may not end its turn yet, and reports whether
// that stands. One that is held, halted or out of budget is never kept at work.
func (g *Gate) SendBack(who roster.Identity, why string) (sent bool) {
	err := g.store.Update(func(tx *store.Tx) error {
		agent, err := tx.Agent(who.Sid)
		if sent = agent != nil && agent.Hold == "" && !agent.Capped && !g.EffectsOff(); !sent {
			return err
		}
		entry := g.OperatorEntry(audit.SentBack, "", why)
		entry.Decision, entry.Role = call.Pass, ""
		return tx.Record(g.aboutAgent(entry, agent))
	})
	if err != nil {
		g.log.Error("record a refused stop", "error", err)
	}
	return sent && err == nil
}

// Dismiss finishes an agent and its subagents, whose host has gone.
func (g *Gate) Dismiss(tx *store.Tx, a *store.Agent, verdict string) error {
	return errors.Join(g.DismissSubagents(tx, a.Sid), g.EndTurn(tx, a.Sid), roster.Finish(tx, a, verdict))
}

// DismissSubagents finishes those of an agent's subagents whose end was never reported.
func (g *Gate) DismissSubagents(tx *store.Tx, sid string) error {
	subagents, err := roster.Subagents(tx, sid)
	for _, subagent := range subagents {
		if subagent.State != store.Finished {
			err = errors.Join(err, g.EndTurn(tx, subagent.Sid), roster.Finish(tx, subagent, roster.Stale))
		}
	}
	return err
}

func (g *Gate) conclude(tx *store.Tx, r *store.Request, outcome store.Outcome) error {
	entry := audit.Entry{Event: audit.Decision, Source: byTerminal, Outcome: string(outcome)}
	if outcome == store.Ran {
		entry.Decision = call.Allow
	}
	if outcome == store.Ran || outcome == store.Unknown && r.AtTerminal() {
		if err := noteSecret(tx, r.Sid, r.Effects); err != nil {
			return err
		}
	}
	if outcome != store.Unknown {
		if err := tx.Count(r.ID, outcome == store.Ran); err != nil {
			return err
		}
	}
	r.Outcome, r.Open = outcome, false
	if r.Status == store.Pending {
		if outcome == store.Unknown {
			return g.abandon(tx, r, store.Withdrawn, "the agent's turn ended")
		}
		r.DecidedBy = byTerminal
		return g.settle(tx, r, store.Terminal, entry)
	}

	answered := r.Status == store.Allowed || r.Status == store.Denied
	agrees := (r.Status == store.Allowed) == (outcome == store.Ran)
	switch {
	case outcome == store.Unknown, answered && agrees && !r.RacesTerminal:
		return tx.SaveRequest(r) // nothing that the log does not already say
	case !answered && r.Origin.Headless:
		entry.Event, entry.Source = audit.Outcome, byHost
	case !answered:
		r.DecidedBy = byTerminal
	case agrees:
		entry.Event, entry.Source, entry.Reason = audit.Outcome, byHost, "as answered on the board"
	case outcome == store.Ran:
		entry.Event, entry.Reason = audit.Outcome, "denied on the board, but the terminal had allowed it first"
	default:
		entry.Event, entry.Source, entry.Reason = audit.Outcome, byHost, "approved on the board, but the host did not run it"
	}
	agent, err := tx.Agent(r.Sid)
	if err != nil {
		return err
	}
	return errors.Join(tx.Record(g.aboutRequest(entry, r, agent)), tx.SaveRequest(r))
}
