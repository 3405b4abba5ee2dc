package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"agentboard/internal/rig"
)

// provideRisk puts a scripted provider in place of the built-in tool.risk.
func provideRisk(tb testing.TB, r *rig.Rig) {
	mock := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprint(w, `{"verdict": "deny", "reason": "scripted refusal", "source": "model"}`)
	}))
	tb.Cleanup(mock.Close)
	r.Configure("capabilities/tool.risk.yaml", `{manifest_version: "2", namespace: test, version: "1", input_schema: {type: object},
		decision_schema: {}, provider: {id: mock, http: {url: "`+mock.URL+`"}}, defaults: {deadline_ms: 20000}}`)
}

func TestHubShowsInputsOnlyInCaptures(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, "JEVALAN_TOKEN=bearer-token")
	r.Configure("config.json", `{"sessions": {"enabled": true}}`)
	provideRisk(t, r)
	status, _ := r.Send("GET", "/v1/flows", nil, "Authorization", "Bearer wrong")
	equal(t, "a wrong token", status, http.StatusUnauthorized)
	status, _ = r.Send("POST", "/v1/hub", `{"protocol_version": "other"}`, "Authorization", "Bearer bearer-token")
	equal(t, "another protocol", status, http.StatusBadRequest)

	conn, _, err := websocket.Dial(t.Context(), r.URL()+"/events?token=bearer-token", nil) //nolint:bodyclose // Dial closes it
	r.Must(err)
	defer func() { _ = conn.CloseNow() }()
	contains(t, "the decision", r.Run("flow", "run", "tool.risk", `{"note": "private-input"}`), "scripted refusal")
	var events string
	for !strings.Contains(events, "HUB_RESPONSE") {
		_, message, err := conn.Read(t.Context())
		r.Must(err)
		events += string(message)
	}
	for _, kind := range []string{"BACKENDS", "CAPABILITY_LOADED", "HUB_REQUEST", "BACKEND_REQUEST", "BACKEND_RESPONSE"} {
		contains(t, "the events", events, `"type":"`+kind+`"`)
	}
	var recent struct{ Decisions []fields }
	r.Get("/api/decisions", &recent)
	for _, private := range []string{"private-input", "scripted refusal", "http://"} {
		equal(t, private+" is shown", strings.Contains(events+fmt.Sprint(recent), private), false)
	}
	trace := recent.Decisions[0]["trace_id"].(string)
	contains(t, "the captures", r.Run("flow", "captures", "list"), trace)
	contains(t, "the capture", r.Run("flow", "captures", "show", trace[:6]), "private-input")
	contains(t, "the list", r.Run("flow", "list", "--json"), `{"name":"tool.risk","kind":"capability","served":true}`)
}

func TestGateAsksTheHub(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	r.Configure("config.json", `{"risk": {"mode": "enforce"}}`)
	provideRisk(t, r)
	r.Hook("PreToolUse", rig.Bash("touch a")).Expect("deny", "scripted refusal")
}
