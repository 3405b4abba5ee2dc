package task

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"agentboard/internal/backlog"
	"agentboard/internal/mask"
	"agentboard/internal/store"
)

// maxImport bounds the records and the files of one transaction, which the gate has to wait for.
const maxImport = 200

// Export returns a page of the records of a project, or of all for "", in the order of their ids.
func (b *Board) Export(project, after string) (page backlog.Export, _ error) {
	const size = 100
	page.Records = []*backlog.Record{}
	err := b.Store.View(func(r store.Reader) error {
		tasks, err := r.TasksAfter(project, after, size)
		for _, t := range tasks {
			events, eventsErr := r.TaskEvents(backlog.EventQuery{Task: t.ID, Limit: math.MaxInt32})
			runs, runsErr := r.Runs(t.ID)
			files, filesErr := r.TaskFiles(t.ID)
			record := &backlog.Record{Task: *t, Runs: runs, Files: files}
			for _, e := range events {
				record.Events = append(record.Events, *e)
			}
			page.Records, err = append(page.Records, record), cmp.Or(err, eventsErr, runsErr, filesErr)
		}
		if len(tasks) == size {
			page.Next = tasks[size-1].ID
		}
		return err
	})
	return page, err
}

// An intake is an import under way.
type intake struct {
	*Board
	backlog.Intake
	in     backlog.Import
	by     backlog.Actor
	tx     *store.Tx
	events []backlog.Event // the tasks' old ones
	news   []backlog.Event // of their repairs
}

// Import adds the records that are not known yet. One that is refused does not keep the others out.
func (b *Board) Import(by backlog.Actor, in backlog.Import) (result backlog.Intake, err error) {
	if in.Project, err = b.ProjectOf(in.Project); err != nil {
		return result, err
	} else if max(len(in.Records), len(in.Files)) > maxImport {
		return result, backlog.Refuse(backlog.ErrInvalid, "send up to %d records and files at a time", maxImport)
	}
	in.Records = withoutNil(in.Records)
	files, notes := filesOf(in)
	err = b.Store.UpdateDurably(func(tx *store.Tx) error {
		l, err := b.loadOf(tx.Reader, in.Project)
		in.Paused = in.Paused || l.hasWorker // an import starts no agent
		job := &intake{Board: b, in: in, by: by, tx: tx, Intake: backlog.NewIntake()}
		job.Notes = append(job.Notes, notes...)
		if err == nil {
			err = job.run(files)
		}
		result = job.Intake
		return err
	})
	return result, err
}

func withoutNil[T any](list []*T) []*T {
	return slices.DeleteFunc(list, func(item *T) bool { return item == nil })
}

// filesOf returns an import's files, ready to be kept, and says which ones cannot be.
func filesOf(in backlog.Import) (files []*backlog.File, notes []string) {
	for _, r := range in.Records {
		for _, f := range withoutNil(r.Files) {
			f.Task, in.Files = r.Task.ID, append(in.Files, f)
		}
	}
	for _, f := range withoutNil(in.Files) {
		err := prepareFile(f)
		if !backlog.IsID(f.Task) || !backlog.IsID(f.Run) || strings.ContainsRune(f.Name+string(f.Role), 0) {
			err = errors.New("its task, run or name cannot be used")
		}
		if err != nil {
			notes = append(notes, fmt.Sprintf("%.8s: its file %.200q was left out: %v", f.Task, f.Name, err))
		} else {
			files = append(files, f)
		}
	}
	return files, notes
}

func (job *intake) run(files []*backlog.File) error {
	for _, r := range job.in.Records {
		if err := job.take(r); errors.Is(err, backlog.ErrInvalid) {
			job.Refused[r.Task.ID] = err.Error()
		} else if err != nil {
			return err
		}
	}
	slices.SortStableFunc(job.events, func(x, y backlog.Event) int { return cmp.Compare(x.Seq, y.Seq) })
	for _, e := range slices.Concat(job.events, job.news) {
		if err := job.tx.AddTaskEvent(job.in.Project, e); err != nil {
			return err
		}
	}
	for _, f := range files {
		if err := job.attach(f); err != nil {
			return err
		}
	}
	return nil
}

func (job *intake) note(id, format string, args ...any) {
	job.Notes = append(job.Notes, backlog.Short(id)+": "+fmt.Sprintf(format, args...))
}

