package demo

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"time"

	"agentboard/internal/apiclient"
	"agentboard/internal/backlog"
	"agentboard/internal/worker"
)

// notes returns the project that has tasks.
func (s Stage) notes() string { return filepath.Join(s.root, "projects", "notes") }

// env keeps the user's git settings, hooks and keys out of the demo.
func (s Stage) env() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.root, "TMPDIR=" + s.root, "GIT_CONFIG_NOSYSTEM=1"}
}

// Work fills a repository's backlog, and has a real worker with scripted agents work it off until ctx ends.
func (s Stage) Work(ctx context.Context, operator *apiclient.Client, pace time.Duration) error {
	if err := s.createRepository(ctx); err != nil {
		return err
	}
	var landing sync.WaitGroup
	defer landing.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	tasks, p := apiclient.Tasks{Client: operator, Project: s.notes()}, player{s, pace, map[string]chore{}}
	var ids []string
	for _, c := range chores {
		var needs []string
		for _, i := range c.needs {
			needs = append(needs, ids[i])
		}
		card, err := tasks.Add(ctx, backlog.Patch{
			Title: &c.title, Goal: &c.goal, Priority: new(cmp.Or(c.priority, backlog.Medium)), Checks: &c.checks, DependsOn: &needs, Paused: &c.paused,
		})
		if err != nil {
			return fmt.Errorf("add a task: %w", err)
		}
		if ids, p.chores[card.ID] = append(ids, card.ID), c; c.landed {
			landing.Go(func() { landWhenReady(ctx, tasks, card.ID) })
		}
	}
	_, err := worker.Run(ctx, worker.Options{Client: operator, Player: p, Project: s.notes(), Name: "simulated", Slots: 3, Home: s.Home, Env: s.env()})
	return err
}

func (s Stage) createRepository(ctx context.Context) error {
	for _, file := range repository {
		if err := appendTo(filepath.Join(s.notes(), file.path), file.content); err != nil {
			return err
		}
	}
	for _, args := range [][]string{
		{"init", "--quiet", "--initial-branch=main"}, {"config", "user.name", "agentboard demo"}, {"config", "user.email", "demo@example.com"},
		{"add", "--all"}, {"commit", "--quiet", "--message=Keep notes"},
	} {
		git := exec.CommandContext(ctx, "git", args...)
		git.Dir, git.Env = s.notes(), s.env()
		if output, err := git.CombinedOutput(); err != nil {
			return fmt.Errorf("git %s: %w %s", args[0], err, output)
		}
	}
	return nil
}

func landWhenReady(ctx context.Context, tasks apiclient.Tasks, id string) {
	for asker := (actor{ctx: ctx}); ctx.Err() == nil; asker.wait(250 * time.Millisecond) {
		if d, _ := tasks.Show(ctx, id); d.Card.Status == backlog.Landing {
			_, _ = tasks.Act(ctx, id, backlog.Action{Name: "land"}) // or else it is left to the visitor
			return
		}
	}
}
