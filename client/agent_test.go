package client_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"agentboard/client"
	"agentboard/internal/cost"
	"agentboard/internal/home"
	"agentboard/internal/rig"
)

func TestTheCardFollowsTheAgent(t *testing.T) {
	t.Parallel()
	r := serve(t)
	parent := start(t, r, client.Job{ID: "lead"})
	agent := start(t, r, client.Job{Title: "Sort the inbox", Model: "claude-haiku-4-5", Kind: "clerk", Parent: parent})
	r.Must(agent.Step(t.Context(), "reading"))
	card := r.Cards()[agent.ID()]
	if card.Job != "Sort the inbox" || card.Kind != "clerk" || card.ParentSid != "lead" || card.Column != "working" || !strings.Contains(card.Last, "reading") {
		t.Errorf("the card is %+v", card)
	}

	r.Must(agent.Report(t.Context(), client.Usage{Input: 900, Output: 100, Simulated: true}))
	if card = r.Cards()[agent.ID()]; card.Simulated != 1000 || card.Tokens != 0 || card.Cost != 0 {
		t.Errorf("after simulated usage the card is %+v", card)
	}

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	r.Must(agent.Report(ended, client.Usage{Input: 1, Output: 2, CacheRead: 3, CacheWrite5m: 4, CacheWrite1h: 5}))
	r.Must(errors.Join(agent.Stop(ended, errors.New("no inbox")), parent.Stop(ended, nil)))
	cards := r.Cards()
	card, want := cards[agent.ID()], cost.Tokens{Input: 1, Output: 2, CacheRead: 3, CacheWrite5m: 4, CacheWrite1h: 5}
	if card.Usage != want || card.Cost == 0 || card.Estimated || card.Column != "done" || *card.Verdict != "fail" || *cards["lead"].Verdict != "ok" {
		t.Errorf("the failed agent's card is %+v, and its parent's is %+v", card, cards["lead"])
	}
}

func TestCheckBudget(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("policy.json", `{"quotas": [
		{"name": "spend", "tool": "*", "key": ["agent"], "window": "1d", "limit": 1, "amount_field": "cost_eur", "on_exceed": "deny"}]}`)
	r.Serve()
	agent := start(t, r, client.Job{Model: "claude-opus-4-5"})
	r.Must(agent.Report(t.Context(), client.Usage{Output: 1_000_000, Simulated: true}))
	r.Must(agent.CheckBudget(t.Context()))
	r.Must(agent.Report(t.Context(), client.Usage{Output: 1_000_000}))
	wantDenial(t, agent.CheckBudget(t.Context()), "spend")

	other := start(t, r, client.Job{})
	r.Post("/api/control", rig.Fields{"sid": other.ID(), "action": "stop"})
	wantDenial(t, other.CheckBudget(t.Context()), "stop")
}

func TestAPausedAgentWaits(t *testing.T) {
	t.Parallel()
	r := serve(t)
	agent := start(t, r, client.Job{})
	r.Post("/api/control", rig.Fields{"sid": agent.ID(), "action": "pause"})
	result := waiting(t.Context(), t, agent, client.Call{Tool: "llm_call"})
	r.Post("/api/control", rig.Fields{"sid": agent.ID(), "action": "resume"})
	r.Must(<-result)
}

func TestTheZeroClientFindsItsBroker(t *testing.T) {
	atHome, named := serve(t), serve(t)
	lands := func(r *rig.Rig, id string) {
		t.Helper()
		_, err := new(client.Client).Start(t.Context(), client.Job{ID: id})
		if _, there := r.Cards()[id]; err != nil || !there {
			t.Errorf("%s: the agent is not on the board: %v", id, err)
		}
	}
	t.Setenv(home.Variable, string(atHome.Home))
	lands(atHome, "by home")
	t.Setenv("AGENT_BOARD_BROKER", named.URL()+"/")
	lands(named, "by variable")

	t.Setenv("AGENT_BOARD_BROKER", "")
	atHome.Kill()
	board := new(client.Client)
	_, err := board.Start(t.Context(), client.Job{})
	for _, err := range []error{err, board.Server("s", client.Job{}).Gate(t.Context(), look)} {
		if !errors.Is(err, client.ErrUnavailable) || !strings.Contains(err.Error(), "agentboard serve") {
			t.Errorf("with the broker down, got %v", err)
		}
	}
}
