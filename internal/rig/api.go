package rig

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"agentboard/internal/apiclient"
	"agentboard/internal/roster"
	"agentboard/internal/server"
)

// URL returns where the broker serves the board.
func (r *Rig) URL() string { return r.Broker().URL }

// Link returns an address that signs a browser in, once.
func (r *Rig) Link() string { return strings.TrimSpace(r.Run("board", "--print")) }

// Send makes a request over TCP, and returns the status and the body. A body
// that is no string is sent as JSON. Headers come as name, value, name, value.
func (r *Rig) Send(method, path string, body any, headers ...string) (int, string) {
	r.tb.Helper()
	text, ok := body.(string)
	if !ok && body != nil {
		data, err := json.Marshal(body)
		r.Must(err)
		text = string(data)
	}
	req, err := http.NewRequestWithContext(r.tb.Context(), method, r.URL()+path, strings.NewReader(text))
	r.Must(err)
	for i := 0; i < len(headers); i += 2 {
		req.Header.Set(headers[i], headers[i+1])
	}
	req.Host, req.Close = req.Header.Get("Host"), true
	resp, err := http.DefaultClient.Do(req)
	r.Must(err)
	defer resp.Body.Close()
	reply, err := io.ReadAll(resp.Body)
	r.Must(err)
	return resp.StatusCode, string(reply)
}

// Agent calls a route with no token, and returns its reply, which must be 200.
func (r *Rig) Agent(method, path string, body any) Fields {
	r.tb.Helper()
	status, text := r.Send(method, path, body)
	var reply Fields
	if err := json.Unmarshal([]byte(text), &reply); status != http.StatusOK || err != nil {
		r.tb.Fatalf("%s %s: %d %s", method, path, status, text)
	}
	return reply
}

// Ask opens a request as an API client, and returns its id.
func (r *Rig) Ask(session, tool string, input Fields) string {
	r.tb.Helper()
	return r.Agent("POST", "/api/request", Fields{"session_id": session, "tool_name": tool, "tool_input": input})["req_id"].(string)
}

// Poll returns a request's status as its API client sees it.
func (r *Rig) Poll(id string) string {
	r.tb.Helper()
	return r.Agent("GET", "/api/decision?req_id="+id, nil)["status"].(string)
}

// Operator returns a client that holds [Token].
func (r *Rig) Operator() *apiclient.Client { return apiclient.Local(r.Home, Token) }

// Get reads an operator's route.
func (r *Rig) Get(path string, result any) {
	r.tb.Helper()
	r.Must(r.Operator().Get(r.tb.Context(), path, result))
}

// Post calls an operator's route.
func (r *Rig) Post(path string, body Fields) {
	r.tb.Helper()
	r.Must(r.Operator().Post(r.tb.Context(), path, body, nil))
}

// Pending lists the pending requests, which makes an operator count as connected.
func (r *Rig) Pending() []server.Request {
	r.tb.Helper()
	var list struct{ Requests []server.Request }
	r.Get("/api/requests", &list)
	return list.Requests
}

// AwaitPending waits until there are exactly n pending requests.
func (r *Rig) AwaitPending(n int) []server.Request {
	r.tb.Helper()
	var list struct{ Requests []server.Request }
	r.Until("pending requests", func() bool {
		list.Requests = nil
		return r.Operator().Get(r.tb.Context(), "/api/requests", &list) == nil && len(list.Requests) == n
	})
	return list.Requests
}

// Request returns one request.
func (r *Rig) Request(id string) server.Request {
	r.tb.Helper()
	var request server.Request
	r.Get("/api/requests/"+id, &request)
	return request
}

// Decide answers a request with allow or deny.
func (r *Rig) Decide(id, decision, reason string) {
	r.tb.Helper()
	r.Post("/api/decide", Fields{"req_id": id, "decision": decision, "reason": reason})
}

// Cards returns the cards by sid.
func (r *Rig) Cards() map[string]roster.Card {
	r.tb.Helper()
	var state struct{ Agents []roster.Card }
	r.Get("/api/state", &state)
	cards := make(map[string]roster.Card)
	for _, card := range state.Agents {
		cards[card.Sid] = card
	}
	return cards
}
