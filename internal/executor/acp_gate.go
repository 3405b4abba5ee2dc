package executor

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net"
	"sync"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/home"
	"agentboard/internal/sleep"
	"agentboard/internal/wire"
)

const (
	// outageLimit is how long a call waits for a broker, which its worker starts again, before it is refused.
	outageLimit = time.Minute
	retryPause  = 200 * time.Millisecond
	// newsLimit is how long the broker may take over an event that needs no answer.
	newsLimit = 5 * time.Second
	maxNews   = 1024
)

type fields = map[string]any

// A verdict is the gate's answer. Its zero value refuses.
type verdict struct {
	Decision string // allow, pass or deny
	Reason   string
	Stop     bool // the operator has stopped the agent
}

// A gateLink speaks for an ACP agent on the hooks' socket, as Claude Code's hooks would.
type gateLink struct {
	socket string
	job    Job
	pid    int

	mu   sync.Mutex
	news chan *wire.Request // nil once it is closed
	told chan struct{}
}

func newGateLink(dir home.Dir, job Job, pid int) *gateLink {
	news := make(chan *wire.Request, maxNews)
	g := &gateLink{socket: dir.HookSocket(), job: job, pid: pid, news: news, told: make(chan struct{})}
	go func() {
		defer close(g.told)
		for req := range news {
			g.deliver(req)
		}
	}()
	return g
}

// attach gives the agent its card, and fails unless the gate knows its run.
func (g *gateLink) attach(ctx context.Context) error {
	greeting, err := g.insist(ctx, g.request("SessionStart", fields{"model": g.job.Model}))
	if err == nil && !bytes.Contains(greeting, []byte(backlog.Attached(g.job.Session))) {
		err = errors.New("the broker does not know its run")
	}
	if err != nil {
		return fmt.Errorf("the gate is not attached, so the agent was given no work: %w", err)
	}
	g.deliver(g.request("UserPromptSubmit", nil))
	return nil
}

func (g *gateLink) request(event string, more fields) *wire.Request {
	all := fields{"session_id": g.job.Session, "cwd": g.job.Dir}
	maps.Copy(all, more)
	req := &wire.Request{Version: wire.Version, Host: wire.ACP, Event: event, Dir: g.job.Dir, Ticket: rand.Text(), Parent: g.pid, Settled: true}
	var err error
	if req.Input, err = json.Marshal(all); err != nil {
		req.Unreadable = err.Error()
	}
	return req
}

// tell keeps the card up to date. It never waits, and news that finds no broker is lost.
func (g *gateLink) tell(event string, more fields) {
	g.mu.Lock()
	defer g.mu.Unlock()
	select {
	case g.news <- g.request(event, more):
	default:
	}
}

func (g *gateLink) deliver(req *wire.Request) {
	ctx, cancel := context.WithTimeout(context.Background(), newsLimit)
	defer cancel()
	_, _, _ = g.exchange(ctx, req)
}

// close finishes the card.
func (g *gateLink) close(failed bool) {
	if failed {
		g.tell("StopFailure", nil)
	}
	g.tell("SessionEnd", nil)
	g.mu.Lock()
	close(g.news)
	g.news = nil
	g.mu.Unlock()
	select {
	case <-g.told:
	case <-time.After(newsLimit): // the end of its run finishes the card too
	}
}

// ask puts a call to the gate. The end of ctx withdraws it.
func (g *gateLink) ask(ctx context.Context, event string, call fields) (v verdict) {
	reply, err := g.insist(ctx, g.request(event, call))
	if err == nil {
		err = json.Unmarshal(reply, &v)
	}
	if err != nil {
		return verdict{Reason: "the gate has not answered: " + err.Error()}
	}
	return v
}

// insist follows a broker that restarts, which knows a request again by its ticket.
func (g *gateLink) insist(ctx context.Context, req *wire.Request) ([]byte, error) {
	for lastHeard := time.Now(); ; req.Resumed = true {
		reply, heard, err := g.exchange(ctx, req)
		if heard {
			lastHeard = time.Now()
		}
		if err == nil || time.Since(lastHeard) > outageLimit {
			return reply, err
		}
		if !sleep.For(ctx, retryPause) {
			return nil, ctx.Err()
		}
	}
}

// exchange returns the broker's answer, and whether it has said anything at all.
func (g *gateLink) exchange(ctx context.Context, req *wire.Request) (reply []byte, heard bool, _ error) {
	var conn net.Conn
	err := home.WithSocket(g.socket, func(name string) (err error) {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", name)
		return err
	})
	if err != nil {
		return nil, false, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if _, err := conn.Write(req.Encode()); err != nil {
		return nil, false, err
	}
	for frames := bufio.NewReader(conn); ; heard = true {
		switch kind, body, err := wire.ReadFrame(frames); {
		case err != nil, kind == wire.Answer:
			return body, heard, err
		case kind != wire.Waiting:
			return nil, heard, errors.New("it speaks another protocol")
		}
	}
}
