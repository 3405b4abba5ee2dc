package worker

import (
	"context"

	"agentboard/internal/backlog"
	"agentboard/internal/executor"
	"agentboard/internal/worktree"
)

// play has an agent play the run's role.
func (r *run) play(ctx context.Context) error {
	if err := r.checkOut(ctx); err != nil {
		return err
	}
	switch {
	case r.tree == nil:
		return r.ask(ctx, "")
	case r.a.Run.Role == backlog.Planner:
		if err := r.follow(ctx); err != nil {
			return err
		}
		return r.ask(ctx, "")
	case r.a.Run.Role == backlog.Worker:
		return r.build(ctx)
	}
	return r.judge(ctx)
}

// ask starts the agent, and notes what came of it.
func (r *run) ask(ctx context.Context, diff string) error {
	if err := r.cover(ctx); err != nil {
		return err
	}
	played := r.Player.Play(ctx, executor.Part{
		Assignment: r.a, Root: r.folderOf(&r.a.Task), Dir: r.dir, Diff: diff, Transcript: &r.transcript, Spawned: r.custody.watch,
		Routed: func(routing backlog.Routing) { _ = r.beat(ctx, backlog.Beat{Routing: &routing}) }, // if that fails, ctx has ended
	})
	r.result.Answer, r.result.Routing, r.result.Tokens, r.result.USD = played.Answer, played.Routing, played.Tokens, played.USD
	defer r.tally()
	if _, err := r.custody.endAll(); err != nil {
		return err
	} else if played.Failure != nil {
		return played.Failure
	} else if played.Answer == nil {
		return ctx.Err()
	}
	return nil
}

// build has the work done, and commits it.
func (r *run) build(ctx context.Context) error {
	if err := r.follow(ctx); err != nil {
		return err
	}
	if err := r.include(ctx); err != nil {
		return err
	}
	if err := r.setUp(ctx); err != nil {
		return err
	}
	if err := r.ask(ctx, ""); err != nil { // the next run of the task commits what there is
		return err
	}
	message := r.title()
	if answer, err := backlog.ParseAnswer(backlog.Worker, r.result.Answer); err != nil || !answer.OK {
		message = "Unfinished: " + message
	} else if answer.Summary != "" {
		message += "\n\n" + answer.Summary
	}
	err := r.commit(ctx, message)
	if err == nil {
		r.result.Markers, err = r.repository.Markers(ctx, r.base, r.tip)
	}
	if err != nil {
		return err
	}
	diff, err := r.keepDiff(ctx)
	if err == nil && diff == "" {
		r.tell("Its work changes nothing")
	}
	return err
}

// judge has the work reviewed or verified. If it changes meanwhile, the result says so, and the verdict does not count.
func (r *run) judge(ctx context.Context) error {
	if err := r.include(ctx); err != nil {
		return err
	} else if r.renewed { // and so it is checked first
		return r.keepNewDiff(ctx)
	}
	r.a.Checked = r.a.Checked && r.tip == string(r.a.Task.Commit)
	diff, err := r.keepDiff(ctx)
	if err != nil {
		return err
	}
	judged := r.tip
	if r.a.Run.Role == backlog.Verifier {
		err = r.verify(ctx, diff)
	} else {
		err = r.ask(ctx, diff)
	}
	if err != nil {
		return err
	}
	if err := r.commit(ctx, "Changed during its review: "+r.title()); err != nil || r.tip == judged {
		return err
	}
	_, err = r.keepDiff(ctx)
	return err
}

// verify lets the verifier leave new files, which are no part of the work. If it has changed any
// of the work's own, its proof is of other work than the task's, and so they are kept.
func (r *run) verify(ctx context.Context, diff string) error {
	if err := r.setUp(ctx); err != nil {
		return err
	}
	hidden, err := r.tree.Hide(ctx)
	if err != nil {
		return err
	} else if hidden != nil {
		r.tell("It is verified without the files that git ignores, since those do not land: %.1000s", worktree.Few(hidden))
	}
	if err := r.ask(ctx, diff); err != nil {
		return err
	}
	edited, err := r.tree.Edited(ctx)
	if err == nil && len(edited) > 0 {
		err = r.tree.Keep()
	}
	return err
}
