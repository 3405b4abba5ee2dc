package server

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/go-chi/chi/v5"

	"agentboard/internal/backlog"
	"agentboard/internal/gate"
	"agentboard/internal/link"
	"agentboard/internal/team"
)

// teamRoutes are what joined machines call.
func (s *Server) teamRoutes(r chi.Router) {
	r.Use(s.namedAgent)
	r.Post(team.JoinRoute, ofMachine(s, func(r *http.Request, h team.Hello) (any, error) { return s.Desk.Join(identityOf(r), h) }))
	r.Post(team.OrdersRoute, ofMachine(s, s.orders))
	r.Post(team.ReportRoute, ofMachine(s, func(r *http.Request, p team.Report) (any, error) { return s.Desk.Report(identityOf(r), p) }))
	r.Post(team.DrawRoute, ofMachine(s, func(r *http.Request, share gate.Share) (any, error) { return s.Desk.Draw(identityOf(r), share) }))
	r.Post(team.EntriesRoute, ofMachine(s, func(r *http.Request, e team.Entries) (any, error) { return s.Desk.Append(identityOf(r), e) }))
	r.Post(team.RunRoute, ofMachine(s, func(r *http.Request, v team.Visit) (any, error) { return s.Tasks.Guest(caller(r), v.Run) }))
}

func (s *Server) orders(r *http.Request, p team.Poll) (any, error) {
	news, err := s.Desk.Poll(r.Context(), identityOf(r), p)
	return news, cmp.Or(err, readmit(r))
}

// ofMachine passes over keys that it does not know, since a machine may be newer than its server.
func ofMachine[T any](s *Server, route func(*http.Request, T) (any, error)) http.HandlerFunc {
	return s.handle(func(r *http.Request) (any, error) {
		var message T
		if err := json.NewDecoder(http.MaxBytesReader(nil, r.Body, team.MaxMessage)).Decode(&message); err != nil {
			return nil, refuse(http.StatusBadRequest, "the body cannot be read: %.300v", err)
		}
		result, err := route(r, message)
		return result, withStatus(err, map[error]int{
			team.ErrInvalid: http.StatusBadRequest, team.ErrStranger: http.StatusConflict, team.ErrConflict: http.StatusConflict, team.ErrFork: http.StatusConflict,
			team.ErrOutOfStep: http.StatusConflict, backlog.ErrNotFound: http.StatusNotFound,
		})
	})
}

func (s *Server) machines(*http.Request) (any, error) {
	members, err := s.Desk.Members()
	return fields{"machines": members}, err
}

func (s *Server) removeMachine(r *http.Request) (any, error) {
	b := readBody(r)
	name := b.required("name")
	if b.err != nil {
		return nil, b.err
	}
	return done, withStatus(s.Desk.Remove(caller(r), name), map[error]int{team.ErrNoMachine: http.StatusNotFound, team.ErrMember: http.StatusConflict})
}

// machineLog sends the copy of a machine's log, line by line.
func (s *Server) machineLog(w http.ResponseWriter, r *http.Request) {
	after, err := strconv.ParseInt("0"+r.URL.Query().Get("after"), 10, 64)
	if err != nil {
		s.fail(w, refuse(http.StatusBadRequest, "after must be the number of an entry"))
		return
	}
	m, err := s.Store.Read().Machine(r.URL.Query().Get("name"))
	if m == nil {
		s.fail(w, cmp.Or(err, refuse(http.StatusNotFound, "no machine of that name has joined; agentboard machines lists them")))
		return
	}
	w.Header().Set("Content-Type", "application/x-ndjson")
	for line, err := range s.Desk.Copy(m.Name, after) {
		if err == nil {
			_, err = fmt.Fprintf(w, "%s\n", line)
		}
		if err != nil {
			panic(http.ErrAbortHandler) // a log that is cut short must not look whole
		}
	}
}

// join links this broker to a team's server.
func (s *Server) join(r *http.Request) (any, error) {
	b := readBody(r)
	a := link.Application{URL: b.required("url"), Token: b.required("token"), CA: b.text("ca"), SendLog: b.Get("send_log") == true}
	if b.err != nil {
		return nil, b.err
	} else if s.Store.Shared() || s.Self.Demo {
		return nil, refuse(http.StatusConflict, "a server on PostgreSQL, or a demo, cannot join another")
	}
	err := s.Uplink.Join(r.Context(), caller(r), a)
	return s.Uplink.Status(), withStatus(err, map[error]int{link.ErrRefused: http.StatusConflict})
}

// welcomeGuest needs no operator, since it only fetches the word of the team's server.
func (s *Server) welcomeGuest(r *http.Request, v team.Visit) (any, error) {
	err := s.Uplink.Welcome(r.Context(), v.Run)
	if err != nil && !errors.Is(err, link.ErrNoGuest) {
		return nil, refuse(http.StatusFailedDependency, "%v", err)
	}
	return done, withStatus(err, map[error]int{link.ErrNoGuest: http.StatusConflict})
}

func (s *Server) leave(r *http.Request) (any, error) {
	if b := readBody(r); b.err != nil {
		return nil, b.err
	}
	missed, err := s.Uplink.Leave(r.Context(), caller(r))
	return fields{"ok": true, "delivered": missed == "", "missed": missed}, err
}
