package task

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/project"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// ProjectOf returns the project that a folder's tasks belong to. It is the same in every worktree.
// A team's server also takes the name of a shared project, or its repository's address.
func (b *Board) ProjectOf(dir string) (string, error) {
	if shared, ok := backlog.ParseShared(dir); ok && b.Team {
		return shared, nil
	} else if !filepath.IsAbs(dir) && b.Team {
		return "", backlog.Refuse(backlog.ErrInvalid, "project must be the address of a git repository, or the absolute path of a folder on this server")
	} else if !filepath.IsAbs(dir) {
		return "", backlog.Refuse(backlog.ErrInvalid, "project must be the absolute path of a folder")
	}
	if b.isGone(dir) { // or else a repository around it would be taken for it
		if known, err := b.Store.Read().TaskProjects(); err != nil || slices.Contains(known, dir) {
			return dir, err
		}
	}
	return b.Book.Project(dir).Main, nil
}

func (b *Board) isGone(dir string) bool {
	if b.Book.IsElsewhere(dir) {
		return false
	}
	_, err := os.Stat(dir)
	return errors.Is(err, fs.ErrNotExist)
}

// presenceLife is how long a silent worker is shown. One that waits for work is heard from more often.
const presenceLife = 3 * longestWait

// A load is how busy a project is at one moment.
type load struct {
	settings.Tasks
	runs   []*backlog.Run
	inWork int
	// Without worktrees, admitted are the tasks whose work is in the folder, and then what they wait for; nil if it is free.
	admitted  []string
	isGone    bool
	isGit     bool
	halted    bool
	hasWorker bool
}

func (b *Board) loadOf(r store.Reader, dir string) (l load, err error) {
	l = load{Tasks: b.settingsOf(dir), isGit: b.Book.IsElsewhere(dir) || project.Find(dir).IsCheckout(), halted: b.Gate.EffectsOff(), isGone: b.isGone(dir)}
	if backlog.IsShared(dir) { // its work reaches another machine only on a branch
		l.Worktrees = settings.WorktreesRequired
	} else if !l.isGit || l.Worktrees == settings.WorktreesOff {
		l.WIP = 1 // two tasks in one folder would be checked and reviewed as one
		if l.admitted, err = admittedTo(r, dir); err != nil {
			return l, err
		}
	}
	for _, status := range []backlog.Status{backlog.Doing, backlog.Review, backlog.Verify} {
		count, err := r.CountInWork(dir, status)
		if err != nil {
			return l, err
		}
		l.inWork += count
	}
	workers, err := r.Workers(store.Now().Add(-presenceLife))
	if err != nil {
		return l, err
	}
	l.hasWorker = slices.ContainsFunc(workers, func(w *store.Worker) bool { return w.Serves(dir) })
	l.runs, err = r.OpenRuns(dir)
	return l, err
}

func admittedTo(r store.Reader, dir string) (ids []string, _ error) {
	queue, err := r.FolderHolders(dir)
	for _, t := range queue {
		ids = append(ids, t.ID)
	}
	for ; len(queue) > 0 && err == nil; queue = queue[1:] {
		for _, id := range queue[0].Schedule.Unmet {
			if slices.Contains(ids, id) {
				continue
			}
			t, readErr := r.Task(id)
			if err = errors.Join(err, readErr); t != nil {
				ids, queue = append(ids, id), append(queue, t)
			}
		}
	}
	return ids, err
}

// A wait is why nothing happens to a task: a word for programs, and a sentence for people.
type wait struct{ cause, why string }

