package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"agentboard/internal/fakeapi"
	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

const screenFlow = `# Owned by the data team
description: Screens a migration
defaults: { model: jev-latest }
start: sandbox
nodes:
  sandbox: # nothing there matters
    type: rule
    when: input.database == "sandbox"
    out: { "true": run, "false": done, error: review }
  done:
    type: noul
    instructions: Would the private wording lose rows?
    out: { "true": review, "false": run, error: review }
outputs:
  run: { outcome: allow } # no person needed
  review: { outcome: ask, data: { database: $input/database } }
`

// A listener reads /events.
type listener struct {
	*rig.Rig
	t    *testing.T
	conn *websocket.Conn
	all  strings.Builder
}

type step struct {
	V, Seq   int
	ID, Type string
	Trace    string `json:"trace_id"`
	Payload  fields
}

// listen connects, and returns the types of the greeting, which ends with the capability tool.risk.
func listen(t *testing.T, r *rig.Rig) (*listener, string) {
	conn, _, err := websocket.Dial(t.Context(), r.URL()+"/events", nil) //nolint:bodyclose // Dial closes it
	r.Must(err)
	t.Cleanup(func() { _ = conn.CloseNow() })
	conn.SetReadLimit(-1)
	l := &listener{Rig: r, t: t, conn: conn}
	return l, typesOf(l.until(func(s step) bool { return s.Payload["capability"] == "tool.risk" }))
}

func (l *listener) until(last func(step) bool) (steps []step) {
	l.t.Helper()
	ctx, cancel := context.WithTimeout(l.t.Context(), rig.Patience)
	defer cancel()
	for len(steps) == 0 || !last(steps[len(steps)-1]) {
		_, message, err := l.conn.Read(ctx)
		l.Must(err)
		var s step
		l.Must(json.Unmarshal(message, &s))
		l.all.Write(message)
		steps = append(steps, s)
	}
	return steps
}

func (l *listener) await(kind string) []step {
	l.t.Helper()
	return l.until(func(s step) bool { return s.Type == kind })
}

func typesOf(steps []step) string {
	var types []string
	for _, s := range steps {
		types = append(types, s.Type)
	}
	return strings.Join(types, " ")
}

func screen(r *rig.Rig, database string) fields {
	return r.Agent("POST", "/v1/decide/screen", fields{"state": fields{"database": database}, "client": "migrator"})
}

func TestEventsTellEachStepAndNoInput(t *testing.T) {
	t.Parallel()
	r, _ := startJudged(t, `"sessions": {"enabled": true}`)
	r.Configure("flows/screen.yaml", screenFlow)
	l, greeting := listen(t, r)
	equal(t, "the greeting", greeting, "BACKENDS"+strings.Repeat(" FLOW_LOADED", 6)+strings.Repeat(" CAPABILITY_LOADED", 3))

	reply := screen(r, "private odds-0.9")
	equal(t, "the decision", fmt.Sprint(reply["outcome"], reply["data"]), "askmap[database:private odds-0.9]")
	steps := l.await("DECISION_MADE")
	equal(t, "the steps", typesOf(steps), "REQUEST_RECEIVED NODE_START NODE_END NODE_START BACKEND_REQUEST BACKEND_RESPONSE NODE_END DECISION_MADE")
	for i, s := range steps {
		equal(t, "the envelope", fmt.Sprint(s.V, s.Seq, " ", s.ID), fmt.Sprintf("2 %d %s-%[1]d", i+1, reply["trace_id"]))
	}
	for _, hidden := range []string{"private", "http://"} {
		equal(t, hidden+" is in an event", strings.Contains(l.all.String(), hidden), false)
	}
	captured := r.Run("flow", "captures", "show", steps[0].Trace)
	for _, want := range []string{"private odds-0.9", "private wording", "BACKEND_CALL"} {
		contains(t, "the capture", captured, want)
	}
}

// longFlow returns a flow of 200 rules in a row.
func longFlow() string {
	chain := "start: n0\noutputs: {n200: {outcome: end}}\nnodes:\n"
	for i := range 200 {
		chain += fmt.Sprintf("  n%d: {type: rule, when: 'true', out: {'true': n%d, 'false': n%[2]d}}\n", i, i+1)
	}
	return chain
}

