package worktree

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"agentboard/internal/disk"
)

// The notes on a checkout are kept in git's own folder for it, where no agent writes.
const (
	lentNote  = "agentboard-lent"  // what differs from the branch is no part of the work
	setupNote = "agentboard-setup" // the command that has been run, and then what it made
)

func (t *Tree) note(name string) string { return filepath.Join(t.at.admin, name) }

// asideOf names the ref whose log keeps what was taken out of a task's checkout.
func asideOf(task string) string { return "refs/agentboard/aside/" + task }

// Commit puts the files as they are on the branch, and returns its tip. With target, the commit
// that it will land on, it also drops from its history the conflicts that have been resolved.
func (t *Tree) Commit(ctx context.Context, message, target string) (string, error) {
	r := t.repository
	if _, err := t.Reclaim(ctx); err != nil {
		return "", err
	}
	tip, was, err := t.head(ctx)
	if err != nil {
		return "", err
	}
	tree, nested, err := t.stage(ctx)
	if err != nil {
		return "", err
	}
	parents, err := t.resolving(ctx, target, tip, tree)
	if err == nil && (parents != nil || tree != was) {
		before := tip
		if parents == nil {
			parents = []string{tip}
		}
		if tip, err = r.commit(ctx, tree, message, parents...); err == nil {
			err = r.swap(ctx, t.Branch, before, tip)
		}
	}
	if err == nil && nested != nil {
		err = obstacle("%s in %s is a repository of its own, so its files cannot be committed; delete its .git, or have git ignore it", Few(nested), t.Path)
	}
	return tip, err
}

func (t *Tree) resolving(ctx context.Context, target, tip, tree string) ([]string, error) {
	if target == "" || target == tip {
		return nil, nil
	}
	parents, merges, err := t.repository.unresolvedIn(ctx, target, tip)
	if err != nil || parents == nil {
		return nil, err
	}
	if left, err := t.repository.markers(ctx, parents[0], tree, merges); err != nil || left != nil {
		return nil, err
	}
	return parents, nil
}

// head returns the branch's commit and its tree. It puts the checkout back on the branch if an
// agent or a loan has left it, and keeps the files as they are.
func (t *Tree) head(ctx context.Context) (tip, tree string, err error) {
	if err := t.relink(); err != nil {
		return "", "", err
	}
	state, err := t.at.git(ctx, "for-each-ref", "--format=%(objectname) %(tree) %(HEAD)", heads+t.Branch)
	fields := strings.Fields(state)
	if len(fields) < 2 {
		return "", "", cmp.Or(err, obstacle("the branch %s is gone, and %s still has its files; make the branch again, or delete that folder", t.Branch, t.Path))
	} else if len(fields) == 2 {
		err = t.at.run(ctx, "symbolic-ref", "HEAD", heads+t.Branch)
	}
	return fields[0], fields[1], err
}

// stage returns a git tree of the files, and the repositories among them, which it leaves out.
// Unlike git add, it starts no git in those, whose settings an agent can write.
func (t *Tree) stage(ctx context.Context) (tree string, nested []string, _ error) {
	changed, err := t.at.names(ctx, "ls-files", "-z", "-t", "--modified", "--others", "--exclude-standard")
	if err != nil {
		return "", nil, err
	}
	var gone, there []string
	setup, lent := t.setup(), exists(t.note(lentNote))
	for _, entry := range changed {
		tag, name, _ := strings.Cut(entry, " ")
		digest, made := setup.made[name]
		switch {
		case made && tag == "?" && (lent || digest == digestOf(filepath.Join(t.Path, name))): // git does not know it, and no work is in it
		case strings.HasSuffix(name, "/"):
			nested = append(nested, name)
		case isGone(filepath.Join(t.Path, name)):
			gone = append(gone, name)
		default:
			there = append(there, name)
		}
	}
	if gone != nil {
		err = t.at.reading(joinNames(gone)).run(ctx, "update-index", "--force-remove", "-z", "--stdin")
	}
	if there != nil && err == nil {
		err = t.at.reading(joinNames(there)).run(ctx, "update-index", "--add", "--remove", "--replace", "-z", "--stdin")
	}
	if err == nil {
		tree, err = t.at.git(ctx, "write-tree")
	}
	return tree, nested, err
}

// isGone is also true of a file that has become a folder, or whose folder has become a link.
func isGone(path string) bool {
	info, err := os.Lstat(path)
	return err != nil || info.IsDir() && !exists(path+"/.git") || disk.Files{}.Resolve(filepath.Dir(path)) != filepath.Dir(path)
}

// Lend says that what happens to the files from now on is no part of the work, until [Tree.Reclaim].
// With a commit, they become that one's meanwhile. All work must have been committed.
func (t *Tree) Lend(ctx context.Context, commit string) error {
	if err := disk.WriteFile(t.note(lentNote), nil, 0o644); err != nil || commit == "" {
		return err
	}
	if err := t.at.run(ctx, "read-tree", "--reset", "-u", "--end-of-options", commit); err != nil {
		return err
	}
	return t.at.run(ctx, "update-ref", "--no-deref", "HEAD", commit)
}

// Edited returns the files that git knows, and that differ from the commit that is checked out.
func (t *Tree) Edited(ctx context.Context) ([]string, error) {
	tree, _, err := t.stage(ctx)
	if err != nil {
		return nil, err
	}
	return t.at.names(ctx, "diff-tree", "-r", "-z", "--name-only", "--diff-filter=a", "HEAD", tree)
}

// Keep ends a loan, and makes what has changed a part of the work.
func (t *Tree) Keep() error {
	if err := cmp.Or(t.unhide(), t.renewSetup()); err != nil {
		return err
	}
	return os.Remove(t.note(lentNote))
}

// Reclaim ends a loan, if there is one, and makes the files the branch's again. Since a person may
// have been at them too, what had changed is set aside, in the commit that it returns.
func (t *Tree) Reclaim(ctx context.Context) (aside string, _ error) {
	if !exists(t.note(lentNote)) {
		return "", nil
	}
	tree, nested, err := t.stage(ctx)
	lent, lentErr := t.at.git(ctx, "rev-parse", "HEAD", "HEAD^{tree}")
	if err := cmp.Or(err, lentErr); err != nil {
		return "", err
	}
	commit, was, _ := strings.Cut(lent, "\n")
	if tree != was {
		if aside, err = t.repository.commit(ctx, tree, "Set aside what was left in "+t.Branch, commit); err == nil {
			err = t.at.run(ctx, "update-ref", "--create-reflog", asideOf(t.task), aside)
		}
	}
	tip, _, headErr := t.head(ctx)
	if err = cmp.Or(err, headErr); err == nil {
		err = t.at.run(ctx, "read-tree", "--reset", "-u", tip)
	}
	for _, name := range nested { // there was none before the loan
		err = errors.Join(err, removeAll(filepath.Join(t.Path, name)))
	}
	if err != nil {
		return "", err
	}
	return aside, errors.Join(os.MkdirAll(t.Dir(), 0o777), t.Keep())
}

// Move takes the branch and the files from its tip to a later commit. All work must have been committed.
func (t *Tree) Move(ctx context.Context, tip, to string) error {
	if tip == to {
		return nil
	}
	if err := t.Lend(ctx, to); err != nil {
		return err
	}
	if err := t.repository.swap(ctx, t.Branch, tip, to); err != nil {
		return err
	}
	_, err := t.Reclaim(ctx)
	return err
}
