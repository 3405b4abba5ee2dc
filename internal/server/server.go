// Package server is the HTTP door: Q Agent Board's API for agents, the
// operator's routes, and the board's pages. It translates and never decides.
//
// The same handler serves the port and the API socket. Only on the socket can a
// person at a terminal act without a token. Each route is behind one of the checks
// in access.go, and e2e/access_test.go tries every one with every kind of caller.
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
	"agentboard/internal/link"
	"agentboard/internal/operator"
	"agentboard/internal/presence"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
	"agentboard/internal/task"
	"agentboard/internal/team"
)

// A Server holds the parts that the routes work with.
type Server struct {
	Store    *store.Store
	Bus      *bus.Bus
	Book     *rulebook.Book
	Gate     *gate.Gate
	Hub      *hub.Hub
	Tasks    *task.Board
	Desk     *team.Desk // for the machines that have joined this broker
	Uplink   *link.Link // to the server that it has joined
	Ledger   *ledger.Keeper
	Capital  *capital.Tracker
	Keys     *operator.Keys
	Presence *presence.Tracker
	Log      *slog.Logger

	Self     Self
	Exposure Exposure
	// Stop ends the broker. With a successor, waiting hooks keep their requests.
	Stop func(successor bool)

	throttle *throttle
	drain    drain
}

// Self is what a broker says about itself.
type Self struct {
	Version  string `json:"version"`
	Pid      int    `json:"pid"`
	URL      string `json:"url"`               // empty if no port could be had
	Address  string `json:"address,omitempty"` // where it listens, if the URL is a public one
	OnDemand bool   `json:"on_demand"`
	Demo     bool   `json:"demo"`
}

// Handler returns the routes. Its http.Server must have [ConnContext] set.
func (s *Server) Handler() http.Handler {
	s.throttle = newThrottle(s.Exposure)
	r := chi.NewRouter()
	r.Use(secureHeaders, s.track, s.welcome)
	r.NotFound(s.handle(func(r *http.Request) (any, error) {
		return nil, refuse(http.StatusNotFound, "no such route: %.200s", r.URL.Path)
	}))
	r.MethodNotAllowed(s.handle(func(r *http.Request) (any, error) {
		return nil, refuse(http.StatusMethodNotAllowed, "%.200s does not take %.20s", r.URL.Path, r.Method)
	}))
	pages(r)

	r.Get(healthPath, s.handle(s.health))
	r.Get(readyPath, s.handle(s.ready))
	r.Post("/api/login", s.handle(s.login))
	r.With(s.admit(s.orLocal(s.anyHolder))).Get("/api/config", s.handle(s.config))
	r.With(s.admit(s.anyHolder)).Get("/api/me", s.handle(s.me))
	r.Group(s.agentRoutes)
	r.Group(s.readerRoutes)
	r.Group(s.operatorRoutes)
	r.Group(s.administratorRoutes)
	r.Group(s.hubRoutes)
	r.Group(s.taskRoutes)
	r.Group(s.teamRoutes)
	r.Group(s.passthroughRoutes)
	return r
}

func (s *Server) agentRoutes(r chi.Router) {
	r.With(s.admit(s.orLocal(s.programOrProcess))).Post("/api/v1/gate", s.handle(s.query))

	r = r.With(s.admit(s.orLocal(s.program)))
	r.Post("/api/event", s.handle(s.event))
	r.Post("/api/request", s.handle(s.openRequest))
	r.Get("/api/decision", s.handle(s.decision))
	r.Post("/api/account", s.handle(s.account))
	r.Post("/api/v1/withdraw", s.handle(s.withdraw))
	r.Post("/api/v1/tools", s.handle(s.seeTools))
}

func (s *Server) readerRoutes(r chi.Router) {
	r.With(s.admit(orOwner(s.unitReader))).Get("/api/status", s.handle(s.status))

	filtered := r.With(s.admit(s.unitReader))
	filtered.Get("/api/state", s.handle(s.state))
	filtered.Get("/board-state.json", s.handle(s.state))
	filtered.Get("/api/events", s.events)
	filtered.Get("/api/requests", s.listRequests)
	filtered.Get("/api/requests/{id}", s.handle(s.showRequest))
	filtered.Get("/api/agents", s.handle(s.searchAgents))
	filtered.Get("/api/agent", s.handle(s.showAgent))
	filtered.Get("/api/history", s.handle(s.history))
	filtered.Get("/api/profiles", s.handle(s.profiles))
	filtered.Post("/api/presence", s.handle(s.presence))
	filtered.Post("/api/link", s.handle(s.link))
	filtered.Post("/api/logout", s.handle(s.logout))

	whole := r.With(s.admit(s.reader))
	whole.Get("/metrics", s.metrics)
	whole.Get("/api/capital", s.handle(s.capital))
	whole.Get("/api/decisions", s.handle(s.decisions))
	whole.Get("/api/grants", s.handle(s.grants))
	whole.Get("/api/machines", s.handle(s.machines))
	whole.Get("/api/machines/log", s.machineLog)
}

func (s *Server) operatorRoutes(r chi.Router) {
	filtered := r.With(s.admit(s.unitOperator))
	filtered.Post("/api/decide", s.handle(s.decide))
	filtered.Post("/api/control", s.handle(s.control))
	filtered.Post("/api/review", s.handle(s.review))

	whole := r.With(s.admit(s.operator))
	whole.Post("/api/halt", s.handle(s.halt))
	whole.Post("/api/raise", s.handle(s.raise))
	whole.Post("/api/grants/revoke", s.handle(s.revokeGrant))
	whole.Post("/api/purge-stale", s.handle(s.purge))
}

// administratorRoutes make operators, or touch the broker's own process and files.
func (s *Server) administratorRoutes(r chi.Router) {
	owner := r.With(s.admit(orOwner(s.administrator)))
	owner.Post(stopPath, s.handle(s.stop))
	owner.Post("/api/checkpoint", s.handle(s.checkpoint))
	owner.Post("/api/guests", s.handle(taking(s.welcomeGuest)))
	owner.Get("/api/guests", s.handle(func(r *http.Request) (any, error) { return s.Gate.Tally(r.URL.Query().Get("run")) }))

	r = r.With(s.admit(s.administrator))
	r.Get("/api/tokens", s.handle(s.listTokens))
	r.Post("/api/tokens", s.handle(taking(s.issueToken)))
	r.Post("/api/tokens/revoke", s.handle(s.revokeToken))
	r.Post("/api/machines/remove", s.handle(s.removeMachine))
	r.Post("/api/reset", s.handle(s.reset))
	r.Post("/api/join", s.handle(s.join))
	r.Post("/api/leave", s.handle(s.leave))
	r.Get("/api/flows/folder", s.handle(s.flowsFolder))
	r.Get("/api/trust", s.handle(s.projects))
	r.Post("/api/trust", s.handle(changeTrust(s.Gate.Trust)))
	r.Post("/api/trust/revoke", s.handle(changeTrust(func(dir, _, operator string) error { return s.Gate.Distrust(dir, operator) })))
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
