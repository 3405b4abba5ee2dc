package lab

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"agentboard/internal/fakeapi"
)

const key = "dummy-key-of-the-test"

// model gives the lab the target jev, on a scripted backend that believes every task but "undone".
func (b *bench) model(settings string, failures ...fakeapi.Failure) (_ *fakeapi.SystemOne, url string) {
	backend := &fakeapi.SystemOne{Failures: failures, Answer: func(_ string, state json.RawMessage) any {
		if strings.Contains(string(state), "undone") {
			return 0.3
		}
		return 0.9
	}}
	server := httptest.NewServer(backend)
	b.Cleanup(server.Close)
	b.env["KEY"] = key
	b.write("config.yaml", fmt.Sprintf("backends: {fake: {url: %q, api_key_env: KEY}}\nroutes: {any: [{backend: fake, model: m}]}\nhub: {allow_exec: true}", server.URL))
	b.write("lab.yaml", "targets: {jev: {backend: fake, model: scripted}, routed: {backend: any, model: m}}\n"+settings)
	return backend, server.URL
}

const ample = "budget: {max_calls: 99, max_cost_usd: 99}\n"

func (b *bench) live(o LiveOptions) *Run {
	b.Helper()
	plan, err := b.open().Plan(o)
	b.must(err)
	run, err := plan.Run(b.Context(), b.output())
	b.must(err)
	return run
}

func TestWhatIsRecordedIsReplayed(t *testing.T) {
	b := newBench(t)
	backend, _ := b.model(ample + "repeat: 3")
	b.fixture("done", "")
	b.fixture("undone", "")
	b.fixture("scripted", "modes: [offline]\nreplay: {done: {answer: 1}}")
	b.equal("before", b.offline().Table()[1], "[agent.stop jev 1 2 0]")

	b.live(LiveOptions{Mode: Record})
	b.equal("after", b.offline().Table()[1], "[agent.stop jev 2 0 1]")
	b.equal("requests", len(backend.Received()), 2)
	b.holds("request", string(backend.Received()[0].Body), `"model":"scripted"`)
	b.equal("key sent", backend.Received()[0].Header.Get("Authorization"), "Bearer "+key)
	if text := b.read(b.path("cassettes/agent.stop/undone/jev.json")); strings.Contains(text, key) || strings.Contains(text, "undone") {
		t.Errorf("the cassette holds the key or the input: %s", text)
	}
}

func TestAFailureIsRecordedOnlyByForce(t *testing.T) {
	b := newBench(t)
	down := fakeapi.Failure{Status: 500, Body: "down"}
	backend, _ := b.model(ample, down, down)
	b.fixture("done", "")
	b.holds("error", b.live(LiveOptions{Mode: Record}).Results[0].CallError, "500")
	b.equal("requests, with no retry", len(backend.Received()), 1)
	b.equal("unforced", b.offline().Results[0].Status, "skipped")
	b.live(LiveOptions{Mode: Record, Force: true})
	b.holds("forced", b.offline().Results[0].Answer(), `"reason":"error"`)
}

func TestCassettesStayInTheLab(t *testing.T) {
	b := newBench(t)
	b.model(ample)
	b.fixture("done", "")
	outside := t.TempDir()
	b.must(os.Symlink(outside, b.path("cassettes")))
	plan, err := b.open().Plan(LiveOptions{Mode: Record})
	b.must(err)
	_, err = plan.Run(t.Context(), b.output())
	b.holds("error", err, "write a cassette")
	left, _ := os.ReadDir(outside)
	b.equal("files outside", len(left), 0)
}

