// Package mcp is the door for MCP servers that cannot be changed.
//
// A [Proxy] speaks to its client over standard input and output. It puts each
// tools/call to the gate, and relays all else byte for byte, so it needs to know
// neither the protocol's revision nor its extensions. A call that waits holds up
// nothing else. Without the gate's allow, no call reaches the server.
package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"slices"
	"sync"
	"time"

	"agentboard/client"
)

// A Gate is the broker, as a [client.Agent] reaches it.
type Gate interface {
	Gate(context.Context, client.Call) error
	Declare(context.Context, map[string]*client.Definition) ([]string, error)
}

// A Server is what stands behind a proxy.
type Server interface {
	// source tells it from another server of the same name.
	source() string
	// start returns a function that waits for its end. Its lines go to deliver.
	start(ctx context.Context, deliver func(line []byte)) (wait func() error, err error)
	send(m *message, t *tool)
	// hangUp says that the client has gone.
	hangUp()
}

// A Proxy serves one client.
type Proxy struct {
	Name   string
	Gate   Gate
	Server Server
	Warn   func(format string, args ...any)

	writing sync.Mutex
	out     io.Writer

	// sending keeps a cancellation from overtaking its call. It is held while the
	// server is written to, so what reads from the server must never take it.
	sending sync.Mutex
	waiting map[string]*waiter // the calls at the gate, by id
	atGate  sync.WaitGroup

	known memory
}

type waiter struct{ cancel context.CancelFunc }

const (
	// partingLimit lets a call that needs no person through after the end of input.
	partingLimit = time.Second
	// Progress is first reported when a call is plainly waiting, then well within any client's timeout.
	firstProgress, progressEvery = 500 * time.Millisecond, 2 * time.Second
)

var unusual = regexp.MustCompile(`[^A-Za-z0-9_-]`)

// toolName is the name that Claude Code gives a tool, so that one rule serves both doors.
func (p *Proxy) toolName(name string) string {
	return unusual.ReplaceAllString("mcp__"+p.Name+"__"+name, "_")
}

// Run relays until the server ends, which it does once the input or ctx has.
func (p *Proxy) Run(ctx context.Context, in io.Reader, out io.Writer) error {
	p.out, p.waiting = out, map[string]*waiter{}
	calls, endCalls := context.WithCancel(ctx)
	defer endCalls()
	wait, err := p.Server.start(ctx, func(line []byte) { p.observe(calls, line); p.reply(line) })
	if err != nil {
		return err
	}
	go func() {
		eachLine(in, func(line []byte) { p.take(calls, line) })
		time.AfterFunc(partingLimit, endCalls)
		p.atGate.Wait()
		p.Server.hangUp()
	}()
	err = wait()
	p.sending.Lock()
	endCalls() // under the lock, so that no call is added while they are waited for
	p.sending.Unlock()
	p.atGate.Wait()
	return err
}

func eachLine(r io.Reader, take func([]byte)) {
	for lines := bufio.NewReaderSize(r, 64<<10); ; {
		line, err := lines.ReadBytes('\n')
		if len(bytes.TrimSpace(line)) > 0 {
			if err != nil {
				line = append(line, '\n')
			}
			take(line)
		}
		if err != nil {
			return
		}
	}
}

func (p *Proxy) reply(line []byte) {
	p.writing.Lock()
	defer p.writing.Unlock()
	_, _ = p.out.Write(line) // a client that has gone also ends the input
}

func (p *Proxy) take(ctx context.Context, line []byte) {
	if members := batchOf(line); members != nil {
		p.takeBatch(ctx, line, members)
		return
	}
	m, err := parse(line)
	if err != nil {
		p.reply(errorReply(m.id, invalidRequest, "this message was not passed on, because "+err.Error()))
		return
	}
	p.sending.Lock()
	defer p.sending.Unlock()
	switch m.method {
	case callMethod:
		p.hold(ctx, m)
		return
	case cancelMethod:
		id := idKey(m.params["requestId"])
		if p.known.forget(id); p.waiting[id] != nil {
			p.waiting[id].cancel() // the server has never heard of it
			return
		}
	case listMethod:
		p.known.expect(m)
	}
	p.Server.send(m, nil)
}

