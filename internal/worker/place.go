package worker

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode"

	"agentboard/internal/backlog"
	"agentboard/internal/mask"
	"agentboard/internal/worktree"
)

// A place is where a run stands in git.
type place struct {
	repository *worktree.Repository
	tree       *worktree.Tree
	target     string // the branch to land on
	targetTip  string
	tip, base  string // of the task's branch, and where that parts from the target
	dropped    bool   // the target no longer has base
	renewed    bool   // its branch has been brought up to date with its target or its dependencies
	ready      bool   // the worktree holds the task's work
	exchange
}

func (r *run) open(ctx context.Context) (err error) {
	if r.repository != nil {
		return nil
	}
	if r.repository, err = worktree.Open(ctx, r.folderOf(&r.a.Task), r.Env, r.custody.lock.File()); err != nil {
		return err
	}
	if err := r.repository.Repair(); err != nil {
		return err
	}
	if r.tree = r.repository.Tree(r.a.Task.ID); r.Team != nil {
		return r.openRemote(ctx)
	}
	return nil
}

// folderOf returns where a task's project is on this machine.
func (w *worker) folderOf(t *backlog.Task) string {
	if w.Team != nil {
		return w.Team.Clone
	}
	return t.Project
}

// checkOut readies the task's worktree, if the run has one, with all that it holds committed.
func (r *run) checkOut(ctx context.Context) (err error) {
	if !r.a.Run.Worktree {
		if info, err := os.Stat(r.dir); err != nil || !info.IsDir() {
			return backlog.Fail(backlog.Configuration, "the project's folder %s is gone", r.dir)
		}
		return r.beat(ctx, backlog.Beat{Dir: r.dir})
	}
	if err := r.open(ctx); err != nil {
		return err
	}
	if r.target, r.targetTip, err = r.findTarget(ctx); err != nil {
		return err
	}
	start, err := r.start(ctx)
	if err == nil {
		err = r.tree.Attach(ctx, start)
	}
	if err != nil {
		return err
	}
	r.dir, r.base = r.tree.Dir(), string(r.a.Task.BaseCommit)
	if r.remote != nil && r.a.Task.Branch == "" && r.pushed == "" { // only a planner has been here, at the target as it was then
		if r.base, err = r.repository.Tip(ctx, r.tree.Branch); err != nil {
			return err
		}
	}
	if err := r.commit(ctx, "Unfinished: "+r.title()); err != nil {
		return err
	}
	if r.remote != nil {
		err = r.catchUp(ctx)
	}
	if err == nil {
		err = r.rebase(ctx)
	}
	if err != nil {
		r.result.Checkout = nil // it is not the task's work that is here
		return err
	}
	r.ready = true
	return r.beat(ctx, backlog.Beat{Dir: r.dir, Checkout: r.result.Checkout})
}

// start returns where the task's branch is to begin, if it has none.
func (r *run) start(ctx context.Context) (string, error) {
	if r.tree.Attached() {
		return "", nil
	} else if tip, err := r.repository.Tip(ctx, r.tree.Branch); tip != "" || err != nil {
		return tip, err
	}
	return r.origin(ctx)
}

// makes reports whether the run's role can begin with no work.
func (r *run) makes() bool { return r.a.Run.Role == backlog.Worker || r.a.Run.Role == backlog.Planner }

// origin returns the task's work as others have it. An imported task names a branch of its own, which is read and never written.
func (r *run) origin(ctx context.Context) (string, error) {
	t := &r.a.Task
	for _, branch := range slices.Compact([]string{r.tree.Branch, cmp.Or(string(t.Branch), r.tree.Branch)}) {
		if tip, err := r.branches().Tip(ctx, branch); tip != "" || err != nil {
			return tip, err
		}
	}
	if !r.makes() {
		return "", backlog.Fail(backlog.Configuration, "there is no branch %s with its work; requeue the task to have it done again", cmp.Or(string(t.Branch), r.tree.Branch))
	} else if t.Branch != "" && (r.remote == nil || t.Commit != "") {
		r.note("The branch %s is gone, so the work starts afresh.", t.Branch)
	}
	return r.targetTip, nil
}

