package tui

import (
	"strings"
	"testing"
	"time"

	"agentboard/internal/link"
	"agentboard/internal/operator"
	"agentboard/internal/server"
	"agentboard/internal/store"
)

func (d *desk) expectHidden(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		if strings.Contains(d.text(), text) {
			d.t.Errorf("the screen has %q:\n%s", text, d.text())
		}
	}
}

func TestTheFirstOfTwoApprovalsLeavesTheRequestWaiting(t *testing.T) {
	d := newDesk(t)
	d.me, d.firstOfTwo = operator.Identity{ID: "1", Name: "on-call", Kind: operator.Operator}, true
	request := store.Request{ID: "1", Tool: "Bash", Status: store.Pending, Destructive: true, ForTeam: true, Machine: "build-01"}
	d.tell(news{Status: &server.Status{TwoApprovers: true}, Requests: []*store.Request{new(request)}})
	d.expectShown("[0 of 2]", "Machine build-01", "on-call")
	d.keys(time.Second, "a")
	d.expectShown("first of two approvals", "Inbox (1)")
	d.expectHidden("Approved")

	request.EndorsedBy = "on-call"
	d.tell(news{Requests: []*store.Request{&request}})
	d.keys(time.Second, "a")
	d.expectShown("[1 of 2]", "on-call gave the first approval", "You gave the first")
	d.expectSent("allow 1")
}

func TestTheTeamsAskCanOnlyBeDenied(t *testing.T) {
	d := newDesk(t)
	d.link, d.followingLink = &link.Status{Waiting: 3, Problem: "no route"}, true
	d.tell(news{Requests: []*store.Request{{ID: "1", Tool: "Bash", Status: store.Pending, ForTeam: true}}})
	d.keys(time.Second, "ga")
	d.expectShown("[team]", "Only the team's board can approve this", "NOT LINKED to the team, 3 to send: no route")
	d.expectHidden("a approve", "g grant")
	d.keys(time.Second, "d\r")
	d.expectSent("deny 1")
}

func TestKeysThatATokenLacksOnlySayWhy(t *testing.T) {
	for _, c := range []struct {
		me        operator.Identity
		keys, why string
		hidden    []string
	}{
		{operator.Identity{ID: "1", Kind: operator.Viewer}, "adgH", "can change nothing", []string{"a approve", "d deny"}},
		{operator.Identity{ID: "1", Kind: operator.Operator, Units: []string{"Web"}}, "gH3456", "limited to Web", []string{"g grant", "Grants", "Tasks"}},
	} {
		d := newDesk(t)
		d.me = c.me
		d.arrive("1")
		for _, key := range c.keys {
			d.keys(time.Second, string(key))
			d.expectShown(c.why)
			d.expectHidden(c.hidden...)
		}
		d.expectSent()
	}
}

func TestTheHeaderKeepsThePresetAndTheModeAtEightyColumns(t *testing.T) {
	for _, name := range []string{"", "on-call"} {
		d := newDesk(t)
		if name != "" {
			d.me = operator.Identity{ID: "1", Name: name, Kind: operator.Operator}
		}
		d.tell(news{Status: &server.Status{Mode: "shadow", Preset: "standard"}})
		d.expectShown("shadow · standard", name)
		top := len(d.header())
		d.arrive("1")
		d.expectShown("shadow · standard", name, "6 Tasks")
		if len(d.header()) != top {
			t.Errorf("an arrival has moved the screen:\n%s", d.text())
		}
	}
}
