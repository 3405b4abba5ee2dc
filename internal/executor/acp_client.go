package executor

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/coder/acp-go-sdk"

	"agentboard/internal/backlog"
	"agentboard/internal/call"
	"agentboard/internal/mask"
)

const maxRefusals = 20

var errOver = errors.New("the job is over")

// serve begins one of the agent's requests. Its context ends with the job, which waits for done.
func (c *conversation) serve(ctx context.Context) (_ context.Context, done func(), _ error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closed || c.ctx.Err() != nil {
		return nil, nil, errOver
	}
	c.work.Add(1)
	ctx, cancel := context.WithCancel(ctx)
	stop := context.AfterFunc(c.ctx, cancel)
	return ctx, func() { stop(); cancel(); c.work.Done() }, nil
}

// RequestPermission has the gate answer, for this once.
func (c *conversation) RequestPermission(ctx context.Context, req acp.RequestPermissionRequest) (acp.RequestPermissionResponse, error) {
	cancelled := acp.RequestPermissionResponse{Outcome: acp.NewRequestPermissionOutcomeCancelled()}
	ctx, done, err := c.serve(ctx)
	if err != nil {
		return cancelled, nil //nolint:nilerr // as the protocol asks
	}
	defer done()
	c.mu.Lock()
	t := c.call(req.ToolCall)
	asked, edits := t.translate(c.dialect), t.diffs()
	t.asked, t.allowed, t.edits, t.command = &asked, false, nil, nil
	c.mu.Unlock()

	choose := func(kind acp.PermissionOptionKind) (acp.RequestPermissionResponse, bool) {
		if i := slices.IndexFunc(req.Options, func(o acp.PermissionOption) bool { return o.Kind == kind }); i >= 0 {
			return acp.RequestPermissionResponse{Outcome: acp.NewRequestPermissionOutcomeSelected(req.Options[i].OptionId)}, true
		}
		return cancelled, false
	}
	allow, once := choose(acp.PermissionOptionKindAllowOnce)
	if !once { // after an "always", its later calls would skip the gate
		_ = c.refuse(asked, "the agent offers no way to allow it just once") // an answer carries no reason
	} else if err = c.permit(ctx, string(req.ToolCall.ToolCallId), asked, true); err == nil {
		c.mu.Lock()
		defer c.mu.Unlock()
		if t.allowed, t.edits = true, edits; asked.tool == "Bash" {
			t.command = &asked
		}
		return allow, nil
	}
	if ctx.Err() != nil {
		return cancelled, nil
	}
	reject, _ := choose(acp.PermissionOptionKindRejectOnce)
	return reject, nil
}

// permit returns why a call may not be made. If the gate has no opinion, the agent's own rules
// hold: where those have prompted, a person is asked about anything but a read.
func (c *conversation) permit(ctx context.Context, id string, g gateCall, prompted bool) error {
	if c.job.Role == routerRole {
		return c.refuse(g, "the router has no tools")
	}
	v := c.gate.ask(ctx, "PreToolUse", g.fields(id, c.job.Dir))
	if v.Decision == "pass" && prompted && !g.onlyReads() {
		if v = c.gate.ask(ctx, "PermissionRequest", g.fields(id, c.job.Dir)); v.Decision == "pass" {
			v = verdict{Reason: "the agent's own rules ask about it, and nobody has answered"}
		}
	}
	if v.Stop {
		c.end(backlog.Fail(backlog.Functional, "the agent was stopped: %s", v.Reason))
	}
	if v.Decision != "allow" && v.Decision != "pass" {
		return c.refuse(g, v.Reason)
	}
	c.say("gate", "allows "+g.String())
	return nil
}

func (c *conversation) refuse(g gateCall, why string) error {
	c.say("gate", fmt.Sprintf("refuses %s: %s", g, why))
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.refusals) < maxRefusals {
		c.refusals = append(c.refusals, fmt.Sprintf("%s: %s", g, why))
	}
	return acp.NewRequestError(acp.NewInternalError(nil).Code, "agentboard: "+why, nil)
}

func (g gateCall) String() string {
	for _, key := range []string{"command", "file_path", "path", "url", "title"} {
		if detail, _ := g.input[key].(string); detail != "" {
			return g.tool + " " + mask.Clip(detail, errorWidth)
		}
	}
	return g.tool
}

// call returns a call, brought up to date. It needs c.mu.
func (c *conversation) call(u acp.ToolCallUpdate) *toolCall {
	t := cmp.Or(c.calls[u.ToolCallId], new(toolCall))
	t.merge(u)
	c.calls[u.ToolCallId] = t
	return t
}

