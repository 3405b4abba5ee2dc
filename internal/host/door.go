package host

import (
	"context"
	"log/slog"
	"runtime/debug"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/call"
	"agentboard/internal/gate"
	"agentboard/internal/meter"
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
	Meter *meter.Meter
	Log   *slog.Logger

	// OpenBoard shows the board, signed in, on the display that env names.
	OpenBoard func(env []string) error
	// StopCheck, if set, is used where the settings turn it on.
	StopCheck StopCheck
	// Replaceable says that a newer hook may replace this broker.
	Replaceable bool

	lulls   lulls
	hangUps hangUps
}

// Handle returns what the hook prints. It calls waiting before it waits for a
// person, and fails only when ctx ends.
func (d *Door) Handle(ctx context.Context, req *wire.Request, waiting func(time.Duration)) (reply []byte, err error) {
	defer func() {
		if failure := recover(); failure != nil {
			d.Log.Error("handle a hook", "event", req.Event, "panic", failure, "stack", string(debug.Stack()))
			reply, err = troubleReply(req, "this call could not be judged; see the broker's log"), nil
		}
	}()
	e, err := parse(req)
	if err != nil && req.Event != preToolUse {
		d.Log.Warn("read a hook's input", "event", req.Event, "error", err)
		return nil, nil
	} else if req.Event != preToolUse && req.Event != permissionRequest {
		return d.observe(ctx, e), nil
	}
	attempt := d.attemptOf(req, e, err)
	if err == nil && req.Host == wire.Crush {
		defer d.restWhenQuiet(attempt.Agent.Sid)
	}
	var answer gate.Answer
	if attempt.Waiting = waiting; req.Event == permissionRequest {
		answer, err = d.Gate.Prompt(ctx, *attempt)
	} else {
		answer, err = d.Gate.Before(ctx, *attempt)
	}
	if err != nil {
		return nil, err
	}
	return decisionReply(req, answer), nil
}

// attemptOf keeps its large values out of Handle's frame, which thousands of waiting calls hold.
func (d *Door) attemptOf(req *wire.Request, e *event, unreadable error) *gate.Attempt {
	if unreadable != nil {
		return new(salvage(req, unreadable))
	}
	attempt := e.attempt()
	d.Meter.Follow(attempt.Agent.Sid, attempt.Agent.Transcript, attempt.Agent.Pid)
	return &attempt
}

// observe answers an event that puts no call to the gate.
func (d *Door) observe(ctx context.Context, e *event) (reply []byte) {
	who := e.identity()
	d.Meter.Follow(who.Sid, who.Transcript, who.Pid)
	switch e.Event {
	case promptExpansion:
		if e.isBoardCommand() {
			reply = commandReply(d.showBoard(e.Env))
		} else if e.text("command_name") == "agent-board:setup" {
			reply = programReply()
		}
	case sessionStart:
		if notice := d.greeting(e); notice != "" {
			reply = noticeReply(notice)
		}
	}
	if objection := d.checkStop(ctx, e); objection != nil {
		return objection // its turn goes on
	}
	if err := d.follow(e); err != nil {
		d.Log.Error("follow an agent", "event", e.Event, "error", err)
	}
	return reply
}

func settingsFor(req *wire.Request, book *rulebook.Book) settings.Settings {
	return book.For(call.Call{Project: Project(req)}).Settings
}

// greeting returns what a person should know as a session starts, if anything.
func (d *Door) greeting(e *event) string {
	if e.inRun() && d.Gate.Gates(e.session()) {
		return backlog.Attached(e.session())
	}
	if e.text("source") == "compact" || settingsFor(e.Request, d.Book).Mode == settings.Shadow {
		return ""
	}
	var project rulebook.Standing
	if e.project() != "" {
		project = d.Book.Standing(e.project())
	}
	switch problems := append(d.Book.User().Problems.Errors(), project.Problems...); {
	case len(problems) > 0:
		return problems[0] + ". Run agentboard validate."
	case project.State == rulebook.Changed:
		return "this project's .agentboard files have changed, so the version that you trusted stays in force. Run `" + operatorCommand() + " trust` in another terminal to review them."
	case project.Waiting:
		return "this project's .agentboard files can only ask and deny until you trust them. Run `" + operatorCommand() + " trust` in another terminal to review them."
	}
	return ""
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
