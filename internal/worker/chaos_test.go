package worker_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/rig"
)

var seed = flag.Uint64("seed", 1, "of the tasks and the kills in TestChaos")

func TestChaos(t *testing.T) {
	const tasks, workers = 200, 8
	b := newBench(t, autoLand+`, "wip": 8, "lease_seconds": 1, "retries": {"lease_expiry": 1000}`)
	random := rand.New(rand.NewPCG(*seed, 0))
	b.Write("shared.txt", "the user's unfinished work\n")
	var ids []string
	for i := range tasks {
		script, p := fmt.Sprintf("echo %d > task-%[1]d", i), backlog.Patch{}
		if i > 0 && random.IntN(4) == 0 {
			parent := random.IntN(i)
			script, p.DependsOn = fmt.Sprintf("test -e task-%d; %s", parent, script), &[]string{ids[parent]}
		}
		if p.Goal = &script; random.IntN(4) == 0 {
			p.Checks = &[]string{fmt.Sprintf("test -e task-%d && touch litter", i)}
		}
		ids = append(ids, b.AddTask(fmt.Sprint("Task ", i), p))
	}
	crew := make([]*exec.Cmd, workers)
	for i := range crew {
		crew[i] = b.spawn()
	}

	// The kills follow the progress and not the clock, so a slow machine sees as many.
	var workerKills, brokerKills int
	for done := 0; done < tasks-workers; {
		done += 1 + random.IntN(4)
		b.awaitDone(done)
		time.Sleep(time.Duration(random.IntN(20)) * time.Millisecond)
		if victim := random.IntN(workers + 2); victim < workers {
			kill(crew[victim])
			crew[victim], workerKills = b.spawn(), workerKills+1
		} else {
			b.Kill()
			b.Serve()
			brokerKills++
		}
	}
	b.awaitDone(tasks)
	b.work()
	for _, cmd := range crew {
		kill(cmd)
	}

	cut := map[backlog.Role]int{}
	history := strings.Fields(b.Git("rev-list", "main"))
	for i, id := range ids {
		d := b.Task(id)
		story := strings.Join(d.Card.History, "\n")
		landings := 0
		for n, run := range d.Runs {
			if run.Failure != nil {
				cut[run.Role]++
			} else if run.Role == backlog.Lander {
				landings++
			}
			if run.Failure != nil && run.Failure.Category != backlog.LeaseExpiry || n > 0 && run.Started.Before(*d.Runs[n-1].Ended) {
				t.Errorf("task %d has a run that failed by itself, or began before the last had ended:\n%s", i, story)
			}
		}
		if landings != 1 || strings.Count(story, "Status changed to done") != 1 || !slices.Contains(history, string(d.Card.Landed)) || d.Card.Worktree != "" {
			t.Errorf("task %d has not landed once and been put away:\n%s", i, story)
		}
		equal(t, "a task's file", b.read(fmt.Sprint("task-", i)), fmt.Sprintln(i))
	}
	equal(t, "commits that change a file", len(strings.Fields(b.Git("rev-list", "--first-parent", "main", "--", "task-*"))), tasks)
	equal(t, "files", len(strings.Fields(b.files("main"))), tasks+2)
	equal(t, "the user's checkout", b.Git("status", "--porcelain")+": "+b.read("shared.txt"), " M shared.txt: the user's unfinished work\n")
	equal(t, "worktrees", strings.Count(b.Git("worktree", "list"), "\n"), 0)
	b.Git("fsck", "--no-dangling")
	b.Run("audit", "verify")
	if t.Logf("%d workers and %d brokers were killed, which cut short these runs: %v", workerKills, brokerKills, cut); len(cut) == 0 || brokerKills == 0 {
		t.Error("the kills have hit nothing")
	}
}

// awaitDone fails if the backlog stands still.
func (b *bench) awaitDone(n int) {
	b.t.Helper()
	var board backlog.Board
	for last, since := 0, time.Now(); board.Counts[backlog.Done] < n; time.Sleep(25 * time.Millisecond) {
		if b.Get("/api/tasks?status=blocked", &board); len(board.Tasks) > 0 {
			b.t.Fatalf("a task is blocked:\n%s", strings.Join(board.Tasks[0].History, "\n"))
		} else if done := board.Counts[backlog.Done]; done > last {
			last, since = done, time.Now()
		} else if time.Since(since) > rig.Patience {
			b.t.Fatalf("the backlog is stuck at %v", board.Counts)
		}
	}
}
