// Package presence knows whether an operator is there to be asked.
//
// An operator is connected while a board is open, and watching while that
// board is visible and was recently used.
package presence

import (
	"sync"
	"time"
)

const (
	watchLease = 2 * time.Minute
	// pollLease is how long a script that lists requests counts as connected.
	pollLease = 30 * time.Second
	// reconnectLease is how long boards get to come back after a restart.
	reconnectLease = 15 * time.Second
)

// A Tracker is safe for concurrent use. The zero Tracker has nobody present.
type Tracker struct {
	mu       sync.Mutex
	streams  map[string]int
	polled   time.Time
	watchers map[string]*time.Timer
	deserted chan struct{} // closed when the last watcher goes
}

// Connect notes an open board, until the returned function is called.
func (t *Tracker) Connect(viewer string) (disconnect func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.streams == nil {
		t.streams = make(map[string]int)
	}
	t.streams[viewer]++
	return func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.streams[viewer]--; t.streams[viewer] == 0 {
			delete(t.streams, viewer)
			t.unwatch(viewer)
		}
	}
}

// Polled notes that an operator has listed the requests.
func (t *Tracker) Polled() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.polled = time.Now()
}

// Connected reports whether a request would reach an operator.
func (t *Tracker) Connected() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.streams) > 0 || len(t.watchers) > 0 || time.Since(t.polled) < pollLease
}

// Watch starts, renews or ends a viewer's watch.
func (t *Tracker) Watch(viewer string, watching bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if watching {
		t.watch(viewer, watchLease)
	} else {
		t.unwatch(viewer)
	}
}

// Expect assumes a watcher for as long as one would need to reconnect.
func (t *Tracker) Expect() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.watch("\x00expected", reconnectLease)
}

// watch needs t.mu.
func (t *Tracker) watch(viewer string, lease time.Duration) {
	if len(t.watchers) == 0 {
		t.watchers, t.deserted = make(map[string]*time.Timer), make(chan struct{})
	}
	var timer *time.Timer
	timer = time.AfterFunc(lease, func() {
		t.mu.Lock()
		defer t.mu.Unlock()
		if t.watchers[viewer] == timer {
			t.unwatch(viewer)
		}
	})
	if old := t.watchers[viewer]; old != nil {
		old.Stop()
	}
	t.watchers[viewer] = timer
}

// unwatch needs t.mu.
func (t *Tracker) unwatch(viewer string) {
	timer := t.watchers[viewer]
	if timer == nil {
		return
	}
	timer.Stop()
	if delete(t.watchers, viewer); len(t.watchers) == 0 {
		close(t.deserted)
	}
}

// Watched reports whether an operator is watching. The channel is closed once
// nobody is, which may be already.
func (t *Tracker) Watched() (bool, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.deserted == nil {
		t.deserted = make(chan struct{})
		close(t.deserted)
	}
	return len(t.watchers) > 0, t.deserted
}
