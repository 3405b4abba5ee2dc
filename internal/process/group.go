package process

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"syscall"
	"time"
)

const (
	// grace is how long a group has to end by itself, once it has been asked to.
	grace = 2 * time.Second
	// pipeLimit is how long a process that has left its group may hold the group's output open.
	pipeLimit = grace + time.Second
)

// A Group is a command and all that it starts.
type Group struct {
	ID int // the command's pid

	cmd    *exec.Cmd
	finish context.CancelFunc
	gone   chan struct{}
}

// StartGroup starts a command in a process group of its own, with no terminal. The whole group is
// ended, with SIGTERM and then SIGKILL, when ctx ends and when the command exits.
// The caller must call [Group.Wait], and not the command's own.
func StartGroup(ctx context.Context, cmd *exec.Cmd) (*Group, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	cmd.SysProcAttr, cmd.WaitDelay = groupAttributes(), cmp.Or(cmd.WaitDelay, pipeLimit)
	if cmd.Cancel != nil { // that of exec.CommandContext would leave no grace
		cmd.Cancel = func() error { return nil }
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	ctx, finish := context.WithCancel(ctx)
	g := &Group{ID: cmd.Process.Pid, cmd: cmd, finish: finish, gone: make(chan struct{})}
	go func() {
		defer close(g.gone)
		_ = Await(ctx, g.ID)
		EndGroup(g.ID)
	}()
	return g, nil
}

// Wait returns how the command ended, once nothing of its group is left.
func (g *Group) Wait() error {
	err := g.cmd.Wait()
	g.finish()
	<-g.gone
	if errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	return err
}

// RunGroup starts a group and waits for it. If spawned is set, it is told the group's id.
func RunGroup(ctx context.Context, cmd *exec.Cmd, spawned func(group int)) error {
	g, err := StartGroup(ctx, cmd)
	if err != nil {
		return err
	}
	if spawned != nil {
		spawned(g.ID)
	}
	return g.Wait()
}

// EndGroup ends a process group, and reports whether it is gone.
func EndGroup(id int) bool {
	if id <= 1 { // these mean our own group, and everything
		return false
	}
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGKILL} {
		if syscall.Kill(-id, signal) != nil {
			return true
		}
		for pause, start := time.Millisecond, time.Now(); time.Since(start) < grace; pause = min(2*pause, grace/20) {
			if time.Sleep(pause); syscall.Kill(-id, 0) != nil || len(Members(id)) == 0 {
				return true
			}
		}
	}
	return false
}
