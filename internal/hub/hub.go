// Package hub keeps the catalog of flows and capabilities, and answers with them.
//
// Start with [Open], and then [Hub.Call] for a capability or [Hub.Decide] for a
// flow. Every request takes one [Catalog] and keeps it to its end, so a save
// never changes a run that is under way. Nothing is read, compiled or watched
// before the first use, and nothing is written but opt-in captures.
package hub

import (
	"cmp"
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/capture"
	"agentboard/internal/config"
	"agentboard/internal/flow"
	"agentboard/internal/roster"
	"agentboard/internal/systemone"
)

// Config is the configuration of decision flows.
type Config = config.Flows

// Options say what a hub serves. Only Config is required.
type Options struct {
	// Config returns the configuration in force: the same pointer until it changes.
	Config func() *Config
	// Payer says who is charged for a caller's model calls. Without it nobody is.
	Payer func(Caller) systemone.Payer
	Bus   *bus.Bus
	Log   *slog.Logger
	// Watch has the catalog follow its files. Without it they are read once.
	Watch bool
}

// A Caller says who asks, and may replace what is asked in turn, as the lab does.
type Caller struct {
	Client string
	// Agent pays for the models that are asked. If it is nil, an agent named after the client does.
	Agent *roster.Identity
	// Model, if set, answers for the backends. It may hand a query, changed or not, to live.
	Model func(ctx context.Context, q flow.Query, live flow.Ask) (flow.Reply, error)
	// Specialist, if set, answers for http and exec providers, even those that are off.
	// It may hand the call to live, which is nil for one that is off.
	Specialist func(ctx context.Context, provider string, live func(context.Context) ([]byte, error)) (reply []byte, err error)
}

// A Hub may be used from many goroutines.
type Hub struct {
	options Options
	catalog atomic.Pointer[Catalog]
	recent  recent

	reloading sync.Mutex // guards the fields below
	watcher   *watcher
	closed    bool
}

// Open returns a hub. It does no work yet.
func Open(o Options) *Hub {
	o.Bus, o.Log = cmp.Or(o.Bus, new(bus.Bus)), cmp.Or(o.Log, slog.Default())
	return &Hub{options: o}
}

// Config returns the configuration in force, without reading the catalog.
func (h *Hub) Config() *Config { return h.options.Config() }

// Catalog returns what is served now.
func (h *Hub) Catalog() *Catalog {
	if c := h.catalog.Load(); h.isCurrent(c) {
		return c
	}
	h.reloading.Lock()
	defer h.reloading.Unlock()
	if !h.isCurrent(h.catalog.Load()) {
		h.reload()
	}
	return h.catalog.Load()
}

func (h *Hub) isCurrent(c *Catalog) bool {
	return c != nil && c.config == h.Config() && !c.folders.moved() && (c.expires.IsZero() || time.Now().Before(c.expires))
}

func (h *Hub) saved() {
	h.reloading.Lock()
	defer h.reloading.Unlock()
	if !h.closed {
		h.reload()
	}
}

// reload needs h.reloading.
func (h *Hub) reload() {
	config, old := h.Config(), cmp.Or(h.catalog.Load(), new(Catalog))
	if h.options.Watch && h.watcher == nil && !h.closed {
		h.watcher = newWatcher(h.saved, h.options.Log)
	}
	next := load(config, old)
	if old.config == config && next.reading.midSave(old.reading) {
		time.Sleep(comeback)
		next = load(config, old)
	}
	if h.watcher != nil {
		if h.watcher.follow(next.reading.places) {
			next = load(config, old)
		}
		if next.folders = h.watcher.watched; h.watcher.blind {
			next.expires = time.Now().Add(unwatchedLife)
		}
	}
	if next.capture = old.capture; old.config != config {
		next.capture = nil
		if config.Sessions.Enabled {
			next.capture = capture.NewWriter(config.Sessions.Dir, config.Sessions.RetentionDays, h.options.Log)
		}
	}
	h.catalog.Store(next)
	if old.config != nil { // the first reading is no news: a reader is greeted with it
		for _, event := range next.changesSince(old) {
			h.options.Bus.Emit(event)
		}
	}
}

// Close stops following the files.
func (h *Hub) Close() {
	h.reloading.Lock()
	w := h.watcher
	h.watcher, h.closed = nil, true
	h.reloading.Unlock()
	if w != nil {
		w.close()
	}
}
