package notify

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/bus"
	"agentboard/internal/home"
	"agentboard/internal/pgtest"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

const (
	board    = "http://127.0.0.1:8787"
	patience = time.Minute // no passing test waits for it
)

// A bench is a running notifier whose waits between attempts take no time.
type bench struct {
	*Notifier
	t    *testing.T
	dir  string
	stop func() // log and waits may be read after it

	log   bytes.Buffer
	mu    sync.Mutex
	waits []time.Duration
}

func newBench(t *testing.T) *bench {
	b := &bench{t: t, dir: t.TempDir()}
	b.Notifier = &Notifier{
		Bus: new(bus.Bus), Book: rulebook.Open(rulebook.AtHome(home.Dir(b.dir), t.TempDir())),
		Log: slog.New(slog.NewTextHandler(&b.log, nil)), BoardURL: board,
		pause: func(_ context.Context, d time.Duration) {
			b.mu.Lock()
			defer b.mu.Unlock()
			b.waits = append(b.waits, d)
		},
	}
	var err error
	b.Store, err = store.Open(pgtest.Choose(t, filepath.Join(b.dir, "db")), b.Bus)
	b.must(err)
	t.Cleanup(func() { b.must(b.Store.Close()) })
	b.must(b.Store.Update(func(tx *store.Tx) error { return tx.SaveAgent(&store.Agent{Sid: "s", State: store.Working}) }))
	return b
}

func (b *bench) must(err error) {
	if err != nil {
		b.t.Error(err)
	}
}

func (b *bench) configure(webhooks ...string) {
	path := filepath.Join(b.dir, "config.json")
	b.must(errors.Join(os.WriteFile(path+".new", []byte(`{"webhooks": [`+strings.Join(webhooks, ",")+`]}`), 0o600), os.Rename(path+".new", path)))
}

func (b *bench) run(webhooks ...string) {
	b.configure(webhooks...)
	ctx, cancel := context.WithCancel(b.t.Context())
	var running sync.WaitGroup
	running.Go(func() { b.Run(ctx) })
	b.stop = func() { cancel(); running.Wait() }
	b.t.Cleanup(b.stop)
}

func (b *bench) ask(id string) {
	b.must(b.Store.Update(func(tx *store.Tx) error {
		return tx.AddRequest(&store.Request{ID: id, Sid: "s", Status: store.Pending, Open: true, Created: tx.Now}, "payload")
	}))
}

func (b *bench) save(id string, status store.Status) {
	b.must(b.Store.Update(func(tx *store.Tx) error {
		r, err := tx.Request(id)
		if r.Status = status; status != store.Pending {
			r.Settled, r.Open = tx.Now, false
		}
		return errors.Join(err, tx.SaveRequest(r))
	}))
}

func (b *bench) announceHeld(sid string, capped bool) {
	b.must(b.Store.Update(func(tx *store.Tx) error {
		agent, err := tx.Agent(sid)
		if agent == nil {
			agent = &store.Agent{Sid: sid, State: store.Working}
		}
		agent.Capped = capped
		tx.Announce("held", sid)
		return errors.Join(err, tx.SaveAgent(agent))
	}))
}

// A receiver is a webhook that names each message by its request, or else by its type and agent.
type receiver struct {
	*httptest.Server
	t   *testing.T
	got chan string
}

func newReceiver(t *testing.T, reply func(w http.ResponseWriter, name string)) *receiver {
	r := &receiver{t: t, got: make(chan string, 2*maxQueued)}
	r.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		var message struct {
			Type string
			Data eventData
		}
		_ = json.NewDecoder(req.Body).Decode(&message) // a bad body gives a name that no test expects
		name := message.Data.Request
		if name == "" {
			name = message.Type + " " + message.Data.Sid + message.Data.Task
		}
		if r.got <- name; reply != nil {
			reply(w, name)
		}
	}))
	t.Cleanup(r.Close)
	return r
}

func (r *receiver) entry(more string) string {
	return `{"url": "` + r.URL + `/hush", "token": "hush"` + more + `}`
}

// expect checks the next messages. They come in order, so a later one proves that another was not sent.
func (r *receiver) expect(names ...string) {
	r.t.Helper()
	for _, want := range names {
		select {
		case got := <-r.got:
			if got != want {
				r.t.Fatalf("got the message %q, want %q", got, want)
			}
		case <-time.After(patience):
			r.t.Fatalf("the message %q did not come", want)
		}
	}
}

func TestEachPendingRequestIsToldOnce(t *testing.T) {
	b, r := newBench(t), newReceiver(t, nil)
	b.ask("settled")
	b.save("settled", store.Allowed)
	b.ask("before the start")
	b.run(r.entry(""))
	r.expect("before the start")
	b.ask("a")
	r.expect("a")
	b.save("a", store.Pending)
	b.Bus.Publish(bus.Changes{All: true})
	b.ask("b")
	r.expect("b")
}

