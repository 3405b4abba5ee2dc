// Package worktree is the git side of tasks: a branch and a checkout for each, and the way from
// there onto a target branch.
//
// A [Repository] works on commits and branches, and needs no files for it. A [Tree] is one task's
// checkout. Only [Repository.Advance] touches a branch or a checkout that is not a task's, and only
// forwards. Each step can be repeated after its process was killed. Git runs no hooks, and is never
// led by a worktree's .git file, which an agent can write. Nothing is pushed but through a [Remote].
package worktree

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"agentboard/internal/disk"
)

const (
	// FolderName is the folder of the worktrees, at the top of the main checkout.
	FolderName = ".agentboard-worktrees"

	branchPrefix = "agentboard/"
	heads        = "refs/heads/"
)

// BranchOf returns the only branch that a task's work is committed to.
func BranchOf(task string) string { return branchPrefix + task }

// A Repository is a project's.
type Repository struct {
	main   checkout
	common string // git's folder that all checkouts share
	inside string // where the project is in a checkout
}

// Open returns the repository that holds a project. Env is git's environment; nil for this
// process's. Each git keeps the given locks for as long as it runs.
func Open(ctx context.Context, project string, env []string, locks ...*os.File) (*Repository, error) {
	if env == nil {
		env = os.Environ()
	}
	project = disk.Files{}.Resolve(project)
	if slices.Contains(strings.Split(project, "/"), FolderName) {
		return nil, obstacle("%s is in a task's worktree; use the project's own folder", project)
	} else if !exists(project) {
		return nil, obstacle("the project's folder %s is gone", project)
	}
	at := checkout{path: project, env: Environ(env), locks: locks}
	output, err := at.git(ctx, "rev-parse", "--path-format=absolute", "--show-toplevel", "--git-dir", "--git-common-dir")
	folders := strings.Split(output, "\n")
	switch {
	case statusOf(err) > 0:
		return nil, obstacle("%s cannot have worktrees: %v", project, err)
	case err != nil:
		return nil, err
	case len(folders) != 3:
		return nil, obstacle("%q cannot have worktrees: they need git %s or later, and a path with no line break", project, oldestGit)
	}
	at.path, at.admin = folders[0], folders[1]
	inside, err := filepath.Rel(at.path, project)
	return &Repository{main: at, common: folders[2], inside: inside}, err
}

// lock keeps workers from meeting each other's half-made worktrees, on which git fails.
func (r *Repository) lock(ctx context.Context) (*disk.Lock, error) {
	return disk.TakeLock(ctx, filepath.Join(r.common, "agentboard-worktrees"))
}

// Tip returns a branch's commit, or "" if there is no such branch. The name is never read as a revision.
func (r *Repository) Tip(ctx context.Context, branch string) (string, error) {
	return r.format(ctx, branch, "%(objectname)")
}

func (r *Repository) format(ctx context.Context, branch, fields string) (string, error) {
	output, err := r.main.git(ctx, "for-each-ref", "--format=%(refname) "+fields, heads+branch)
	for line := range strings.SplitSeq(output, "\n") { // it was taken as a pattern
		if value, ok := strings.CutPrefix(line, heads+branch+" "); ok {
			return value, err
		}
	}
	return "", err
}

// Find returns the commit that is named by its whole id or by a branch, or "" if there is none.
func (r *Repository) Find(ctx context.Context, name string) (string, error) {
	if len(name) != 40 && len(name) != 64 || strings.Trim(name, "0123456789abcdef") != "" {
		return r.Tip(ctx, name)
	}
	commit, _, err := r.main.holds(ctx, "rev-parse", "--verify", "--quiet", name+"^{commit}")
	return commit, err
}

// Target returns a branch to land on and its commit: the one named, or for "" the main checkout's.
func (r *Repository) Target(ctx context.Context, branch string) (name, tip string, err error) {
	const fix = "or give the task another target branch"
	if branch == "" {
		ref, onBranch, err := r.main.holds(ctx, "symbolic-ref", "--quiet", "HEAD")
		if !onBranch {
			return "", "", cmp.Or(err, obstacle("%s is on no branch; check one out, %s", r.main.path, fix))
		}
		branch = strings.TrimPrefix(ref, heads)
	}
	if strings.HasPrefix(branch, branchPrefix) {
		return "", "", obstacle("%s is a task's branch, and nothing lands there; check out your own, %s", branch, fix)
	}
	if tip, err = r.Tip(ctx, branch); err == nil && tip == "" {
		err = obstacle("there is no branch %s with a commit; make it, %s", branch, fix)
	}
	return branch, tip, err
}

// Reaches reports whether a commit is in another's history, or is that one.
func (r *Repository) Reaches(ctx context.Context, tip, commit string) (bool, error) {
	if tip == commit {
		return true, nil
	}
	_, yes, err := r.main.holds(ctx, "merge-base", "--is-ancestor", "--end-of-options", commit, tip)
	return yes, err
}

// Base returns where two commits part.
func (r *Repository) Base(ctx context.Context, a, b string) (string, error) {
	if a == b {
		return a, nil
	}
	base, related, err := r.main.holds(ctx, "merge-base", "--end-of-options", a, b)
	if err == nil && !related {
		err = obstacle("the task's branch and its target have no commit in common; give the task another target branch")
	}
	return base, err
}

// commit makes a commit that no branch has yet. It says that no person wrote it.
func (r *Repository) commit(ctx context.Context, tree, message string, parents ...string) (string, error) {
	args, as := []string{"commit-tree", "--no-gpg-sign"}, r.main.reading(strings.ReplaceAll(message, "\x00", "")+"\n")
	for _, parent := range parents {
		args = append(args, "-p", parent)
	}
	as.env = slices.Concat(as.env, []string{
		"GIT_AUTHOR_NAME=agentboard", "GIT_AUTHOR_EMAIL=agentboard@localhost",
		"GIT_COMMITTER_NAME=agentboard", "GIT_COMMITTER_EMAIL=agentboard@localhost",
	})
	return as.git(ctx, append(args, tree)...)
}

// swap moves a branch only if it is still at a commit, or for "" does not exist.
func (r *Repository) swap(ctx context.Context, branch, from, to string) error {
	return r.main.run(ctx, "update-ref", "-m", "agentboard", heads+branch, to, from)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func readLine(path string) string {
	data, _ := os.ReadFile(path) // one that cannot be read says nothing
	return strings.TrimSpace(string(data))
}
