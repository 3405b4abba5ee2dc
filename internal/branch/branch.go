// Package branch sets what the board says of tasks beside what git has of their work: it
// lists their branches, shows their diffs, and deletes those that are no longer needed.
package branch

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/project"
	"agentboard/internal/worktree"
)

// A Keeper looks after the branches of one project's tasks.
type Keeper struct {
	Tasks apiclient.Tasks
	Clone *Clone // nil unless the broker is a team's server
}

// A Branch is a task's, as git has it.
type Branch struct {
	Task   string         `json:"card_id"`
	Title  string         `json:"title"`
	Status backlog.Status `json:"status"`
	Name   string         `json:"branch"`
	Base   string         `json:"base_commit"`
	Target string         `json:"target_branch"`
	worktree.Standing

	card   backlog.Card
	needed bool // by a task that is open
}

// List returns the branches that the project's tasks name.
func (k Keeper) List(ctx context.Context) ([]Branch, error) {
	_, branches, err := k.survey(ctx)
	return branches, err
}

// survey returns the project's repository, which is nil if there is none, and the branches that its tasks name.
func (k Keeper) survey(ctx context.Context) (repository *worktree.Repository, branches []Branch, _ error) {
	board, err := k.Tasks.List(ctx, "")
	var among worktree.Branches
	if err == nil && k.Clone != nil {
		repository = k.Clone.repository
		among, err = k.Clone.fetch(ctx, board.Tasks...)
	} else if p := project.Find(k.Tasks.Project); err == nil && p.IsCheckout() {
		repository, err = worktree.Open(ctx, p.Main, nil)
		among = repository
	}
	needed := map[string]bool{}
	for _, card := range board.Tasks {
		for _, id := range card.DependsOn {
			needed[id] = needed[id] || card.Status != backlog.Done && card.Status != backlog.Cancelled
		}
	}
	branches = []Branch{}
	for _, card := range board.Tasks {
		if card.Branch == "" || err != nil {
			continue
		}
		b := Branch{card.ID, card.Title, card.Status, string(card.Branch), string(card.BaseCommit), string(card.Target), worktree.Standing{State: worktree.NotGit}, card, needed[card.ID]}
		if repository != nil {
			b.Standing, err = repository.Survey(ctx, among, &card.Task)
		}
		branches = append(branches, b)
	}
	return repository, branches, err
}

// StateOf says where a task's work is, without asking a remote.
func StateOf(ctx context.Context, t backlog.Task) worktree.State {
	if shared := backlog.IsShared(t.Project); !shared && !project.Find(t.Project).IsCheckout() {
		return worktree.NotGit
	} else if t.Branch == "" {
		return worktree.None
	} else if shared { // as the board has it
		return map[bool]worktree.State{true: worktree.Active, false: worktree.Detached}[t.Worktree != ""]
	} else if _, err := os.Stat(string(t.Worktree)); err == nil {
		return worktree.Active
	}
	if repository, err := worktree.Open(ctx, t.Project, nil); err == nil {
		if tip, _ := repository.Tip(ctx, string(t.Branch)); tip != "" {
			return worktree.Detached
		}
	}
	return worktree.Missing
}

// Repository returns a task's, and the branches that count there.
func (k Keeper) Repository(ctx context.Context, t backlog.Card) (*worktree.Repository, worktree.Branches, error) {
	if !backlog.IsShared(t.Project) {
		repository, err := worktree.Open(ctx, t.Project, nil)
		return repository, repository, err
	} else if k.Clone == nil || k.Tasks.Project != t.Project {
		return nil, nil, backlog.Refuse(backlog.ErrInvalid, "this needs a clone of %s and its server's address; agentboard task diff needs neither", t.Project)
	}
	heads, err := k.Clone.fetch(ctx, t)
	return k.Clone.repository, heads, err
}

// Diff returns a task's work as it is now, committed or not.
func (k Keeper) Diff(ctx context.Context, t backlog.Card, stat bool) (string, error) {
	if t.Branch == "" {
		return "", fmt.Errorf("the task %s has no branch", backlog.Short(t.ID))
	}
	repository, among, err := k.Repository(ctx, t)
	if err != nil {
		return "", err
	}
	base, baseErr := repository.Find(ctx, string(t.BaseCommit))
	tip, tipErr := among.Tip(ctx, string(t.Branch))
	switch err := cmp.Or(baseErr, tipErr); {
	case err != nil:
		return "", err
	case tip == "" && k.Clone != nil && t.Commit == "":
		return "", errors.New("none of the task's work has been pushed yet")
	case tip == "":
		return "", fmt.Errorf("the branch %s is gone; agentboard task diff may still show its work", t.Branch)
	case base == "":
		return "", fmt.Errorf("the commit that %s began at is gone; compare it with git diff", t.Branch)
	}
	var files string
	if !backlog.IsShared(t.Project) { // or else this clone's files may be long out of date
		files, err = repository.Tree(t.ID).Peek(ctx)
	}
	var diff bytes.Buffer
	if err == nil {
		err = repository.Diff(ctx, &diff, base, cmp.Or(files, tip), stat)
	}
	return diff.String(), err
}