func TestTasksThatNeedAPerson(t *testing.T) {
	b, r := newBench(t), newReceiver(t, nil)
	b.ask("first")
	b.run(r.entry(`, "events": ["request", "task"]`))
	r.expect("first")
	for _, status := range []backlog.Status{backlog.Blocked, backlog.Ready, backlog.Landing} {
		b.must(b.Store.Update(func(tx *store.Tx) error {
			tx.Announce("task", string(status))
			return tx.SaveTask(&backlog.Task{ID: string(status), Status: status, Priority: backlog.Low})
		}))
	}
	r.expect("task blocked", "task landing")

	e := taskEvent(&backlog.Task{ID: "7", Title: "Two\nlines", Project: "/src/shop", Status: backlog.Blocked, BlockedReason: "no key"}, board)
	got, want := append(e.lines(), e.title, e.data.Link), []string{"Task: “Two↵lines” in shop", "Why: no key", "A task is blocked", board + "/#task=7"}
	if !slices.Equal(got, want) {
		t.Errorf("the message is %q, want %q", got, want)
	}
}

func TestHeld(t *testing.T) {
	b, both, requests := newBench(t), newReceiver(t, nil), newReceiver(t, nil)
	b.ask("first")
	b.run(both.entry(`, "events": ["request", "held"]`), requests.entry(""))
	both.expect("first")
	b.announceHeld("working", false)
	b.announceHeld("x", true)
	both.expect("held x")
	b.announceHeld("x", true)
	b.announceHeld("y", true)
	both.expect("held y")
	b.ask("last")
	requests.expect("first", "last")
}

func TestRetries(t *testing.T) {
	elsewhere := newReceiver(t, nil)
	for _, tc := range []struct {
		replies    []int
		retryAfter string
		waits      string
	}{
		{[]int{500, 408, 204}, "", "[1s 2s]"},
		{[]int{429, 200}, "30", "[30s]"},
		{slices.Repeat([]int{503}, 8), "", "[1s 2s 4s 8s 16s 32s 1m4s]"},
		{[]int{403}, "", "[]"},
		{[]int{307}, "", "[]"},
		{[]int{302}, "", "[]"},
	} {
		replies := make(chan int, len(tc.replies))
		for _, status := range tc.replies {
			replies <- status
		}
		close(replies)
		b, r := newBench(t), newReceiver(t, func(w http.ResponseWriter, _ string) {
			w.Header().Set("Retry-After", tc.retryAfter)
			w.Header().Set("Location", elsewhere.URL)
			w.WriteHeader(max(<-replies, 200))
		})
		b.run(r.entry(""))
		b.ask("a")
		r.expect(slices.Repeat([]string{"a"}, len(tc.replies))...)
		b.ask("b")
		r.expect("b")
		b.stop()
		if fmt.Sprint(b.waits) != tc.waits || len(elsewhere.got) > 0 || !strings.Contains(b.log.String(), fmt.Sprint("status ", tc.replies[0])) {
			t.Errorf("%v: waited %v, want %s; %d redirected; log: %s", tc.replies, b.waits, tc.waits, len(elsewhere.got), &b.log)
		}
	}
}

func TestSettledRequestIsDropped(t *testing.T) {
	b := newBench(t)
	r := newReceiver(t, func(w http.ResponseWriter, name string) {
		if name == "a" {
			b.save("a", store.Denied)
			b.save("queued", store.Expired)
			w.WriteHeader(http.StatusBadGateway)
		}
	})
	b.ask("a")
	b.ask("queued")
	b.run(r.entry(""))
	r.expect("a")
	b.ask("b")
	r.expect("b")
}

func TestRetryFollowsTheFile(t *testing.T) {
	b, next := newBench(t), newReceiver(t, nil)
	removed := newReceiver(t, func(w http.ResponseWriter, _ string) {
		b.configure(next.entry(""))
		w.WriteHeader(http.StatusBadGateway)
	})
	paused := make(chan struct{}, maxAttempts)
	b.pause = func(context.Context, time.Duration) { paused <- struct{}{} }
	b.run(removed.entry(""))
	b.ask("a")
	removed.expect("a")
	<-paused
	b.ask("b")
	next.expect("b")
	if b.stop(); len(removed.got) > 0 {
		t.Error("a webhook was tried again after it was removed")
	}
}

func TestStuckWebhookHoldsUpNothing(t *testing.T) {
	b, sound := newBench(t), newReceiver(t, nil)
	stuck := newReceiver(t, func(http.ResponseWriter, string) { <-t.Context().Done() })
	b.run(stuck.entry(""), sound.entry(""))
	for i := range maxQueued + 5 {
		b.ask(fmt.Sprint(i))
		sound.expect(fmt.Sprint(i))
		if i == 0 {
			stuck.expect("0") // while it is pending, or it would not be sent
		}
		b.save(fmt.Sprint(i), store.Denied)
	}
	if b.stop(); !strings.Contains(b.log.String(), "too many are waiting") {
		t.Errorf("the queue has no bound; log: %s", &b.log)
	}
}

func TestLogNamesNoAddress(t *testing.T) {
	b := newBench(t)
	r := newReceiver(t, func(_ http.ResponseWriter, name string) {
		if name == "a" {
			panic(http.ErrAbortHandler) // hangs up
		}
	})
	b.ask("a")
	b.ask("b")
	b.run(r.entry(""))
	r.expect(append(slices.Repeat([]string{"a"}, maxAttempts), "b")...)
	b.stop()
	if log := b.log.String(); !strings.Contains(log, "the connection failed") || strings.Contains(log, "hush") || strings.Contains(log, "127.0.0.1") {
		t.Errorf("got the log %s", log)
	}
}
