package server

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"unicode/utf8"

	"github.com/go-chi/chi/v5"

	"agentboard/internal/flow"
	"agentboard/internal/hub"
)

const (
	maxFlowBody    = 32 << 20 // the most that a System One backend takes
	maxClientTrace = 128
)

// hubRoutes adds Jevalan's routes.
func (s *Server) hubRoutes(r chi.Router) {
	r.Group(func(r chi.Router) {
		r.Use(s.bearer(flowRunners))
		r.Post("/v1/hub", s.handle(s.callCapability))
		r.Post("/v1/decide/{flow}", s.decideFlow)
		r.Post("/v1/flows/draft/run", s.runDraft)
	})
	r.Group(func(r chi.Router) {
		r.Use(s.bearer(right{kinds: everyone}))
		r.Get("/v1/hub/capabilities", s.handle(s.capabilities))
		r.Get("/.well-known/jev-hub.json", s.handle(s.capabilities))
		r.Get("/v1/flows", s.handle(s.flows))
		r.Post("/v1/flows/validate", s.handle(s.validateDraft))
	})
	r.With(s.bearer(right{people, people})).Get("/events", s.steps)
}

// readFields reads a JSON object as flows see one, with integers kept apart from other numbers.
func readFields(r *http.Request) (fields, error) {
	tooLarge := func() error {
		return refuse(http.StatusRequestEntityTooLarge, "the body is larger than %d MiB", maxFlowBody>>20)
	}
	if r.ContentLength > maxFlowBody {
		return nil, tooLarge()
	}
	data, err := io.ReadAll(io.LimitReader(r.Body, maxFlowBody+1))
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "the body cannot be read: %v", err)
	} else if len(data) > maxFlowBody {
		return nil, tooLarge()
	}
	value, err := flow.DecodeJSON(bytes.TrimPrefix(data, []byte("\uFEFF")))
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "the body is not valid JSON: %v", err)
	}
	object, ok := value.(fields)
	if !ok {
		return nil, refuse(http.StatusBadRequest, "the body must be a JSON object")
	}
	return object, nil
}

func callerOf(r *http.Request, body fields) hub.Caller {
	named, _ := body["client"].(string)
	if identityOf(r).Named() {
		return hub.Caller{Client: clientName(r, named)}
	}
	return hub.Caller{Client: cmp.Or(named, r.Header.Get(ClientHeader))}
}

func (s *Server) callCapability(r *http.Request) (any, error) {
	body, err := readFields(r)
	if err != nil {
		return nil, err
	}
	request, err := hub.ParseRequest(body)
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "%v", err)
	}
	return s.Hub.Call(whileConnected(r), callerOf(r, body), request), nil
}

func (s *Server) capabilities(*http.Request) (any, error) {
	shelf := s.Hub.Catalog().Capabilities
	return fields{"capabilities": shelf.Served, "invalid": shelf.Invalid}, nil
}

func (s *Server) flows(*http.Request) (any, error) {
	shelf := s.Hub.Catalog().Flows
	return fields{"flows": shelf.Served, "invalid": shelf.Invalid}, nil
}

func (s *Server) decisions(*http.Request) (any, error) {
	return fields{"decisions": s.Hub.Decisions()}, nil
}

func (s *Server) decideFlow(w http.ResponseWriter, r *http.Request) {
	body, err := readFields(r)
	state, hasState := body["state"]
	echo, isText := body["client_trace_id"].(string)
	switch {
	case err != nil:
	case !hasState:
		err = refuse(http.StatusBadRequest, "state is missing; send the flow's input in it")
	case !isText && body["client_trace_id"] != nil, utf8.RuneCountInString(echo) > maxClientTrace:
		err = refuse(http.StatusBadRequest, "client_trace_id must be a string of at most %d characters", maxClientTrace)
	}
	if err != nil {
		s.fail(w, err)
		return
	}
	result, err := s.Hub.Decide(whileConnected(r), callerOf(r, body), chi.URLParam(r, "flow"), state)
	if err != nil {
		s.fail(w, withStatus(err, map[error]int{hub.ErrUnknownFlow: http.StatusNotFound}))
		return
	}
	s.reply(w, statusOfRun(result), struct {
		hub.Result
		ClientTraceID any `json:"client_trace_id,omitempty"`
	}{result, body["client_trace_id"]})
}

func statusOfRun(result hub.Result) int {
	if result.Error != "" {
		return http.StatusBadGateway
	}
	return http.StatusOK
}

func readDraft(r *http.Request) (body fields, d hub.Draft, err error) {
	if body, err = readFields(r); err != nil {
		return nil, d, err
	}
	name, hasName := body["flow"].(string)
	text, hasText := body["yaml"].(string)
	if !hasName || !hasText {
		return nil, d, refuse(http.StatusBadRequest, "send the flow's name in flow and its text in yaml")
	}
	d = hub.Draft{Name: name, YAML: []byte(text), Input: body["input"]}
	d.Transport, _ = body["transport"].(string)
	cassette, _ := json.Marshal(body["cassette"]) // it came from JSON
	if json.Unmarshal(cassette, &d.Cassette) != nil {
		return nil, d, refuse(http.StatusBadRequest, "cassette must be an object with a reply for each question")
	}
	return body, d, nil
}

func (s *Server) validateDraft(r *http.Request) (any, error) {
	_, d, err := readDraft(r)
	if err != nil {
		return nil, err
	}
	parsed, invalid := s.Hub.Catalog().ParseFlow(d.Name, d.Name+".yaml", d.YAML)
	if invalid == nil {
		return fields{"ok": true, "flow": parsed}, nil
	}
	return fields{"ok": false, "error": invalid.Error()}, nil
}

func (s *Server) runDraft(w http.ResponseWriter, r *http.Request) {
	body, d, err := readDraft(r)
	if err != nil {
		s.fail(w, err)
		return
	}
	trial, err := s.Hub.Try(whileConnected(r), callerOf(r, body), d)
	if err != nil {
		s.fail(w, withStatus(err, map[error]int{hub.ErrTransport: http.StatusBadRequest, hub.ErrInvalidDraft: http.StatusUnprocessableEntity}))
		return
	}
	s.reply(w, statusOfRun(trial.Result), trial)
}
