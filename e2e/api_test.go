package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

const tokenHeader = "X-Operator-Token"

func TestClientLifecycle(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("models.json", `{"models": {"small": {"price_eur_per_mtok": 2, "class": "local"}}}`)
	event := func(name string, more ...any) {
		r.Agent("POST", "/api/event", rig.With(fields{"event": name, "session_id": 7}, more...))
	}
	event("Usage", "tokens", 5)
	event("Unheard of")
	equal(t, "cards of unknown sessions", len(r.Cards()), 0)

	event("SessionStart", "prompt", "Tidy up", "parent_id", "p", "unit", "Ops")
	event("SessionStart", "prompt", "Ignored")
	event("PreToolUse", "tool_name", "reading the docs")
	event("Usage", "tokens", 500_000, "model", "small")
	card := r.Cards()["7"]
	equal(t, "card", fmt.Sprintln(card.Kind, card.Column, card.Job, card.Last, card.Tokens, card.Cost, string(card.ParentID), *card.Unit),
		`implementer working Tidy up tool: reading the docs 500000 1 "p" Ops`+"\n")

	id := r.Ask("7", "deploy", fields{"env": "prod"})
	card = r.Cards()["7"]
	equal(t, "waiting card", fmt.Sprintln(card.Column, card.Mutating, card.Last, *card.RequestID), "needs true deploy — env=prod "+id+"\n")
	equal(t, "status", r.Poll(id), "pending")
	r.Decide(id, "allow", "")
	equal(t, "status, and a prompt retry", r.Poll(id)+" "+r.Poll(id), "allow allow")
	equal(t, "status of no request", r.Poll("none"), "unknown")

	event("Stop")
	event("Stop")
	var state struct{ Stats fields }
	r.Get("/api/state", &state)
	equal(t, "stats", fmt.Sprint(state.Stats), "map[cost_eur:1 done:1 estimated:false failed:0 spawned:1 tokens:500000]")
}

func TestAPIGivesEveryReferenceHash(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, line := range reference.Lines(t, "fixtures/agent-board/hash-vectors.jsonl") {
		var v struct {
			Name, Payload, Hash string
			Tool                json.RawMessage
		}
		r.Must(json.Unmarshal(line, &v))
		reply := r.Agent("POST", "/api/request", `{"tool_name":`+string(v.Tool)+`,"tool_input":`+v.Payload+`}`)
		equal(t, v.Name, reply["payload_hash"], any(v.Hash))
	}
}

func TestDecideChecksInOrder(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	id := r.Ask("a", "deploy", nil)
	for i, step := range []struct {
		token string
		body  fields
		want  int
	}{
		{"", fields{"req_id": id, "decision": "allow"}, 403},
		{"wrong", fields{"req_id": "none"}, 403},
		{rig.Token, fields{"req_id": "none", "decision": "maybe"}, 404},
		{rig.Token, fields{"req_id": id, "decision": "maybe", "payload_hash": "other"}, 409},
		{rig.Token, fields{"req_id": id, "decision": "allow", "payload_hash": ""}, 409},
		{rig.Token, fields{"req_id": id, "decision": "pending"}, 400},
		{rig.Token, fields{"req_id": id, "decision": "deny", "payload_hash": r.Request(id).PayloadHash, "reason": "not today"}, 200},
		{rig.Token, fields{"req_id": id, "decision": "allow"}, 409},
	} {
		status, _ := r.Send("POST", "/api/decide", step.body, tokenHeader, step.token)
		equal(t, fmt.Sprint("step ", i), status, step.want)
	}
	equal(t, "the answer", fmt.Sprint(r.Agent("GET", "/api/decision?req_id="+id, nil)), "map[reason:not today status:deny]")
}

func TestClientRequestExpires(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, "AGENT_BOARD_REQUEST_TTL=0.2")
	id := r.Ask("a", "deploy", nil)
	r.AwaitPending(0)
	equal(t, "status", r.Poll(id), "expired")
	equal(t, "column", r.Cards()["a"].Column, "working")
	equal(t, "log", r.Story(), "call ask gate, expiry deny gate")
}

func TestClientRequestIsNeverAllowedByARule(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("policy.json", `{"rules": [{"tool": "get_*", "decision": "allow"}, {"tool": "purge_*", "decision": "deny"}]}`)
	equal(t, "an allowed tool", r.Poll(r.Ask("a", "get_user", nil)), "pending")
	equal(t, "a denied tool", r.Poll(r.Ask("a", "purge_all", nil)), "deny")
	equal(t, "a guarded command", r.Poll(r.Ask("a", "Bash", fields{"command": "rm -rf /"})), "deny")
}

func TestAccountCountsAcrossARestart(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("policy.json", `{"quotas": [{"name": "rows", "tool": "delete_*", "window": 3600, "limit": 50, "amount_field": "count", "on_exceed": "ask"}]}`)
	account := func(count int, mode string) string {
		reply := r.Agent("POST", "/api/account", fields{"tool": "delete_rows", "payload": fields{"count": count}, "mode": mode})
		return fmt.Sprintln(reply["decision"], reply["recorded"], reply["hits"].([]any)[0].(fields)["current"])
	}
	equal(t, "check", account(30, "check"), "allow false 0\n")
	equal(t, "commit", account(30, ""), "allow true 0\n")
	r.Kill()
	r.Serve()
	equal(t, "over the limit", account(21, "commit"), "ask false 30\n")
	equal(t, "force", account(21, "force"), "ask true 30\n")
	r.Post("/api/reset", fields{})
	equal(t, "after a reset", account(50, "commit"), "allow true 0\n")
	equal(t, "no quota", fmt.Sprint(r.Agent("POST", "/api/account", fields{"tool": "other"})), "map[decision:allow hits:[] recorded:false]")
}

