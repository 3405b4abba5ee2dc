package gate

import (
	"context"
	"testing"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/config"
	"agentboard/internal/roster"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

// A lenientServer allows every share, and keeps each as a server does: by its key.
type lenientServer map[string]Share

func (lenientServer) Lost() <-chan struct{} { return nil }

func (l lenientServer) Draw(_ context.Context, s Share) (Ration, error) {
	l[s.Key] = s
	return Ration{Verdict: call.Allow}, nil
}

func (b bench) join() lenientServer {
	server := lenientServer{}
	b.Link = server
	policy := `{"quotas": [{"name": "reads", "tool": "Read", "window": "168h", "limit": 9, "amount_field": "limit", "on_exceed": "deny"}]}`
	b.must(b.book.Join(&rulebook.Membership{URL: "https://board.example.com", Terms: rulebook.Terms{Name: "laptop", Files: config.Sources{"policy.json": policy}}}))
	return server
}

func TestAForgottenKeyIsAnotherShare(t *testing.T) {
	onBench(t, func(b bench) {
		server := b.join()
		for _, key := range []string{"reused", "sweeps", "reused"} {
			read := call.Call{Tool: "Read", Input: new(canon.Object).Set("file_path", "/notes.txt")}
			_, err := b.Query(t.Context(), Query{Agent: roster.Identity{Sid: "a", Host: roster.API}, Call: read, Key: key})
			b.must(err)
			time.Sleep(store.AnswerLife + time.Minute)
		}
		if len(server) != 3 {
			t.Errorf("three calls were counted as %d", len(server))
		}
	})
}

func TestAnOrderIsCarriedOutOnce(t *testing.T) {
	onBench(t, func(b bench) {
		b.join()
		b.open()
		pause := &store.Order{ID: "1", Sid: "a", Hold: new(store.Paused)}
		for _, order := range []*store.Order{pause, {ID: "2", Sid: "a", Hold: new(store.Hold)}, pause} {
			_, err := b.Obey(order)
			b.must(err)
		}
		if a, err := b.store.Read().Agent("a"); err != nil || a.Hold != "" {
			t.Errorf("got %+v, %v: the pause was carried out again", a, err)
		}
	})
}
