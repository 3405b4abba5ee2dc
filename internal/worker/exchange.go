package worker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"agentboard/internal/backlog"
	"agentboard/internal/sleep"
	"agentboard/internal/worktree"
)

// An exchange is how a run of a shared project stands to the remote. The task's branch there is its
// work. A run begins by catching up with that, and ends by pushing, unless someone else has meanwhile.
type exchange struct {
	remote *worktree.Remote // nil if the project is not shared
	heads  worktree.Heads   // as the run found them
	pushed string           // where the remote has the task's branch
}

// openRemote makes sure that the work goes to the task's own repository, whatever has become of the clone's settings.
func (r *run) openRemote(ctx context.Context) error {
	remote, err := r.repository.Remote(ctx)
	if err != nil {
		return err
	} else if remote.Project != r.a.Run.Project {
		return backlog.Fail(backlog.Configuration, "the clone %s on %s is now one of %s; start its worker again", r.Team.Clone, r.a.Run.Machine, remote.Project)
	}
	r.remote = remote
	return nil
}

// fetch brings all that the run may need, the first time that it is called.
func (r *run) fetch(ctx context.Context) (err error) {
	if r.remote != nil && r.heads.Tips == nil {
		t := &r.a.Task
		var sources []string
		for _, d := range r.a.Dependencies {
			sources = append(sources, d.Target, d.Branch)
		}
		sources = slices.DeleteFunc(sources, func(branch string) bool { return branch == "" })
		r.heads, err = r.remote.Fetch(ctx, append(sources, string(t.Target), r.tree.Branch, cmp.Or(string(t.Branch), r.tree.Branch))...)
		r.pushed = r.heads.Tips[r.tree.Branch]
	}
	return err
}

// branches returns those that count: the remote's as they were fetched, or else the repository's own.
func (r *run) branches() worktree.Branches {
	if r.remote == nil {
		return r.repository
	}
	return r.heads
}

// findTarget returns the branch to land on, and its commit as the run begins.
func (r *run) findTarget(ctx context.Context) (name, tip string, _ error) {
	if err := r.fetch(ctx); err != nil {
		return "", "", err
	}
	return r.branches().Target(ctx, string(r.a.Task.Target))
}

// targetNow returns where the target is by now.
func (r *run) targetNow(ctx context.Context) (tip string, err error) {
	if r.remote == nil {
		_, tip, err = r.repository.Target(ctx, r.target)
		return tip, err
	}
	heads, err := r.remote.Fetch(ctx, r.target)
	if err == nil {
		_, tip, err = heads.Target(ctx, r.target)
	}
	return tip, err
}

// advance moves the target forward.
func (r *run) advance(ctx context.Context, from, to string) error {
	if r.remote == nil {
		return r.repository.Advance(ctx, r.target, from, to)
	}
	return r.remote.Advance(ctx, r.target, from, to)
}

// catchUp brings the task's branch in line with the remote's. This clone's own work stays only if it
// follows from that: a killed run may have left it, and other machines have gone on since.
func (r *run) catchUp(ctx context.Context) error {
	shared, err := r.tree.Shared(ctx)
	if err != nil {
		return err
	}
	to := r.pushed
	switch r.pushed {
	case "":
		to, err = r.withoutRemoteBranch(ctx, shared)
	case shared: // nobody else has been at it
		to = r.tip
	default:
		var follows bool
		if follows, err = r.follows(ctx, to, shared); follows {
			to = r.tip
		}
	}
	if err != nil {
		return err
	}
	if tip := r.tip; to != tip {
		aside, err := r.tree.Replace(ctx, tip, to)
		if r.base = string(r.a.Task.BaseCommit); aside {
			r.note("The work has gone on elsewhere, so what an earlier run left in this clone was set aside: git show %s", tip)
		}
		if err := cmp.Or(err, r.standAt(ctx, to)); err != nil {
			return err
		}
	}
	if shared == r.pushed {
		return nil
	}
	return r.tree.NoteShared(ctx, r.pushed)
}

// follows reports whether this clone's work comes after the remote's, as it does if a run was killed just after
// its push. It does not if the remote's branch was taken back to before what this clone had shared.
func (r *run) follows(ctx context.Context, remote, shared string) (bool, error) {
	if shared != "" {
		if takenBack, err := r.repository.Reaches(ctx, shared, remote); takenBack || err != nil {
			return false, err
		}
	}
	return r.repository.Reaches(ctx, r.tip, remote)
}

// withoutRemoteBranch returns where the work goes on from. A branch that was deleted comes back
// only if the task still counts on it, and this clone has all of it.
func (r *run) withoutRemoteBranch(ctx context.Context, shared string) (string, error) {
	commit, err := r.repository.Find(ctx, string(r.a.Task.Commit))
	if commit != "" {
		if has, err := r.repository.Reaches(ctx, r.tip, commit); has || err != nil {
			return r.tip, err
		}
	}
	if err != nil || shared == "" && r.makes() { // it has never been pushed
		return r.tip, err
	}
	return r.origin(ctx)
}

// publish pushes the task's branch, if the remote lacks something of it.
func (r *run) publish(ctx context.Context, tip string) (err error) {
	if tip == r.pushed {
		return nil
	}
	// The work has been paid for, so a remote that is away for a moment is waited for.
	const tries = 3
	for try := 1; ; try++ {
		if err := r.beat(ctx, backlog.Beat{}); err != nil { // the task may be another's by now
			return err
		}
		switch err = r.remote.Publish(ctx, r.a.Task.ID, r.pushed, tip); {
		case err == nil:
			r.pushed = tip
			return r.tree.NoteShared(ctx, tip)
		case errors.Is(err, worktree.ErrMoved):
			return fmt.Errorf("someone has pushed to %s during this run, and that was not overwritten; the next run goes on from there", r.tree.Branch)
		case isObstacle(err) || try == tries || !sleep.For(ctx, longestPause):
			return err
		}
	}
}

// handOver leaves the work where the next run finds it, also after a failure.
func (r *run) handOver(ctx context.Context, failure error) error {
	if r.remote == nil || !r.ready || r.a.Run.Role == backlog.Planner || r.result.Landed != "" || r.result.Unchanged || ctx.Err() != nil {
		return failure
	}
	if failure == nil {
		return r.publish(ctx, r.tip)
	}
	err := r.commit(ctx, "Unfinished: "+r.title())
	if err == nil && r.tip != r.base {
		err = r.publish(ctx, r.tip)
	}
	if err != nil {
		r.note("What there is of the work stays in this clone: %v", err)
	}
	return failure
}

// shareRest pushes what a task that is not done has left in this clone, unless the work has gone on elsewhere.
func (r *run) shareRest(ctx context.Context) {
	tip, err := r.repository.Tip(ctx, r.tree.Branch)
	if err == nil {
		r.pushed, err = r.tree.Shared(ctx)
	}
	if err != nil || tip == r.pushed || r.a.Task.Status == backlog.Done {
		return
	}
	empty, err := r.repository.Reaches(ctx, string(r.a.Task.BaseCommit), tip)
	if err == nil && !empty {
		err = r.publish(ctx, tip)
	}
	if err != nil {
		r.note("What there is of the work stays in this clone: %v", err)
	}
}
