package store

import "agentboard/internal/cost"

// A State is where an agent is in its life.
type State string

// The states.
const (
	Working  State = "working"
	Idle     State = "idle" // between turns
	Finished State = "finished"
)

// An Agent is one session or subagent.
type Agent struct {
	Sid       string
	ID        int64 // from 1, in order of arrival
	Host      string
	ParentSid string
	ParentID  string // JSON, as an API client sent it
	Created   Time

	Pid                 int // of its host, if known
	Project             string
	Kind, Unit, Profile string
	Model, Job          string

	State      State
	Verdict    string // "", ok, fail or stale
	InTerminal bool   // a prompt waits in its terminal
	Capped     bool   // refused by a cost quota
	Refused    bool   // a person's denial is the last thing that happened to it

	Action       string
	Tokens       int64
	Cost         cost.Nanos
	LastActivity Time
}

var agents = newTable("agents", 6, func(a *Agent) []column {
	return []column{
		{"sid", &a.Sid}, {"id", &a.ID}, {"host", &a.Host}, {"parent_id", &a.ParentID}, {"created", &a.Created},
		{"parent_sid", &a.ParentSid},
		{"pid", &a.Pid}, {"project", &a.Project}, {"kind", &a.Kind}, {"unit", &a.Unit}, {"profile", &a.Profile},
		{"model", &a.Model}, {"job", &a.Job}, {"state", &a.State}, {"verdict", &a.Verdict},
		{"in_terminal", &a.InTerminal}, {"capped", &a.Capped}, {"refused", &a.Refused},
		{"action", &a.Action}, {"tokens", &a.Tokens}, {"cost", &a.Cost}, {"last_activity", &a.LastActivity},
	}
})

// Agent returns an agent, or nil.
func (r Reader) Agent(sid string) (*Agent, error) { return agents.first(r, "WHERE sid = ?", sid) }

// Subagents returns the agents that sid started, and those that they did.
func (r Reader) Subagents(sid string) ([]*Agent, error) {
	return agents.list(r, `WHERE sid IN (WITH RECURSIVE family (sid) AS (
		SELECT sid FROM agents WHERE parent_sid = ?
		UNION SELECT agents.sid FROM agents JOIN family ON agents.parent_sid = family.sid
	) SELECT sid FROM family) ORDER BY id`, sid)
}

// WorkingAgents returns the agents that are in the middle of a turn.
func (r Reader) WorkingAgents() ([]*Agent, error) {
	return agents.list(r, "WHERE state = ? ORDER BY id", Working)
}

// RecentAgents returns the working agents and the latest few of the others.
func (r Reader) RecentAgents(others int) ([]*Agent, error) {
	return agents.list(r, `WHERE state = ?1 OR sid IN (SELECT sid FROM requests WHERE settled = 0)
		OR sid IN (SELECT sid FROM agents WHERE state <> ?1 ORDER BY last_activity DESC LIMIT ?2) ORDER BY id`,
		Working, others)
}

// HostsAgent reports whether a process is the host of an unfinished agent.
func (r Reader) HostsAgent(pid int) (bool, error) {
	return scalar[bool](r, "SELECT TRUE FROM agents WHERE pid = ? AND state <> ? LIMIT 1", pid, Finished)
}

// SaveAgent stores an agent. One with no ID is new, and is given the next.
func (tx *Tx) SaveAgent(a *Agent) error {
	tx.changes.Agent(a.Sid)
	if a.ID != 0 {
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
	Spawned int64 `json:"spawned"`
	Done    int64 `json:"done"`
	Failed  int64 `json:"failed"`
	Tokens  int64 `json:"tokens"`
}

// Stats counts the agents.
func (r Reader) Stats() (Stats, error) {
	var s Stats
	err := r.row(`SELECT COUNT(*),
		COUNT(*) FILTER (WHERE state <> ? AND verdict <> 'fail'),
		COUNT(*) FILTER (WHERE verdict = 'fail'),
		COALESCE(SUM(tokens), 0) FROM agents`, Working).Scan(&s.Spawned, &s.Done, &s.Failed, &s.Tokens)
	return s, err
}

// Load counts the agents that are working and the requests that are pending.
func (r Reader) Load() (working, pending int, err error) {
	err = r.row(`SELECT (SELECT COUNT(*) FROM agents WHERE state = ?),
		(SELECT COUNT(*) FROM requests WHERE settled = 0)`, Working).Scan(&working, &pending)
	return working, pending, err
}

// Adopt makes parent the agent that started child, which must be stored.
func (tx *Tx) Adopt(parent, child string) error {
	tx.changes.Agent(child)
	return tx.exec("UPDATE agents SET parent_sid = ? WHERE sid = ?", parent, child)
}
