package store

import (
	"cmp"
	"database/sql/driver"
	"fmt"
	"slices"
	"strings"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/cost"
)

var runs = newTable("task_runs", 1, func(r *backlog.Run) []column { return []column{{"body", asJSON{r}}} })

// Run returns a run, or nil.
func (r Reader) Run(id string) (*backlog.Run, error) { return runs.first(r, "WHERE id = ?", id) }

// Runs returns a task's runs, oldest first.
func (r Reader) Runs(task string) ([]*backlog.Run, error) {
	return runs.list(r, "WHERE task = ? ORDER BY started", task)
}

// OpenRuns returns the runs that have not ended, of a project or, for "", of all.
func (r Reader) OpenRuns(project string) ([]*backlog.Run, error) {
	return runs.list(r, "WHERE open AND ? IN ('', project) ORDER BY task", project)
}

// SaveRun stores a run.
func (tx *Tx) SaveRun(r *backlog.Run) error {
	return tx.exec(`INSERT INTO task_runs (id, task, project, started, open, body) VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT (id) DO UPDATE SET open = excluded.open, body = excluded.body`, r.ID, r.Task, r.Project, timeOf(r.Started), r.Ended == nil && r.Guest == nil, asJSON{r})
}

// SaveGuest stores a run of the team's server, which has no task here and no lease. It drops those of long ago.
func (tx *Tx) SaveGuest(r *backlog.Run) error {
	const life = 30 * 24 * time.Hour
	r.Task, r.Started = "", tx.Now.Time().UTC()
	if err := tx.exec("DELETE FROM task_runs WHERE task = '' AND started < ?", tx.Now.Add(-life)); err != nil {
		return err
	}
	return tx.SaveRun(r)
}

// ofRun returns the rows of a run's sessions and their subagents. Anyone can send a run's id, and a token's
// name is added to what it sends. So only the run's own machine counts, or for a run of this one no token.
func ofRun[T any](r Reader, id string, list func(Reader, string, ...any) ([]*T, error), order string, sidOf func(*T) string) ([]*T, error) {
	found, err := list(r, "WHERE sid >= ? AND sid < ?"+order, id, id[:len(id)-1]+"~")
	if len(found) == 0 {
		return nil, err
	}
	run, runErr := r.Run(id)
	owner := ""
	if run != nil && run.Machine != "" {
		owner = "@" + run.Machine
	}
	return slices.DeleteFunc(found, func(row *T) bool {
		session, _, _ := strings.Cut(sidOf(row), "/")
		return len(session) < len(id) || session[len(id):] != owner
	}), cmp.Or(err, runErr)
}

// RunAgents returns the agents of a run.
func (r Reader) RunAgents(run string) ([]*Agent, error) {
	return ofRun(r, run, agents.list, "", func(a *Agent) string { return a.Sid })
}

// RunRequests returns what a run's agents have asked, oldest first.
func (r Reader) RunRequests(run string) ([]*Request, error) {
	return ofRun(r, run, requests.list, " ORDER BY created", func(q *Request) string { return q.Sid })
}

// RunUsage returns what a run's agents have spent.
func (r Reader) RunUsage(run string) (tokens int64, spent cost.Nanos, err error) {
	found, err := ofRun(r, run, usages.list, "", func(u *Usage) string { return u.Sid })
	for _, u := range found {
		tokens, spent = tokens+u.Total, spent.Add(u.Cost)
	}
	return tokens, spent, err
}

// asTime keeps a time in a column of microseconds.
type asTime struct{ field *time.Time }

func (t asTime) Value() (driver.Value, error) { return int64(timeOf(*t.field)), nil }

func (t asTime) Scan(value any) error {
	micros, ok := value.(int64)
	if !ok {
		return fmt.Errorf("a time column holds %T", value)
	}
	*t.field = time.UnixMicro(micros).UTC()
	return nil
}

func fileColumns(f *backlog.File) []column {
	return []column{{"id", &f.ID}, {"task", &f.Task}, {"run", &f.Run}, {"role", &f.Role}, {"kind", &f.Kind}, {"name", &f.Name}, {"size", &f.Size}, {"at", asTime{&f.At}}}
}

var (
	fileNames = newTable("task_files", 6, fileColumns)
	taskFiles = newTable("task_files", 6, func(f *backlog.File) []column { return append(fileColumns(f), column{"data", &f.Data}) })
)

// TaskFiles returns a task's files without their data, oldest first.
func (r Reader) TaskFiles(task string) ([]*backlog.File, error) {
	return fileNames.list(r, "WHERE task = ? ORDER BY at, name", task)
}

// TaskFile returns one of a task's files, or nil.
func (r Reader) TaskFile(task, id string) (*backlog.File, error) {
	return taskFiles.first(r, "WHERE id = ? AND task = ?", id, task)
}

// SaveTaskFile stores a file.
func (tx *Tx) SaveTaskFile(f *backlog.File) error {
	tx.changes.Task(f.Task)
	if f.Size = int64(len(f.Data)); f.Data == nil {
		f.Data = []byte{} // which is not NULL
	}
	return taskFiles.put(tx, f)
}

// DropTaskFile deletes a file.
func (tx *Tx) DropTaskFile(id string) error {
	return tx.exec("DELETE FROM task_files WHERE id = ?", id)
}

// A Worker is a worker process with the hash of its token.
type Worker struct {
	backlog.Presence
	Hash string
}

var workers = newTable("workers", 6, func(w *Worker) []column {
	return []column{
		{"id", &w.ID}, {"hash", &w.Hash}, {"host", &w.Host}, {"pid", &w.Pid}, {"project", &w.Project},
		{"started", asTime{&w.Started}}, {"heartbeat", asTime{&w.Heartbeat}},
	}
})

// Worker returns the holder of a token, or nil.
func (r Reader) Worker(hash string) (*Worker, error) { return workers.first(r, "WHERE hash = ?", hash) }

// Workers returns those that have been heard from since a time.
func (r Reader) Workers(since Time) ([]*Worker, error) {
	return workers.list(r, "WHERE heartbeat >= ? ORDER BY started", since)
}

// AddWorker stores a worker, and drops those that have been silent since a time.
func (tx *Tx) AddWorker(w *Worker, silentSince Time) error {
	tx.changes.Task("")
	if err := tx.exec("DELETE FROM workers WHERE heartbeat < ?", silentSince); err != nil {
		return err
	}
	return workers.add(tx, w)
}

// HearWorker notes that a worker is alive.
func (tx *Tx) HearWorker(id string) error {
	const often = 5 * time.Second // so that a claim that finds nothing seldom writes
	return tx.exec("UPDATE workers SET heartbeat = ? WHERE id = ? AND heartbeat < ?", tx.Now, id, tx.Now.Add(-often))
}

// RemoveWorker revokes a worker's token.
func (tx *Tx) RemoveWorker(id string) error {
	tx.changes.Task("")
	return tx.exec("DELETE FROM workers WHERE id = ?", id)
}
