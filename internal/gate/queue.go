package gate

import (
	"cmp"
	"context"
	"slices"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/call"
	"agentboard/internal/cost"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

const (
	// recheck is how often the queue is looked at unprompted, since a file is
	// saved, and an agent falls silent, without telling anyone.
	recheck = time.Second
	// queuePause lets one look at the queue serve a burst of changes.
	queuePause = 10 * time.Millisecond
	// slotLife is how long a silent agent keeps its slot if its host cannot be
	// watched. An API client that has crashed never says so.
	slotLife = 15 * time.Minute
	// raiseLife is how long a raised limit on work in progress lasts.
	raiseLife = 24 * time.Hour
)

// Work notes that an agent is doing something. One that has not been let in yet
// takes over its parent's hold, and is queued if there is no room for it.
func (g *Gate) Work(tx *store.Tx, a *store.Agent, action string) error {
	if a.ID == 0 && a.ParentSid != "" {
		parent, err := tx.Agent(a.ParentSid)
		if err != nil {
			return err
		} else if parent != nil {
			a.Hold = parent.Hold
		}
	}
	if a.ID == 0 && a.Hold == "" { // a reset does not lift the team's hold
		var err error
		if a.Hold, err = g.teamsHold(tx, a); err != nil {
			return err
		}
	}
	if a.Hold == store.Stopped {
		return roster.Finish(tx, a, roster.Stale)
	}
	if !a.Admitted {
		wip, _ := g.wipOf(a.Project)
		if a.Admitted = a.Own || wip == (settings.WIP{}); a.Admitted || a.State != store.Working {
			a.HeldBy, a.Capped = nil, false
		}
	}
	if err := roster.Work(tx, a, action); err != nil || a.Admitted || a.HeldBy != nil {
		return err // one that is queued already is left to the watch
	}
	return g.enqueue(tx, a)
}

// enqueue puts an agent at the end of the queue. Only if there is room does that
// take a look at those before it.
func (g *Gate) enqueue(tx *store.Tx, a *store.Agent) error {
	q, err := g.newQueue(tx)
	if err != nil {
		return err
	}
	limit, err := q.holding(a)
	if err != nil {
		return err
	} else if limit != nil {
		tx.AfterCommit(func() { g.watchQueue(true) })
		return setHeld(tx, a, limit, limit.Name == foundationalLimit)
	}
	if err := q.promote(); err != nil {
		return err
	}
	stored, err := tx.Agent(a.Sid)
	if err == nil {
		*a = *stored
	}
	return err
}

// wipOf returns the limits of a project's agents. If they are the project's own,
// only its agents count, and it is returned too.
func (g *Gate) wipOf(dir string) (wip settings.WIP, project string) {
	rules := g.book.For(call.Call{Project: dir})
	switch wip = rules.Settings.WIP; {
	case rules.Settings.Mode == settings.Shadow:
		return settings.WIP{}, ""
	case wip != g.book.User().Settings.WIP:
		return wip, rules.Project.Key
	}
	return wip, ""
}

// A load is the work in progress under one set of limits.
type load struct {
	agents             int64
	cost, foundational cost.Nanos
}

// A queue is one look at the work in progress.
type queue struct {
	*Gate
	tx     *store.Tx
	limits map[string]settings.WIP // by folder
	scopes map[string]string       // by folder: the project whose limits those are, or ""
	loads  map[string]load         // by scope
	holds  map[peers]*store.Limit  // at these loads
}

// peers are the agents that the same limit holds.
type peers struct{ project, model string }

func (g *Gate) newQueue(tx *store.Tx) (*queue, error) {
	q := &queue{Gate: g, tx: tx, limits: map[string]settings.WIP{}, scopes: map[string]string{}, loads: map[string]load{}, holds: map[peers]*store.Limit{}}
	slots, err := tx.Slots(tx.Now.Add(-slotLife))
	for _, slot := range slots {
		q.add(*slot)
	}
	return q, err
}

func (q *queue) scopeOf(project string) string {
	if _, ok := q.limits[project]; !ok {
		q.limits[project], q.scopes[project] = q.wipOf(project)
	}
	return q.scopes[project]
}

func (q *queue) add(slot store.Slot) {
	clear(q.holds)
	for _, scope := range slices.Compact([]string{"", q.scopeOf(slot.Project)}) {
		l := q.loads[scope]
		q.loads[scope] = load{l.agents + 1, l.cost.Add(slot.Cost), l.foundational.Add(slot.FoundationalCost)}
	}
}

const foundationalLimit = "wip_limit.foundational_cost_eur"

// holding returns the limit that keeps a queued agent out, or nil.
func (q *queue) holding(a *store.Agent) (*store.Limit, error) {
	scope := q.scopeOf(a.Project)
	wip, l := q.limits[a.Project], q.loads[scope]
	if q.book.User().Prices.QuoteTotal(a.Model, 0).Class == cost.Local {
		wip.FoundationalCost = 0
	}
	for _, limit := range []store.Limit{
		{Name: "wip_limit.agents", Unit: "agents", Used: quota.Amount(l.agents) * quota.One, Limit: quota.Amount(wip.Agents) * quota.One},
		{Name: "wip_limit.cost_eur", Unit: "eur", Used: quota.Amount(l.cost), Limit: quota.Amount(wip.Cost)},
		{Name: foundationalLimit, Unit: "eur", Used: quota.Amount(l.foundational), Limit: quota.Amount(wip.FoundationalCost)},
	} {
		if limit.Limit == 0 || limit.Used < limit.Limit {
			continue
		}
		limit.Key, limit.Window = limit.Name+" "+scope, int64(raiseLife.Seconds())
		raised, err := q.tx.Raised(limit.Key)
		if limit.Limit = limit.Limit.Add(raised); limit.Used >= limit.Limit || err != nil {
			return &limit, err
		}
	}
	return nil, nil
}

// promote lets queued agents in, oldest first, for as long as there is room.
func (g *Gate) promote(tx *store.Tx) error {
	q, err := g.newQueue(tx)
	if err != nil {
		return err
	}
	return q.promote()
}

func (q *queue) promote() error {
	queued, err := q.tx.QueuedAgents()
	if err != nil {
		return err
	}
	for _, a := range queued {
		if err := q.consider(a); err != nil {
			return err
		}
	}
	waiting := slices.ContainsFunc(queued, (*store.Agent).Queued)
	q.tx.AfterCommit(func() { q.watchQueue(waiting) })
	return nil
}

func (q *queue) consider(a *store.Agent) (err error) {
	limit, known := q.holds[peers{a.Project, a.Model}]
	if !known {
		limit, err = q.holding(a)
		q.holds[peers{a.Project, a.Model}] = limit
	}
	switch {
	case err != nil, limit == nil && a.Hold != "":
		return err
	case limit == nil:
		spent, err := q.tx.Usage(a.Sid)
		q.add(store.Slot{Project: a.Project, Cost: spent.Cost, FoundationalCost: spent.FoundationalCost})
		a.Admitted, a.LastActivity = true, q.tx.Now
		return cmp.Or(err, setHeld(q.tx, a, nil, false))
	}
	if a.HeldBy == nil || *a.HeldBy != *limit {
		return setHeld(q.tx, a, limit, limit.Name == foundationalLimit)
	}
	return nil
}

// setHeld saves what holds an agent back, and tells operators when it runs out of budget.
func setHeld(tx *store.Tx, a *store.Agent, limit *store.Limit, capped bool) error {
	if capped && !a.Capped {
		tx.Announce("held", a.Sid)
	}
	a.HeldBy, a.Capped = limit, capped
	return tx.SaveAgent(a)
}

// watchQueue starts or ends the watch for room, which runs only while agents are
// queued. It is called after a commit, and so by one goroutine at a time.
func (g *Gate) watchQueue(waiting bool) {
	switch {
	case waiting && g.endWatch == nil:
		ctx, cancel := context.WithCancel(g.running)
		g.endWatch = cancel
		changes := g.bus.Subscribe()
		g.background.Go(func() {
			defer changes.Close()
			g.promoteOnChange(ctx, changes)
		})
	case !waiting && g.endWatch != nil:
		g.endWatch()
		g.endWatch = nil
	}
}

func (g *Gate) promoteOnChange(ctx context.Context, changes *bus.Subscription) {
	rechecks := time.NewTicker(recheck)
	defer rechecks.Stop()
	for {
		select {
		case <-changes.Woken():
			if time.Sleep(queuePause); !g.mayHaveMadeRoom(changes.Take()) {
				continue
			}
		case <-rechecks.C:
		case <-ctx.Done():
			return
		}
		if err := g.store.Update(g.promote); err != nil {
			g.log.Error("let queued agents in", "error", err)
		}
	}
}

// mayHaveMadeRoom passes over most changes, which are steps of agents at work.
func (g *Gate) mayHaveMadeRoom(changes bus.Changes) bool {
	for sid := range changes.Agents {
		if a, _ := g.store.Read().Agent(sid); a == nil || a.State != store.Working || a.Delegating {
			return true
		}
	}
	return changes.All
}
