package demo

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/executor"
)

// A player acts out the roles of the stage's tasks, and refuses any other task.
type player struct {
	stage  Stage
	pace   time.Duration
	chores map[string]chore // by task
}

// A scene is one run. Its calls go to the gate as a real agent's do.
type scene struct {
	actor
	chore
	task  backlog.Task
	out   io.Writer
	turns int
}

func (p player) Play(ctx context.Context, part executor.Part) backlog.Result {
	run, task := part.Assignment.Run, part.Assignment.Task
	if task.Project != p.stage.notes() {
		return backlog.Result{Failure: backlog.Fail(backlog.Configuration, "the demo's script works only on the demo's own project")}
	}
	routing := backlog.Routing{Profile: "demo", Backend: backlog.Scripted, Coverage: "full", Source: "default", Session: run.ID}
	if part.Routed != nil {
		part.Routed(routing)
	}
	s := scene{
		actor: actor{ctx: ctx, home: p.stage.Home, pace: p.pace, project: part.Dir, session: run.ID, transcript: filepath.Join(p.stage.root, "transcripts", run.ID+".jsonl")},
		chore: p.chores[task.ID], task: task, out: part.Transcript,
	}
	s.say("Simulated: a script plays the %s. No model is called, and its tokens are made up.", run.Role)
	s.send("SessionStart", fields{"source": "startup", "model": sonnet})
	s.send("UserPromptSubmit", fields{"prompt": task.Title})
	answer := s.perform(run.Role)
	if ctx.Err() != nil {
		return backlog.Result{Routing: routing}
	}
	s.say("%s", cmp.Or(answer["summary"], answer["blocked_reason"]))
	s.send("Stop", nil)
	data, _ := json.Marshal(answer) // only strings, lists and maps
	return backlog.Result{Answer: data, Routing: routing}
}

func (s *scene) say(format string, args ...any) { _, _ = fmt.Fprintf(s.out, format+"\n", args...) }

func (s *scene) perform(role backlog.Role) fields {
	s.try(read("bin/notes"))
	switch {
	case role == backlog.Planner:
		criteria := slices.Concat(s.task.Criteria, s.criteria)
		if len(criteria) == 0 {
			criteria = []string{"A page in docs/ describes the task"}
		}
		return fields{"ok": true, "summary": "Wrote the acceptance criteria.", "acceptance_criteria": criteria}
	case role == backlog.Worker:
		return s.build()
	case s.objection != "" && len(s.task.Revisions) == 0:
		return fields{"ok": false, "summary": s.objection, "revision_request": fields{"summary": s.objection, "failing_criteria": s.criteria[1:]}}
	}
	s.try(read("docs/usage.md"))
	results := []fields{}
	for _, criterion := range s.task.Criteria {
		results = append(results, fields{"criterion": criterion, "result": "pass"})
	}
	if role == backlog.Verifier {
		return fields{"ok": true, "summary": "Every criterion holds.", "output": fields{"status": "verified", "checklist": results}}
	}
	return fields{"ok": true, "summary": "Every criterion is met.", "output": fields{"status": "approved", "criteria_review": results}}
}

func (s *scene) build() fields {
	round := len(s.task.Revisions)
	if s.command.tool != "" && round == 0 {
		s.try(s.command)
	}
	if s.surrender != "" {
		return fields{"ok": false, "blocked_reason": s.surrender}
	}
	changes, summary := s.standIn(), "Wrote a page about the task, since the script has no more for it."
	if round < len(s.drafts) {
		changes, summary = s.drafts[round], s.summary
	}
	for _, c := range changes {
		if !s.try(step{tool: "Write", input: fields{"file_path": c.path, "content": c.content}}) {
			return fields{"ok": false, "blocked_reason": "It may not write " + c.path}
		}
		if err := c.writeIn(s.project); err != nil {
			return fields{"ok": false, "blocked_reason": err.Error()}
		}
	}
	return fields{"ok": true, "summary": summary, "output": fields{"status": "ready_for_review"}}
}

// standIn is the work for a task, or a request for changes, that a visitor has made.
func (s *scene) standIn() []change {
	page := fmt.Sprintf("# %s\n\nSimulated: a script wrote this page in place of the work.\n", s.task.Title)
	for _, r := range s.task.Revisions {
		page += "\n- Asked for: " + r.Summary + "\n"
	}
	return []change{{"docs/" + backlog.Short(s.task.ID) + ".md", page}}
}

// try reports whether the gate lets a call through.
func (s *scene) try(st step) bool {
	s.respond(script{model: sonnet}, s.turns)
	s.turns++
	s.rest(1)
	s.say("→ %s %s", st.tool, cmp.Or(st.input["command"], st.input["file_path"], st.input["pattern"]))
	event := st.event(s.project)
	verdict := s.attempt(event).Specific
	defer s.send("PostToolBatch", fields{"tool_calls": []fields{event}})
	if verdict.PermissionDecision != "" && verdict.PermissionDecision != "allow" {
		s.say("  refused: %s", verdict.PermissionDecisionReason)
		return false
	}
	return s.ctx.Err() == nil
}

func (c change) writeIn(dir string) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	if err := root.MkdirAll(filepath.Dir(c.path), 0o700); err != nil {
		return err
	}
	return root.WriteFile(c.path, []byte(c.content), 0o600)
}
