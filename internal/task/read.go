package task

import (
	"cmp"
	"slices"
	"strings"

	"agentboard/internal/backlog"
	"agentboard/internal/store"
)

// List returns the cards that a query selects.
func (b *Board) List(q backlog.Query) (backlog.Board, error) {
	board := backlog.Board{Tasks: []backlog.Card{}, Counts: map[backlog.Status]int{}}
	err := b.Store.View(func(r store.Reader) error {
		projects, err := r.TaskProjects()
		board.Projects = orEmpty(projects)
		for _, each := range projects {
			if err == nil && (q.Project == "" || q.Project == each) {
				err = b.listProject(r, &board, each, q)
			}
		}
		return err
	})
	slices.SortFunc(board.Tasks, func(a, b backlog.Card) int { return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID)) })
	return board, err
}

func (b *Board) listProject(r store.Reader, board *backlog.Board, project string, q backlog.Query) error {
	l, err := b.loadOf(r, project)
	if err != nil {
		return err
	}
	for _, status := range backlog.Statuses {
		limit := q.Limit
		if q.Status != "" && q.Status != status {
			limit = 0
		}
		tasks, count, err := search(r, project, status, strings.Fields(strings.ToLower(q.Words)), limit)
		if board.Counts[status] += count; err != nil {
			return err
		}
		for _, t := range tasks {
			card, err := l.card(r, t)
			if err != nil {
				return err
			}
			if q.Brief {
				card.Goal, card.Summary, card.Criteria, card.Checks, card.Context = "", "", nil, nil, nil
				card.History, card.Revisions, card.Outputs = nil, nil, nil
				card.Fill()
			}
			board.Tasks = append(board.Tasks, card)
		}
	}
	return nil
}

// search returns the first tasks of a column that have every word, and how many there are.
func search(r store.Reader, project string, status backlog.Status, words []string, limit int) ([]*backlog.Task, int, error) {
	count, err := r.CountTasks(project, status)
	if len(words) == 0 {
		tasks, readErr := r.Tasks(project, status, limit)
		return tasks, count, cmp.Or(err, readErr)
	}
	tasks, readErr := r.Tasks(project, status, count)
	tasks = slices.DeleteFunc(tasks, func(t *backlog.Task) bool {
		text := strings.ToLower(t.Title + "\n" + t.Goal)
		return slices.ContainsFunc(words, func(word string) bool {
			// Many a short word or number is somewhere in a random id.
			const shortestID = 6
			return !strings.Contains(text, word) && (len(word) < shortestID || !strings.HasPrefix(strings.ToLower(t.ID), word))
		})
	})
	return tasks[:min(len(tasks), limit)], len(tasks), cmp.Or(err, readErr)
}

// Show returns all that is known of a task. The id may also be that of one of its runs, or of their agents.
func (b *Board) Show(id string) (d backlog.Detail, _ error) {
	err := b.Store.View(func(r store.Reader) error {
		session, _, _ := strings.Cut(id, "@") // an agent on a joined machine has its name there
		if runID, ok := backlog.RunOf(session); ok {
			if run, err := r.Run(runID); err != nil {
				return err
			} else if run != nil {
				id = run.Task
			}
		}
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
		if project == "" || w.Serves(project) {
			crew.Workers = append(crew.Workers, &w.Presence)
		}
	}
	return crew, cmp.Or(err, claimsErr)
}
