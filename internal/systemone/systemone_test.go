package systemone

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"agentboard/internal/config"
	"agentboard/internal/cost"
	"agentboard/internal/fakeapi"
	"agentboard/internal/settings"
)

const (
	secret   = "an-unusual-key-0123"
	question = `{"model":"asked", "state":"<é>","questions":{"q":{"type":"noul","instructions":"Is it?","criteria":{"true":"It is"}}}}`
)

// serve returns the URL of a backend. With no handler, its connections break.
func serve(t *testing.T, handler http.Handler) string {
	if handler == nil {
		handler = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	}
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func callTo(t *testing.T, backend, format string, args ...any) Call {
	t.Helper()
	flows, problems := settings.ParseFlows("config.yaml", fmt.Appendf(nil, format, args...))
	if err := problems.Err(); err != nil {
		t.Fatal(err)
	}
	keys := map[string]string{"KEY": secret, "SHORT": "e"}
	loader := config.NewFlowsLoader(config.FlowsSource{Getenv: func(name string) string { return keys[name] }}, t.TempDir())
	return Call{Config: loader.Current(&config.Snapshot{Settings: settings.Settings{Flows: flows}}), Backend: backend}
}

func failing(statuses ...int) *fakeapi.SystemOne {
	backend := new(fakeapi.SystemOne)
	for _, status := range statuses {
		backend.Failures = append(backend.Failures, fakeapi.Failure{Status: status, Header: http.Header{"Retry-After-Ms": {"0"}}})
	}
	return backend
}

type purse struct {
	spent error
	paid  []Usage
}

func (p *purse) Admit(bool) error { return p.spent }
func (p *purse) Pay(u Usage)      { p.paid = append(p.paid, u) }

func TestRetries(t *testing.T) {
	for _, c := range []struct {
		failures         []int
		attempts, status int
	}{
		{[]int{408, 429}, 3, 200}, {[]int{500, 529}, 3, 200}, {[]int{503, 524, 502}, 3, 502},
		{[]int{400}, 1, 400}, {[]int{401}, 1, 401}, {[]int{402}, 1, 402}, {[]int{422}, 1, 422},
	} {
		backend, payer := failing(c.failures...), new(purse)
		call := callTo(t, "", "backends: {a: {url: %q}}", serve(t, backend))
		call.Payer = payer
		reply, err := Ask(t.Context(), call, json.RawMessage(question))
		if got := len(backend.Received()); got != c.attempts || reply.Status != c.status || (err == nil) != reply.OK() || (len(payer.paid) == 1) != reply.OK() {
			t.Errorf("after %v: %d attempts, status %d, %v, paid %v", c.failures, got, reply.Status, err, payer.paid)
		}
	}
}

func TestABrokenConnectionIsRetried(t *testing.T) {
	t.Parallel()
	broken := make(chan struct{}, 1)
	url := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case broken <- struct{}{}:
			panic(http.ErrAbortHandler)
		default:
			failing().ServeHTTP(w, r)
		}
	}))
	if _, err := Ask(t.Context(), callTo(t, "", "backends: {a: {url: %q}}", url), json.RawMessage(question)); err != nil {
		t.Error(err)
	}
}

func TestDelays(t *testing.T) {
	const ms = time.Millisecond
	for _, c := range []struct {
		attempt     int
		header      http.Header
		least, most time.Duration
	}{
		{0, nil, 375 * ms, 500 * ms}, {1, nil, 750 * ms, 1000 * ms}, {10, nil, 3750 * ms, 5000 * ms},
		{0, http.Header{"Retry-After": {"60"}}, time.Minute, time.Minute},
		{0, http.Header{"Retry-After": {"9"}, "Retry-After-Ms": {"250"}}, 250 * ms, 250 * ms},
		{0, http.Header{"Retry-After": {"Sun, 06 Nov 1994 08:49:37 GMT"}}, 0, 0},
		{0, http.Header{"Retry-After": {"61"}}, 375 * ms, 500 * ms},
		{0, http.Header{"Retry-After": {"NaN"}, "Retry-After-Ms": {"-1"}}, 375 * ms, 500 * ms},
	} {
		if got := delay(c.attempt, c.header); got < c.least || got > c.most {
			t.Errorf("attempt %d with %v waits %v, want %v to %v", c.attempt, c.header, got, c.least, c.most)
		}
	}
}

