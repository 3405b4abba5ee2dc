package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

// A refusal is an error that is the caller's to mend.
type refusal struct {
	status int
	text   string
}

func (r *refusal) Error() string { return r.text }

func refuse(status int, format string, args ...any) error {
	return &refusal{status, fmt.Sprintf(format, args...)}
}

type fields = map[string]any

var done = fields{"ok": true}

// handle turns a function's result into a JSON reply.
func (s *Server) handle(route func(*http.Request) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		result, err := route(r)
		if err != nil {
			s.fail(w, err)
			return
		}
		s.reply(w, http.StatusOK, result)
	}
}

func (s *Server) fail(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	if refused, ok := errors.AsType[*refusal](err); ok {
		status = refused.status
	} else {
		s.Log.Error("answer a request", "error", err)
	}
	s.reply(w, status, fields{"error": err.Error()})
}

func (s *Server) reply(w http.ResponseWriter, status int, result any) {
	text, err := json.Marshal(result)
	if err != nil {
		s.fail(w, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(append(text, '\n')) // a caller that has gone needs no answer
}
