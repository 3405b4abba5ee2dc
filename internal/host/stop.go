package host

import (
	"context"
	"encoding/json"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/judge"
	"agentboard/internal/roster"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// A StopCheck is told of a turn, and says whether it may end.
type StopCheck interface {
	Begin(session, prompt string)
	Follows(session string) bool
	Ran(session string, c call.Call, effects call.Effects, changes []store.Change, output string, failed bool)
	// Objection returns why an agent must go on, or "".
	Objection(ctx context.Context, who roster.Identity, claim string, maxBlocks int) string
	Forget(session string)
}

// checkStop keeps the stop check informed, and returns the reply that sends an
// agent back to work, if it is sent back.
func (d *Door) checkStop(ctx context.Context, e *event) []byte {
	if d.StopCheck == nil || e.foreign() || e.Event != "UserPromptSubmit" && !d.StopCheck.Follows(e.session()) {
		return nil
	}
	switch e.Event {
	case "UserPromptSubmit":
		if prompt := e.text("prompt"); !isNotice(prompt) && d.Book.For(e.call()).Settings.StopCheck.Enabled {
			d.StopCheck.Begin(e.session(), prompt)
		}
	case "PostToolUse", "PostToolUseFailure":
		rules := d.Book.For(e.call())
		d.StopCheck.Ran(e.session(), e.call(), judge.Call(e.call(), rules).Effects, e.changes(rules), e.output(), e.Event != "PostToolUse")
	case "SessionEnd":
		d.StopCheck.Forget(e.session())
	case "Stop":
		rules := d.Book.For(e.call())
		check := rules.Settings.StopCheck
		if !check.Enabled || rules.Settings.Mode == settings.Shadow {
			d.StopCheck.Forget(e.session())
			return nil
		}
		// With work still running, the agent is only waiting for it.
		if running, _ := e.fields.Get("background_tasks").([]canon.Value); len(running) > 0 {
			return nil
		}
		who := e.identity().As(rules.Shown)
		why := d.StopCheck.Objection(ctx, who, e.text("last_assistant_message"), check.MaxBlocks)
		if why != "" && d.Gate.SendBack(who, why) {
			return commandReply(signature + why)
		}
	}
	return nil
}

// isNotice reports whether the host wrote a prompt, to say that background work has ended.
func isNotice(prompt string) bool {
	return strings.HasPrefix(strings.TrimSpace(prompt), "<task-notification>")
}

// output returns what a command printed. The event was read without that.
func (e *event) output() string {
	if _, isShell := e.call().Command(); !isShell {
		return ""
	}
	var whole struct {
		Response struct{ Stdout, Stderr string } `json:"tool_response"`
	}
	_ = json.Unmarshal(e.Input, &whole) // then there is none to show
	return whole.Response.Stdout + "\n" + whole.Response.Stderr + e.text("error")
}
