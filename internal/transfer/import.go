package transfer

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/disk"
	"agentboard/internal/kanban"
	"agentboard/internal/process"
)

// Options say how tasks are taken in, as the fields of a [backlog.Import] do.
type Options struct{ Trusted, Paused bool }

// A Report is what became of an import.
type Report struct {
	backlog.Intake
	Unreadable []kanban.Problem `json:"unreadable"` // cards
	Skipped    []kanban.Problem `json:"skipped"`
}

// LeftOut returns how many tasks did not come in.
func (r Report) LeftOut() int { return len(r.Refused) + len(r.Unreadable) }

// Import brings in the tasks of a board's folder, an export's file or, for "-", stdin.
func Import(ctx context.Context, tasks apiclient.Tasks, source string, stdin io.Reader, o Options) (Report, error) {
	job := &importer{
		Report: Report{Intake: backlog.NewIntake(), Unreadable: []kanban.Problem{}, Skipped: []kanban.Problem{}},
		tasks:  tasks, batch: backlog.Import{Trusted: o.Trusted, Paused: o.Paused},
	}
	err := job.sendFrom(ctx, source, stdin)
	if err != nil && len(job.Added) > 0 {
		err = fmt.Errorf("%w; %d tasks are in, and importing again adds the rest", err, len(job.Added))
	}
	return job.Report, err
}

// An importer sends records to the broker in batches, and adds up what became of them.
type importer struct {
	Report
	tasks apiclient.Tasks
	batch backlog.Import
	bytes int
}

func (job *importer) sendFrom(ctx context.Context, source string, from io.Reader) error {
	if source != "-" {
		switch info, err := os.Stat(source); {
		case err != nil:
			return invalid("there is no folder or file %s", source)
		case info.IsDir():
			return job.sendBoard(ctx, source)
		case info.Size() > maxExport:
			return exportTooLarge(source)
		}
		file, err := os.Open(source)
		if err != nil {
			return invalid("%v", err)
		}
		defer file.Close()
		from = file
	}
	export, err := readExport(source, from, maxExport)
	if err != nil {
		return err
	}
	defer export.spool.Close()
	return job.send(ctx, export.records, export.dataOf)
}

// openBoard takes a project's folder or the board's own, and returns the board's place in a root.
func openBoard(folder string) (_ *os.Root, dir string, err error) {
	if folder, err = filepath.Abs(folder); err != nil {
		return nil, "", err
	}
	_, noMarker := os.Stat(filepath.Join(folder, kanban.Marker))
	if _, noCards := os.Stat(filepath.Join(folder, "cards")); noCards == nil && noMarker != nil {
		folder = disk.Files{}.Resolve(folder)
		root, err := os.OpenRoot(filepath.Dir(folder))
		return root, filepath.Base(folder), err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, "", err
	}
	if dir, err = kanban.Configured(root.FS()); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, "", errors.Join(err, root.Close())
	}
	return root, cmp.Or(dir, kanban.DefaultDir), nil
}

func (job *importer) sendBoard(ctx context.Context, folder string) error {
	root, dir, err := openBoard(folder)
	if err != nil {
		return invalid("%v", err)
	}
	defer root.Close()
	board, err := kanban.Read(root.FS(), dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no %s in it", dir)
	}
	if err != nil {
		return invalid("%s has no board (%v); give the folder that holds .kanban, or the one that holds cards", folder, err)
	}
	if pid, err := kanban.Daemon(root.FS(), dir); err == nil && process.Exists(pid) {
		job.Notes = append(job.Notes, fmt.Sprintf("the old board's daemon is running as process %d; stop it, or both will do the same work", pid))
	}
	for _, worktree := range board.Worktrees() {
		job.Notes = append(job.Notes, fmt.Sprintf("the old board has %s checked out; commit what is there, since a worker goes on from its branch", worktree))
	}
	job.Unreadable, job.Skipped = append(job.Unreadable, board.Unreadable...), append(job.Skipped, board.Skipped...)
	return job.send(ctx, board.Records, board.Data)
}

// What one request may hold. It is under the broker's limits, and keeps its transactions short.
const (
	batchItems = 100
	batchBytes = 15 << 20
)

func (job *importer) send(ctx context.Context, records []*backlog.Record, dataOf func(*backlog.File) ([]byte, error)) error {
	for _, record := range records {
		bare := *record
		bare.Files, bare.Task.Priority = nil, cmp.Or(bare.Task.Priority, backlog.Medium)
		text, err := json.Marshal(bare)
		if err == nil && len(text) > batchBytes {
			err = fmt.Errorf("with its events it is larger than %d MiB", batchBytes>>20)
		}
		if err != nil {
			job.Refused[record.Task.ID] = err.Error()
			continue
		} else if err := job.makeRoom(ctx, len(text)); err != nil {
			return err
		}
		job.batch.Records = append(job.batch.Records, &bare)
	}
	for _, record := range records {
		for _, f := range record.Files {
			if err := job.sendFile(ctx, record.Task.ID, f, dataOf); err != nil {
				return err
			}
		}
	}
	return job.flush(ctx)
}

func (job *importer) sendFile(ctx context.Context, task string, listed *backlog.File, dataOf func(*backlog.File) ([]byte, error)) (err error) {
	if listed == nil {
		return nil
	}
	f := *listed
	f.Task = task
	f.Data, err = dataOf(listed)
	text, badFile := json.Marshal(f)
	if err = cmp.Or(err, badFile); err == nil && len(text) > batchBytes {
		err = fmt.Errorf("it is larger than %d MiB", backlog.MaxFile>>20)
	}
	if err != nil {
		job.Skipped = append(job.Skipped, kanban.Problem{File: f.Name, Reason: err.Error()})
		return nil
	}
	err = job.makeRoom(ctx, len(text))
	job.batch.Files = append(job.batch.Files, &f)
	return err
}

func (job *importer) makeRoom(ctx context.Context, size int) (err error) {
	if job.bytes+size > batchBytes || len(job.batch.Records)+len(job.batch.Files) >= batchItems {
		err = job.flush(ctx)
	}
	job.bytes += size
	return err
}

func (job *importer) flush(ctx context.Context) error {
	done, err := job.tasks.Import(ctx, job.batch)
	job.Added, job.Known = append(job.Added, done.Added...), append(job.Known, done.Known...)
	job.Notes, job.Paused = append(job.Notes, done.Notes...), append(job.Paused, done.Paused...)
	maps.Copy(job.Refused, done.Refused)
	job.batch.Records, job.batch.Files, job.bytes = nil, nil, 0
	return err
}
