package e2e

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"agentboard/internal/apiclient"
	"agentboard/internal/ledger"
	"agentboard/internal/rig"
	"agentboard/internal/server"
)

const (
	kills, killSeed = 200, 1
	scarceLimit     = 150

	plentiful, scarce, approved = "mcp__db__insert", "mcp__db__delete", "mcp__db__drop"
	// unanswered is a hook's ask, which it gives once it has followed too many brokers.
	unanswered = "ask"
)

var stormPolicy = fmt.Sprintf(`{"rules": [{"tool": %[1]q, "decision": "allow"}, {"tool": %[2]q, "decision": "allow"}], "quotas": [
	{"name": "plentiful", "tool": %[1]q, "window": "1h", "limit": 1000000}, {"name": "approved", "tool": %[3]q, "window": "1h", "limit": 1000000},
	{"name": "scarce", "tool": %[2]q, "window": "1h", "limit": %[4]d, "on_exceed": "deny"}]}`, plentiful, scarce, approved, scarceLimit)

// A storm is callers and an operator who carry on while their broker is killed. It keeps what they were told.
type storm struct {
	*rig.Rig
	t    *testing.T
	keys atomic.Int64

	mu      sync.Mutex
	told    map[stormCall][]string
	decided map[string]string    // by request
	used    map[string]time.Time // when a poller read its approval
}

type stormCall struct{ session, tool string }

// persist repeats a request until a broker has answered it.
func (s *storm) persist(request func(context.Context, *apiclient.Client) error) {
	var err error
	s.Until("an answer", func() bool {
		err = request(s.t.Context(), apiclient.Local(s.Home, ""))
		_, refused := errors.AsType[*apiclient.Refusal](err)
		return err == nil || refused
	})
	s.Must(err)
}

func (c stormCall) body() fields {
	return rig.With(rig.Tool(c.tool, fields{"table": "t"}), "session_id", c.session)
}

func (s *storm) byHook(c stormCall) string {
	decision, _ := s.Hook("PreToolUse", c.body(), rig.Headless).Answer()
	return decision
}

func (s *storm) byQuery(c stormCall) string {
	body, reply := rig.With(c.body(), "idempotency_key", fmt.Sprint(s.keys.Add(1)), "wait", true), struct{ Decision string }{}
	s.persist(func(ctx context.Context, api *apiclient.Client) error {
		return api.Patient().Post(ctx, "/api/v1/gate", body, &reply)
	})
	return reply.Decision
}

func (s *storm) byPolling(c stormCall) (status string) {
	var request server.Request
	s.persist(func(ctx context.Context, api *apiclient.Client) error {
		return api.Post(ctx, "/api/request", c.body(), &request)
	})
	s.Until("a decision", func() bool { status = s.poll(request.ID); return status != "pending" })
	if status == "allow" {
		s.note(func() { s.used[request.ID] = time.Now() })
	}
	return status
}

func (s *storm) poll(id string) string {
	var reply struct{ Status string }
	s.persist(func(ctx context.Context, api *apiclient.Client) error {
		return api.Get(ctx, "/api/decision?req_id="+id, &reply)
	})
	return reply.Status
}

