package worker

import (
	"context"
	"errors"
	"fmt"

	"agentboard/internal/backlog"
	"agentboard/internal/worktree"
)

// landingTries is how often a target may move while the checks run.
const landingTries = 3

// land puts the commit that was reviewed on the target branch, and no other.
func (r *run) land(ctx context.Context) error {
	if !r.a.Run.Worktree || r.a.Task.Commit == "" {
		return backlog.Fail(backlog.Configuration, "it has no commit in a git repository to land; move it to review")
	}
	if landed, err := r.landedBefore(ctx); landed || err != nil {
		return err
	}
	if err := r.checkOut(ctx); err != nil {
		return err
	}
	err := r.include(ctx)
	if err == nil {
		r.result.Markers, err = r.repository.Markers(ctx, r.base, r.tip)
	}
	if err != nil {
		return err
	} else if r.result.Markers != nil || r.tip != string(r.a.Task.Commit) {
		return r.keepNewDiff(ctx)
	}
	for range landingTries {
		if err = r.tryLanding(ctx); !errors.Is(err, errOvertaken) {
			return err
		}
		r.note("%s has moved meanwhile.", r.target)
		if r.dropped, err = r.standsOnDropped(ctx, r.base, r.tip); err == nil {
			err = r.rebase(ctx)
		}
		if err != nil {
			return err
		} else if r.renewed {
			return r.keepNewDiff(ctx)
		}
	}
	return fmt.Errorf("%s keeps moving while the checks run", r.target)
}

// landedBefore finds work that a killed worker, or a person, has put on the target already.
func (r *run) landedBefore(ctx context.Context) (bool, error) {
	if err := r.open(ctx); err != nil {
		return false, err
	}
	commit := string(r.a.Task.Commit)
	_, tip, err := r.findTarget(ctx)
	if err != nil {
		return false, err
	}
	if found, err := r.repository.Find(ctx, commit); found == "" {
		return false, err
	}
	if landed, err := r.repository.Reaches(ctx, tip, commit); !landed {
		return false, err
	}
	if base, err := r.repository.Find(ctx, string(r.a.Task.BaseCommit)); err != nil || base == commit { // there is no work to have landed
		return false, err
	}
	arrival, err := r.repository.Arrival(ctx, tip, commit)
	if err == nil {
		err = r.beat(ctx, backlog.Beat{Commit: true})
	}
	if err == nil {
		r.result.Landed = arrival
	}
	return true, err
}

var errOvertaken = errors.New("the target has moved during the checks")

func (r *run) tryLanding(ctx context.Context) error {
	merged, conflicts, err := r.repository.Merge(ctx, r.targetTip, r.tip, r.message("Merge: "+r.title()))
	if err != nil {
		return err
	}
	unchanged, err := r.repository.Alike(ctx, r.base, r.tip)
	if err != nil {
		return err
	}
	passed := conflicts == nil
	if passed && (merged != r.tip && !unchanged || !r.a.Checked) {
		r.note("Checking what %s would be with this work on it.", r.target)
		if passed, err = r.runChecks(ctx, merged); err != nil {
			return err
		}
	}
	if !passed {
		return r.sendBack(ctx)
	}
	from := r.targetTip
	if r.targetTip, err = r.targetNow(ctx); err != nil {
		return err
	} else if r.targetTip != from {
		return errOvertaken
	}
	if err := r.beat(ctx, backlog.Beat{Commit: true}); err != nil || unchanged {
		r.result.Unchanged = err == nil
		return err
	}
	// From here on the run has no time limit, so a target that moves now is left to the next one.
	err = r.advance(ctx, from, merged)
	if obstacle, ok := errors.AsType[worktree.Obstacle](err); ok {
		return backlog.Fail(backlog.Configuration, "%v; then run agentboard task move %s review", obstacle, backlog.Short(r.a.Task.ID))
	} else if err == nil {
		r.result.Landed = merged
	}
	return err
}

// sendBack merges the target into the task's branch, where an agent can mend what stands in the way.
func (r *run) sendBack(ctx context.Context) error {
	if err := r.merge(ctx, r.targetTip, r.target); err != nil {
		return err
	}
	return r.keepNewDiff(ctx)
}
