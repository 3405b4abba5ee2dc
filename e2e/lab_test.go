package e2e

import (
	"encoding/json"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"agentboard/internal/fakeapi"
	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

// The manual's way to calibrate: people decide, a model is recorded once, and a threshold is tried offline.
func TestTheLabMeasuresAFlowAgainstPeople(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for command, decision := range map[string]string{"git push origin main": "deny", "make docs": "allow"} {
		r.Decide(r.Ask("agent", "Bash", fields{"command": command}), decision, "")
	}
	backend := &fakeapi.SystemOne{Answer: func(_ string, state json.RawMessage) any {
		if strings.Contains(string(state), "push") {
			return 0.45
		}
		return 0.1
	}}
	server := httptest.NewServer(backend)
	defer server.Close()
	prints := func(fails bool, want string, args ...string) {
		t.Helper()
		output, err := r.Command(append([]string{"lab"}, args...)...).CombinedOutput()
		if (err != nil) != fails || !strings.Contains(string(output), want) {
			t.Fatalf("lab %s: got %v and\n%s\nwant %q", args, err, output, want)
		}
	}

	r.Run("shadow", "fixtures", "--from", "people")
	r.Write("config/lab/config.yaml", "backends: {fake: {url: '"+server.URL+"'}}")
	r.Write("config/lab/lab.yaml", "targets: {own: {backend: fake, model: scripted, local: true}}\nbudget: {max_calls: 2, max_cost_usd: 0}")
	prints(false, "No mistakes in 2 fixtures", "check")
	prints(true, server.URL+"/v1/systemone gets no key", "record")
	prints(true, "could make 4 calls", "live", "--repeat", "2", "--yes")
	equal(t, "requests that nobody agreed to", len(backend.Received()), 0)
	prints(false, "1 of 2 passed. 2 calls, cost $0. Wrote 2 cassettes.", "record", "--yes")
	prints(true, "A person denied this call", "offline")

	flow, err := os.ReadFile(filepath.Join(reference.Root(t), "internal", "builtin", "flows", "tool-risk-local.yaml"))
	r.Must(err)
	r.Write("config/flows/tool-risk-local.yaml", strings.ReplaceAll(string(flow), "0.55", "0.4"))
	prints(false, "2 of 2 passed", "offline")
	equal(t, "requests", len(backend.Received()), 2)
}
