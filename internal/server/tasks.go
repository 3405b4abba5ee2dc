package server

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/go-chi/chi/v5"

	"agentboard/internal/backlog"
	"agentboard/internal/operator"
)

// maxTaskBody allows a file of [backlog.MaxFile] in base64.
const maxTaskBody = 16 << 20

// agentActor names a caller that is not an operator.
const agentActor = "agent"

// taskRoutes refuse a token that is limited to units, since a task has none.
func (s *Server) taskRoutes(r chi.Router) {
	r.Group(func(r chi.Router) {
		r.Use(s.admit(s.taskUser(everyone)))
		r.Get("/api/tasks", s.handleTask(s.listTasks))
		r.Get("/api/tasks/{id}", s.handleTask(func(r *http.Request) (any, error) { return s.Tasks.Show(chi.URLParam(r, "id")) }))
		r.Get("/api/task-events", s.handleTask(s.taskEvents))
		r.Get("/api/workers", s.handleTask(inProject(s, s.Tasks.Crew)))
	})
	r.Group(func(r chi.Router) {
		r.Use(s.admit(s.taskUser(slices.Concat(deciders, programs))))
		r.Post("/api/tasks", s.handleTask(s.addTask))
		r.Post("/api/tasks/{id}", s.handleTask(taking(func(r *http.Request, p backlog.Patch) (any, error) {
			return s.Tasks.Edit(actorOf(r), chi.URLParam(r, "id"), p)
		})))
		r.Post("/api/tasks/{id}/actions", s.handleTask(taking(func(r *http.Request, a backlog.Action) (any, error) {
			return s.Tasks.Act(actorOf(r), chi.URLParam(r, "id"), a)
		})))
	})
	r.Group(func(r chi.Router) {
		r.Use(s.admit(s.reader))
		r.Get("/api/tasks/{id}/files/{file}", s.handleTask(func(r *http.Request) (any, error) {
			return s.Tasks.File(chi.URLParam(r, "id"), chi.URLParam(r, "file"))
		}))
		r.Get("/api/task-export", s.handleTask(func(r *http.Request) (any, error) {
			return inProject(s, func(project string) (backlog.Export, error) {
				return s.Tasks.Export(project, r.URL.Query().Get("after"))
			})(r)
		}))
	})
	r.With(s.admit(s.operator)).Post("/api/task-import", s.handleTask(taking(func(r *http.Request, in backlog.Import) (any, error) {
		return s.Tasks.Import(backlog.Actor{Name: caller(r), Operator: true}, in)
	})))
	r.With(s.admit(s.operator)).Post("/api/task-relocation", s.handleTask(taking(func(r *http.Request, move backlog.Relocation) (any, error) {
		moved, err := s.Tasks.Relocate(backlog.Actor{Name: caller(r), Operator: true}, move)
		return fields{"moved": moved}, err
	})))
	s.workerRoutes(r)
}

// taskUser also lets in any process of the broker's own user, with an agent's
// rights, unless this is a team server.
func (s *Server) taskUser(kinds []operator.Kind) check {
	return func(r *http.Request) (operator.Identity, error) {
		who, err := s.holder(r, right{kinds, kinds})
		if err != nil && tokenOf(r) == "" && !s.Exposure.Team && isOwner(r) {
			return operator.Identity{}, nil
		}
		return who, err
	}
}

func actorOf(r *http.Request) backlog.Actor {
	// A door for agents says so, in case a person's terminal has started it.
	switch who := identityOf(r); {
	case who.Kind == operator.Operator && r.URL.Query().Get("as") != agentActor:
		return backlog.Actor{Name: who.Name, Operator: true}
	case who.Named():
		return backlog.Actor{Name: who.Sid(agentActor)}
	}
	return backlog.Actor{Name: agentActor}
}

func (s *Server) handleTask(route func(*http.Request) (any, error)) http.HandlerFunc {
	return s.handle(func(r *http.Request) (any, error) {
		result, err := route(r)
		return result, withStatus(err, map[error]int{
			backlog.ErrInvalid: http.StatusBadRequest, backlog.ErrForbidden: http.StatusForbidden,
			backlog.ErrNotFound: http.StatusNotFound, backlog.ErrConflict: http.StatusConflict,
		})
	})
}

// taking reads a route's body. An unknown key is a mistake, since ignoring it would lose what it says.
func taking[T any](route func(*http.Request, T) (any, error)) func(*http.Request) (any, error) {
	return func(r *http.Request) (any, error) {
		data, err := io.ReadAll(io.LimitReader(r.Body, maxTaskBody+1))
		if len(data) > maxTaskBody {
			return nil, refuse(http.StatusRequestEntityTooLarge, "the body is larger than %d MiB", maxTaskBody>>20)
		}
		var value T
		if decoder := json.NewDecoder(bytes.NewReader(bytes.TrimPrefix(data, []byte("\uFEFF")))); err == nil {
			decoder.DisallowUnknownFields()
			err = decoder.Decode(&value)
		}
		if err != nil {
			return nil, refuse(http.StatusBadRequest, "the body cannot be read: %.300s", strings.TrimPrefix(err.Error(), "json: "))
		}
		return route(r, value)
	}
}

// projectIn returns the project that a query names by one of its folders, or "" for all.
func (s *Server) projectIn(r *http.Request) (string, error) {
	if dir := r.URL.Query().Get("project"); dir != "" {
		return s.Tasks.ProjectOf(dir)
	}
	return "", nil
}

func inProject[T any](s *Server, route func(project string) (T, error)) func(*http.Request) (any, error) {
	return func(r *http.Request) (any, error) {
		project, err := s.projectIn(r)
		if err != nil {
			return nil, err
		}
		return route(project)
	}
}

func countIn(r *http.Request, key string, absent int) (int, error) {
	text := r.URL.Query().Get(key)
	if text == "" {
		return absent, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < 0 {
		return 0, refuse(http.StatusBadRequest, "%s must be a whole number, 0 or more", key)
	}
	return n, nil
}

func (s *Server) listTasks(r *http.Request) (any, error) {
	limit, err := countIn(r, "limit", math.MaxInt32)
	var status backlog.Status
	if name := r.URL.Query().Get("status"); name != "" && err == nil {
		status, err = backlog.ParseStatus(name)
	}
	if err != nil {
		return nil, err
	}
	return inProject(s, func(project string) (backlog.Board, error) {
		query := r.URL.Query()
		return s.Tasks.List(backlog.Query{Project: project, Status: status, Words: query.Get("q"), Limit: limit, Brief: query.Get("brief") == "true"})
	})(r)
}

func (s *Server) addTask(r *http.Request) (any, error) {
	type draft struct {
		backlog.Patch
		Project string `json:"project"`
	}
	return taking(func(r *http.Request, d draft) (any, error) { return s.Tasks.Add(actorOf(r), d.Project, d.Patch) })(r)
}

func (s *Server) taskEvents(r *http.Request) (any, error) {
	const usual = 50
	query := r.URL.Query()
	limit, err := countIn(r, "limit", usual)
	if err != nil {
		return nil, err
	}
	after, err := countIn(r, "after", 0)
	if err != nil {
		return nil, err
	}
	return inProject(s, func(project string) (fields, error) {
		events, err := s.Tasks.Events(backlog.EventQuery{
			Project: project, Task: query.Get("task"), Role: backlog.Role(query.Get("role")),
			Executions: query.Get("execution_only") == "true", After: int64(after), Limit: limit,
		})
		return fields{"events": events}, err
	})(r)
}
