package host

import (
	"bufio"
	"context"
	"errors"
	"net"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/mod/semver"

	"agentboard/internal/gate"
	"agentboard/internal/wire"
)

const (
	// transferLimit is how long a hook may take to send its input or to read.
	transferLimit  = 30 * time.Second
	acceptPause    = 50 * time.Millisecond
	spareAcceptors = 32
)

// Serve answers hooks until the listener is closed and each of them is done.
// Ending ctx hangs up on those that wait, and leaves their requests pending.
func (d *Door) Serve(ctx context.Context, listener net.Listener) {
	a := &acceptors{Door: d, listener: listener}
	a.free.Store(1)
	a.all.Go(func() { a.accept(ctx) })
	a.all.Wait()
	d.lulls.cancel()
}

// acceptors take turns: the one that accepts a hook also answers it. A new
// goroutine for each would cost a thread's waking and a stack's growing.
type acceptors struct {
	*Door
	listener net.Listener
	all      sync.WaitGroup
	free     atomic.Int32
}

func (a *acceptors) accept(ctx context.Context) {
	for {
		conn, err := a.listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // most likely out of descriptors, which passes
			a.Log.Error("accept a hook", "error", err)
			time.Sleep(acceptPause)
			continue
		}
		if a.free.Add(-1) == 0 {
			a.free.Add(1)
			a.all.Go(func() { a.accept(ctx) })
		}
		if a.converse(ctx, conn); a.free.Load() >= spareAcceptors {
			return
		}
		a.free.Add(1)
	}
}

func (d *Door) converse(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.SetReadDeadline(time.Now()) })()
	_ = conn.SetReadDeadline(time.Now().Add(transferLimit))
	req, err := wire.ReadRequest(bufio.NewReader(conn))
	if err != nil {
		return // as when someone only checks that the broker is there
	}
	if req.Event == preToolUse && hasHungUp(conn) {
		return // it gave up on a stalled broker, and has left its own record
	}
	if d.Replaceable && !req.Settled && Newer(req.Version, wire.Version) {
		send(conn, wire.Outdated, nil)
		return
	}

	hook, hangUp := context.WithCancelCause(ctx)
	defer hangUp(nil)
	watch := sync.OnceFunc(func() { d.hangUps.watch(conn, func() { hangUp(gate.ErrCallerGone) }) })
	reply, err := d.Handle(hook, req, func(limit time.Duration) {
		watch()
		send(conn, wire.Waiting, strconv.AppendInt(nil, int64(limit/time.Second)+1, 10))
	})
	if err == nil {
		send(conn, wire.Answer, reply)
	}
}

// send ignores failure: a hook that gets no answer comes back for it.
func send(conn net.Conn, kind wire.Kind, body []byte) {
	_ = conn.SetWriteDeadline(time.Now().Add(transferLimit))
	_, _ = conn.Write(wire.AppendFrame(nil, kind, body))
}

// Newer reports whether version a is a later release than b.
func Newer(a, b string) bool { return a != b && semver.Compare("v"+a, "v"+b) > 0 }
