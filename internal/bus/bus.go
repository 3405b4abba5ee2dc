// Package bus tells the rest of the broker what has changed in the store.
//
// It carries keys and not data: a reader is woken and reads the store again.
// So publishing never blocks, a slow reader misses nothing, and a burst of
// changes to one agent costs that reader one read.
//
// The steps of decision flows are in no store, so those travel whole, as
// [Event] values. A reader that falls behind loses the oldest and is told so.
package bus

import (
	"maps"
	"slices"
	"sync"
)

// maxBacklog is how many keys a reader may fall behind by before it is told
// to read everything again.
const maxBacklog = 10_000

// Changes is a set of things that have changed. The zero value is empty.
type Changes struct {
	Agents   map[string]struct{}
	Requests map[string]struct{}
	Tasks    map[string]struct{} // "" stands for the workers
	Machines map[string]struct{} // that have orders; "" stands for this one, which has something to send
	Notices  []Notice
	All      bool // too much to list
}

// A Notice is news for operators that is not a change to an agent or request.
type Notice struct {
	Kind string `json:"kind"`
	Text string `json:"text"`
}

// Agent adds an agent to the set.
func (c *Changes) Agent(sid string) { add(&c.Agents, sid) }

// Request adds a request to the set.
func (c *Changes) Request(id string) { add(&c.Requests, id) }

// Task adds a task to the set.
func (c *Changes) Task(id string) { add(&c.Tasks, id) }

// Machine adds a joined machine to the set.
func (c *Changes) Machine(name string) { add(&c.Machines, name) }

// Len returns how many things are listed, machines aside.
func (c *Changes) Len() int { return len(c.Agents) + len(c.Requests) + len(c.Tasks) + len(c.Notices) }

// Clone returns a copy that shares no set.
func (c Changes) Clone() Changes {
	c.Agents, c.Requests, c.Tasks, c.Machines = maps.Clone(c.Agents), maps.Clone(c.Requests), maps.Clone(c.Tasks), maps.Clone(c.Machines)
	return c
}

func add(set *map[string]struct{}, key string) {
	if *set == nil {
		*set = make(map[string]struct{})
	}
	(*set)[key] = struct{}{}
}

func (c *Changes) merge(more Changes) {
	for sid := range maps.Keys(more.Agents) {
		c.Agent(sid)
	}
	for id := range maps.Keys(more.Requests) {
		c.Request(id)
	}
	for id := range maps.Keys(more.Tasks) {
		c.Task(id)
	}
	c.Notices = append(c.Notices, more.Notices...)
	c.All = c.All || more.All
	if c.Len() > maxBacklog {
		*c = Changes{All: true}
	}
}

// A Bus connects publishers to subscribers. The zero Bus is ready to use.
type Bus struct {
	mu sync.Mutex
	// Subscribers by the request they follow; under "", those that follow all.
	subscribers map[string][]*Subscription

	streams streams
}

// A Subscription collects changes until they are taken.
type Subscription struct {
	bus     *Bus
	request string
	wake    chan struct{}
	changes Changes // guarded by bus.mu
}

// Subscribe follows every change.
func (b *Bus) Subscribe() *Subscription { return b.SubscribeRequest("") }

// SubscribeRequest is woken only when one request may have changed.
func (b *Bus) SubscribeRequest(id string) *Subscription {
	s := &Subscription{bus: b, request: id, wake: make(chan struct{}, 1)}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.subscribers == nil {
		b.subscribers = make(map[string][]*Subscription)
	}
	b.subscribers[id] = append(b.subscribers[id], s)
	return s
}

// SubscribeAgent is woken only when one agent may have changed.
func (b *Bus) SubscribeAgent(sid string) *Subscription { return b.SubscribeRequest(agentKey + sid) }

// SubscribeTasks is woken only when a task or a worker may have changed.
func (b *Bus) SubscribeTasks() *Subscription { return b.SubscribeRequest(tasksKey) }

// SubscribeMachine is woken only when a joined machine may have orders.
func (b *Bus) SubscribeMachine(name string) *Subscription {
	return b.SubscribeRequest(machineKey + name)
}

// No request's id has a space.
const (
	machineKey = "machine "
	agentKey   = "agent "
	tasksKey   = "all tasks"
)

// Publish announces changes that are already in the store.
func (b *Bus) Publish(changes Changes) {
	if changes.Len()+len(changes.Machines) == 0 && !changes.All {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, s := range b.subscribers[""] {
		s.changes.merge(changes)
	}
	b.wake("")
	b.publishAsks(changes)
	for id := range changes.Requests {
		b.wake(id)
	}
	for sid := range changes.Agents {
		b.wake(agentKey + sid)
	}
	for name := range changes.Machines {
		b.wake(machineKey + name)
	}
	if len(changes.Tasks) > 0 {
		b.wake(tasksKey)
	}
	if changes.All {
		for id := range b.subscribers {
			b.wake(id)
		}
	}
}

// wake needs b.mu.
func (b *Bus) wake(request string) {
	for _, s := range b.subscribers[request] {
		select {
		case s.wake <- struct{}{}:
		default:
		}
	}
}

// Woken receives when there may be something new.
func (s *Subscription) Woken() <-chan struct{} { return s.wake }

// Take returns the changes since the last call.
func (s *Subscription) Take() Changes {
	s.bus.mu.Lock()
	defer s.bus.mu.Unlock()
	changes := s.changes
	s.changes = Changes{}
	return changes
}

// Close ends the subscription.
func (s *Subscription) Close() {
	s.bus.mu.Lock()
	defer s.bus.mu.Unlock()
	others := slices.DeleteFunc(s.bus.subscribers[s.request], func(other *Subscription) bool { return other == s })
	if s.bus.subscribers[s.request] = others; len(others) == 0 {
		delete(s.bus.subscribers, s.request)
	}
}
