package mcpgate

import (
	"bytes"
	"encoding/json"
	"maps"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	ticketLife = 10 * time.Minute
	maxTickets = 10_000

	// ticketMark starts a request state that is MARK ID ":" the tool's own state.
	ticketMark = "agentboard:"
)

// A ticket lets an allowed call that asked its client for input continue, once.
// Its id is the call's key at the gate, and travels in the request state, which the
// client must send back, so it needs no session. A ticket that is lost only has
// its call judged again.
type ticket struct {
	tool      string
	arguments json.RawMessage
	expires   time.Time
}

type tickets struct {
	mu   sync.Mutex
	byID map[string]ticket
}

// issue returns the request state to send in place of the tool's own.
func (ts *tickets) issue(id string, call *mcp.CallToolParamsRaw, state string) string {
	ts.mu.Lock()
	defer ts.mu.Unlock()
	if ts.byID == nil {
		ts.byID = make(map[string]ticket)
	}
	now := time.Now()
	maps.DeleteFunc(ts.byID, func(_ string, t ticket) bool { return now.After(t.expires) })
	if len(ts.byID) < maxTickets {
		ts.byID[id] = ticket{call.Name, call.Arguments, now.Add(ticketLife)}
	}
	return ticketMark + id + ":" + state
}

// redeem gives a call back the tool's own request state, and returns the key of
// the allowed call that it continues, if any.
func (ts *tickets) redeem(call *mcp.CallToolParamsRaw) (id string) {
	marked, ok := strings.CutPrefix(call.RequestState, ticketMark)
	if !ok {
		return ""
	}
	id, call.RequestState, _ = strings.Cut(marked, ":")
	ts.mu.Lock()
	t, ok := ts.byID[id]
	delete(ts.byID, id)
	ts.mu.Unlock()
	if !ok || time.Now().After(t.expires) || t.tool != call.Name || !bytes.Equal(normal(t.arguments), normal(call.Arguments)) {
		return ""
	}
	call.Arguments = t.arguments // the very bytes that were judged
	return id
}

// normal returns JSON with its keys sorted and no spaces, and its numbers as written.
func normal(data json.RawMessage) []byte {
	var value any
	decoder := json.NewDecoder(bytes.NewReader(data))
	if decoder.UseNumber(); decoder.Decode(&value) != nil {
		return data
	}
	sorted, _ := json.Marshal(value) // it came from JSON
	return sorted
}
