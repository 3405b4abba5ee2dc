package worker

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
	"time"

	"agentboard/internal/disk"
	"agentboard/internal/home"
	"agentboard/internal/process"
	"agentboard/internal/sleep"
	"agentboard/internal/worktree"
)

// censusPause is how often the members of a run's process groups are written down.
const censusPause = 2 * time.Second

// Custody is the sole right, on this machine, to a task's files and processes. It is a locked file
// that lists those processes, so that its next holder can end what a killed worker has left.
type custody struct {
	lock *disk.Lock
	task string
	stop func()

	mu      sync.Mutex
	members []member
}

// A member is a process that was seen in one of a run's groups. With its start, its pid names no other.
type member struct {
	group, pid int
	started    string
}

// takeCustody waits for a task's lock, and then for the end of every process of its earlier runs.
func takeCustody(ctx context.Context, dir home.Dir, task string, note func(string, ...any)) (*custody, error) {
	waiting := time.AfterFunc(time.Second, func() { note("Waiting for an earlier run of this task to end.") })
	defer waiting.Stop()
	lock, err := disk.TakeLock(ctx, filepath.Join(dir.TaskLocks(), task))
	if err != nil {
		return nil, err
	} else if lock.Lost() { // its last holder has deleted it
		lock.Release()
		return takeCustody(ctx, dir, task, note)
	}
	c := &custody{lock: lock, task: task}
	list, err := io.ReadAll(lock.File())
	for line := range strings.Lines(string(list)) {
		var m member
		if _, err := fmt.Sscanln(line, &m.group, &m.pid, &m.started); err == nil {
			c.members = append(c.members, m)
		}
	}
	ended, endErr := c.endAll()
	if ended > 0 {
		note("Ended what an earlier run of this task had left running.")
	}
	if err != nil || endErr != nil {
		lock.Release()
		return nil, fmt.Errorf("take over from an earlier run: %w", cmp.Or(err, endErr))
	}
	counting, stop := context.WithCancel(context.WithoutCancel(ctx))
	c.stop = stop
	go c.keepCensus(counting)
	return c, nil
}

// release ends what still runs. The list stays if that fails, for the next run to try again.
func (c *custody) release() {
	c.stop()
	if _, err := c.endAll(); err == nil {
		_ = os.Remove(c.lock.File().Name()) // an empty list does no harm
	}
	c.lock.Release()
}

// sweep ends what killed workers have left, also of tasks that will have no other run.
func sweep(ctx context.Context, dir home.Dir) {
	tasks, _ := disk.Files{}.List(dir.TaskLocks())
	var all sync.WaitGroup
	for _, task := range tasks {
		all.Go(func() {
			if c := glanceAt(ctx, dir, task); c != nil {
				c.release()
			}
		})
	}
	all.Wait()
}

// glanceAt takes custody of a task only if nobody has it. A lock that is held belongs to a run that is alive.
func glanceAt(ctx context.Context, dir home.Dir, task string) *custody {
	const glance = 100 * time.Millisecond
	ctx, cancel := context.WithTimeout(ctx, glance)
	defer cancel()
	c, _ := takeCustody(ctx, dir, task, func(string, ...any) {})
	return c
}

// watch takes in a process group that has just been started.
func (c *custody) watch(group int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.add(group, group)
}

// add needs the mutex. The list is not synced, since no process outlives its machine.
func (c *custody) add(group, pid int) {
	p, err := process.Find(pid)
	if m := (member{group, pid, p.Started}); err == nil && p.Group == group && !slices.Contains(c.members, m) {
		c.members = append(c.members, m)
		_, _ = fmt.Fprintln(c.lock.File(), m.group, m.pid, m.started) // the run is worth more than its list
	}
}

// keepCensus notes the members, since a group's leader dies with its worker and then proves nothing.
func (c *custody) keepCensus(ctx context.Context) {
	for pause := censusPause / 16; ; pause = min(2*pause, censusPause) {
		if !sleep.For(ctx, pause) {
			return
		}
		c.mu.Lock()
		c.members = slices.DeleteFunc(c.members, func(m member) bool { return !m.lives() })
		for _, group := range c.groups() {
			for _, pid := range process.Members(group) {
				c.add(group, pid)
			}
		}
		c.mu.Unlock()
	}
}

func (m member) lives() bool {
	p, err := process.Find(m.pid)
	return err == nil && p.Started == m.started && p.Group == m.group
}

// groups needs the mutex.
func (c *custody) groups() (ids []int) {
	for _, m := range c.members {
		if !slices.Contains(ids, m.group) {
			ids = append(ids, m.group)
		}
	}
	return ids
}

// endAll ends each group that is still the task's, and says how many there were.
func (c *custody) endAll() (ended int, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, group := range c.groups() {
		if !c.owns(group) {
			continue
		}
		if ended++; !process.EndGroup(group) {
			err = fmt.Errorf("the process group %d does not end", group)
		}
	}
	c.members = nil
	return ended, err
}

// owns tells a group of the task's from a stranger's that has been given its id since.
// An id is not given out again while its group has a member.
func (c *custody) owns(group int) bool {
	if slices.ContainsFunc(c.members, func(m member) bool { return m.group == group && m.lives() }) {
		return true
	} else if process.Exists(group) || syscall.Kill(-group, 0) != nil {
		return false
	}
	// All that we knew of have gone, but one that came too late for the census gives itself away by where it works.
	return slices.ContainsFunc(process.Members(group), func(pid int) bool {
		p, err := process.Find(pid)
		return err == nil && !p.Terminal && strings.Contains(process.Folder(pid)+"/", "/"+worktree.FolderName+"/"+c.task+"/")
	})
}
