// Package project finds the project that a folder belongs to.
//
// It reads git's own files and never runs git, whose configuration in a
// stranger's repository can start programs.
package project

import (
	"io"
	"os"
	"path/filepath"
	"strings"

	"agentboard/internal/disk"
)

// FolderName is where a project keeps its files for agentboard.
const FolderName = ".agentboard"

// A Project is a repository, a part of one with its own files, or a plain folder.
// Its paths have their links resolved.
type Project struct {
	Key  string // the same in every worktree
	Root string // in the checkout that was asked about
	Main string // in the main checkout, whose files every worktree uses

	head   string // git's HEAD file
	inside string // where it is in the checkout: empty, or such as /web
}

// Folder returns where the project's files are.
func (p Project) Folder() string { return filepath.Join(p.Main, FolderName) }

// HasFolder reports whether anything is where the project's files would be.
func (p Project) HasFolder() bool {
	_, err := os.Lstat(p.Folder())
	return err == nil
}

// IsCheckout reports whether the project is in a git repository.
func (p Project) IsCheckout() bool { return p.head != "" }

// Branch returns the checkout's branch, or "".
func (p Project) Branch() string {
	if branch, ok := strings.CutPrefix(readLine(p.head), "ref: refs/heads/"); ok {
		return branch
	}
	return ""
}

// Find returns the project of an absolute folder. Its root is the nearest folder
// with files for agentboard, as far up as the top of the checkout; or else that top.
func Find(dir string) Project {
	dir = disk.Files{}.Resolve(dir)
	top := topOf(dir)
	for at := dir; ; at = filepath.Dir(at) {
		if p := top.at(strings.TrimPrefix(at, top.Root)); at == top.Root || p.HasFolder() {
			return p
		}
	}
}

// at returns the project at another place in p's checkout.
func (p Project) at(inside string) Project {
	move := func(dir string) string { return filepath.Join(strings.TrimSuffix(dir, p.inside), inside) }
	return Project{move(p.Key), move(p.Root), move(p.Main), p.head, inside}
}

// Outer returns the projects that p lies in, as far up as the top of the checkout.
// That top is one even without files, as trusted ones may have been deleted.
func (p Project) Outer() (outer []Project) {
	for inside := p.inside; inside != ""; {
		inside = inside[:strings.LastIndexByte(inside, '/')]
		if above := p.at(inside); inside == "" || above.HasFolder() {
			outer = append(outer, above)
		}
	}
	return outer
}

// RootAt returns p's root in the checkout that holds a path with its links
// resolved, and false if that is no checkout of p's repository.
func (p Project) RootAt(path string) (string, bool) {
	// A submodule or another repository may lie in between.
	for top := topOf(path); top.head != ""; top = topOf(filepath.Dir(top.Root)) {
		if there := top.at(p.inside); there.Key == p.Key {
			return there.Root, true
		}
	}
	return "", false
}

// Top returns the top of the checkout that holds a folder, or else the folder.
func Top(dir string) string { return topOf(disk.Files{}.Resolve(dir)).Root }

// topOf returns the checkout that holds dir, or dir itself if there is none.
func topOf(dir string) Project {
	for at := dir; at != "/"; at = filepath.Dir(at) {
		git := filepath.Join(at, ".git")
		if info, err := os.Lstat(git); err == nil && info.IsDir() {
			return Project{Key: at, Root: at, Main: at, head: filepath.Join(git, "HEAD")}
		} else if err == nil {
			return linked(at, git)
		}
	}
	return Project{Key: dir, Root: dir, Main: dir}
}

// linked returns a checkout whose .git is a file: a worktree or a submodule.
func linked(root, git string) Project {
	admin := follow(root, strings.TrimPrefix(readLine(git), "gitdir: "))
	p := Project{Key: root, Root: root, Main: root, head: filepath.Join(admin, "HEAD")}
	// Any folder can claim to be a worktree of a trusted repository. It is one
	// only if that repository, from inside its own folder, says so too.
	common := filepath.Dir(filepath.Dir(admin))
	if filepath.Base(filepath.Dir(admin)) != "worktrees" || follow(admin, readLine(filepath.Join(admin, "gitdir"))) != git {
		return p
	}
	if p.Key = common; filepath.Base(common) == ".git" {
		p.Key, p.Main = filepath.Dir(common), filepath.Dir(common)
	}
	return p
}

func follow(from, path string) string {
	if !filepath.IsAbs(path) {
		path = from + "/" + path
	}
	return disk.Files{}.Resolve(path)
}

// readLine returns the first line of a small regular file, or "".
func readLine(path string) string {
	f, _, err := disk.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	data, _ := io.ReadAll(io.LimitReader(f, 8192)) // what was read will do
	line, _, _ := strings.Cut(string(data), "\n")
	return strings.TrimSpace(line)
}
