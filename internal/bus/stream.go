package bus

import (
	"crypto/rand"
	"encoding/hex"
	"sync"
	"sync/atomic"
	"time"
)

// maxLag is how many events a reader may fall behind by before it loses the oldest.
const maxLag = 1024

// streams has a lock of its own, so that busy flows never hold up the gate.
type streams struct {
	mu      sync.Mutex
	readers map[*Stream]struct{}
}

// A Stream collects events until they are taken.
type Stream struct {
	of   *streams
	wake chan struct{}

	// Guarded by of.mu.
	waiting []Event
	dropped int
}

// Stream follows the events from now on.
func (b *Bus) Stream() *Stream {
	s := &Stream{of: &b.streams, wake: make(chan struct{}, 1)}
	s.of.mu.Lock()
	defer s.of.mu.Unlock()
	if s.of.readers == nil {
		s.of.readers = make(map[*Stream]struct{})
	}
	s.of.readers[s] = struct{}{}
	return s
}

// Emit hands an event to every stream. It never waits for a reader.
func (b *Bus) Emit(event Event) {
	b.streams.mu.Lock()
	defer b.streams.mu.Unlock()
	for s := range b.streams.readers {
		if len(s.waiting) == maxLag {
			s.waiting = s.waiting[1:]
			s.dropped++
		}
		s.waiting = append(s.waiting, event)
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

// Woken receives when there may be something new.
func (s *Stream) Woken() <-chan struct{} { return s.wake }

// Take returns the events since the last call, after a [Lagged] if some were lost.
func (s *Stream) Take() []Event {
	s.of.mu.Lock()
	events, dropped := s.waiting, s.dropped
	s.waiting, s.dropped = nil, 0
	s.of.mu.Unlock()
	if dropped == 0 {
		return events
	}
	return append([]Event{{Time: time.Now(), TraceID: "lagged:" + newTraceID(), Seq: 1, Payload: Lagged{dropped}}}, events...)
}

// Close ends the stream.
func (s *Stream) Close() {
	s.of.mu.Lock()
	defer s.of.mu.Unlock()
	delete(s.of.readers, s)
}

// A Trace numbers the events of one request.
type Trace struct {
	ID string

	bus *Bus
	seq atomic.Int64
}

// Trace starts a trace under a new id.
func (b *Bus) Trace() *Trace { return &Trace{ID: newTraceID(), bus: b} }

// Emit publishes the trace's next event, and returns it.
func (t *Trace) Emit(payload Payload) Event {
	event := Event{Time: time.Now(), TraceID: t.ID, Seq: int(t.seq.Add(1)), Payload: payload}
	t.bus.Emit(event)
	return event
}

func newTraceID() string {
	var id [12]byte
	_, _ = rand.Read(id[:]) // it never fails
	return hex.EncodeToString(id[:])
}
