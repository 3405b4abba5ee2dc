package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
	"agentboard/internal/jsonfile"
)

// taskFields are the flags that add and edit share.
type taskFields struct {
	cmd                       *cobra.Command
	criteria, checks, depends []string
}

func (a *app) fieldFlags(cmd *cobra.Command) *taskFields {
	f, flags := &taskFields{cmd: cmd}, cmd.Flags()
	flags.String("title", "", "a `LINE` that names it")
	flags.String("goal", "", "the `TEXT` that says what is wanted")
	flags.String("goal-file", "", "read the goal from a `FILE`, or from standard input for -")
	flags.String("priority", "", "the `LEVEL`: low, medium, high or critical")
	flags.StringArrayVar(&f.criteria, "acceptance", nil, "add a `CRITERION`; may be repeated")
	flags.StringArrayVar(&f.checks, "check", nil, "add a shell `COMMAND` that must pass; may be repeated")
	flags.StringSliceVar(&f.depends, "depends", nil, "add the `ID` of a task that must be done first; may be repeated")
	flags.String("agent-profile", "", "the `NAME` of the profile that is to work on it")
	flags.String("target", "", "the `BRANCH` that it lands on (default: the one checked out when work begins)")
	completeWith(cmd, "priority", "low", "medium", "high", "critical")
	_ = cmd.RegisterFlagCompletionFunc("depends", a.completeTaskID) // fails only for no such flag
	return f
}

// text returns a flag's value, or nil if it was not given.
func (f *taskFields) text(name string) *string {
	if flag := f.cmd.Flags().Lookup(name); flag.Changed {
		return new(flag.Value.String())
	}
	return nil
}

// patch returns what the flags make of a task. They add to its lists.
func (f *taskFields) patch(old backlog.Task) (p backlog.Patch, err error) {
	p = backlog.Patch{Title: f.text("title"), Goal: f.text("goal"), Profile: f.text("agent-profile"), Target: f.text("target")}
	if name := f.text("priority"); name != nil {
		p.Priority = new(backlog.Priority)
		if err := p.Priority.UnmarshalText([]byte(*name)); err != nil {
			return p, err
		}
	}
	if file := f.text("goal-file"); file != nil && p.Goal != nil {
		return p, badInput("give --goal or --goal-file, not both")
	} else if file != nil {
		p.Goal = new("")
		*p.Goal, err = savedText(*file, f.cmd.InOrStdin())
	}
	p.Criteria, p.DependsOn = new(orNone(old.Criteria, f.criteria)), new(orNone(old.DependsOn, f.depends))
	p.Checks = new(orNone(mapped(old.Checks, func(check backlog.Check) string { return check.Command }), f.checks))
	return p, err
}

// orNone joins lists into one that is never null in JSON, where that would leave a field as it is.
func orNone[T any](lists ...[]T) []T { return append([]T{}, slices.Concat(lists...)...) }

// savedText reads what a person has saved in a file, or in stdin for "-".
func savedText(path string, stdin io.Reader) (string, error) {
	const limit = 4 << 20
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return "", badInput("%v", err)
		}
		defer file.Close()
		stdin = file
	}
	data, err := io.ReadAll(io.LimitReader(stdin, limit+1))
	text := string(jsonfile.Decode(data))
	switch {
	case err != nil:
		return "", badInput("%v", err)
	case len(data) > limit:
		return "", badInput("%s is too long for a task; add it as context instead", path)
	case strings.ContainsRune(text, 0):
		return "", badInput("%s is not text; add it as context instead", path)
	}
	return strings.TrimSpace(text), nil
}

func (a *app) taskAdd() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "add [TITLE]",
		Short: "Add a task",
		Long:  "Add a task to the inbox, and print its id. With no goal, the title is the goal.",
		Args:  cobra.MaximumNArgs(1),
	}
	fields := a.fieldFlags(cmd)
	paused := cmd.Flags().Bool("paused", false, "keep workers from it until it is resumed")
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		p, err := fields.patch(backlog.Task{})
		switch {
		case err != nil:
			return err
		case c.mayAdd() != nil:
			return c.mayAdd()
		case (p.Title == nil) == (len(c.args) == 0):
			return badInput("give the task one title, as --title or as the argument")
		case p.Title == nil:
			p.Title = &c.args[0]
		}
		p.Paused = paused
		card, err := c.Add(ctx, p)
		if err != nil {
			return err
		}
		a.warnOfMissing(cmd, c, p, card)
		if a.warnOfOwnSettings(c); slices.ContainsFunc(card.Checks, func(check backlog.Check) bool { return check.Proposed }) {
			a.warn("its checks will pass the gate before they run, since this is not an operator's terminal")
		}
		if c.asJSON {
			return a.printJSON(card)
		}
		a.say("%s", card.ID)
		return nil
	})
}

