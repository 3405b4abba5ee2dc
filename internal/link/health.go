package link

import (
	"cmp"
	"log/slog"
	"sync"
	"time"
)

// A job is one of a session's loops.
type job int

const (
	obeying job = iota
	reporting
	forwarding // its failure alone keeps no ask from being answered
	jobs
)

// health knows whether asks get to the server, and answers back. Until shown otherwise, they do.
type health struct {
	grace func() time.Duration
	log   *slog.Logger

	mu       sync.Mutex
	failures [jobs]error
	timer    *time.Timer   // runs while the grace does
	gone     chan struct{} // closed when that is over
}

func (h *health) lost() <-chan struct{} {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.channel()
}

// channel needs h.mu.
func (h *health) channel() chan struct{} {
	if h.gone == nil {
		h.gone = make(chan struct{})
	}
	return h.gone
}

// isLost needs h.mu.
func (h *health) isLost() bool {
	select {
	case <-h.channel():
		return true
	default:
		return false
	}
}

// up needs h.mu.
func (h *health) up() bool { return h.failures[obeying] == nil && h.failures[reporting] == nil }

func (h *health) note(j job, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.failures[j] = err
	switch {
	case h.up() && h.timer != nil:
		if h.timer.Stop(); h.isLost() {
			h.gone = nil
			h.log.Info("the team's server is back")
		}
		h.timer = nil
	case !h.up() && h.timer == nil:
		var timer *time.Timer
		timer = time.AfterFunc(h.grace(), func() {
			h.mu.Lock()
			defer h.mu.Unlock()
			if h.timer == timer && !h.isLost() {
				h.log.Warn("do without the team's server", "error", err)
				close(h.channel())
			}
		})
		h.timer = timer
	}
}

func (h *health) failing(j job) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.failures[j] != nil
}

func (h *health) state() (up bool, problem error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.up(), cmp.Or(h.failures[:]...)
}

// cutOff ends the waits for a server that has been left.
func (h *health) cutOff() {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.isLost() {
		close(h.channel())
	}
}

// handOver has those who wait under one session go on under the next.
func (h *health) handOver(next *health) {
	h.mu.Lock()
	defer h.mu.Unlock()
	next.mu.Lock()
	defer next.mu.Unlock()
	if h.timer = nil; !h.isLost() && next.gone == nil {
		next.gone = h.gone
	}
}
