package worker

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"agentboard/internal/backlog"
	"agentboard/internal/worktree"
)

// A task's branch has the work of its dependencies, and nothing that its target has dropped.

// standsOnDropped reports whether work began at a commit that the target does not have, as after a reset, an amend or a rebase.
func (r *run) standsOnDropped(ctx context.Context, base, tip string) (bool, error) {
	if base == "" {
		return false, nil
	}
	base, err := r.repository.Find(ctx, base)
	if base == "" {
		return false, err
	}
	if kept, err := r.repository.Reaches(ctx, r.targetTip, base); kept || err != nil {
		return false, err
	}
	return r.repository.Reaches(ctx, tip, base)
}

// includes is the line by which a commit says that it has another's work, and not its history.
func includes(commit string) string { return "Includes: " + commit }

// rebase puts the work on the target's tip if it stands on dropped commits, which a merge would bring back.
func (r *run) rebase(ctx context.Context) error {
	if !r.dropped {
		return nil
	}
	old, message := r.tip, r.message(r.title())
	for _, d := range r.a.Dependencies {
		commit, had, err := r.workOf(ctx, d)
		if err != nil {
			return err
		} else if had {
			message += "\n" + includes(commit)
		}
	}
	replayed, conflicts, err := r.repository.Replay(ctx, r.base, old, r.targetTip, message)
	if err != nil {
		return err
	}
	if old != r.base {
		r.tell("%s no longer has the commit that the work began at, so the work was put on its tip. It was at %s", r.target, backlog.Short(old))
	}
	if _, err := r.tree.Replace(ctx, old, replayed); err != nil {
		return err
	}
	if err := r.standAt(ctx, replayed); err != nil {
		return err
	}
	if r.renewedWith(r.target, conflicts); r.pushed != "" { // before the board hears of the new base
		return r.publish(ctx, replayed)
	}
	return nil
}

// renewedWith leaves conflicts to the agent of this run if that is a worker, or else to the next.
func (r *run) renewedWith(what string, conflicts []string) {
	if r.renewed = true; conflicts != nil && r.makes() {
		r.a.Task.Revisions = append(r.a.Task.Revisions, backlog.Revision{
			Iteration: len(r.a.Task.Revisions) + 1, From: "agentboard",
			Summary: fmt.Sprintf("The work of %s was merged in, and conflicts in %s. Resolve that first, and keep both sides' work.", what, strings.Join(conflicts, ", ")),
		})
	} else if conflicts != nil {
		r.result.Conflicts = append(r.result.Conflicts, conflicts...)
	}
}

// follow takes a branch that has no work of its own yet to where its target is. So it does after a landing
// has sent the work back, which may have had no time for that.
func (r *run) follow(ctx context.Context) error {
	revisions := r.a.Task.Revisions
	if r.base == r.tip {
		return r.move(ctx, r.targetTip)
	} else if n := len(revisions); n > 0 && revisions[n-1].From == string(backlog.Lander) && r.a.Run.Role == backlog.Worker {
		return r.merge(ctx, r.targetTip, r.target)
	}
	return nil
}

func (r *run) merge(ctx context.Context, commit, what string) error {
	merged, conflicts, err := r.repository.Merge(ctx, r.tip, commit, r.message("Merge "+what+" into: "+r.title()))
	if err != nil || merged == r.tip {
		return err
	}
	r.renewedWith(what, conflicts)
	return r.move(ctx, merged)
}

// include merges in what the task depends on.
func (r *run) include(ctx context.Context) error {
	for _, d := range r.a.Dependencies {
		commit, had, err := r.workOf(ctx, d)
		if err == nil && !had {
			commit, err = r.fit(ctx, d, commit)
		}
		if err == nil && !had && commit != "" {
			err = r.merge(ctx, commit, "the task "+backlog.Short(d.ID))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// workOf returns a dependency's work, or "" if that is gone, and whether the task's branch has it.
// A person who has closed one by hand may have mended its branch.
func (r *run) workOf(ctx context.Context, d backlog.Dependency) (commit string, had bool, err error) {
	if d.Landed != "" {
		commit, err = r.repository.Find(ctx, d.Landed)
	} else if d.Branch != "" {
		commit, err = r.branches().Tip(ctx, d.Branch)
	}
	if err == nil && commit == "" && d.Commit != "" {
		commit, err = r.repository.Find(ctx, d.Commit)
	}
	if commit == "" || err != nil {
		return "", false, err
	}
	if had, err = r.repository.Contains(ctx, r.tip, commit); !had && err == nil {
		had, err = r.repository.Mentions(ctx, r.targetTip, r.tip, includes(commit))
	}
	return commit, had, err
}

// fit returns the commit to merge for a dependency's work, or "" for none. It leaves to a person what only they can know.
func (r *run) fit(ctx context.Context, d backlog.Dependency, work string) (string, error) {
	ask := func(problem, otherwise string) error {
		id, other := backlog.Short(r.a.Task.ID), backlog.Short(d.ID)
		return backlog.Fail(backlog.Configuration, "the work of its dependency %s %s. If %s has all that this task needs, run agentboard task edit %s --remove-depends %s; "+
			"if not, %s. Then unblock it", other, problem, r.target, id, other, otherwise)
	}
	if work == "" && d.Landed == "" && d.Commit == d.BaseCommit { // it had none
		return "", nil
	} else if work == "" {
		return "", ask("is no longer in the repository", "requeue that task")
	}
	if onTarget, err := r.repository.Contains(ctx, r.targetTip, work); err != nil || onTarget {
		return r.viaTarget(), err
	}
	commit, own := work, work
	var conflicts []string
	var err error
	if d.Landed != "" && d.Target != r.target {
		return work, nil
	} else if d.Landed != "" { // the target has dropped it, and perhaps more that the landing had
		own, err = r.repository.Find(ctx, d.Commit)
	}
	dropped := d.Landed != ""
	if err == nil && !dropped && d.Target == r.target {
		dropped, err = r.standsOnDropped(ctx, d.BaseCommit, work)
	}
	if err == nil && dropped && own != "" && d.BaseCommit != "" {
		commit, conflicts, err = r.repository.Replay(ctx, d.BaseCommit, own, r.targetTip, r.message("The work of a dependency of: "+r.title())+"\n"+includes(work))
	} else if err == nil {
		_, conflicts, err = r.repository.Merge(ctx, r.targetTip, work, "A trial")
	}
	if err != nil {
		return "", err
	} else if conflicts != nil {
		return "", ask(fmt.Sprintf("is not on %s, and conflicts with it in %s", r.target, worktree.Few(conflicts)), "requeue that task, or merge "+r.target+" into "+cmp.Or(d.Branch, "its branch"))
	}
	if same, err := r.repository.Alike(ctx, commit, r.targetTip); err != nil || same {
		return r.viaTarget(), err
	}
	return commit, nil
}

// viaTarget returns what to merge for work that the target has. A landing merges that anyway.
func (r *run) viaTarget() string {
	if r.a.Run.Role == backlog.Lander {
		return ""
	}
	return r.targetTip
}
