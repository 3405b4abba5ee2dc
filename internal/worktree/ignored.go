package worktree

import (
	"context"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// rebuilt are the folders of dependencies, builds and caches, which their tools make again.
var rebuilt = []string{
	"node_modules", "bower_components", "vendor", "Pods", ".venv", "venv", ".tox", ".nox", ".eggs", ".bundle", ".yarn", ".pnpm-store",
	"target", "build", "dist", "obj", "_build", ".build", ".next", ".nuxt", ".svelte-kit", ".turbo", ".gradle", ".terraform", ".dart_tool",
	"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".cache", ".parcel-cache", ".git",
}

// Ignored returns the plain files that git ignores, but for dependencies, builds and caches.
func (t *Tree) Ignored(ctx context.Context) (files []string, _ error) {
	found, err := t.at.names(ctx, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	for _, top := range found {
		if err != nil || slices.ContainsFunc(strings.Split(path.Dir(top), "/"), isRebuilt) {
			continue
		}
		err = filepath.WalkDir(filepath.Join(t.Path, top), func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil:
				return err
			case entry.IsDir() && isRebuilt(entry.Name()):
				return fs.SkipDir
			case entry.Type().IsRegular():
				files = append(files, strings.TrimPrefix(name, t.Path+"/"))
			}
			return nil
		})
	}
	slices.Sort(files) // git names both a folder that holds only ignored files, and those
	return slices.Compact(files), err
}

func isRebuilt(folder string) bool { return slices.Contains(rebuilt, folder) }
