package e2e

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"agentboard/internal/fakeapi"
	"agentboard/internal/rig"
	"agentboard/internal/systemone"
)

const (
	backendKey      = "an-unusual-key-0123"
	systemOneAsking = `{"model": "jev-latest", "state": "é", "questions": {"q": {"type": "noul", "instructions": "Is it?"}}}`
)

// withBackends serves one scripted backend as paid, which has a key and is the default, and as api, which is local.
func withBackends(t *testing.T, backend *fakeapi.SystemOne, env ...string) *rig.Rig {
	mock := httptest.NewServer(backend)
	t.Cleanup(mock.Close)
	r := rig.New(t)
	r.Configure("config.json", fmt.Sprintf(`{"default_backend": "paid", "backends": {"paid": {"url": %q, "api_key_env": "PAID_KEY"},
		"api": {"url": %[1]q}, "hasty": {"url": %[1]q, "timeout_ms": 1}}}`, mock.URL))
	r.Configure("keys.env", "PAID_KEY="+backendKey)
	r.Serve(env...)
	return r
}

func gzipped(data []byte) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // to memory
	_ = w.Close()
	return packed.String()
}

func TestPassthroughUnpacksBodies(t *testing.T) {
	t.Parallel()
	backend := new(fakeapi.SystemOne)
	r := withBackends(t, backend)
	large := strings.Replace(systemOneAsking, "é", strings.Repeat("é", 100_000), 1)
	for encoding, body := range map[string]string{"": large, "gzip": gzipped([]byte(large)), "zstd": string(zstd.EncodeTo(nil, []byte(large)))} {
		status, _ := r.Send("POST", "/api/v1/systemone", body, "Content-Encoding", encoding, "Authorization", "Bearer mine", systemone.ImagesHeader, "true")
		equal(t, encoding, status, http.StatusOK)
	}
	for _, c := range []struct {
		path, encoding, body string
		status               int
	}{
		{"/v1/systemone", "br", systemOneAsking, http.StatusUnsupportedMediaType},
		{"/v1/systemone", "gzip", systemOneAsking, http.StatusBadRequest},
		{"/v1/systemone", "zstd", systemOneAsking, http.StatusBadRequest},
		{"/v1/systemone", "gzip", gzipped(make([]byte, systemone.MaxBody+1)), http.StatusRequestEntityTooLarge},
		{"/pad/v1/systemone", "", systemOneAsking, http.StatusNotFound},
	} {
		status, text := r.Send("POST", c.path, c.body, "Content-Encoding", c.encoding)
		equal(t, text, status, c.status)
	}
	equal(t, "requests passed on", len(backend.Received()), 3)
	for _, got := range backend.Received() {
		equal(t, "the body is whole", string(got.Body) == large, true)
		equal(t, "headers", got.Header.Get("Authorization")+got.Header.Get("Content-Encoding")+got.Header.Get(systemone.ImagesHeader), "true")
	}
}

func TestPassthroughKeepsRepliesAndHidesKeys(t *testing.T) {
	t.Parallel()
	backend := &fakeapi.SystemOne{Failures: []fakeapi.Failure{
		{Status: 429, Header: http.Header{"Retry-After": {"7"}, "Set-Cookie": {"a=b"}}},
		{Status: 401, Body: `{"detail":"bad ` + backendKey + `"}`}, {},
	}}
	r := withBackends(t, backend, "JEVALAN_TOKEN=bearer-token")
	bearer := []string{"Authorization", "Bearer bearer-token"}
	status, _ := r.Send("POST", "/v1/systemone", systemOneAsking)
	equal(t, "with no token", status, http.StatusUnauthorized)

	request, err := http.NewRequestWithContext(t.Context(), "POST", r.URL()+"/v1/systemone", strings.NewReader(systemOneAsking))
	r.Must(err)
	request.Header.Set(bearer[0], bearer[1])
	reply, err := http.DefaultClient.Do(request)
	r.Must(err)
	r.Must(reply.Body.Close())
	equal(t, "the reply", [4]string{reply.Status, reply.Header.Get("Retry-After"), reply.Header.Get(systemone.RequestIDHeader), reply.Header.Get("Set-Cookie")},
		[4]string{"429 Too Many Requests", "7", fakeapi.RequestID, ""})
	equal(t, "the key that was sent", backend.Received()[0].Header.Get("Authorization"), "Bearer "+backendKey)

	_, text := r.Send("POST", "/v1/systemone", systemOneAsking, bearer...)
	equal(t, "a refusal", text, `{"detail":"bad [REDACTED]"}`)
	status, text = r.Send("POST", "/hasty/v1/systemone", systemOneAsking, bearer...)
	equal(t, "no answer", fmt.Sprint(status, " ", strings.TrimSpace(text)), `502 {"error":"the backend hasty gave no answer: its time ran out"}`)

	r.Must(filepath.WalkDir(string(r.Home), func(path string, entry fs.DirEntry, _ error) error {
		if entry.Type().IsRegular() && entry.Name() != "keys.env" {
			data, _ := os.ReadFile(path) // one that has gone holds nothing
			equal(t, "the key is in "+path, bytes.Contains(data, []byte(backendKey)), false)
		}
		return nil
	}))
}

