package worktree

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"agentboard/internal/disk"
)

// A Tree is a task's checkout. Whoever changes it must keep all others away from that task.
type Tree struct {
	Path, Branch string

	repository *Repository
	task       string
	at         checkout
}

// Tree returns the checkout of a task, which need not exist. The id must be safe in a path and a branch's name.
func (r *Repository) Tree(task string) *Tree {
	t := &Tree{Path: filepath.Join(r.main.path, FolderName, task), Branch: BranchOf(task), repository: r, task: task, at: r.main}
	t.at.path, t.at.admin = t.Path, r.adminOf(t.Path)
	return t
}

// Dir returns the project's folder in the checkout.
func (t *Tree) Dir() string { return filepath.Join(t.Path, t.repository.inside) }

// partial is a file that exists while the checkout is being made or removed, and so holds no work.
func (t *Tree) partial() string { return t.Path + ".partial" }

// Attached reports whether the checkout is there, and whole.
func (t *Tree) Attached() bool {
	info, err := os.Lstat(t.Path)
	return err == nil && info.IsDir() && t.at.admin != "" && !exists(t.partial())
}

// Attach makes sure that the checkout is there and on its branch. If there is no such branch, it
// begins at start. What was left uncommitted stays so.
func (t *Tree) Attach(ctx context.Context, start string) error {
	folder := filepath.Dir(t.Path)
	if (disk.Files{}).Resolve(t.Path) != t.Path {
		return obstacle("%s leads through a link; remove that", t.Path)
	}
	// A git that lost its power has left these, and no other of ours is running.
	_ = os.Remove(filepath.Join(t.repository.common, heads, t.Branch+".lock"))
	if t.Attached() {
		_, _ = os.Remove(t.note("index.lock")), os.Remove(t.note("HEAD.lock"))
	} else if err := t.mayClear(); err != nil {
		return err
	} else if err := errors.Join(os.MkdirAll(folder, 0o777), ignoreAll(folder)); err != nil {
		return err
	} else if err := t.create(ctx, start); err != nil {
		return err
	}
	if err := t.relink(); err != nil {
		return err
	}
	return os.MkdirAll(t.Dir(), 0o777) // git keeps no empty folder
}

func ignoreAll(folder string) error {
	if exists(folder + "/.gitignore") {
		return nil
	}
	return disk.WriteFile(folder+"/.gitignore", []byte("*\n"), 0o644)
}

// mayClear refuses a folder that is no whole checkout, and may yet hold someone's work.
func (t *Tree) mayClear() error {
	if exists(t.Path) && !exists(t.partial()) {
		return obstacle("git does not know %s as a worktree; run git worktree repair on it, or move it away", t.Path)
	}
	return nil
}

func (t *Tree) create(ctx context.Context, start string) error {
	r := t.repository
	if err := t.clear(ctx); err != nil {
		return err
	}
	tip, err := r.Tip(ctx, t.Branch)
	if err == nil && tip == "" {
		err = r.swap(ctx, t.Branch, "", start)
	}
	if err == nil {
		err = t.register(ctx)
	}
	if err != nil {
		return errors.Join(err, t.Remove(context.WithoutCancel(ctx)))
	}
	if err := t.at.run(ctx, "read-tree", "--reset", "-u", "HEAD"); err != nil {
		return err
	}
	return os.Remove(t.partial())
}

func (t *Tree) register(ctx context.Context) error {
	r := t.repository
	lock, err := r.lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Release()
	err = r.main.holding(lock.File()).run(ctx, "worktree", "add", "--quiet", "--no-checkout", "--", t.Path, t.Branch)
	if t.at.admin = r.adminOf(t.Path); statusOf(err) > 0 {
		return obstacle("its branch cannot be checked out (%v)", err)
	} else if err == nil && t.at.admin == "" {
		return obstacle("git has made %s under another name; remove it", t.Path)
	}
	return err
}

// Repair finds the tasks' checkouts again after the repository's folder has been moved, as git worktree repair would.
func (r *Repository) Repair() (err error) {
	for _, admin := range r.admins() {
		old := filepath.Dir(readLine(admin + "/gitdir"))
		if !filepath.IsAbs(old) || filepath.Base(filepath.Dir(old)) != FolderName || exists(old) {
			continue
		}
		if t := r.Tree(filepath.Base(old)); t.at.admin == "" && exists(t.Path) {
			t.at.admin = admin
			err = errors.Join(err, t.relink(), disk.WriteFile(admin+"/gitdir", []byte(t.Path+"/.git\n"), 0o644))
		}
	}
	return err
}

// relink undoes what was done to the .git file, which the git of a check or of a person would follow.
func (t *Tree) relink() error {
	link, want := t.Path+"/.git", "gitdir: "+t.at.admin
	if info, err := os.Lstat(link); err == nil && info.Mode().IsRegular() && readLine(link) == want {
		return nil
	}
	return errors.Join(removeAll(link), disk.WriteFile(link, []byte(want+"\n"), 0o644))
}

// Remove deletes the checkout with all that it holds, and keeps the branch.
func (t *Tree) Remove(ctx context.Context) error {
	if !t.Attached() {
		if err := t.mayClear(); err != nil {
			return err
		} else if !exists(filepath.Dir(t.Path)) {
			return t.unregister(ctx)
		}
	}
	if err := t.clear(ctx); err != nil {
		return err
	}
	return os.Remove(t.partial())
}

// clear leaves nothing of the checkout but the file that says so.
func (t *Tree) clear(ctx context.Context) error {
	if err := disk.WriteFile(t.partial(), nil, 0o644); err != nil {
		return err
	}
	if err := errors.Join(removeAll(t.Path), removeAll(t.hidden())); err != nil {
		return err
	}
	return t.unregister(ctx)
}

// unregister does not use git worktree prune, which would forget a person's worktrees on an unplugged disk too.
func (t *Tree) unregister(ctx context.Context) error {
	if t.at.admin == "" {
		return nil
	}
	lock, err := t.repository.lock(ctx)
	if err != nil {
		return err
	}
	defer lock.Release()
	admin := t.at.admin
	t.at.admin = ""
	// Git overlooks a folder without this file, so it goes first.
	return errors.Join(os.Remove(admin+"/gitdir"), os.RemoveAll(admin))
}

// removeAll also removes folders that a tool has made read-only.
func removeAll(path string) error {
	if err := os.RemoveAll(path); !errors.Is(err, fs.ErrPermission) {
		return err
	}
	_ = filepath.WalkDir(path, func(name string, entry fs.DirEntry, _ error) error {
		if entry != nil && entry.IsDir() {
			_ = os.Chmod(name, 0o700) // or else the second try says why not
		}
		return nil
	})
	return os.RemoveAll(path)
}

// Submodules returns those that are checked out. Their commits may be nowhere else.
func (t *Tree) Submodules(ctx context.Context) (paths []string, _ error) {
	entries, err := t.at.names(ctx, "ls-files", "-z", "--stage")
	for _, entry := range entries {
		if _, name, _ := strings.Cut(entry, "\t"); strings.HasPrefix(entry, "160000 ") && exists(filepath.Join(t.Path, name, ".git")) {
			paths = append(paths, name)
		}
	}
	return paths, err
}
