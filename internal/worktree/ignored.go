package worktree

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// rebuiltNames are those of the folders of dependencies, builds and caches, which their tools make again.
var rebuiltNames = []string{
	"node_modules", "bower_components", "vendor", "deps", "Pods", ".venv", "venv", ".tox", ".nox", ".eggs", ".bundle", ".yarn", ".pnpm-store",
	"target", "build", "dist", "obj", "_build", ".build", ".next", ".nuxt", ".svelte-kit", ".turbo", ".gradle", ".terraform", ".dart_tool",
	"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".cache", ".parcel-cache",
}

func isRebuilt(name string) bool {
	return slices.Contains(rebuiltNames, name) || strings.HasSuffix(name, ".egg-info")
}

// A nature says what something is that git ignores.
type nature int

const (
	plain nature = iota
	rebuilt
	history // a repository's .git
)

func natureOf(path string, entry fs.DirEntry) nature {
	switch {
	case entry.Name() == ".git":
		return history
	case entry.Type().IsRegular():
		return plain
	case isRebuilt(entry.Name()), exists(path + "/pyvenv.cfg"), exists(path + "/CACHEDIR.TAG"):
		return rebuilt
	}
	return plain
}

// walkIgnored visits all that git ignores once, a folder before its contents. It enters only plain folders.
func (t *Tree) walkIgnored(ctx context.Context, visit func(name string, entry fs.DirEntry, is nature)) error {
	found, err := t.at.names(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	slices.Sort(found)
	last := ""
	for _, top := range found {
		// Git names both a folder that holds only ignored files, and those.
		if err != nil || strings.HasSuffix(last, "/") && strings.HasPrefix(top, last) {
			continue
		}
		last = top
		inRebuilt := slices.ContainsFunc(strings.Split(path.Dir(strings.TrimPrefix(path.Clean(top), t.repository.inside+"/")), "/"), isRebuilt)
		err = filepath.WalkDir(filepath.Join(t.Path, top), func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			is := natureOf(name, entry)
			if inRebuilt {
				is = rebuilt
			}
			if visit(strings.TrimPrefix(name, t.Path+"/"), entry, is); is != plain && entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		})
	}
	return err
}

// Ignored is what a checkout holds that is in no commit, since git ignores it.
type Ignored struct {
	Files        []string // but for those of dependencies, builds and caches
	Repositories []string // likewise
	// Own are the files and links that the setup has not made, and Rebuilt the rest that it has not.
	Own, Rebuilt []string
}

// Ignored returns what git ignores.
func (t *Tree) Ignored(ctx context.Context) (found Ignored, _ error) {
	made := t.setup().made
	err := t.walkIgnored(ctx, func(name string, entry fs.DirEntry, is nature) {
		if is == plain && entry.Type().IsRegular() {
			found.Files = append(found.Files, name)
		}
		switch _, ofSetup := made[name]; {
		case is == history:
			found.Repositories = append(found.Repositories, path.Dir(name))
		case ofSetup:
		case is == rebuilt:
			found.Rebuilt = append(found.Rebuilt, name)
		case !entry.IsDir():
			found.Own = append(found.Own, name)
		}
	})
	return found, err
}

// hidden is the folder that has what [Tree.Hide] has taken out.
func (t *Tree) hidden() string { return t.Path + ".hidden" }

// Hide begins a loan, for which it takes out what git ignores, since that will not land. What the setup has
// made stays, as do dependencies, builds and caches. It returns the names of what it has taken.
func (t *Tree) Hide(ctx context.Context) (taken []string, _ error) {
	var names []string
	made, stays := t.setup().made, map[string]bool{}
	err := t.walkIgnored(ctx, func(name string, _ fs.DirEntry, is nature) {
		_, ofSetup := made[name]
		for names = append(names, name); (ofSetup || is == rebuilt) && name != "."; name = path.Dir(name) {
			stays[name] = true
		}
	})
	if err == nil {
		err = t.Lend(ctx, "")
	}
	for _, name := range names {
		if err != nil || stays[name] || taken != nil && strings.HasPrefix(name, taken[len(taken)-1]+"/") {
			continue
		}
		to := filepath.Join(t.hidden(), name)
		err, taken = errors.Join(os.MkdirAll(filepath.Dir(to), 0o777), os.Rename(filepath.Join(t.Path, name), to)), append(taken, name)
	}
	return taken, errors.Join(err, os.MkdirAll(t.Dir(), 0o777))
}

func (t *Tree) unhide() error {
	if !exists(t.hidden()) {
		return nil
	}
	return moveOver(t.hidden(), t.Path)
}

// moveOver moves a file or a folder, in place of what is there. Two folders become one.
func moveOver(from, to string) error {
	isFolder := func(path string) bool {
		info, err := os.Lstat(path)
		return err == nil && info.IsDir()
	}
	if !isFolder(from) || !isFolder(to) || filepath.Base(from) == ".git" {
		return errors.Join(removeAll(to), os.Rename(from, to))
	}
	entries, err := os.ReadDir(from)
	for _, entry := range entries {
		err = errors.Join(err, moveOver(filepath.Join(from, entry.Name()), filepath.Join(to, entry.Name())))
	}
	return errors.Join(err, os.Remove(from))
}
