package worktree

import (
	"cmp"
	"context"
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

// Replay returns a commit that makes on onto the change from base to tip, and has none of base's history.
// It moves no branch, and leaves conflicts as [Repository.Merge] does.
func (r *Repository) Replay(ctx context.Context, base, tip, onto, message string) (commit string, conflicts []string, _ error) {
	if base == tip {
		return onto, nil, nil
	}
	ours, err := r.commit(ctx, onto+"^{tree}", "A stand-in, whose parent makes base the merge base", base)
	if err != nil {
		return "", nil, err
	}
	tree, conflicts, err := r.mergeTree(ctx, ours, tip)
	if err == nil && conflicts != nil { // the message is to outlast the commit that holds them
		onto, err = r.commit(ctx, onto+"^{tree}", message, onto)
		message = unresolved
	}
	if err == nil {
		commit, err = r.commit(ctx, tree, message, onto)
	}
	return commit, conflicts, err
}

// Mentions reports whether a text is in the message of a commit that tip has, and target has not.
func (r *Repository) Mentions(ctx context.Context, target, tip, text string) (bool, error) {
	found, err := r.main.git(ctx, "rev-list", "--max-count=1", "--fixed-strings", "--grep="+text, "--end-of-options", target+".."+tip)
	return found != "", err
}

// Alike reports whether two commits have the same files.
func (r *Repository) Alike(ctx context.Context, a, b string) (bool, error) {
	_, alike, err := r.main.holds(ctx, "diff-tree", "--quiet", "--ignore-submodules=none", "--end-of-options", a, b)
	return alike, err
}

// unresolvedIn returns the unresolved merges between two commits, and the parents of a commit that
// takes the place of those and of all since.
func (r *Repository) unresolvedIn(ctx context.Context, target, tip string) (parents, merges []string, _ error) {
	output, err := r.main.git(ctx, "rev-list", "--first-parent", "--reverse", "--no-commit-header", "--format=%H %P\t%s", "--end-of-options", target+".."+tip)
	for line := range strings.Lines(output) {
		names, subject, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		ids := strings.Fields(names)
		if parents != nil {
			parents = append(parents, ids[2:]...)
		} else if subject == unresolved {
			parents = ids[1:]
		}
		if subject == unresolved {
			merges = append(merges, ids[0])
		}
	}
	return parents, merges, err
}

// Markers returns the files in which a commit has more conflict markers than a target has.
func (r *Repository) Markers(ctx context.Context, target, commit string) ([]string, error) {
	_, merges, err := r.unresolvedIn(ctx, target, commit)
	if err != nil {
		return nil, err
	}
	return r.markers(ctx, target, commit, merges)
}

func (r *Repository) markers(ctx context.Context, target, commit string, merges []string) (files []string, _ error) {
	// A line of one sign is rare, so that few files are read.
	changes, err := r.main.names(ctx, "diff-tree", "-r", "-z", "-M", "--text", "--raw", "--diff-filter=d", `-G^(<{7,} |>{7,} |[<=>]{7,}.?$)`, "--end-of-options", target, commit)
	for err == nil && len(changes) > 1 {
		entry := strings.Fields(changes[0]) // two modes, two objects and a letter; then a name, or two of a renaming
		if changes = changes[1:]; entry[4][0] == 'R' {
			changes = changes[1:]
		}
		var more bool
		if more, err = r.addsMarkers(ctx, changes[0], entry[2], entry[3], merges); more {
			files = append(files, changes[0])
		}
		changes = changes[1:]
	}
	return files, err
}

// addsMarkers counts a line of equals signs only if one of the merges has put it there, since it also underlines headings.
func (r *Repository) addsMarkers(ctx context.Context, name, before, after string, merges []string) (bool, error) {
	attribute, err := r.main.git(ctx, "check-attr", "conflict-marker-size", "--", name)
	size, _ := strconv.Atoi(attribute[strings.LastIndexByte(attribute, ' ')+1:]) // 0 if it is not set
	size = max(size, 7)
	markers := []string{strings.Repeat("<", size), strings.Repeat(">", size)}
	count := func(object string) (ends, dividers int) {
		if err != nil || strings.Trim(object, "0") == "" {
			return 0, 0
		}
		var text string
		text, err = r.main.git(ctx, "cat-file", "blob", object)
		for line := range strings.Lines(text) {
			line = strings.TrimRight(line, "\r\n")
			if start, _, _ := strings.Cut(line, " "); slices.Contains(markers, start) {
				ends++
			} else if line == strings.Repeat("=", size) {
				dividers++
			}
		}
		return ends, dividers
	}
	oldEnds, oldDividers := count(before)
	ends, dividers := count(after)
	more := ends > oldEnds
	for _, merge := range merges {
		object, _, findErr := r.main.holds(ctx, "rev-parse", "--verify", "--quiet", merge+":"+name)
		err = cmp.Or(err, findErr)
		endsThen, dividersThen := count(object)
		conflicts := (endsThen - oldEnds) / 2
		more = more || conflicts > 0 && dividers > max(oldDividers, dividersThen-conflicts)
	}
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
