package worktree

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"agentboard/internal/backlog"
	"agentboard/internal/disk"
)

// A State is where a task's work is.
type State string

// The states.
const (
	None     State = "none"     // it has no branch
	NotGit   State = "not-git"  // its project is no repository
	Active   State = "active"   // in a worktree
	Detached State = "detached" // on a branch only
	Missing  State = "missing"  // its branch is gone
)

// A Standing is how git has a task's work now, whatever the board has noted.
type Standing struct {
	State  State  `json:"state"`
	Path   string `json:"path,omitempty"`
	Tip    string `json:"commit,omitempty"`
	Merged bool   `json:"merged"` // its target has all that is committed
}

// Branches are a clone's own, or those of its remote.
type Branches interface {
	Tip(ctx context.Context, branch string) (string, error)
	Target(ctx context.Context, branch string) (name, tip string, err error)
}

// CheckedOut returns the tasks that have a folder among the worktrees.
func (r *Repository) CheckedOut() []string {
	names, _ := disk.Files{}.List(filepath.Join(r.main.path, FolderName)) // there may be none
	return slices.DeleteFunc(names, func(name string) bool { return !backlog.IsID(name) || !r.Tree(name).Attached() })
}

// Survey looks at a task's branch among some, and changes nothing.
func (r *Repository) Survey(ctx context.Context, among Branches, t *backlog.Task) (s Standing, err error) {
	if t.Branch == "" || !backlog.IsID(t.ID) {
		return Standing{State: None}, nil
	} else if s.Tip, err = among.Tip(ctx, string(t.Branch)); s.Tip == "" {
		return Standing{State: Missing}, err
	}
	s.State = Detached
	if tree := r.Tree(t.ID); tree.Attached() {
		s.State, s.Path = Active, tree.Path
	}
	_, target, err := among.Target(ctx, string(t.Target))
	if err == nil {
		s.Merged, err = r.Contains(ctx, target, s.Tip)
	}
	if _, unknown := errors.AsType[Obstacle](err); unknown { // and so not merged
		err = nil
	}
	return s, err
}
