package tui

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/bus"
)

func TestTasks(t *testing.T) {
	card := func(id, title string, status backlog.Status, why backlog.Optional) backlog.Card {
		return backlog.Card{Task: backlog.Task{ID: id, Title: title, Goal: "The goal of " + id, Status: status, Priority: backlog.Low}, Waiting: why}
	}
	cards := []backlog.Card{card("one", "Later", backlog.Ready, "it is paused"), card("two", "Stuck \x1b[2J", backlog.Blocked, "it is blocked: no key")}
	broker := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		found := slices.DeleteFunc(slices.Clone(cards), func(c backlog.Card) bool { return !strings.Contains(c.Title, r.URL.Query().Get("q")) })
		var reply any = backlog.Board{Tasks: found, Counts: map[backlog.Status]int{backlog.Ready: 500}}
		if r.URL.Path == "/api/tasks/two" {
			reply = backlog.Detail{Card: cards[1], Runs: []*backlog.Run{{Role: backlog.Worker, Failure: backlog.Fail(backlog.Functional, "it gave up")}}}
		}
		_ = json.NewEncoder(w).Encode(reply)
	}))
	defer broker.Close()
	d := newDesk(t)
	d.Client, _ = apiclient.Remote(broker.URL, "", "") // the address is good

	d.tell(news{Notices: []bus.Notice{{Kind: "task", Text: "two"}}})
	d.expectShown(`Task “Stuck \x1b[2J” waits: it is blocked: no key`)
	d.keys(0, "6")
	d.expectShown(`> two blocked €0.00 Stuck \x1b[2J`, "one ready €0.00 Later it is paused", "2 of 500")
	cards[0].Status, cards[0].Waiting = backlog.Doing, ""
	d.tell(news{Tasks: []string{"one"}})
	d.expectShown("one doing")
	d.keys(0, "\r")
	d.expectShown("The goal of two", "worker · €0.00 · it gave up")
	d.keys(0, "6/Later\r")
	d.expectShown("> one doing", "Later · 1 of 500")
}
