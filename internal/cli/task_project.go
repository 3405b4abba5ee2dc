package cli

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/disk"
	"agentboard/internal/jsonfile"
	"agentboard/internal/project"
	"agentboard/internal/worktree"
)

func (a *app) taskMoveProject() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "move-project OLD",
		Short: "Bring along the tasks of a project whose folder was moved or renamed",
		Long:  "Give this project all the tasks of the folder OLD, where it was before, and find their worktrees again.",
		Args:  cobra.ExactArgs(1),
	}
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		moved, err := c.Relocate(ctx, formerFolder(c.args[0]))
		if err != nil {
			return err
		}
		here := project.Find(c.Project)
		if repository, err := worktree.Open(ctx, here.Main, nil); err == nil { // or else it has no worktrees
			if err := repository.Repair(); err != nil {
				a.warn("their worktrees were not repaired: %v", err)
			}
		}
		if here.HasFolder() {
			a.warn("trust is bound to a folder; run agentboard trust before any task, or the project's own checks and settings do not apply")
		}
		if c.asJSON {
			return a.printJSON(map[string]int{"moved": moved})
		}
		a.say("Moved %s to %s.", plural(moved, "task", "tasks"), oneLine(here.Main))
		return nil
	})
}

// formerFolder names a folder that may be gone as its project was named. It may have become a link to the new one.
func formerFolder(dir string) string {
	dir, _ = filepath.Abs(dir) // the broker refuses what is not
	return filepath.Join(disk.Files{}.Resolve(filepath.Dir(dir)), filepath.Base(dir))
}

// goneProjectOf returns the project that --project names, if that has tasks and no folder, or else "".
func (a *app) goneProjectOf(cmd *cobra.Command) (gone string) {
	dir, _ := cmd.Flags().GetString("project") // a command need not have the flag
	if _, err := folder(dir); err == nil || dir == "" {
		return ""
	}
	_ = a.withBroker(cmd, func(client *apiclient.Client) error { // the folder's absence is then the error
		board, err := apiclient.Tasks{Client: client}.List(cmd.Context(), string(backlog.Doing))
		if slices.Contains(board.Projects, formerFolder(dir)) {
			gone = formerFolder(dir)
		}
		return err
	})
	return gone
}

// warnOfMissing tells of a profile or a target that would block a task. Either may yet be made.
func (a *app) warnOfMissing(cmd *cobra.Command, c taskCall, p backlog.Patch, card backlog.Card) {
	if name := string(card.Profile); p.Profile != nil && name != "" && a.remote() == "" {
		if ps, err := a.profilesInForce(cmd); err == nil && ps.Named[name] == nil && project.Find(c.Project).Main == card.Project {
			a.warn("there is no profile %s; %s", jsonfile.Quote(name), jsonfile.Suggest(name, slices.Sorted(maps.Keys(ps.Named))))
		}
	}
	if p.Target == nil || card.Target == "" {
		return
	}
	card.Branch = card.Target // a clone fetches only for a task that has one
	if _, among, err := c.branches().Repository(cmd.Context(), card); err == nil {
		_, _, err = among.Target(cmd.Context(), string(card.Target))
		if obstacle, ok := errors.AsType[worktree.Obstacle](err); ok {
			a.warn("%v", obstacle)
		}
	}
}
