package tui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/draft"
)

const screenFlow = `start: scratch
nodes:
  scratch: { type: rule, when: input.dev, out: { "true": go, "false": refuse } } # harmless
outputs:
  go: { outcome: allow }
  refuse: { outcome: deny }
`

func openEditor(t *testing.T, text string) (d *desk, file func() string) {
	path := filepath.Join(t.TempDir(), "screen.yaml")
	opened, err := draft.Open(path, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	d = newDesk(t)
	d.push(newEditor(d.screen, &Editing{"screen", opened}))
	return d, func() string {
		data, _ := os.ReadFile(path)
		return string(data)
	}
}

func TestOnlyAValidDraftIsSaved(t *testing.T) {
	d, file := openEditor(t, screenFlow)
	d.keys(time.Second, "jjjje oops\rs")
	d.expectShown("invalid: no such thing", "Not saved")
	if d.keys(time.Second, "1"); file() != "" {
		t.Errorf("wrote %q", file())
	}
	d.expectShown("Discard the changes")

	d.keys(time.Second, "nuc\rj\rajjjjjj\rhold\rG")
	d.expectShown("true → refuse = deny")
	d.take(step(d.pop))
	d.keys(time.Second, "kkkkdysy")
	want := strings.NewReplacer(`"true": go`, `"true": refuse`, "  go: { outcome: allow }\n", "").Replace(screenFlow) + "  hold: { outcome: hold }\n"
	if file() != want {
		t.Errorf("wrote %q, want %q\n%s", file(), want, d.text())
	}
}

func TestBrokenYAMLOpensReadOnly(t *testing.T) {
	d, file := openEditor(t, "nodes: {\n")
	d.keys(time.Second, "eacdsy")
	if d.expectShown("read-only", "│ nodes: {"); file() != "" {
		t.Errorf("wrote %q", file())
	}
}

func TestARiskDecisionShowsItsVerdictAndProbabilities(t *testing.T) {
	d := newHubDesk(t)
	d.hubSays("catalog", bus.FlowLoaded{Flow: "rate", Definition: []byte(`{"start": "risks",
		"nodes": {"risks": {"type": "batch", "route": [["true", "high"]]}}, "outputs": {"high": {"outcome": "ok", "data": {"verdict": "deny"}}}}`)})
	d.hubSays("t", bus.HubRequest{Capability: riskCapability, Client: "gate"}, bus.NodeStart{Flow: "rate", Node: "risks", Backend: "kev", Model: "m"},
		bus.NodeEnd{Answer: map[string]any{"privilege": 0.9}, Port: "high"}, bus.DecisionMade{Outcome: "ok"}, bus.HubResponse{Status: "ok"})
	d.keys(0, "4r")
	d.expectShown("tool.risk deny", "privilege 0.90 █")
	d.keys(0, "\rt")
	d.expectShown("5 HUB_RESPONSE")
}