func TestNoWaitOutlastsTheDeadline(t *testing.T) {
	backend := &fakeapi.SystemOne{Failures: []fakeapi.Failure{{Status: 429, Header: http.Header{"Retry-After": {"60"}}}}}
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	if reply, _ := Ask(ctx, callTo(t, "", "backends: {a: {url: %q}}", serve(t, backend)), json.RawMessage(question)); reply.Status != 429 || ctx.Err() != nil {
		t.Errorf("status %d, deadline %v", reply.Status, ctx.Err())
	}
}

func TestRelaySendsTheSameBytesOnce(t *testing.T) {
	backend := failing(503)
	reply, err := Relay(t.Context(), callTo(t, "", "backends: {a: {url: %q, path: /api/alpha/decisions}}", serve(t, backend)), []byte(question))
	if got := backend.Received(); err != nil || reply.Status != 503 || len(got) != 1 || string(got[0].Body) != question || got[0].Path != "/api/alpha/decisions" {
		t.Errorf("status %d, %v, sent %s", reply.Status, err, got)
	}
}

func TestOpenRouterGetsBothCriteria(t *testing.T) {
	backend := failing()
	if _, err := Ask(t.Context(), callTo(t, "", "backends: {a: {url: %q, path: /api/alpha/decisions}}", serve(t, backend)), json.RawMessage(question)); err != nil {
		t.Fatal(err)
	}
	if sent := string(backend.Received()[0].Body); !strings.Contains(sent, `"criteria":{"false":"No","true":"It is"}`) {
		t.Errorf("sent %s", sent)
	}
}

func TestRoutes(t *testing.T) {
	for _, c := range []struct {
		members    string
		allowCloud bool
		answers    string
		tried      []string
		fails      bool
	}{
		{"down slow up", false, "up", []string{"down", "slow"}, false},
		{"refusing up", false, "refusing", nil, true},
		{"garbled up", false, "garbled", nil, false},
		{"down cloud", false, "route", []string{"down"}, true},
		{"down cloud", true, "cloud", []string{"down"}, false},
	} {
		var members []string
		for name := range strings.FieldsSeq(c.members) {
			members = append(members, fmt.Sprintf("{backend: %s, model: %[1]s-model}", name))
		}
		up := failing()
		call := callTo(t, "route", `{backends: {down: {url: %q, retries: 0}, slow: {url: %q, timeout_ms: 20}, refusing: {url: %q}, garbled: {url: %q},
  up: {url: %q}, cloud: {url: %[5]q, cloud: true}}, routes: {route: {allow_cloud: %t, members: [%s]}}}`,
			serve(t, nil), serve(t, failing(0)), serve(t, failing(500, 500, 500)), serve(t, failing(200)), serve(t, up), c.allowCloud, strings.Join(members, ", "))
		reply, err := Ask(t.Context(), call, json.RawMessage(question))
		if reply.Backend != c.answers || !slices.Equal(reply.Tried, c.tried) || (err != nil) != c.fails {
			t.Errorf("%s: answered by %s after %v, %v", c.members, reply.Backend, reply.Tried, err)
		}
		var models []string
		for _, got := range up.Received() {
			models = append(models, readRequest(got.Body).model())
		}
		if want := map[string]string{"up": "up-model", "cloud": "cloud-model"}[c.answers]; strings.Join(models, " ") != want {
			t.Errorf("%s: the last member was asked for %q, want %q", c.members, models, want)
		}
	}
}

func TestErrorsSayWhyAndHoldNoKeyOrURL(t *testing.T) {
	elsewhere := failing()
	for want, failure := range map[string]fakeapi.Failure{
		"401: bad [REDACTED] (check the key in KEY); request req_scripted": {Status: 401, Body: `{"detail":"bad ` + secret + `"}`},
		"422: Field required":        {Status: 422, Body: `{"detail":[{"loc":["body"],"msg":"Field required"}]}`},
		"402: No credit":             {Status: 402, Body: `{"error":{"code":402,"message":"No credit"}}`},
		"404: no model":              {Status: 404, Body: `{"error":"no model"}`},
		"redirects are not followed": {Status: 307, Header: http.Header{"Location": {serve(t, elsewhere)}}},
	} {
		backend := &fakeapi.SystemOne{Failures: []fakeapi.Failure{failure}}
		reply, err := Ask(t.Context(), callTo(t, "", "backends: {a: {url: %q, api_key_env: KEY}}", serve(t, backend)), json.RawMessage(question))
		if all := fmt.Sprint(err, string(reply.Body)); !strings.Contains(all, want) || strings.Contains(all, secret) || strings.Contains(all, "127.0.0.1") {
			t.Errorf("got %s, want %q", all, want)
		}
		if got := backend.Received()[0].Header.Get("Authorization"); got != "Bearer "+secret {
			t.Errorf("the key was sent as %q", got)
		}
	}
	if len(elsewhere.Received()) > 0 {
		t.Error("a redirect was followed")
	}
	if _, err := Relay(t.Context(), callTo(t, "", "backends: {a: {url: %q}}", serve(t, nil)), nil); !errors.Is(err, ErrNoAnswer) || strings.Contains(err.Error(), "127.0.0.1") {
		t.Errorf("with no answer: %v", err)
	}
}

