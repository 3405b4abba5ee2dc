// Package roster follows each agent's life, and shows it as a card.
//
// Its functions work inside the caller's transaction, so that a card changes
// together with the request or audit entry that changes it.
package roster

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"agentboard/internal/mask"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// API is the host of agents that report through the HTTP API.
const API = "api"

// The verdicts on a finished agent.
const (
	OK     = "ok"
	Failed = "fail"
	Stale  = "stale"
)

const (
	jobWidth    = 90
	actionWidth = 200
	labelWidth  = 120
)

// An Identity is what an event says about the agent that it comes from.
// Empty fields say nothing.
type Identity struct {
	Sid, Host                 string
	ParentSid, ParentID       string
	Pid                       int
	Own                       bool // a person's own session
	Transcript                string
	Project, Branch, Workflow string
	Kind, Unit, Profile       string
	Model, Job                string
}

// As returns who with the labels of its specialist, if its kind names one.
func (who Identity) As(s *settings.Settings) Identity {
	if specialist, ok := s.Specialist(who.Kind); ok {
		who.Kind, who.Unit, who.Profile = specialist.ID, cmp.Or(who.Unit, specialist.Unit), cmp.Or(who.Profile, s.Display.Active())
	}
	return who
}

// SubagentSid returns the sid of one of a session's subagents.
func SubagentSid(session, agentID string) string { return session + "/" + agentID }

// Session returns the session that an agent belongs to.
func Session(sid string) string {
	session, _, _ := strings.Cut(sid, "/")
	return session
}

// IsSubagent reports whether an agent is a part of another's session. One that
// was started in a shell has a parent too, but a session and a life of its own.
func IsSubagent(a *store.Agent) bool {
	return a.ParentSid != "" && Session(a.ParentSid) == Session(a.Sid)
}

// Subagents returns the descendants of an agent that share its session.
func Subagents(tx *store.Tx, sid string) ([]*store.Agent, error) {
	family, err := tx.Descendants(sid)
	return slices.DeleteFunc(family, func(a *store.Agent) bool { return Session(a.Sid) != Session(sid) }), err
}

// Find returns the agent, brought up to date with who. If it is new it has no
// ID, and is not stored until it is saved.
func Find(tx *store.Tx, who Identity) (*store.Agent, error) {
	a, err := tx.Agent(who.Sid)
	if err != nil {
		return nil, err
	}
	if a == nil {
		a = &store.Agent{
			Sid: who.Sid, Host: who.Host, ParentSid: who.ParentSid, ParentID: who.ParentID,
			State: store.Working, Created: tx.Now, TurnStarted: tx.Now, LastActivity: tx.Now,
		}
		if who.Host == API {
			a.Kind = defaultKind
		}
	}
	Relabel(a, who)
	return a, nil
}

// Relabel gives an agent the labels that who has.
func Relabel(a *store.Agent, who Identity) {
	a.Pid, a.Project = cmp.Or(who.Pid, a.Pid), cmp.Or(who.Project, a.Project)
	a.Transcript, a.Own = cmp.Or(who.Transcript, a.Transcript), a.Own || who.Own
	relabel(&a.Branch, who.Branch, labelWidth)
	relabel(&a.Workflow, who.Workflow, labelWidth)
	relabel(&a.Kind, who.Kind, labelWidth)
	relabel(&a.Unit, who.Unit, labelWidth)
	relabel(&a.Profile, who.Profile, labelWidth)
	relabel(&a.Model, who.Model, labelWidth)
	relabel(&a.Job, who.Job, jobWidth)
}

func relabel(label *string, text string, width int) {
	if text != "" && text != *label {
		*label = mask.Clip(text, width)
	}
}

// Work notes that an agent is doing something, which revives a finished one.
func Work(tx *store.Tx, a *store.Agent, action string) error {
	if relabel(&a.Action, action, actionWidth); a.State != store.Working {
		a.TurnStarted = tx.Now
	}
	a.State, a.Verdict, a.Refused, a.LastActivity = store.Working, "", false, tx.Now
	return tx.SaveAgent(a)
}

// Touch notes an action that is over already.
func Touch(tx *store.Tx, a *store.Agent, action string) error {
	relabel(&a.Action, action, actionWidth)
	a.LastActivity = tx.Now
	return tx.SaveAgent(a)
}

// Rest notes that an agent's turn is over.
func Rest(tx *store.Tx, a *store.Agent, verdict string) error {
	if a.State == store.Finished {
		return nil
	}
	a.State, a.Verdict, a.LastActivity = store.Idle, verdict, tx.Now
	return saveAtRest(tx, a)
}

func saveAtRest(tx *store.Tx, a *store.Agent) error {
	a.InTerminal, a.Delegating, a.Capped, a.HeldBy = false, false, false, nil
	return tx.SaveAgent(a)
}

// Finish notes that an agent has ended. A failure stays a failure, and so does
// stopping at a person's denial.
func Finish(tx *store.Tx, a *store.Agent, verdict string) error {
	if a.State == store.Finished {
		return nil
	}
	if a.Verdict == Failed || a.Refused && verdict == OK {
		verdict = Failed
	}
	if a.State == store.Working && verdict != Stale {
		a.LastActivity = tx.Now
	}
	a.State, a.Verdict, a.Admitted = store.Finished, verdict, false
	return saveAtRest(tx, a)
}

// Purge finishes the working agents that have been silent for maxAge and wait
// for nobody, and returns their sids.
func Purge(tx *store.Tx, maxAge time.Duration) ([]string, error) {
	working, err := tx.WorkingAgents()
	if err != nil {
		return nil, err
	}
	purged := []string{}
	for _, a := range working {
		card, err := CardOf(tx.Reader, a)
		if err != nil {
			return nil, err
		}
		if card.Column != "working" || card.Hold != "" || tx.Now.Sub(a.LastActivity) < maxAge {
			continue
		}
		if err := Finish(tx, a, Stale); err != nil {
			return nil, err
		}
		purged = append(purged, a.Sid)
	}
	return purged, nil
}