func (s *storm) note(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

// put makes a call twice, so that an approval that served again would show.
func (s *storm) put(c stormCall, door func(stormCall) string) {
	for range 2 {
		answer := door(c)
		s.note(func() { s.told[c] = append(s.told[c], answer) })
	}
}

// decide answers what is pending, and returns whether there was nothing.
func (s *storm) decide(random *rand.Rand) bool {
	var list struct{ Requests []server.Request }
	err := s.Operator().Get(s.t.Context(), "/api/requests", &list)
	for _, request := range list.Requests {
		word := []string{"allow", "deny"}[random.IntN(2)]
		if s.Operator().Post(s.t.Context(), "/api/decide", fields{"req_id": request.ID, "decision": word}, nil) == nil {
			s.note(func() { s.decided[request.ID] = word })
		}
	}
	return err == nil && len(list.Requests) == 0
}

// rage kills each broker a random while after its first answer. The hooks start the next.
func (s *storm) rage() {
	calm, end := context.WithCancel(s.t.Context())
	var callers, operator sync.WaitGroup
	var done atomic.Bool
	defer func() { end(); callers.Wait(); done.Store(true); operator.Wait() }()

	all := []string{plentiful, plentiful, scarce, approved}
	for n, caller := range []struct {
		door  func(stormCall) string
		tools []string
	}{{s.byHook, all}, {s.byHook, all}, {s.byQuery, all}, {s.byQuery, all}, {s.byPolling, []string{"deploy"}}} {
		callers.Go(func() {
			for i, random := 0, rand.New(rand.NewPCG(killSeed, uint64(n))); calm.Err() == nil; i++ {
				s.put(stormCall{fmt.Sprint(n, "-", i), caller.tools[random.IntN(len(caller.tools))]}, caller.door)
			}
		})
	}
	operator.Go(func() {
		for random := rand.New(rand.NewPCG(killSeed, 100)); !s.decide(random) || !done.Load(); {
			time.Sleep(2 * time.Millisecond)
		}
	})
	random, last := rand.New(rand.NewPCG(killSeed, 101)), 0
	awaitNext := func() {
		s.Until("another broker", func() bool {
			status, err := s.Status()
			if err != nil || status.Pid == last {
				return false
			}
			last = status.Pid
			return true
		})
	}
	for range kills {
		awaitNext()
		time.Sleep(time.Duration(random.Int64N(int64(30 * time.Millisecond))))
		s.Must(syscall.Kill(last, syscall.SIGKILL))
	}
	awaitNext()
}

// counted returns what a tool's quota has counted.
func counted(r *rig.Rig, tool string) int {
	reply := r.Agent("POST", "/api/account", fields{"tool_name": tool, "mode": "check"})
	return int(reply["hits"].([]any)[0].(fields)["current"].(float64))
}

func TestKillsAtRandomPointsLoseNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("config.json", `{"approval_routing": "board"}`)
	r.Configure("policy.json", stormPolicy)
	r.Serve()
	s := &storm{Rig: r, t: t, told: map[stormCall][]string{}, decided: map[string]string{}, used: map[string]time.Time{}}
	s.rage()
	for i := 0; counted(r, scarce) < scarceLimit && i < scarceLimit; i++ { // on a slow machine
		s.put(stormCall{fmt.Sprint("late-", i), scarce}, s.byQuery)
	}
	s.put(stormCall{"too late", scarce}, s.byHook)

	type verdict struct{ session, word string }
	logged, decisions := map[verdict]int{}, map[string]string{}
	for _, e := range r.Chain() { // which verifies
		if e.Event == "decision" {
			equal(t, "an earlier decision on "+e.Request, decisions[e.Request], "")
			decisions[e.Request] = e.Decision
		}
		logged[verdict{e.Sid, e.Decision}]++
	}
	for request, word := range s.decided {
		equal(t, "the decision in the log on "+request, decisions[request], word)
	}
	type outcome struct{ tool, word string }
	total := map[outcome]int{}
	for c, answers := range s.told {
		for _, word := range answers {
			total[outcome{c.tool, word}]++
			if logged[verdict{c.session, word}]--; word != "expired" && logged[verdict{c.session, word}] < 0 {
				t.Errorf("%v was told %v, and the log has too few of %s", c, answers, word)
			}
		}
	}
	for _, tool := range []string{plentiful, scarce, approved} {
		allowed, lost := total[outcome{tool, "allow"}], total[outcome{tool, unanswered}]
		if used := counted(r, tool); allowed == 0 || used < allowed || used > allowed+lost {
			t.Errorf("%s: its quota has counted %d, but %d were allowed and %d left unanswered", tool, used, allowed, lost)
		}
	}
	equal(t, "calls under the quota that ran out", counted(r, scarce), scarceLimit)
	for request, at := range s.used {
		if time.Since(at) > 6*time.Second { // a client whose reply was lost has five
			equal(t, "an approval that is read again", s.poll(request), "expired")
		}
	}
	t.Logf("%d kills, %d decisions of the operator, and these answers: %v", kills, len(s.decided), total)
}

// killStarting starts a broker, and kills it a while after it has made or changed a file of its home.
func killStarting(r *rig.Rig, file string, after time.Duration) {
	path := filepath.Join(string(r.Home), file)
	before, _ := os.Stat(path)
	cmd := r.Command("serve")
	r.Must(cmd.Start())
	defer func() { _, _ = cmd.Process.Kill(), cmd.Wait() }()
	// A start takes a few milliseconds, so the rig's polls would miss most of it.
	for start := time.Now(); ; time.Sleep(50 * time.Microsecond) {
		if now, err := os.Stat(path); err == nil && (before == nil || !now.ModTime().Equal(before.ModTime())) {
			break
		} else if time.Since(start) > rig.Patience {
			r.Must(fmt.Errorf("the broker has not written %s", file))
		}
	}
	time.Sleep(after)
}

func TestKillsDuringAStartLoseNothing(t *testing.T) {
	t.Parallel()
	// Each of these files begins a step of the first start, which takes about so long.
	for n, step := range []struct {
		file   string
		length time.Duration
	}{
		{"broker.lock", time.Millisecond}, {"agentboard.db", 3 * time.Millisecond}, {"agentboard.db-wal", time.Millisecond},
		{"agentboard.db-wal", 20 * time.Millisecond}, {"hook.sock", time.Millisecond}, {"audit", time.Millisecond},
		{"audit/checkpoint", time.Millisecond}, {"audit/signing.key", time.Millisecond},
	} {
		t.Run(step.file, func(t *testing.T) {
			r, random := rig.New(t), rand.New(rand.NewPCG(killSeed, uint64(n)))
			within := func(length time.Duration) time.Duration { return time.Duration(random.Int64N(int64(length))) }
			r.Configure("policy.json", stormPolicy)
			killStarting(r, step.file, within(step.length))
			firstKey, _ := ledger.PublicKey(r.Home) // if it got so far

			r.Hook("PreToolUse", stormCall{"first", scarce}.body()).Expect("allow", "") // which starts the next
			r.Kill()
			for range 2 {
				killStarting(r, "agentboard.db-shm", within(10*time.Millisecond)) // as it recovers from the kill before
			}
			r.Serve()
			equal(t, "the quota's count", counted(r, scarce), 1)
			r.Run("audit", "checkpoint")
			contains(t, "the log", r.Story(), "allow policy") // which verifies
			contains(t, "the log's key", r.Run("audit", "key"), firstKey)
		})
	}
}

func TestASlowSpoolDoesNotHoldUpTheStart(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("spool/1.json", `{"event": "call", "decision": "pass", "source": "preset", "sid": "away", "tool": "Read"}`)
	slow := filepath.Join(r.Home.Spool(), "0.json") // it cannot be read until the test writes it
	r.Must(syscall.Mkfifo(slow, 0o600))
	r.Serve()
	r.Hook("PreToolUse", rig.Bash("ls")).Expect("allow", "")
	r.Must(os.WriteFile(slow, nil, 0o600))
	r.Until("the record behind it is in the log", func() bool { return strings.Contains(r.Run("audit", "export"), `"away"`) })
}
