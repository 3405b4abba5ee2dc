package e2e

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/go-chi/chi/v5"

	"agentboard/internal/apiclient"
	"agentboard/internal/fakeapi"
	"agentboard/internal/rig"
	"agentboard/internal/server"
)

// Who may use a route. With local, a broker that is no team server also answers
// the administrator, and whoever shows no named token.
const (
	anybody    = "anybody"
	admins     = "administrator "
	operators  = admins + "operator operator's-browser "
	readers    = operators + "viewer viewer's-browser "
	unitPeople = readers + "unit-operator unit-viewer "
	programs   = "agent unit-agent worker "
	local      = "local "
)

var routesFor = map[string][]string{
	anybody: {
		"GET /healthz", "GET /readyz", "POST /api/login", "GET /", "GET /agent-board.html", "GET /assets/*",
		"GET /capital-board.html", "GET /capital-board.en.html", "GET /capital-central.html", "GET /capital-central.en.html",
	},
	admins: {
		"GET /api/tokens", "POST /api/tokens", "POST /api/tokens/revoke", "POST /api/machines/remove", "POST /api/stop", "POST /api/reset", "POST /api/checkpoint",
		"GET /api/trust", "POST /api/trust", "POST /api/trust/revoke", "GET /api/flows/folder", "POST /api/join", "POST /api/leave", "POST /api/guests", "GET /api/guests",
	},
	operators:                   {"POST /api/halt", "POST /api/raise", "POST /api/grants/revoke", "POST /api/purge-stale", "POST /api/task-import", "POST /api/task-relocation"},
	operators + "unit-operator": {"POST /api/decide", "POST /api/control", "POST /api/review"},
	readers: {
		"GET /metrics", "GET /api/capital", "GET /api/decisions", "GET /api/grants", "GET /api/machines", "GET /api/machines/log",
		"GET /api/tasks/{id}/files/{file}", "GET /api/task-export",
	},
	unitPeople: {
		"GET /api/status", "GET /api/state", "GET /board-state.json", "GET /api/events", "GET /api/requests", "GET /api/requests/{id}",
		"GET /api/agents", "GET /api/agent", "GET /api/history", "GET /api/profiles", "POST /api/presence", "POST /api/link", "POST /api/logout",
	},
	unitPeople + programs: {"GET /api/me"},

	local + programs:             {"POST /api/event", "POST /api/request", "GET /api/decision", "POST /api/account", "POST /api/v1/withdraw", "POST /api/v1/tools"},
	local + programs + "process": {"POST /api/v1/gate"},
	programs:                     {"POST /api/team/join", "POST /api/team/orders", "POST /api/team/report", "POST /api/team/draw", "POST /api/team/entries", "POST /api/team/run"},

	local + unitPeople + programs: {"GET /api/config", "GET /v1/hub/capabilities", "GET /.well-known/jev-hub.json", "GET /v1/flows", "POST /v1/flows/validate"},
	local + operators + programs: {
		"POST /v1/hub", "POST /v1/decide/{flow}", "POST /v1/flows/draft/run",
		"POST /v1/systemone", "GET /v1/models", "POST /{backend}/v1/systemone", "GET /{backend}/v1/models",
	},
	local + readers: {"GET /events"},

	readers + "agent worker":   {"GET /api/tasks", "GET /api/tasks/{id}", "GET /api/task-events", "GET /api/workers"},
	operators + "agent worker": {"POST /api/tasks", "POST /api/tasks/{id}", "POST /api/tasks/{id}/actions"},
	operators + "worker":       {"POST /api/workers", "POST /api/workers/recover"},
	"process": {
		"POST /api/worker/claim", "POST /api/worker/leave",
		"POST /api/worker/runs/{id}/beat", "POST /api/worker/runs/{id}/files", "POST /api/worker/runs/{id}/result",
	},
}

const asTeam = "AGENT_BOARD_TEAM=1"

// issue makes a named token. More fields of the order come as key, value, key, value.
func issue(t *testing.T, r *rig.Rig, name, kind string, more ...any) string {
	t.Helper()
	var issued struct{ Token string }
	r.Must(r.Operator().Post(t.Context(), "/api/tokens", rig.With(fields{"name": name, "kind": kind}, more...), &issued))
	return issued.Token
}

// sendAs calls a route with a token, and returns its reply, which must have a status.
func sendAs(t *testing.T, r *rig.Rig, token, route string, body any, status int) (reply fields) {
	t.Helper()
	method, path, _ := strings.Cut(route, " ")
	got, text := r.Send(method, path, body, server.TokenHeader, token)
	if got != status {
		t.Fatalf("%s: got %d %s, want %d", route, got, text, status)
	}
	r.Must(json.Unmarshal([]byte(text), &reply))
	return reply
}

func codeFor(t *testing.T, r *rig.Rig, token string) fields {
	t.Helper()
	_, code, _ := strings.Cut(sendAs(t, r, token, "POST /api/link", nil, 200)["url"].(string), "#code=")
	return fields{"code": code}
}

