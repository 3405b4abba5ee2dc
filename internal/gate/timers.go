package gate

import (
	"maps"
	"slices"
	"sync"
	"time"

	"agentboard/internal/store"
)

const (
	// hookGrace is how long a request outlives its hook: between the host's two
	// hooks for one call, and while a hook follows a restarted broker.
	hookGrace = 10 * time.Second
	// pollGrace is how long it outlives a client that has stopped polling.
	pollGrace = 30 * time.Second
)

// track makes a pending request expire, or lapse once nobody waits for it.
func (g *Gate) track(r *store.Request) {
	id, status, grace := r.ID, store.Withdrawn, hookGrace
	if r.RacesTerminal {
		status = store.Terminal // its dialog may well be showing
	}
	if r.Ticket == "" {
		grace = pollGrace
	}
	life := r.Expires.Sub(max(store.Now(), r.Created)) // the clock may have gone back
	if r.Machine != "" {
		life += pollGrace // its machine says so first, if it is there
	}
	t := &requestTimers{
		grace: grace,
		expiry: time.AfterFunc(life, func() {
			if !g.lapse(id, store.Expired, noAnswer) {
				g.timers.retryExpiry(id)
			}
		}),
		orphan: time.AfterFunc(grace, func() {
			if g.waitedElsewhere(id, grace) || !g.lapse(id, status, "nobody is waiting for the answer") {
				g.timers.hold(id)() // which starts the grace again
			}
		}),
	}
	if r.Ticket == "" || r.Machine != "" {
		t.orphan.Stop() // a client need not poll at once, only keep it up
	}
	g.timers.add(id, t)
}

type requestTimers struct {
	expiry, orphan *time.Timer
	grace          time.Duration
	holders        int
}

type timers struct {
	mu        sync.Mutex
	byRequest map[string]*requestTimers
}

func (ts *timers) add(id string, t *requestTimers) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.byRequest == nil {
		ts.byRequest = make(map[string]*requestTimers)
	}
	if ts.byRequest[id] != nil {
		t.stop()
		return
	}
	ts.byRequest[id] = t
}

func (ts *timers) ids() []string {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	return slices.Collect(maps.Keys(ts.byRequest))
}

func (ts *timers) retryExpiry(id string) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if t := ts.byRequest[id]; t != nil {
		t.expiry.Reset(t.grace)
	}
}

// hold says that a caller waits for the request, until release is called.
func (ts *timers) hold(id string) (release func()) {
	count := func(change int) {
		ts.mu.Lock()
		defer ts.mu.Unlock()
		t := ts.byRequest[id]
		if t == nil {
			return
		}
		if t.holders += change; t.holders == 0 {
			t.orphan.Reset(t.grace)
		} else {
			t.orphan.Stop()
		}
	}
	count(+1)
	return func() { count(-1) }
}

func (ts *timers) stop(id string) {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	ts.byRequest[id].stop()
	delete(ts.byRequest, id)
}

func (ts *timers) stopAll() {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	for _, t := range ts.byRequest {
		t.stop()
	}
	ts.byRequest = nil
}

func (t *requestTimers) stop() {
	if t != nil {
		t.expiry.Stop()
		t.orphan.Stop()
	}
}
