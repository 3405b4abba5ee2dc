package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/rig"
)

func asJSON(value any) string {
	text, _ := json.Marshal(value) // it came from JSON
	return string(text)
}

func askAs(t *testing.T, r *rig.Rig, token, session string, more ...any) string {
	t.Helper()
	body := rig.With(fields{"session_id": session, "tool_name": "pay", "tool_input": fields{"for": session}}, more...)
	return sendAs(t, r, token, "POST /api/request", body, 200)["req_id"].(string)
}

// A watcher holds what a board's stream has said.
type watcher struct {
	mu    sync.Mutex
	heard strings.Builder
	ended chan struct{}
}

func watchAs(t *testing.T, r *rig.Rig, token string) *watcher {
	w := &watcher{ended: make(chan struct{})}
	go func() {
		defer close(w.ended)
		_ = apiclient.Local(r.Home, token).Follow(t.Context(), "/api/events", func(name string, data []byte) error {
			w.mu.Lock()
			defer w.mu.Unlock()
			_, err := fmt.Fprintf(&w.heard, "%s %s\n", name, data)
			return err
		})
	}()
	w.await(r, "snapshot")
	return w
}

func (w *watcher) text() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.heard.String()
}

func (w *watcher) await(r *rig.Rig, text string) {
	r.Until(text+" in the stream", func() bool { return strings.Contains(w.text(), text) })
}

func lacksAll(t *testing.T, what, got string, unwanted ...string) {
	t.Helper()
	for _, text := range unwanted {
		if strings.Contains(got, text) {
			t.Errorf("%s has %q in it:\n%s", what, text, got)
		}
	}
}

func TestLogNamesThePersonAndHoldsNoSecret(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, asTeam)
	person, agent := issue(t, r, "on-call", "operator"), issue(t, r, "laptop", "agent")
	browser, unused := browserOf(t, r, person), codeFor(t, r, person)
	equal(t, "the browser's name", sendAs(t, r, browser, "GET /api/me", nil, 200)["name"], any("on-call"))
	sendAs(t, r, browser, "POST /api/decide", fields{"req_id": askAs(t, r, agent, "s"), "decision": "allow"}, 200)
	sendAs(t, r, browser, "POST /api/logout", nil, 200)
	sendAs(t, r, browser, "GET /api/me", nil, 403)
	sendAs(t, r, person, "POST /api/logout", nil, 200)
	sendAs(t, r, person, "GET /api/me", nil, 200)

	files, _ := filepath.Glob(string(r.Home) + "/*") // the pattern is good
	for _, name := range files {
		data, _ := os.ReadFile(name) // some are sockets and folders
		for _, secret := range []string{person, agent, browser, unused["code"].(string)} {
			equal(t, "a secret is in "+name, bytes.Contains(data, []byte(secret)), false)
		}
	}
	r.Run("token", "revoke", "on-call")
	var story []string
	for _, e := range r.Chain() {
		story = append(story, strings.TrimSpace(e.Event+" "+e.Operator+" "+e.Sid))
	}
	equal(t, "the log", strings.Join(story, ", "), "token token, token token, login on-call, call  s@laptop, decision on-call s@laptop, token token")
}

func TestRevokingEndsAllThatATokenBegan(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, asTeam)
	person, worker := issue(t, r, "leaving", "operator"), issue(t, r, "leaving", "worker")
	browser, code, process := browserOf(t, r, person), codeFor(t, r, person), processOf(t, r, worker)
	grandchild, own, derived := browserOf(t, r, browser), watchAs(t, r, person), watchAs(t, r, browser)
	waited := make(chan error)
	go func() {
		waited <- apiclient.Local(r.Home, worker).Post(t.Context(), "/api/v1/gate", fields{"tool_name": "pay", "wait": true}, nil)
	}()
	id := r.AwaitPending(1)[0].ID
	claim := backlog.Claim{Run: backlog.NewRunID()}
	sendAs(t, r, process, "POST /api/worker/claim", claim, 200)

	r.Run("token", "revoke", "leaving")
	<-own.ended
	<-derived.ended
	lacksAll(t, "the streams", own.text()+derived.text(), "revoked")
	for _, token := range []string{person, browser, grandchild} {
		sendAs(t, r, token, "GET /api/state", nil, 403)
	}
	sendAs(t, r, "", "POST /api/login", code, 403)
	sendAs(t, r, process, "POST /api/worker/claim", claim, 403)
	r.Decide(id, "allow", "")
	contains(t, "the answer to the call that waited", fmt.Sprint(<-waited), "was revoked")
}

func TestWorkerSpeaksOnlyForItsRuns(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, asTeam)
	worker := issue(t, r, "rack", "worker")
	own, other, run := processOf(t, r, worker), processOf(t, r, worker), backlog.NewRunID()
	r.AddTask("Close the books", backlog.Patch{})
	contains(t, "the claim", asJSON(sendAs(t, r, own, "POST /api/worker/claim", backlog.Claim{Run: run}, 200)), run)
	check := fields{"session_id": run, "tool_name": "Bash", "tool_input": fields{"command": "ls"}}
	sendAs(t, r, own, "POST /api/v1/gate", check, 200)
	sendAs(t, r, other, "POST /api/v1/gate", check, 403)
	sendAs(t, r, own, "POST /api/v1/gate", rig.With(check, "session_id", "s@laptop"), 403)
}

