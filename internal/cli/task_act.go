package cli

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
)

// acting has a command do to its task the action of its own name. With no error, fill has completed the action.
func (a *app) acting(cmd *cobra.Command, action *backlog.Action, fill func(rest []string) error) *cobra.Command {
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		if action.Name = cmd.Name(); fill != nil {
			if err := fill(c.args[1:]); err != nil {
				return err
			}
		}
		card, err := c.Act(ctx, c.args[0], *action)
		return a.tell(c, card, err)
	})
}

// reasonIn takes the rest of the arguments as an action's reason.
func reasonIn(action *backlog.Action) func([]string) error {
	return func(words []string) error {
		if action.Reason != "" && len(words) > 0 {
			return badInput("give the text as the argument or with -m, not both")
		}
		action.Reason = cmp.Or(action.Reason, strings.Join(words, " "))
		return nil
	}
}

func reasonFlag(cmd *cobra.Command, usage string) *backlog.Action {
	action := new(backlog.Action)
	cmd.Flags().StringVarP(&action.Reason, "reason", "m", "", usage)
	return action
}

func (a *app) taskMove() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "move ID STATUS",
		Short: "Move a task to another column",
		Long: "Move a task to inbox, ready, review, done, blocked or cancelled, and stop its run if it has one.\n" +
			"A task that you move to done is neither checked nor landed.",
		Args: cobra.ExactArgs(2),
		ValidArgsFunction: func(cmd *cobra.Command, args []string, start string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 1 {
				return []string{"inbox", "ready", "review", "done", "blocked", "cancelled"}, cobra.ShellCompDirectiveNoFileComp
			}
			return a.completeTask(cmd, args, start)
		},
	}
	action := reasonFlag(cmd, "the `TEXT` that says why; blocked needs it")
	return a.acting(cmd, action, func(rest []string) error {
		action.To = rest[0]
		return nil
	})
}

func (a *app) taskBlock() *cobra.Command {
	cmd := &cobra.Command{Use: "block ID REASON", Short: "Set a task aside for a person, and stop its run", Args: cobra.MinimumNArgs(1)}
	action := reasonFlag(cmd, "in place of REASON, the `TEXT` that says why")
	return a.acting(cmd, action, reasonIn(action))
}

func (a *app) taskCancel() *cobra.Command {
	cmd := &cobra.Command{Use: "cancel ID [REASON]", Short: "Give a task up, and stop its run; its branch stays", Args: cobra.MinimumNArgs(1)}
	action := reasonFlag(cmd, "in place of REASON, the `TEXT` that says why")
	return a.acting(cmd, action, reasonIn(action))
}

func (a *app) taskRequestChanges() *cobra.Command {
	cmd := &cobra.Command{Use: "request-changes ID COMMENT", Short: "Send a task back to its worker, with what is to change", Args: cobra.MinimumNArgs(1)}
	action := reasonFlag(cmd, "in place of COMMENT, the `TEXT` for the worker")
	return a.acting(cmd, action, reasonIn(action))
}

// returning makes unblock or requeue, which differ in where a task may come from and go to.
func (a *app) returning(use, short string, targets ...string) *cobra.Command {
	cmd, action := &cobra.Command{Use: use, Short: short, Args: cobra.ExactArgs(1)}, new(backlog.Action)
	cmd.Flags().StringVar(&action.To, "to", "inbox", "the `STATUS` that it gets: "+strings.Join(targets, ", "))
	cmd.Flags().StringVarP(&action.Reason, "reason", "m", "", "a `TEXT` for its history")
	cmd.Flags().StringVar(&action.Reason, "note", "", "the same as --reason `TEXT`")
	completeWith(cmd, "to", targets...)
	return a.acting(cmd, action, func([]string) error {
		if !slices.Contains(targets, strings.ToLower(action.To)) {
			return badInput("--to takes one of %s", strings.Join(targets, ", "))
		}
		return nil
	})
}

func (a *app) taskUnblock() *cobra.Command {
	return a.returning("unblock ID", "Put a blocked task back to work", "inbox", "ready", "review", "done")
}

func (a *app) taskRequeue() *cobra.Command {
	return a.returning("requeue ID", "Start a task again from its work so far, with new rounds of rework and a new budget", "inbox", "ready")
}

func (a *app) taskLand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "land ID",
		Short: "Approve a task's work for its target branch",
		Long: "Approve the work of a task that has passed its checks and its review. A worker then lands it:\n" +
			"agentboard task run does, if none is running. A conflict sends it back for rework.",
		Args: cobra.ExactArgs(1),
	}
	commit := cmd.Flags().String("commit", "", "only if its work is still this `COMMIT`, which task diff names")
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		d, err := c.Show(ctx, c.args[0])
		if err != nil {
			return err
		}
		if strings.HasPrefix(string(d.Card.Commit), *commit) {
			*commit = string(d.Card.Commit)
		}
		card, err := c.Act(ctx, d.Card.ID, backlog.Action{Name: "land", Commit: *commit})
		return a.tell(c, card, err)
	})
}

// holding makes pause or resume.
func (a *app) holding(name, short string) *cobra.Command {
	cmd := &cobra.Command{Use: name + " {ID... | --every}", Short: short, ValidArgsFunction: a.completeTaskID}
	every := cmd.Flags().Bool("every", false, "every open task of the project")
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		if *every == (len(c.args) > 0) {
			return badInput("give the ids of tasks, or --every")
		}
		ids := c.args
		if *every {
			board, err := c.List(ctx, "")
			if err != nil {
				return err
			}
			for _, card := range board.Tasks {
				if card.Status != backlog.Done && card.Status != backlog.Cancelled && card.Paused != (name == "pause") {
					ids = append(ids, card.ID)
				}
			}
		}
		if len(ids) == 0 {
			a.warn("there is no task to %s", name)
		}
		for _, id := range ids {
			card, err := c.Act(ctx, id, backlog.Action{Name: name})
			if err := a.tell(c, card, err); err != nil {
				return err
			}
		}
		return nil
	})
}
