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
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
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

	// ordering keeps a cancellation from overtaking its call. Nothing blocks under it.
	ordering sync.Mutex
	waiting  calls // at the gate
	toServer *outbox
	atGate   sync.WaitGroup

	known memory
}

// partingLimit lets a call that needs no person through after the end of input.
const partingLimit = time.Second

// Run relays until the server ends, which it does once the input or ctx has.
func (p *Proxy) Run(ctx context.Context, in io.Reader, out io.Writer) error {
	p.out, p.waiting, p.toServer = out, calls{}, newOutbox(p.Server)
	gating, endCalls := context.WithCancel(ctx)
	defer endCalls()
	wait, err := p.Server.start(ctx, func(line []byte) { p.observe(gating, line); p.reply(line) })
	if err != nil {
		return err
	}
	go func() {
		if err := eachLine(in, func(line []byte) { p.take(gating, line) }); err != nil {
			p.reply(errorReply(nil, invalidRequest, "the proxy ends, because "+err.Error()))
		}
		time.AfterFunc(partingLimit, endCalls)
		p.atGate.Wait()
		p.toServer.close(endLimit)
		p.Server.hangUp()
	}()
	err = wait()
	p.ordering.Lock()
	endCalls() // under the lock, so that no call is added while they are waited for
	p.ordering.Unlock()
	p.atGate.Wait()
	return err
}

// maxMessage is twice what the gate takes of a call. It is a variable for the tests' sake.
var maxMessage = 128 << 20

var errTooLong = errors.New("a message is larger than 128 MiB")

// eachLine fails only at a line that is too long, after which nothing can be trusted to be a whole message.
func eachLine(r io.Reader, take func([]byte)) error {
	var line []byte
	for lines := bufio.NewReaderSize(r, 64<<10); ; {
		piece, err := lines.ReadSlice('\n')
		if line = append(line, piece...); len(line) > maxMessage {
			return errTooLong
		} else if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		if len(bytes.TrimSpace(line)) > 0 {
			if err != nil {
				line = append(line, '\n')
			}
			take(line)
		}
		if line = nil; err != nil {
			return nil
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
	p.ordering.Lock()
	defer p.ordering.Unlock()
	switch m.method {
	case callMethod:
		p.hold(ctx, m)
		return
	case cancelMethod:
		id := idKey(m.params["requestId"])
		if p.known.forget(id); p.waiting.cancel(id) {
			return // the server has never heard of it
		}
	case listMethod:
		p.known.expect(m)
	}
	p.toServer.send(m, nil)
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
	p.toServer.send(&message{line: line}, nil)
}

// hold keeps a call until the gate has answered. It needs p.ordering.
func (p *Proxy) hold(ctx context.Context, call *message) {
	if ctx.Err() != nil {
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	p.waiting[call], call.key = cancel, rand.Text()
	p.atGate.Go(func() {
		defer cancel()
		t := p.known.tool(call.params.text("name"))
		refusal := p.judge(ctx, call, t)
		p.ordering.Lock()
		delete(p.waiting, call)
		wanted := ctx.Err() == nil
		if wanted && refusal == nil {
			p.known.expect(call)
			p.toServer.send(call, t)
		}
		p.ordering.Unlock()
		if wanted && refusal != nil {
			p.reply(refusalOf(call, explain(refusal)))
		}
	})
}

func explain(refusal error) string {
	if _, denied := errors.AsType[*client.DeniedError](refusal); denied {
		return refusal.Error()
	}
	return "This call was not run, because agentboard could not judge it: " + refusal.Error() + ". The user can run `agentboard doctor`."
}

func (p *Proxy) judge(ctx context.Context, call *message, t *tool) error {
	c := client.Call{
		Tool: client.MCPTool(p.Name, call.params.text("name")), Input: call.params["arguments"],
		Key: call.key, Continues: p.known.continues(call),
	}
	if t != nil {
		c.Definition = &t.Definition
	}
	if token := call.meta["progressToken"]; token != nil {
		c.Waiting = client.MCPProgress(func(progress float64, text string) {
			p.reply(encode(fields{"method": "notifications/progress", "params": fields{"progressToken": token, "progress": progress, "message": text}}))
		})
	}
	return p.Gate.Gate(ctx, c)
}

// observe learns from a server's reply, before the client can act on it.
func (p *Proxy) observe(ctx context.Context, line []byte) {
	for _, member := range batchOf(line) {
		p.observe(ctx, member)
	}
	listed := map[string]*client.Definition{}
	for name, t := range p.known.learn(line, p.Server.source()) {
		listed[client.MCPTool(p.Name, name)] = &t.Definition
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
