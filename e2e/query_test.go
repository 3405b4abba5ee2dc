package e2e

import (
	"net/http"
	"strings"
	"sync"
	"testing"

	"agentboard/internal/rig"
)

func query(r *rig.Rig, tool, key string, more ...any) fields {
	body := fields{"session_id": "w", "tool_name": tool, "tool_input": fields{"n": 1}, "idempotency_key": key}
	return r.Agent("POST", "/api/v1/gate", rig.With(body, more...))
}

func startWithPolicy(t *testing.T, policy string) *rig.Rig {
	t.Parallel()
	r := rig.New(t)
	r.Configure("policy.json", policy)
	r.Serve()
	return r
}

const queryPolicy = `{
	"rules": [{"tool": "look", "decision": "allow"}, {"tool": "drop", "decision": "deny", "reason": "Archive it."}],
	"quotas": [{"name": "calls", "tool": "[lp][oa]*", "window": "1h", "limit": 2, "on_exceed": "deny"},
		{"name": "spend", "tool": "*", "window": "1h", "limit": 1, "amount_field": "cost_eur", "on_exceed": "deny"}]}`

func TestQueryCountsARetryOnce(t *testing.T) {
	r := startWithPolicy(t, queryPolicy)
	var retries sync.WaitGroup
	for range 10 {
		retries.Go(func() { equal(t, "a retry", query(r, "look", "a")["decision"], any("allow")) })
	}
	retries.Wait()
	equal(t, "a second call", query(r, "look", "b")["decision"], any("allow"))
	contains(t, "a third", query(r, "look", "c")["reason"].(string), "quota")
	contains(t, "a denial", query(r, "drop", "d")["reason"].(string), "Archive it.")
	equal(t, "log", r.Story(), "call allow policy, call allow policy, call deny quota, call deny policy")

	status, _ := r.Send("POST", "/api/v1/gate", fields{"session_id": "w", "tool_name": "drop"}, "Idempotency-Key", "a")
	equal(t, "another call under a used key", status, http.StatusConflict)
	r.Run("halt")
	equal(t, "a retry after a halt", query(r, "look", "a")["decision"], any("deny"))
}

func TestQueryWaitsAcrossARestart(t *testing.T) {
	r := startWithPolicy(t, queryPolicy)
	first := query(r, "pay", "")
	key, id := first["idempotency_key"].(string), first["req_id"].(string)
	equal(t, "with no wait", first["decision"], any("ask"))
	r.Kill()
	r.Serve()
	equal(t, "after a short wait", query(r, "pay", key, "wait", 0.01)["req_id"], any(id))
	answered := make(chan fields)
	go func() { answered <- query(r, "pay", key, "wait", true) }()
	r.Decide(r.AwaitPending(1)[0].ID, "allow", "")
	equal(t, "once approved", (<-answered)["decision"], any("allow"))
	equal(t, "a retry", query(r, "pay", key)["decision"], any("allow"))
	equal(t, "the same call under a new key", query(r, "pay", "next")["decision"], any("ask"))
	equal(t, "log", r.Story(), "call ask preset, decision allow operator, call ask preset")
}

func TestQueryEndsInADenialUnlessApproved(t *testing.T) {
	r := startWithPolicy(t, queryPolicy)
	withdraw := func(key string) {
		r.Agent("POST", "/api/v1/withdraw", fields{"session_id": "w", "idempotency_key": key})
	}
	for key, end := range map[string]func(id string){
		"not today": func(id string) { r.Decide(id, "deny", "not today") },
		"withdrew":  func(string) { withdraw("withdrew") },
		"caller":    func(id string) { r.Decide(id, "allow", ""); withdraw("caller") },
		"reset":     func(string) { r.Post("/api/reset", fields{}) },
	} {
		end(query(r, "pay", key)["req_id"].(string)) // which needs the quota's share to have come back
		for range 2 {
			reply := query(r, "pay", key, "wait", true)
			equal(t, key, reply["decision"], any("deny"))
			contains(t, "reason", reply["reason"].(string), key)
		}
	}
	withdraw("early")
	equal(t, "withdrawn before it came", query(r, "look", "early")["decision"], any("deny"))
	r.Configure("config.json", `{"gate_timeout_seconds": 1}`)
	contains(t, "unanswered", query(r, "look", "insist", "ask", true, "wait", true)["reason"].(string), "nobody answered")
}

func TestQueryHoldsAModelCallOverBudget(t *testing.T) {
	r := startWithPolicy(t, queryPolicy)
	event := func(name string, more ...any) {
		r.Agent("POST", "/api/event", rig.With(fields{"event": name, "session_id": "w", "model": "claude-opus-4-5"}, more...))
	}
	event("SessionStart")
	event("Usage", "usage", fields{"output": 1e6}, "charge", true, "simulated", true)
	equal(t, "after simulated usage", query(r, "llm_call", "a", "agent_type", "auditor")["decision"], any("allow"))
	card := r.Cards()["w"]
	equal(t, "simulated, real, cost", [3]int64{card.Simulated, card.Tokens, int64(card.Cost)}, [3]int64{1e6, 0, 0})

	event("Usage", "usage", fields{"output": 1e6}, "charge", true)
	equal(t, "over budget", query(r, "llm_call", "b")["decision"], any("ask"))
	equal(t, "column", r.Cards()["w"].Column, "capped")
	r.Post("/api/raise", fields{"sid": "w", "by": 1000})
	equal(t, "once raised", query(r, "llm_call", "b", "wait", true)["decision"], any("allow"))
	event("Stop", "failed", true)
	equal(t, "verdict", *r.Cards()["w"].Verdict, "fail")
}

func TestQueryRefusesBadInput(t *testing.T) {
	r := startWithPolicy(t, "{}")
	for body, want := range map[string]string{
		`{}`: "tool_name is missing", `{"tool_name": "x", "wait": -1}`: "wait must be", `{"tool_name": "x", "ask": "yes"}`: "true or false",
		`{"tool_name": "x", "cwd": "."}`: "absolute", `{"tool_name": "x", "tool_input": [1]}`: "an object", `{"tool_name": "x", "definition": {"hash": [1]}}`: "a string",
	} {
		if status, text := r.Send("POST", "/api/v1/gate", body); status != http.StatusBadRequest || !strings.Contains(text, want) {
			t.Errorf("%s: got %d %s, want 400 with %q", body, status, text, want)
		}
	}
}

func TestQueryApprovalIsNotAnOldClientsToUse(t *testing.T) {
	r := startWithPolicy(t, "{}")
	id := query(r, "pay", "a")["req_id"].(string)
	r.Decide(id, "allow", "")
	equal(t, "by /api/decision", r.Poll(id), "expired")
	equal(t, "by its key", query(r, "pay", "a")["decision"], any("allow"))
	equal(t, "by /api/decision afterwards", r.Poll(id), "expired")
}

func TestHeldQueryBringsBackNoAgentThatEnded(t *testing.T) {
	r := startWithPolicy(t, queryPolicy)
	r.Agent("POST", "/api/event", fields{"event": "SessionStart", "session_id": "w"})
	r.Post("/api/control", fields{"sid": "w", "action": "pause"})
	equal(t, "while paused", query(r, "look", "a")["decision"], any("ask"))
	r.Agent("POST", "/api/event", fields{"event": "Stop", "session_id": "w"})
	r.Post("/api/control", fields{"sid": "w", "action": "resume"})
	equal(t, "once ended", query(r, "look", "a")["decision"], any("deny"))
	equal(t, "column", r.Cards()["w"].Column, "done")
}
