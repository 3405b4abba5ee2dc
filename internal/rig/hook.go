package rig

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// The ways in which Claude Code describes a session to its hooks.
const (
	Interactive = "CLAUDE_CODE_SESSION_ATTENDED=1"
	Headless    = "CLAUDE_CODE_SESSION_ATTENDED=0"
)

// Bash returns the fields of a shell call.
func Bash(command string) Fields { return Tool("Bash", Fields{"command": command}) }

// Tool returns the fields of a tool call.
func Tool(name string, input Fields) Fields { return Fields{"tool_name": name, "tool_input": input} }

// With returns a copy of fields with more, given as key, value, key, value.
func With(fields Fields, more ...any) Fields {
	fields = maps.Clone(fields)
	for i := 0; i < len(more); i += 2 {
		fields[more[i].(string)] = more[i+1]
	}
	return fields
}

// A Hook is a run of agentboard-hook.
type Hook struct {
	rig            *Rig
	cmd            *exec.Cmd
	stdout, stderr bytes.Buffer
	ended          chan struct{}
}

// Hook starts the hook. Its input is a string, or fields that are added to
// those of session "s" in the project.
func (r *Rig) Hook(event string, input any, env ...string) *Hook {
	r.tb.Helper()
	text, ok := input.(string)
	if !ok {
		fields := Fields{"session_id": "s", "cwd": r.Project, "hook_event_name": event}
		more, _ := input.(Fields)
		maps.Copy(fields, more)
		data, err := json.Marshal(fields)
		r.Must(err)
		text = string(data)
	}
	h := &Hook{rig: r, cmd: exec.Command(filepath.Join(r.Bin, "agentboard-hook"), event), ended: make(chan struct{})}
	h.cmd.Dir, h.cmd.Env = r.Project, append(append([]string{"CLAUDE_PROJECT_DIR=" + r.Project}, r.Env...), env...)
	h.cmd.Stdin, h.cmd.Stdout, h.cmd.Stderr = strings.NewReader(text), &h.stdout, &h.stderr
	r.Must(h.cmd.Start())
	go func() { _ = h.cmd.Wait(); close(h.ended) }()
	r.tb.Cleanup(h.Cancel)
	return h
}

// Cancel ends the hook as Claude Code does on Esc.
func (h *Hook) Cancel() {
	_ = h.cmd.Process.Signal(syscall.SIGTERM)
	<-h.ended
}

// Waiting reports whether the hook is still running.
func (h *Hook) Waiting() bool {
	select {
	case <-h.ended:
		return false
	default:
		return true
	}
}

// Output waits for the hook, which must exit with 0, and returns what it printed.
func (h *Hook) Output() string {
	h.rig.tb.Helper()
	select {
	case <-h.ended:
	case <-time.After(Patience):
		h.rig.tb.Fatal("gave up waiting for the hook")
	}
	if !h.cmd.ProcessState.Success() {
		h.rig.tb.Fatalf("the hook ended with %v\n%s", h.cmd.ProcessState, &h.stderr)
	}
	return h.stdout.String()
}

// Answer waits for the hook's decision and reason. Silence is "pass".
func (h *Hook) Answer() (decision, reason string) {
	h.rig.tb.Helper()
	output := h.Output()
	if output == "" {
		return "pass", ""
	}
	var reply struct {
		Specific struct {
			PermissionDecision, PermissionDecisionReason string
			Decision                                     struct{ Behavior, Message string }
		} `json:"hookSpecificOutput"`
	}
	h.rig.Must(json.Unmarshal([]byte(output), &reply))
	s := reply.Specific
	return cmp.Or(s.PermissionDecision, s.Decision.Behavior), cmp.Or(s.PermissionDecisionReason, s.Decision.Message)
}

// Expect fails the test unless the hook gives a decision, with a reason that
// holds some text.
func (h *Hook) Expect(decision, inReason string) {
	h.rig.tb.Helper()
	if got, reason := h.Answer(); got != decision || !strings.Contains(reason, inReason) {
		h.rig.tb.Fatalf("the hook answered %s %q, want %s with %q\n%s", got, reason, decision, inReason, &h.stderr)
	}
}
