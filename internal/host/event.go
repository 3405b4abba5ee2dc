// Package host is the door for a coding agent's hooks. It translates Claude
// Code's events into calls on the gate and the roster, and the gate's answers
// into the JSON that Claude Code reads. It decides nothing.
//
// Claude Code takes anything it cannot read as "no opinion", so every path
// here ends in one whole JSON object or in nothing, and input that cannot be
// read is answered with ask.
//
// The events of Codex, Gemini CLI and Crush are first rewritten as Claude
// Code's; see dialect.go. Those hosts cannot ask, and are told deny instead.
package host

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"agentboard/internal/backlog"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/gate"
	"agentboard/internal/roster"
	"agentboard/internal/wire"
)

// The events that are answered, and not only noted.
const (
	preToolUse        = "PreToolUse"
	permissionRequest = "PermissionRequest"
	sessionStart      = "SessionStart"
	promptExpansion   = "UserPromptExpansion"
)

const (
	claudeCode  = "claude-code"
	sessionKind = "session" // of an agent with no type
	// maxName bounds the ids and names that become keys in the store.
	maxName = 1024
)

// An event is one run of the hook, with its input read.
type event struct {
	*wire.Request
	fields *canon.Object
}

func parse(req *wire.Request) (*event, error) {
	if req.Unreadable != "" {
		return nil, errors.New(req.Unreadable)
	}
	value, err := parseInput(req)
	if err != nil {
		return nil, err
	}
	fields, ok := value.(*canon.Object)
	if !ok {
		return nil, fmt.Errorf("it is %s, not an object", canon.Kind(value))
	}
	e := &event{req, fields}
	if err := e.checkTypes(); err != nil {
		return e, err
	}
	return e, e.translate()
}

// parseInput skips a tool's result, which can hold whole files, unless it says
// which subagent the call started or how it changed a file.
func parseInput(req *wire.Request) (canon.Value, error) {
	if !strings.HasPrefix(req.Event, "PostTool") {
		return canon.Parse(req.Input)
	}
	value, err := canon.ParseExcept(req.Input, "tool_response")
	if fields, _ := value.(*canon.Object); slices.Contains([]string{"Agent", "Edit", "Write", "replace", "write_file"}, fields.GetString("tool_name")) {
		if whole, err := canon.ParseExcept(req.Input, "originalFile"); err == nil {
			return whole, nil
		}
	}
	return value, err
}

// salvage returns what can be made of a call that could not be read. Text that
// JavaScript has cut inside an emoji has no hash, but can still be judged.
func salvage(req *wire.Request, cause error) gate.Attempt {
	mended, decoder := *req, json.NewDecoder(bytes.NewReader(req.Input))
	decoder.UseNumber()
	var value any
	if decoder.Decode(&value) == nil {
		mended.Input, _ = json.Marshal(value) // it was just decoded
	}
	e, err := parse(&mended)
	if err != nil {
		e = &event{req, object().Set("tool_name", "unreadable")}
	}
	attempt := e.attempt()
	attempt.Flaw = "the hook's input cannot be read: " + cause.Error()
	return attempt
}

func (e *event) checkTypes() error {
	for _, key := range []string{"session_id", "agent_id", "agent_type", "tool_name", "tool_use_id", "cwd"} {
		switch value := e.fields.Get(key).(type) {
		case nil:
		case string:
			if len(value) > maxName && key != "cwd" {
				return fmt.Errorf("%s is longer than %d bytes", key, maxName)
			}
		default:
			return fmt.Errorf("%s is %s, not a string", key, canon.Kind(value))
		}
	}
	if e.Event != preToolUse && e.Event != permissionRequest {
		return nil
	}
	if e.text("tool_name") == "" {
		return errors.New("it has no tool_name")
	}
	input := e.fields.Get("tool_input")
	if _, ok := input.(*canon.Object); !ok {
		return fmt.Errorf("tool_input is %s, not an object", canon.Kind(input))
	}
	return nil
}

