package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
	"agentboard/internal/config"
	"agentboard/internal/jsonfile"
	"agentboard/internal/project"
	"agentboard/internal/server"
	"agentboard/internal/worker"
	"agentboard/internal/worktree"
)

// A clone is this machine's part in a project of a team's server.
type clone struct {
	folder     string
	repository *worktree.Repository
	remote     *worktree.Remote
	unfit      error // why the command has none, if it has none
}

// nameForTeam gives a call's project the name by which a team's server knows it, if the broker is one at a URL.
// A folder that is no clone keeps its path, so that the commands which name a task work anywhere.
func (a *app) nameForTeam(ctx context.Context, c *taskCall) error {
	if a.remote() == "" {
		return nil
	}
	var me server.Me
	if err := c.Get(ctx, "/api/me", &me); err != nil || !me.Team {
		return err
	}
	c.clone = &clone{unfit: badInput("this needs a clone of the project; run it in one, or give its folder as --project")}
	if c.Project == "" || backlog.IsShared(c.Project) {
		return nil
	}
	var err error
	own := &clone{folder: project.Find(c.Project).Main}
	if own.repository, err = worktree.Open(ctx, own.folder, nil); err == nil {
		own.remote, err = own.repository.Remote(ctx)
	}
	if _, unfit := errors.AsType[worktree.Obstacle](err); unfit {
		c.clone.unfit, err = badInput("a team's server knows a project by its git remote, and %v", err), nil
	} else if err == nil {
		c.clone, c.Project = own, own.remote.Project
	}
	return err
}

// sharedProjectOf returns the project that --project names by its address, if it does.
func (a *app) sharedProjectOf(cmd *cobra.Command) (string, bool) {
	text, _ := cmd.Flags().GetString("project") // a command need not have the flag
	if _, err := folder(text); err == nil || a.remote() == "" {
		return "", false
	}
	return backlog.ParseShared(text)
}

// mayAdd refuses a project whose tasks no worker of the team could take.
func (c taskCall) mayAdd() error {
	if c.clone == nil || backlog.IsShared(c.Project) {
		return nil
	}
	return fmt.Errorf("%w. With no clone, give the repository's address as --project", c.clone.unfit)
}

// teamOf returns what a worker of a team's server needs, and nil for any other.
func (a *app) teamOf(c taskCall) (*worker.Team, error) {
	switch {
	case c.clone == nil:
		return nil, nil //nolint:nilnil // it has no team
	case c.Project == "":
		return nil, badInput("a worker of a team's server serves the project of its clone; leave out --all, and start one in each clone")
	case c.clone.unfit != nil:
		return nil, c.clone.unfit
	}
	a.warnOfOwnSettings(c)
	return &worker.Team{URL: a.remote(), Clone: c.clone.folder}, nil
}

// warnOfOwnSettings keeps people from counting on checks that are never run.
func (a *app) warnOfOwnSettings(c taskCall) {
	if c.clone == nil || c.clone.unfit != nil {
		return
	}
	folder := project.Find(c.clone.folder).Folder()
	var own struct{ Tasks map[string]any }
	data, _ := os.ReadFile(filepath.Join(folder, "config.json")) // most projects have none
	_ = json.Unmarshal(jsonfile.Decode(data), &own)              // agentboard validate reports one that is broken
	if files, _ := config.ProjectTaskFiles(folder); len(own.Tasks)+len(files) > 0 {
		a.warn("the project's own task settings, prompts and profiles do not apply on a team's server, which has its own; give a task its checks with --check")
	}
}

// fetch returns the branches of some tasks, and their targets, as the remote has them.
func (c *clone) fetch(ctx context.Context, cards ...backlog.Card) (worktree.Heads, error) {
	if c.unfit != nil {
		return worktree.Heads{}, c.unfit
	}
	var branches []string
	for _, card := range cards {
		if card.Branch != "" {
			branches = append(branches, string(card.Branch), string(card.Target))
		}
	}
	return c.remote.Fetch(ctx, branches...)
}
