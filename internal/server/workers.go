package server

import (
	"net/http"

	"github.com/go-chi/chi/v5"

	"agentboard/internal/backlog"
)

// workerRoutes take a worker's token, and no other.
func (s *Server) workerRoutes(r chi.Router) {
	r.Post("/api/worker/claim", ofWorker(s, func(r *http.Request, w backlog.Presence, c backlog.Claim) (any, error) {
		return s.Tasks.Claim(r.Context(), w, c)
	}))
	r.Post("/api/worker/leave", ofWorker(s, func(_ *http.Request, w backlog.Presence, _ struct{}) (any, error) {
		return done, s.Tasks.Dismiss(w)
	}))
	r.Post("/api/worker/runs/{id}/beat", ofWorker(s, func(r *http.Request, w backlog.Presence, beat backlog.Beat) (any, error) {
		return s.Tasks.Beat(r.Context(), w, chi.URLParam(r, "id"), beat)
	}))
	r.Post("/api/worker/runs/{id}/files", ofWorker(s, func(r *http.Request, w backlog.Presence, f backlog.File) (any, error) {
		return done, s.Tasks.Keep(w, chi.URLParam(r, "id"), f)
	}))
	r.Post("/api/worker/runs/{id}/result", ofWorker(s, func(r *http.Request, w backlog.Presence, result backlog.Result) (any, error) {
		accepted, err := s.Tasks.Submit(w, chi.URLParam(r, "id"), result)
		return fields{"accepted": accepted}, err
	}))
}

func ofWorker[T any](s *Server, route func(*http.Request, backlog.Presence, T) (any, error)) http.HandlerFunc {
	return s.handleTask(func(r *http.Request) (any, error) {
		w, err := s.Tasks.Identify(r.Header.Get(TokenHeader))
		if err != nil {
			return nil, err
		}
		return taking(func(r *http.Request, body T) (any, error) { return route(r, w, body) })(r)
	})
}
