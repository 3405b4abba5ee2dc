package server

import (
	"context"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strings"

	"agentboard/internal/operator"
	"agentboard/internal/process"
)

// TokenHeader carries an operator's credential. It is not a cookie, since
// cookies go to every port on localhost.
const TokenHeader = "X-Operator-Token"

func secureHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Cache-Control", "no-store")
		h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; object-src 'none'")
		h.Set("Cross-Origin-Opener-Policy", "same-origin")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "no-referrer")
		h.Set("X-Content-Type-Options", "nosniff")
		next.ServeHTTP(w, r)
	})
}

var loopbackNames = []string{"127.0.0.1", "localhost", "::1"}

// sameSite keeps other web pages out, including one whose name has been
// pointed at this machine. Any port will do, so that a tunnel works.
func (s *Server) sameSite(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := strings.ToLower((&url.URL{Host: r.Host}).Hostname())
		origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
		switch {
		case socketOf(r) == nil && !slices.Contains(loopbackNames, name):
			s.fail(w, refuse(http.StatusForbidden, "the broker answers only as 127.0.0.1 or localhost"))
		case origin != "" && origin != "http://"+r.Host,
			(site == "cross-site" || site == "same-site") && strings.HasPrefix(r.URL.Path, "/api/"):
			s.fail(w, refuse(http.StatusForbidden, "the broker does not answer other web pages"))
		default:
			next.ServeHTTP(w, r)
		}
	})
}

type identityKey struct{}

// admit lets through the callers that identify can name.
func (s *Server) admit(identify func(*http.Request) (operator.Identity, error)) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			who, err := identify(r)
			if err != nil {
				s.fail(w, err)
				return
			}
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), identityKey{}, who)))
		})
	}
}

// identityOf returns who was admitted.
func identityOf(r *http.Request) operator.Identity {
	who, _ := r.Context().Value(identityKey{}).(operator.Identity)
	return who
}

func caller(r *http.Request) string { return identityOf(r).Name }

func tokenOf(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") && r.Header.Get(TokenHeader) == "" {
		return strings.TrimSpace(token)
	}
	return r.Header.Get(TokenHeader)
}

// namedAgent admits only the named token of an agent or a worker, in any mode.
func (s *Server) namedAgent(next http.Handler) http.Handler {
	return s.admit(func(r *http.Request) (operator.Identity, error) {
		who, err := s.Keys.Identify(tokenOf(r))
		if err == nil && who.Kind != operator.Agent && who.Kind != operator.Worker {
			err = refuse(http.StatusForbidden, "this route needs the token of an agent or worker")
		}
		return who, err
	})(next)
}

// operator names the holder of a token, or a person at a terminal.
func (s *Server) operator(r *http.Request) (who operator.Identity, err error) {
	token := tokenOf(r)
	if who, err := s.Keys.Identify(token); who.Kind == operator.Operator || err != nil {
		return who, err
	}
	switch {
	case token != "":
		return who, refuse(http.StatusForbidden, "the operator token is wrong or has expired")
	case socketOf(r) == nil:
		return who, refuse(http.StatusForbidden, "this route needs an operator token in %s", TokenHeader)
	}
	peer, err := process.PeerOf(socketOf(r))
	if err != nil {
		return who, err
	}
	name, err := s.Keys.AtTerminal(peer)
	if err != nil {
		return who, refuse(http.StatusForbidden, "only an operator may do this, and %v. "+
			"Run it in a terminal of your own, or set AGENT_BOARD_OP_TOKEN to the token that agentboard serve was given", err)
	}
	return operator.Administrator(name), nil
}

// owner also admits any process of the broker's own user, which could as well
// signal the broker or read its files.
func (s *Server) owner(r *http.Request) (operator.Identity, error) {
	if conn := socketOf(r); conn != nil {
		if peer, err := process.PeerOf(conn); err == nil && peer.UID == os.Getuid() {
			return operator.Identity{Name: "owner"}, nil
		}
	}
	return s.operator(r)
}
