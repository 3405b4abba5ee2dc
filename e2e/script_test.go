package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"agentboard/internal/reference"
	"agentboard/internal/rig"
)

// TestScripts gives each script a home, and two commands: serve starts a broker,
// and ask TOOL INPUT opens a request and puts its id in $ID.
func TestScripts(t *testing.T) {
	t.Parallel()
	scripts, err := filepath.Glob("testdata/script/*.txtar")
	if err != nil || len(scripts) == 0 {
		t.Fatal("no scripts:", err)
	}
	for _, script := range scripts {
		t.Run(filepath.Base(script), func(t *testing.T) {
			t.Parallel()
			r := rig.New(t)
			testscript.Run(t, testscript.Params{
				Files: []string{script},
				Setup: func(env *testscript.Env) error {
					env.Vars = append(append(env.Vars, r.Env...), "PATH="+r.Bin+":/usr/bin:/bin")
					return nil
				},
				Cmds: map[string]func(*testscript.TestScript, bool, []string){
					"serve": func(ts *testscript.TestScript, _ bool, _ []string) {
						r.Serve()
						ts.Setenv("AGENT_BOARD_OP_TOKEN", rig.Token)
					},
					"ask": func(ts *testscript.TestScript, _ bool, args []string) {
						var input fields
						ts.Check(json.Unmarshal([]byte(args[1]), &input))
						ts.Setenv("ID", r.Ask("agent", args[0], input))
					},
				},
			})
		})
	}
}

func TestCheckGivesEveryReferenceDecision(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	for i, line := range reference.Lines(t, "fixtures/agent-board/policy-cases.jsonl") {
		var c struct {
			Policy, Tool, Payload, Role json.RawMessage
			Expected                    string
			Matched                     bool
			StricterOK                  bool `json:"stricter_ok"`
		}
		r.Must(json.Unmarshal(line, &c))
		r.Write("policy.json", string(c.Policy))
		cmd := r.Command("check", "--policy", "policy.json", "--json")
		cmd.Stdin = strings.NewReader(`{"tool_name":` + string(c.Tool) + `,"tool_input":` + string(c.Payload) + `,"role":` + string(c.Role) + `}`)
		output, err := cmd.CombinedOutput()
		var got struct{ Decision string }
		_ = json.Unmarshal(output, &got)
		if !c.Matched && string(c.Tool) == `"Read"` {
			c.Expected = "pass" // as the original's hook does; its tool gate would ask
		}
		if got.Decision != c.Expected && (!c.StricterOK || got.Decision == "allow" || got.Decision == "pass") {
			t.Errorf("case %d, %s %s: got %s (%v), want %s", i+1, c.Tool, c.Payload, output, err, c.Expected)
		}
	}
}

func TestDemoGoesThroughTheGateAndLeavesNothing(t *testing.T) {
	t.Parallel()
	r := rig.New(t)
	scratch := t.TempDir()
	demo := r.Command("demo", "--print", "--pace", "1ms")
	demo.Env = append(demo.Env, "TMPDIR="+scratch, "AGENT_BOARD_OP_TOKEN="+rig.Token)
	r.Must(demo.Start())
	defer func() { _ = demo.Process.Kill() }()

	stage := rig.New(t)
	r.Until("the demo's home", func() bool {
		homes, _ := filepath.Glob(scratch + "/*/home")
		return len(homes) == 1 && stage.UseHome(homes[0])
	})
	stage.AwaitPending(5)
	equal(t, "marked as a demo", stage.Broker().Demo, true)
	equal(t, "the log's label", stage.Chain()[0].Deployment, "demo")
	if story := stage.Story(); !strings.Contains(story, "call deny policy") || !strings.Contains(story, "call allow preset") {
		t.Errorf("the demo shows no refusal or no harmless call: %s", story)
	}
	r.Until("each verdict of the scripted model", func() bool {
		var recent struct{ Decisions []struct{ Verdict string } }
		stage.Get("/api/decisions", &recent)
		seen := fmt.Sprint(recent)
		return strings.Contains(seen, "allow") && strings.Contains(seen, "ask") && strings.Contains(seen, "deny")
	})
	stage.Run("stop")
	r.Must(demo.Wait())
	left, _ := filepath.Glob(scratch + "/*")
	own, _ := filepath.Glob(string(r.Home) + "/*")
	equal(t, "files left behind", len(left)+len(own), 0)
}
