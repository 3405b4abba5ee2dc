// Package server is the HTTP door: Q Agent Board's API for agents, the
// operator's routes, and the board's pages. It translates and never decides.
//
// The same handler serves the loopback port and the API socket. Only on the
// socket can a person at a terminal act without a token.
package server

import (
	"context"
	"io/fs"
	"log/slog"
	"net"
	"net/http"

	"github.com/go-chi/chi/v5"

	"agentboard/board"
	"agentboard/internal/bus"
	"agentboard/internal/capital"
	"agentboard/internal/gate"
	"agentboard/internal/hub"
	"agentboard/internal/ledger"
	"agentboard/internal/operator"
	"agentboard/internal/presence"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
	"agentboard/internal/task"
)

// A Server holds the parts that the routes work with.
type Server struct {
	Store    *store.Store
	Bus      *bus.Bus
	Book     *rulebook.Book
	Gate     *gate.Gate
	Hub      *hub.Hub
	Tasks    *task.Board
	Ledger   *ledger.Keeper
	Capital  *capital.Tracker
	Keys     *operator.Keys
	Presence *presence.Tracker
	Log      *slog.Logger

	Self Self
	// Stop ends the broker. With a successor, waiting hooks keep their requests.
	Stop func(successor bool)
}

// Self is what a broker says about itself.
type Self struct {
	Version  string `json:"version"`
	Pid      int    `json:"pid"`
	URL      string `json:"url"` // empty if no port could be had
	OnDemand bool   `json:"on_demand"`
	Demo     bool   `json:"demo"`
}

// Handler returns the routes. Its http.Server must have [ConnContext] set.
func (s *Server) Handler() http.Handler {
	r := chi.NewRouter()
	r.Use(secureHeaders, s.sameSite)
	r.NotFound(s.handle(func(r *http.Request) (any, error) {
		return nil, refuse(http.StatusNotFound, "no such route: %.200s", r.URL.Path)
	}))
	r.MethodNotAllowed(s.handle(func(r *http.Request) (any, error) {
		return nil, refuse(http.StatusMethodNotAllowed, "%.200s does not take %.20s", r.URL.Path, r.Method)
	}))
	pages(r)

	r.Get("/healthz", s.handle(s.health))
	r.Get("/api/config", s.handle(s.config))
	r.Post("/api/event", s.handle(s.event))
	r.Post("/api/request", s.handle(s.openRequest))
	r.Get("/api/decision", s.handle(s.decision))
	r.Post("/api/account", s.handle(s.account))
	r.Post("/api/v1/gate", s.handle(s.query))
	r.Post("/api/v1/withdraw", s.handle(s.withdraw))
	r.Post("/api/v1/tools", s.handle(s.seeTools))
	r.Post("/api/login", s.handle(s.login))
	r.Group(s.hubRoutes)
	r.Group(s.taskRoutes)
	r.Group(s.passthroughRoutes)

	r.Group(func(r chi.Router) {
		r.Use(s.admit(s.owner))
		r.Get("/api/status", s.handle(s.status))
		r.Post("/api/stop", s.handle(s.stop))
		r.Post("/api/checkpoint", s.handle(s.checkpoint))
	})
	r.With(s.admit(s.operator)).Get("/metrics", s.metrics)
	r.Group(func(r chi.Router) {
		r.Use(s.admit(s.operator))
		r.Get("/api/state", s.handle(s.state))
		r.Get("/board-state.json", s.handle(s.state))
		r.Get("/api/events", s.events)
		r.Get("/api/requests", s.listRequests)
		r.Get("/api/requests/{id}", s.handle(s.showRequest))
		r.Post("/api/decide", s.handle(s.decide))
		r.Get("/api/agents", s.handle(s.searchAgents))
		r.Get("/api/agent", s.handle(s.showAgent))
		r.Get("/api/history", s.handle(s.history))
		r.Get("/api/capital", s.handle(s.capital))
		r.Get("/api/decisions", s.handle(s.decisions))
		r.Get("/api/profiles", s.handle(s.profiles))
		r.Post("/api/control", s.handle(s.control))
		r.Post("/api/halt", s.handle(s.halt))
		r.Post("/api/raise", s.handle(s.raise))
		r.Post("/api/review", s.handle(s.review))
		r.Get("/api/flows/folder", s.handle(s.flowsFolder))
		r.Get("/api/grants", s.handle(s.grants))
		r.Post("/api/grants/revoke", s.handle(s.revokeGrant))
		r.Get("/api/trust", s.handle(s.projects))
		r.Post("/api/trust", s.handle(changeTrust(s.Gate.Trust)))
		r.Post("/api/trust/revoke", s.handle(changeTrust(func(dir, _, operator string) error { return s.Gate.Distrust(dir, operator) })))
		r.Post("/api/purge-stale", s.handle(s.purge))
		r.Post("/api/reset", s.handle(s.reset))
		r.Post("/api/presence", s.handle(s.presence))
		r.Post("/api/link", s.handle(s.link))
		r.Post("/api/logout", s.handle(s.logout))
	})
	return r
}

func pages(r chi.Router) {
	for _, path := range []string{"/", "/agent-board.html"} {
		r.Get(path, func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, board.Files, "index.html") })
	}
	for page, view := range map[string]string{"/capital-board": "/?view=capital", "/capital-central": "/?view=capital&scope=fleet"} {
		r.Get(page+".html", http.RedirectHandler(view, http.StatusFound).ServeHTTP)
		r.Get(page+".en.html", http.RedirectHandler(view, http.StatusFound).ServeHTTP)
	}
	_ = fs.WalkDir(board.Files, "assets", func(name string, entry fs.DirEntry, err error) error { // embedded, so it cannot fail
		if err == nil && !entry.IsDir() {
			r.Get("/"+name, func(w http.ResponseWriter, r *http.Request) { http.ServeFileFS(w, r, board.Files, name) })
		}
		return err
	})
}

type connKey struct{}

// ConnContext lets the routes ask who is at the other end of a unix socket.
func ConnContext(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, connKey{}, conn)
}

// socketOf returns the unix socket that a request came by, or nil.
func socketOf(r *http.Request) *net.UnixConn {
	conn, _ := r.Context().Value(connKey{}).(*net.UnixConn)
	return conn
}
