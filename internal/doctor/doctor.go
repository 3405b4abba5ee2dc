// Package doctor finds out why the gate is off, or nags, and says how to mend it.
//
// It changes nothing. A finding may carry a repair, for its caller to run; no
// repair loosens the gate or Claude Code's own checks.
package doctor

import (
	"context"
	"fmt"
	"slices"

	"agentboard/internal/home"
	"agentboard/internal/link"
	"agentboard/internal/rulebook"
)

// A Level is how serious a finding is. Its number is the command's exit status.
type Level int

// The levels.
const (
	OK      Level = iota
	Warning       // the gate works, but not as well as it could
	Failure       // the gate is off or cannot be relied on, or a task cannot go on
)

func (l Level) String() string { return [...]string{"ok", "warning", "failure"}[l] }

// MarshalText returns the level's name.
func (l Level) MarshalText() ([]byte, error) { return []byte(l.String()), nil }

// A Finding is the result of one check.
type Finding struct {
	Check   string `json:"check"`
	Level   Level  `json:"level"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
	// Rule and Card say which of the task board's rules is broken, and by which task.
	Rule string `json:"rule,omitempty"`
	Card string `json:"card_id,omitempty"`

	Repair func(context.Context) error `json:"-"` // nil if only a person can do it
}

func fine(format string, args ...any) Finding { return Finding{Message: fmt.Sprintf(format, args...)} }

func found(level Level, fix, format string, args ...any) Finding {
	return Finding{Level: level, Message: fmt.Sprintf(format, args...), Fix: fix}
}

func (f Finding) repairedBy(repair func(context.Context) error) Finding {
	f.Repair = repair
	return f
}

// A Broker is what a running broker says of itself.
type Broker struct {
	Version, URL string
	OnDemand     bool
	Halted       bool
	Public       bool // it serves under a name of its own
	Entries      int64
	Link         *link.Status // nil if it has joined no team
}

// A Machine is what is examined.
type Machine struct {
	Getenv  func(string) string
	Self    string // the path of agentboard
	Project string // the folder that the person is in
	Home    home.Dir
	Book    *rulebook.Book
	Port    int // that the board should have; 0 for any

	ManagedSettings string // the file of Claude Code's administrator

	// Broker returns nil if none is running.
	Broker func(context.Context) (*Broker, error)
	// Start starts a broker, in place of one that is older.
	Start func(context.Context) error
}

// Examine runs every check that can be made. Each gives at least one finding.
func (m *Machine) Examine(ctx context.Context) []Finding {
	settings, unreadable := m.claudeSettings()
	var all []Finding
	add := func(check string, otherwise Finding, findings ...Finding) {
		if len(findings) == 0 {
			findings = []Finding{otherwise}
		}
		for _, f := range findings {
			f.Check = check
			all = append(all, f)
		}
	}
	broker, err := m.Broker(ctx)
	database, reachable := m.database()
	serverOnly := m.isServer(broker) && !m.usesClaude()
	add("binaries", m.binaries(ctx))
	add("home", m.home())
	add("database", database)
	add("broker", m.broker(broker, err, reachable))
	if err == nil && (broker != nil || !m.isServer(broker)) { // a server's address is in its own environment
		add("port", m.port(broker))
	}
	add("team", m.team(broker))
	hosts, others := m.hosts(ctx)
	add("hooks", m.hooksFire(others || serverOnly))
	add("settings", fine("nothing in Claude Code's settings switches the gate off"), slices.Concat(unreadable, switchedOff(settings))...)
	add("prompts", fine("no permissions.ask rule prompts on top of the gate"), askRules(settings)...)
	add("hosts", fine("no other host is set up; agentboard setup --host adds one"), hosts...)
	add("token", fine("no operator token is within an agent's reach"), m.tokens(settings, serverOnly && !others)...)
	add("files", fine("your settings and rules are valid"), m.files()...)
	add("project", m.trust())
	if reachable {
		add("tasks", fine("nothing is wrong with the project's tasks"), m.tasks()...)
		add("chain", m.chain())
	}
	add("forward", fine("the log is not being forwarded"), m.forwarding()...)
	add("disk", m.disk())
	return all
}
