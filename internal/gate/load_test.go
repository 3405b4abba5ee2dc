package gate

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/call"
	"agentboard/internal/home"
	"agentboard/internal/pgtest"
	"agentboard/internal/presence"
	"agentboard/internal/roster"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

// BenchmarkEvent times what an event costs on a new board, and on one with
// 1,000 cards, 20,000 archived agents and 200,000 responses in a budget's window.
func BenchmarkEvent(b *testing.B) {
	for _, cards := range []int{10, 1000} {
		g := crowdedGate(b, cards)
		run := func(name string, event func() error) {
			b.Run(fmt.Sprintf("%s/%d cards", name, cards), func(b *testing.B) {
				for b.Loop() {
					if err := event(); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
		run("call under a budget", func() error {
			_, err := g.Before(b.Context(), Attempt{Agent: roster.Identity{Sid: "0"}, Call: call.Call{Tool: "Skill"}})
			return err
		})
		run("step of a queued agent", func() error { return g.store.Update(func(tx *store.Tx) error { return start(g, tx, "9") }) })
		run("totals", func() error { _, err := g.store.Read().Stats(); return err })
		g.Close()
	}
}

func start(g *Gate, tx *store.Tx, sid string) error {
	a, err := roster.Find(tx, roster.Identity{Sid: sid, Host: roster.API})
	if err != nil {
		return err
	}
	return g.Work(tx, a, "")
}

func crowdedGate(b *testing.B, cards int) *Gate {
	must := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	dir, changes := home.Dir(b.TempDir()), new(bus.Bus)
	must(os.WriteFile(filepath.Join(string(dir), "config.json"), []byte(`{"wip_limit": 5}`), 0o600))
	must(os.WriteFile(filepath.Join(string(dir), "policy.json"), []byte(`{"quotas": [{"name": "q", "tool": "*", "window": "1d", "limit": 1e9, "amount_field": "tokens"}]}`), 0o600))
	s, err := store.Open(pgtest.Choose(b, dir.Database()), changes)
	must(err)
	b.Cleanup(func() { _ = s.Close() })
	g, err := New(s, changes, rulebook.Open(rulebook.AtHome(dir, "")), new(presence.Tracker), slog.New(slog.DiscardHandler), Options{})
	must(err)
	must(s.Update(func(tx *store.Tx) error {
		for i := range cards {
			must(start(g, tx, strconv.Itoa(i)))
		}
		for i := range 20 * cards {
			old := &store.Agent{Sid: fmt.Sprint("old", i), State: store.Finished, LastActivity: tx.Now.Add(-time.Hour)}
			must(tx.SaveAgent(old))
			must(tx.SaveUsage(&store.Usage{Sid: old.Sid, Total: 10}))
		}
		charges := make([]Charge, 200*cards)
		for i := range charges {
			charges[i] = Charge{At: tx.Now, Tokens: 1}
		}
		return g.Charge(tx, &store.Agent{Sid: "0"}, charges)
	}))
	return g
}
