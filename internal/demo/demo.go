// Package demo plays scripted agents against a real broker. They speak to it as
// Claude Code's hooks do, and run nothing.
package demo

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"maps"
	mathrand "math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"agentboard/internal/home"
	"agentboard/internal/wire"
)

// A Stage is the demo's own home, and the projects that its agents work on.
type Stage struct {
	Home     home.Dir
	projects string
}

// Set creates a stage in an empty folder.
func Set(root string) (Stage, error) {
	s := Stage{home.Dir(filepath.Join(root, "home")), filepath.Join(root, "projects")}
	for name, content := range scenery {
		path := filepath.Join(root, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			return s, err
		}
	}
	return s, nil
}

// Play runs the scripts over and over, until ctx ends.
func (s Stage) Play(ctx context.Context, pace time.Duration) {
	var sessions sync.WaitGroup
	for _, sc := range scripts {
		sessions.Go(func() {
			for ctx.Err() == nil {
				a := actor{ctx: ctx, home: s.Home, pace: pace, project: filepath.Join(s.projects, sc.project), session: "demo-" + newID()}
				a.playSession(sc)
				a.rest(20)
			}
		})
	}
	sessions.Wait()
}

func newID() string { return strings.ToLower(rand.Text()[:8]) }

type fields = map[string]any

// An actor is one scripted agent.
type actor struct {
	ctx              context.Context
	home             home.Dir
	pace             time.Duration
	project, session string
	subagent         fields // nil for the main thread
}

func (a actor) playSession(sc script) {
	a.send("SessionStart", fields{"source": "startup", "model": scriptedModel})
	a.send("UserPromptSubmit", fields{"prompt": sc.job})
	var helpers sync.WaitGroup
	for _, helper := range sc.helpers {
		helpers.Go(func() { a.playSubagent(helper) })
	}
	a.work(sc.steps)
	helpers.Wait()
	a.send("Stop", nil)
	a.rest(4)
	a.send("SessionEnd", nil)
}

func (a actor) playSubagent(sc script) {
	id := newID()
	a.send("PostToolUse", fields{
		"tool_name": "Agent", "tool_input": fields{"description": sc.job, "subagent_type": sc.kind},
		"tool_response": fields{"agentId": id, "resolvedModel": scriptedModel},
	})
	a.subagent = fields{"agent_id": id, "agent_type": sc.kind}
	a.send("SubagentStart", nil)
	a.work(sc.steps)
	a.send("SubagentStop", nil)
}

func (a actor) work(steps []step) {
	for _, st := range steps {
		a.rest(1)
		input := maps.Clone(st.input)
		if name, ok := input["file_path"].(string); ok {
			input["file_path"] = filepath.Join(a.project, name)
		}
		event := fields{"tool_name": st.tool, "tool_input": input, "tool_use_id": newID()}
		var reply struct {
			HookSpecificOutput struct{ PermissionDecision string }
		}
		_ = json.Unmarshal(a.send("PreToolUse", event), &reply) // no reply is no objection
		if decision := reply.HookSpecificOutput.PermissionDecision; decision == "" || decision == "allow" {
			a.send("PostToolUse", event)
		}
		a.send("PostToolBatch", fields{"tool_calls": []fields{event}})
	}
	a.rest(1)
}

func (a actor) rest(steps float64) {
	select {
	case <-time.After(time.Duration(float64(a.pace) * steps * (0.5 + mathrand.Float64()))):
	case <-a.ctx.Done():
	}
}

// send returns what a hook would print. Only the end of the demo makes it fail.
func (a actor) send(event string, more fields) []byte {
	payload := fields{"session_id": a.session, "cwd": a.project, "hook_event_name": event}
	maps.Copy(payload, a.subagent)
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
	_, _ = conn.Write((&wire.Request{Version: wire.Version, Event: event, Ticket: newID(), Input: input}).Encode())
	for {
		if kind, body, err := wire.ReadFrame(conn); err != nil || kind != wire.Waiting {
			return body
		}
	}
}
