package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"agentboard/internal/fakeapi"
	"agentboard/internal/rig"
)

const (
	sizeFlow = `{start: big, nodes: {big: {type: rule, when: "input[0] + 1 > 10", out: {"true": many, "false": unsure}}},
  outputs: {many: {outcome: many, data: {first: $input/0}}, unsure: {outcome: abstain, data: {reason: too few}}}}`
	askingDraft = `{start: q, nodes: {q: {type: noul, model: m, instructions: "Is it?", out: {"true": go, "false": hold}}},
  outputs: {go: {outcome: go}, hold: {outcome: hold}}}`
)

func sizeManifest(schema string) string {
	return `{manifest_version: "2", namespace: test, version: "7", input_schema: ` + schema +
		`, decision_schema: {}, provider: {id: size, flow: size}, defaults: {deadline_ms: 20000}}`
}

// schemas returns each tool's input schema.
func (c *mcpClient) schemas(t *testing.T) map[string]string {
	list, err := c.ListTools(t.Context(), &mcp.ListToolsParams{})
	if err != nil {
		t.Fatal(err)
	}
	schemas := map[string]string{}
	for _, tool := range list.Tools {
		text, _ := json.Marshal(tool.InputSchema) // it came as JSON
		schemas[tool.Name] = string(text)
	}
	return schemas
}

func TestMCPServeFollowsTheCatalog(t *testing.T) {
	t.Parallel()
	for _, era := range []string{oldEra, newEra} {
		t.Run(era, func(t *testing.T) {
			t.Parallel()
			r := rig.New(t) // with no broker yet
			r.Configure("keys.env", "JEVALAN_TOKEN=bearer-token")
			r.Configure("flows/size.yaml", sizeFlow)
			r.Configure("capabilities/jevalan.run.flow.yaml", sizeManifest("{type: object}"))
			r.Configure("capabilities/odd.header.yaml", sizeManifest("{type: object, properties: {a: {type: object, x-mcp-header: A}}}"))
			c := connectTo(t, r, era, r.Command("mcp", "serve"))
			call := func(tool string, arguments fields) string { return c.call(t.Context(), tool, arguments)() }
			contains(t, "a capability's schema", c.schemas(t)["tool_risk"], `"tool_input"`)
			contains(t, "a fixed tool's schema", c.schemas(t)["jevalan_run_flow"], `"state"`)
			denial := call("tool_risk", fields{"tool_name": "Bash", "tool_input": fields{"command": "rm -rf /"}})
			contains(t, "a denial", denial, `"verdict":"deny"`)
			equal(t, "a denial is a failed call", strings.HasPrefix(denial, "refused"), false)
			contains(t, "a bad input", call("tool_risk", nil), `refused: {"protocol_version"`)

			changes := c.listChanges.Load()
			r.Configure("capabilities/list.size.yaml", sizeManifest("{type: array}"))
			r.Until("word of the new tool", func() bool { return c.listChanges.Load() > changes })
			r.Until("the new tool", func() bool { return strings.Contains(c.schemas(t)["list_size"], `"required":["input"]`) })
			contains(t, "a decision", call("list_size", fields{"input": []int64{1<<53 + 1}}), `"decision":{"first":9007199254740993}`)
			abstention := call("list_size", fields{"input": []int{1}})
			contains(t, "an abstention", abstention, "too few")
			equal(t, "an abstention is a failed call", strings.HasPrefix(abstention, "refused"), false)

			r.Must(os.Remove(filepath.Join(string(r.Home), "capabilities/list.size.yaml")))
			r.Until("the tool to go", func() bool { return c.schemas(t)["list_size"] == "" })
			r.Kill()
			contains(t, "after a crash", call("jevalan_run_flow", fields{"flow": "size", "state": []int{10}}), `"outcome":"many"`)
		})
	}
}

func TestMCPServeTriesDraftsAndSavesNone(t *testing.T) {
	t.Parallel()
	backend := new(fakeapi.SystemOne)
	r := withBackends(t, backend)
	r.Configure("flows/size.yaml", sizeFlow)
	c := connectTo(t, r, "", r.Command("mcp", "serve"))
	r.Until("the flow", func() bool { return strings.Contains(c.call(t.Context(), "jevalan_list_flows", nil)(), `"size"`) })
	live := fields{"flow": "size", "yaml": askingDraft, "input": fields{}, "transport": "live"}
	for _, step := range []struct {
		tool      string
		arguments fields
		want      string
		fails     bool
	}{
		{"validate_flow", fields{"flow": "size", "yaml": askingDraft}, `"ok":true`, false},
		{"validate_flow", fields{"flow": "size", "yaml": "start: nowhere"}, `"ok":false`, false},
		{"try_draft", fields{"flow": "size", "yaml": askingDraft, "input": 1, "cassette": fields{"q": fields{"answer": 0.9, "confidence": 1}}}, `"outcome":"go"`, false},
		{"try_draft", live, "--allow-live", true},
		{"run_flow", fields{"flow": "size", "state": []int{10}}, `"outcome":"many"`, false},
		{"run_flow", fields{"flow": "size", "state": "no list"}, `"path":[`, true},
		{"run_flow", fields{"flow": "../flows", "state": 1}, "there is no flow", true},
		{"run_flow", fields{"flow": "size", "input": 1}, "takes (flow, state)", true},
		{"run_flow", fields{"flow": "size"}, "state is missing", true},
	} {
		told := c.call(t.Context(), "jevalan_"+step.tool, step.arguments)()
		contains(t, step.tool, told, step.want)
		equal(t, "failed: "+told, strings.HasPrefix(told, "refused"), step.fails)
	}
	equal(t, "models asked", len(backend.Received()), 0)

	c = connectTo(t, r, "", r.Command("mcp", "serve", "--allow-live"))
	contains(t, "a live draft", c.call(t.Context(), "jevalan_try_draft", live)(), `"outcome":"hold"`)
	equal(t, "tokens charged", r.Cards()["flows:mcp"].Tokens, fakeapi.InputTokens+fakeapi.OutputTokens)
}