// take writes nothing before it knows that the record will do.
func (job *intake) take(r *backlog.Record) error {
	tx, t := job.tx, &r.Task
	if !backlog.IsID(t.ID) {
		return t.Validate()
	}
	switch known, err := tx.Task(t.ID); {
	case err != nil:
		return err
	case known != nil && known.Project != job.in.Project:
		return backlog.Refuse(backlog.ErrInvalid, "it is already a task of the project %s; if that has moved here, run agentboard task move-project", known.Project)
	case known != nil:
		job.Known = append(job.Known, t.ID)
		return nil
	}
	e := job.begin(tx, t, backlog.Actor{})
	notes, err := e.Adopt(job.in.Project, job.in.Trusted)
	if err != nil {
		return err
	}
	for _, note := range notes {
		job.note(t.ID, "%s", note)
	}
	if err := job.untangle(e); err != nil {
		return err
	}
	if job.in.Paused && !t.Status.AtRest() && !t.Paused {
		t.Paused, job.Paused = true, append(job.Paused, t.ID)
	}
	t.Schedule.Unmet, err = unmetOf(tx.Reader, t)
	entry := job.entryOf(t, backlog.Event{By: job.by.Name, Message: "Imported as " + string(t.Status)})
	if err = errors.Join(err, tx.SaveTask(t), tx.SaveNeeds(t), tx.Record(entry), job.takePast(e, r)); err == nil && t.Status == backlog.Done {
		err = job.tellDependants(tx, t.ID, false)
	}
	job.Added = append(job.Added, t.ID)
	return err
}

// untangle drops the dependencies that would close a circle, and leaves it to a person to say which were meant.
func (job *intake) untangle(e *edit) error {
	t, kept := e.Task, []string{}
	if err := refuseCycle(job.tx.Reader, t); !errors.Is(err, backlog.ErrInvalid) {
		return err
	}
	for _, id := range t.DependsOn {
		switch err := refuseCycle(job.tx.Reader, &backlog.Task{ID: t.ID, DependsOn: []string{id}}); {
		case err == nil:
			kept = append(kept, id)
		case !errors.Is(err, backlog.ErrInvalid):
			return err
		default:
			reason := fmt.Sprintf("it no longer depends on %s, since %v", backlog.Short(id), err)
			if job.note(t.ID, "%s", reason); t.Status.AtRest() {
				e.Log(backlog.Event{}, "On import: %s", reason)
			} else {
				e.Block("%s", reason)
			}
		}
	}
	t.DependsOn = kept
	return nil
}

func (job *intake) takePast(e *edit, r *backlog.Record) error {
	for _, event := range r.Events {
		event.Task, event.Message, event.Failure = e.Task.ID, mask.Text(event.Message), mask.Text(event.Failure)
		event.Role = backlog.Role(strings.ReplaceAll(string(event.Role), "\x00", "")) // it has a column, which cannot hold that
		job.events = append(job.events, event)
	}
	job.news = append(job.news, e.Events...)
	for _, run := range withoutNil(r.Runs) {
		if !backlog.IsID(run.ID) {
			job.note(e.Task.ID, "its run %.80q was left out, since that cannot be an id", run.ID)
			continue
		}
		other, err := job.tx.Run(run.ID)
		if err == nil && other != nil {
			job.note(e.Task.ID, "its run %s was left out, since another has that id", run.ID)
		} else if err == nil {
			e.Retire(run)
			err = job.tx.SaveRun(run)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// attach keeps a file that its task lacks, so that an import that was cut short can be finished.
func (job *intake) attach(f *backlog.File) error {
	t, err := job.tx.Task(f.Task)
	if err != nil || t == nil || t.Project != job.in.Project {
		return err // the task's refusal has been reported
	}
	files, err := job.tx.TaskFiles(t.ID)
	files = slices.DeleteFunc(files, func(other *backlog.File) bool { return other.Run != f.Run })
	switch {
	case err != nil || slices.ContainsFunc(files, func(other *backlog.File) bool { return other.Kind == f.Kind && other.Name == f.Name }):
		return err
	case len(files) >= maxFilesARun:
		job.note(t.ID, "its file %.200q was left out: a run may keep %d files", f.Name, maxFilesARun)
		return nil
	}
	if f.At = cmp.Or(f.At, t.Created); f.Kind == backlog.Diff && t.Status == backlog.Done {
		f.Data = []byte(mask.Text(string(f.Data)))
	}
	return keep(job.tx, f)
}
