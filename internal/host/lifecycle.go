package host

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/cost"
	"agentboard/internal/gate"
	"agentboard/internal/process"
	"agentboard/internal/project"
	"agentboard/internal/roster"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// A step is one event being applied to its agent.
type step struct {
	*event
	gate     *gate.Gate
	tx       *store.Tx
	agent    *store.Agent
	settings *settings.Settings
	prices   *cost.Prices
	changes  []store.Change // that its call has made
	verifies bool           // its agent's verdict counts
}

// steps are the events that move an agent through its life.
var steps = map[string]func(step) error{
	sessionStart:         step.startSession,
	"UserPromptSubmit":   step.startTurn,
	promptExpansion:      step.expandCommand,
	"SubagentStart":      func(s step) error { return s.gate.Work(s.tx, s.agent, "") },
	"PostToolUse":        step.afterCall,
	"PostToolUseFailure": step.afterCall,
	"PostToolBatch":      step.afterBatch,
	"Stop":               step.stop,
	"Notification":       step.notify,
	"StopFailure":        func(s step) error { return s.endTurn(roster.Rest, roster.Failed) },
	"SubagentStop":       func(s step) error { return errors.Join(s.verify(), s.endTurn(roster.Finish, roster.OK)) },
	"SessionEnd":         step.endSession,
	"Usage":              step.spend,
}

func (d *Door) follow(e *event) error {
	apply := steps[e.Event]
	if apply == nil {
		return nil
	}
	rules := d.Book.For(e.call())
	who, s := e.identity().As(rules.Shown), step{event: e, gate: d.Gate, settings: rules.Shown, prices: d.Book.User().Prices}
	if strings.HasPrefix(e.Event, "PostToolUse") {
		s.changes = e.changes(rules)
	} else if dir := cmp.Or(e.call().Cwd, who.Project); dir != "" {
		who.Branch = project.Find(dir).Branch()
	}
	if specialist, _ := rules.Settings.Specialist(e.text("agent_type")); specialist.Role == settings.RoleVerify {
		s.verifies = true // which an untrusted project cannot make it
	}
	return d.Store.Update(func(tx *store.Tx) (err error) {
		s.tx = tx
		if s.agent, err = roster.Find(tx, who); err != nil {
			return err
		}
		return apply(s)
	})
}

func (s step) startSession() error {
	roster.Relabel(s.agent, roster.Identity{Model: s.text("model")})
	if err := roster.LabelRun(s.tx, s.agent); err != nil {
		return err
	}
	if s.text("source") == "compact" && s.agent.ID != 0 {
		return s.tx.SaveAgent(s.agent) // it may be in the middle of a turn
	}
	// A resumed session had finished, and may have had a person at it or not.
	s.agent.State, s.agent.Own = store.Idle, s.identity().Own
	if err := roster.Rest(s.tx, s.agent, ""); err != nil || s.agent.Own {
		return err
	}
	return roster.FindParent(s.tx, s.agent, process.Ancestors(s.agent.Pid))
}

func (s step) startTurn() error {
	if prompt := strings.TrimSpace(s.text("prompt")); !isNotice(prompt) && !isBoardPrompt(prompt) && !s.inRun() {
		roster.Relabel(s.agent, roster.Identity{Job: prompt})
	}
	// The turn before may have been ended by Esc, which sends no event.
	return s.endTurn(func(tx *store.Tx, a *store.Agent, _ string) error {
		a.TurnStarted = tx.Now
		return s.gate.Work(tx, a, "")
	}, "")
}

func isBoardPrompt(prompt string) bool { return prompt == "/board" || prompt == "/agent-board:board" }

func (s step) expandCommand() error {
	if !s.isBoardCommand() {
		return nil
	}
	return roster.Rest(s.tx, s.agent, "") // no turn follows, and so no Stop
}

