package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/disk"
	"agentboard/internal/kanban"
	"agentboard/internal/process"
)

// An importer sends records to the broker in batches, and adds up what became of them.
type importer struct {
	backlog.Intake
	Unreadable []kanban.Problem `json:"unreadable"` // cards
	Skipped    []kanban.Problem `json:"skipped"`

	tasks apiclient.Tasks
	batch backlog.Import
	bytes int
}

func (a *app) taskImport() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import {DIR | FILE}",
		Short: "Bring in an agentao-kanban board, or an export",
		Long: "Bring tasks into this project: from the folder of an agentao-kanban project or board, or from a file of\n" +
			"agentboard task export (- for standard input). The source is only read, known tasks are left as they are,\n" +
			"no agent is started, and whatever is left out is reported.",
		Args: cobra.ExactArgs(1),
	}
	job := &importer{Intake: backlog.NewIntake(), Unreadable: []kanban.Problem{}, Skipped: []kanban.Problem{}}
	cmd.Flags().BoolVar(&job.batch.Trusted, "trust", false, "the export is your own, so its checks need not pass the gate and its approvals stand")
	cmd.Flags().BoolVar(&job.batch.Paused, "paused", false, "pause the open tasks, as is done anyway while a worker is running")
	strict := cmd.Flags().Bool("strict", false, "exit with 1 if a task is left out")
	return a.onTasks(cmd, func(ctx context.Context, c taskCall) error {
		if err := c.mayAdd(); err != nil {
			return err
		}
		job.tasks = c.Tasks
		if err := a.importFrom(ctx, job, c.args[0]); err != nil && len(job.Added) > 0 {
			return fmt.Errorf("%w; %d tasks are in, and importing again adds the rest", err, len(job.Added))
		} else if err != nil {
			return err
		}
		left := len(job.Refused) + len(job.Unreadable)
		if !c.asJSON {
			a.printIntake(job, left)
		} else if err := a.printJSON(job); err != nil {
			return err
		}
		if left > 0 && (*strict || len(job.Added)+len(job.Known) == 0) {
			return exit(exitFailure)
		}
		return nil
	})
}

func (a *app) importFrom(ctx context.Context, job *importer, source string) error {
	from := a.in
	if source != "-" {
		switch info, err := os.Stat(source); {
		case err != nil:
			return badInput("there is no folder or file %s", source)
		case info.IsDir():
			return job.sendBoard(ctx, source)
		case info.Size() > maxExport:
			return exportTooLarge(source)
		}
		file, err := os.Open(source)
		if err != nil {
			return badInput("%v", err)
		}
		defer file.Close()
		from = file
	}
	records, err := readExport(source, from)
	if err != nil {
		return err
	}
	return job.send(ctx, records, func(f *backlog.File) ([]byte, error) { return f.Data, nil })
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
		return badInput("%v", err)
	}
	defer root.Close()
	board, err := kanban.Read(root.FS(), dir)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("there is no %s in it", dir)
	}
	if err != nil {
		return badInput("%s has no board (%v); give the folder that holds .kanban, or the one that holds cards", folder, err)
	}
	if pid, err := kanban.Daemon(root.FS(), dir); err == nil && process.Exists(pid) {
		job.Notes = append(job.Notes, fmt.Sprintf("the old board's daemon is running as process %d; stop it, or both will do the same work", pid))
	}
	for _, worktree := range board.Worktrees() {
		job.Notes = append(job.Notes, fmt.Sprintf("the old board has %s checked out; commit what is there, since a worker goes on from its branch", worktree))
	}
	job.Unreadable, job.Skipped = orNone(board.Unreadable), orNone(board.Skipped)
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

func (a *app) printIntake(job *importer, left int) {
	for _, p := range job.Unreadable {
		a.warn("unreadable card %s: %s", oneLine(p.File), oneLine(p.Reason))
	}
	for _, id := range slices.Sorted(maps.Keys(job.Refused)) {
		a.warn("refused task %.80q: %s", id, oneLine(job.Refused[id]))
	}
	for _, p := range job.Skipped {
		a.warn("skipped %s: %s", oneLine(p.File), oneLine(p.Reason))
	}
	for _, note := range job.Notes {
		a.warn("%s", oneLine(note))
	}
	a.say("Imported %s into %s; %d known already, %d left out.", plural(len(job.Added), "task", "tasks"), oneLine(job.tasks.Project), len(job.Known), left)
	if len(job.Paused) > 0 {
		a.say("Paused %s, so that no agent starts. agentboard task resume --every lets them go.", plural(len(job.Paused), "task", "tasks"))
	}
}
