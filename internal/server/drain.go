package server

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
)

const (
	healthPath = "/healthz"
	readyPath  = "/readyz"
	stopPath   = "/api/stop"

	// bodyLimit is how long a request's body may take to arrive.
	bodyLimit = 2 * time.Minute
	// probeLimit is how long the store may take to show that it is there.
	probeLimit = 2 * time.Second
)

// errStopping is also the cause with which a request's context ends in a drain.
var errStopping = unavailable("the broker is stopping; try again")

// A drain lets a server stop without cutting a request short.
type drain struct {
	unready atomic.Bool
	probes  singleflight.Group

	mu       sync.Mutex
	closed   bool
	underWay map[*http.Request]context.CancelCauseFunc
	finished sync.WaitGroup
}

// Unready fails the readiness check from now on. Everything else is still answered.
func (s *Server) Unready() { s.drain.unready.Store(true) }

// Drain refuses new requests, ends the waits of those under way, and returns once
// they are answered or ctx ends. After that the store can be closed.
func (s *Server) Drain(ctx context.Context) {
	d := &s.drain
	d.mu.Lock()
	d.closed = true
	for _, endWait := range d.underWay {
		endWait(errStopping)
	}
	d.mu.Unlock()

	ctx, finish := context.WithCancel(ctx)
	go func() { d.finished.Wait(); finish() }()
	<-ctx.Done()
}

func (d *drain) enter(r *http.Request, endWait context.CancelCauseFunc) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.closed {
		return false
	} else if d.underWay == nil {
		d.underWay = make(map[*http.Request]context.CancelCauseFunc)
	}
	d.underWay[r] = endWait
	d.finished.Add(1)
	return true
}

func (d *drain) leave(r *http.Request) {
	d.mu.Lock()
	defer d.mu.Unlock()
	delete(d.underWay, r)
	d.finished.Done()
}

type connectedKey struct{}

// track gives each request a context that ends in a drain. So a route that waits on
// it returns, and one that only uses the store, which takes no context, finishes.
func (s *Server) track(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.ContentLength != 0 { // net/http lifts the deadline at the body's end
			_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(bodyLimit)) // fails only on a closed connection
		}
		ctx, endWait := context.WithCancelCause(context.WithValue(r.Context(), connectedKey{}, r.Context()))
		defer endWait(nil)
		if r.URL.Path != stopPath { // which is answered after the drain
			if !s.drain.enter(r, endWait) {
				w.Header().Set("Connection", "close")
				s.fail(w, errStopping)
				return
			}
			defer s.drain.leave(r)
		}
		next.ServeHTTP(w, r.WithContext(ctx))
	})
}

// whileConnected returns a context that outlasts a drain, for work that has been
// paid for. It ends when the caller hangs up.
func whileConnected(r *http.Request) context.Context {
	return r.Context().Value(connectedKey{}).(context.Context)
}

// health says that the process is alive. Restarting a replica would not bring a shared database back.
func (s *Server) health(*http.Request) (_ any, err error) {
	if !s.Store.Shared() {
		_, err = s.Store.Read().ChainLength()
	}
	return fields{"ok": true, "version": s.Self.Version}, err
}

func (s *Server) ready(*http.Request) (any, error) {
	if s.drain.unready.Load() {
		return nil, errStopping
	}
	// Anybody may ask, so probes share one query.
	probe := s.drain.probes.DoChan("", func() (any, error) { return nil, s.Store.Usable() })
	err := errors.New("it has not answered in time")
	select {
	case result := <-probe:
		err = result.Err
	case <-time.After(probeLimit):
	}
	if err != nil {
		s.Log.Warn("reach the database", "error", err)
		return nil, errNoStore
	}
	return done, nil
}
