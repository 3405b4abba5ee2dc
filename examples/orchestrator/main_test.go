package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"agentboard/client"
	"agentboard/internal/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// models leaves no vendor set up, and returns how often a scripted server has been
// asked. It stands in for the local one, and for OpenAI's once that has a key.
func models(t *testing.T) *atomic.Int32 {
	asked := new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		asked.Add(1)
		body, _ := io.ReadAll(r.Body)
		text := "A draft."
		if verifying := strings.Contains(string(body), "PASS or FAIL"); verifying && strings.Contains(string(body), "bad.txt") {
			text = "FAIL: it would not PASS."
		} else if verifying {
			text = "**PASS**: fine."
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(rig.Fields{
			"choices": []rig.Fields{{"message": rig.Fields{"content": text}, "finish_reason": "stop"}},
			"usage":   rig.Fields{"prompt_tokens": 900_000, "completion_tokens": 100_000},
		})
	}))
	t.Cleanup(server.Close)
	for _, name := range []string{"ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "OPENAI_API_KEY", "GOOGLE_API_KEY", "GEMINI_API_KEY", "AGENT_BOARD_LOCAL_KEY"} {
		t.Setenv(name, "")
	}
	t.Setenv("AGENT_BOARD_LOCAL_URL", server.URL)
	t.Setenv("OPENAI_BASE_URL", server.URL)
	return asked
}

// orchestrate runs the command, and gives each request in turn its decision.
func orchestrate(t *testing.T, r *rig.Rig, args string, decisions ...string) (string, error) {
	t.Helper()
	var out strings.Builder
	board, ended := &client.Client{URL: r.URL()}, make(chan error, 1)
	go func() {
		ended <- run(t.Context(), board, append([]string{"-goal", "Poems", "-dir", r.Project}, strings.Fields(args)...), &out)
	}()
	for _, decision := range decisions {
		r.Decide(r.AwaitPending(1)[0].ID, decision, "Not this one.")
	}
	r.Until("the orchestrator to end", func() bool { return len(ended) > 0 })
	return out.String(), <-ended
}

func TestOnlyVerifiedAndApprovedFilesAreWritten(t *testing.T) {
	r := rig.New(t)
	r.Configure("models.json", `{"models": {"local/": {"price_eur_per_mtok": 0, "class": "local"}}}`)
	r.Serve()
	models(t)
	t.Setenv("OPENAI_API_KEY", "dummy")
	out, err := orchestrate(t, r, "-verifier qwen3 poems/good.txt bad.txt denied.txt", "allow", "deny", "allow")
	r.Must(err)
	for _, line := range []string{"good.txt: written (verified by local/qwen3)", "bad.txt: rejected", "denied.txt: denied", "explorer: gemini-2.5-flash (simulated)"} {
		if !strings.Contains(out, line) {
			t.Errorf("the output lacks %q:\n%s", line, out)
		}
	}
	for name, want := range map[string]string{"poems/good.txt": "A draft.", notesFile: "[simulated", "bad.txt": "", "denied.txt": ""} {
		if got, err := os.ReadFile(filepath.Join(r.Project, name)); !strings.HasPrefix(string(got), want) || (err != nil) != (want == "") {
			t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
		}
	}

	cards := r.Cards()
	if len(cards) != 10 {
		t.Errorf("there are %d cards, want a lead, two for each file and three more", len(cards))
	}
	for _, card := range cards {
		got := fmt.Sprintf("%d tokens, paid %v, simulated %v", card.Tokens, card.Cost > 0, card.Simulated > 0)
		want := map[string]string{
			"orchestrator": "0 tokens, paid false, simulated false", "implementer": "1000000 tokens, paid true, simulated false",
			"explorer": "0 tokens, paid false, simulated true", "documenter": "0 tokens, paid false, simulated true",
			"auditor": "1000000 tokens, paid false, simulated false", "verifier": "1000000 tokens, paid false, simulated false",
		}[card.Kind]
		if got != want || card.State == "working" {
			t.Errorf("the %s is %s with %s, want %s", card.Kind, card.State, got, want)
		}
	}
}

func TestASimulatedVerifierVerifiesNothing(t *testing.T) {
	r := rig.Start(t)
	models(t)
	if out, err := orchestrate(t, r, "a.txt", "allow", "deny"); err != nil || !strings.Contains(out, "a.txt: written (not verified") {
		t.Errorf("got %v and:\n%s", err, out)
	}
}

func TestASpentBudgetEndsTheWork(t *testing.T) {
	r := rig.New(t)
	r.Configure("policy.json", `{"quotas": [
		{"name": "run", "tool": "*", "key": ["workflow"], "window": "1d", "limit": 1, "amount_field": "cost_eur", "on_exceed": "deny"}]}`)
	r.Serve()
	asked := models(t)
	t.Setenv("OPENAI_API_KEY", "dummy")
	_, err := orchestrate(t, r, "-explorer gpt-4o a.txt")
	if _, denied := errors.AsType[*client.DeniedError](err); !denied || asked.Load() != 1 {
		t.Errorf("got %v after %d calls of a model, want a denial after one", err, asked.Load())
	}
}

func TestAWIPLimitDoesNotStallTheTeam(t *testing.T) {
	r := rig.New(t)
	r.Configure("config.json", `{"wip_limit": 1}`)
	r.Serve()
	models(t)
	_, err := orchestrate(t, r, "a.txt", "allow", "allow")
	r.Must(err)
}

func TestMistakesCostNothing(t *testing.T) {
	r := rig.Start(t)
	asked := models(t)
	for args, want := range map[string]string{
		"":                      "give a goal and files",
		"../a.txt":              "inside the folder",
		"-verifier o3 a.txt":    "its own work",
		"-auditor oracle a.txt": "-auditor: no provider",
		"-dir absent a.txt":     "not a folder",
	} {
		if _, err := orchestrate(t, r, args); err == nil || !strings.Contains(err.Error(), want) || asked.Load() != 0 {
			t.Errorf("%q: got %v after %d calls of a model, want %q", args, err, asked.Load(), want)
		}
	}
}
