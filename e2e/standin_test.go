package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"agentboard/internal/backlog"
)

// standInVariable holds a folder of scripts, and turns this program into a stand-in for headless Claude Code.
// Each line of a script is a shell command, which is put to the real hook and run if that lets it.
// A script is named like worker_Title, or worker_Title_again after a request for rework.
const standInVariable = "STAND_IN_SCRIPTS"

// Some lines are no commands.
const (
	spendsAMillion = "spend"    // tokens, as a model's response
	answerWith     = "answer: " // in place of agreeing
)

var standInAnswers = map[string]string{
	"planner":  `{"ok": true, "acceptance_criteria": ["It works"]}`,
	"worker":   `{"ok": true, "summary": "Done", "output": {"status": "ready_for_review"}}`,
	"reviewer": `{"ok": true, "output": {"status": "approved", "criteria_review": [{"criterion": "1", "result": "pass"}]}}`,
}

func init() {
	if scripts := os.Getenv(standInVariable); scripts != "" && filepath.Base(os.Args[0]) == "claude" {
		s := standIn{session: os.Getenv(backlog.RunVariable), in: json.NewDecoder(os.Stdin)}
		s.play(scripts)
		os.Exit(0)
	}
}

type standIn struct {
	session string
	in      *json.Decoder
}

func (s standIn) say(line fields) { _ = json.NewEncoder(os.Stdout).Encode(line) }

func (s standIn) transcript() string { return filepath.Join(os.Getenv("HOME"), s.session+".jsonl") }

func (s standIn) hook(event string, input fields) []byte {
	input["session_id"], input["cwd"], input["hook_event_name"], input["transcript_path"] = s.session, os.Getenv("PWD"), event, s.transcript()
	data, _ := json.Marshal(input)
	cmd := exec.Command("agentboard-hook", event)
	cmd.Stdin, cmd.Env = bytes.NewReader(data), append(os.Environ(), "CLAUDE_PROJECT_DIR="+os.Getenv("PWD"))
	output, _ := cmd.Output() // silence is an answer too
	return output
}

func (s standIn) play(scripts string) {
	var heard struct{ Message struct{ Content string } }
	_ = s.in.Decode(&heard)
	s.say(fields{"type": "system", "subtype": "hook_response", "hook_event": "SessionStart", "stdout": string(s.hook("SessionStart", fields{}))})
	s.say(fields{"type": "control_response"})
	if s.in.Decode(&heard) != nil {
		return
	}
	found := regexp.MustCompile(`# (\w+): (\w+)`).FindStringSubmatch(heard.Message.Content)
	name := found[1] + "_" + found[2]
	if strings.Contains(heard.Message.Content, "## Request for rework") {
		name += "_again"
	}
	script, _ := os.ReadFile(filepath.Join(scripts, name)) // with none it only agrees
	result := fields{"type": "result", "structured_output": json.RawMessage(standInAnswers[found[1]])}
	for i, line := range strings.FieldsFunc(string(script), func(r rune) bool { return r == '\n' }) {
		if answer, ok := strings.CutPrefix(line, answerWith); ok {
			result["structured_output"] = json.RawMessage(answer)
		} else if line == spendsAMillion {
			response, _ := json.Marshal(fields{"type": "assistant", "message": fields{"id": s.session, "model": "claude-haiku-4-5", "usage": fields{"input_tokens": 1e6}}})
			_ = os.WriteFile(s.transcript(), append(response, '\n'), 0o600)
		} else if s.call(fmt.Sprint(i), line) {
			result = fields{"type": "result", "terminal_reason": "hook_stopped"}
			break
		}
	}
	s.say(result)
}

func (s standIn) call(id, command string) (stopped bool) {
	var reply struct {
		Continue           *bool
		HookSpecificOutput struct{ PermissionDecision, PermissionDecisionReason string }
	}
	_ = json.Unmarshal(s.hook("PreToolUse", fields{"tool_name": "Bash", "tool_input": fields{"command": command}, "tool_use_id": id}), &reply)
	told := reply.HookSpecificOutput.PermissionDecisionReason
	if decision := reply.HookSpecificOutput.PermissionDecision; decision == "" || decision == "allow" {
		output, _ := exec.Command("sh", "-c", command).CombinedOutput() // the output says
		told = string(output)
	}
	s.say(fields{"type": "user", "message": fields{"content": []fields{{"type": "tool_result", "content": told}}}})
	return reply.Continue != nil && !*reply.Continue
}
