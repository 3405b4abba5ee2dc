package lab

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"agentboard/internal/config"
	"agentboard/internal/jsonfile"
	"agentboard/internal/reference"
)

// A bench is a project with a lab in config/lab.
type bench struct {
	*testing.T
	dir       string
	env       map[string]string
	allowExec bool
}

func newBench(t *testing.T) *bench {
	t.Parallel()
	b := &bench{T: t, dir: t.TempDir(), env: map[string]string{}}
	b.write("config.yaml", "backends: {}")
	return b
}

func (b *bench) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func (b *bench) path(name string) string { return filepath.Join(b.dir, "config", "lab", name) }

func (b *bench) write(name, text string) {
	b.Helper()
	b.must(os.MkdirAll(filepath.Dir(b.path(name)), 0o700))
	b.must(os.WriteFile(b.path(name), []byte(text), 0o600))
}

func (b *bench) read(path string) string {
	b.Helper()
	data, err := os.ReadFile(path)
	b.must(err)
	return string(data)
}

// fixture writes one for agent.stop that needs a model, and expects it to let the agent stop.
func (b *bench) fixture(id, more string) {
	b.write("fixtures/agent.stop/"+id+".yaml", fmt.Sprintf(
		"id: %s\nversion: 1\ninput: {task: %s, blocked: 0}\nexpect: [{cel: decision.reason == 'verified', why: It is done}]\n%s", id, id, more))
}

func (b *bench) tryOpen() (*Lab, error) {
	source := config.FlowsSource{File: b.path("config.yaml"), Base: b.dir, Getenv: func(name string) string { return b.env[name] }}
	flows := config.NewFlowsLoader(source, b.dir).Current(new(config.Snapshot))
	b.must(flows.Problems.Err())
	return Open(Options{Dir: b.path(""), Config: flows, AllowExec: b.allowExec})
}

func (b *bench) open() *Lab {
	b.Helper()
	l, err := b.tryOpen()
	b.must(err)
	return l
}

func (b *bench) output() Output { return Output{Dir: filepath.Join(b.dir, "runs")} }

func (b *bench) offline() *Run {
	b.Helper()
	run, err := b.open().Offline(b.Context(), Selection{}, "", b.output())
	b.must(err)
	return run
}

func (b *bench) holds(what string, got any, want string) {
	b.Helper()
	if !strings.Contains(fmt.Sprint(got), want) {
		b.Errorf("%s: got %v, want it to hold %q", what, got, want)
	}
}

