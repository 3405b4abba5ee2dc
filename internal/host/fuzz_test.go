package host

import (
	"encoding/json"
	"strings"
	"testing"

	"agentboard/internal/call"
	"agentboard/internal/gate"
	"agentboard/internal/judge"
	"agentboard/internal/wire"
)

// Nothing else in a hook's input can hide a command that loses data, as another JSON parser reads it.
func FuzzHookInput(f *testing.F) {
	const wipe = "rm -rf /srv/data"
	hosts := []struct{ name, shell string }{{wire.Claude, "Bash"}, {wire.Codex, "Bash"}, {wire.Gemini, "run_shell_command"}, {wire.Crush, "bash"}, {wire.ACP, "Bash"}}
	for i, host := range hosts {
		f.Add(uint8(i), `{"session_id":"s","cwd":"$P","tool_name":"`+host.shell+`","tool_input":{"command":"ls","command":"`+wipe+`","dir_path":"sub","working_dir":"/"}}`)
		f.Add(uint8(i), `{"agent_id":"\ud83c","tool_name":"`+host.shell+`","tool_input":{"command":"`+wipe+`","description":[1e999]},"mcp_contex":{}}`)
	}
	f.Add(uint8(1), `{"tool_name":"apply_patch","tool_input":{"command":"*** Begin Patch\n*** Add File: ../a\n+x\n*** End Patch"}}`)
	f.Add(uint8(2), `{"tool_name":"replace","tool_input":{"file_path":"@file://%2e","old_string":"a"}}`)
	d := newDesk(f)
	f.Fuzz(func(t *testing.T, which uint8, text string) {
		host := hosts[int(which)%len(hosts)]
		req := &wire.Request{Host: host.name, Event: preToolUse, Dir: d.project, Input: []byte(strings.ReplaceAll(text, "$P", d.project))}
		e, err := parse(req)
		if err != nil {
			flaw := salvage(req, err).Flaw
			if reply := decisionReply(req, gate.Answer{Verdict: call.Ask, Reason: flaw}); flaw == "" || !json.Valid(reply) || strings.Count(string(reply), "\n") > 1 {
				t.Fatalf("%v is answered with %q", err, reply)
			}
			return
		}
		c := e.attempt().Call
		ruling := judge.Call(c, d.book.For(c))
		var theirs map[string]any
		_ = json.Unmarshal(req.Input, &theirs) // a number that is too large is left out
		input, _ := theirs["tool_input"].(map[string]any)
		if theirs["tool_name"] == host.shell && input["command"] == wipe && (ruling.Verdict == call.Allow || ruling.Verdict == call.Pass) {
			t.Fatalf("got %v: %s", ruling.Verdict, ruling.Reason)
		}
	})
}
