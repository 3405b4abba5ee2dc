package branch

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"agentboard/internal/backlog"
	"agentboard/internal/config"
	"agentboard/internal/jsonfile"
	"agentboard/internal/project"
	"agentboard/internal/worktree"
)

// A Clone is this machine's part in a project of a team's server.
type Clone struct {
	Folder string
	Unfit  error // why there is none, if there is none

	repository *worktree.Repository
	remote     *worktree.Remote
}

// OpenClone returns the clone that a folder is in, and the name by which a team's server knows
// its project. For what is no clone it returns one that is unfit, and dir itself.
func OpenClone(ctx context.Context, dir string) (_ *Clone, name string, err error) {
	if dir == "" || backlog.IsShared(dir) {
		return &Clone{Unfit: backlog.Refuse(backlog.ErrInvalid, "this needs a clone of the project; run it in one, or give its folder as --project")}, dir, nil
	}
	c := &Clone{Folder: project.Find(dir).Main}
	if c.repository, err = worktree.Open(ctx, c.Folder, nil); err == nil {
		c.remote, err = c.repository.Remote(ctx)
	}
	if _, unfit := errors.AsType[worktree.Obstacle](err); unfit {
		return &Clone{Unfit: backlog.Refuse(backlog.ErrInvalid, "a team's server knows a project by its git remote, and %v", err)}, dir, nil
	} else if err != nil {
		return nil, dir, err
	}
	return c, c.remote.Project, nil
}

// HasOwnSettings reports whether it has task settings, prompts or profiles, which a team's server does not use.
func (c *Clone) HasOwnSettings() bool {
	folder := project.Find(c.Folder).Folder()
	var own struct{ Tasks map[string]any }
	data, _ := os.ReadFile(filepath.Join(folder, "config.json")) // most projects have none
	_ = json.Unmarshal(jsonfile.Decode(data), &own)              // agentboard validate reports one that is broken
	files, _ := config.ProjectTaskFiles(folder)
	return len(own.Tasks)+len(files) > 0
}

// fetch returns the branches of some tasks, and their targets, as the remote has them.
func (c *Clone) fetch(ctx context.Context, cards ...backlog.Card) (worktree.Heads, error) {
	if c.Unfit != nil {
		return worktree.Heads{}, c.Unfit
	}
	var branches []string
	for _, card := range cards {
		if card.Branch != "" {
			branches = append(branches, string(card.Branch), string(card.Target))
		}
	}
	return c.remote.Fetch(ctx, branches...)
}
