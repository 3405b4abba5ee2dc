package team

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"golang.org/x/mod/sumdb/note"

	"agentboard/internal/bus"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/gate"
	"agentboard/internal/home"
	"agentboard/internal/operator"
	"agentboard/internal/presence"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

func deskWith(tb testing.TB, machines ...operator.Identity) *Desk {
	tb.Helper()
	dir, changes := home.Dir(tb.TempDir()), new(bus.Bus)
	s, err := store.Open(dir.Database(), changes)
	if err != nil {
		tb.Fatal(err)
	}
	d := &Desk{Store: s, Bus: changes, Book: rulebook.Open(rulebook.AtHome(dir, ""))}
	if d.Gate, err = gate.New(s, changes, d.Book, new(presence.Tracker), slog.New(slog.DiscardHandler), gate.Options{}); err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { d.Gate.Close(); _ = s.Close() })
	for _, who := range machines {
		_, key, _ := note.GenerateKey(rand.Reader, who.Name) // Join refuses what is no key
		if _, err := d.Join(who, Hello{Key: key}); err != nil {
			tb.Fatal(err)
		}
	}
	return d
}

// A report is stored or refused as invalid, since after any other error its machine sends it for
// ever. It cannot touch another machine's request, or show a payload that its hash does not bind.
func FuzzReport(f *testing.F) {
	mine, other := operator.Identity{ID: "1", Name: "mine", Kind: operator.Agent}, operator.Identity{ID: "2", Name: "other", Kind: operator.Agent}
	d := deskWith(f, mine, other)
	asking := func(id, sid, more string) string {
		return fmt.Sprintf(`{"now": 1000, "cards": [{"sid": %[2]q, "card": {"job": "j", "state": "working", "tokens": 5, "parent_sid": "p"}}],
			"asks": [{"req_id": %[1]q, "open": true, "share": "k", "payload": "e30=", "evidence": [{"text": "t"}],
			"request": {"sid": %[2]q, "tool": "t", "payload_hash": %[3]q, "status": "pending", "created": 1000, "expires": 99999999%[4]s}}]}`,
			id, sid, call.Call{Tool: "t", Input: new(canon.Object)}.Hash(), more)
	}
	send := func(who operator.Identity, text string) (r Report, err error) {
		if json.Unmarshal([]byte(text), &r) == nil {
			_, err = d.Report(who, r)
		}
		return r, err
	}
	state := func() string {
		request, err := d.Store.Read().Request("theirs")
		agent, agentErr := d.Store.Read().Agent("s@other")
		if request == nil || agent == nil {
			panic(fmt.Sprint("the other machine's request is gone: ", err, agentErr))
		}
		return fmt.Sprint(*request, agent.State, agent.Job, agent.Hold)
	}
	if _, err := send(other, asking("theirs", "s", "")); err != nil {
		f.Fatal(err)
	}
	before, round := state(), 0

	f.Add(asking("#", "s#", ""))
	f.Add(asking("theirs", "s@other", `, "status": "allow", "settled": 5, "decided_by": "x"`))
	f.Add(`{"cards": [{"sid": "s@other"}, {"sid": "s", "budgets": [{}]}], "asks": [{"req_id": "theirs"}], "shares": [{"key": "k", "draws": [{}]}]}`)
	f.Fuzz(func(t *testing.T, text string) {
		round++ // ids are new in each round, since the store is shared
		report, err := send(mine, strings.ReplaceAll(text, "#", fmt.Sprint(round)))
		if err != nil && !errors.Is(err, ErrInvalid) {
			t.Fatal(err)
		}
		if after := state(); after != before {
			t.Fatalf("another machine's request was %s, and is %s", before, after)
		}
		for _, ask := range report.Asks {
			r, err := d.Store.Read().Request(ask.ID)
			if err != nil {
				t.Fatal(err)
			} else if r == nil || r.ID == "theirs" {
				continue
			}
			payload, _ := d.Store.Read().Payload(r.ID) // then it does not hash
			if !mine.Owns(r.Sid) || r.Status == store.Pending && (call.Call{Tool: r.Tool, Input: payload}).Hash() != r.PayloadHash {
				t.Fatalf("it came in as %+v", r)
			}
		}
	})
}
