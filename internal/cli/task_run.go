package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
	"agentboard/internal/project"
	"agentboard/internal/worker"
)

func (a *app) taskRun() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [ID]",
		Short: "Work off the backlog, or one task, and show the progress",
		Long: "Work off the backlog, or one task, until only you can bring more work. Then say what waits, and why.\n" +
			"The first Ctrl-C lets the runs under way end, and the second stops them.\n" +
			"The exit status is 1 if a task that it worked on is blocked, or if it was stopped.",
		Args: cobra.MaximumNArgs(1),
	}
	options := workFlags(cmd)
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) (err error) {
		if options.Task, err = chosenTask(ctx, c); err != nil {
			return err
		}
		options.UntilIdle = true
		s, err := a.work(ctx, c, *options, &progress{attended: true, silent: c.asJSON})
		if err != nil {
			return err
		}
		cards, err := cardsAfter(ctx, c, s, options.Task)
		if err == nil && c.asJSON {
			err = a.printJSON(map[string]any{"steps": s.steps, "tasks": cards})
		} else if err == nil {
			err = a.printShift(s, cards)
		}
		if err == nil && (s.stopped || slices.ContainsFunc(cards, func(card backlog.Card) bool { return s.tasks[card.ID] && card.Status == backlog.Blocked })) {
			return exit(exitFailure)
		}
		return err
	})
}

// chosenTask returns the whole id of the task that a command names, if any. The task must be the project's.
func chosenTask(ctx context.Context, c taskCall) (string, error) {
	if len(c.args) == 0 {
		return "", nil
	}
	d, err := c.Show(ctx, c.args[0])
	switch id, its := backlog.Short(d.Card.ID), d.Card.Project; {
	case err != nil, its == c.Project:
	case backlog.IsShared(its):
		err = badInput("the task %s belongs to another project; run this in a clone of %s", id, its)
	case c.clone != nil || its != project.Find(c.Project).Main:
		err = badInput("the task %s belongs to another project; add --project %s", id, its)
	}
	return d.Card.ID, err
}

// cardsAfter returns the tasks that were worked on and those that are still open, or else only the one that was chosen.
func cardsAfter(ctx context.Context, c taskCall, s shift, chosen string) ([]backlog.Card, error) {
	if chosen != "" {
		d, err := c.Show(ctx, chosen)
		return []backlog.Card{d.Card}, err
	}
	board, err := c.List(ctx, "")
	return slices.DeleteFunc(board.Tasks, func(card backlog.Card) bool {
		return !s.tasks[card.ID] && (card.Status == backlog.Done || card.Status == backlog.Cancelled)
	}), err
}

func (a *app) printShift(s shift, cards []backlog.Card) error {
	switch {
	case len(cards) == 0:
		a.say("There is nothing to do. Add a task with: agentboard task add TITLE")
		return nil
	case s.steps == 0:
		a.say("Nothing can be done now.\n")
	default:
		a.say("\nAfter %s:\n", plural(s.steps, "step", "steps"))
	}
	err := a.printTasks(cards, false)
	if i := slices.IndexFunc(cards, func(card backlog.Card) bool { return card.Status == backlog.Landing && card.Next == "" }); i >= 0 {
		a.say("\nTo look at that work and land it:\n\n  agentboard task diff %[1]s\n  agentboard task land %[1]s\n  agentboard task run", backlog.Short(cards[i].ID))
	}
	return err
}

func (a *app) taskTick() *cobra.Command {
	cmd := &cobra.Command{Use: "tick [ID]", Short: "Carry out one step, if one can be taken now", Args: cobra.MaximumNArgs(1)}
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		chosen, err := chosenTask(ctx, c)
		if err != nil {
			return err
		}
		s, err := a.work(ctx, c, worker.Options{Task: chosen, Slots: 1, MaxSteps: 1, NoWait: true}, &progress{attended: true, silent: c.asJSON})
		reply := struct {
			Idle bool          `json:"idle"`
			Card *backlog.Card `json:"card,omitempty"`
		}{Idle: s.steps == 0}
		switch {
		case err != nil:
			return err
		case !c.asJSON && reply.Idle:
			a.say("Nothing can be done now. To see why: agentboard task list")
		case c.asJSON:
			for id := range s.tasks {
				d, err := c.Show(ctx, id)
				if reply.Card = &d.Card; err != nil {
					return err
				}
			}
			return a.printJSON(reply)
		}
		return nil
	})
}
