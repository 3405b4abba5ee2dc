package store

import (
	"errors"
	"strings"
	"time"

	"agentboard/internal/backlog"
)

// tasks is for reading; [Tx.SaveTask] also writes the columns to search by.
var tasks = newTable("tasks", 1, func(t *backlog.Task) []column { return []column{{"body", asJSON{t}}} })

// Task returns a task, or nil.
func (r Reader) Task(id string) (*backlog.Task, error) { return tasks.first(r, "WHERE id = ?", id) }

// TaskIDs returns up to n ids that start with a text.
func (r Reader) TaskIDs(start string, n int) ([]string, error) {
	return values[string](r, "SELECT id FROM tasks WHERE id >= ? AND id < ? ORDER BY id LIMIT ?", start, start+"~", n)
}

// TaskStatus returns a task's status, or "".
func (r Reader) TaskStatus(id string) (backlog.Status, error) {
	return scalar[backlog.Status](r, "SELECT status FROM tasks WHERE id = ?", id)
}

// Tasks returns up to n of a project's tasks in a status: the next to be worked on, or the newest at rest.
func (r Reader) Tasks(project string, status backlog.Status, n int) ([]*backlog.Task, error) {
	order := "priority DESC, created"
	if status.AtRest() {
		order = "created DESC"
	}
	return tasks.list(r, "WHERE project = ? AND status = ? ORDER BY "+order+" LIMIT ?", project, status, n)
}

// TasksAfter returns up to n tasks whose ids come after one, in that order: of a project or, for "", of all.
func (r Reader) TasksAfter(project, id string, n int) ([]*backlog.Task, error) {
	return tasks.list(r, "WHERE ? IN ('', project) AND id > ? ORDER BY id LIMIT ?", project, id, n)
}

// CountTasks returns how many of a project's tasks are in a status.
func (r Reader) CountTasks(project string, status backlog.Status) (int, error) {
	return scalar[int](r, "SELECT COUNT(*) FROM tasks WHERE project = ? AND status = ?", project, status)
}

// CountInWork returns how many of a project's tasks in a status have a run, or could have one.
func (r Reader) CountInWork(project string, status backlog.Status) (int, error) {
	return scalar[int](r, `SELECT COUNT(*) FROM tasks WHERE project = ? AND status = ?
		AND (claimable OR id IN (SELECT task FROM task_runs WHERE open))`, project, status)
}

// FolderHolders returns the tasks whose work is under way in a project's own folder.
func (r Reader) FolderHolders(project string) ([]*backlog.Task, error) {
	return tasks.list(r, "WHERE holds_folder AND project = ?", project)
}

// MoveProject gives a project's rows to another. The bodies of its tasks and runs are the caller's to save.
func (tx *Tx) MoveProject(from, to string) (err error) {
	for _, table := range []string{"tasks", "task_runs", "task_events"} {
		err = errors.Join(err, tx.exec("UPDATE "+table+" SET project = ? WHERE project = ?", to, from))
	}
	return err
}

// TaskProjects returns the projects that have tasks. It hops along the index, and so does not read them all.
func (r Reader) TaskProjects() ([]string, error) {
	return values[string](r, `WITH RECURSIVE hops (project) AS (
		SELECT MIN(project) FROM tasks
		UNION ALL SELECT (SELECT MIN(project) FROM tasks WHERE project > hops.project) FROM hops WHERE project IS NOT NULL
	) SELECT project FROM hops WHERE project IS NOT NULL`)
}

// A Pick says which tasks of a column may be claimed.
type Pick struct {
	Project      string
	Status       backlog.Status
	Task         string // if not "", only this one
	OnlyApproved bool
	OnlyPlanning bool     // those that have no criteria,
	Besides      []string // and these
}

