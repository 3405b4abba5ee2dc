package worktree

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
)

// oldestGit is the first that can merge without a checkout.
const oldestGit = "2.38"

// unresolved is the subject of a merge whose files still hold their conflicts.
const unresolved = "agentboard: a merge with unresolved conflicts"

// Merge returns a commit that has the work of two, and moves no branch. If there are conflicts,
// its files hold their markers, and [Tree.Commit] replaces it once they are gone.
func (r *Repository) Merge(ctx context.Context, ours, theirs, message string) (commit string, conflicts []string, err error) {
	switch base, err := r.Base(ctx, ours, theirs); {
	case err != nil || base == theirs:
		return ours, nil, err
	case base == ours:
		return theirs, nil, nil
	}
	tree, conflicts, err := r.mergeTree(ctx, ours, theirs)
	if err != nil {
		return "", nil, err
	} else if conflicts != nil {
		message = unresolved
	}
	commit, err = r.commit(ctx, tree, message, ours, theirs)
	return commit, conflicts, err
}

func (r *Repository) mergeTree(ctx context.Context, ours, theirs string) (tree string, conflicts []string, _ error) {
	const usage = 129
	output, err := r.main.names(ctx, "merge-tree", "--write-tree", "-z", "--name-only", "--no-messages", "--end-of-options", ours, theirs)
	switch status := statusOf(err); {
	case status == usage:
		return "", nil, obstacle("merging needs git %s or later; install a newer one", oldestGit)
	case status == 1 && len(output) > 1:
		return output[0], output[1:], nil
	case status == 1 && len(output) == 1: // such as a folder that was renamed in two ways
		return output[0], []string{"the names of its folders"}, nil
	case err != nil:
		return "", nil, err
	}
	return output[0], nil, nil
}

// parentsAfter returns the parents of a commit that takes the place of the unresolved merges
// between two others, and of all since. It returns none if there is no such merge.
func (r *Repository) parentsAfter(ctx context.Context, target, tip string) (parents []string, _ error) {
	output, err := r.main.git(ctx, "rev-list", "--first-parent", "--reverse", "--no-commit-header", "--format=%P\t%s", "--end-of-options", target+".."+tip)
	for line := range strings.SplitSeq(output, "\n") {
		if ids, subject, _ := strings.Cut(line, "\t"); parents != nil {
			parents = append(parents, strings.Fields(ids)[1:]...)
		} else if subject == unresolved {
			parents = strings.Fields(ids)
		}
	}
	return parents, err
}

// Markers returns the files in which a commit has more conflict markers than a target has.
func (r *Repository) Markers(ctx context.Context, target, commit string) (files []string, _ error) {
	// A line of one sign is rare, so that few files are read.
	changes, err := r.main.names(ctx, "diff-tree", "-r", "-z", "-M", "--text", "--raw", "--diff-filter=d", `-G^(<{7,} |>{7,} |[<=>]{7,}.?$)`, "--end-of-options", target, commit)
	for err == nil && len(changes) > 1 {
		entry := strings.Fields(changes[0]) // two modes, two objects and a letter; then a name, or two of a renaming
		if changes = changes[1:]; entry[4][0] == 'R' {
			changes = changes[1:]
		}
		var more bool
		if more, err = r.addsMarkers(ctx, changes[0], entry[2], entry[3]); more {
			files = append(files, changes[0])
		}
		changes = changes[1:]
	}
	return files, err
}

// proseEndings are of files in which a line of equals signs underlines a heading.
var proseEndings = []string{"", ".md", ".markdown", ".mdx", ".rst", ".adoc", ".txt"}

func (r *Repository) addsMarkers(ctx context.Context, name, before, after string) (bool, error) {
	attribute, err := r.main.git(ctx, "check-attr", "conflict-marker-size", "--", name)
	size, _ := strconv.Atoi(attribute[strings.LastIndexByte(attribute, ' ')+1:]) // 0 if it is not set
	size = max(size, 7)
	markers := []string{strings.Repeat("<", size), strings.Repeat(">", size)}
	divider := strings.Repeat("=", size)
	count := func(object string) (n int) {
		if err != nil || strings.Trim(object, "0") == "" {
			return 0
		}
		var text string
		text, err = r.main.git(ctx, "cat-file", "blob", object)
		for line := range strings.Lines(text) {
			line = strings.TrimRight(line, "\r\n")
			if start, _, _ := strings.Cut(line, " "); slices.Contains(markers, start) || line == divider && !slices.Contains(proseEndings, strings.ToLower(path.Ext(name))) {
				n++
			}
		}
		return n
	}
	more := count(after) > count(before)
	return more, err
}

// Contains reports whether a target has a commit's work: merged, squashed or picked.
func (r *Repository) Contains(ctx context.Context, target, commit string) (bool, error) {
	base, err := r.Base(ctx, target, commit)
	if err != nil || base == commit {
		return err == nil, err
	}
	merged, conflicts, err := r.mergeTree(ctx, target, commit)
	tree, treeErr := r.main.git(ctx, "rev-parse", "--verify", "--end-of-options", target+"^{tree}")
	if err := cmp.Or(err, treeErr); err != nil || conflicts == nil {
		return err == nil && merged == tree, err
	}
	// The target may have changed those lines again, after a commit that made the very same change.
	whole, err := r.commit(ctx, commit+"^{tree}", "All of it", base)
	if err != nil {
		return false, err
	}
	verdict, err := r.main.git(ctx, "cherry", "--end-of-options", target, whole, base)
	return strings.HasPrefix(verdict, "-"), err
}
