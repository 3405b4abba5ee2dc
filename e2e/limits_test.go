package e2e

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"agentboard/internal/rig"
)

var look = rig.Bash("ls")

func as(agentID string, call fields) fields {
	return rig.With(call, "agent_id", agentID, "agent_type", "general-purpose")
}

func columns(r *rig.Rig, sids ...string) string {
	cards := r.Cards()
	var got []string
	for _, sid := range sids {
		got = append(got, cards[sid].Column)
	}
	return strings.Join(got, " ")
}

func awaitColumns(r *rig.Rig, want string, sids ...string) {
	r.Until("the columns "+want, func() bool { return columns(r, sids...) == want })
}

// respond adds a model's response to a transcript.
func respond(r *rig.Rig, path, id, model string, input, output int) {
	f, err := os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	r.Must(err)
	defer f.Close()
	_, err = fmt.Fprintf(f, `{"type":"assistant","timestamp":%q,"message":{"id":%q,"model":%q,"usage":{"input_tokens":%d,"output_tokens":%d}}}`+"\n",
		time.Now().UTC().Format(time.RFC3339Nano), id, model, input, output)
	r.Must(err)
}

const euroPerThousand = `{"default": {"price_eur_per_mtok": 1000, "class": "foundational"}, "models": {
	"big": {"price_eur_per_mtok": 1000, "class": "foundational"}, "small": {"price_eur_per_mtok": 1000, "class": "local"}}}`

func TestSixtyDeletionsOfOneHitALimitOfFifty(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("policy.json", `{"rules": [{"tool": "mcp__db__*", "decision": "allow"}],
		"quotas": [{"name": "rows", "tool": "mcp__db__delete*", "window": 3600, "limit": 50, "amount_field": "count", "on_exceed": "deny"}]}`)
	verdicts := map[string]int{}
	for range 2 {
		var hooks []*rig.Hook
		for i := range 30 {
			hooks = append(hooks, r.Hook("PreToolUse", rig.With(rig.Tool("mcp__db__delete", fields{"count": 1}), "session_id", strconv.Itoa(i))))
		}
		for _, hook := range hooks {
			decision, _ := hook.Answer()
			verdicts[decision]++
		}
		r.Kill()
	}
	equal(t, "verdicts", fmt.Sprint(verdicts), "map[allow:50 deny:10]")
}

func TestQuotaCountsApprovedCallsAndNotDeniedOnes(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"approval_routing": "board"}`)
	r.Write(".agentboard/policy.json", `{"quotas": [{"name": "commands", "tool": "Bash", "window": "1h", "limit": 1, "on_exceed": "deny"}]}`)
	for _, decision := range []string{"deny", "allow"} {
		hook := r.Hook("PreToolUse", touch)
		id := r.AwaitPending(1)[0].ID
		r.Hook("PreToolUse", touch).Expect("deny", `"commands"`) // the pending one may yet run
		r.Decide(id, decision, "")
		hook.Expect(decision, "operator")
	}
	r.Hook("PreToolUse", touch).Expect("deny", `"commands"`)
}

func TestQuotaThatAsksIsNotLiftedByAGrant(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"approval_routing": "board"}`)
	r.Configure("policy.json", `{"quotas": [{"name": "commands", "tool": "Bash", "window": "1h", "limit": 1, "on_exceed": "ask"}]}`)
	first := r.Hook("PreToolUse", touch)
	id := r.AwaitPending(1)[0].ID
	second := r.Hook("PreToolUse", touch)
	r.AwaitPending(2)
	r.Post("/api/decide", fields{"req_id": id, "decision": "allow", "grant": "project"})
	first.Expect("allow", "")
	third := r.Hook("PreToolUse", touch)
	for _, request := range r.AwaitPending(2) {
		contains(t, "reason", request.Reason, `the quota "commands"`)
		r.Decide(request.ID, "allow", "")
	}
	second.Expect("allow", "approved")
	third.Expect("allow", "approved")
}

func TestUsageCountsEachResponseOnce(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("models.json", euroPerThousand)
	first, resumed := r.UserHome+"/first.jsonl", r.UserHome+"/resumed.jsonl"
	awaitUsage := func(sid, want string) {
		t.Helper()
		r.Until("the usage "+want, func() bool {
			c := r.Cards()[sid]
			return fmt.Sprint(c.Usage.Input, c.Usage.Output, " ", c.Cost.String(), " ", c.Model, " ", c.Estimated) == want
		})
	}
	r.Hook("UserPromptSubmit", fields{"prompt": "go", "transcript_path": first}).Output()
	respond(r, first, "m1", "big", 100, 1)
	awaitUsage("s", "100 1 0.101 big false")
	respond(r, first, "m1", "big", 100, 50)
	awaitUsage("s", "100 50 0.15 big false")

	r.Kill()
	respond(r, first, "m2", "big", 10, 0)
	respond(r, resumed, "m1", "big", 100, 50)
	respond(r, resumed, "m3", "unheard-of", 7, 0)
	r.Hook("UserPromptSubmit", fields{"session_id": "fork", "transcript_path": resumed}).Output()
	awaitUsage("s", "110 50 0.16 big false")
	awaitUsage("fork", "7 0 0.007 unheard-of true")

	r.Run("stop")
	equal(t, "the chain's cost", strings.Contains(r.Run("audit", "analyze", "--csv"), "model,big,0,0,0,0.16\nmodel,unheard-of,0,0,0,0.007\n"), true)
}