// NextTask returns the most urgent task that can be claimed now, or nil.
func (tx *Tx) NextTask(p Pick) (*backlog.Task, error) {
	clauses, args := "WHERE claimable AND project = ? AND status = ? AND not_before <= ?", []any{p.Project, p.Status, tx.Now}
	if p.Task != "" {
		clauses, args = clauses+" AND id = ?", append(args, p.Task)
	}
	if p.OnlyApproved {
		clauses += " AND approved"
	}
	if p.OnlyPlanning && p.Besides == nil { // which the index alone can answer
		clauses += " AND planning"
	} else if p.OnlyPlanning {
		clauses += " AND (planning OR id IN (''" + strings.Repeat(", ?", len(p.Besides)) + "))"
		for _, id := range p.Besides {
			args = append(args, id)
		}
	}
	return tasks.first(tx.Reader, clauses+" ORDER BY priority DESC, created LIMIT 1", args...)
}

// NextRetry returns when the first backoff ends, or 0. Empty arguments select all.
func (tx *Tx) NextRetry(project, task string) (Time, error) {
	return scalar[Time](tx.Reader, `SELECT not_before FROM tasks WHERE claimable AND not_before > 0 AND not_before > ?
		AND ? IN ('', project) AND ? IN ('', id) ORDER BY not_before LIMIT 1`, tx.Now, project, task)
}

// SaveTask stores a task.
func (tx *Tx) SaveTask(t *backlog.Task) error {
	tx.changes.Task(t.ID)
	t.Fill()
	return tx.exec(`INSERT INTO tasks (id, project, created, status, priority, claimable, approved, planning, holds_folder, not_before, body)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET status = excluded.status, priority = excluded.priority,
		claimable = excluded.claimable, approved = excluded.approved, planning = excluded.planning, holds_folder = excluded.holds_folder,
		not_before = excluded.not_before, body = excluded.body`,
		t.ID, t.Project, timeOf(t.Created), t.Status, int(t.Priority), t.Claimable(), t.Schedule.Approved, len(t.Criteria) == 0, t.HoldsFolder(),
		timeOf(t.Schedule.NotBefore), asJSON{t})
}

func timeOf(t time.Time) Time {
	if t.IsZero() {
		return 0
	}
	return Time(t.UnixMicro())
}

// SaveNeeds stores what a task depends on.
func (tx *Tx) SaveNeeds(t *backlog.Task) error {
	err := tx.exec("DELETE FROM task_needs WHERE task = ?", t.ID)
	for _, id := range t.DependsOn {
		err = errors.Join(err, tx.exec("INSERT INTO task_needs (task, needs) VALUES (?, ?) ON CONFLICT DO NOTHING", t.ID, id))
	}
	return err
}

// Dependants returns the ids of the tasks that depend on one.
func (r Reader) Dependants(id string) ([]string, error) {
	return values[string](r, "SELECT task FROM task_needs WHERE needs = ? ORDER BY task", id)
}

var taskEvents = newTable("task_events", 1, func(e *backlog.Event) []column { return []column{{"body", asJSON{e}}, {"seq", &e.Seq}} })

// AddTaskEvent appends to a project's log of tasks.
func (tx *Tx) AddTaskEvent(project string, e backlog.Event) error {
	return tx.exec("INSERT INTO task_events (seq, task, project, role, body) SELECT COALESCE(MAX(seq), 0) + 1, ?, ?, ?, ? FROM task_events",
		e.Task, project, e.Role, asJSON{e})
}

// TaskEvents returns the events that a query selects, oldest first.
func (r Reader) TaskEvents(q backlog.EventQuery) ([]*backlog.Event, error) {
	tests, args := []string{"seq > ?"}, []any{q.After}
	for _, wanted := range [][2]string{{"project", q.Project}, {"task", q.Task}, {"role", string(q.Role)}} {
		if wanted[1] != "" {
			tests, args = append(tests, wanted[0]+" = ?"), append(args, wanted[1])
		}
	}
	if q.Executions {
		tests = append(tests, "role <> ''")
	}
	order := " ORDER BY seq DESC"
	if q.After > 0 {
		order = " ORDER BY seq"
	}
	return taskEvents.list(r, "WHERE seq IN (SELECT seq FROM task_events WHERE "+strings.Join(tests, " AND ")+order+" LIMIT ?) ORDER BY seq", append(args, q.Limit)...)
}
