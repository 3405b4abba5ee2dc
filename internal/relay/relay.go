// Package relay is the whole of agentboard-hook. It starts on every tool call,
// so it understands nothing of what it carries and links as little as it can.
//
// It has three ways to an answer, each tried when the one before fails: the
// broker's socket; a handover to the agentboard binary, which starts a broker
// or judges the call itself; and printing "ask". It always exits 0, because
// hosts read other statuses as a refusal or as no opinion.
package relay

import (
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
	"AGENT_BOARD_WORKFLOW", "DISPLAY", "WAYLAND_DISPLAY",
}

const usage = `usage: agentboard-hook EVENT < event.json

Claude Code runs this through the agent-board plugin. See agentboard --help.
`

// Main runs the hook and returns its exit status.
func Main(args []string) int {
	event := "PreToolUse" // the event whose failure matters most
	if len(args) > 0 {
		event = args[0]
	}
	switch event {
	case "--version":
		_, _ = os.Stdout.WriteString("agentboard-hook " + wire.Version + "\n")
	case "--help", "-h":
		_, _ = os.Stdout.WriteString(usage)
	default:
		if output := answer(event); len(output) > 0 {
			_, _ = os.Stdout.Write(output)
		}
	}
	return 0
}

func answer(event string) (output []byte) {
	defer func() {
		if recover() != nil {
			output = lastResort(event)
		}
	}()
	output, err := carry(event)
	if err != nil {
		_, _ = os.Stderr.WriteString("agentboard-hook: " + err.Error() + "\n")
		return lastResort(event)
	}
	return output
}

func carry(event string) ([]byte, error) {
	// Connecting first lets the broker wake while the input is read.
	broker, dialErr := dial()
	req := newRequest(event)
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

func newRequest(event string) *wire.Request {
	req := &wire.Request{
		Version: wire.Version,
		Event:   event,
		Ticket:  strconv.Itoa(syscall.Getpid()) + "-" + strconv.FormatInt(time.Now().UnixNano(), 36),
		Parent:  syscall.Getppid(),
	}
	for _, key := range forwarded {
		if value := os.Getenv(key); value != "" {
			req.Env = append(req.Env, key+"="+value)
		}
	}
	input, err := io.ReadAll(io.LimitReader(os.Stdin, wire.MaxInput+1))
	switch {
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
