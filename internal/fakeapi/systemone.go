package fakeapi

import (
	"cmp"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync"
)

// A SystemOne is a scripted System One backend, as an http.Handler. Its zero
// value gives every noul 0, every choice its first label and every score its lowest level.
type SystemOne struct {
	// Answer, if set, returns a question's probability, label or level, or nil for the usual.
	Answer func(name string, state json.RawMessage) any
	// Failures are the replies to the first requests, in order.
	Failures []Failure

	mu       sync.Mutex
	received []Received
}

// A Failure is a reply in place of an answer.
type Failure struct {
	Status int // 0 to say nothing until the caller gives up
	Header http.Header
	Body   string
}

// Received is one request to a [SystemOne].
type Received struct {
	Path   string
	Header http.Header
	Body   []byte
}

// RequestID is the x-typesafe-request-id of every reply.
const RequestID = "req_scripted"

// Received returns the requests so far.
func (s *SystemOne) Received() []Received {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.received)
}

func (s *SystemOne) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body) // a part of one is not JSON
	s.mu.Lock()
	turn := len(s.received)
	s.received = append(s.received, Received{r.URL.Path, r.Header, body})
	s.mu.Unlock()

	w.Header().Set("X-Typesafe-Request-Id", RequestID)
	w.Header().Set("Content-Type", "application/json")
	var request struct {
		Model     string
		State     json.RawMessage
		Questions map[string]question
	}
	switch {
	case turn < len(s.Failures) && s.Failures[turn].Status == 0:
		<-r.Context().Done()
	case turn < len(s.Failures):
		maps.Copy(w.Header(), s.Failures[turn].Header)
		w.WriteHeader(s.Failures[turn].Status)
		_, _ = io.WriteString(w, s.Failures[turn].Body)
	case r.Method == http.MethodGet:
		_, _ = io.WriteString(w, `{"models":[{"name":"scripted","description":"It follows a script","release_date":"2026-01-01"}]}`)
	case json.Unmarshal(body, &request) != nil:
		http.Error(w, `{"detail":"the body is not a request"}`, http.StatusUnprocessableEntity)
	default:
		answers := fields{}
		for name, q := range request.Questions {
			var value any
			if s.Answer != nil {
				value = s.Answer(name, request.State)
			}
			answers[name] = q.answer(value)
		}
		_ = json.NewEncoder(w).Encode(fields{"model": request.Model, "answers": answers, "usage": fields{"input_tokens": InputTokens, "output_tokens": OutputTokens}})
	}
}

type question struct {
	Type     string
	Criteria any
}

func (q question) answer(value any) fields {
	if labels, _ := q.Criteria.(fields); q.Type == "choice" && len(labels) > 0 {
		label, _ := value.(string)
		label = cmp.Or(label, slices.Sorted(maps.Keys(labels))[0])
		return fields{"type": q.Type, "choice": label, "probabilities": fields{label: 1}, "confidence": 1}
	}
	answer := fields{"type": q.Type, q.Type: cmp.Or[any](value, 0)}
	if q.Type == "score" {
		answer["confidence"] = 1
	}
	return answer
}
