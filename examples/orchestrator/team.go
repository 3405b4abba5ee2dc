package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"agentboard/client"
	"agentboard/client/llm"
)

type role struct{ name, model, brief string }

var (
	explorer    = role{"explorer", "gemini-2.5-flash", "Plan what each file should hold."}
	auditor     = role{"auditor", "mistral", "List the risks and gaps in the plan."}
	implementer = role{"implementer", "gpt-4o", "Reply with the content of the one file that is named, and nothing else."}
	verifier    = role{"verifier", "opus", "Judge whether the file serves the goal. Start with PASS or FAIL, then give one reason."}
	documenter  = role{"documenter", "sonnet", "Write short notes, in Markdown, on what was done."}

	roles = []role{explorer, auditor, implementer, verifier, documenter}
)

const notesFile = "NOTES.md"

// A team is a lead, whose card has a child for each piece of work.
type team struct {
	board     *client.Client
	lead      *client.Agent
	models    map[role]*string
	goal, dir string
	out       io.Writer
}

func (t *team) work(ctx context.Context, files []string) (err error) {
	if t.lead, err = t.board.Start(ctx, client.Job{Title: t.goal, Kind: "orchestrator", Dir: t.dir}); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.lead.Stop(ctx, err)) }()

	plan, err := t.consult(ctx, t.lead, explorer, "Plan the files", "Files: "+strings.Join(files, ", "))
	if err != nil {
		return err
	}
	risks, err := t.consult(ctx, t.lead, auditor, "Audit the plan", "Plan:\n"+plan.Text)
	if err != nil {
		return err
	}
	var outcomes string
	for _, name := range files {
		outcome, err := t.produce(ctx, name, "Plan:\n"+plan.Text+"\n\nRisks:\n"+risks.Text)
		if err != nil {
			return err
		}
		outcomes += outcome
	}
	return t.as(ctx, t.lead, documenter, "Write "+notesFile, func(m member) error {
		notes, err := m.think(ctx, "Plan:\n"+plan.Text+"\n\nOutcomes:\n"+outcomes)
		if err == nil {
			_, err = m.write(ctx, notesFile, notes, "notes on the work")
		}
		return err
	})
}

// produce has one file drafted, verified and written, and says what became of it.
func (t *team) produce(ctx context.Context, name, background string) (outcome string, err error) {
	err = t.as(ctx, t.lead, implementer, "Write "+name, func(m member) error {
		draft, err := m.think(ctx, background+"\n\nFile: "+name)
		if err != nil {
			return err
		}
		// A parent takes no room under a WIP limit, so it cannot keep out the child that it waits for.
		review, err := t.consult(ctx, m.agent, verifier, "Verify "+name, "File "+name+":\n"+draft.Text)
		switch {
		case err != nil:
		case review.Usage.Simulated:
			outcome, err = m.write(ctx, name, draft, "not verified, as the verifier is simulated")
		case strings.HasPrefix(strings.TrimLeft(review.Text, "*# \n"), "PASS"):
			outcome, err = m.write(ctx, name, draft, "verified by "+review.Usage.Model)
		default:
			outcome = t.say("%s: rejected by the verifier: %q", name, review.Text)
		}
		return err
	})
	return outcome, err
}

func (t *team) consult(ctx context.Context, parent *client.Agent, r role, title, prompt string) (resp llm.Response, err error) {
	err = t.as(ctx, parent, r, title, func(m member) (err error) {
		resp, err = m.think(ctx, prompt)
		return err
	})
	return resp, err
}

// A member is one role at one piece of work, with a card of its own.
type member struct {
	*team
	role  role
	agent *client.Agent
}

func (t *team) as(ctx context.Context, parent *client.Agent, r role, title string, work func(member) error) error {
	agent, err := t.board.Start(ctx, client.Job{Title: title, Kind: r.name, Model: *t.models[r], Parent: parent, Workflow: t.lead.ID(), Dir: t.dir})
	if err != nil {
		return err
	}
	err = work(member{t, r, agent})
	return errors.Join(err, agent.Stop(ctx, err))
}

// think calls the member's model once the budgets allow it.
func (m member) think(ctx context.Context, prompt string) (llm.Response, error) {
	if err := m.agent.CheckBudget(ctx); err != nil {
		return llm.Response{}, err
	}
	resp, err := llm.Generate(ctx, llm.Request{Model: *m.models[m.role], System: m.role.brief, Prompt: "Goal: " + m.goal + "\n\n" + prompt})
	if err = errors.Join(err, m.agent.Report(ctx, resp.Usage)); err != nil { // a refusal has usage too
		return resp, err
	}
	if resp.Usage.Simulated {
		m.say("%s: %s (simulated)", m.role.name, resp.Usage.Model)
	} else {
		m.say("%s: %s", m.role.name, resp.Usage.Model)
	}
	return resp, nil
}

// write saves a model's text if the gate allows it. A denial is an outcome, and no error.
func (m member) write(ctx context.Context, name string, draft llm.Response, remark string) (outcome string, err error) {
	if draft.Truncated {
		return m.say("%s: not written, as the draft was cut off", name), nil
	}
	// With Claude Code's name and input, path rules apply and the board shows a diff.
	err = m.agent.Gate(ctx, client.Call{
		Tool: "Write", Input: map[string]string{"file_path": filepath.Join(m.dir, name), "content": draft.Text}, Summary: remark,
		Waiting: func(string) { m.say("%s: waiting on the board", name) },
	})
	if denial, ok := errors.AsType[*client.DeniedError](err); ok {
		return m.say("%s: denied: %s", name, denial.Reason), nil
	} else if err != nil {
		return "", err
	}
	root, err := os.OpenRoot(m.dir)
	if err != nil {
		return "", err
	}
	defer root.Close()
	if err := errors.Join(root.MkdirAll(filepath.Dir(name), 0o777), root.WriteFile(name, []byte(draft.Text), 0o666)); err != nil {
		return "", err
	}
	return m.say("%s: written (%s)", name, remark), nil
}

// say prints a line, and returns it.
func (t *team) say(format string, args ...any) string {
	line := fmt.Sprintf(format+"\n", args...)
	fmt.Fprint(t.out, line)
	return line
}
