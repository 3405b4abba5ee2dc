package config

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"agentboard/internal/reference"
)

func TestValidate(t *testing.T) {
	const profile = `{"specialists": [{"id": "a", "label": "A", "color": "red", "role": "read", "model": "owl"}]}`
	const prices = `{"default": {"price_eur_per_mtok": 1, "class": "local"}}`
	for _, tc := range []struct {
		name, text, want string
		fails            bool
	}{
		{"a.json", denying, "", false},
		{"a.json", prices, "", false},
		{"a.json", profile, "", false},
		{"a.json", `{"project": "P"}`, "", false},
		{"a.json", `{"rule": []}`, `did you mean "rules"?`, true},
		{"team-policy.json", `{"rulez": []}`, `did you mean "rules"?`, true},
		{"config.json", `{"rules": []}`, `unknown key "rules"`, true},
		{"config.json", `{"profiles": {"p": ` + profile + `}}`, `model "owl" has no price`, false},
		{"policy.json", `{"quotas": [{"name": "a", "tool": "*", "limit": 1}]}`, "this quota has no window", true},
		{"policy.json", "", "is empty", true},
		{"x.yaml", "{", "x.yaml:1:1: ", true},
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, "models.json"), prices)
		write(t, filepath.Join(dir, tc.name), tc.text)
		got := Validate(filepath.Join(dir, tc.name))
		if !strings.Contains(got.Error(), tc.want) || (len(got) == 0) != (tc.want == "") || (got.Err() != nil) != tc.fails {
			t.Errorf("%s %s: got %+v, want %q, failing: %v", tc.name, tc.text, got, tc.want, tc.fails)
		}
	}
	if got := Validate(filepath.Join(t.TempDir(), "policy.json")); got.Err() == nil {
		t.Error("a missing file passed")
	}
}

func TestReferenceFilesPass(t *testing.T) {
	for _, name := range []string{"config.json", "policy.json", "models.json", "profiles/legal.json"} {
		path := filepath.Join(t.TempDir(), "unnamed.json")
		write(t, path, string(reference.Read(t, "fixtures/agent-board/"+name)))
		must(t, Validate(path).Err())
	}
}

func TestTheManualsExamplesPass(t *testing.T) {
	for _, page := range []string{"policy.md", "configuration.md"} {
		text, err := os.ReadFile(filepath.Join(reference.Root(t), "docs", page))
		must(t, err)
		examples := regexp.MustCompile("(?s)```json\n(.*?)```").FindAllStringSubmatch(string(text), -1)
		if len(examples) == 0 {
			t.Errorf("%s has no examples", page)
		}
		for _, example := range examples {
			path := filepath.Join(t.TempDir(), "example.json")
			write(t, path, example[1])
			if problems := Validate(path); problems != nil {
				t.Errorf("%s: %v", page, problems)
			}
		}
	}
}