// taskEdits are the flags that only edit has.
type taskEdits struct {
	*taskFields
	dropChecks, dropDepends   []string
	clearProfile, clearReason bool
	status, reason            string
}

func (a *app) taskEdit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "edit ID",
		Short: "Change a task, even while it runs",
		Long:  "Change a task, even while it runs. Checks and reviews of what it was before are repeated.",
		Args:  cobra.ExactArgs(1),
	}
	e, flags := &taskEdits{taskFields: a.fieldFlags(cmd)}, cmd.Flags()
	flags.StringArrayVar(&e.dropChecks, "remove-check", nil, "remove the check with this `COMMAND`")
	flags.StringSliceVar(&e.dropDepends, "remove-depends", nil, "remove the dependency with this `ID`")
	flags.BoolVar(&e.clearProfile, "clear-agent-profile", false, "let the profile be chosen again")
	flags.StringVar(&e.status, "set-status", "", "move it to a `STATUS`: inbox, ready, done, or blocked with a reason")
	flags.StringVar(&e.reason, "blocked-reason", "", "the `TEXT` that says why it is blocked")
	flags.BoolVar(&e.clearReason, "clear-blocked-reason", false, "with --set-status, drop the reason, as leaving blocked always does")
	completeWith(cmd, "set-status", "inbox", "ready", "done", "blocked")
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		d, err := c.Show(ctx, c.args[0])
		if err != nil {
			return err
		}
		p, badPatch := e.patch(d.Card.Task)
		move, badMove := e.move(d.Card.Task)
		if err := cmp.Or(badPatch, badMove); err != nil {
			return err
		}
		card, err := c.Edit(ctx, d.Card.ID, p)
		if err == nil && move.To != "" {
			card, err = c.Act(ctx, card.ID, move)
		}
		if err == nil {
			a.warnOfMissing(cmd, c, p, card)
		}
		if err == nil && card.Updated.Equal(d.Card.Updated) {
			a.warn("that changes nothing; see agentboard task edit --help")
		}
		return a.tell(c, card, err)
	})
}

func (e *taskEdits) patch(old backlog.Task) (backlog.Patch, error) {
	p, err := e.taskFields.patch(old)
	if err != nil {
		return p, err
	}
	if p.Version = &old.Schedule.Version; e.clearProfile && p.Profile != nil {
		return p, badInput("give --agent-profile or --clear-agent-profile, not both")
	} else if e.clearProfile {
		p.Profile = new("")
	}
	for _, command := range e.dropChecks {
		i := slices.Index(*p.Checks, command)
		if i < 0 {
			return p, badInput("the task has no check %q; agentboard task show lists them", command)
		}
		*p.Checks = slices.Delete(*p.Checks, i, i+1)
	}
	for _, start := range e.dropDepends {
		matches := func(id string) bool { return id == start }
		if !slices.Contains(*p.DependsOn, start) {
			matches = func(id string) bool { return start != "" && strings.HasPrefix(id, start) }
		}
		before := len(*p.DependsOn)
		if *p.DependsOn = slices.DeleteFunc(*p.DependsOn, matches); before-len(*p.DependsOn) != 1 {
			return p, badInput("%q must name one of the task's dependencies; agentboard task show lists them", start)
		}
	}
	return p, nil
}

// move is checked before the edit is sent, so that a command that is refused has changed nothing.
func (e *taskEdits) move(old backlog.Task) (backlog.Action, error) {
	status, reason := backlog.Status(strings.ToLower(e.status)), strings.TrimSpace(e.reason)
	blocked := cmp.Or(status, old.Status) == backlog.Blocked
	switch {
	case !slices.Contains([]backlog.Status{"", backlog.Inbox, backlog.Ready, backlog.Done, backlog.Blocked}, status):
		return backlog.Action{}, badInput("--set-status takes inbox, ready, done or blocked")
	case blocked && e.clearReason:
		return backlog.Action{}, badInput("a blocked task needs its reason; add --set-status inbox, or use agentboard task unblock")
	case status == backlog.Blocked && reason == "":
		return backlog.Action{}, badInput("say why the task is blocked, with --blocked-reason")
	case !blocked && reason != "":
		return backlog.Action{}, badInput("only a blocked task has a reason; add --set-status blocked")
	case reason != "":
		status = backlog.Blocked
	}
	return backlog.Action{Name: "move", To: string(status), Reason: reason}, nil
}

// tell says how a task stands after a change.
func (a *app) tell(c taskCall, card backlog.Card, err error) error {
	if err != nil {
		return err
	} else if c.asJSON {
		return a.printJSON(card)
	}
	a.say("%s %s", backlog.Short(card.ID), oneLine(strings.TrimSuffix(string(card.Status)+": "+activity(card), ": ")))
	return nil
}
