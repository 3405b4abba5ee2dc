package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"

	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

// capital returns a view once its chains have been read.
func capital(r *rig.Rig, query string) (view fields) {
	r.Until("the chains to be read", func() bool {
		r.Get("/api/capital?"+query, &view)
		return view["progress"] == 1.0
	})
	return view
}

func TestAnalyzeGivesTheReferenceDataset(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	r.Write("chain.log", string(reference.Read(t, "fixtures/agent-board/audit-chain.log")))
	r.Run("audit", "analyze", "chain.log", "--jsonl", "dataset.jsonl")
	got, err := os.ReadFile(filepath.Join(r.Project, "dataset.jsonl"))
	r.Must(err)
	equal(t, "the dataset", string(got), string(reference.Read(t, "fixtures/agent-board/audit-chain.dataset.jsonl")))
}

func TestCapitalComesFromTheChainAlone(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	folder := t.TempDir()
	r.Configure("config.json", fmt.Sprintf(`{"chains_dir": %q}`, folder))
	r.Configure("models.json", `{"default": {"price_eur_per_mtok": 2}, "models": {"own": {"price_eur_per_mtok": 0, "class": "local"}}}`)
	r.Serve()
	event := func(name, sid string, more ...any) {
		r.Agent("POST", "/api/event", rig.With(fields{"event": name, "session_id": sid}, more...))
	}
	event("SessionStart", "a", "unit", "QA", "model", "paid")
	for range 3 {
		event("Usage", "a", "tokens", 1_000_000)
	}
	event("Usage", "a", "tokens", 1_000_000, "model", "own")
	event("Usage", "a", "tokens", 5_000_000, "simulated", true)
	r.Decide(r.Ask("a", "Bash", fields{"command": "make deploy"}), "allow", "")
	event("Stop", "a")
	r.Until("the turn's usage", func() bool { return dig(capital(r, ""), "totals", "tasks") == 1.0 })

	// What a turn has spent so far survives both a crash and a reset.
	event("SessionStart", "b", "model", "paid")
	event("Usage", "b", "tokens", 1_000_000)
	r.Kill()
	r.Serve()
	r.Post("/api/reset", fields{})

	export := r.Run("audit", "export")
	equal(t, "usage entries", strings.Count(export, `"event":"usage"`), 3)
	r.Write(filepath.Join(folder, "copy.log"), export)
	local, fleet := capital(r, "days=7"), capital(r, "days=7&scope=fleet")
	for figure, want := range map[string]float64{
		"cost_eur": 8, "tasks": 2, "cost_per_task_eur": 4, "local_share": 0.2, "calls": 1, "prompts": 1, "human_allowed": 1, "waits": 1, "coverage": 0,
	} {
		equal(t, figure, dig(local, "totals", figure), any(want))
	}
	for _, part := range []string{"totals", "models", "units"} {
		equal(t, "the copy's "+part, fmt.Sprint(fleet[part]), fmt.Sprint(local[part]))
	}

	status, text := r.Send("GET", "/metrics", nil, "Authorization", "Bearer "+rig.Token)
	equal(t, "the scrape", status, http.StatusOK)
	parser := expfmt.NewTextParser(model.LegacyValidation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(text))
	r.Must(err)
	equal(t, "the cost", families["agentboard_cost_euros_total"].GetMetric()[1].GetCounter().GetValue(), 8.0)
	equal(t, "the waits", families["agentboard_request_wait_seconds"].GetMetric()[0].GetSummary().GetSampleCount(), 1)
	equal(t, "the chain", families["agentboard_audit_intact"].GetMetric()[0].GetGauge().GetValue(), 1.0)
}

func TestCapitalRefusals(t *testing.T) {
	t.Parallel()
	r := rig.Start(t)
	for _, c := range []struct {
		path, header, token string
		want                int
	}{
		{"/metrics", "Authorization", "Bearer wrong", http.StatusForbidden},
		{"/api/capital", "Authorization", "Bearer wrong", http.StatusForbidden},
		{"/api/capital?days=-1", "X-Operator-Token", rig.Token, http.StatusBadRequest},
		{"/api/capital?days=9999", "X-Operator-Token", rig.Token, http.StatusBadRequest},
		{"/api/capital?scope=" + r.Project, "X-Operator-Token", rig.Token, http.StatusBadRequest},
	} {
		status, _ := r.Send("GET", c.path, nil, c.header, c.token)
		equal(t, c.path, status, c.want)
	}
	r.Write(".agentboard/config.json", fmt.Sprintf(`{"chains_dir": %q}`, r.Project))
	r.Agent("POST", "/api/v1/gate", fields{"session_id": "a", "tool_name": "Read", "cwd": r.Project})
	equal(t, "the folder", capital(r, "scope=fleet")["folder"], any(""))
}
