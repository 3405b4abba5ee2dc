package server

import (
	"errors"
	"net/http"

	"github.com/go-chi/chi/v5"

	"agentboard/internal/backlog"
	"agentboard/internal/operator"
)

func (s *Server) workerRoutes(r chi.Router) {
	enlisters := r.With(s.admit(s.enlister))
	enlisters.Post("/api/workers", s.handleTask(taking(s.enlist)))
	enlisters.Post("/api/workers/recover", s.handleTask(inProject(s, func(project string) (fields, error) {
		recovered, err := s.Tasks.Recover(project)
		return fields{"recovered": recovered}, err
	})))

	r = r.With(s.admit(s.process))
	r.Post("/api/worker/claim", ofWorker(s, func(r *http.Request, w backlog.Presence, c backlog.Claim) (any, error) {
		offer, err := s.Tasks.Claim(r.Context(), w, c)
		if err == nil && offer.Assignment != nil {
			err = readmit(r) // a run that is not handed over lapses with its lease
		}
		return offer, err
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

func (s *Server) enlister(r *http.Request) (operator.Identity, error) {
	return s.holder(r, right{[]operator.Kind{operator.Operator, operator.Worker}, deciders})
}

func (s *Server) enlist(r *http.Request, p backlog.Presence) (any, error) {
	p, token, err := s.Tasks.Enlist(caller(r), p)
	if err == nil {
		err = s.Keys.Enlisted(p.ID, identityOf(r))
	}
	return fields{"worker": p, "token": token}, err
}

// process admits the token that a worker was given when it enlisted, and no other.
func (s *Server) process(r *http.Request) (operator.Identity, error) {
	w, err := s.Tasks.Identify(tokenOf(r))
	if errors.Is(err, backlog.ErrForbidden) {
		return operator.Identity{}, stranger("%v", err)
	} else if err != nil {
		return operator.Identity{}, err
	}
	who, err := s.Keys.OfWorker(w.ID)
	if err == nil && !who.Known() {
		err = stranger("the token that enlisted this worker has expired; start it again with a new one")
	}
	return who, err
}

// programOrProcess also admits a worker, which puts its runs' checks to the gate.
func (s *Server) programOrProcess(r *http.Request) (operator.Identity, error) {
	who, err := s.program(r)
	if isStranger(err) {
		if worker, workerErr := s.process(r); !isStranger(workerErr) {
			return worker, workerErr
		}
	}
	return who, err
}

// ownRun refuses a worker that speaks for anything but one of its runs.
func (s *Server) ownRun(who operator.Identity, sid string) error {
	if who.Kind != operator.Process {
		return nil
	}
	run, err := s.Store.Read().Run(sid)
	if err == nil && (run == nil || run.Worker != who.Name) {
		err = refuse(http.StatusForbidden, "a worker's own token speaks only for its runs; send a run's id in session_id")
	}
	return err
}

func ofWorker[T any](s *Server, route func(*http.Request, backlog.Presence, T) (any, error)) http.HandlerFunc {
	return s.handleTask(func(r *http.Request) (any, error) {
		w, err := s.Tasks.Identify(tokenOf(r))
		if err != nil {
			return nil, err
		}
		return taking(func(r *http.Request, body T) (any, error) { return route(r, w, body) })(r)
	})
}
