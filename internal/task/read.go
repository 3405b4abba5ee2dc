package task

import (
	"cmp"
	"slices"

	"agentboard/internal/backlog"
	"agentboard/internal/store"
)

// List returns the tasks of a project, or of all for "". It has every status for "", and up to limit tasks of each.
func (b *Board) List(project string, only backlog.Status, limit int) (backlog.Board, error) {
	board := backlog.Board{Tasks: []backlog.Card{}, Counts: map[backlog.Status]int{}}
	err := b.Store.View(func(r store.Reader) error {
		projects, err := r.TaskProjects()
		board.Projects = orEmpty(projects)
		for _, each := range projects {
			if err == nil && (project == "" || project == each) {
				err = b.listProject(r, &board, each, only, limit)
			}
		}
		return err
	})
	slices.SortFunc(board.Tasks, func(a, b backlog.Card) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return board, err
}

func (b *Board) listProject(r store.Reader, board *backlog.Board, project string, only backlog.Status, limit int) error {
	l, err := b.loadOf(r, project)
	if err != nil {
		return err
	}
	for _, status := range backlog.Statuses {
		count, err := r.CountTasks(project, status)
		if board.Counts[status] += count; err != nil {
			return err
		} else if only != "" && only != status {
			continue
		}
		tasks, err := r.Tasks(project, status, limit)
		if err != nil {
			return err
		}
		for _, t := range tasks {
			card, err := l.card(r, t)
			if err != nil {
				return err
			}
			board.Tasks = append(board.Tasks, card)
		}
	}
	return nil
}

// Show returns all that is known of a task.
func (b *Board) Show(id string) (d backlog.Detail, _ error) {
	err := b.Store.View(func(r store.Reader) error {
		t, err := find(r, id)
		if err != nil {
			return err
		}
		l, err := b.loadOf(r, t.Project)
		card, cardErr := l.card(r, t)
		dependants, dependantsErr := r.Dependants(t.ID)
		runs, runsErr := r.Runs(t.ID)
		files, filesErr := r.TaskFiles(t.ID)
		d = backlog.Detail{Card: card, Dependants: orEmpty(dependants), Runs: orEmpty(runs), Files: orEmpty(files)}
		return cmp.Or(err, cardErr, dependantsErr, runsErr, filesErr)
	})
	return d, err
}

// Events returns the events that a query selects, oldest first.
func (b *Board) Events(q backlog.EventQuery) ([]*backlog.Event, error) {
	if q.Task != "" {
		t, err := find(b.Store.Read(), q.Task)
		if err != nil {
			return nil, err
		}
		q.Task, q.Project = t.ID, ""
	}
	events, err := b.Store.Read().TaskEvents(q)
	return orEmpty(events), err
}

// Crew returns the workers and the claims of a project, or of all for "".
func (b *Board) Crew(project string) (backlog.Crew, error) {
	workers, err := b.Store.Read().Workers(store.Now().Add(-presenceLife))
	claims, claimsErr := b.Store.Read().OpenRuns(project)
	crew := backlog.Crew{Workers: []*backlog.Presence{}, Claims: orEmpty(claims)}
	for _, w := range workers {
		if project == "" || w.Project == "" || w.Project == project {
			crew.Workers = append(crew.Workers, &w.Presence)
		}
	}
	return crew, cmp.Or(err, claimsErr)
}