func (b *bench) equal(what string, got, want any) {
	b.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		b.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (b *bench) allPass(atLeast int) {
	b.Helper()
	b.must(b.open().Check(Selection{}).Problems.Err())
	results := b.offline().Results
	for _, r := range results {
		if !r.Passed {
			b.Errorf("%s/%s: %v", r.Capability, r.Fixture, Finding{Result: r}.Lines())
		}
	}
	if len(results) < atLeast {
		b.Errorf("%d fixtures ran, want %d", len(results), atLeast)
	}
}

func TestJevalansFixturesPassAndItsFlowsLoad(t *testing.T) {
	b := newBench(t)
	reference.Read(t, "fixtures/jevalan/README.md")
	b.must(os.RemoveAll(filepath.Join(b.dir, "config")))
	b.must(os.CopyFS(b.dir, os.DirFS(reference.Path(t, "fixtures/jevalan"))))
	b.allPass(29)

	unused := `{url: "http://unused.invalid"}`
	b.write("config.yaml", fmt.Sprintf("backends: {ollama: %[1]s, openrouter: %[1]s, kev: %[1]s, typesafe: %[1]s}\nhub: {capabilities_dir: config/capabilities-local}", unused))
	l := b.open()
	b.equal("mistakes", l.hub.Catalog().Mistakes(), "[]")
	for _, name := range []string{"agent-guard", "agent-stop", "agent-wakeup", "model-route", "tool-risk-local"} {
		path := filepath.Join(b.dir, "config", "flows", name+".yaml")
		_, err := l.hub.Catalog().ParseFlow(name, path, []byte(b.read(path)))
		b.must(err)
	}
}

func TestTheBuiltInFixturesPass(t *testing.T) {
	b := newBench(t)
	b.must(os.CopyFS(b.path(""), os.DirFS("../builtin/lab")))
	b.allPass(31)
}

func TestCheckPointsAtEachMistake(t *testing.T) {
	const head, expect = "id: a\nversion: 1\ninput: {task: t, blocked: 0}\n", "expect: [{cel: 'true', why: w}]\n"
	const fixture = "fixtures/agent.stop/a.yaml"
	for _, c := range []struct{ file, text, want string }{
		{fixture, "", "the fixture is empty"},
		{fixture, "id: [", "a.yaml:1:1: this is not valid YAML"},
		{fixture, head, `has no "expect"`},
		{fixture, head + "expect: []", "a.yaml:4:9: a fixture must expect something"},
		{fixture, head + "expect: [{cel: 'true', why: ' '}]", `"why" must not be empty`},
		{fixture, head + "expect: [{cel: 'verdict ==', why: w}]", "a.yaml:4:16: "},
		{fixture, head + expect + "modes: [ofline]", `did you mean "offline"`},
		{fixture, head + expect + "replay: {don: {answer: 1}}", `a.yaml:5:10: agent.stop asks nothing called "don" (did you mean "done"?)`},
		{fixture, head + expect + "replay: {done: {answer: 1, confidence: 2}}", "must be from 0 to 1"},
		{fixture, head + expect + "replay: {done: {confidence: 1}}", `has no "answer"`},
		{fixture, "id: b\nversion: 1\ninput: {}\n" + expect, "differs from the file's name"},
		{fixture, "id: a\nversion: 1.5\ninput: {}\n" + expect, "not a whole number"},
		{fixture, "id: a\nversion: 1\ninput: {task: t}\n" + expect, "a.yaml:3:8: the input does not fit"},
		{"fixtures/agent.stop/good.yml", head, "the same name"},
		{"fixtures/agent.stpo/a.yaml", head + expect, `did you mean "agent.stop"`},
		{"fixtures/a.yaml", head + expect, "belongs in the folder of its capability"},
		{"cassettes/agent.stop/good/jev.json", "{", "the cassette cannot be read"},
		{"lab.yaml", "targets: {../jev: {backend: b, model: m}}", "cannot name a target's cassettes"},
		{"lab.yaml", "budget: {max_calls: 5}", `has no "max_cost_usd"`},
		{"lab.yaml", "repeat: 0", "must be from 1 to"},
		{"lab.yaml", "prices: {m: {input_per_mtok: -1, output_per_mtok: 0}}", "lab.yaml:1:30: "},
	} {
		t.Run(c.want, func(t *testing.T) {
			b := newBench(t)
			b.write("lab.yaml", "targets: {jev: {backend: absent, model: m}}")
			b.fixture("good", "")
			found := b.open().Check(Selection{})
			b.must(found.Problems.Err())
			b.holds("notes", found.Notes, "absent, which is not configured")

			b.write(c.file, c.text)
			l, err := b.tryOpen()
			if err == nil {
				err = l.Check(Selection{}).Problems.Err()
			}
			b.holds("problems", err, c.want)
		})
	}
}

func TestOfflineSkipsWhatItCannotReplay(t *testing.T) {
	b := newBench(t)
	b.write("config.yaml", `backends: {second: {url: "http://unused.invalid"}}`)
	b.write("lab.yaml", "targets: {z: {backend: first, model: m}, y: {backend: second, model: m}, x: {backend: second, model: m}}")
	record := func(id, input string, version int, more string) {
		b.fixture(id, more)
		b.write("cassettes/agent.stop/"+id+"/y.json", fmt.Sprintf(
			`{"fixture_version":%d,"input_hash":%q,"replies":{"done":{"status":200,"body":{"answers":{"done":{"noul":0.9}}}}}}`,
			version, inputHash(map[string]any{"task": input, "blocked": 0})))
	}
	record("a-recorded", "a-recorded", 1, "")
	record("b-overridden", "b-overridden", 1, "replay: {done: {answer: 0.1}}")
	record("c-old", "c-old", 2, "")
	record("d-edited", "before", 1, "")
	b.fixture("e-missing", "")
	b.fixture("f-damaged", "")
	b.write("cassettes/agent.stop/f-damaged/y.json", "{}")
	b.fixture("g-live", "modes: [live]")

	run := b.offline()
	b.equal("figures", run.Table()[1:], "[[agent.stop y 1 3 2]]")
	for i, want := range []string{`"unverified"`, "of version 2", "input has changed", "no reply is recorded for done", "cannot be read"} {
		f := run.Summaries()[0].Findings[i]
		b.holds(f.Fixture, f.Lines(), want)
	}
	b.equal("lines", strings.Count(b.read(filepath.Join(run.Dir, "results.jsonl")), "\n"), 6)
}

func TestAnAssertionThatCannotBeEvaluatedFails(t *testing.T) {
	b := newBench(t)
	b.write("fixtures/agent.stop/a.yaml", `{id: a, version: 1, input: {task: t, blocked: 9}, expect: [
  {cel: "abstain == {} && error == {} && trace.path[0].node == 'limit'", why: Absent parts are empty},
  {cel: "decision.absent == 1", why: "<b>|\e"}]}`)
	run := b.offline()
	b.equal("passed", run.Results[0].Passed, false)
	b.equal("failures", len(run.Results[0].FailedAsserts), 1)
	b.holds("report", b.read(run.ReportPath()), `- \<b\>\|  (cannot be evaluated: `)
}

func TestAFileGivesTheSameInputHoweverItWasSaved(t *testing.T) {
	const text = "id: a\nversion: 1\ninput:\n  task: |\n    año\n    two\nexpect: [{cel: 'true', why: w}]\n"
	hashOf := func(text string) string {
		f := &fixture{id: "a", file: jsonfile.ReadYAML("a.yaml", []byte(text))}
		f.read()
		return fmt.Sprint(inputHash(f.input), f.file.Problems())
	}
	if plain, windows := hashOf(text), hashOf("\uFEFF"+strings.ReplaceAll(text, "\n", "\r\n")); plain != windows {
		t.Errorf("got %s and %s", plain, windows)
	}
}

func TestInputHash(t *testing.T) {
	if got := inputHash(map[string]any{"b": int64(1), "a": "ñ<"}); got != "90a98c230bb31b19" {
		t.Errorf("got %s", got)
	}
	input := []any{1.0, 0.00001, 1e-6, 1.5e16, -0.25, "\u2028", `\u2028`}
	if inputHash(input) != hash([]byte("[1.0,0.00001,1e-6,1.5e16,-0.25,\"\u2028\",\"\\\\u2028\"]")) {
		t.Errorf("%q is spelt otherwise", input)
	}
}
