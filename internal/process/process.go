// Package process looks at the other processes of this machine.
package process

import (
	"bytes"
	"context"
	"errors"
	"iter"
	"net"
	"syscall"
	"time"

	"agentboard/internal/sleep"
)

// Info describes a running process.
type Info struct {
	Pid, Parent int
	Name        string // of its program, as far as the kernel keeps it
	Terminal    bool   // it has a controlling terminal
	Group       int
	Started     string // tells it from any other that has had or will have its pid
	Ended       bool   // it only waits for its parent to notice
}

// A Peer is the process at the other end of a unix socket.
type Peer struct{ Pid, UID int }

// PeerOf asks the kernel who is at the other end of conn.
func PeerOf(conn *net.UnixConn) (Peer, error) {
	raw, err := conn.SyscallConn()
	if err != nil {
		return Peer{}, err
	}
	var peer Peer
	controlErr := raw.Control(func(fd uintptr) { peer, err = peerOf(int(fd)) })
	return peer, errors.Join(controlErr, err)
}

// StartedWith reports whether a process was started with a variable set.
func StartedWith(pid int, variable string) bool {
	return bytes.Contains(append([]byte{0}, environment(pid)...), []byte("\x00"+variable+"="))
}

// pollPause is how often a process is looked for where the kernel cannot say when it ends.
const pollPause = 2 * time.Second

// Await returns when a process has ended, or else ctx's error.
func Await(ctx context.Context, pid int) error {
	if awaitExit(ctx, pid) {
		return ctx.Err()
	}
	for Exists(pid) {
		if !sleep.For(ctx, pollPause) {
			return ctx.Err()
		}
	}
	return nil
}

// Exists reports whether there is such a process.
func Exists(pid int) bool { return pid > 0 && !errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) }

// Ancestors yields a process's parent, then that one's, as far as they can be found.
func Ancestors(pid int) iter.Seq[int] {
	return func(yield func(int) bool) {
		p, err := Find(pid)
		for err == nil && p.Parent > 0 && yield(p.Parent) {
			p, err = Find(p.Parent)
		}
	}
}
