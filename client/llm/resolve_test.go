package llm

import (
	"strings"
	"testing"

	"agentboard/internal/cost"
)

func TestResolve(t *testing.T) {
	for model, want := range map[string]string{
		"claude-opus-4-5":          "anthropic claude-opus-4-5",
		"Sonnet-4.5":               "anthropic claude-sonnet-4-5",
		"gpt-4o":                   "openai gpt-4o",
		"o3-mini":                  "openai o3-mini",
		"ft:gpt-4o:acme:localizer": "openai ft:gpt-4o:acme:localizer",
		"gemini-2.5-flash":         "google gemini-2.5-flash",
		"google/gemma-3-27b-it":    "google gemma-3-27b-it",
		"mistral-local":            "local mistral-local",
		"gpt-oss:20b":              "local gpt-oss:20b",
		"phi4":                     "local phi4",
		"Qwen/Qwen3-8B":            "local Qwen/Qwen3-8B",
		"local/openai/gpt-oss-20b": "local openai/gpt-oss-20b",
		"":                         " ",
		"openai/":                  " ",
		"oracle":                   " ",
	} {
		provider, id, err := Resolve(model)
		if got := string(provider) + " " + id; got != want || (err != nil) != (id == "") {
			t.Errorf("Resolve(%q) = %q, %v; want %q", model, got, err, want)
		}
	}
}

func TestAliasesReachAPricedModelOfTheirFamily(t *testing.T) {
	for _, alias := range []string{"opus", "Sonnet", "haiku", "fable"} {
		provider, id, _ := Resolve(alias)
		if provider != Anthropic || !strings.HasPrefix(id, "claude-"+strings.ToLower(alias)+"-") || !(*cost.Prices)(nil).Lists(id) {
			t.Errorf("%s is %s at %s", alias, id, provider)
		}
	}
	t.Setenv("AGENT_BOARD_ANTHROPIC_MODEL", "claude-haiku-4-5")
	if _, id, _ := Resolve("opus"); id != "claude-haiku-4-5" {
		t.Errorf("with AGENT_BOARD_ANTHROPIC_MODEL set, opus is %s", id)
	}
}
