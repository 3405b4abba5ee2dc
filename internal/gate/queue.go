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
	// saved without telling anyone.
	recheck = time.Second
	// queuePause lets one look at the queue serve a burst of changes.
	queuePause = 10 * time.Millisecond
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
	if a.Hold == store.Stopped {
		return roster.Finish(tx, a, roster.Stale)
	}
	if !a.Admitted {
		wip, _ := g.wipOf(a.Project)
		a.Admitted = a.Own || wip == settings.WIP{}
	}
	if err := roster.Work(tx, a, action); err != nil || a.Admitted {
		return err
	}
	if err := g.promote(tx); err != nil {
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

// A queue is one look at all the working agents.
type queue struct {
	*Gate
	tx     *store.Tx
	limits map[string]settings.WIP // by folder
	scopes map[string]string       // by folder: the project whose limits those are, or ""
	loads  map[string]load         // by scope
}

func (q *queue) scopeOf(a *store.Agent) string {
	if _, ok := q.limits[a.Project]; !ok {
		q.limits[a.Project], q.scopes[a.Project] = q.wipOf(a.Project)
	}
	return q.scopes[a.Project]
}

func (q *queue) add(a *store.Agent) error {
	spent, err := q.tx.Usage(a.Sid)
	for _, scope := range slices.Compact([]string{"", q.scopeOf(a)}) {
		l := q.loads[scope]
		q.loads[scope] = load{l.agents + 1, l.cost.Add(spent.Cost), l.foundational.Add(spent.FoundationalCost)}
	}
	return err
}

const foundationalLimit = "wip_limit.foundational_cost_eur"

// holding returns the limit that keeps a queued agent out, or nil.
func (q *queue) holding(a *store.Agent) (*store.Limit, error) {
	scope := q.scopeOf(a)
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

// promote lets queued agents in, oldest first, for as long as there is room. A
// person's own session takes no room, and nor does a parent that waits for its
// children, which would otherwise wait for it.
func (g *Gate) promote(tx *store.Tx) error {
	working, err := tx.WorkingAgents()
	if err != nil {
		return err
	}
	parents := make(map[string]bool)
	for _, a := range working {
		parents[a.ParentSid] = parents[a.ParentSid] || a.ParentSid != a.Sid
	}
	q := &queue{g, tx, make(map[string]settings.WIP), make(map[string]string), make(map[string]load)}
	for _, a := range working {
		if a.Admitted && !a.Own && !a.Delegating && !parents[a.Sid] {
			err = cmp.Or(err, q.add(a))
		}
	}
	waiting := false
	for _, a := range working {
		if a.Queued() && err == nil {
			err = q.consider(a)
			waiting = waiting || a.Queued()
		}
	}
	tx.AfterCommit(func() { g.watchQueue(waiting) })
	return err
}

func (q *queue) consider(a *store.Agent) error {
	limit, err := q.holding(a)
	switch {
	case err != nil, limit == nil && a.Hold != "":
		return err
	case limit == nil:
		a.Admitted = true
		return cmp.Or(q.add(a), setHeld(q.tx, a, nil, false))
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
	for {
		select {
		case <-changes.Woken():
			time.Sleep(queuePause)
			changes.Take()
		case <-time.After(recheck):
		case <-ctx.Done():
			return
		}
		if err := g.store.Update(g.promote); err != nil {
			g.log.Error("let queued agents in", "error", err)
		}
	}
}
