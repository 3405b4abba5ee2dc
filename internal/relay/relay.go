// Package relay is the whole of agentboard-hook. It starts on every tool call,
// so it understands nothing of what it carries and links as little as it can.
//
// It has three ways to an answer, each tried when the one before fails: the
// broker's socket; a handover to the agentboard binary, which starts a broker
// or judges the call itself; and printing "ask". Under Claude Code it always
// exits 0, because other statuses mean a refusal or no opinion. The other hosts
// have no ask, so there the last resort is status 2, which refuses the call.
package relay

import (
	"bytes"
	"errors"
	"io"
	"os"
	"strconv"
	"syscall"
	"time"

	"agentboard/internal/home"
	"agentboard/internal/wire"
)

// maxConnections bounds how often one call follows a restarting broker.
const maxConnections = 20

// forwarded are the variables that describe the host. Nothing else leaves the
// hook, whose environment also holds API keys.
var forwarded = []string{
	"CLAUDE_PROJECT_DIR", "CLAUDE_PLUGIN_ROOT", "CLAUDE_PID",
	"CLAUDE_CODE_ENTRYPOINT", "CLAUDE_CODE_SESSION_ATTENDED",
	"AGENT_BOARD_WORKFLOW", "AGENT_BOARD_RUN", "DISPLAY", "WAYLAND_DISPLAY",
}

// room holds a usual call without allocating. In a new process, each size of allocation costs two page faults.
var room struct {
	request wire.Request
	socket  socket
	input   [2048]byte
	frames  [2048]byte
}

const usage = `usage: agentboard-hook [--host codex|crush|gemini] EVENT < event.json

Claude Code runs this through the agent-board plugin. For the other hosts,
see agentboard setup --help.
`

// refused is the status with which the other hosts' hooks stop a call.
const refused = 2

// Main runs the hook and returns its exit status.
func Main(args []string) int {
	host, event := wire.Claude, "PreToolUse" // the event whose failure matters most
	if len(args) > 1 && args[0] == "--host" {
		if host, args = args[1], args[2:]; host != wire.Codex && host != wire.Crush && host != wire.Gemini {
			_, _ = os.Stderr.WriteString(usage)
			return refused
		}
	}
	if len(args) > 0 {
		event = args[0]
	}
	switch event {
	case "--version":
		_, _ = os.Stdout.WriteString("agentboard-hook " + wire.Version + "\n")
	case "--help", "-h":
		_, _ = os.Stdout.WriteString(usage)
	default:
		return answer(host, event)
	}
	return 0
}

func answer(host, event string) int {
	output, err := carry(host, event)
	if err != nil {
		_, _ = os.Stderr.WriteString("agentboard-hook: " + err.Error() + "\n")
		if host == wire.Claude {
			output = lastResort(event)
		} else if output = nil; event == "PreToolUse" {
			return refused
		}
	}
	if len(output) > 0 {
		_, _ = os.Stdout.Write(output)
	}
	return 0
}

func carry(host, event string) (output []byte, err error) {
	defer func() {
		if recover() != nil {
			output, err = nil, errors.New("it has crashed")
		}
	}()
	// Connecting first lets the broker wake while the input is read.
	broker, dialErr := dial()
	req := newRequest(host, event)
	for connections := 1; ; connections++ {
		if dialErr == nil {
			kind, body, err := broker.exchange(req)
			switch {
			case errors.Is(err, errHostGone):
				return nil, err
			case errors.Is(err, errStalled):
				req.Offline = err.Error()
			case err != nil:
				req.Resumed = true
			case kind == wire.Outdated:
				req.Replace, req.Settled = true, true
			case kind == wire.Answer:
				return body, nil
			}
		}
		if connections >= maxConnections {
			req.Offline = "the broker keeps dropping the connection"
		}
		kind, body, err := handOver(req)
		switch {
		case err != nil || kind == wire.Answer:
			return body, err
		case req.Offline != "":
			return nil, errors.New(req.Offline)
		}
		req.Replace = false
		broker, dialErr = dial()
	}
}

func dial() (*socket, error) {
	dir, err := home.Find(os.Getenv)
	if err != nil {
		return nil, err
	}
	return connect(dir.HookSocket())
}

func newRequest(host, event string) *wire.Request {
	req := &room.request
	*req = wire.Request{
		Version: wire.Version,
		Host:    host,
		Event:   event,
		Ticket:  strconv.Itoa(syscall.Getpid()) + "-" + strconv.FormatInt(time.Now().UnixNano(), 36),
		Parent:  syscall.Getppid(),
	}
	if host != wire.Claude {
		req.Dir, _ = syscall.Getwd() // without it, the call is in no project
	}
	for _, key := range forwarded {
		if value := os.Getenv(key); value != "" {
			req.Env = append(req.Env, key+"="+value)
		}
	}
	read := bytes.NewBuffer(room.input[:0])
	_, err := read.ReadFrom(io.LimitReader(os.Stdin, wire.MaxInput+1))
	switch input := read.Bytes(); {
	case err != nil:
		req.Unreadable = err.Error()
	case len(input) > wire.MaxInput:
		req.Unreadable = wire.ErrTooLarge.Error()
	default:
		req.Input = input
	}
	return req
}

func lastResort(event string) []byte {
	const trouble = "agentboard could not run, so this needs your answer. Run make in the plugin's folder to rebuild it."
	switch event {
	case "PreToolUse":
		return []byte(`{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"ask",` +
			`"permissionDecisionReason":"` + trouble + `"}}` + "\n")
	case "SessionStart":
		return []byte(`{"systemMessage":"agentboard could not run, so every tool call will ask. ` +
			`Run make in the plugin's folder to rebuild it."}` + "\n")
	}
	return nil
}
