//go:build e2e

package e2e

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/pgtest"
	"agentboard/internal/rig"
	"agentboard/internal/server"
)

// The tests of the store, and of what is built on it, choose their database by a variable.
func TestPackagesPassOnPostgreSQL(t *testing.T) {
	t.Parallel()
	cmd := exec.Command("go", "test", "-count=1", "../internal/store", "../internal/task", "../internal/host", "../internal/notify")
	cmd.Env = append(os.Environ(), pgtest.Variable+"="+pgtest.Start(t).URL)
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

// A company is two replicas on one PostgreSQL, and three joined machines.
type company struct {
	*rig.Team
	t        *testing.T
	database *pgtest.Cluster
	members  []*rig.Member
	ann, bob *apiclient.Client // at the first replica, and at the second
}

func startCompany(t *testing.T) *company {
	c := &company{t: t, database: pgtest.Start(t)}
	c.Team = rig.StartTeam(t, c.database.URL, 2, map[string]string{"policy.json": teamPolicy, "config.json": `{"team": {"grace_seconds": 120}}`})
	for i := range 3 {
		c.members = append(c.members, c.Join(fmt.Sprint("laptop-", i)))
		c.members[i].Configure("policy.json", allowAll)
	}
	c.ann, c.bob = c.As(0, c.Token("ann", "operator")), c.As(1, c.Token("bob", "operator"))
	return c
}

// verify checks every chain, and that none has two answers to one request.
func (c *company) verify() {
	c.t.Helper()
	logs := slices.Clone(c.Replicas)
	for _, m := range c.members {
		awaitDelivery(c.t, c.Replicas[1], m)
		logs = append(logs, m.Rig)
	}
	for _, r := range logs {
		r.Run("audit", "checkpoint")
		answers := map[string]int{}
		for _, e := range r.Chain() {
			if e.Event == "decision" {
				if answers[e.Request]++; answers[e.Request] > 1 {
					c.t.Errorf("%s was answered twice", e.Request)
				}
			}
		}
	}
}

// insist puts a call to a broker as a client does, again under the same key for as long as that fails.
func insist(t *testing.T, via func() *apiclient.Client, key, tool string) string {
	var reply struct{ Decision string }
	call := rig.Fields{"session_id": "client", "idempotency_key": key, "tool_name": tool, "tool_input": rig.Fields{"n": key}, "wait": 5}
	for t.Context().Err() == nil && (via().Post(t.Context(), "/api/v1/gate", call, &reply) != nil || reply.Decision == "ask") {
		time.Sleep(20 * time.Millisecond)
	}
	return reply.Decision
}

func TestReplicasSettleEachRequestOnce(t *testing.T) {
	t.Parallel()
	c := startCompany(t)
	client := c.Token("service", "agent")

	answer := make(chan string)
	go func() { answer <- insist(t, func() *apiclient.Client { return c.As(0, client) }, "first", "deploy") }()
	decideAs(t, c.bob, c.Replicas[1].AwaitPending(1)[0].ID, "allow")
	if got := <-answer; got != "allow" {
		t.Errorf("opened through one replica and approved through the other, it got %s", got)
	}

	for range 10 {
		var hooks []*rig.Hook
		for _, m := range c.members {
			hooks = append(hooks, push(m, rig.Interactive))
		}
		for _, asked := range c.Replicas[0].AwaitPending(len(hooks)) {
			var race sync.WaitGroup
			won := make(chan string, 4)
			for i, who := range []*apiclient.Client{c.ann, c.bob, c.bob, c.ann} {
				race.Go(func() {
					decision := []string{"allow", "deny"}[i%2]
					if status, _ := decideAs(t, who, asked.ID, decision); status == http.StatusOK {
						won <- decision
					}
				})
			}
			if race.Wait(); len(won) != 1 {
				t.Fatalf("%d of four racing decisions were taken", len(won))
			}
			hooks[slices.IndexFunc(c.members, func(m *rig.Member) bool { return m.Name == asked.Machine })].Expect(<-won, "")
		}
	}

	// What one replica keeps in memory, the other follows at once.
	c.Replicas[0].Run("halt")
	if got := insist(t, func() *apiclient.Client { return c.As(1, client) }, "second", "deploy"); got != "deny" {
		t.Errorf("after a halt through the other replica, a call got %s", got)
	}
	c.verify()
}

func TestReplicasHoldMachinesToOneSetOfRules(t *testing.T) {
	t.Parallel()
	database := pgtest.Start(t)
	team := rig.StartTeam(t, database.URL, 2, map[string]string{"policy.json": allowAll, "config.json": `{}`})
	first, second := team.Replicas[0], team.Replicas[1]
	mentions(t, "a replica with no files", failing(t, rig.New(t), []string{"AGENT_BOARD_DATABASE_URL=" + database.URL}, "serve"), "policy.json, which this home lacks", "copy the team's files")

	// The second is left behind, also over a restart, and is then the only one.
	first.Configure("policy.json", strings.Replace(teamPolicy, `"limit": 20`, `"limit": 1`, 1))
	first.Configure("config.json", twoApprovers)
	equal(t, "the first's problems", len(first.Broker().Problems), 0)
	first.Run("stop")
	second.Run("stop")
	team.Serve(1)
	mentions(t, "status", second.Run("status"), "differs from the team's rules in force, in config.json, policy.json")
	awaitFinding(t, second, "team", "failure", "differs", "give every replica the same files")

	team.Replicas = []*rig.Rig{second}
	m := team.Join("laptop")
	m.Configure("policy.json", allowAll)
	m.Hook("PreToolUse", rig.Bash("terraform destroy")).Expect("deny", "the team's policy")
	m.Hook("PreToolUse", rig.Tool("send_mail", rig.Fields{})).Expect("allow", "")
	m.Hook("PreToolUse", rig.Tool("send_mail", rig.Fields{})).Expect("deny", "for the team")
	hook := m.Hook("PreToolUse", rig.Bash("git reset --hard"), rig.Interactive)
	id := second.AwaitPending(1)[0].ID
	_, reply := decideAs(t, team.As(0, team.Token("ann", "operator")), id, "allow")
	equal(t, "the first approval awaits a second", reply["awaits_second"], true)
	second.Decide(id, "deny", "")
	hook.Expect("deny", "")

	for _, name := range []string{"policy.json", "config.json"} {
		second.Configure(name, read(t, filepath.Join(string(first.Home), name)))
	}
	equal(t, "problems, with the same files", len(second.Broker().Problems), 0)
}

func TestSharedQuotaIsNeverExceeded(t *testing.T) {
	t.Parallel()
	c := startCompany(t)
	c.Configure("policy.json", strings.Replace(teamPolicy, `"rules": [`, `"rules": [{"tool": "send_mail", "decision": "allow"},`, 1))
	client := c.Token("service", "agent")
	doors := []*apiclient.Client{c.As(0, client), c.As(1, client)}
	var mu sync.Mutex
	random := rand.New(rand.NewPCG(1, 2))
	for _, m := range c.members {
		doors = append(doors, apiclient.Local(m.Home, ""))
		m.LoseReply.Store(new(func(string) bool { mu.Lock(); defer mu.Unlock(); return random.IntN(5) == 0 }))
	}

	var calls sync.WaitGroup
	var allowed atomic.Int32
	for i := range 100 {
		calls.Go(func() {
			if insist(t, func() *apiclient.Client { return doors[i%len(doors)] }, fmt.Sprint(i), "send_mail") == "allow" {
				allowed.Add(1)
			}
		})
	}
	if calls.Wait(); allowed.Load() != 20 {
		t.Errorf("%d of 100 calls went ahead, under a quota of 20", allowed.Load())
	}
	c.verify()
}

func TestFaultsLoseNothing(t *testing.T) {
	t.Parallel()
	c := startCompany(t)
	client := c.Token("service", "agent")
	var turn, mailed atomic.Int64
	either := func() *apiclient.Client { return c.As(int(turn.Add(1)%2), client) }

	// Two machines use the quota of 20 all along: 50 calls, in and between the faults.
	var mails sync.WaitGroup
	mail := func() {
		for i := range 5 {
			hook := c.members[i%2*2].Hook("PreToolUse", rig.Tool("send_mail", rig.Fields{}), rig.Interactive)
			mails.Go(func() {
				if decision, _ := hook.Answer(); decision == "allow" {
					mailed.Add(1)
				}
			})
		}
	}
	down := func(members ...*rig.Member) {
		for _, m := range members {
			awaitLink(m, false)
		}
	}

	for name, fault := range map[string]struct{ start, end func() }{
		"a replica is killed":   {c.Replicas[0].Kill, func() { c.Serve(0) }},
		"the other is killed":   {c.Replicas[1].Kill, func() { c.Serve(1) }},
		"PostgreSQL crashes":    {c.database.Crash, func() { down(c.members...); c.database.Resume() }},
		"a link is cut":         {func() { c.members[0].Cut(true) }, func() { down(c.members[0]); c.members[0].Cut(false) }},
		"a machine's is killed": {c.members[1].Kill, func() {}},
	} {
		t.Log(name)
		ask := func(when string) (hooks []*rig.Hook) {
			for _, m := range c.members {
				hooks = append(hooks, m.Hook("PreToolUse", rig.Bash("git push origin "+when), rig.Interactive))
				m.Hook("PreToolUse", rig.With(rig.Bash("ls"), "session_id", name+when)).Expect("allow", "")
			}
			return hooks
		}
		answer := make(chan string)
		go func() { answer <- insist(t, either, name, "deploy") }()
		hooks := ask("before")
		pending := c.Replicas[0].AwaitPending(4)
		// An approval is acknowledged, and not delivered before the fault.
		for _, m := range c.members {
			m.LoseReply.Store(new(func(path string) bool { return path == "/api/team/orders" }))
		}
		decideAs(t, c.ann, pending[slices.IndexFunc(pending, func(r server.Request) bool { return r.Machine != "" })].ID, "allow")

		mail()
		fault.start()
		for _, m := range c.members {
			m.LoseReply.Store(nil)
		}
		mail()
		hooks = append(hooks, ask("during")...)
		fault.end()

		for _, asked := range c.Replicas[1].AwaitPending(6) {
			c.Replicas[0].Until("an approval to be taken", func() bool {
				status, _ := decideAs(t, c.ann, asked.ID, "allow")
				return status == http.StatusOK
			})
		}
		for _, hook := range hooks {
			hook.Expect("allow", "approved")
		}
		if got := <-answer; got != "allow" {
			t.Errorf("%s: the server's own client got %s", name, got)
		}
		mails.Wait()
	}
	c.verify()
	// What was counted for a call that a fault then refused has been given back.
	for range 20 - mailed.Load() {
		c.members[2].Hook("PreToolUse", rig.Tool("send_mail", rig.Fields{})).Expect("allow", "")
	}
	c.members[2].Hook("PreToolUse", rig.Tool("send_mail", rig.Fields{})).Expect("deny", "for the team")
	if mailed.Load() > 20 {
		t.Errorf("%d calls went ahead, under a quota of 20", mailed.Load())
	}
	var state struct{ Stats struct{ Spawned int } }
	if c.Replicas[0].Get("/api/state", &state); state.Stats.Spawned != 1+3*(1+5*2) {
		t.Errorf("the server has %d cards, want %d", state.Stats.Spawned, 1+3*(1+5*2))
	}
}

func TestHomeMovesToPostgreSQL(t *testing.T) {
	t.Parallel()
	database, r := pgtest.Start(t), rig.New(t)
	r.Configure("policy.json", teamPolicy)
	r.InitRepository()
	r.Serve()
	r.AddTask("Kept \x00 whole", backlog.Patch{})
	mail := rig.Fields{"tool_name": "send_mail"}
	for range 20 {
		r.Agent("POST", "/api/account", mail)
	}
	id := r.Ask("client", "deploy", rig.Fields{"to": "production"})
	tasks := r.Run("task", "list", "--json")
	r.Run("stop")
	log := r.Run("audit", "export")

	r.Env = append(r.Env, "AGENT_BOARD_DATABASE_URL="+strings.Replace(database.URL, "@", ":hunter2@", 1))
	if output, _ := r.Command("serve").CombinedOutput(); !strings.Contains(string(output), "agentboard database copy") {
		t.Errorf("serving an empty database in place of the home's gave: %s", output)
	}
	r.Run("database", "copy")
	if pointer := read(t, r.Home.Database()+".url"); strings.Contains(pointer, "hunter2") {
		t.Error("the password was written down")
	}
	second := rig.New(t)
	second.Configure("policy.json", teamPolicy)
	second.Serve("AGENT_BOARD_DATABASE_URL=" + database.URL)
	second.Decide(id, "allow", "")
	r.Serve()
	if r.Poll(id) != "allow" || r.Agent("POST", "/api/account", mail)["decision"] != "deny" || r.Run("task", "list", "--json") != tasks {
		t.Error("a request, a quota's count or a task did not come along")
	}
	if second.Chain(); !strings.HasPrefix(second.Run("audit", "export"), log) || second.Run("audit", "key") != r.Run("audit", "key") {
		t.Error("the log does not go on from the old one, under its key")
	}

	other := rig.Start(t)
	other.Run("stop")
	other.Env = append(other.Env, "AGENT_BOARD_DATABASE_URL="+database.URL)
	if output, _ := other.Command("database", "copy").CombinedOutput(); !strings.Contains(string(output), "in use already") {
		t.Errorf("copying into a database that is in use gave: %s", output)
	}
}
