package worker

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"agentboard/internal/home"
	"agentboard/internal/process"
	"agentboard/internal/worktree"
)

func TestOnlyATasksOwnGroupsAreEnded(t *testing.T) {
	for name, tc := range map[string]struct {
		leaderless, reused, inWorktree, ended bool
	}{
		"its leader lives":                    {ended: true},
		"a stranger has its pid":              {reused: true, inWorktree: true},
		"a stranger had it, and has children": {reused: true, leaderless: true},
		"only a child is left":                {leaderless: true, inWorktree: true, ended: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir, cmd := home.Dir(t.TempDir()), exec.Command("sleep", "120")
			if tc.leaderless {
				cmd = exec.Command("sh", "-c", "sleep 120 &")
			}
			if cmd.Dir, cmd.SysProcAttr = t.TempDir(), (&syscall.SysProcAttr{Setsid: true}); tc.inWorktree {
				cmd.Dir = filepath.Join(cmd.Dir, worktree.FolderName, "t1")
			}
			if tc.leaderless && process.Folder(os.Getpid()) == "" {
				t.Skip("this system does not say where a process works")
			}
			if err := errors.Join(os.MkdirAll(cmd.Dir, 0o700), os.Mkdir(dir.TaskLocks(), 0o700), cmd.Start()); err != nil {
				t.Fatal(err)
			}
			group := cmd.Process.Pid
			t.Cleanup(func() {
				for _, pid := range process.Members(group) {
					_ = syscall.Kill(pid, syscall.SIGKILL)
				}
				_ = cmd.Wait()
			})
			leader, err := process.Find(group)
			if tc.reused {
				leader.Started += "0"
			}
			if tc.leaderless {
				err = cmd.Wait()
			}
			list := fmt.Sprintf("not a member\n%d %[1]d %s\n", group, leader.Started)
			if err := errors.Join(err, os.WriteFile(dir.TaskLocks()+"/t1", []byte(list), 0o600)); err != nil {
				t.Fatal(err)
			}
			c, err := takeCustody(t.Context(), dir, "t1", t.Logf)
			if err != nil {
				t.Fatal(err)
			}
			c.release()
			if ended := len(process.Members(group)) == 0; ended != tc.ended {
				t.Errorf("ended: %v", ended)
			}
		})
	}
}

func TestLongTranscriptKeepsItsStartAndItsEnd(t *testing.T) {
	var long transcript
	line := strings.Repeat("x", 999) + "\n"
	_, _ = fmt.Fprint(&long, "first\nhalf a secr")
	if got := string(long.take(false)); got != "first\n" || long.take(false) != nil {
		t.Errorf("it has sent %q, or sends it again", got)
	}
	for range 10_000 {
		_, _ = fmt.Fprint(&long, line)
	}
	_, _ = fmt.Fprint(&long, "last")
	text := string(long.take(true))
	if len(text) > transcriptHead+transcriptTail+len(gap) || !strings.HasPrefix(text, "first\n") || !strings.HasSuffix(text, "last") || !strings.Contains(text, line+gap+line) {
		t.Errorf("got %d bytes: %.20q … %q", len(text), text, text[len(text)-20:])
	}
}
