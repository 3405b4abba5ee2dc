package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/branch"
)

func (a *app) task() *cobra.Command {
	cmd := parent("task", "Keep a backlog that agents work off")
	cmd.Long = "Keep a backlog that agents work off. A task is named by its id, or the start of it.\n" +
		"The exit status is 1 if there is no such task, and 2 for bad input or a refused change."
	projectFlag(cmd)
	cmd.AddCommand(a.taskAdd(), a.taskList(), a.taskShow(), a.taskEdit(), a.taskAcceptance(), a.taskContext())
	cmd.AddCommand(a.taskRun(), a.taskTick())
	cmd.AddCommand(a.taskResult(), a.taskDiff(), a.taskLand(), a.taskRequestChanges())
	cmd.AddCommand(a.taskMove(), a.taskBlock(), a.taskUnblock(), a.taskRequeue(), a.taskCancel(),
		a.holding("pause", "Keep workers from tasks, and stop their runs"), a.holding("resume", "Let workers take paused tasks again"))
	cmd.AddCommand(a.taskEvents(), a.taskTraces(), a.taskClaims(), a.taskWorkers(), a.taskRecover(), a.taskImport(), a.taskExport(), a.taskMoveProject())
	return cmd
}

// projectFlag gives a command, and those under it, the flag that [app.tasks] reads.
func projectFlag(cmd *cobra.Command) {
	cmd.PersistentFlags().String("project", "", "the project that `DIR` is in (default: the current folder)")
	_ = cmd.MarkPersistentFlagDirname("project") // fails only for no such flag
}

// everyProjectFlag adds the other flag that [app.tasks] reads.
func everyProjectFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("all", false, "for every project")
}

// projectOf returns the folder of a command's --project, or else the current one. It is "" for --all.
func projectOf(cmd *cobra.Command) (string, error) {
	dir, _ := cmd.Flags().GetString("project") // a command need not have these flags
	if all, _ := cmd.Flags().GetBool("all"); all && dir != "" {
		return "", badInput("give --project or --all, not both")
	} else if all {
		return "", nil
	}
	return folder(cmp.Or(dir, "."))
}

func folder(dir string) (string, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return "", badInput("there is no folder %s", dir)
	}
	return filepath.Abs(dir)
}

// tasks returns the way to the tasks of a command's project, and starts the broker if need be.
func (a *app) tasks(cmd *cobra.Command) (c taskCall, err error) {
	if c, err = a.callOf(cmd); err != nil {
		return c, err
	}
	return c, a.withBroker(cmd, func(*apiclient.Client) error {
		_, err := c.Crew(cmd.Context())
		return err
	})
}

// callOf starts no broker.
func (a *app) callOf(cmd *cobra.Command) (c taskCall, err error) {
	a.asProgram()
	var shared bool
	if c.Project, shared = a.sharedProjectOf(cmd); !shared {
		c.Project, err = projectOf(cmd)
	}
	if err != nil && (cmd.Name() == "list" || cmd.Name() == "export") {
		if gone := a.goneProjectOf(cmd); gone != "" {
			c.Project, err = gone, nil
		}
	}
	if err == nil {
		c.Client, err = a.client()
	}
	if err == nil {
		err = a.nameForTeam(cmd.Context(), &c)
	}
	return c, err
}

func badInput(format string, args ...any) error {
	return backlog.Refuse(backlog.ErrInvalid, format, args...)
}

// A taskCall is what a task command works with.
type taskCall struct {
	apiclient.Tasks
	clone  *branch.Clone // nil unless the broker is a team's server
	args   []string
	asJSON bool
}

// onTasks has a command call run, and gives it --json, the completion of ids and the exit statuses of task commands.
func (a *app) onTasks(cmd *cobra.Command, run func(context.Context, taskCall) error) *cobra.Command {
	asJSON := jsonFlag(cmd)
	if cmd.ValidArgsFunction == nil && strings.Contains(cmd.Use, "ID") {
		cmd.ValidArgsFunction = a.completeTask
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		c, err := a.tasks(cmd)
		if err == nil && len(args) > 0 && strings.TrimSpace(args[0]) == "" {
			err = badInput("the first argument is empty; see %s --help", cmd.CommandPath())
		}
		if c.args, c.asJSON = args, *asJSON; err == nil {
			err = run(cmd.Context(), c)
		}
		refusal, refused := errors.AsType[*apiclient.Refusal](err)
		if errors.Is(err, backlog.ErrInvalid) || refused && refusal.Status != http.StatusNotFound && refusal.Status < http.StatusInternalServerError {
			a.warn("%v", err)
			return exit(exitUsage)
		}
		return err
	}
	return cmd
}

// completeTask completes a first argument that is a task's id.
func (a *app) completeTask(cmd *cobra.Command, args []string, start string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
	return a.completeTaskID(cmd, args, start)
}

// completeTaskID starts no broker, and offers nothing if there is a problem.
func (a *app) completeTaskID(cmd *cobra.Command, _ []string, start string) (choices []string, _ cobra.ShellCompDirective) {
	if c, err := a.callOf(cmd); err == nil {
		board, _ := c.List(cmd.Context(), "")
		for _, card := range board.Tasks {
			if strings.HasPrefix(card.ID, start) {
				choices = append(choices, fmt.Sprintf("%s\t%s: %s", card.ID, card.Status, oneLine(clip(card.Title, titleWidth))))
			}
		}
	}
	return choices, cobra.ShellCompDirectiveNoFileComp
}

const titleWidth = 60

// explainRange has a flag for a count say what it takes, in place of its parser's error.
func explainRange(cmd *cobra.Command, name string, most uint32) {
	flag := cmd.Flags().Lookup(name)
	flag.Value = wholeNumber{flag.Value, most}
}

type wholeNumber struct {
	pflag.Value
	most uint32
}

func (n wholeNumber) Set(text string) error {
	if n.Value.Set(text) != nil {
		return fmt.Errorf("give a whole number from 0 to %d", n.most)
	}
	return nil
}
