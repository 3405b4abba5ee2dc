package gate

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/spool"
	"agentboard/internal/store"
)

const countedPolicy = `{"rules": [{"tool": "mcp__db__purge", "decision": "deny"}, {"tool": "mcp__db__insert", "decision": "allow"}],
	"quotas": [{"name": "all", "tool": "*", "window": "1h", "limit": 100, "amount_field": "limit", "key": ["agent"]}]}`

// A hookRun is one run of the hook, for a call that takes 3 from the quota.
type hookRun struct {
	bench
	Attempt
	records spool.Dir
}

func (b bench) hookRun(ticket, tool string, seat Seat) *hookRun {
	c := call.Call{Tool: tool, Input: new(canon.Object).Set("file_path", "/notes.txt").Set("limit", canon.IntOf(3))}
	return &hookRun{b, Attempt{Agent: roster.Identity{Sid: "s"}, Call: c, Seat: seat, Ticket: ticket, Waiting: func(time.Duration) {}}, spool.Dir(b.t.TempDir())}
}

func (r *hookRun) online() *hookRun {
	_, err := r.Before(r.t.Context(), r.Attempt)
	r.must(err)
	return r
}

func (r *hookRun) again() *hookRun {
	r.Resumed = true
	return r
}

func (r *hookRun) offline() *hookRun {
	Offline(r.Attempt, r.book, r.records, "it is down")
	return r
}

func (r *hookRun) ingest() { r.must(r.Ingest(r.t.Context(), r.records)) }

func (b bench) expectCounted(want quota.Amount) {
	b.t.Helper()
	result, _, err := b.Account(quota.Use{Tool: "Read", Ctx: dimensions(&store.Agent{Sid: "s"})}, Check)
	if b.must(err); result.Hits[0].Current != want*quota.One {
		b.t.Errorf("the quota has counted %s, want %d", result.Hits[0].Current, want)
	}
}

func (b bench) expectLogged(want string) {
	b.t.Helper()
	var story []string
	for line, err := range b.store.Read().Chain(0) {
		var e struct{ Event, Decision, Sid string }
		b.must(err)
		if b.must(json.Unmarshal(line, &e)); e.Sid == "s" {
			story = append(story, e.Event+" "+e.Decision)
		}
	}
	if got := strings.Join(story, ", "); got != want {
		b.t.Errorf("the log has %q, want %q", got, want)
	}
}

func TestACallIsLoggedAndCountedOnceHoweverItWasAnswered(t *testing.T) {
	const insert, purge, drop = "mcp__db__insert", "mcp__db__purge", "mcp__db__drop"
	offline := func(r *hookRun) { r.offline().ingest() }
	reconnected := func(r *hookRun) { r.online().again().online() }
	lostThenOffline := func(r *hookRun) { offline(r.online().again()) }
	for name, c := range map[string]struct {
		tool    string
		seat    Seat
		story   func(*hookRun)
		logged  string
		counted quota.Amount
	}{
		"a read offline":             {"Read", Main, offline, "call pass", 3},
		"an ask at the prompt":       {insert, Main, offline, "call ask", 3},
		"an ask with no prompt":      {insert, Headless, offline, "call ask", 0},
		"an ask of another host":     {insert, Promptless, offline, "call deny", 0},
		"a denial offline":           {purge, Main, offline, "call deny", 0},
		"ingested after its window":  {"Read", Main, func(r *hookRun) { r.offline(); time.Sleep(2 * time.Hour); r.ingest() }, "call pass", 0},
		"a lost allow":               {insert, Main, reconnected, "call allow", 3},
		"a lost denial":              {purge, Main, reconnected, "call deny", 0},
		"a lost read, then offline":  {"Read", Main, lostThenOffline, "call pass", 3},
		"a lost allow, then offline": {insert, Main, lostThenOffline, "call allow, outcome ask", 3},
		"a lost ask, then offline":   {drop, Main, lostThenOffline, "call ask", 3},
		"a second call, lost before its record": {insert, Main, func(r *hookRun) {
			r.online().Ticket = "second"
			r.again().online()
		}, "call allow, call allow", 6},
		"a lost allow, then a halt": {insert, Main, func(r *hookRun) {
			r.online().must(r.Halt(true, "operator"))
			r.again().online()
		}, "call allow, call deny", 3},
		"a crash before its file is deleted": {"Read", Main, func(r *hookRun) {
			r.offline()
			r.must(os.WriteFile(string(r.records)+"/~.json", nil, 0o600)) // a failure leaves the names unforgotten, as a crash does
			kept := r.t.TempDir()
			r.must(os.CopyFS(kept, os.DirFS(string(r.records))))
			for _, dir := range []spool.Dir{r.records, spool.Dir(kept)} {
				if r.Ingest(r.t.Context(), dir) == nil {
					r.t.Error("the damaged file was not reported")
				}
			}
		}, "call pass", 3},
	} {
		t.Run(name, func(t *testing.T) {
			onBench(t, func(b bench) {
				b.configure("policy.json", countedPolicy)
				c.story(b.hookRun("first", c.tool, c.seat))
				b.expectLogged(c.logged)
				b.expectCounted(c.counted)
			})
		})
	}
}

func TestAnIngestThatIsStoppedLeavesTheRest(t *testing.T) {
	onBench(t, func(b bench) {
		r := b.hookRun("first", "Read", Main).offline()
		stopped, stop := context.WithCancel(b.t.Context())
		if stop(); r.Ingest(stopped, r.records) == nil {
			t.Error("it claims to have finished")
		}
		b.expectLogged("")
		r.ingest()
		b.expectLogged("call pass")
	})
}

func TestAShadowRatingIsNotTakenForTheLostAnswer(t *testing.T) {
	onBench(t, func(b bench) {
		b.assessing(`{"mode": "shadow"}`, call.Allow)
		b.configure("policy.json", `{"quotas": [{"name": "one", "tool": "Bash", "window": "1h", "limit": 1, "on_exceed": "deny"}]}`)
		b.expectAnswer(attemptAt("make", "1"), call.Pass)
		second := attemptAt("make", "2")
		b.expectAnswer(second, call.Deny)
		time.Sleep(2 * time.Second) // for the rating
		second.Resumed = true
		b.expectAnswer(second, call.Deny)
	})
}

func (b bench) postedShares() (shares []Share) {
	parcels, err := b.store.Read().Parcels(10)
	b.must(err)
	for _, p := range parcels {
		var s Share
		b.must(json.Unmarshal([]byte(p.Body), &s))
		shares = append(shares, s)
	}
	return shares
}

func TestAReadWithNoBrokerIsSharedLater(t *testing.T) {
	onBench(t, func(b bench) {
		b.join()
		b.hookRun("counted", "Read", Main).offline().ingest()
		b.hookRun("not counted", "Grep", Main).offline().ingest()
		if shares := b.postedShares(); len(shares) != 1 || shares[0].Draws[0].Amount != 3*quota.One {
			t.Errorf("got %+v, want the read's share of 3", shares)
		}
	})
}

func TestAShareThatADyingBrokerDrewIsReplaced(t *testing.T) {
	for name, goOn := range map[string]func(*hookRun){"online": func(r *hookRun) { r.online() }, "offline": func(r *hookRun) { r.offline().ingest() }} {
		onBench(t, func(b bench) {
			server, r := b.join(), b.hookRun("first", "Read", Main)
			b.draw(t.Context(), b.hear(r.Attempt))
			goOn(r.again())
			for _, s := range b.postedShares() {
				server[s.Key] = s
			}
			if len(server) != 1 {
				t.Errorf("%s: one call has %d shares", name, len(server))
			}
		})
	}
}
