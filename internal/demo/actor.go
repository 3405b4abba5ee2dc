package demo

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"net"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"agentboard/internal/home"
	"agentboard/internal/sleep"
	"agentboard/internal/transcript"
	"agentboard/internal/wire"
)

type fields = map[string]any

// An actor is one scripted agent.
type actor struct {
	ctx                          context.Context
	home                         home.Dir
	pace                         time.Duration
	project, session, transcript string
	agentID, agentType           string // empty for the main thread
}

func (a actor) playSession(sc script) {
	a.send("SessionStart", fields{"source": "startup", "model": sc.model})
	a.send("UserPromptSubmit", fields{"prompt": sc.job})
	var helpers sync.WaitGroup
	for _, helper := range sc.helpers {
		helpers.Go(func() {
			a.rest(helper.after)
			for again := true; again; {
				again = a.playSubagent(helper) && sc.endless
			}
		})
	}
	a.work(sc)
	helpers.Wait()
	a.send("Stop", nil)
	a.rest(4)
	a.send("SessionEnd", nil)
}

func (a actor) playSubagent(sc script) (finished bool) {
	id := newID()
	a.send("PostToolUse", fields{
		"tool_name": "Agent", "tool_input": fields{"description": sc.job, "subagent_type": sc.kind},
		"tool_response": fields{"agentId": id, "resolvedModel": sc.model},
	})
	a.agentID, a.agentType = id, sc.kind
	a.send("SubagentStart", nil)
	defer a.send("SubagentStop", nil)
	return a.work(sc)
}

// work reports whether the agent came to its script's end without being stopped.
func (a actor) work(sc script) bool {
	for i, st := range sc.steps {
		a.rest(1)
		a.respond(sc, i)
		event := st.event(a.project)
		answer := a.attempt(event)
		// With no board open, a call over budget is refused and not held.
		for answer.overBudget() && a.ctx.Err() == nil {
			a.wait(retryPause)
			answer = a.attempt(event)
		}
		if answer.Continue != nil && !*answer.Continue || a.ctx.Err() != nil {
			return false
		}
		if decision := answer.Specific.PermissionDecision; decision == "" || decision == "allow" {
			event["tool_response"] = st.result
			a.send("PostToolUse", event)
		}
		a.send("PostToolBatch", fields{"tool_calls": []fields{event}})
	}
	a.rest(1)
	return true
}

const retryPause = 5 * time.Second

// attended makes each session a person's own, which wip_limit never holds.
var attended = []string{"CLAUDE_CODE_SESSION_ATTENDED=1"}

type answer struct {
	Continue *bool
	Specific struct{ PermissionDecision, PermissionDecisionReason string } `json:"hookSpecificOutput"`
}

func (a answer) overBudget() bool {
	return strings.Contains(a.Specific.PermissionDecisionReason, budgetName)
}

func (a actor) attempt(event fields) (reply answer) {
	_ = json.Unmarshal(a.send("PreToolUse", event), &reply) // no reply is no objection
	return reply
}

func (st step) event(project string) fields {
	input := maps.Clone(st.input)
	if name, ok := input["file_path"].(string); ok {
		input["file_path"] = filepath.Join(project, name)
	}
	return fields{"tool_name": st.tool, "tool_input": input, "tool_use_id": newID()}
}

// respond adds the model's response before a step to the agent's transcript. As
// in a real one, the first writes the context to the cache and the rest read it.
func (a actor) respond(sc script, turn int) {
	size := cmp.Or(sc.context, usualContext)
	usage := fields{"input_tokens": 4 + rand.N(40), "output_tokens": 150 + rand.N(900), "cache_creation_input_tokens": size}
	if turn > 0 {
		usage["cache_read_input_tokens"], usage["cache_creation_input_tokens"] = size+turn*1500, size/20+rand.N(1500)
	}
	line, _ := json.Marshal(fields{ // only strings, numbers and maps
		"type": "assistant", "timestamp": time.Now().UTC(),
		"message": fields{"id": "msg_" + newID(), "model": sc.model, "usage": usage},
	})
	path := a.transcript
	if a.agentID != "" {
		path = transcript.SubagentPath(path, a.agentID)
	}
	_ = appendTo(path, string(line)+"\n") // without it, the card only lacks its cost
}

func (a actor) rest(steps float64) {
	a.wait(time.Duration(float64(a.pace) * steps * (0.5 + rand.Float64())))
}

func (a actor) wait(d time.Duration) { sleep.For(a.ctx, d) }

// send returns what a hook would print. Only the end of the demo makes it fail.
func (a actor) send(event string, more fields) []byte {
	payload := fields{"session_id": a.session, "cwd": a.project, "transcript_path": a.transcript, "hook_event_name": event}
	if a.agentID != "" {
		payload["agent_id"], payload["agent_type"] = a.agentID, a.agentType
	}
	maps.Copy(payload, more)
	input, _ := json.Marshal(payload) // only strings, lists and maps

	var conn net.Conn
	err := home.WithSocket(a.home.HookSocket(), func(name string) (err error) {
		conn, err = new(net.Dialer).DialContext(a.ctx, "unix", name)
		return err
	})
	if err != nil {
		return nil
	}
	defer conn.Close()
	defer context.AfterFunc(a.ctx, func() { _ = conn.Close() })()
	_, _ = conn.Write((&wire.Request{Version: wire.Version, Event: event, Ticket: newID(), Env: attended, Input: input}).Encode())
	for {
		if kind, body, err := wire.ReadFrame(conn); err != nil || kind != wire.Waiting {
			return body
		}
	}
}
