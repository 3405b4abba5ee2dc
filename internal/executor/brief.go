package executor

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"agentboard/internal/backlog"
)

// maxBriefDiff leaves most of a model's context for its own reading.
const maxBriefDiff = 100 << 10

// jobFor returns the job of a part, but for its Session and Env, and the version of its prompt.
func jobFor(p Part) (_ Job, promptVersion string, _ error) {
	a := p.Assignment
	if problems := a.Files[backlog.FileProblems]; problems != "" {
		return Job{}, "", backlog.Fail(backlog.Configuration, "%s", problems)
	}
	if notice := a.Files[backlog.FileNotice]; notice != "" && p.Transcript != nil {
		_, _ = fmt.Fprintln(p.Transcript, notice)
	}
	role, err := promptFor(a.Files, string(a.Run.Role))
	return Job{
		Role: a.Run.Role, Dir: p.Dir,
		Instructions: role.Text, Brief: briefOf(p), Schema: backlog.Schema(a.Run.Role),
		Check: func(answer json.RawMessage) error {
			_, err := backlog.ParseAnswer(a.Run.Role, answer, a.Task.Criteria...)
			return err
		},
		Model: role.Model, MaxTurns: role.MaxTurns, BudgetUSD: a.BudgetUSD,
		Transcript: p.Transcript, Spawned: p.Spawned,
	}, role.Version, err
}

// briefOf returns the task as every backend's agent is told it.
func briefOf(p Part) string {
	a, t := p.Assignment, &p.Assignment.Task
	var b strings.Builder
	section := func(title string, lines ...string) {
		if text := strings.Join(lines, "\n"); text != "" {
			fmt.Fprintf(&b, "\n## %s\n\n%s\n", title, text)
		}
	}
	fmt.Fprintf(&b, "# %s: %s\n\nTask: %s\nStatus: %s\nWork folder: %s\n", a.Run.Role, t.Title, t.ID, t.Status, p.Dir)
	section("Goal", t.Goal)
	criteria := bullets("", t.Criteria)
	if a.Run.Role == backlog.Reviewer || a.Run.Role == backlog.Verifier { // who name them by number; a planner would copy that
		for i, line := range criteria {
			criteria[i] = fmt.Sprint(i+1, ".", line[1:])
		}
	}
	section("Acceptance criteria", criteria...)

	var commands []string
	for _, check := range a.Checks {
		commands = append(commands, fenced("sh", check.Command))
	}
	if a.Checked && (a.Run.Role == backlog.Reviewer || a.Run.Role == backlog.Verifier) {
		section("Checks that this work has passed", commands...)
	} else {
		section("Checks that the work must pass", commands...)
	}

	var required, optional []string
	for _, ref := range t.Context {
		if line := strings.TrimSuffix(ref.Path+": "+ref.Note, ": "); ref.Kind == "required" {
			required = append(required, line)
		} else {
			optional = append(optional, line)
		}
	}
	section("Read these first", bullets("", required)...)
	section("These may help", bullets("", optional)...)

	for _, name := range slices.Sorted(maps.Keys(t.Outputs)) {
		section("Earlier output: "+name, fenced("", string(t.Outputs[name])))
	}
	for _, r := range t.Revisions {
		section(fmt.Sprintf("Request for rework %d, from %s", r.Iteration, r.From),
			slices.Concat([]string{r.Summary}, bullets("Fails: ", r.Failing), bullets("Hint: ", r.Hints))...)
	}
	if len(p.Diff) > maxBriefDiff {
		section("The start of the difference; read the files for the rest", fenced("diff", p.Diff[:maxBriefDiff]))
	} else if p.Diff != "" {
		section("The difference that the work makes", fenced("diff", p.Diff))
	}
	return strings.ToValidUTF8(b.String(), "\uFFFD")
}

func bullets(label string, items []string) (lines []string) {
	for _, item := range items {
		lines = append(lines, "- "+label+strings.ReplaceAll(item, "\n", "\n  "))
	}
	return lines
}

// fenced returns text in a fence that nothing in it can close.
func fenced(language, text string) string {
	longest, run := 2, 0
	for _, c := range []byte(text) {
		if run++; c != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence
}