func browserOf(t *testing.T, r *rig.Rig, token string) string {
	t.Helper()
	return sendAs(t, r, "", "POST /api/login", codeFor(t, r, token), 200)["token"].(string)
}

func processOf(t *testing.T, r *rig.Rig, token string) string {
	t.Helper()
	return sendAs(t, r, token, "POST /api/workers", fields{}, 200)["token"].(string)
}

func everyCaller(t *testing.T, r *rig.Rig) map[string]string {
	units := []string{"Payments"}
	tokens := map[string]string{
		"none": "", "wrong": "not-a-token", "wrong-named": "abt_" + strings.Repeat("A", 26), "administrator": rig.Token,
		"revoked": issue(t, r, "left", "operator"), "expired": issue(t, r, "brief", "operator", "expires_in", 0.001),
		"revoked-agent": issue(t, r, "left", "agent"), "expired-agent": issue(t, r, "brief", "agent", "expires_in", 0.001),
		"operator": issue(t, r, "first", "operator"), "unit-operator": issue(t, r, "second", "operator", "units", units),
		"viewer": issue(t, r, "wall", "viewer"), "unit-viewer": issue(t, r, "screen", "viewer", "units", units),
		"agent": issue(t, r, "laptop", "agent"), "unit-agent": issue(t, r, "till", "agent", "units", units), "worker": issue(t, r, "rack", "worker"),
	}
	tokens["process"] = processOf(t, r, tokens["worker"])
	tokens["operator's-browser"], tokens["viewer's-browser"] = browserOf(t, r, tokens["operator"]), browserOf(t, r, tokens["viewer"])
	r.Post("/api/tokens/revoke", fields{"id": "left"})
	return tokens
}

// everyRoute returns who may use each of the router's routes.
func everyRoute(t *testing.T) map[string]string {
	rows, routes := map[string]string{}, map[string]string{}
	for who, list := range routesFor {
		for _, route := range list {
			rows[route] = who
		}
	}
	used := map[string]bool{}
	_ = chi.Walk(new(server.Server).Handler().(chi.Routes), func(method, path string, _ http.Handler, _ ...func(http.Handler) http.Handler) error {
		row := method + " " + path
		if strings.HasPrefix(path, "/assets/") {
			row = method + " /assets/*"
		}
		if rows[row] == "" {
			t.Errorf("%s has no row that says who may use it", row)
		} else if !used[row] {
			routes[method+" "+path], used[row] = rows[row], true
		}
		return nil
	})
	for row := range rows {
		equal(t, row+" is a route", used[row], true)
	}
	return routes
}

func TestEveryRouteWithEveryCaller(t *testing.T) {
	t.Parallel()
	routes, tries := everyRoute(t), 0
	for mode, team := range map[string]bool{asTeam: true, "AGENT_BOARD_TEAM=0": false} {
		r := withBackends(t, new(fakeapi.SystemOne), mode, "AGENT_BOARD_FAILURE_LIMIT=0")
		url, tokens := r.URL(), everyCaller(t, r)
		try := func(route, caller, header, prefix string) {
			method, path, _ := strings.Cut(strings.NewReplacer("{backend}", "api", "{", "", "}", "").Replace(route), " ")
			// No route takes this body, so that whoever is let in changes nothing.
			req, err := http.NewRequestWithContext(t.Context(), method, url+path, strings.NewReader(map[string]string{"POST": "["}[method]))
			r.Must(err)
			if tokens[caller] != "" {
				req.Header.Set(header, prefix+tokens[caller])
			}
			resp, err := http.DefaultClient.Do(req)
			r.Must(err)
			r.Must(resp.Body.Close())
			who := strings.Fields(routes[route])
			unnamed := slices.Contains([]string{"none", "wrong", "administrator", "process"}, caller)
			want := who[0] == anybody || slices.Contains(who, caller) || who[0] == "local" && unnamed && !team
			if tries++; (resp.StatusCode != http.StatusForbidden) != want || resp.StatusCode >= http.StatusInternalServerError {
				t.Errorf("with %s, %s by %s in %s: got %d, want admitted %t", mode, route, caller, header, resp.StatusCode, want)
			}
			if owner, isBrowser := strings.CutSuffix(caller, "'s-browser"); isBrowser && path == "/api/logout" {
				tokens[caller] = browserOf(t, r, tokens[owner])
			}
		}
		for route := range routes {
			for caller := range tokens {
				try(route, caller, server.TokenHeader, "")
				try(route, caller, "Authorization", "Bearer ")
			}
		}
	}
	t.Logf("%d routes, %d tries", len(routes), tries)
}

func TestTeamServersSocketNeedsATokenToo(t *testing.T) {
	t.Parallel()
	r := rig.Start(t, asTeam)
	for _, path := range []string{"/api/tasks", "/api/config", "/api/decision", "/v1/flows", "/api/tokens"} {
		if apiclient.Local(r.Home, "").Get(t.Context(), path, nil) == nil {
			t.Errorf("%s answers with no token", path)
		}
	}
	if apiclient.Local(r.Home, issue(t, r, "first", "operator")).Post(t.Context(), "/api/stop", nil, nil) == nil {
		t.Error("an operator has stopped the broker")
	}
}
