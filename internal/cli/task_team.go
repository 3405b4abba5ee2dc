package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"agentboard/internal/backlog"
	"agentboard/internal/branch"
	"agentboard/internal/server"
	"agentboard/internal/worker"
)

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
	var err error
	c.clone, c.Project, err = branch.OpenClone(ctx, c.Project)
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
	return fmt.Errorf("%w. With no clone, give the repository's address as --project", c.clone.Unfit)
}

// teamOf returns what a worker of a team's server needs, and nil for any other.
func (a *app) teamOf(c taskCall) (*worker.Team, error) {
	switch {
	case c.clone == nil:
		return nil, nil //nolint:nilnil // it has no team
	case c.Project == "":
		return nil, badInput("a worker of a team's server serves the project of its clone; leave out --all, and start one in each clone")
	case c.clone.Unfit != nil:
		return nil, c.clone.Unfit
	}
	a.warnOfOwnSettings(c)
	return &worker.Team{URL: a.remote(), Clone: c.clone.Folder}, nil
}

// warnOfOwnSettings keeps people from counting on checks that are never run.
func (a *app) warnOfOwnSettings(c taskCall) {
	if c.clone != nil && c.clone.Unfit == nil && c.clone.HasOwnSettings() {
		a.warn("the project's own task settings, prompts and profiles do not apply on a team's server, which has its own; give a task its checks with --check")
	}
}
