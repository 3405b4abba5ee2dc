package worker

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"agentboard/internal/apiclient"
	"agentboard/internal/sleep"
)

const (
	firstPause, longestPause = 20 * time.Millisecond, time.Second
	// briefOutage is left alone, since a broker that is being replaced is away for a moment.
	briefOutage = 2 * time.Second
	// partingLimit is how long a worker that has been stopped tries to reach the broker.
	partingLimit = 5 * time.Second
)

// A link is a worker's way to a broker that may be away for a while.
type link struct {
	*apiclient.Worker
	revive func(context.Context) error
	warn   func(string, ...any)

	mu     sync.Mutex
	away   time.Time // since when, or since the last try to start it
	warned bool
}

// persist repeats a call until the broker has answered it, or ctx ends.
func (l *link) persist(ctx context.Context, call func() error) error {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := call()
		if ctx.Err() != nil {
			return err
		} else if err == nil || isRefusal(err) {
			l.answered()
			return err
		}
		if l.missed(err) && l.revive != nil && errors.Is(err, apiclient.ErrDown) {
			if err := l.revive(ctx); err != nil && ctx.Err() == nil {
				l.warn("start the broker: %v", err)
			}
		}
		if !sleep.For(ctx, pause) {
			return err
		}
	}
}

// missed notes a call that had no answer, and reports whether it is time to do something about it.
func (l *link) missed(err error) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.away.IsZero() {
		l.away = time.Now()
	}
	if time.Since(l.away) < briefOutage {
		return false
	}
	if !l.warned {
		l.warn("%v; the worker carries on, and keeps trying", err)
	}
	l.away, l.warned = time.Now(), true
	return true
}

func (l *link) answered() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.warned {
		l.warn("the broker is back")
	}
	l.away, l.warned = time.Time{}, false
}

// isRefusal reports whether the broker would answer the same again.
func isRefusal(err error) bool {
	refusal, ok := errors.AsType[*apiclient.Refusal](err)
	return ok && refusal.Status < http.StatusInternalServerError && refusal.Status != http.StatusTooManyRequests
}

func isConflict(err error) bool { return apiclient.HasStatus(err, http.StatusConflict) }