// bar says why no run in a role can start, if none can.
func (l load) bar(role backlog.Role) wait {
	switch {
	case l.halted:
		return wait{"halt", "all side effects are switched off"}
	case l.isGone:
		return wait{"gone", "the project's folder is gone; if it has moved, run agentboard task move-project there"}
	case l.Worktrees == settings.WorktreesRequired && !l.isGit:
		return wait{"repository", "tasks.worktrees is required, and the project is not a git repository"}
	case l.MaxRuns > 0 && len(l.runs) >= l.MaxRuns:
		return wait{"max_runs", fmt.Sprintf("the project has its %d runs under way (tasks.max_runs)", l.MaxRuns)}
	case role == backlog.Worker && l.inWork >= l.WIP && (!l.isGit || l.Worktrees == settings.WorktreesOff):
		return wait{"folder", "another task is in progress, and without worktrees only one can be"}
	case role == backlog.Worker && l.inWork >= l.WIP:
		return wait{"wip", fmt.Sprintf("%d tasks are in progress, and tasks.wip allows %d", l.inWork, l.WIP)}
	case role == backlog.Lander && slices.ContainsFunc(l.runs, func(r *backlog.Run) bool { return r.Role == backlog.Lander }):
		return wait{"other_landing", "another task is being landed"}
	}
	return wait{}
}

func (l load) bars(role backlog.Role) bool { return l.bar(role) != wait{} }

func (l load) card(r store.Reader, t *backlog.Task) (backlog.Card, error) {
	card := backlog.Card{Task: *t}
	if t.Schedule.Run == "" {
		card.Next = t.Next(l.Tasks)
	}
	w, err := l.waiting(r, t)
	card.Waiting, card.Cause = backlog.Optional(w.why), w.cause
	return card, err
}

// waiting says why nothing happens to a task, unless something does or it is closed.
func (l load) waiting(r store.Reader, t *backlog.Task) (wait, error) {
	switch role, s := t.Next(l.Tasks), t.Schedule; {
	case t.Status == backlog.Blocked:
		return wait{"blocked", "it is blocked: " + string(t.BlockedReason)}, nil
	case t.Status.AtRest():
		return wait{}, nil
	case s.Run != "":
		return waitingInRun(r, s.Run)
	case t.Paused:
		return wait{"paused", "it is paused"}, nil
	case len(s.Unmet) > 0:
		why, err := waitingOn(r, s.Unmet)
		return wait{"dependencies", why}, err
	case role == "":
		return wait{"landing", "a person has yet to land it"}, nil
	case time.Now().Before(s.NotBefore):
		return wait{"retry", "it failed, and is tried again from " + s.NotBefore.Local().Format(time.TimeOnly)}, nil
	case l.bars(role):
		return l.bar(role), nil
	case role == backlog.Worker && l.admitted != nil && !slices.Contains(l.admitted, t.ID):
		return waitingForFolder(r, l.admitted[0])
	case !l.hasWorker:
		return wait{"worker", "no worker is running; start agentboard worker, or agentboard task run"}, nil
	}
	return wait{"turn", "every worker is busy"}, nil
}

func waitingForFolder(r store.Reader, holder string) (wait, error) {
	why := "the task %s is in progress, and without worktrees only one can be"
	status, err := r.TaskStatus(holder)
	if status == backlog.Blocked {
		why = "the task %s is blocked with its work in the project's folder; let it go on, or undo its changes and cancel it"
	}
	return wait{"folder", fmt.Sprintf(why, backlog.Short(holder))}, err
}

func waitingInRun(r store.Reader, id string) (wait, error) {
	run, err := r.Run(id)
	if err != nil {
		return wait{}, err
	} else if run.Stop != "" {
		return wait{"stop", "its last run is being stopped"}, nil
	}
	w, err := waitsOf(r, id, store.Now())
	switch {
	case w.asking:
		return wait{"request", "a request of its " + string(run.Role) + " waits for a person"}, err
	case w.held:
		return wait{"held", "its agent is paused, queued or out of budget"}, err
	}
	return wait{}, err
}

func waitingOn(r store.Reader, ids []string) (string, error) {
	const shown = 3
	var parts []string
	for _, id := range ids[:min(len(ids), shown)] {
		status, err := r.TaskStatus(id)
		if err != nil {
			return "", err
		} else if status == "" {
			status = "missing"
		}
		parts = append(parts, fmt.Sprintf("%s (%s)", backlog.Short(id), status))
	}
	if len(ids) > shown {
		parts = append(parts, fmt.Sprintf("%d more", len(ids)-shown))
	}
	return "it depends on " + strings.Join(parts, ", "), nil
}