func TestPassthroughCountsAgainstBudgets(t *testing.T) {
	t.Parallel()
	backend := &fakeapi.SystemOne{Failures: []fakeapi.Failure{{Status: 200, Body: `{"usage": {"input_tokens": 900, "cost": 3}}`}}}
	r := withBackends(t, backend)
	r.Configure("policy.json", `{"quotas": [{"name": "spend", "tool": "*", "key": ["agent"], "window": "1d", "limit": 1,
		"amount_field": "cost_eur", "match_class": "foundational", "on_exceed": "deny"}]}`)
	ask := func(backend, client string) string {
		status, text := r.Send("POST", "/"+backend+"/v1/systemone", systemOneAsking, "X-Jevalan-Client", client)
		return fmt.Sprint(status, " ", text)
	}
	contains(t, "the first call", ask("paid", "nightly"), "200 ")
	equal(t, "the card's tokens", r.Cards()["flows:nightly"].Tokens, 900)
	refusal := ask("paid", "nightly")
	contains(t, "over budget", refusal, "402 ")
	contains(t, "over budget", refusal, "spend")
	equal(t, "requests passed on", len(backend.Received()), 1)
	contains(t, "a local model", ask("api", "nightly"), "200 ")
	contains(t, "another client", ask("paid", "other"), "200 ")
	r.Post("/api/control", fields{"sid": "flows:other", "action": "pause"})
	contains(t, "a paused client", ask("paid", "other"), "402 ")
}

func TestServeTakesJevalansConfiguration(t *testing.T) {
	t.Parallel()
	backend := new(fakeapi.SystemOne)
	mock := httptest.NewServer(backend)
	t.Cleanup(mock.Close)
	r := rig.New(t)
	r.Write("config.yaml", "backends:\n  kev: {url: \""+mock.URL+"\", api_key_env: KEV_KEY}\n")
	cmd := r.Command("serve", "--flows-config", "config.yaml")
	said, _ := cmd.CombinedOutput()
	equal(t, "the status with no key", cmd.ProcessState.ExitCode(), 2)
	contains(t, "with no key", string(said), "KEV_KEY")

	r.Write(".env", "KEV_KEY="+backendKey)
	r.Serve("JEVALAN_CONFIG=config.yaml")
	_, text := r.Send("GET", "/kev/v1/models", nil)
	contains(t, "the models", text, "scripted")
	equal(t, "the key", backend.Received()[0].Header.Get("Authorization"), "Bearer "+backendKey)
}

func TestRiskCallsAreChargedToTheirAgent(t *testing.T) {
	t.Parallel()
	backend := &fakeapi.SystemOne{Failures: []fakeapi.Failure{{Status: 200, Body: `{"usage": {"input_tokens": 900, "cost": 3}}`}}}
	mock := httptest.NewServer(backend)
	t.Cleanup(mock.Close)
	r := rig.New(t)
	r.Configure("config.json", `{"backends": {"paid": {"url": "`+mock.URL+`"}}, "risk": {"mode": "enforce"}}`)
	r.Configure("policy.json", `{"quotas": [{"name": "spend", "tool": "*", "window": "1d", "limit": 1, "amount_field": "cost_eur", "on_exceed": "deny"}]}`)
	r.Serve()
	for _, command := range []string{"touch a", "touch b"} {
		r.Agent("POST", "/api/v1/gate", fields{"session_id": "worker", "tool_name": "Bash", "tool_input": fields{"command": command}})
	}
	equal(t, "the agent's tokens", r.Cards()["worker"].Tokens, 900)
	equal(t, "models asked", len(backend.Received()), 1)
}
