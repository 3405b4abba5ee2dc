package cli

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
	"agentboard/internal/cost"
)

func (a *app) taskList() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the tasks, and say why each one waits", Args: cobra.NoArgs}
	status := cmd.Flags().String("status", "", "only those with this `STATUS`")
	completeWith(cmd, "status", mapped(backlog.Statuses, func(s backlog.Status) string { return string(s) })...)
	all := everyProjectFlag(cmd)
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		board, err := c.List(ctx, *status)
		switch {
		case err != nil:
			return err
		case c.asJSON:
			return a.printJSON(board.Tasks)
		case len(board.Tasks) > 0:
			return a.printTasks(board.Tasks, *all)
		case *status != "":
			a.say("No task is %s.", oneLine(*status))
		case len(board.Projects) > 0:
			a.say("This project has no tasks. agentboard task list --all shows those of the others.")
		default:
			a.say("There are no tasks. agentboard task add makes one.")
		}
		return nil
	})
}

// printTasks goes by column, and within one in the order that workers take them.
func (a *app) printTasks(cards []backlog.Card, withProject bool) error {
	const whyWidth = 90
	slices.SortStableFunc(cards, func(x, y backlog.Card) int {
		return cmp.Or(slices.Index(backlog.Statuses, x.Status)-slices.Index(backlog.Statuses, y.Status), int(y.Priority-x.Priority))
	})
	rows := [][]string{{"ID", "PROJECT", "STATUS", "PRIORITY", "COST", "TITLE", "NOW"}}
	for _, card := range cards {
		title := clip(card.Title, titleWidth)
		if card.Schedule.Simulated {
			title = "(simulated) " + title
		}
		rows = append(rows, []string{
			backlog.Short(card.ID), filepath.Base(card.Project), string(card.Status), strings.ToLower(card.Priority.String()),
			cmp.Or(spent(card.Cost), "-"), title, cmp.Or(clip(activity(card), whyWidth), "-"),
		})
	}
	if !withProject {
		for i := range rows {
			rows[i] = slices.Delete(rows[i], 1, 2)
		}
	}
	return a.printTable(rows)
}

// activity says what is happening to a task, or why nothing is.
func activity(card backlog.Card) string {
	if card.Waiting != "" || card.Schedule.Run == "" {
		return string(card.Waiting)
	}
	own := map[backlog.Role]string{
		backlog.Checker: "its checks are running", backlog.Lander: "it is being landed", backlog.Tidier: "its worktree is being put away",
	}
	return cmp.Or(own[backlog.Role(card.Owner)], "its "+string(card.Owner)+" is at work")
}

func (a *app) taskShow() *cobra.Command {
	cmd := &cobra.Command{Use: "show ID", Short: "Show a task, with its runs and its history", Args: cobra.ExactArgs(1)}
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		d, err := c.Show(ctx, c.args[0])
		if err != nil {
			return err
		} else if c.asJSON {
			return a.printJSON(struct {
				backlog.Card
				Dependants []string       `json:"dependants"`
				Runs       []*backlog.Run `json:"runs"`
			}{d.Card, d.Dependants, d.Runs})
		}
		return a.printTask(d)
	})
}

func (a *app) printTask(d backlog.Detail) error {
	t := d.Card
	a.printHeading(t)
	a.printFacts(
		"Priority", strings.ToLower(t.Priority.String()), "Project", t.Project, "Created", moment(t.Created),
		"Depends on", shortIDs(t.DependsOn), "Needed by", shortIDs(d.Dependants), "Profile", string(t.Profile),
		"Branch", string(t.Branch), "Lands on", string(t.Target), "Worktree", string(t.Worktree), "Cost", spent(t.Cost),
	)
	a.printText("Goal", t.Goal)
	a.printItems("Acceptance criteria", numbered(t.Criteria))
	a.printItems("Checks", mapped(t.Checks, func(check backlog.Check) string {
		if check.Proposed {
			return "(an agent's, so it passes the gate) " + check.Command
		}
		return check.Command
	}))
	a.printItems("Context", mapped(t.Context, referenceLine))
	a.printItems("Rework", mapped(t.Revisions, func(r backlog.Revision) string { return fmt.Sprintf("%d. %s: %s", r.Iteration, r.From, r.Summary) }))
	if len(d.Runs) > 0 {
		a.say("\nRuns")
		rows := [][]string{{"  STARTED", "ROLE", "PROFILE", "TOOK", "COST", "OUTCOME"}}
		for _, run := range d.Runs {
			rows = append(rows, runRow(run))
		}
		if err := a.printTable(rows); err != nil {
			return err
		}
	}
	a.printItems("History", t.History)
	return nil
}

func runRow(run *backlog.Run) []string {
	const outcomeWidth = 80
	end, outcome := time.Now(), "under way"
	if run.Ended != nil {
		end, outcome = *run.Ended, cmp.Or(run.Summary, "finished")
	}
	if run.Failure != nil {
		outcome = fmt.Sprintf("%s: %s", run.Failure.Category, run.Failure.Reason)
	}
	if run.Orphaned {
		outcome = "(its result had no effect) " + outcome
	}
	profile := run.Profile
	if run.Backend == backlog.Scripted {
		profile = "simulated"
	} else if run.Coverage == "asks" {
		profile += " (gated when it asks)"
	}
	return []string{"  " + moment(run.Started), string(run.Role), profile, end.Sub(run.Started).Round(time.Second).String(), cmp.Or(spent(run.Cost), "-"), clip(outcome, outcomeWidth)}
}

func (a *app) printHeading(t backlog.Card) {
	a.printFacts("Task", t.ID, "Title", t.Title, "Status", string(t.Status), "Now", activity(t))
	if t.Schedule.Simulated {
		a.printFacts("Simulated", "a script has worked on it, and no model")
	}
}

// printFacts takes labels and values by turns, and leaves out the empty values.
func (a *app) printFacts(pairs ...string) {
	for pair := range slices.Chunk(pairs, 2) {
		if pair[1] != "" {
			a.say("%-11s %s", pair[0], oneLine(pair[1]))
		}
	}
}

func (a *app) printText(heading, text string) {
	if text != "" {
		a.say("\n%s\n%s", oneLine(heading), quoted(text))
	}
}

func (a *app) printItems(heading string, items []string) {
	if len(items) > 0 {
		a.say("\n%s\n  %s", heading, strings.Join(mapped(items, oneLine), "\n  "))
	}
}

func mapped[T, U any](items []T, change func(T) U) []U {
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

func numbered(items []string) (lines []string) {
	for i, item := range items {
		lines = append(lines, fmt.Sprintf("%d. %s", i+1, item))
	}
	return lines
}

func referenceLine(r backlog.Reference) string {
	return strings.TrimSuffix(fmt.Sprintf("[%s] %s: %s", r.Kind, r.Path, r.Note), ": ")
}

// spent is "" for nothing, which may also mean that an agent or an old board did not say.
func spent(amount cost.Nanos) string {
	if amount == 0 {
		return ""
	}
	return cents(amount)
}

func shortIDs(ids []string) string { return strings.Join(mapped(ids, backlog.Short), ", ") }

func moment(t time.Time) string { return t.Local().Format(time.DateTime) }