func (e *event) text(key string) string { return e.fields.GetString(key) }

func (e *event) session() string { return cmp.Or(e.text("session_id"), "default") }

// inRun reports whether the session is that of a task's run.
func (e *event) inRun() bool {
	_, ok := backlog.RunOf(e.session())
	return ok
}

func (e *event) project() string {
	if e.foreign() {
		return absolute(e.Dir) // Codex's cwd is the call's own, which the model chooses
	}
	return cmp.Or(absolute(e.Getenv("CLAUDE_PROJECT_DIR")), absolute(e.text("cwd")))
}

func absolute(path string) string {
	if !filepath.IsAbs(path) {
		return ""
	}
	return filepath.Clean(path)
}

// identity returns the agent that the event comes from.
func (e *event) identity() roster.Identity {
	return e.identify(e.text("agent_id"), e.text("agent_type"))
}

// identify returns one of the session's agents; with no id, its main thread.
func (e *event) identify(agentID, agentType string) roster.Identity {
	who := roster.Identity{Sid: e.session(), Host: claudeCode, Project: e.project(), Kind: agentType}
	who.Pid, _ = strconv.Atoi(e.Getenv("CLAUDE_PID"))
	who.Transcript, who.Workflow = absolute(e.text("transcript_path")), e.Getenv("AGENT_BOARD_WORKFLOW")
	who.Own = agentID == "" && e.seat() != gate.Headless
	if e.foreign() {
		p := hostProcess(e.Parent)
		who.Host, who.Pid, who.Own, who.Transcript = e.Host, p.Pid, agentID == "" && p.Terminal, ""
		who.Model = e.text("model")
	}
	if e.Host == wire.ACP {
		who.Pid, who.Own = e.Parent, false // even if it is a shell script, whose parent is the worker
	}
	if agentID != "" {
		who.Sid, who.ParentSid = roster.SubagentSid(who.Sid, agentID), who.Sid
	} else if agentType == "" && !e.inRun() {
		who.Kind = sessionKind
	}
	return who
}

func (e *event) call() call.Call {
	return call.Call{
		Tool: e.text("tool_name"), Input: e.fields.Get("tool_input"), AgentType: e.text("agent_type"),
		Cwd: absolute(e.text("cwd")), Project: e.project(), Plugin: absolute(e.Getenv("CLAUDE_PLUGIN_ROOT")),
	}
}

func (e *event) attempt() gate.Attempt {
	tool, outer := e.text("tool_name"), ""
	if tool == call.Patch {
		outer = e.text("parent_tool_use_id") // Codex reports a patch in a command twice
	}
	return gate.Attempt{
		Agent:  e.identity(),
		Call:   e.call(),
		CallID: e.text("tool_use_id"),
		Outer:  outer,
		Doubt:  e.doubt(),
		Under:  e.Getenv(backlog.RunVariable),
		Seat:   e.seat(),
		Dialog: tool == "AskUserQuestion" || tool == "ExitPlanMode",
		Ticket: e.Ticket, Resumed: e.Resumed,
	}
}

func (e *event) seat() gate.Seat {
	attended, entrypoint := e.Getenv("CLAUDE_CODE_SESSION_ATTENDED"), e.Getenv("CLAUDE_CODE_ENTRYPOINT")
	switch {
	case e.foreign() && e.Event == permissionRequest && e.Host != wire.ACP:
		return gate.Subagent // Codex too prompts only once the hook has ended
	case e.foreign():
		return gate.Promptless
	case attended == "1", attended == "" && entrypoint == "cli":
		if e.text("agent_id") != "" {
			return gate.Subagent
		}
		return gate.Main
	case entrypoint == "sdk-ts", entrypoint == "sdk-py":
		return gate.Unsure // the program that embeds it may have a prompt of its own
	case attended == "0", entrypoint == "sdk-cli":
		return gate.Headless
	}
	return gate.Unsure
}
