// Package notify tells the user's webhooks when a person is needed.
//
// It only listens to the bus, so the gate never waits for it, and a call that
// needs nobody does not even wake it. Each webhook has a bounded queue of its
// own, so one that is down does not hold up the others. A message is sent only
// while it is true: once its request is settled, it is dropped.
//
// Queues are not stored. A broker that starts tells of the requests that are
// still pending, so a message may come twice, with the same id.
//
// Only the user's own config.json names webhooks. If a project's could, a
// repository would be able to send what agents do to an address of its choice.
package notify

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/bus"
	"agentboard/internal/roster"
	"agentboard/internal/rulebook"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

const (
	maxQueued = 256 // for each webhook
	// heldQuiet keeps an agent that hovers at its limit from filling a channel.
	heldQuiet = time.Minute
)

// A Notifier sends events to webhooks.
type Notifier struct {
	Store    *store.Store
	Bus      *bus.Bus
	Book     *rulebook.Book
	Log      *slog.Logger
	BoardURL string // "" if the board is not served

	pause func(context.Context, time.Duration) // tests replace the wait between attempts
}

// A dispatcher is the state of a running Notifier. One goroutine owns it.
type dispatcher struct {
	*Notifier
	senders sync.WaitGroup
	queues  map[string]queue     // by URL
	told    map[string]bool      // the pending requests that have been queued
	held    map[string]time.Time // when each agent's hold was queued
	behind  bool                 // some changes to requests have not been looked at
}

type queue struct {
	events chan event
	stop   context.CancelFunc
}

// Run sends events until ctx ends, and returns once nothing is being sent.
func (n *Notifier) Run(ctx context.Context) {
	news := n.Bus.SubscribeAsks()
	defer news.Close()
	d := &dispatcher{Notifier: n, queues: map[string]queue{}, told: map[string]bool{}, held: map[string]time.Time{}}
	defer d.senders.Wait()
	for changes := (bus.Changes{All: true}); ; changes = news.Take() {
		d.dispatch(ctx, changes)
		select {
		case <-ctx.Done():
			return
		case <-news.Woken():
		}
	}
}

func (n *Notifier) webhooks() []settings.Webhook { return n.Book.User().Settings.Webhooks }

func (d *dispatcher) dispatch(ctx context.Context, changes bus.Changes) {
	webhooks := d.webhooks()
	d.keepQueues(ctx, webhooks)
	if len(webhooks) == 0 {
		clear(d.told)
		d.behind = true
		return
	}
	events := d.newRequests(changes)
	for _, notice := range changes.Notices {
		switch notice.Kind {
		case settings.EventHeld:
			events = append(events, d.newHold(notice.Text)...)
		case settings.EventTask:
			events = append(events, d.newStandstill(notice.Text)...)
		}
	}
	for i, w := range webhooks {
		for _, e := range events {
			if !slices.Contains(w.Events, e.kind) {
				continue
			}
			select {
			case d.queues[w.URL].events <- e:
			default:
				d.Log.Warn("drop a notification", "webhook", i+1, "event", e.id, "cause", "too many are waiting to be sent")
			}
		}
	}
}

// keepQueues gives each webhook a queue, and ends those of webhooks that are gone.
func (d *dispatcher) keepQueues(ctx context.Context, webhooks []settings.Webhook) {
	for url, q := range d.queues {
		if indexOf(webhooks, url) < 0 {
			q.stop()
			delete(d.queues, url)
		}
	}
	for _, w := range webhooks {
		if _, ok := d.queues[w.URL]; !ok {
			sending, stop := context.WithCancel(ctx)
			q := queue{make(chan event, maxQueued), stop}
			d.queues[w.URL] = q
			d.senders.Go(func() { d.drain(sending, w.URL, q.events) })
		}
	}
}

func indexOf(webhooks []settings.Webhook, url string) int {
	return slices.IndexFunc(webhooks, func(w settings.Webhook) bool { return w.URL == url })
}

// newRequests returns an event for each pending request that has had none, oldest first.
func (d *dispatcher) newRequests(changes bus.Changes) (events []event) {
	requests, err := d.changedRequests(changes)
	if err != nil {
		d.Log.Error("read requests for the webhooks", "error", err)
	}
	for _, r := range requests {
		if r.Status != store.Pending {
			delete(d.told, r.ID)
		} else if !d.told[r.ID] {
			agent, _ := d.Store.Read().Agent(r.Sid) // without it the message only lacks a name
			d.told[r.ID], events = true, append(events, requestEvent(r, agent, d.BoardURL))
		}
	}
	return events
}

// changedRequests reads only what has changed, unless something may have been missed.
func (d *dispatcher) changedRequests(changes bus.Changes) (requests []*store.Request, err error) {
	if changes.All || d.behind {
		if requests, err = d.Store.Read().PendingRequests(); err == nil {
			told := make(map[string]bool, len(requests))
			for _, r := range requests {
				told[r.ID] = d.told[r.ID]
			}
			d.told = told
		}
	} else {
		for id := range changes.Requests {
			r, readErr := d.Store.Read().Request(id)
			if err = cmp.Or(err, readErr); r != nil {
				requests = append(requests, r)
			}
		}
		slices.SortFunc(requests, func(a, b *store.Request) int { return cmp.Compare(a.Created, b.Created) })
	}
	d.behind = err != nil
	return requests, err
}

// newHold returns the event of an agent's hold, or none if that is no news.
func (d *dispatcher) newHold(sid string) []event {
	maps.DeleteFunc(d.held, func(_ string, at time.Time) bool { return time.Since(at) > heldQuiet })
	if _, recent := d.held[sid]; recent {
		return nil
	}
	agent, err := d.heldAgent(sid)
	if err != nil {
		d.Log.Error("read an agent for the webhooks", "error", err)
	}
	if agent == nil {
		return nil
	}
	d.held[sid] = time.Now()
	return []event{heldEvent(agent, d.BoardURL)}
}

// heldAgent returns an agent if it is out of budget, and otherwise nil.
func (n *Notifier) heldAgent(sid string) (*store.Agent, error) {
	agent, err := n.Store.Read().Agent(sid)
	if agent == nil || err != nil {
		return nil, err
	}
	if card, err := roster.CardOf(n.Store.Read(), agent); err != nil || card.Column != "capped" {
		return nil, err
	}
	return agent, nil
}

// newStandstill returns the event of a task that needs a person, or none if it has moved on.
func (d *dispatcher) newStandstill(id string) []event {
	t, err := d.Store.Read().Task(id)
	if err != nil {
		d.Log.Error("read a task for the webhooks", "error", err)
	}
	if !needsPerson(t) {
		return nil
	}
	return []event{taskEvent(t, d.BoardURL)}
}

func needsPerson(t *backlog.Task) bool {
	return t != nil && (t.Status == backlog.Blocked || t.Status == backlog.Landing && !t.Schedule.Approved)
}

// stillTrue reports whether an event is worth sending. In doubt it is.
func (n *Notifier) stillTrue(e event) bool {
	switch e.kind {
	case settings.EventHeld:
		agent, err := n.heldAgent(e.sid)
		return err != nil || agent != nil
	case settings.EventTask:
		t, err := n.Store.Read().Task(e.data.Task)
		return err != nil || needsPerson(t) && t.Status == e.data.Status
	}
	r, err := n.Store.Read().Request(e.data.Request)
	return err != nil || r != nil && r.Status == store.Pending
}