// stop also ends the subagents whose own end was never reported, as after Esc.
func (s step) stop() error {
	if running, ok := s.fields.Get("background_tasks").([]canon.Value); ok && len(running) == 0 {
		if err := s.gate.DismissSubagents(s.tx, s.agent.Sid); err != nil {
			return err
		}
	}
	return s.endTurn(roster.Rest, "")
}

func (s step) notify() error {
	if s.text("notification_type") != "idle_prompt" || s.agent.State != store.Working {
		return nil
	}
	return s.endTurn(roster.Rest, "")
}

func report(fields *canon.Object) gate.Report {
	return gate.Report{
		CallID: fields.GetString("tool_use_id"),
		Call:   call.Call{Tool: fields.GetString("tool_name"), Input: fields.Get("tool_input")},
	}
}

func (s step) afterCall() error {
	if s.agent.ID == 0 {
		s.agent.Admitted = true // its call was made while there was no broker
		if err := s.gate.Work(s.tx, s.agent, s.text("tool_name")); err != nil {
			return err
		}
	}
	return errors.Join(roster.NoteChanges(s.tx, s.agent, s.changes), s.observe(store.Ran, report(s.fields)), s.labelSubagent())
}

// afterBatch follows the calls' own events, so what is still open did not run.
func (s step) afterBatch() error {
	calls, _ := s.fields.Get("tool_calls").([]canon.Value)
	reports := make([]gate.Report, len(calls))
	for i, c := range calls {
		fields, _ := c.(*canon.Object)
		reports[i] = report(fields)
	}
	s.agent.Delegating = false
	return s.observe(store.Refused, reports...)
}

func (s step) observe(outcome store.Outcome, reports ...gate.Report) error {
	if s.agent.ID == 0 {
		return nil
	}
	if err := s.gate.Observe(s.tx, s.agent.Sid, outcome, reports...); err != nil {
		return err
	}
	open, err := s.tx.OpenRequests(s.agent.Sid)
	if err != nil {
		return err
	}
	s.agent.LastActivity = s.tx.Now
	s.agent.InTerminal = s.agent.InTerminal && slices.ContainsFunc(open, (*store.Request).AtTerminal)
	return s.tx.SaveAgent(s.agent)
}

// labelSubagent gives a subagent its task, model and parent. Only the result
// of the call that started it has those.
func (s step) labelSubagent() error {
	result, _ := s.fields.Get("tool_response").(*canon.Object)
	input, _ := s.fields.Get("tool_input").(*canon.Object)
	id := result.GetString("agentId")
	if id == "" || len(id) > maxName {
		return nil
	}
	who := s.identify(id, input.GetString("subagent_type")).As(s.settings)
	who.Job, who.Model = input.GetString("description"), result.GetString("resolvedModel")
	child, err := roster.Find(s.tx, who)
	if err != nil {
		return err
	}
	if child.Hold = cmp.Or(s.agent.Hold, child.Hold); child.ID == 0 {
		if child.ParentSid = s.agent.Sid; result.GetString("status") == "completed" {
			return roster.Finish(s.tx, child, roster.OK) // it ran while there was no broker
		}
		return s.gate.Work(s.tx, child, "")
	}
	return errors.Join(s.tx.SaveAgent(child), s.tx.Adopt(s.agent.Sid, child.Sid))
}

// endTurn closes the agent's open calls, and then moves it on.
func (s step) endTurn(next func(*store.Tx, *store.Agent, string) error, verdict string) error {
	if s.agent.ID == 0 && (s.Event == "SubagentStop" || s.Event == "Notification") {
		return nil // never seen to start, as when /compact ends its own helper
	}
	if err := s.gate.EndTurn(s.tx, s.agent.Sid); err != nil {
		return err
	}
	s.agent.InTerminal = false
	return next(s.tx, s.agent, verdict)
}

func (s step) endSession() error {
	if s.agent.ID == 0 {
		return nil
	}
	return s.gate.Dismiss(s.tx, s.agent, roster.OK)
}
