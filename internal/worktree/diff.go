package worktree

import (
	"bytes"
	"context"
	"io"
	"os"
	"slices"
)

// Diff writes the difference between two commits, or with stat its size in each file. It is made in
// the main checkout, so that no attribute that the work itself sets can hide a file.
func (r *Repository) Diff(ctx context.Context, w io.Writer, from, to string, stat bool) error {
	var stderr bytes.Buffer
	form := "--patch"
	if stat {
		form = "--stat=120"
	}
	cmd := r.main.command(ctx, "-c", "core.quotePath=false", "diff-tree", "-r", "-M", "--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules=none", form, "--end-of-options", from, to)
	cmd.Stdout, cmd.Stderr = w, &stderr
	return explain("diff-tree", cmd.Run(), &stderr)
}

// Peek returns a git tree of the files as they are now, for [Repository.Diff]. It needs no lock, and
// disturbs no run. It is "" if the files are not the task's work: there are none, or they are lent.
func (t *Tree) Peek(ctx context.Context) (string, error) {
	if !t.Attached() || exists(t.note(lentNote)) {
		return "", nil
	}
	folder, err := os.MkdirTemp("", "agentboard-index-")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(folder)
	other := *t
	other.at.env = slices.Concat(t.at.env, []string{"GIT_INDEX_FILE=" + folder + "/index"})
	if err := other.at.run(ctx, "read-tree", "HEAD"); err != nil {
		return "", err
	}
	tree, _, err := other.stage(ctx)
	return tree, err
}