func TestOnlyARealKeyIsHiddenInAReply(t *testing.T) {
	for variable, want := range map[string]string{"KEY": `{"echo":"[REDACTED]"}`, "SHORT": `{"echo":"` + secret + `"}`} {
		backend := &fakeapi.SystemOne{Failures: []fakeapi.Failure{{Status: 200, Body: `{"echo":"` + secret + `"}`}}}
		if reply, _ := Relay(t.Context(), callTo(t, "", "backends: {a: {url: %q, api_key_env: %s}}", serve(t, backend), variable), nil); string(reply.Body) != want {
			t.Errorf("with %s: got %s, want %s", variable, reply.Body, want)
		}
	}
}

func TestNothingIsSentWithoutKeyOrBudget(t *testing.T) {
	backend := failing()
	call := callTo(t, "keyless", "backends: {paid: {url: %q}, keyless: {url: %[1]q, api_key_env: UNSET}}", serve(t, backend))
	if _, err := Relay(t.Context(), call, nil); err == nil || !strings.Contains(err.Error(), "add UNSET=") {
		t.Errorf("with no key: %v", err)
	}
	call.Backend, call.Payer = "paid", &purse{spent: errors.New("spent")}
	if _, err := Relay(t.Context(), call, nil); !errors.Is(err, ErrRefused) || len(backend.Received()) > 0 {
		t.Errorf("with no budget: %v, after %d requests", err, len(backend.Received()))
	}
}

func TestCosts(t *testing.T) {
	prices := config.NewLoader(config.Paths{}, "").Current().Prices
	paid, local := settings.Backend{URL: "http://127.0.0.1", KeyEnv: "KEY"}, settings.Backend{URL: "http://127.0.0.1"}
	for _, c := range []struct {
		backend   settings.Backend
		body      string
		usd       float64
		estimated bool
	}{
		{paid, `{"model":"jev-1.14.0","usage":{"input_tokens":1000000,"output_tokens":500}}`, 0.042, true},
		{paid, `{"model":"typesafe/jev-1.13","usage":{"input_tokens":1000000}}`, 0.042, true},
		{paid, `{"usage":{"input_tokens":1000000,"cost":0.5}}`, 0.5, false},
		{paid, `{"usage":{"input_tokens":null,"cost":-1}}`, 0.042, true},
		{local, `{"usage":{"input_tokens":1000000}}`, 0, false},
	} {
		quote := usageOf(c.backend, Reply{Model: "jev-latest", Body: []byte(c.body)}, 3_999_999).Quote(prices)
		if want := cost.FromFloat(c.usd * prices.Rate()); quote.Cost != want || quote.Estimated != c.estimated {
			t.Errorf("%s: got %+v, want %v", c.body, quote, want)
		}
	}
}

func TestModelsComeInOneFormat(t *testing.T) {
	backend := &fakeapi.SystemOne{Failures: []fakeapi.Failure{{Status: 200, Body: `{"data":[{"id":"nimble"}]}`}}}
	for _, c := range [][2]string{{"router", "nimble"}, {"plain", "scripted"}, {"route", "chosen"}} {
		reply, err := Models(t.Context(), callTo(t, c[0], `{backends: {plain: {url: %q}, router: {url: %[1]q, path: /api/alpha/decisions}},
  routes: {route: [{backend: plain, model: chosen}]}}`, serve(t, backend)))
		if err != nil || !strings.HasPrefix(string(reply.Body), `{"models":[{"name":"`+c[1]+`"`) {
			t.Errorf("%s: %s, %v", c[0], reply.Body, err)
		}
	}
	if got := backend.Received(); len(got) != 2 || got[0].Path != "/api/v1/models" || got[1].Path != "/v1/models" {
		t.Errorf("asked %s", got)
	}
}
