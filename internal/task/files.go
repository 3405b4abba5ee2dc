package task

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"

	"agentboard/internal/backlog"
	"agentboard/internal/mask"
	"agentboard/internal/store"
)

const (
	maxFilesARun = 200
	maxFileName  = 1024
)

// keptRuns is how many runs' files of a kind a task keeps: for each role, if they are transcripts.
var keptRuns = map[string]int{backlog.Transcript: 5, backlog.Diff: 1, backlog.SavedFile: 5}

// Keep stores a file of a run. A run that has been fenced off may still leave its transcript.
func (b *Board) Keep(w backlog.Presence, id string, f backlog.File) error {
	if err := prepareFile(&f); err != nil {
		return err
	}
	return b.Store.Update(func(tx *store.Tx) error {
		run, err := runOf(tx.Reader, w, id)
		if err != nil {
			return err
		} else if run.Ended != nil && f.Kind != backlog.Transcript {
			return backlog.Refuse(backlog.ErrConflict, "the run has ended")
		}
		f.Task, f.Run, f.Role, f.At = run.Task, run.ID, run.Role, tx.Now.Time()
		return keep(tx, &f)
	})
}

// prepareFile does the slow part outside the transaction. A diff stays whole for the person who is to land it.
func prepareFile(f *backlog.File) error {
	switch {
	case keptRuns[f.Kind] == 0:
		return backlog.Refuse(backlog.ErrInvalid, "a file's kind is transcript, diff or saved")
	case len(f.Data) > backlog.MaxFile || f.Name == "" || len(f.Name) > maxFileName:
		return backlog.Refuse(backlog.ErrInvalid, "a file needs a name of up to %d bytes, and may have %d MiB", maxFileName, backlog.MaxFile>>20)
	case f.Kind == backlog.Transcript:
		f.Data = []byte(mask.Text(string(f.Data)))
	}
	return nil
}

// keep stores a file, and drops those of its kind that it makes too old.
func keep(tx *store.Tx, f *backlog.File) error {
	f.ID = fmt.Sprintf("%.12x", sha256.Sum256([]byte(f.Task+"\n"+f.Run+"\n"+f.Kind+"\n"+f.Name)))
	if err := tx.SaveTaskFile(f); err != nil {
		return err
	}
	files, err := tx.TaskFiles(f.Task)
	var runs []string // newest first
	count := 0
	for _, other := range slices.Backward(files) {
		if other.Run == f.Run {
			count++
		}
		if other.Kind != f.Kind || f.Kind == backlog.Transcript && other.Role != f.Role {
			continue
		}
		if !slices.Contains(runs, other.Run) {
			runs = append(runs, other.Run)
		}
		if slices.Index(runs, other.Run) >= keptRuns[f.Kind] {
			err = errors.Join(err, tx.DropTaskFile(other.ID))
		}
	}
	if count > maxFilesARun {
		return backlog.Refuse(backlog.ErrInvalid, "a run may keep %d files", maxFilesARun)
	}
	return err
}

// maskDiffs hides the secrets in a task's diff, once nobody has to judge it.
func maskDiffs(tx *store.Tx, task string) error {
	files, err := tx.TaskFiles(task)
	if err != nil {
		return err
	}
	for _, f := range files {
		if f.Kind != backlog.Diff {
			continue
		}
		if f, err = tx.TaskFile(task, f.ID); err != nil {
			return err
		}
		f.Data = []byte(mask.Text(string(f.Data)))
		if err := tx.SaveTaskFile(f); err != nil {
			return err
		}
	}
	return nil
}

// File returns one of a task's files.
func (b *Board) File(task, id string) (*backlog.File, error) {
	t, err := find(b.Store.Read(), task)
	if err != nil {
		return nil, err
	}
	f, err := b.Store.Read().TaskFile(t.ID, id)
	if err == nil && f == nil {
		err = backlog.Refuse(backlog.ErrNotFound, "the task has no such file; a newer one may have replaced it")
	}
	return f, err
}
