package link

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"agentboard/internal/canon"
	"agentboard/internal/evidence"
	"agentboard/internal/gate"
	"agentboard/internal/judge"
	"agentboard/internal/roster"
	"agentboard/internal/store"
	"agentboard/internal/team"
)

const (
	// gatherCards lets one report carry an agent's many steps. A request does not wait for it.
	gatherCards = 2 * time.Second
	// A report has so many parcels, or fewer once its payloads have so many bytes.
	reportParcels = 100
	reportBytes   = 1 << 20
)

// report sends what the outbox names, as it fills.
func (s *session) report(ctx context.Context) {
	all, asks, shares := s.Bus.Subscribe(), s.Bus.SubscribeAsks(), s.Bus.SubscribeMachine("")
	defer all.Close()
	defer asks.Close()
	defer shares.Close()
	for s.persist(ctx, reporting, func() error { return s.sendParcels(ctx) }) {
		select {
		case <-all.Woken():
		case <-ctx.Done():
			return
		}
		select {
		case <-asks.Woken():
		case <-shares.Woken():
		case <-time.After(gatherCards):
		case <-ctx.Done():
			return
		}
		all.Take()
		asks.Take()
	}
}

func (s *session) sendParcels(ctx context.Context) error {
	for more := true; more; {
		var r packing
		err := s.Store.View(func(read store.Reader) error {
			parcels, err := read.Parcels(reportParcels)
			for _, p := range parcels {
				if err == nil && r.bytes < reportBytes {
					err = r.add(s.Link, read, p)
				}
			}
			more = len(parcels) == reportParcels || len(r.parcels) < len(parcels)
			return err
		})
		if err != nil || len(r.parcels) == 0 {
			return err
		}
		var receipt team.Receipt
		if r.Now = store.Now(); err == nil {
			err = s.server.post(ctx, team.ReportRoute, answerLimit, r.Report, &receipt)
		}
		if err != nil {
			return err
		}
		if err := s.Store.Update(func(tx *store.Tx) error { return r.delivered(tx, receipt) }); err != nil {
			return err
		}
	}
	return nil
}

// A packing is a report that is being made.
type packing struct {
	team.Report
	parcels []*store.Parcel
	bytes   int
}

func (r *packing) add(l *Link, read store.Reader, p *store.Parcel) error {
	r.parcels = append(r.parcels, p)
	switch kind, key := p.Split(); kind {
	case store.AgentParcel:
		return r.addCard(l, read, key)
	case store.RequestParcel:
		return r.addAsk(l, read, key)
	}
	var share gate.Share
	if json.Unmarshal([]byte(p.Body), &share) == nil { // one that is damaged must not hold up the rest
		r.Shares = append(r.Shares, share)
	}
	return nil
}

func (r *packing) addCard(l *Link, read store.Reader, sid string) error {
	if slices.ContainsFunc(r.Cards, func(c team.Card) bool { return c.Sid == sid }) {
		return nil
	}
	agent, err := read.Agent(sid)
	if agent == nil {
		r.Cards = append(r.Cards, team.Card{Sid: sid})
		return err
	}
	card, err := roster.CardOf(read, agent)
	if agent.State != store.Working {
		card.State = string(agent.State) // and not what its requests make of it
	} else if agent.Queued() {
		card.State = "queued"
	}
	r.Cards = append(r.Cards, team.Card{Sid: sid, Card: &card, Budgets: l.Gate.TeamBudgets(agent)})
	return err
}

func (r *packing) addAsk(l *Link, read store.Reader, id string) error {
	request, err := read.Request(id)
	if request == nil {
		r.Asks = append(r.Asks, team.Ask{ID: id})
		return err
	}
	ask := team.Ask{ID: id, Request: request, Open: request.Open, Share: request.Origin.Share}
	payload, err := read.Payload(id)
	if payload != nil {
		c := request.Call(payload)
		ask.Payload, ask.Evidence = canon.Append(nil, payload), evidence.Of(c, judge.Call(c, l.Book.For(c)))
	}
	r.Asks, r.bytes = append(r.Asks, ask), r.bytes+len(ask.Payload)
	return cmp.Or(err, r.addCard(l, read, request.Sid))
}

func (r *packing) delivered(tx *store.Tx, receipt team.Receipt) (err error) {
	for _, p := range r.parcels {
		err = errors.Join(err, tx.Delivered(p))
	}
	for bucket, spent := range receipt.Spent {
		err = errors.Join(err, tx.SetTeamSpent(bucket, spent))
	}
	return err
}

// sendAbsence says that the agents and the pending requests are no longer the team's to see.
func (s *session) sendAbsence(ctx context.Context) error {
	agents, err := s.Store.Read().MachineAgents("")
	pending, pendingErr := s.Store.Read().PendingRequests()
	for err = cmp.Or(err, pendingErr); err == nil && len(agents)+len(pending) > 0; {
		r := team.Report{Now: store.Now()}
		for ; len(agents) > 0 && len(r.Cards) < team.MaxItems; agents = agents[1:] {
			r.Cards = append(r.Cards, team.Card{Sid: agents[0].Sid})
		}
		for ; len(pending) > 0 && len(r.Asks) < team.MaxItems; pending = pending[1:] {
			r.Asks = append(r.Asks, team.Ask{ID: pending[0].ID})
		}
		err = s.server.post(ctx, team.ReportRoute, answerLimit, r, new(team.Receipt))
	}
	return err
}
