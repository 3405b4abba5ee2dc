package worker_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"agentboard/internal/backlog"
	"agentboard/internal/rig"
)

// command returns an operator's command, whose output goes to $HOME/output.
func (b *bench) command(args ...string) *exec.Cmd {
	output, err := os.Create(b.UserHome + "/output")
	b.Must(err)
	cmd := b.Command(args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(cmd.Env, "AGENT_BOARD_OP_TOKEN="+rig.Token), output, output
	b.t.Cleanup(func() {
		if _ = output.Close(); cmd.Process != nil {
			kill(cmd)
		}
	})
	return cmd
}

// tools returns a folder with only some programs, so that no agent that is installed can be started.
func (b *bench) tools(names ...string) string {
	folder := b.t.TempDir()
	for _, name := range names {
		b.Must(os.Symlink(rig.Need(b.t, name), folder+"/"+name))
	}
	return folder
}

func (b *bench) output() string { return b.read(b.UserHome + "/output") }

func (b *bench) fails(status int, want string, args ...string) {
	b.t.Helper()
	cmd := b.command(args...)
	_ = cmd.Run() // its status is looked at
	equal(b.t, "the status of "+strings.Join(args, " "), cmd.ProcessState.ExitCode(), status)
	contains(b.t, "its output", b.output(), want)
}

func TestTaskRunAndTick(t *testing.T) {
	b := newBench(t, manualLand)
	contains(t, "an empty backlog", b.Run("task", "run"), "There is nothing to do")
	id := b.reviewed("touch new.txt")
	contains(t, "work that waits", b.Run("task", "run"), "agentboard task land "+id[:8])
	equal(t, "an idle tick", b.Run("task", "tick", "--json"), `{"idle":true}`+"\n")

	b.Run("task", "land", id)
	var tick struct{ Card backlog.Card }
	b.Must(json.Unmarshal([]byte(b.Run("task", "tick", "--json")), &tick))
	equal(t, "after a tick", tick.Card.Status, backlog.Done)
	contains(t, "the progress", b.Run("task", "run", id[:8]), "Its worktree was put away")

	b.fails(1, "there is no task", "task", "run", "nothing")
	b.fails(2, "--slots takes", "worker", "--slots", "0")
	b.fails(2, "belongs to another project", "task", "run", id, "--project", b.UserHome)
}

func TestRealTaskIsNeverPlayedByAScript(t *testing.T) {
	b := newBench(t, autoLand)
	b.Env = append(b.Env, "PATH="+b.tools())
	id := b.AddTask("Do it", backlog.Patch{})
	b.fails(1, "claude", "task", "run")
	equal(t, "simulated", b.expect(id, backlog.Blocked).Schedule.Simulated, false)
}

func TestWorkerDrainsAtOneSignalAndStopsAtTwo(t *testing.T) {
	b := newBench(t, autoLand)
	id := b.add("true", waits)
	b.work(1)
	cmd := b.command("worker", "--name", "laptop")
	b.Must(cmd.Start())
	pid := b.awaitPid()
	b.Must(cmd.Process.Signal(os.Interrupt))
	b.Until("it to say what it does", func() bool { return strings.Contains(b.output(), "Ctrl-C again") })
	equal(t, "the check runs", runs(pid), true)
	b.Must(cmd.Process.Signal(os.Interrupt))
	b.Must(cmd.Wait())
	equal(t, "the check runs", runs(pid), false)
	equal(t, "rounds of rework", b.expect(id, backlog.Review, "Started on laptop-").Rework, 0)
	contains(t, "the progress", b.output(), "its worker was shut down")
}

func TestWorkerStartsTheBrokerAgain(t *testing.T) {
	b := newBench(t, autoLand)
	b.add("true", waits)
	b.work(1)
	b.Env = append(b.Env, "PATH="+b.tools("bash", "git", "sleep", "touch"))
	b.Must(b.command("worker").Start())
	b.awaitPid()
	b.Kill()
	b.Write(b.UserHome+"/go", "")
	b.Until("the worker to carry on", func() bool { return strings.Contains(b.output(), "the broker is back") })
	equal(t, "started on demand", b.Broker().OnDemand, true)
}

func TestWorktreeCommands(t *testing.T) {
	b := newBench(t, manualLand)
	landed, squashed, dropped, open := b.reviewed("touch a"), b.reviewed("touch b"), b.reviewed("touch c"), b.reviewed("echo committed > d")
	b.ActOn(squashed, backlog.Action{Name: "move", To: "done"})
	b.ActOn(dropped, backlog.Action{Name: "cancel"})
	b.land(landed)
	b.Git("merge", "--quiet", "--squash", "agentboard/"+squashed)
	b.Git("commit", "--quiet", "--message=Squashed")

	var list []struct {
		State  string
		Merged bool
	}
	b.Must(json.Unmarshal([]byte(b.Run("worktree", "list", "--json")), &list))
	equal(t, "the list", fmt.Sprint(list), "[{detached true} {detached true} {detached false} {active false}]")

	tree := string(b.Task(open).Card.Worktree)
	b.Write(tree+"/untracked", "loose\n")
	diff := b.Run("worktree", "diff", open)
	contains(t, "the diff", diff, "+committed")
	contains(t, "the diff", diff, "+loose")
	contains(t, "its size", b.Run("worktree", "diff", open, "--stat"), "2 files changed")
	equal(t, "the worktree afterwards", b.Git("-C", tree, "status", "--porcelain"), "?? untracked")

	left := func() int {
		return len(strings.Fields(b.Git("for-each-ref", "--format=%(refname)", "refs/heads/agentboard")))
	}
	b.Run("worktree", "prune", "--dry-run")
	equal(t, "branches after a dry run", left(), 4)
	contains(t, "pruning", b.Run("worktree", "prune", "--retention-days", "0"), "kept: its work is not merged")
	contains(t, "pruning new work", b.Run("worktree", "prune", "--unmerged"), "less than 7 days old")
	equal(t, "branches", left(), 2)
	contains(t, "pruning when asked", b.Run("worktree", "prune", "--unmerged", "--retention-days", "0"), "to undo that: git branch agentboard/"+dropped)
	equal(t, "branches", left(), 1)
	b.fails(1, "has no branch", "worktree", "diff", squashed)
}
