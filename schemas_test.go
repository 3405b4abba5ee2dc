package agentboard

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tailscale/hujson"
)

func schemaError(t *testing.T, kind string, data []byte) error {
	t.Helper()
	schema, err := jsonschema.NewCompiler().Compile("schemas/" + kind + ".json")
	if err != nil {
		t.Fatal(err)
	}
	if data, err = hujson.Standardize(data); err != nil {
		return err
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	if err != nil {
		return err
	}
	return schema.Validate(value)
}

func read(t *testing.T, patterns ...string) map[string][]byte {
	t.Helper()
	files := map[string][]byte{}
	for _, pattern := range patterns {
		names, _ := filepath.Glob(pattern)
		if len(names) == 0 {
			t.Fatal("no file matches", pattern)
		}
		for _, name := range names {
			data, err := os.ReadFile(name)
			if files[name] = data; err != nil {
				t.Fatal(err)
			}
		}
	}
	return files
}

var kindOfExample = map[string]*regexp.Regexp{
	"config": regexp.MustCompile(`^\s*(//.*\s*)?\{\s*"(preset|mode|profiles|wip_limit|webhooks|forward)"`),
	"policy": regexp.MustCompile(`^\s*(//.*\s*)?\{\s*"(rules|quotas)"`),
	"models": regexp.MustCompile(`^\s*\{\s*"(models|eur_per_usd)"`),
}

func TestSchemasTakeTheShippedFilesAndTheManualsExamples(t *testing.T) {
	check := func(name, kind string, data []byte) {
		if err := schemaError(t, kind, data); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	for name, data := range read(t, "config.json", "internal/cost/models.json", "examples/*/.agentboard/*.json") {
		check(name, strings.TrimSuffix(filepath.Base(name), ".json"), data)
	}
	for name, data := range read(t, "profiles/*.json") {
		check(name, "config", []byte(`{"profiles": {"p": `+string(data)+`}}`))
	}
	examples := 0
	for name, text := range read(t, "README.md", "docs/*.md") {
		for _, block := range regexp.MustCompile("(?s)```jsonc?\n(.*?)```").FindAllSubmatch(text, -1) {
			for kind, start := range kindOfExample {
				if start.Match(block[1]) {
					examples++
					check(name, kind, block[1])
				}
			}
		}
	}
	if examples < 10 {
		t.Errorf("found only %d examples", examples)
	}
}

func TestSchemasRefuseMistakes(t *testing.T) {
	for text, kind := range map[string]string{
		`{"mdoe": "shadow"}`: "config", `{"preset": "lax"}`: "config", `{"rules": [{"decision": "allow"}]}`: "policy",
		`{"rules": [{"tool": "x", "ask_if": [{"field": "a", "op": "=>", "value": 1}]}]}`: "policy", `{"models": {"m": {"price": 1}}}`: "models",
	} {
		if schemaError(t, kind, []byte(text)) == nil {
			t.Errorf("the %s schema takes %s", kind, text)
		}
	}
}

func TestSchemasKnowEveryKeyThatIsRead(t *testing.T) {
	objects, keys := regexp.MustCompile(`(?s)\.Object\((.*?)\)`), regexp.MustCompile(`"\w+"`)
	for kind, packages := range map[string][]string{"config": {"settings"}, "policy": {"policy", "quota"}, "models": {"cost"}} {
		schema := read(t, "schemas/"+kind+".json")["schemas/"+kind+".json"]
		for _, name := range packages {
			for file, source := range read(t, "internal/"+name+"/*.go") {
				for _, key := range keys.FindAll(bytes.Join(objects.FindAll(source, -1), nil), -1) {
					if !bytes.Contains(schema, append(bytes.Clone(key), ": {"...)) {
						t.Errorf("%s reads %s, which schemas/%s.json lacks", file, key, kind)
					}
				}
			}
		}
	}
}