func TestEventsSkipAheadForASlowReader(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	// Long names fill the sockets' buffers with few events.
	name := strings.Repeat("long", 50)
	r.Configure("flows/"+name+".yaml", longFlow())
	r.Configure("flows/screen.yaml", screenFlow)
	l, _ := listen(t, r)
	const runs, each = 100, 402
	for range runs {
		r.Agent("POST", "/v1/decide/"+name, fields{"state": 1})
	}
	last := screen(r, "sandbox")["trace_id"]
	told, lost := 0, 0
	for _, s := range l.until(func(s step) bool { return s.Trace == last && s.Type == "DECISION_MADE" }) {
		if s.Type == "LAGGED" {
			lost += int(s.Payload["dropped"].(float64))
		} else if s.Trace != last {
			told++
		}
	}
	equal(t, "some were dropped", lost > 0, true)
	equal(t, "events that were told or counted", told+lost, runs*each)
}

func TestFlowsFollowTheirFiles(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	l, _ := listen(t, r)
	r.Configure("flows/screen.yaml", screenFlow) // in a folder that is new
	l.await("FLOW_LOADED")
	equal(t, "the first version", screen(r, "sandbox")["outcome"], "allow")

	r.Configure("flows/screen.yaml", strings.Replace(screenFlow, "outcome: allow", "outcome: go", 1))
	l.await("FLOW_LOADED")
	equal(t, "the second version", screen(r, "sandbox")["outcome"], "go")

	r.Configure("flows/screen.yaml", strings.Replace(screenFlow, "start: sandbox", "start: sandbx", 1))
	l.until(func(s step) bool { return strings.Contains(fmt.Sprint(s.Type, s.Payload["reason"]), "sandbx") })
	equal(t, "the last good version", screen(r, "sandbox")["outcome"], "go")

	r.Must(os.Remove(filepath.Join(string(r.Home), "flows/screen.yaml")))
	l.await("FLOW_REMOVED")
	status, _ := r.Send("POST", "/v1/decide/screen", fields{"state": 1})
	equal(t, "a deleted flow", status, http.StatusNotFound)
}

func TestJevalansOwnFlowsAreServed(t *testing.T) {
	t.Parallel()
	reference.Read(t, "fixtures/jevalan/README.md")
	r := rig.New(t)
	r.Must(os.CopyFS(r.Project, os.DirFS(reference.Path(t, "fixtures/jevalan"))))
	backend := httptest.NewServer(&fakeapi.SystemOne{Answer: oddsAsStated})
	t.Cleanup(backend.Close)
	r.Write("jevalan.yaml", fmt.Sprintf("backends: {ollama: {url: %[1]q}, typesafe: {url: %[1]q}, openrouter: {url: %[1]q}, kev: {url: %[1]q}}\n"+
		"hub: {capabilities_dir: ./config/capabilities-local}\n", backend.URL))
	serve := r.Command("serve", "--flows-config", "jevalan.yaml")
	r.Must(serve.Start())
	t.Cleanup(func() { _ = serve.Process.Kill(); _ = serve.Wait() })
	r.Until("the broker to serve", func() bool { _, err := r.Status(); return err == nil })

	listed := r.Agent("GET", "/v1/flows", nil)
	equal(t, "invalid flows", fmt.Sprint(listed["invalid"]), "map[]")
	files, err := filepath.Glob(r.Project + "/config/flows/*.yaml")
	r.Must(err)
	equal(t, "flows", len(files), 5)
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".yaml")
		text, err := os.ReadFile(file)
		r.Must(err)
		served := listed["flows"].(fields)[name].(fields)
		contains(t, "the file that "+name+" is served from", string(text), served["description"].(string))
		state := fields{"tool_name": "Bash", "tool_input": fields{"command": "make"}, "task": "t", "blocked": 0, "waiting_for": "w", "event": "e", "skipped": 0}
		for _, s := range r.Agent("POST", "/v1/decide/"+name, fields{"state": state})["path"].([]any) {
			equal(t, "the error of a step of "+name, s.(fields)["error"], nil)
		}
	}
	contains(t, "its tool.risk", r.Run("flow", "run", "tool.risk", `{"tool_name": "Bash", "tool_input": {"command": "odds-0.85"}}`), "0.85")
}