func TestAgentsRoleUnitAndSessionsComeFromItsToken(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Configure("policy.json", `{"rules": [{"tool": "refund", "roles": ["treasurer"], "decision": "allow"}],
		"quotas": [{"name": "pings", "tool": "ping", "key": ["agent"], "limit": 1, "window": "1h", "on_exceed": "deny"}]}`)
	r.Serve(asTeam)
	clerk := issue(t, r, "clerk", "agent", "role", "clerk", "units", []string{"Shop", "Stock"})
	treasurer := issue(t, r, "treasurer", "agent", "role", "treasurer")

	refund := fields{"session_id": "s", "tool_name": "refund", "role": "treasurer", "unit": "Payments", "idempotency_key": "k"}
	equal(t, "the clerk's refund", sendAs(t, r, clerk, "POST /api/v1/gate", refund, 200)["decision"], any("deny"))
	equal(t, "the treasurer's, under the same key", sendAs(t, r, treasurer, "POST /api/v1/gate", rig.With(refund, "role", "clerk"), 200)["decision"], any("allow"))
	polled := "GET /api/decision?req_id="
	equal(t, "the clerk's by the old route", sendAs(t, r, clerk, polled+askAs(t, r, clerk, "s", "tool_name", "refund"), nil, 200)["status"], any("deny"))

	sendAs(t, r, clerk, "POST /api/event", fields{"event": "SessionStart", "session_id": "s@treasurer/x", "parent_id": "s@treasurer", "unit": "Stock"}, 200)
	cards := r.Cards()
	equal(t, "units", asJSON([]*string{cards["s@clerk"].Unit, cards["s@treasurer"].Unit, cards["s@treasurer@clerk/x"].Unit}), `["Shop",null,"Stock"]`)
	equal(t, "the parent", cards["s@treasurer@clerk/x"].ParentSid, "s@treasurer@clerk")

	id := askAs(t, r, treasurer, "s")
	r.Decide(id, "allow", "")
	equal(t, "another's approval", sendAs(t, r, clerk, polled+id, nil, 200)["status"], any("unknown"))
	equal(t, "it is unused", sendAs(t, r, treasurer, polled+id, nil, 200)["status"], any("allow"))

	for i, want := range []string{"allow", "deny"} {
		ctx := fields{"agent": "s", "role": fmt.Sprint("role", i), "unit": fmt.Sprint("unit", i)}
		reply := sendAs(t, r, clerk, "POST /api/account", fields{"tool_name": "ping", "ctx": ctx}, 200)
		equal(t, "the quota", reply["decision"], any(want))
		contains(t, "its counter", asJSON(reply["hits"]), "s@clerk")
	}
}

func TestViewerIsNoConnectedOperator(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	viewer := issue(t, r, "wall", "viewer")
	watchAs(t, r, viewer)
	sendAs(t, r, viewer, "GET /api/requests", nil, 200)
	sendAs(t, r, viewer, "GET /api/state", nil, 200)
	sendAs(t, r, viewer, "POST /api/presence", fields{"viewer": "v", "watching": true}, 200)
	equal(t, "connected, with a viewer", r.Broker().Connected, false)
	watchAs(t, r, issue(t, r, "on-call", "operator"))
	equal(t, "connected, with an operator", r.Broker().Connected, true)
}

func TestUnitsLimitWhatIsSeenAndDone(t *testing.T) {
	t.Parallel()
	checkUnits(t, rig.Start(t, asTeam, "AGENT_BOARD_AUDIT_FULL_PAYLOAD=1"))
}

