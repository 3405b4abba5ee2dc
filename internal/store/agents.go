package store

import (
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/quota"
)

// A State is where an agent is in its life.
type State string

// The states.
const (
	Working  State = "working"
	Idle     State = "idle" // between turns
	Finished State = "finished"
)

// A Hold is what an operator has done to an agent.
type Hold string

// The holds. The empty one is none.
const (
	Paused  Hold = "paused"  // its next call waits
	Stopped Hold = "stopped" // its calls are refused
)

// A Limit is a quota or a limit on work in progress that holds an agent back.
type Limit struct {
	Name   string       `json:"name"`
	Key    string       `json:"key"`  // what a raise is stored under
	Unit   string       `json:"unit"` // agents, eur, tokens or calls
	Used   quota.Amount `json:"used"`
	Limit  quota.Amount `json:"limit"`
	Window int64        `json:"window"` // seconds; how long a raise lasts
}

// An Agent is one session or subagent.
type Agent struct {
	Sid       string
	ID        int64 // from 1, in order of arrival
	Host      string
	ParentSid string
	ParentID  string // JSON, as an API client sent it
	Created   Time
	Machine   string // on a team's server: the joined machine that has the agent itself

	Pid                       int    // of its host, if known
	Transcript                string // its session's
	Project, Branch, Workflow string
	Kind, Unit, Profile       string
	Model, Job                string

	State      State
	Verdict    string // "", ok, fail or stale
	Own        bool   // a person's own session, which no limit on work in progress holds
	Admitted   bool   // it has been let in; working without that is being queued
	Delegating bool   // it is starting another agent, or waiting for one
	Hold       Hold
	HeldBy     *Limit
	InTerminal bool // a prompt waits in its terminal
	Capped     bool // out of budget
	Refused    bool // a person's denial is the last thing that happened to it

	Unreviewed int64 // files that it has changed
	ReviewNote string

	Action                    string
	TurnStarted, LastActivity Time
}

// Queued reports whether the agent waits for room to work.
func (a *Agent) Queued() bool { return a.State == Working && !a.Admitted }

var agents = newTable("agents", 7, func(a *Agent) []column {
	return []column{
		{"sid", &a.Sid}, {"id", &a.ID}, {"host", &a.Host}, {"parent_sid", &a.ParentSid}, {"parent_id", &a.ParentID}, {"created", &a.Created},
		{"machine", &a.Machine}, {"pid", &a.Pid}, {"transcript", &a.Transcript}, {"project", &a.Project}, {"branch", &a.Branch}, {"workflow", &a.Workflow},
		{"kind", &a.Kind}, {"unit", &a.Unit}, {"profile", &a.Profile}, {"model", &a.Model}, {"job", &a.Job},
		{"state", &a.State}, {"verdict", &a.Verdict}, {"own", &a.Own}, {"admitted", &a.Admitted}, {"delegating", &a.Delegating},
		{"hold", &a.Hold}, {"held_by", asJSON{&a.HeldBy}}, {"in_terminal", &a.InTerminal}, {"capped", &a.Capped}, {"refused", &a.Refused},
		{"unreviewed", &a.Unreviewed}, {"review_note", &a.ReviewNote},
		{"action", &a.Action}, {"turn_started", &a.TurnStarted}, {"last_activity", &a.LastActivity},
	}
})

// Agent returns an agent, or nil.
func (r Reader) Agent(sid string) (*Agent, error) { return agents.first(r, "WHERE sid = ?", sid) }

// Descendants returns the agents that sid started, and those that they did.
func (r Reader) Descendants(sid string) ([]*Agent, error) {
	return agents.list(r, `WHERE sid IN (WITH RECURSIVE family (sid) AS (
		SELECT sid FROM agents WHERE parent_sid = ?
		UNION SELECT agents.sid FROM agents JOIN family ON agents.parent_sid = family.sid
	) SELECT sid FROM family) ORDER BY id`, sid)
}

// WorkingAgents returns the agents that are in the middle of a turn.
func (r Reader) WorkingAgents() ([]*Agent, error) {
	return agents.list(r, "WHERE state = 'working' ORDER BY +id") // the + keeps SQLite from scanning by id
}

// QueuedAgents returns the agents that wait for room, oldest first.
func (r Reader) QueuedAgents() ([]*Agent, error) {
	return agents.list(r, "WHERE state = 'working' AND admitted = FALSE AND machine = '' ORDER BY id")
}

// A Slot is the room that one agent takes under the limits on work in progress.
type Slot struct {
	Project                string
	Cost, FoundationalCost cost.Nanos
}

var slots = newTable("agents LEFT JOIN usage USING (sid)", 3, func(s *Slot) []column {
	return []column{{"project", &s.Project}, {"COALESCE(cost, 0)", &s.Cost}, {"COALESCE(foundational_cost, 0)", &s.FoundationalCost}}
})