func TestLiveReportsItsFigures(t *testing.T) {
	b := newBench(t)
	b.model(ample+"repeat: 2\nprices: {scripted: {input_per_mtok: 0.042, output_per_mtok: 1}}",
		fakeapi.Failure{Status: 200, Body: `{"answers":{"done":{"noul":0}},"usage":{"cost":0.001}}`})
	b.fixture("done", "")
	b.fixture("undone", "")
	run := b.live(LiveOptions{Mode: Live})
	row := run.Table()[1]
	b.equal("shares", row[2:6], "[1/4 (25.0%) 1/2 0/4 (0.0%) 0/4 (0.0%)]")
	b.equal("cost", row[8], "$0.0011326") // 0.001, and three times 100 tokens at 0.042 and 40 at 1
	b.equal("Brier", row[9], "0.497")     // (1 + 0.49 + 0.01 + 0.49) / 4
	report := b.read(run.ReportPath())
	b.holds("report", report, "| 0.6 to 0.8 | 2 | 0.70 | 0/2 (0.0%) |\n| 0.8 to 1.0 | 2 | 0.95 | 1/2 (50.0%) |")
	b.holds("report", report, "**done** failed 1 of 2 times:\n\n- It is done")
	b.holds("manifest", b.read(filepath.Join(run.Dir, "manifest.json")), "\"calls\": 4,\n  \"cost_usd\": 0.0011326,\n  \"repeat\": 2\n")
	b.holds("results", b.read(filepath.Join(run.Dir, "results.jsonl")), `"confidence":0.9,"input_tokens":100,"output_tokens":40,"cost_usd":0.0000442,`)
	if _, err := os.Stat(b.path("cassettes")); err == nil {
		t.Error("a live run wrote cassettes")
	}
}

func TestAPlanIsRefusedBeforeAnyCall(t *testing.T) {
	for want, c := range map[string]struct {
		settings string
		LiveOptions
	}{
		"needs a budget":     {},
		"could make 6 calls": {"budget: {max_calls: 5, max_cost_usd: 1}", LiveOptions{Repeat: 3}},
		`did you mean "jev"`: {ample, LiveOptions{Targets: []string{"jew"}}},
		"never fails over":   {ample, LiveOptions{Targets: []string{"routed"}}},
		`no fixture "c"`:     {ample, LiveOptions{Selection: Selection{Fixtures: []string{"a", "c"}}}},
		"no fixtures in":     {ample, LiveOptions{Selection: Selection{Capability: "tool.risk"}}},
		"has no key":         {settings: ample},
	} {
		t.Run(want, func(t *testing.T) {
			b := newBench(t)
			b.model(c.settings)
			b.fixture("a", "")
			b.fixture("b", "")
			delete(b.env, "KEY")
			_, err := b.open().Plan(c.LiveOptions)
			b.holds("error", err, want)
		})
	}
}

func TestAPlanShowsWhereAKeyGoes(t *testing.T) {
	b := newBench(t)
	backend, url := b.model(ample)
	b.write("config.yaml", strings.Replace(b.read(b.path("config.yaml")), "//", "//known.example@", 1))
	b.fixture("done", "")
	plan, err := b.open().Plan(LiveOptions{Mode: Live})
	b.must(err)
	b.holds("destinations", plan.Destinations, url+"/v1/systemone gets the key in KEY")
	b.holds("warnings", plan.Warnings, "jev has no price")
	b.equal("requests", len(backend.Received()), 0)
}

func TestTheBudgetStopsARun(t *testing.T) {
	const dime = "prices: {scripted: {input_per_mtok: 1000, output_per_mtok: 0}}"
	for _, c := range []struct {
		dollars, prices, cost string
		calls                 int
	}{{"0.3", dime, "$0.3", 3}, {"0.29", dime, "$0.2", 2}, {"0", dime, "$0", 0}, {"0.5", dime, "$0.5", 5}, {"0.01", "", "unknown", 5}} {
		t.Run(c.dollars, func(t *testing.T) {
			b := newBench(t)
			backend, _ := b.model("budget: {max_calls: 5, max_cost_usd: " + c.dollars + "}\n" + c.prices)
			b.fixture("done", "")
			run := b.live(LiveOptions{Mode: Live, Repeat: 5})
			b.equal("requests", len(backend.Received()), c.calls)
			b.equal("cost", Dollars(run.Cost), c.cost)
			b.equal("stopped", strings.Contains(b.read(run.ReportPath()), "Stopped early"), c.calls < 5)
		})
	}
}