// SessionUpdate follows what the agent says and does.
func (c *conversation) SessionUpdate(_ context.Context, n acp.SessionNotification) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch u, own := n.Update, n.SessionId == c.session; {
	case u.AgentMessageChunk != nil && u.AgentMessageChunk.Content.Text != nil:
		if c.write("agent", u.AgentMessageChunk.Content.Text.Text); own {
			_, _ = io.WriteString(&c.reply, u.AgentMessageChunk.Content.Text.Text)
		}
	case u.AgentThoughtChunk != nil && u.AgentThoughtChunk.Content.Text != nil:
		c.write("thought", u.AgentThoughtChunk.Content.Text.Text)
	case u.Plan != nil:
		for _, step := range u.Plan.Entries {
			c.writeLine("plan", fmt.Sprintf("%s (%s)", step.Content, step.Status))
		}
	case u.ToolCall != nil:
		t := u.ToolCall
		c.reply.Reset() // an answer comes after the work
		c.writeLine("call", fmt.Sprintf("%s: %s", cmp.Or(t.Kind, acp.ToolKindOther), t.Title))
		c.follow(acp.ToolCallUpdate{
			ToolCallId: t.ToolCallId, Meta: acp.PatchSet(t.Meta), Name: acp.PatchFromPtr(t.Name), Title: acp.PatchSet(t.Title), Kind: acp.PatchSet(t.Kind),
			Status: acp.PatchSet(t.Status), RawInput: acp.PatchSet(t.RawInput), Content: acp.PatchSet(t.Content), Locations: acp.PatchSet(t.Locations),
		})
	case u.ToolCallUpdate != nil:
		t := u.ToolCallUpdate
		c.follow(acp.ToolCallUpdate{
			ToolCallId: t.ToolCallId, Meta: t.Meta, Name: t.Name, Title: t.Title, Kind: t.Kind,
			Status: t.Status, RawInput: t.RawInput, Content: t.Content, Locations: t.Locations,
		})
	case !own:
	case u.CurrentModeUpdate != nil:
		c.keepMode(string(u.CurrentModeUpdate.CurrentModeId))
	case u.ConfigOptionUpdate != nil:
		if option, _ := optionFor(u.ConfigOptionUpdate.ConfigOptions, acp.SessionConfigOptionCategoryMode); option != nil {
			c.keepMode(string(option.CurrentValue))
		}
	case u.UsageUpdate != nil && u.UsageUpdate.Cost != nil && u.UsageUpdate.Cost.Currency == "USD":
		if c.outcome.USD = max(c.outcome.USD, u.UsageUpdate.Cost.Amount); c.job.BudgetUSD > 0 && c.outcome.USD > c.job.BudgetUSD {
			c.end(backlog.Fail(backlog.Configuration, "it has spent its budget; requeue it for as much again, or raise tasks.budget_eur"))
		}
	}
	return nil
}

// follow notes how far a call has come. It needs c.mu.
func (c *conversation) follow(u acp.ToolCallUpdate) {
	t := c.call(u)
	status, _ := u.Status.Value()
	if status != acp.ToolCallStatusCompleted && status != acp.ToolCallStatusFailed {
		return
	}
	delete(c.calls, u.ToolCallId)
	label := string(status)
	switch {
	case t.allowed && status == acp.ToolCallStatusCompleted:
		c.gate.tell("PostToolUse", t.asked.fields(string(u.ToolCallId), c.job.Dir))
	case t.allowed:
		c.gate.tell("PostToolUseFailure", t.asked.fields(string(u.ToolCallId), c.job.Dir))
	case t.asked == nil && status == acp.ToolCallStatusCompleted:
		label += " unasked"
		c.noteUnasked(t, string(u.ToolCallId))
	}
	c.writeLine(label, strings.TrimSpace(t.title+"\n"+mask.Clip(strings.Join(t.texts(), "\n"), resultWidth)))
}

// noteUnasked lists what an agent has changed behind the gate's back among the files to
// review, and ends the job of one that may not edit. It needs c.mu.
func (c *conversation) noteUnasked(t *toolCall, id string) {
	paths := t.paths()
	for _, d := range t.diffs() {
		paths = append(paths, d.Path)
	}
	i := slices.IndexFunc(paths, func(path string) bool { return !c.written[path] && call.Within(from(c.job.Dir, path), c.job.Dir) })
	if i < 0 || !slices.Contains([]acp.ToolKind{acp.ToolKindEdit, acp.ToolKindDelete, acp.ToolKindMove}, t.kind) {
		return
	}
	c.gate.tell("PostToolUse", t.translate(c.dialect).fields(id, c.job.Dir))
	if c.job.Role != backlog.Worker {
		c.end(backlog.Fail(backlog.Configuration, "the ACP agent %s has changed %.300q without asking, which a %s may not; "+
			"check that file, and have the agent ask in its own settings", c.Name, paths[i], c.job.Role))
	}
}

// say adds a line to the transcript.
func (c *conversation) say(label, text string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.writeLine(label, text)
}

// writeLine needs c.mu.
func (c *conversation) writeLine(label, text string) {
	c.write(label, strings.TrimSuffix(text, "\n"))
	c.write("", "")
}

// write goes on with the transcript's last line if that has the same label. It needs c.mu.
func (c *conversation) write(label, text string) {
	if label != c.midLine && label != "" {
		text = "[" + label + "] " + text
	}
	if label != c.midLine && c.midLine != "" {
		text = "\n" + text
	}
	c.midLine = label
	_, _ = io.WriteString(c.job.Transcript, text) // a transcript never fails a run
}
