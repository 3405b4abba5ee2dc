package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Advance is [Repository.Advance] on the remote. The push is not forced, so it can only add to the branch.
func (m *Remote) Advance(ctx context.Context, branch, from, to string) error {
	return m.push(ctx, branch, from, to)
}

// Publish moves a task's branch on the remote, or for no commit deletes it, but only if that is still at from.
func (m *Remote) Publish(ctx context.Context, task, from, to string) error {
	branch := BranchOf(task)
	return m.push(ctx, branch, from, to, "--force-with-lease="+heads+branch+":"+from)
}

func (m *Remote) push(ctx context.Context, branch, from, to string, flags ...string) error {
	// Git LFS would send its files from a hook, and none is run.
	if to != "" && exists(filepath.Join(m.repository.common, "lfs", "objects")) {
		if _, err := m.call(ctx, transferLimit, "lfs", "push", m.Name, to); err != nil {
			return m.unreached(err)
		}
	}
	// Each flag overrules a setting that would push more, or ask for a key.
	flags = append(flags, "--porcelain", "--no-follow-tags", "--no-signed", "--recurse-submodules=no")
	report, err := m.call(ctx, transferLimit, slices.Concat([]string{"push"}, flags, []string{"--", m.Name, to + ":" + heads + branch})...)
	if err == nil {
		return nil
	}
	now, listErr := m.list(ctx, []string{branch})
	switch _, verdict, refused := strings.Cut(report, "\t[remote rejected] "); {
	case listErr != nil:
		return listErr
	case now.Tips[branch] == to: // only the reply was lost
		return nil
	case now.Tips[branch] != from:
		return ErrMoved
	case refused:
		verdict, _, _ = strings.Cut(verdict, "\n")
		return obstacle("the remote %s refuses a push to %s %s", m.Name, branch, strings.TrimSpace(verdict+" "+reasonIn(err)))
	}
	return m.unreached(err)
}

// reasonIn returns what a remote has said of its refusal, if anything.
func reasonIn(err error) string {
	if said := saidBy(err); strings.HasPrefix(said, "remote: ") {
		return "and says: " + strings.ReplaceAll(said, "remote: ", "")
	}
	return ""
}

// sharedOf names the ref that remembers where the remote had a task's branch, when this clone last agreed with it.
func sharedOf(task string) string { return "refs/agentboard/shared/" + task }

// Shared returns where the remote had the branch when this clone last agreed with it, or "".
func (t *Tree) Shared(ctx context.Context) (string, error) {
	commit, _, err := t.repository.main.holds(ctx, "rev-parse", "--verify", "--quiet", sharedOf(t.task))
	return commit, err
}

// NoteShared says that the remote has the branch at a commit, or for "" does not have it.
func (t *Tree) NoteShared(ctx context.Context, commit string) error {
	if commit == "" {
		return t.repository.main.run(ctx, "update-ref", "-d", sharedOf(t.task))
	}
	return t.repository.main.run(ctx, "update-ref", sharedOf(t.task), commit)
}

// Replace takes the branch and the files from its tip to any other commit. It reports whether the tip had work
// that neither that nor the remote ever had, which is set aside. All work must have been committed.
func (t *Tree) Replace(ctx context.Context, tip, to string) (aside bool, _ error) {
	shared, err := t.Shared(ctx)
	kept, reachErr := t.repository.Reaches(ctx, to, tip)
	if err := cmp.Or(err, reachErr); err != nil {
		return false, err
	}
	if aside = !kept && tip != shared; aside {
		if err := t.at.run(ctx, "update-ref", "--create-reflog", asideOf(t.task), tip); err != nil {
			return false, err
		}
	}
	return aside, t.Move(ctx, tip, to)
}

// Delete drops a task's branch on the remote, if that is still at a commit; and here, unless it has other work.
func (m *Remote) Delete(ctx context.Context, task, tip string) error {
	if err := m.Publish(ctx, task, tip, ""); errors.Is(err, ErrMoved) {
		return fmt.Errorf("it has just been pushed to on %s", m.Name)
	} else if err != nil {
		return err
	}
	if here, err := m.repository.Tip(ctx, BranchOf(task)); here != tip || m.repository.Tree(task).Attached() {
		return err
	}
	return m.repository.Delete(ctx, task, tip)
}
