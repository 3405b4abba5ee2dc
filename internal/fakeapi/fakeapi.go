// Package fakeapi is a scripted stand-in for the Anthropic Messages API, so that
// tests can drive the real Claude Code with no key and no network.
package fakeapi

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
)

type fields = map[string]any

// A Use is one tool call that the scripted model makes.
type Use struct {
	Tool  string
	Input fields
}

// A Script is what the model does in one conversation: the calls of each turn.
// After the last turn it says [Finished].
type Script [][]Use

// Finished is the model's last word.
const Finished = "The script is finished."

// The token counts of every response.
const (
	InputTokens      = 100
	OutputTokens     = 40
	CacheReadTokens  = 300
	CacheWriteTokens = 20
)

// An API is an http.Handler. It tells conversations apart by the key of their
// script, which must be in the first prompt.
type API struct {
	Scripts map[string]Script
	// Choose, if set, finds the key of a first prompt, as JSON, that holds none itself.
	Choose func(prompt string) string

	mu        sync.Mutex
	requests  int
	results   map[string]string // by the id of the call
	responses map[string]int    // by the key of the script
	prompts   map[string]string // likewise
}

func useID(key string, turn, call int) string { return fmt.Sprintf("toolu_%s_%d_%d", key, turn, call) }

// Result returns what the model was told about a call, and whether it was yet.
func (a *API) Result(key string, turn, call int) (string, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	result, ok := a.results[useID(key, turn, call)]
	return result, ok
}

// Responses returns how many responses a script's conversation was given.
func (a *API) Responses(key string) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.responses[key]
}

// Prompt returns all that a script's conversation began with, as JSON.
func (a *API) Prompt(key string) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.prompts[key]
}

type request struct {
	Model    string
	Tools    []struct{ Name string }
	Messages []struct {
		Role    string
		Content json.RawMessage
	}
}

func (a *API) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req request
	if r.URL.Path != "/v1/messages" || json.NewDecoder(r.Body).Decode(&req) != nil {
		http.NotFound(w, r)
		return
	}
	id, key, turn := a.hear(req)
	send := func(event string, body fields) {
		body["type"] = event
		data, _ := json.Marshal(body) // only strings, numbers, lists and maps
		_, _ = fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event, data)
	}
	block := func(index int, start, delta fields) {
		send("content_block_start", fields{"index": index, "content_block": start})
		send("content_block_delta", fields{"index": index, "delta": delta})
		send("content_block_stop", fields{"index": index})
	}

	w.Header().Set("Content-Type", "text/event-stream")
	send("message_start", fields{"message": fields{
		"id": id, "type": "message", "role": "assistant", "model": req.Model, "content": []any{},
		"usage": fields{
			"input_tokens": InputTokens, "output_tokens": 1,
			"cache_read_input_tokens": CacheReadTokens, "cache_creation_input_tokens": CacheWriteTokens,
		},
	}})
	reason := "end_turn"
	if script := a.Scripts[key]; turn < len(script) {
		reason = "tool_use"
		for i, use := range script[turn] {
			input, _ := json.Marshal(use.Input)
			block(i, fields{"type": "tool_use", "id": useID(key, turn, i), "name": use.Tool, "input": fields{}},
				fields{"type": "input_json_delta", "partial_json": string(input)})
		}
	} else {
		block(0, fields{"type": "text", "text": ""}, fields{"type": "text_delta", "text": Finished})
	}
	send("message_delta", fields{"delta": fields{"stop_reason": reason}, "usage": fields{"output_tokens": OutputTokens}})
	send("message_stop", fields{})
}

// hear notes a request's tool results, and finds its script and turn.
func (a *API) hear(req request) (id, key string, turn int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.requests++; a.results == nil {
		a.results, a.responses, a.prompts = make(map[string]string), make(map[string]int), make(map[string]string)
	}
	for _, message := range req.Messages {
		if message.Role == "assistant" {
			turn++
			continue
		}
		for name := range a.Scripts {
			if turn == 0 && len(req.Tools) > 0 && strings.Contains(string(message.Content), name) {
				key = name
			}
		}
		if key == "" && turn == 0 && len(req.Tools) > 0 && a.Choose != nil {
			key = a.Choose(string(message.Content))
		}
		var blocks []struct {
			ID      string `json:"tool_use_id"`
			Content json.RawMessage
		}
		_ = json.Unmarshal(message.Content, &blocks) // plain text holds no results
		for _, b := range blocks {
			a.results[b.ID] = string(b.Content)
		}
	}
	if a.responses[key]++; turn == 0 {
		prompt, _ := json.Marshal(req.Messages) // it has just been decoded
		a.prompts[key] = string(prompt)
	}
	return fmt.Sprintf("msg_%06d", a.requests), key, turn
}