// Slots returns the room that is taken. A person's own session takes none, and
// nor does a parent that waits for its children, which would otherwise wait for
// it. An agent with no process to watch must have been heard from since a time.
func (r Reader) Slots(heardSince Time) ([]*Slot, error) {
	return slots.list(r, `WHERE state = 'working' AND admitted = TRUE AND NOT own AND NOT delegating AND machine = ''
		AND (pid <> 0 OR last_activity >= ? OR EXISTS (SELECT 1 FROM requests WHERE requests.sid = agents.sid AND open AND settled = 0))
		AND NOT EXISTS (SELECT 1 FROM agents AS child
			WHERE child.parent_sid = agents.sid AND child.sid <> agents.sid AND child.state = 'working')`, heardSince)
}

// HostedAgents returns the unfinished agents of a process.
func (r Reader) HostedAgents(pid int) ([]*Agent, error) {
	return agents.list(r, "WHERE pid = ? AND state <> 'finished' ORDER BY id", pid)
}

// RecentAgents returns the agents that have not finished, and those that did
// within some time of the last one.
func (r Reader) RecentAgents(within time.Duration) ([]*Agent, error) {
	// Each half has an index, where an OR would read every agent there has been.
	return agents.list(r, `WHERE sid IN (SELECT sid FROM agents WHERE state <> 'finished' UNION ALL SELECT sid FROM agents WHERE state <> 'working'
		AND last_activity >= (SELECT MAX(last_activity) FROM agents WHERE state <> 'working') - ?) ORDER BY id`, within.Microseconds())
}

// CurrentAgents returns the agents that work or wait for a person, and the
// latest few of the others.
func (r Reader) CurrentAgents(others int) ([]*Agent, error) {
	return agents.list(r, `WHERE sid IN (
		SELECT sid FROM agents WHERE state = 'working' UNION ALL
		SELECT sid FROM agents WHERE unreviewed > 0 UNION ALL
		SELECT sid FROM requests WHERE settled = 0 UNION ALL
		SELECT sid FROM (SELECT sid FROM agents WHERE state <> 'working' AND unreviewed = 0 ORDER BY last_activity DESC LIMIT ?) AS latest
	) ORDER BY id`, others)
}

// SearchAgents returns up to n agents whose labels hold a text, newest first,
// from those whose ID is below before, and that are in one of the units if any are given.
func (r Reader) SearchAgents(text string, before int64, n int, units ...string) ([]*Agent, error) {
	within, args := anyOf("unit = ?", units)
	return agents.list(r, `WHERE id < ? AND LOWER(sid || ' ' || job || ' ' || project || ' ' || branch || ' ' || kind || ' ' ||
		unit || ' ' || model || ' ' || action) LIKE ? ESCAPE '!'`+within+" ORDER BY id DESC LIMIT ?",
		append(append([]any{before, containing(text)}, args...), n)...)
}

// HostsAgent reports whether a process is the host of an unfinished agent.
func (r Reader) HostsAgent(pid int) (bool, error) {
	return scalar[bool](r, "SELECT TRUE FROM agents WHERE pid = ? AND state <> 'finished' LIMIT 1", pid)
}

// Agent is [Reader.Agent], and lets [Tx.SaveAgent] see how little has changed.
func (tx *Tx) Agent(sid string) (*Agent, error) {
	a, err := tx.Reader.Agent(sid)
	if a != nil {
		tx.agent = *a
	}
	return a, err
}

// SaveAgent stores an agent. One with no ID is new, and is given the next.
func (tx *Tx) SaveAgent(a *Agent) error {
	tx.changes.Agent(a.Sid)
	read := tx.agent
	tx.agent, read.Action, read.LastActivity = Agent{}, a.Action, a.LastActivity
	if a.ID != 0 && a.HeldBy == nil && *a == read { // as after most calls; this spares the indexes
		return tx.exec("UPDATE agents SET action = ?, last_activity = ? WHERE sid = ?", a.Action, a.LastActivity, a.Sid)
	} else if a.ID != 0 {
		return agents.update(tx, a)
	}
	last, err := scalar[int64](tx.Reader, "SELECT id FROM agents ORDER BY id DESC LIMIT 1")
	if err != nil {
		return err
	}
	a.ID = last + 1
	return agents.add(tx, a)
}

// Stats are totals over every agent since the last reset.
type Stats struct {
	Spawned int64      `json:"spawned"`
	Done    int64      `json:"done"`
	Failed  int64      `json:"failed"`
	Tokens  int64      `json:"tokens"`
	Cost    cost.Nanos `json:"cost_eur"`

	Estimated bool `json:"estimated"` // some of the cost is
}

// Stats counts the agents.
func (r Reader) Stats() (Stats, error) {
	var s Stats
	err := r.row("SELECT spawned, done, failed, tokens, cost, estimates > 0 FROM totals").
		Scan(&s.Spawned, &s.Done, &s.Failed, &s.Tokens, &s.Cost, &s.Estimated)
	return s, err
}

// Load counts the agents that are working and the requests that are pending.
func (r Reader) Load() (working, pending int, err error) {
	err = r.row(`SELECT (SELECT COUNT(*) FROM agents WHERE state = 'working'),
		(SELECT COUNT(*) FROM requests WHERE settled = 0)`).Scan(&working, &pending)
	return working, pending, err
}

// Adopt makes parent the agent that started child, which must be stored.
func (tx *Tx) Adopt(parent, child string) error {
	tx.changes.Agent(child)
	return tx.exec("UPDATE agents SET parent_sid = ? WHERE sid = ?", parent, child)
}
