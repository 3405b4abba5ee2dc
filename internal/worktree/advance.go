package worktree

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"agentboard/internal/disk"
)

// ErrMoved says that a branch is no longer where it was expected.
var ErrMoved = errors.New("the target branch has moved")

// Advance moves a branch from one commit forward to another. Where it is checked out, the files
// follow, and what is not committed there stays as it is or else nothing happens.
func (r *Repository) Advance(ctx context.Context, branch, from, to string) error {
	lock, err := r.lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Release()
	ctx = context.WithoutCancel(ctx) // a person's checkout is never left half changed
	locked := &Repository{main: r.main.holding(lock.File()), common: r.common}
	if err := locked.mayAdvance(ctx, branch, from, to); err != nil {
		return err
	}
	at, err := locked.checkoutOf(ctx, branch)
	if err != nil {
		return err
	} else if at.path == "" {
		return locked.swap(ctx, branch, from, to)
	}
	// Each flag overrules a setting or a default that would lose files, or not move the branch.
	err = at.run(ctx, "merge", "--quiet", "--ff-only", "--no-squash", "--no-autostash", "--no-overwrite-ignore", "--no-verify-signatures", "--end-of-options", to)
	if failed, ok := errors.AsType[*gitError](err); ok && !strings.Contains(failed.said, ".lock") {
		if tip, _ := r.Tip(ctx, branch); tip != from {
			return ErrMoved
		}
		return obstacle("your checkout %s is in the way, and was left as it is (%s)", at.path, strings.TrimSuffix(failed.said, " Aborting"))
	}
	return err
}

func (r *Repository) mayAdvance(ctx context.Context, branch, from, to string) error {
	state, err := r.format(ctx, branch, "%(objectname) %(symref)")
	forward, reachErr := r.Reaches(ctx, to, from)
	switch tip, alias, _ := strings.Cut(state, " "); {
	case err != nil || reachErr != nil:
		return cmp.Or(err, reachErr)
	case tip != from || !forward:
		return ErrMoved
	case alias != "":
		return obstacle("%s is another name for %s; make that the task's target branch", branch, strings.TrimPrefix(alias, heads))
	case r.isRebased(branch):
		return obstacle("%s is being rebased; finish or abort that first", branch)
	}
	return nil
}

// isRebased finds a rebase that is under way, at whose end git would drop what has landed meanwhile.
func (r *Repository) isRebased(branch string) bool {
	return slices.ContainsFunc(append(r.admins(), r.common), func(admin string) bool {
		return readLine(admin+"/rebase-merge/head-name") == heads+branch || readLine(admin+"/rebase-apply/head-name") == heads+branch
	})
}

// checkoutOf returns where a branch is checked out, with no path if nowhere. It needs the lock.
func (r *Repository) checkoutOf(ctx context.Context, branch string) (checkout, error) {
	at := r.main
	path, err := r.format(ctx, branch, "%(worktreepath)")
	switch admin := r.adminOf(path); {
	case path == "" || !exists(path):
		at.path = ""
	case admin != "":
		at.path, at.admin = path, admin
	case r.main.admin != r.common:
		at.path, at.admin = path, r.common
	}
	return at, err
}

// admins returns git's own folders of the linked checkouts.
func (r *Repository) admins() (folders []string) {
	names, _ := disk.Files{}.List(filepath.Join(r.common, "worktrees")) // there may be none
	for _, name := range names {
		folders = append(folders, filepath.Join(r.common, "worktrees", name))
	}
	return folders
}

// adminOf returns git's own folder of a linked checkout, or "". Only the repository's word counts.
func (r *Repository) adminOf(path string) string {
	for _, admin := range r.admins() {
		link := readLine(admin + "/gitdir")
		if link != "" && !filepath.IsAbs(link) {
			link = filepath.Join(admin, link)
		}
		if link == path+"/.git" {
			return admin
		}
	}
	return ""
}

// Arrival returns the commit with which a target's history took in another that it has.
func (r *Repository) Arrival(ctx context.Context, target, commit string) (string, error) {
	merges, err := r.main.git(ctx, "rev-list", "--first-parent", "--merges", "--parents", "--end-of-options", commit+".."+target)
	for line := range strings.Lines(merges) {
		if ids := strings.Fields(line); slices.Contains(ids[2:], commit) {
			return ids[0], err
		}
	}
	return commit, err
}

// Delete drops a task's branch, if that is still at a commit and checked out nowhere.
func (r *Repository) Delete(ctx context.Context, task, tip string) error {
	lock, err := r.lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Release()
	branch := BranchOf(task)
	if at, err := r.checkoutOf(ctx, branch); err != nil {
		return err
	} else if at.path != "" || r.isRebased(branch) {
		return obstacle("it is checked out in %s", cmp.Or(at.path, "a rebase"))
	}
	return r.main.reading("delete "+heads+branch+"\x00"+tip+"\x00delete "+asideOf(task)+"\x00\x00delete "+sharedOf(task)+"\x00\x00").run(ctx, "update-ref", "-z", "--stdin")
}
