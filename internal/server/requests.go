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
func (s *Server) listRequests(w http.ResponseWriter, r *http.Request) {
	s.notePoll(r)
	pending, err := s.Store.Read().PendingRequests()
	if err == nil {
		pending, err = seenRequests(s.Store.Read(), identityOf(r), pending)
	}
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
	request, err := s.requestFor(r, chi.URLParam(r, "id"))
	if err != nil {
		return nil, err
	}
	payload, err := s.Store.Read().Payload(request.ID)
	if payload == nil {
		return Request{Request: request}, err
	}
	if request.Machine != "" {
		shown := Request{Request: request, Payload: canon.AppendStrict(nil, payload)}
		items, err := s.Store.Read().Evidence(request.ID)
		_ = json.Unmarshal([]byte(items), &shown.Evidence) // there are none if it was settled a moment ago
		return shown, err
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
	if who := identityOf(r); who.Limited() {
		if _, err := s.requestFor(r, d.Request); err != nil {
			return nil, err
		} else if d.Scope != "" && d.Scope != grant.Once {
			return nil, refuse(http.StatusForbidden, "a grant can cover other units, so %s's token approves one call at a time", who.Name)
		}
	}
	result, err := done, s.Gate.Decide(d)
	if request, _ := s.Store.Read().Request(d.Request); request != nil && request.Status == store.Pending {
		result = fields{"ok": true, "awaits_second": true}
	}
	return result, withStatus(err, map[error]int{
		gate.ErrForTeam:     http.StatusForbidden,
		gate.ErrUnnamed:     http.StatusForbidden,
		gate.ErrSamePerson:  http.StatusConflict,
		gate.ErrNoRequest:   http.StatusNotFound,
		gate.ErrSettled:     http.StatusConflict,
		gate.ErrOtherHash:   http.StatusConflict,
		gate.ErrUngrantable: http.StatusConflict,
		gate.ErrNoScope:     http.StatusBadRequest,
		gate.ErrNoDecision:  http.StatusBadRequest,
	})
}
