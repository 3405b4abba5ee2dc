// Package task keeps the backlog in the store, and is its scheduler: the only
// writer of what a run leads to.
//
// The rules are in package backlog. Here each change of a task, its events, its
// audit entries and its effect on its dependants are one transaction. Workers
// come for work with [Board.Claim], keep it with [Board.Beat] and report with
// [Board.Submit]. The broker itself starts no agent and never runs git.
package task

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"

	"agentboard/internal/audit"
	"agentboard/internal/backlog"
	"agentboard/internal/bus"
	"agentboard/internal/call"
	"agentboard/internal/mask"
	"agentboard/internal/rulebook"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// A Gate is what the board needs of the gate.
type Gate interface {
	EffectsOff() bool
	OperatorEntry(event audit.Event, operator, summary string) audit.Entry
	// EndRun withdraws what a run still asks, and finishes its agents.
	EndRun(*store.Tx, *backlog.Run) error
}

// A Board is the tasks of every project. It is safe for concurrent use.
type Board struct {
	Store *store.Store
	Bus   *bus.Bus
	Book  *rulebook.Book
	Gate  Gate
	Log   *slog.Logger
	Team  bool // it is a team's server, and so may have shared projects
}

// settingsOf returns the user's settings, with a trusted project's laid over them.
func (b *Board) settingsOf(project string) settings.Tasks {
	return b.Book.For(call.Call{Project: project}).Settings.Tasks
}

// An edit is a change, with what it started from.
type edit struct {
	backlog.Change
	wasStatus backlog.Status
	wasNeeds  []string
}

func (b *Board) begin(tx *store.Tx, t *backlog.Task, by backlog.Actor) *edit {
	return &edit{backlog.Change{Task: t, Settings: b.settingsOf(t.Project), Now: tx.Now.Time().UTC(), By: by}, t.Status, t.DependsOn}
}

// save stores a change and all that follows from it.
func (b *Board) save(tx *store.Tx, e *edit) error {
	t := e.Task
	if !slices.Equal(e.wasNeeds, t.DependsOn) {
		if err := b.link(tx, e); err != nil {
			return err
		}
	}
	if e.Withdraws && t.Schedule.Run != "" {
		if err := withdraw(tx, t.Schedule.Run); err != nil {
			return err
		}
	}
	if e.wasStatus != t.Status && !e.By.Operator && (t.Status == backlog.Blocked || t.Status == backlog.Landing && !e.Settings.AutoLand) {
		tx.Announce(settings.EventTask, t.ID)
	}
	err := tx.SaveTask(t)
	for _, event := range e.Events {
		err = errors.Join(err, tx.AddTaskEvent(t.Project, event), tx.Record(b.entryOf(t, event)))
	}
	if err != nil || (e.wasStatus == backlog.Done) == (t.Status == backlog.Done) {
		return err
	}
	return errors.Join(b.tellDependants(tx, t.ID, true), maskDiffs(tx, t.ID))
}

func (b *Board) entryOf(t *backlog.Task, event backlog.Event) audit.Entry {
	summary := fmt.Sprintf("task %s: %s", backlog.Short(t.ID), mask.Clip(event.Message, summaryWidth))
	entry := b.Gate.OperatorEntry(audit.Task, event.By, summary)
	entry.Project, entry.Rule, entry.Detail, entry.Sid, entry.Role = t.Project, event.Type, t.ID, event.Run, string(event.Role)
	return entry
}

const summaryWidth = 300

func withdraw(tx *store.Tx, id string) error {
	run, err := tx.Run(id)
	switch {
	case err != nil || run.Role == backlog.Tidier:
		return err
	case run.Committed:
		return backlog.Refuse(backlog.ErrConflict, "the task is being landed at this moment; try again shortly")
	}
	run.Stop = backlog.StopWithdrawn
	return saveRun(tx, run)
}

// find returns the task whose id is, or starts with, a text.
func find(r store.Reader, id string) (*backlog.Task, error) {
	const shown = 6
	ids, err := r.TaskIDs(id, shown)
	switch {
	case err != nil:
		return nil, err
	case len(ids) == 0 || id == "":
		return nil, backlog.Refuse(backlog.ErrNotFound, "there is no task %.80q; agentboard task list names them", id)
	case len(ids) > 1 && ids[0] != id:
		return nil, backlog.Refuse(backlog.ErrInvalid, "%.80q starts several ids, among them %s; give more of it", id, strings.Join(ids, ", "))
	}
	return r.Task(ids[0])
}

// Add creates a task in the project of a folder.
func (b *Board) Add(by backlog.Actor, dir string, p backlog.Patch) (backlog.Card, error) {
	project, err := b.ProjectOf(dir)
	if err != nil {
		return backlog.Card{}, err
	}
	return b.alter(by, func(*store.Tx) (*backlog.Task, error) { return &backlog.Task{Project: project}, nil },
		func(e *edit) error { return e.Create(project, p) })
}

// Edit changes a task.
func (b *Board) Edit(by backlog.Actor, id string, p backlog.Patch) (backlog.Card, error) {
	return b.alter(by, byID(id), func(e *edit) error { return e.Edit(p) })
}

// Act does something to a task.
func (b *Board) Act(by backlog.Actor, id string, a backlog.Action) (backlog.Card, error) {
	return b.alter(by, byID(id), func(e *edit) error { return e.Act(a) })
}

func byID(id string) func(*store.Tx) (*backlog.Task, error) {
	return func(tx *store.Tx) (*backlog.Task, error) { return find(tx.Reader, id) }
}

func (b *Board) alter(by backlog.Actor, load func(*store.Tx) (*backlog.Task, error), change func(*edit) error) (card backlog.Card, _ error) {
	err := b.Store.UpdateDurably(func(tx *store.Tx) error {
		t, err := load(tx)
		if err != nil {
			return err
		}
		e := b.begin(tx, t, by)
		if err := change(e); err != nil {
			return err
		}
		if err := b.save(tx, e); err != nil {
			return err
		}
		l, err := b.loadOf(tx.Reader, t.Project)
		if err == nil {
			card, err = l.card(tx.Reader, e.Task)
		}
		return err
	})
	return card, err
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