func TestPurgeSparesWaitingAgents(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Agent("POST", "/api/event", fields{"event": "SessionStart", "session_id": "quiet"})
	r.Ask("waiting", "deploy", nil)
	_, reply := r.Send("POST", "/api/purge-stale", "", tokenHeader, rig.Token)
	equal(t, "by default", reply, `{"count":0,"ok":true,"purged":[]}`+"\n")
	_, reply = r.Send("POST", "/api/purge-stale", fields{"max_age_s": 0}, tokenHeader, rig.Token)
	equal(t, "at any age", reply, `{"count":1,"ok":true,"purged":["quiet"]}`+"\n")
}

func TestBadBodiesAreRefusedWithTheCause(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, c := range []struct{ path, body, cause string }{
		{"/api/event", `{"event": `, "not valid JSON"},
		{"/api/event", `[1]`, "a list"},
		{"/api/event", `{"event": 1}`, "event is a number"},
		{"/api/event", `{"event": "Usage", "tokens": -1}`, "tokens must be"},
		{"/api/event", `{"event": "Usage", "tokens": "many"}`, "tokens must be"},
		{"/api/event", `{"session_id": {"a": 1}}`, "session_id is an object"},
		{"/api/event", `{"session_id": "` + strings.Repeat("x", 2000) + `"}`, "longer than"},
		{"/api/request", `{"tool_name": ["x"]}`, "tool_name is a list"},
		{"/api/request", `{"tool_input": "text"}`, "tool_input is a string"},
		{"/api/request", `{"tool_input": {"k": "\ud800"}}`, "surrogate"},
		{"/api/account", `{"ctx": [1]}`, "ctx is a list"},
		{"/api/account", `{"ctx": {"tokens": "x"}}`, "tokens must be"},
		{"/api/account", `{"mode": "later"}`, "mode must be"},
		{"/api/decide", `{"req_id": [1]}`, "req_id is a list"},
		{"/api/purge-stale", `{"max_age_s": "soon"}`, "max_age_s must be"},
		{"/api/control", `{"sid": "a", "action": "nap"}`, "action must be"},
		{"/api/halt", `{}`, "true or false"},
		{"/api/raise", `{"sid": "a", "by": NaN}`, "by must be"},
		{"/api/review", `{"sid": "a"}`, "verdict must be"},
		{"/api/reset", `{`, "not valid JSON"},
	} {
		if status, reply := r.Send("POST", c.path, c.body, tokenHeader, rig.Token); status != 400 || !strings.Contains(reply, c.cause) {
			t.Errorf("%s %.60s: got %d %s, want 400 with %q", c.path, c.body, status, reply, c.cause)
		}
	}
	equal(t, "cards", len(r.Cards()), 0)
	status, _ := r.Send("GET", "/api/nothing", nil)
	equal(t, "status of no route", status, 404)
}

func TestOperatorRoutesNeedAToken(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, route := range []string{
		"GET /api/state", "GET /board-state.json", "GET /api/events", "GET /api/requests", "GET /api/requests/x", "GET /api/status",
		"POST /api/decide", "POST /api/purge-stale", "POST /api/reset", "POST /api/presence", "POST /api/link", "POST /api/logout", "POST /api/stop",
		"GET /api/grants", "POST /api/grants/revoke", "GET /api/trust", "POST /api/trust", "POST /api/trust/revoke",
		"GET /api/agents", "GET /api/agent", "GET /api/history", "GET /api/profiles", "POST /api/control", "POST /api/halt", "POST /api/raise", "POST /api/review",
	} {
		method, path, _ := strings.Cut(route, " ")
		status, _ := r.Send(method, path+"?token="+rig.Token, nil, "Cookie", "token="+rig.Token)
		equal(t, route, status, 403)
	}
}

func TestOtherPagesAreKeptOut(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for header, want := range map[string]int{
		"Host: localhost:1": 200, "Origin: " + r.URL(): 200, "Sec-Fetch-Site: same-origin": 200,
		"Host: rebound.example": 403, "Origin: http://127.0.0.1:1": 403, "Origin: null": 403, "Sec-Fetch-Site: same-site": 403,
	} {
		name, value, _ := strings.Cut(header, ": ")
		status, _ := r.Send("GET", "/api/config", nil, name, value)
		equal(t, header, status, want)
	}
}

func TestLoginIsOnceAnnouncedAndRevocable(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	req, err := http.NewRequestWithContext(t.Context(), "GET", r.URL()+"/api/events", nil)
	r.Must(err)
	req.Header.Set(tokenHeader, rig.Token)
	resp, err := (&http.Client{Timeout: rig.Patience}).Do(req)
	r.Must(err)
	defer resp.Body.Close()

	_, code, _ := strings.Cut(r.Link(), "#code=")
	token := r.Agent("POST", "/api/login", fields{"code": code})["token"].(string)
	status, _ := r.Send("POST", "/api/login", fields{"code": code})
	equal(t, "status of a second use", status, 403)
	for stream := bufio.NewScanner(resp.Body); !strings.Contains(stream.Text(), "signed in"); {
		if !stream.Scan() {
			t.Fatal("the login was not announced:", stream.Err())
		}
	}
	equal(t, "log", r.Story(), "login allow gate")

	for _, want := range []int{200, 403} {
		status, _ = r.Send("POST", "/api/logout", nil, tokenHeader, token)
		equal(t, "status of signing out", status, want)
	}
}