// title is fit for a commit's subject.
func (r *run) title() string {
	const width = 100
	// git log would pass an escape sequence on to the terminal.
	words := strings.FieldsFunc(r.a.Task.Title, func(c rune) bool { return unicode.IsSpace(c) || unicode.In(c, unicode.Cc, unicode.Bidi_Control) })
	return mask.Clip(strings.Join(words, " "), width)
}

// message returns that of a commit of the task's.
func (r *run) message(subject string) string { return subject + "\n\nTask: " + r.a.Task.ID }

// commit puts the files on the task's branch.
func (r *run) commit(ctx context.Context, text string) error {
	if err := r.reclaim(ctx); err != nil {
		return err
	}
	tip, err := r.tree.Commit(ctx, r.message(text), r.targetTip)
	if tip != "" {
		err = cmp.Or(err, r.standAt(ctx, tip))
	}
	return err
}

// move takes the task's branch and its files forward.
func (r *run) move(ctx context.Context, to string) error {
	if err := r.tree.Move(ctx, r.tip, to); err != nil {
		return err
	}
	return r.standAt(ctx, to)
}

// standAt notes the branch's tip for the result.
func (r *run) standAt(ctx context.Context, tip string) error {
	if tip == r.tip {
		return nil
	}
	base, err := r.repository.Base(ctx, r.targetTip, tip)
	if err != nil {
		return err
	}
	if r.dropped = false; base != r.base {
		if r.dropped, err = r.standsOnDropped(ctx, r.base, tip); err != nil {
			return err
		}
	}
	// Work that its target has taken in keeps its old base, or else it would seem to be nothing.
	// So does work on commits that the target has dropped, or else those would seem to be its own.
	if !r.dropped && (base != tip || r.base == "" || r.makes()) {
		r.base = base
	}
	if r.tip = tip; r.a.Run.Role != backlog.Planner { // which only looks
		r.result.Checkout = &backlog.Checkout{Branch: r.tree.Branch, Target: r.target, BaseCommit: r.base, Commit: tip, Path: r.tree.Path}
	}
	return nil
}

// reclaim undoes what checks or a verifier have done to the files.
func (r *run) reclaim(ctx context.Context) error {
	aside, err := r.tree.Reclaim(ctx)
	if aside != "" {
		r.note("Some files were changed that are no part of the work. They were set aside: git show %s", aside)
	}
	return err
}

// setUp runs the project's setup command in a worktree that is new.
func (r *run) setUp(ctx context.Context) error {
	if r.tree == nil {
		return nil
	}
	return r.tree.SetUp(ctx, r.a.Setup, func() error {
		outcome, err := r.shell(ctx, r.a.Setup)
		if err == nil && !outcome.Passed { // it may have been the network, so it is tried again
			const shown = 1000
			output := outcome.Output[max(0, len(outcome.Output)-shown):]
			err = fmt.Errorf("the command of tasks.setup fails: %s", strings.ToValidUTF8(output, ""))
		}
		return err
	})
}

// keepDiff uploads the difference that the work makes, and returns it.
func (r *run) keepDiff(ctx context.Context) (string, error) {
	var diff beginning
	if err := r.repository.Diff(ctx, &diff, r.base, r.tip, false); diff.full {
		fmt.Fprintf(&diff.text, "\n[agentboard] The rest is left out. See all of it with: git diff %s %s\n", r.base, r.tip)
	} else if err != nil {
		return "", err
	}
	return diff.text.String(), r.keep(ctx, backlog.Diff, "changes.diff", diff.text.Bytes())
}

// keepNewDiff is for a run that has not been asked to change the work.
func (r *run) keepNewDiff(ctx context.Context) (err error) {
	if r.tree != nil && r.tip != string(r.a.Task.Commit) {
		_, err = r.keepDiff(ctx)
	}
	return err
}

// A beginning takes as much as a kept file may hold, and then fails.
type beginning struct {
	text bytes.Buffer
	full bool
}

func (b *beginning) Write(p []byte) (int, error) {
	const spare = 1 << 10
	if room := backlog.MaxFile - spare - b.text.Len(); len(p) > room {
		b.full = true
		n, _ := b.text.Write(p[:room])
		return n, errors.New("too long")
	}
	return b.text.Write(p)
}
