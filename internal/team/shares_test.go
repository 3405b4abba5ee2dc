package team

import (
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/gate"
	"agentboard/internal/operator"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

const askLife = time.Minute

// A lastShare is a server whose one share of a quota is held by a request of a machine.
type lastShare struct {
	*Desk
	t       *testing.T
	request store.Request
}

var laptop = operator.Identity{ID: "1", Name: "laptop", Kind: operator.Agent}

func (s lastShare) must(_ any, err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s lastShare) draw(share gate.Share) call.Verdict {
	share.Draws = []quota.Draw{{Quota: "deploys", Amount: quota.One}}
	ration, err := s.Draw(laptop, share)
	s.must(nil, err)
	return ration.Verdict
}

func (s lastShare) report(status store.Status, outcome store.Outcome) {
	r := s.request
	if r.Status, r.Outcome = status, outcome; status != store.Pending {
		r.Settled = store.Now()
	}
	s.must(s.Report(laptop, Report{
		Now: store.Now(), Cards: []Card{{Sid: r.Sid, Card: new(roster.Card)}},
		Asks: []Ask{{ID: r.ID, Request: &r, Open: outcome == "", Share: "held", Payload: []byte("{}")}},
	}))
}

func (s lastShare) decide(word string) {
	s.must(nil, s.Gate.Decide(gate.Decision{Request: s.request.ID, Word: word}))
}

func TestTheShareOfASilentMachineComesBack(t *testing.T) {
	expire := func(lastShare) { time.Sleep(2 * askLife) }
	for name, c := range map[string]struct {
		then func(lastShare)
		want call.Verdict
	}{
		"not while it waits":      {func(lastShare) { time.Sleep(askLife) }, call.Deny},
		"once it has expired":     {expire, call.Allow},
		"once it is denied":       {func(s lastShare) { s.decide("deny") }, call.Allow},
		"not if it was approved":  {func(s lastShare) { s.decide("allow"); expire(s) }, call.Deny},
		"not if it ran after all": {func(s lastShare) { expire(s); s.report(store.Terminal, store.Ran) }, call.Deny},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				s := lastShare{deskWith(t, laptop), t, store.Request{
					ID: "r", Sid: "s", Tool: "deploy", PayloadHash: call.Call{Tool: "deploy", Input: new(canon.Object)}.Hash(),
					Created: store.Now(), Expires: store.Now().Add(askLife),
				}}
				policy := `{"quotas": [{"name": "deploys", "tool": "deploy", "window": "1d", "limit": 1, "on_exceed": "deny"}]}`
				s.must(nil, os.WriteFile(filepath.Join(filepath.Dir(s.Book.Database()), "policy.json"), []byte(policy), 0o600))
				time.Sleep(time.Second)
				s.draw(gate.Share{Key: "held", Asks: true, Wait: int64(askLife.Seconds())})
				s.report(store.Pending, "")
				c.then(s)
				if got := s.draw(gate.Share{Key: "next"}); got != c.want {
					t.Errorf("the next call: got %s, want %s", got, c.want)
				}
			})
		})
	}
}