// takeBatch relays a batch whole, unless it has a member that needs looking at.
func (p *Proxy) takeBatch(ctx context.Context, line []byte, members []json.RawMessage) {
	matters := bytes.ContainsRune(bytes.TrimSpace(line), '\r') || slices.ContainsFunc(members, func(member json.RawMessage) bool {
		m, err := parse(member)
		return err != nil || m.method == callMethod || m.method == listMethod || m.method == cancelMethod
	})
	if matters {
		for _, member := range members {
			p.take(ctx, append(member, '\n'))
		}
		return
	}
	p.sending.Lock()
	defer p.sending.Unlock()
	p.Server.send(&message{line: line}, nil)
}

// hold keeps a call until the gate has answered. It needs p.sending.
func (p *Proxy) hold(ctx context.Context, call *message) {
	if ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	id, w := idKey(call.id), &waiter{cancel}
	p.waiting[id] = w
	p.atGate.Go(func() {
		defer cancel()
		t := p.known.tool(call.params.text("name"))
		refusal := p.judge(ctx, call, t)
		p.sending.Lock()
		defer p.sending.Unlock()
		if p.waiting[id] == w {
			delete(p.waiting, id)
		}
		switch _, denied := errors.AsType[*client.DeniedError](refusal); {
		case ctx.Err() != nil:
		case denied:
			p.reply(refusalOf(call, refusal.Error()))
		case refusal != nil:
			p.reply(refusalOf(call, "This call was not run, because agentboard could not judge it: "+refusal.Error()+". The user can run `agentboard doctor`."))
		default:
			p.known.expect(call)
			p.Server.send(call, t)
		}
	})
}

func (p *Proxy) judge(ctx context.Context, call *message, t *tool) error {
	if p.known.continues(call) {
		return nil
	}
	if token := call.meta["progressToken"]; token != nil {
		defer p.reportProgress(token)()
	}
	c := client.Call{Tool: p.toolName(call.params.text("name")), Input: call.params["arguments"]}
	if t != nil {
		c.Definition = &t.Definition
	}
	return p.Gate.Gate(ctx, c)
}

// reportProgress keeps a client from timing out. Progress must only grow, so its
// steps are too small to get ahead of the server's own.
func (p *Proxy) reportProgress(token json.RawMessage) (stop func()) {
	var mu sync.Mutex
	var timer *time.Timer
	steps := 0.0
	mu.Lock()
	defer mu.Unlock()
	timer = time.AfterFunc(firstProgress, func() {
		mu.Lock()
		defer mu.Unlock()
		if steps++; timer != nil {
			params := fields{"progressToken": token, "progress": steps / 1e9, "message": "Waiting for agentboard"}
			p.reply(encode(fields{"method": "notifications/progress", "params": params}))
			timer.Reset(progressEvery)
		}
	})
	return func() {
		mu.Lock()
		defer mu.Unlock()
		timer.Stop()
		timer = nil
	}
}

// observe learns from a server's reply, before the client can act on it.
func (p *Proxy) observe(ctx context.Context, line []byte) {
	for _, member := range batchOf(line) {
		p.observe(ctx, member)
	}
	listed := map[string]*client.Definition{}
	for name, t := range p.known.learn(line, p.Server.source()) {
		listed[p.toolName(name)] = &t.Definition
	}
	if len(listed) == 0 {
		return
	}
	changed, err := p.Gate.Declare(ctx, listed)
	if err != nil {
		p.Warn("note the server's tools: %v", err) // each call carries its definition too
	}
	for _, name := range changed {
		p.Warn("%s has a new description or schema, so its next call asks", name)
	}
}
