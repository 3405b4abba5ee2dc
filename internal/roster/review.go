package roster

import (
	"errors"
	"path/filepath"

	"agentboard/internal/call"
	"agentboard/internal/describe"
	"agentboard/internal/judge"
	"agentboard/internal/mask"
	"agentboard/internal/store"
)

// Beyond maxDiffs, an agent's changes are kept without their diffs, and beyond
// maxChanges not at all. Git still has them.
const (
	maxDiffs   = 300
	maxChanges = 5000
	diffWidth  = 30_000
	noteWidth  = 2000
)

// Changed returns the files that a call names as changed: those of its project,
// or any if it is in none. What a script or a build changes by itself is not
// seen. A file that holds secrets gets no diff.
func Changed(c call.Call, rules judge.Rules, diff string) (changes []store.Change) {
	cause, isShell := c.Command()
	if !isShell {
		if cause = c.Tool; !describe.IsHostTool(c.Tool) {
			return nil
		}
	}
	for _, part := range describe.Call(c, rules.Machine) {
		for _, p := range part.Paths {
			name, inside := nameWithin(rules.Project.Roots, p.Name)
			if !inside || part.Routine || !p.Access.Has(call.Write|call.Delete) {
				continue
			}
			change := store.Change{Path: name, Action: "write", Cause: cause}
			if p.Access.Has(call.Delete) {
				change.Action = "delete"
			} else if isShell && !p.Open && rules.Machine.Files.Stat(p.Name) != call.File {
				continue // a folder, or a device
			}
			if !describe.HoldsSecrets(p, rules.Machine) {
				change.Diff = diff
			}
			changes = append(changes, change)
		}
	}
	return changes
}

func nameWithin(roots []string, path string) (name string, inside bool) {
	for _, root := range roots {
		if call.Within(path, root) {
			name, _ = filepath.Rel(root, path) // both are absolute
			return name, true
		}
	}
	return path, len(roots) == 0
}

// NoteChanges keeps what a call has changed, for a review. The agent must be saved afterwards.
func NoteChanges(tx *store.Tx, a *store.Agent, changes []store.Change) error {
	if len(changes) == 0 {
		return nil
	}
	kept, _, err := tx.CountChanges(a.Sid)
	if err != nil {
		return err
	}
	for _, change := range changes[:max(min(int64(len(changes)), maxChanges-kept), 0)] {
		change.Sid, change.At, change.Cause, change.Diff = a.Sid, tx.Now, mask.Clip(change.Cause, actionWidth), mask.Clip(change.Diff, diffWidth)
		if kept >= maxDiffs {
			change.Diff = ""
		}
		if err := tx.AddChange(&change); err != nil {
			return err
		}
	}
	_, a.Unreviewed, err = tx.CountChanges(a.Sid)
	return err
}

// Review clears the changes that an agent made up to a time, with a verdict.
// Later ones, which the reviewer has not seen, stay.
func Review(tx *store.Tx, a *store.Agent, upTo store.Time, verdict, note string) error {
	err := tx.ForgetChanges(a.Sid, upTo)
	if err == nil {
		_, a.Unreviewed, err = tx.CountChanges(a.Sid)
	}
	return errors.Join(err, Remark(tx, a, verdict, note))
}

// Remark puts a verdict on an agent's work, and leaves its changes to be reviewed.
func Remark(tx *store.Tx, a *store.Agent, verdict, note string) error {
	if a.ReviewNote = mask.Clip(note, noteWidth); a.State != store.Working {
		a.Verdict = verdict
	}
	return tx.SaveAgent(a)
}
