package link

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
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
	// largeReport is how many bytes of payloads may make a proxy hang up, where it could say that they are too many.
	largeReport = 64 << 10
	// loneTries is how often a parcel must fail by itself, while an empty report passes, to be given up.
	loneTries = 3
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
	for {
		parcels, err := s.Store.Read().Parcels(reportParcels)
		if err != nil || len(parcels) == 0 {
			return err
		}
		r, err := s.send(ctx, parcels)
		if r.mayHaveCaused(err) {
			for _, p := range r.parcels {
				if err = s.sendAlone(ctx, p); err != nil {
					break
				}
			}
		}
		if err != nil || len(r.parcels) == len(parcels) && len(parcels) < reportParcels {
			return err
		}
	}
}

// send reports as many of some parcels as fit.
func (s *session) send(ctx context.Context, parcels []*store.Parcel) (*packing, error) {
	r := new(packing)
	err := s.Store.View(func(read store.Reader) (err error) {
		for _, p := range parcels {
			if err == nil && r.bytes < reportBytes {
				err = r.add(s.Link, read, p)
			}
		}
		return err
	})
	if err != nil {
		return r, err
	}
	var receipt team.Receipt
	r.Now = store.Now()
	if err := s.server.post(ctx, team.ReportRoute, answerLimit, r.Report, &receipt); err != nil {
		r.failed = true
		return r, err
	}
	return r, s.Store.Update(func(tx *store.Tx) error { return r.delivered(s.Gate, tx, receipt) })
}

// sendAlone sends one parcel, or sets it aside if the fault is its own, so that it holds up no other.
func (s *session) sendAlone(ctx context.Context, p *store.Parcel) error {
	for try := 1; ; try++ {
		r, err := s.send(ctx, []*store.Parcel{p})
		if !r.mayHaveCaused(err) {
			return err
		} else if err := s.server.post(ctx, team.ReportRoute, answerLimit, team.Report{Now: store.Now()}, new(team.Receipt)); err != nil {
			return err
		} else if try < loneTries && statusOf(err) != http.StatusRequestEntityTooLarge {
			continue
		}
		s.Log.Warn("give up an update that the team's server does not take", "update", p.ID, "error", err)
		var instead team.Receipt
		if kind, id := p.Split(); kind == store.RequestParcel {
			instead.Dropped = map[string]string{id: fmt.Sprintf("%v (its input has %d bytes)", err, r.bytes)}
		}
		return s.Store.Update(func(tx *store.Tx) error { return r.delivered(s.Gate, tx, instead) })
	}
}

// A packing is a report that is being made.
type packing struct {
	team.Report
	parcels []*store.Parcel
	bytes   int
	failed  bool // it was sent, and not taken
}

// mayHaveCaused reports whether a failure can be the fault of what the report holds.
func (r *packing) mayHaveCaused(err error) bool {
	switch statusOf(err) {
	case http.StatusBadRequest, http.StatusForbidden, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity, http.StatusInternalServerError:
		return true
	}
	return r.failed && r.bytes > largeReport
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

func (r *packing) delivered(g *gate.Gate, tx *store.Tx, receipt team.Receipt) (err error) {
	for _, p := range r.parcels {
		err = errors.Join(err, tx.Delivered(p))
	}
	for id, why := range receipt.Dropped {
		err = errors.Join(err, g.Undeliverable(tx, id, why))
	}
	for bucket, spent := range receipt.Spent {
		err = errors.Join(err, tx.SetTeamSpent(bucket, spent))
	}
	return err
}