func checkUnits(t *testing.T, r *rig.Rig) {
	const unit = `Crédit "A" 100%`
	agent, loose := issue(t, r, "laptop", "agent", "units", []string{unit, "Legal"}), issue(t, r, "loose", "agent")
	person := browserOf(t, r, issue(t, r, "on-call", "operator", "units", []string{unit}))
	askAs(t, r, agent, "hidden-early", "unit", "Legal")
	board := watchAs(t, r, person)
	mine := askAs(t, r, agent, "shown")
	others := []string{askAs(t, r, agent, "hidden", "unit", "Legal", "tool_input", fields{"unit": unit}), askAs(t, r, loose, "hidden")}
	sendAs(t, r, agent, "POST /api/event", fields{"event": "Usage", "session_id": "shown", "tokens": 7}, 200)
	sendAs(t, r, agent, "POST /api/event", fields{"event": "Usage", "session_id": "hidden", "tokens": 500}, 200)
	r.AddTask("hidden", backlog.Patch{})
	issue(t, r, "hidden", "viewer")

	for _, path := range []string{"/api/state", "/api/requests", "/api/agents", "/api/agents?limit=1", "/api/history?all=1", "/api/history?all=1&limit=1"} {
		reply := asJSON(sendAs(t, r, person, "GET "+path, nil, 200))
		contains(t, path, reply, "shown@laptop")
		lacksAll(t, path, reply, "hidden", "Legal")
	}
	state, status := sendAs(t, r, person, "GET /api/state", nil, 200), sendAs(t, r, person, "GET /api/status", nil, 200)
	equal(t, "totals", fmt.Sprint(dig(state, "stats", "spawned"), dig(state, "stats", "tokens"), status["working"], status["pending"]), "1 7 1 1")
	equal(t, "another's history", asJSON(sendAs(t, r, person, "GET /api/history?all=1&sid=hidden@laptop", nil, 200)["entries"]), "[]")
	sendAs(t, r, person, "GET /api/agent?sid=hidden@laptop", nil, 404)
	sendAs(t, r, person, "POST /api/control", fields{"sid": "hidden@laptop", "action": "stop"}, 404)
	sendAs(t, r, person, "POST /api/review", fields{"sid": "hidden@laptop", "verdict": "ok"}, 404)
	for _, id := range others {
		sendAs(t, r, person, "GET /api/requests/"+id, nil, 404)
		sendAs(t, r, person, "POST /api/decide", fields{"req_id": id, "decision": "allow"}, 404)
	}

	sendAs(t, r, person, "POST /api/control", fields{"sid": "shown@laptop", "action": "resume"}, 200)
	sendAs(t, r, agent, "POST /api/event", fields{"event": "SessionStart", "session_id": "hidden-child", "parent_id": "shown", "unit": "Legal"}, 200)
	sendAs(t, r, person, "POST /api/control", fields{"sid": "shown@laptop", "action": "stop"}, 403)
	sendAs(t, r, person, "POST /api/decide", fields{"req_id": mine, "decision": "allow", "grant": "project"}, 403)
	sendAs(t, r, person, "POST /api/decide", fields{"req_id": mine, "decision": "allow"}, 200)
	board.await(r, `"decided_by":"on-call"`)
	askAs(t, r, agent, "shown", "unit", "Legal")
	board.await(r, `"removed":["shown@laptop"]`)
	lacksAll(t, "the stream", board.text(), "hidden", "Legal", `"tasks"`, `"tokens":507`)
}

func TestTeamServerLooksAtNoneOfItsFiles(t *testing.T) {
	t.Parallel()
	for mode, reveals := range map[string]bool{"AGENT_BOARD_TEAM=0": true, asTeam: false} {
		r := rig.Start(t, mode)
		r.Write("private-place/notes.txt", "private-text\nline\n")
		r.Write("private-place/.agentboard/policy.json", `{"rules": [{"tool": "pay", "decision": "deny", "reason": "private-rule"}]}`)
		cwd := filepath.Join(r.Project, "link")
		r.Must(os.Symlink("private-place", cwd))
		agent, person := issue(t, r, "laptop", "agent"), issue(t, r, "on-call", "operator")

		shown := map[string]any{}
		for tool, input := range map[string]fields{
			"Write":      {"file_path": "notes.txt", "content": "new\n"},
			"Edit":       {"file_path": cwd + "/notes.txt", "old_string": "line", "new_string": "new"},
			"MultiEdit":  {"file_path": "notes.txt", "edits": []fields{{"old_string": "line", "new_string": "new"}}},
			"ApplyPatch": {"dir": cwd, "patch": "*** Begin Patch\n*** Delete File: notes.txt\n*** End Patch\n"},
		} {
			id := askAs(t, r, agent, tool, "tool_name", tool, "tool_input", input, "cwd", cwd)
			shown[tool] = sendAs(t, r, person, "GET /api/requests/"+id, nil, 200)
			r.Decide(id, "allow", "")
			shown[tool+"'s card"] = sendAs(t, r, person, "GET /api/agent?sid="+tool+"@laptop", nil, 200)
		}
		shown["a rule"] = sendAs(t, r, agent, "POST /api/v1/gate", fields{"tool_name": "pay", "cwd": cwd}, 200)
		shown["a task"] = sendAs(t, r, agent, "POST /api/tasks", fields{"project": cwd, "title": "Look"}, 200)
		for what, reply := range shown {
			if strings.Contains(asJSON(reply), "private-") != reveals {
				t.Errorf("with %s, %s is %s", mode, what, asJSON(reply))
			}
		}
		var seen struct{ Projects []fields }
		r.Get("/api/trust", &seen)
		equal(t, "with "+mode+", the project's files were read", len(seen.Projects) > 0, reveals)

		wipe := fields{"tool_name": "Bash", "tool_input": fields{"command": "rm -rf ~"}}
		equal(t, "the guards", sendAs(t, r, agent, "POST /api/v1/gate", wipe, 200)["decision"], any("deny"))
		r.Configure("policy.json", `{"rules": [{"tool": "pay", "decision": "private-word"}]}`)
		r.Until("the error to show", func() bool { return len(r.Broker().Problems) > 0 })
		lacksAll(t, "an operator's status", asJSON(sendAs(t, r, person, "GET /api/status", nil, 200)), "private-", string(r.Home))
	}
}
