package config

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"agentboard/internal/reference"
)

// flowsIn writes files into a folder that is both the home and the base.
func flowsIn(t *testing.T, files, env map[string]string) (loader *FlowsLoader, dir string) {
	dir = t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return NewFlowsLoader(FlowsSource{File: "config.yaml", Base: dir, Getenv: func(name string) string { return env[name] }}, dir), dir
}

func TestJevalansExampleLoads(t *testing.T) {
	example := string(reference.Read(t, "fixtures/jevalan/config.example.yaml"))
	loader, dir := flowsIn(t, map[string]string{"config.yaml": example}, nil)
	f := loader.Current(new(Snapshot))
	if err := f.Problems.Err(); err != nil || len(f.Backends) != 3 || f.DefaultBackend != "ollama" || f.FlowsDir != dir+"/config/flows" ||
		f.Backends["openrouter"].Path != "/api/alpha/decisions" || f.Backends["typesafe"].Timeout != 2*time.Second || len(f.CheckKeys()) != 2 {
		t.Errorf("got %+v, %v", f.Flows, err)
	}
}

func TestFlowsPrecedence(t *testing.T) {
	loader, dir := flowsIn(t, map[string]string{
		"config.yaml": "{backends: {a: {url: 'http://127.0.0.1:1'}, b: {url: 'http://127.0.0.1:2'}}, default_backend: a, flows_dir: mine, hub: {signals_dir: s, allow_exec: true}}",
		".env":        "ONE=dotenv\nTWO=dotenv\nJEVALAN_DEFAULT_BACKEND=b",
		"keys.env":    "\uFEFF# keys\r\nONE=keys\r\nTWO=keys\r\nan-unusual-key\r\nexport THREE=\"keys\" # note\r\n",
	}, map[string]string{"ONE": "process", "JEVALAN_FLOWS_DIR": "/elsewhere", "JEVALAN_ALLOW_EXEC": "no"})
	f := loader.Current(new(Snapshot))
	if got := f.Getenv("ONE") + " " + f.Getenv("TWO") + " " + f.Getenv("THREE"); got != "process dotenv keys" {
		t.Errorf("the variables come from %s", got)
	}
	if f.DefaultBackend != "b" || f.FlowsDir != "/elsewhere" || f.SignalsDir != dir+"/s" || f.AllowExec {
		t.Errorf("got %+v", f.Flows)
	}
	if len(f.Problems) != 1 || f.Problems[0].Line != 4 || strings.Contains(f.Problems[0].Msg, "unusual") {
		t.Errorf("the bad line gives %v", f.Problems)
	}
}

func TestFlowsMistakes(t *testing.T) {
	const a = "backends: {a: {url: 'http://127.0.0.1:1', cloud: true}}\n"
	for text, want := range map[string]string{
		"backend: {}": `"backends"`,
		"backends: {v1: {url: 'http://127.0.0.1:1'}}":                             "cannot name a backend",
		"backends: {a: {url: 'ftp://unusual'}}":                                   "not a web address",
		"backends: {a: {url: 'http://127.0.0.1:1', path: /../x}}":                 "no .. in it",
		"backends: {a: {url: 'http://127.0.0.1:1', api_key_env: sk-unusual}}":     "not the name of a variable",
		a + "default_backend: b":                                                  "unknown backend or route",
		a + "routes: {r: [{backend: a, model: m}]}":                               "no member that it may use",
		a + "routes: {r: [{backend: b, model: m}]}":                               "unknown backend",
		a + "routes: {a: {allow_cloud: true, members: [{backend: a, model: m}]}}": "both a backend and a route",
	} {
		loader, _ := flowsIn(t, map[string]string{"config.yaml": text}, nil)
		f := loader.Current(new(Snapshot))
		if err := f.Problems.Err(); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "unusual") || len(f.Backends) > 0 {
			t.Errorf("%s: got %v and %d backends, want %s and none", text, err, len(f.Backends), want)
		}
	}
}

func TestABrokenSaveKeepsTheBackends(t *testing.T) {
	loader, dir := flowsIn(t, map[string]string{"config.yaml": "backends: {a: {url: 'http://127.0.0.1:1'}}"}, nil)
	if loader.Current(new(Snapshot)) != loader.Current(new(Snapshot)) { //nolint:staticcheck // it is asked twice
		t.Error("nothing changed, but the configuration did")
	}
	if err := os.WriteFile(dir+"/config.yaml", []byte("backends: ["), 0o600); err != nil {
		t.Fatal(err)
	}
	if f := loader.Current(new(Snapshot)); f.Problems.Err() == nil || !f.Knows("a") {
		t.Errorf("got %v, %v", f.Backends, f.Problems)
	}
}

func TestAProjectsDotenvIsNotRead(t *testing.T) {
	_, dir := flowsIn(t, map[string]string{".env": "JEVALAN_ALLOW_EXEC=1"}, nil)
	f := NewFlowsLoader(FlowsSource{Base: dir, Getenv: func(string) string { return "" }}, t.TempDir()).Current(new(Snapshot))
	if f.AllowExec || len(f.Backends) > 0 {
		t.Errorf("got %+v", f.Flows)
	}
}
