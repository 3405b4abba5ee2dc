package rig

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"net"
	"os"

	"agentboard/internal/wire"
)

// A Caller speaks to the broker as the hook does, but is no process. So there can be thousands.
type Caller struct{ net.Conn }

// Call sends a session's tool call to the hook's socket.
func (r *Rig) Call(session string, call Fields) (Caller, error) {
	return r.Tell("PreToolUse", session, call)
}

// Tell is Call for any event.
func (r *Rig) Tell(event, session string, fields Fields) (Caller, error) {
	input, err := json.Marshal(With(fields, "session_id", session, "cwd", r.Project, "hook_event_name", event))
	if err != nil {
		return Caller{}, err
	}
	conn, err := net.Dial("unix", r.Home.HookSocket())
	if err != nil {
		return Caller{}, err
	}
	request := wire.Request{Version: wire.Version, Event: event, Ticket: rand.Text(), Parent: os.Getpid(), Input: input}
	_, err = conn.Write(request.Encode())
	return Caller{conn}, err
}

// AwaitWaiting returns once the broker says that a person is being asked.
func (c Caller) AwaitWaiting() error {
	kind, body, err := wire.ReadFrame(c)
	if err == nil && kind != wire.Waiting {
		return fmt.Errorf("the call does not wait: %s", body)
	}
	return err
}

// Answer returns what the hook would print, and hangs up.
func (c Caller) Answer() (string, error) {
	defer c.Close()
	for {
		if kind, body, err := wire.ReadFrame(c); err != nil || kind == wire.Answer {
			return string(body), err
		}
	}
}
