package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/http"
	"strconv"
	"time"

	"agentboard/internal/store"
)

// A refusal is an error that is the caller's to mend.
type refusal struct {
	status int
	text   string

	stranger   bool // the caller has no good token, as against one without the right
	retryAfter time.Duration
}

func (r *refusal) Error() string { return r.text }

func refuse(status int, format string, args ...any) error {
	return &refusal{status: status, text: fmt.Sprintf(format, args...)}
}

// stranger refuses with 403 too, as Q Agent Board does.
func stranger(format string, args ...any) error {
	return &refusal{status: http.StatusForbidden, text: fmt.Sprintf(format, args...), stranger: true}
}

func unavailable(text string) *refusal {
	return &refusal{status: http.StatusServiceUnavailable, text: text, retryAfter: time.Second}
}

var errNoStore = unavailable("the broker cannot reach its database; try again")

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
	refused, ok := errors.AsType[*refusal](err)
	if !ok {
		s.Log.Error("answer a request", "error", err)
		refused = s.ownFault(err)
	}
	if refused.stranger {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	if refused.status == http.StatusUnauthorized { // Jevalan's clients expect plain text
		http.Error(w, refused.text, refused.status)
		return
	}
	if refused.retryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(refused.retryAfter.Seconds()))))
	}
	s.reply(w, refused.status, fields{"error": refused.text})
}

func (s *Server) ownFault(err error) *refusal {
	switch {
	case store.Unavailable(err):
		return errNoStore
	case s.Exposure.Team: // the error may name the server's files
		return &refusal{status: http.StatusInternalServerError, text: "the broker has failed; its log says why"}
	}
	return &refusal{status: http.StatusInternalServerError, text: err.Error()}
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

// withStatus gives the listed errors their HTTP status.
func withStatus(err error, statuses map[error]int) error {
	for known, status := range statuses {
		if errors.Is(err, known) {
			return refuse(status, "%v", err)
		}
	}
	return err
}
