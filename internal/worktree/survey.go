package worktree

import (
	"context"
	"errors"

	"agentboard/internal/backlog"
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

// Survey looks at a task's branch, and changes nothing.
func (r *Repository) Survey(ctx context.Context, t *backlog.Task) (s Standing, err error) {
	if t.Branch == "" || !backlog.IsID(t.ID) {
		return Standing{State: None}, nil
	} else if s.Tip, err = r.Tip(ctx, string(t.Branch)); s.Tip == "" {
		return Standing{State: Missing}, err
	}
	s.State = Detached
	if tree := r.Tree(t.ID); tree.Attached() {
		s.State, s.Path = Active, tree.Path
	}
	_, target, err := r.Target(ctx, string(t.Target))
	if err == nil {
		s.Merged, err = r.Contains(ctx, target, s.Tip)
	}
	if _, unknown := errors.AsType[Obstacle](err); unknown { // and so not merged
		err = nil
	}
	return s, err
}
