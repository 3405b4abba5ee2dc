// Package team is a server's side of the link with the machines that have joined it.
//
// A machine judges its own calls and owns its own requests. The server keeps a mirror
// of its cards and requests for operators, a copy of its log, and the counts of the
// team's quotas. What operators do to the mirror goes back as orders.
//
// Every message says how things stand, or names its place in a sequence, so any can
// be sent twice and to any replica. Fields are only ever added.
package team

import (
	"agentboard/internal/evidence"
	"agentboard/internal/gate"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

// The routes. Each takes a POST with the machine's token.
const (
	JoinRoute    = "/api/team/join"    // a Hello, for News
	OrdersRoute  = "/api/team/orders"  // a Poll, for News
	ReportRoute  = "/api/team/report"  // a Report, for a Receipt
	DrawRoute    = "/api/team/draw"    // a gate.Share, for a gate.Ration
	EntriesRoute = "/api/team/entries" // Entries, for a Tip
	RunRoute     = "/api/team/run"     // a Visit, for a backlog.Run
)

const (
	// MaxItems bounds each list in a message.
	MaxItems = 500
	// MaxMessage holds the largest payload, with its evidence.
	MaxMessage = 192 << 20
)

// A Hello opens a membership, or renews one.
type Hello struct {
	Key     string `json:"key"` // verifies the machine's log, and is pinned to its name
	Version string `json:"version"`
}

// A Poll waits for news.
type Poll struct {
	Version string   `json:"version"`
	Edition string   `json:"edition"` // of the terms that the machine has
	Done    []string `json:"done"`    // the orders that it has carried out
	// Passed are orders about what it does not know. They are kept, in case a clone of its home does.
	Passed []string `json:"passed,omitempty"`
}

// News is what a machine has to act on.
type News struct {
	Edition string          `json:"edition"`
	Terms   *rulebook.Terms `json:"terms,omitempty"` // if they are not that edition
	Orders  []*store.Order  `json:"orders,omitempty"`
}

// A Report says how some things stand on a machine.
type Report struct {
	Now    store.Time   `json:"now"` // by the machine's clock, as all its times are
	Cards  []Card       `json:"cards,omitempty"`
	Asks   []Ask        `json:"asks,omitempty"` // each with the card of its agent
	Shares []gate.Share `json:"shares,omitempty"`
	Left   bool         `json:"left,omitempty"` // the membership has ended; such a report has nothing else
}

// A Card is how an agent stands.
type Card struct {
	Sid     string       `json:"sid"`
	Card    *roster.Card `json:"card"` // nil if it has been forgotten
	Budgets []quota.Draw `json:"budgets,omitempty"`
}

// An Ask is how a request stands.
type Ask struct {
	ID      string         `json:"req_id"`
	Request *store.Request `json:"request"` // nil if it has been forgotten
	Open    bool           `json:"open"`    // its outcome is still to come
	Share   string         `json:"share,omitempty"`

	// Only while it is pending.
	Payload  []byte          `json:"payload,omitempty"`
	Evidence []evidence.Item `json:"evidence,omitempty"`
}

// A Receipt says that a report is stored.
type Receipt struct {
	Spent map[string]bool `json:"spent,omitempty"` // of each budget on its cards, by bucket
	// Dropped says why each of these requests is not stored.
	Dropped map[string]string `json:"dropped,omitempty"`
}

// A Visit names a run of one of the server's tasks that happens on the machine.
type Visit struct {
	Run string `json:"run"`
}

// Entries are lines of a machine's log. With none, they ask where the copy ends.
type Entries struct {
	After int64  `json:"after"`
	Lines []byte `json:"lines,omitempty"`
}

// A Tip is the end of a copy.
type Tip struct {
	Entries int64  `json:"entries"`
	Head    string `json:"head"`
	Key     string `json:"key"` // that is pinned to it
}
