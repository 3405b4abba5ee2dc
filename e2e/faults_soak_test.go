package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"agentboard/internal/rig"
)

// A soak is sessions that come, do a bit of everything, and go.
type soak struct {
	*rig.Rig
	tb       testing.TB
	sessions atomic.Int64
}

func startSoak(tb testing.TB) *soak {
	r := rig.New(tb)
	r.Configure("config.json", `{"approval_routing": "board", "gate_timeout_seconds": 60}`)
	r.Configure("policy.json", `{"rules": [{"command": "git push", "decision": "deny"}, {"command": "cat .env", "decision": "allow"},
		{"tool": "mcp__db__*", "decision": "allow"}], "quotas": [{"name": "q", "tool": "mcp__db__*", "key": ["agent"], "window": 60, "limit": 100}]}`)
	r.Serve()
	return &soak{Rig: r, tb: tb}
}

func (s *soak) session() {
	number := s.sessions.Add(1)
	name := fmt.Sprint("s", number)
	transcript := s.UserHome + "/" + name + ".jsonl"
	respond(s.Rig, transcript, name, "big", 100, 10)
	tell := func(event string, input fields) rig.Caller {
		caller, err := s.Tell(event, name, rig.With(input, "transcript_path", transcript))
		s.Must(err)
		return caller
	}
	hear := func(caller rig.Caller, want string) {
		answer, err := caller.Answer()
		s.Must(err)
		contains(s.tb, "the answer to "+name, answer, want)
	}
	decide := func(word string) {
		for _, request := range s.Pending() {
			if request.Sid == name {
				s.Decide(request.ID, word, "")
			}
		}
	}

	board, closeBoard := context.WithCancel(s.tb.Context())
	var open sync.WaitGroup
	defer open.Wait()
	defer closeBoard()
	if number%5 == 0 {
		open.Go(func() { _ = s.Operator().Follow(board, "/api/events", func(string, []byte) error { return nil }) })
		open.Go(func() { _ = s.Operator().Listen(board, "/events", func([]byte) error { return nil }) })
	}

	hear(tell("SessionStart", fields{}), "")
	hear(tell("UserPromptSubmit", fields{"prompt": "tidy up"}), "")
	for _, call := range []fields{look, rig.Tool("mcp__db__read", fields{}), as("helper", look), rig.Bash("cat .env")} {
		hear(tell("PreToolUse", call), `"allow"`)
		hear(tell("PostToolUse", call), "")
	}
	hear(tell("SubagentStop", as("helper", fields{})), "")
	hear(tell("PreToolUse", rig.Bash("git push")), `"deny"`)
	for _, word := range []string{"allow", "deny"} {
		caller := tell("PreToolUse", touch)
		s.Must(caller.AwaitWaiting())
		decide(word)
		hear(caller, `"`+word+`"`)
	}
	impatient := tell("PreToolUse", touch)
	s.Must(errors.Join(impatient.AwaitWaiting(), impatient.Close()))
	hear(tell("Stop", fields{}), "")
	hear(tell("SessionEnd", fields{}), "")
	s.Must(os.Remove(transcript))

	client := name + " client"
	reply := s.Agent("POST", "/api/v1/gate", fields{"session_id": client, "tool_name": "mcp__db__read", "definition": fields{"source": name, "hash": "h"}})
	equal(s.tb, "a client's call", reply["decision"], any("allow"))
	request := s.Ask(client, "deploy", nil)
	s.Decide(request, "allow", "")
	equal(s.tb, "a polled approval", s.Poll(request), "allow")
	s.Agent("POST", "/api/event", fields{"session_id": client, "event": "Stop"})
}

// run keeps four sessions going while more says so.
func (s *soak) run(more func() bool) {
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			for more() && !s.tb.Failed() {
				s.session()
			}
		})
	}
	all.Wait()
}

// A holding is what a broker holds on to.
type holding struct {
	rig.Vitals
	Goroutines, HeapMB float64
}

func (s *soak) holding() holding {
	_, page := s.Send("GET", "/metrics", nil, "X-Operator-Token", rig.Token)
	gauge := func(name string) float64 {
		value, err := strconv.ParseFloat(regexp.MustCompile(`(?m)^agentboard_` + name + ` (.*)`).FindStringSubmatch(page)[1], 64)
		s.Must(err)
		return value
	}
	return holding{s.Vitals(s.Broker().Pid), gauge("goroutines"), gauge("heap_bytes") / 1e6}
}

// settle waits until the broker holds no more than before, but for what its pools may keep.
func (s *soak) settle(before holding) (now holding) {
	const pooled = 8
	if !s.Within(func() bool {
		now = s.holding()
		return now.Goroutines <= before.Goroutines+pooled && now.Descriptors <= before.Descriptors+pooled
	}) {
		s.tb.Errorf("after %d sessions the broker holds %+v, and before it held %+v", s.sessions.Load(), now, before)
	}
	return now
}

func TestSessionsLeaveNothingBehind(t *testing.T) {
	t.Parallel()
	s := startSoak(t)
	s.session()
	before := s.holding()
	s.run(func() bool { return s.sessions.Load() < 100 })
	s.settle(before)
	equal(t, "agents at work", s.Broker().Working, 0)
}

// BenchmarkSoak runs for as long as -benchtime says, in seconds or minutes, and compares the broker
// after the first quarter with the broker at the end.
func BenchmarkSoak(b *testing.B) {
	length := 30 * time.Second
	if asked, err := time.ParseDuration(flag.Lookup("test.benchtime").Value.String()); err == nil {
		length = max(length, asked)
	}
	s := startSoak(b)
	s.session()
	fresh := s.holding()
	var quarters [4]holding
	for i := range quarters {
		end := time.Now().Add(length / 4)
		s.run(func() bool { return time.Now().Before(end) })
		quarters[i] = s.settle(fresh)
		b.Logf("after %d sessions: %+v", s.sessions.Load(), quarters[i])
	}
	first, last := quarters[0], quarters[3]
	b.ReportMetric(float64(s.sessions.Load()), "sessions")
	b.ReportMetric(last.ResidentMB, "resident-MB")
	b.ReportMetric(last.ResidentMB-first.ResidentMB, "more-resident-MB")
	b.ReportMetric(last.HeapMB-first.HeapMB, "more-heap-MB")
	b.ReportMetric(last.Goroutines-first.Goroutines, "more-goroutines")
	b.ReportMetric(float64(last.Descriptors-first.Descriptors), "more-descriptors")
}