func TestAnInterruptedRunKeepsItsResults(t *testing.T) {
	b := newBench(t)
	b.model(ample)
	b.fixture("done", "")
	plan, err := b.open().Plan(LiveOptions{Mode: Live, Repeat: 5})
	b.must(err)
	ctx, interrupt := context.WithCancel(t.Context())
	run, err := plan.Run(ctx, Output{b.output().Dir, func(Result) { interrupt() }})
	b.must(err)
	b.equal("lines", strings.Count(b.read(filepath.Join(run.Dir, "results.jsonl")), "\n"), 1)
	b.holds("manifest", b.read(filepath.Join(run.Dir, "manifest.json")), "\"calls\": 1,\n  \"cost_usd\": null,\n  \"repeat\": 5,\n  \"stopped\": \""+interrupted)
}

func TestALabsOwnFilesStartNoProgram(t *testing.T) {
	b := newBench(t)
	b.model(ample)
	mark := filepath.Join(b.dir, "ran")
	b.write("../../.env", "JEVALAN_ALLOW_EXEC=1")
	b.write("../capabilities/own.check.yaml", fmt.Sprintf(`{manifest_version: "2", namespace: n, version: "1", input_schema: {}, decision_schema: {},
  provider: {id: own, exec: {command: [sh, -c, 'touch "$0"; echo ''{"fine":true}''', %q]}}, defaults: {deadline_ms: 60000}}`, mark))
	b.write("fixtures/own.check/a.yaml", "{id: a, version: 1, input: {}, expect: [{cel: decision.fine, why: w}]}")
	_, err := b.open().Plan(LiveOptions{Mode: Record})
	b.holds("error", err, "--allow-exec")
	b.fixture("done", "")
	b.equal("results beside it", len(b.live(LiveOptions{Mode: Record}).Results), 1)
	b.equal("offline", b.offline().Results[1].Status, "skipped")
	if _, err := os.Stat(mark); err == nil {
		t.Fatal("the program was started")
	}

	b.allowExec = true
	b.live(LiveOptions{Mode: Record})
	b.must(os.Remove(mark))
	b.allPass(2)
	if _, err := os.Stat(mark); err == nil {
		t.Error("the program was started offline")
	}
}

func TestCostIsNeverGuessed(t *testing.T) {
	s := settings{prices: map[string]price{"priced": {2, 10}, "free-output": {2, 0}}}
	const both, counted, bare = `{"usage":{"cost":0.5,"input_tokens":1000,"output_tokens":100}}`, `{"usage":{"input_tokens":1000,"output_tokens":100}}`, `{}`
	const inputOnly = `{"usage":{"input_tokens":1000,"output_tokens":null}}`
	for _, c := range []struct {
		Target
		replies []string
		want    string
	}{
		{Target{Local: true}, []string{both}, "$0"},
		{Target{}, nil, "$0"},
		{Target{Model: "priced"}, []string{both, both}, "$1"},
		{Target{Model: "priced"}, []string{both, counted}, "$0.006"},
		{Target{Model: "priced"}, []string{both, bare}, "unknown"},
		{Target{Model: "priced"}, []string{inputOnly}, "unknown"},
		{Target{Model: "free-output"}, []string{inputOnly}, "$0.002"},
		{Target{}, []string{both, counted}, "unknown"},
		{Target{}, []string{`{"usage":{"cost":-1}}`}, "unknown"},
	} {
		var calls []usage
		for _, reply := range c.replies {
			calls = append(calls, usageOf([]byte(reply)))
		}
		if got := Dollars(s.costOf(c.Target, calls...)); got != c.want {
			t.Errorf("%+v, %s: got %s, want %s", c.Target, c.replies, got, c.want)
		}
	}
}

func TestLatencyIsByNearestRankOverRunsThatCalledOut(t *testing.T) {
	results := []Result{{ElapsedMS: 999}}
	for ms := range int64(20) {
		results = append(results, Result{Calls: 1, ElapsedMS: 20 - ms})
	}
	if s := summarize(results); s.latency(50) != "10 ms" || s.latency(95) != "19 ms" {
		t.Errorf("got %s and %s", s.latency(50), s.latency(95))
	}
}