func TestAgentOverBudgetIsHeldUntilTheLimitIsRaised(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("models.json", euroPerThousand)
	r.Configure("policy.json", `{"quotas": [{"name": "spend", "tool": "*", "key": ["agent"], "window": "1d", "limit": 1, "amount_field": "cost_eur", "on_exceed": "deny"}]}`)
	transcript := r.UserHome + "/s.jsonl"
	call := rig.With(look, "transcript_path", transcript)
	respond(r, transcript, "m1", "big", 900, 0)
	r.Hook("PreToolUse", call).Expect("allow", "")
	respond(r, transcript, "m2", "big", 200, 0)
	r.Hook("PreToolUse", call).Expect("deny", `"spend"`) // nobody is there to raise it
	r.Hook("PreToolUse", rig.With(look, "session_id", "other")).Expect("allow", "")

	limit := r.Cards()["s"].HeldBy
	equal(t, "the card", fmt.Sprint(columns(r, "s"), " ", limit.Used, " of ", limit.Limit, " ", limit.Unit), "capped 1.1 of 1 eur")
	held := r.Hook("PreToolUse", call)
	r.Post("/api/raise", fields{"sid": "s", "by": 0.05})
	equal(t, "after too small a raise", columns(r, "s"), "capped")
	r.Post("/api/raise", fields{"sid": "s", "by": 1})
	held.Expect("allow", "")
	equal(t, "afterwards", columns(r, "s"), "working")
}

func TestWIPQueuesInOrderAndSparesTheOwnSession(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"wip_limit": 1}`)
	r.Hook("UserPromptSubmit", fields{"prompt": "go"}, rig.Interactive).Output()
	for _, id := range []string{"a", "b", "c"} {
		r.Hook("SubagentStart", as(id, fields{}), rig.Interactive).Output()
	}
	all := []string{"s", "s/a", "s/b", "s/c"}
	equal(t, "columns", columns(r, all...), "working working queued queued")
	b, c := r.Hook("PreToolUse", as("b", look)), r.Hook("PreToolUse", as("c", look))
	r.Hook("PreToolUse", look, rig.Interactive).Expect("allow", "")

	r.Kill()
	r.Hook("SubagentStop", as("a", fields{})).Output()
	b.Expect("allow", "")
	equal(t, "columns", columns(r, all...), "working done working queued")

	// A parent that waits for a child must not keep that child out.
	r.Hook("PreToolUse", as("b", rig.Tool("Agent", fields{}))).Expect("pass", "")
	c.Expect("allow", "")
	r.Hook("SubagentStart", as("d", fields{})).Output()
	equal(t, "the next", columns(r, "s/d"), "queued")
	r.Post("/api/raise", fields{"sid": "s/d", "by": 1})
	awaitColumns(r, "working", "s/d")
}

func TestWIPByCostHoldsAPIClients(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("models.json", euroPerThousand)
	r.Configure("config.json", `{"wip_limit": {"agents": 9, "cost_eur": 3, "foundational_cost_eur": 1}}`)
	event := func(name, sid, model string, tokens int) {
		r.Agent("POST", "/api/event", fields{"event": name, "session_id": sid, "model": model, "tokens": tokens})
	}
	event("SessionStart", "a", "big", 0)
	event("Usage", "a", "big", 1000)
	event("SessionStart", "b", "big", 0)
	event("SessionStart", "c", "small", 0)
	event("Usage", "c", "small", 2000)
	equal(t, "columns", columns(r, "a", "c"), "working working")
	event("SessionStart", "d", "small", 0)
	awaitColumns(r, "queued queued", "b", "d") // over the total
	event("Stop", "c", "", 0)
	awaitColumns(r, "capped working", "b", "d")

	id := r.Ask("b", "deploy", nil)
	r.Decide(id, "allow", "")
	equal(t, "an approval while it is held", r.Poll(id), "pending")
	event("Stop", "a", "", 0)
	r.Until("the approval", func() bool { return r.Poll(id) == "allow" })
}

func TestQuotaGivesBackACallRefusedAtTheHostsPrompt(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"preset": "follow"}`)
	r.Configure("policy.json", `{"quotas": [{"name": "commands", "tool": "Bash", "window": "1h", "limit": 2, "on_exceed": "deny"}]}`)
	for range 2 { // the first runs unprompted
		r.Hook("PreToolUse", touch, rig.Interactive).Expect("pass", "")
	}
	prompt := r.Hook("PermissionRequest", touch, rig.Interactive)
	r.Decide(r.AwaitPending(1)[0].ID, "deny", "")
	prompt.Expect("deny", "")
	r.Hook("PreToolUse", touch, rig.Interactive).Expect("pass", "")
	r.Hook("PreToolUse", touch, rig.Interactive).Expect("deny", `"commands"`)
}

func TestOwnSessionResumedHeadlessIsQueued(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"wip_limit": 1}`)
	r.Agent("POST", "/api/event", fields{"event": "SessionStart", "session_id": "busy"})
	for _, run := range [][2]string{{rig.Interactive, "working"}, {rig.Headless, "queued"}} {
		r.Hook("SessionStart", fields{"source": "resume"}, run[0]).Output()
		r.Hook("UserPromptSubmit", fields{"prompt": "go"}, run[0]).Output()
		equal(t, run[0], columns(r, "s"), run[1])
		r.Hook("SessionEnd", nil, run[0]).Output()
	}
}
