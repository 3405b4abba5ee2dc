package server

import (
	"encoding/json"
	"io"
	"net/http"

	"github.com/go-chi/chi/v5"

	"agentboard/internal/canon"
	"agentboard/internal/evidence"
	"agentboard/internal/gate"
	"agentboard/internal/grant"
	"agentboard/internal/judge"
	"agentboard/internal/store"
)

// A Request is a request as an operator sees it. Only a pending one has its
// payload, and only one that is asked for by its id has evidence.
type Request struct {
	*store.Request
	Payload  json.RawMessage `json:"payload,omitempty"`
	Evidence []evidence.Item `json:"evidence,omitempty"`
}

// listRequests writes one request at a time, since each payload can be large.
func (s *Server) listRequests(w http.ResponseWriter, _ *http.Request) {
	s.Presence.Polled()
	pending, err := s.Store.Read().PendingRequests()
	if err != nil {
		s.fail(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = io.WriteString(w, `{"requests":[`)
	separator, encoder := "", json.NewEncoder(w)
	for _, request := range pending {
		payload, err := s.Store.Read().Payload(request.ID)
		if payload != nil { // or it was settled a moment ago
			_, _ = io.WriteString(w, separator)
			separator, err = ",", encoder.Encode(Request{Request: request, Payload: canon.AppendStrict(nil, payload)})
		}
		if err != nil {
			panic(http.ErrAbortHandler) // a list that is cut short must not look whole
		}
	}
	_, _ = io.WriteString(w, "]}\n")
}

func (s *Server) showRequest(r *http.Request) (any, error) {
	request, err := s.Store.Read().Request(chi.URLParam(r, "id"))
	if err != nil {
		return nil, err
	}
	if request == nil {
		return nil, refuse(http.StatusNotFound, "%v", gate.ErrNoRequest)
	}
	payload, err := s.Store.Read().Payload(request.ID)
	if payload == nil {
		return Request{Request: request}, err
	}
	c := request.Call(payload)
	rules := s.Book.For(c)
	ruling := judge.Call(c, rules)
	if ruling.Assessed(request.Risk); request.Ticket != "" {
		err = gate.Recall(s.Store.Read(), &ruling, c, rules.Project.Key, request.Sid)
	}
	return Request{request, canon.AppendStrict(nil, payload), evidence.Of(c, ruling)}, err
}

func (s *Server) decide(r *http.Request) (any, error) {
	b := readBody(r)
	d := gate.Decision{Request: b.text("req_id"), Word: b.GetString("decision"), Reason: b.text("reason"), Operator: caller(r)}
	d.Scope, d.Named = grant.Scope(b.text("grant")), identityOf(r).Named()
	if b.Get("payload_hash") != nil {
		d.Hash = new(b.text("payload_hash"))
	}
	if b.err != nil {
		return nil, b.err
	}
	return done, withStatus(s.Gate.Decide(d), map[error]int{
		gate.ErrNoRequest:   http.StatusNotFound,
		gate.ErrSettled:     http.StatusConflict,
		gate.ErrOtherHash:   http.StatusConflict,
		gate.ErrUngrantable: http.StatusConflict,
		gate.ErrNoScope:     http.StatusBadRequest,
		gate.ErrNoDecision:  http.StatusBadRequest,
	})
}
