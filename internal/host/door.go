package host

import (
	"context"
	"log/slog"
	"runtime/debug"
	"strings"
	"time"

	"agentboard/internal/gate"
	"agentboard/internal/rulebook"
	"agentboard/internal/settings"
	"agentboard/internal/store"
	"agentboard/internal/wire"
)

// A Door answers hooks.
type Door struct {
	Gate  *gate.Gate
	Store *store.Store
	Book  *rulebook.Book
	Log   *slog.Logger

	// OpenBoard shows the board, signed in, on the display that env names.
	OpenBoard func(env []string) error
	// Replaceable says that a newer hook may replace this broker.
	Replaceable bool
}

// Handle returns what the hook prints. It calls waiting before it waits for a
// person, and fails only when ctx ends.
func (d *Door) Handle(ctx context.Context, req *wire.Request, waiting func(time.Duration)) (reply []byte, err error) {
	mode := settings.Enforce
	defer func() {
		if failure := recover(); failure != nil {
			d.Log.Error("handle a hook", "event", req.Event, "panic", failure, "stack", string(debug.Stack()))
			reply, err = troubleReply(req.Event, mode, "this call could not be judged; see the broker's log"), nil
		}
	}()
	user := d.Book.User()
	mode = user.Settings.Mode
	e, err := parse(req)
	if err != nil {
		d.Log.Warn("read a hook's input", "event", req.Event, "error", err)
		return troubleReply(req.Event, mode, unreadable(err)), nil
	}

	switch req.Event {
	case preToolUse, permissionRequest:
		attempt, decide := e.attempt(user.Settings), d.Gate.Before
		if attempt.Waiting = waiting; req.Event == permissionRequest {
			decide = d.Gate.Prompt
		}
		answer, err := decide(ctx, attempt)
		if err != nil {
			return nil, err
		}
		return decisionReply(req.Event, answer), nil
	case promptExpansion:
		if e.isBoardCommand() {
			reply = commandReply(d.showBoard(req.Env))
		}
	case sessionStart:
		if err := user.Problems.Err(); err != nil && mode != settings.Shadow {
			first, _, _ := strings.Cut(err.Error(), "\n")
			reply = noticeReply(first + ". Run agentboard validate.")
		}
	}
	if err := d.follow(e, user.Settings); err != nil {
		d.Log.Error("follow an agent", "event", req.Event, "error", err)
	}
	return reply, nil
}

func (e *event) isBoardCommand() bool {
	return e.Event == promptExpansion && e.text("command_name") == "agent-board:board"
}

// showBoard returns text that ends up in the transcript, which the agent can
// read. So it never holds the link.
func (d *Door) showBoard(env []string) string {
	if err := d.OpenBoard(env); err != nil {
		return "The board did not open: " + err.Error() + ". Run `" + operatorCommand() + " board` in another terminal to get its link."
	}
	return "The board is opening in your browser."
}
