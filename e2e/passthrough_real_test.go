//go:build e2e

package e2e

import (
	"encoding/json"
	"net/http"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"

	"agentboard/internal/fakeapi"
	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

func TestRealClientsWorkThroughThePassthrough(t *testing.T) {
	node, modules := rig.Need(t, "node"), filepath.Join(reference.Root(t), ".tools/systemone/node_modules")
	if found, _ := filepath.Glob(modules); found == nil {
		rig.Need(t, modules)
	}
	for _, client := range []string{"@typesafe-ai/sdk", "typesafe-0.6", "ollama"} {
		t.Run(client, func(t *testing.T) {
			backend := &fakeapi.SystemOne{
				Failures: []fakeapi.Failure{{Status: 429, Header: http.Header{"Retry-After": {"0"}}, Body: `{"error": "busy"}`}},
				Answer: func(name string, _ json.RawMessage) any {
					return fields{"wipes": 0.91, "kind": "other", "reach": 1.5}[name]
				},
			}
			r := withBackends(t, backend)
			cmd := exec.CommandContext(t.Context(), node, "testdata/systemone.cjs", r.URL(), client)
			cmd.Env, cmd.Stderr = []string{"HOME=" + r.UserHome, "NODE_PATH=" + modules}, t.Output()
			output, err := cmd.Output()
			r.Must(err)
			seen := gjson.ParseBytes(output)
			t.Log("the body was sent as", seen.Get("encoding"))

			want := map[string]string{"answers.wipes.noul": "0.91", "answers.kind.choice": "other", "answers.reach.score": "1.5", "encoding": "plain"}
			key := ""
			if client == "ollama" {
				want["refusal"] = "429 busy"
			} else { // it has retried by itself
				want["requestId"], want["models.0.name"], key = fakeapi.RequestID, "scripted", "Bearer "+backendKey
			}
			if client == "@typesafe-ai/sdk" && seen.Get("hasZstd").Bool() {
				want["encoding"] = "zstd"
			}
			for path, value := range want {
				equal(t, path, seen.Get(path).String(), value)
			}
			equal(t, "the backend's key", backend.Received()[1].Header.Get("Authorization"), key)
			equal(t, "tokens charged", r.Cards()["flows:unknown"].Tokens, fakeapi.InputTokens+fakeapi.OutputTokens)
		})
	}
}
