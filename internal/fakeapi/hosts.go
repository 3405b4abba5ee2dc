package fakeapi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
)

// A Solo is a model that has one conversation, and makes one call in each turn.
// It speaks OpenAI's Responses API, for Codex, and the Gemini API.
type Solo struct {
	Uses []Use
	Last string // its last word over the Gemini API, if that is not [Finished]

	mu      sync.Mutex
	results []string
}

// Freeform is the only key in the input of a tool that takes text and not JSON.
const Freeform = "freeform"

// Result returns what the model was told about a call, as JSON, or "".
func (s *Solo) Result(turn int) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if turn >= len(s.results) {
		return ""
	}
	return s.results[turn]
}

// next notes the results so far, and returns the call that follows them, if any.
func (s *Solo) next(results []string) (Use, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(results) > len(s.results) {
		s.results = results
	}
	if len(results) >= len(s.Uses) {
		return Use{}, false
	}
	return s.Uses[len(results)], true
}

func (s *Solo) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var req struct {
		Input []struct {
			Type   string
			Output json.RawMessage
		}
		Contents []struct {
			Parts []struct{ FunctionResponse json.RawMessage }
		}
	}
	if json.NewDecoder(r.Body).Decode(&req) != nil {
		http.NotFound(w, r)
		return
	}
	var results []string
	for _, item := range req.Input {
		if strings.HasSuffix(item.Type, "_call_output") {
			results = append(results, string(item.Output))
		}
	}
	for _, content := range req.Contents {
		for _, part := range content.Parts {
			if part.FunctionResponse != nil {
				results = append(results, string(part.FunctionResponse))
			}
		}
	}
	var events []fields
	switch use, calls := s.next(results); {
	case strings.HasSuffix(r.URL.Path, "/responses"):
		events = responsesEvents(use, calls, len(results))
	case strings.HasSuffix(r.URL.Path, ":streamGenerateContent"):
		events = geminiEvents(use, calls, cmp.Or(s.Last, Finished))
	default:
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		data, _ := json.Marshal(event) // only strings, numbers, lists and maps
		_, _ = fmt.Fprintf(w, "data: %s\n\n", data)
	}
}

func responsesEvents(use Use, calls bool, turn int) []fields {
	id := fmt.Sprint("call_", turn)
	item := fields{"type": "message", "role": "assistant", "content": []fields{{"type": "output_text", "text": Finished}}}
	if text, ok := use.Input[Freeform]; ok {
		item = fields{"type": "custom_tool_call", "call_id": id, "name": use.Tool, "input": text}
	} else if calls {
		arguments, _ := json.Marshal(use.Input)
		item = fields{"type": "function_call", "call_id": id, "name": use.Tool, "arguments": string(arguments)}
		if namespace, name, ok := strings.Cut(use.Tool, "."); ok {
			item["namespace"], item["name"] = namespace, name
		}
	}
	response := fields{"id": fmt.Sprint("resp_", turn)}
	return []fields{
		{"type": "response.created", "response": response},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": response},
	}
}

func geminiEvents(use Use, calls bool, last string) []fields {
	part := fields{"text": last}
	if calls {
		part = fields{"functionCall": fields{"name": use.Tool, "args": use.Input}}
	}
	return []fields{{
		"candidates":    []fields{{"content": fields{"role": "model", "parts": []fields{part}}, "finishReason": "STOP"}},
		"usageMetadata": fields{"promptTokenCount": InputTokens, "candidatesTokenCount": OutputTokens},
	}}
}
