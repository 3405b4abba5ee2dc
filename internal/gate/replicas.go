package gate

import (
	"cmp"
	"maps"
	"slices"
	"sync"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

// Brokers that share a database each watch every pending request, the queue and
// unrecorded spending, so none is left behind by one that dies. What they then do
// is checked again in its transaction, and so happens once.

// peerBeat is how often a broker says whose callers it has. It is well below [hookGrace].
const peerBeat = 3 * time.Second

// waiters are the requests that callers have waited for here since the last beat.
type waiters struct {
	mu      sync.Mutex
	holders map[string]int
}

func (w *waiters) count(id string, change int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.holders == nil {
		w.holders = map[string]int{}
	}
	w.holders[id] += change
}

func (w *waiters) take() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	ids := slices.Collect(maps.Keys(w.holders))
	maps.DeleteFunc(w.holders, func(_ string, holders int) bool { return holders == 0 })
	return ids
}

// hold says that a caller waits for a request, until release is called.
func (g *Gate) hold(id string) (release func()) {
	count := func(change int) {
		if g.crowd.Add(int32(change)); g.store.Shared() {
			g.waiters.count(id, change)
		}
	}
	releaseTimer := g.timers.hold(id)
	count(+1)
	return func() { count(-1); releaseTimer() }
}

// waitedElsewhere reports whether a request's caller may be at another broker.
func (g *Gate) waitedElsewhere(id string, grace time.Duration) bool {
	if !g.store.Shared() {
		return false
	}
	heard, err := g.store.Read().LastWaited(id)
	return err != nil || store.Now().Sub(heard) < grace || store.Now().Sub(store.Time(g.rejoined.Load())) < grace
}

// readStanding brings what is kept in memory up to date with the store.
func (g *Gate) readStanding(r store.Reader) error {
	halted, err := r.Halted()
	if err != nil {
		return err
	}
	trusts, err := r.Trusts()
	if err != nil {
		return err
	}
	g.halted.Store(halted)
	if g.book.SetTrusts(trusts); !g.store.Shared() {
		return nil
	}
	body, err := r.Charter()
	charter, parseErr := rulebook.ParseCharter(body)
	if charter != nil {
		g.book.SetCharter(charter)
	}
	return cmp.Or(err, parseErr)
}

func (g *Gate) followPeers() {
	g.store.OnStanding(g.readStanding)
	asks := g.bus.SubscribeAsks()
	g.background.Go(func() {
		defer asks.Close()
		beats := time.NewTicker(peerBeat)
		defer beats.Stop()
		for {
			var err error
			select {
			case <-asks.Woken():
				err = g.retrack(asks.Take())
			case <-beats.C:
				err = g.beat()
			case <-g.running.Done():
				return
			}
			if err != nil && !store.Unavailable(err) { // requests say that, and all is read again afterwards
				g.log.Error("follow the other brokers", "error", err)
			}
		}
	})
}

func (g *Gate) retrack(changes bus.Changes) error {
	if changes.All {
		g.rejoined.Store(int64(store.Now()))
		pending, err := g.store.Read().PendingRequests()
		if err != nil {
			return err
		}
		for _, id := range g.timers.ids() {
			changes.Request(id)
		}
		for _, r := range pending {
			changes.Request(r.ID)
		}
	}
	for id := range changes.Requests {
		switch r, err := g.store.Read().Request(id); {
		case err != nil:
			return err
		case r == nil || r.Status != store.Pending:
			g.timers.stop(id)
		default:
			g.track(r)
		}
	}
	return nil
}

func (g *Gate) beat() error {
	if ids := g.waiters.take(); len(ids) > 0 {
		if err := g.store.HearWaiters(ids); err != nil {
			return err
		}
	}
	if left, _ := g.store.Read().Accruing(); left {
		g.watchUsage()
	}
	queued, err := g.store.Read().QueuedAgents()
	if len(queued) > 0 {
		return g.store.Update(g.promote)
	}
	return err
}
