package task

import (
	"errors"
	"slices"
	"strings"

	"agentboard/internal/backlog"
	"agentboard/internal/store"
)

// link spells out a task's new dependencies, and refuses those that it could never meet.
func (b *Board) link(tx *store.Tx, e *edit) error {
	t, ids := e.Task, []string{}
	for _, id := range t.DependsOn {
		if !slices.Contains(e.wasNeeds, id) {
			other, err := find(tx.Reader, id)
			if errors.Is(err, backlog.ErrNotFound) {
				return backlog.Refuse(backlog.ErrInvalid, "it cannot depend on that: %v", err)
			} else if err != nil {
				return err
			} else if id = other.ID; other.Project != t.Project {
				return backlog.Refuse(backlog.ErrInvalid, "the task %s belongs to another project, %s", backlog.Short(id), other.Project)
			}
		}
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	t.DependsOn = ids
	if err := refuseCycle(tx.Reader, t); err != nil {
		return err
	}
	unmet, err := unmetOf(tx.Reader, t)
	e.Meet(unmet, false)
	return errors.Join(err, tx.SaveNeeds(t))
}

// refuseCycle looks for t's dependencies among all that depends on it. A new task has nothing of the kind.
func refuseCycle(r store.Reader, t *backlog.Task) error {
	towards := map[string]string{t.ID: ""} // the next step on the way to t
	for queue := []string{t.ID}; len(queue) > 0; queue = queue[1:] {
		if slices.Contains(t.DependsOn, queue[0]) {
			circle := []string{backlog.Short(t.ID)}
			for id := queue[0]; id != ""; id = towards[id] {
				circle = append(circle, backlog.Short(id))
			}
			return backlog.Refuse(backlog.ErrInvalid, "the dependencies would go in a circle: %.400s", strings.Join(circle, " → "))
		}
		dependants, err := r.Dependants(queue[0])
		if err != nil {
			return err
		}
		for _, id := range dependants {
			if _, seen := towards[id]; !seen {
				towards[id], queue = queue[0], append(queue, id)
			}
		}
	}
	return nil
}

func unmetOf(r store.Reader, t *backlog.Task) (unmet []string, _ error) {
	for _, id := range t.DependsOn {
		if status, err := r.TaskStatus(id); err != nil {
			return nil, err
		} else if status != backlog.Done {
			unmet = append(unmet, id)
		}
	}
	return unmet, nil
}

// tellDependants follows a task's becoming done, or ceasing to be.
func (b *Board) tellDependants(tx *store.Tx, id string, advance bool) error {
	ids, err := tx.Dependants(id)
	if err != nil {
		return err
	}
	for _, id := range ids {
		t, err := tx.Task(id)
		if err != nil {
			return err
		}
		unmet, err := unmetOf(tx.Reader, t)
		if err != nil {
			return err
		}
		e := b.begin(tx, t, backlog.Actor{})
		e.Meet(unmet, advance)
		if err := b.save(tx, e); err != nil {
			return err
		}
	}
	return nil
}
