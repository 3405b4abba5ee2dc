package mcp

import (
	"sync"
	"time"
)

// An outbox sends messages to a server in order, without making anyone wait for
// it. A server that has stopped reading must not keep the proxy from hearing a
// cancellation, or the end of its client.
type outbox struct {
	server Server
	closed chan struct{}

	mu   sync.Mutex
	sent chan struct{} // closed once the latest message has gone
}

func newOutbox(server Server) *outbox {
	o := &outbox{server: server, closed: make(chan struct{}), sent: make(chan struct{})}
	close(o.sent)
	return o
}

func (o *outbox) send(m *message, t *tool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	turn, sent := o.sent, make(chan struct{})
	o.sent = sent
	go func() {
		select {
		case <-turn:
			o.server.send(m, t)
			close(sent)
		case <-o.closed:
		}
	}()
}

// close drops what the server has not taken within the limit.
func (o *outbox) close(limit time.Duration) {
	defer close(o.closed)
	o.mu.Lock()
	sent := o.sent
	o.mu.Unlock()
	select {
	case <-sent:
	case <-time.After(limit):
	}
}
