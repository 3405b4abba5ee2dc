// Package gate takes a call from its verdict to its answer: it records the
// verdict, puts an ask to a person, and notes what then really happened.
//
// A host with a prompt of its own calls [Gate.Before] for every call,
// [Gate.Prompt] when that prompt is due, and [Gate.Observe] and [Gate.EndTurn]
// afterwards. A client with no host calls [Gate.Query]; one that applies its own
// policy calls [Gate.Open] and [Gate.Poll].
// People answer through [Gate.Decide].
//
// Two rules hold on every path. The record comes before the answer, so without
// one nothing is allowed. And an approval belongs to one request, which is
// bound to one payload hash, so it is used once.
package gate

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/call"
	"agentboard/internal/presence"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

// Options are the settings that only a person's own agentboard serve can give.
type Options struct {
	Role         string        // the role of callers that report none
	Deployment   string        // a label for audit entries
	FullPayloads bool          // put whole, unmasked payloads in the chain
	RequestTTL   time.Duration // of an API client's request
}

const defaultRequestTTL = 5 * time.Minute

// A Gate is safe for concurrent use.
type Gate struct {
	store    *store.Store
	bus      *bus.Bus
	book     *rulebook.Book
	presence *presence.Tracker
	log      *slog.Logger
	options  Options
	timers   timers
	halted   atomic.Bool // as in the store
	accruing atomic.Bool // spending is being watched
	passes   passes
	waiters  waiters
	crowd    crowd
	rejoined atomic.Int64 // when a shared database was last read afresh
	swept    store.Time   // when old answers were last forgotten; used only in transactions

	assessments assessments
	shadows     atomic.Int32 // assessments that nobody waits for

	// Assessor, if set, is asked about calls for which the settings turn tool.risk on.
	Assessor Assessor
	// Link, if set, leads to the team's server whenever the machine has joined one.
	Link Link
	// CatchUp, if set, brings an agent's usage up to date. It is called before a
	// call that a budget applies to.
	CatchUp func(sid string)

	running    context.Context
	stop       context.CancelFunc
	background sync.WaitGroup
	endWatch   context.CancelFunc // of the watch on the queue
}

// New returns a gate that carries on with the store's pending requests.
func New(s *store.Store, b *bus.Bus, book *rulebook.Book, p *presence.Tracker, log *slog.Logger, o Options) (*Gate, error) {
	o.RequestTTL = cmp.Or(o.RequestTTL, defaultRequestTTL)
	g := &Gate{store: s, bus: b, book: book, presence: p, log: log, options: o}
	g.running, g.stop = context.WithCancel(context.Background())
	if err := g.readStanding(s.Read()); err != nil {
		return nil, err
	}
	if s.Shared() {
		g.followPeers()
	}
	pending, err := s.Read().PendingRequests()
	for _, r := range pending {
		g.track(r)
	}
	if len(pending) > 0 {
		p.Expect()
	}
	grants, grantsErr := s.Read().Grants()
	for _, granted := range grants {
		g.endInTime(granted)
	}
	if left, _ := s.Read().Accruing(); left {
		g.watchUsage()
	}
	return g, cmp.Or(err, grantsErr, s.Update(g.promote))
}

// Close stops the gate's timers. Pending requests stay for the next broker.
func (g *Gate) Close() {
	g.stop()
	g.background.Wait()
	g.timers.stopAll()
	g.flushUsage(0)
}

// An Answer is what the caller is told. The zero Answer denies.
type Answer struct {
	Verdict call.Verdict
	Reason  string
	// Stop says that the agent is to end its turn, too; ForGood, that it cannot be resumed.
	Stop, ForGood bool
}

var noOpinion = Answer{Verdict: call.Pass}
