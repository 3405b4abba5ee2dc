package host

import (
	"errors"
	"net"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	maxListeners = 1024
	lookEvery    = 2 * time.Second
)

// hangUps notices when waiting hooks go away. A goroutine listens to each of the first so many,
// and knows at once. Any more are looked at now and then, which takes a sixth less memory for each.
type hangUps struct{ listeners atomic.Int32 }

// watch calls gone once either side has closed conn.
func (h *hangUps) watch(conn net.Conn, gone func()) {
	if h.listeners.Load() >= maxListeners {
		lookUntilGone(conn, gone)
		return
	}
	h.listeners.Add(1)
	_ = conn.SetReadDeadline(time.Time{})
	go func() {
		_, _ = conn.Read(make([]byte, 1)) // a hook sends nothing more, so this ends when it does
		h.listeners.Add(-1)
		gone()
	}()
}

func lookUntilGone(conn net.Conn, gone func()) {
	if hasHungUp(conn) {
		gone()
		return
	}
	time.AfterFunc(lookEvery, func() { lookUntilGone(conn, gone) })
}

func hasHungUp(conn net.Conn) (gone bool) {
	raw, err := conn.(syscall.Conn).SyscallConn()
	if err == nil {
		err = raw.Control(func(fd uintptr) {
			n, _, err := syscall.Recvfrom(int(fd), make([]byte, 1), syscall.MSG_PEEK|syscall.MSG_DONTWAIT)
			gone = n == 0 && err == nil || errors.Is(err, syscall.ECONNRESET)
		})
	}
	return gone || err != nil
}
