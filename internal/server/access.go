package server

import (
	"cmp"
	"context"
	"net/http"
	"os"
	"slices"
	"strings"

	"agentboard/internal/operator"
	"agentboard/internal/process"
)

// TokenHeader carries a credential, as does Authorization: Bearer. It is not a
// cookie, since cookies go to every port on localhost.
const TokenHeader = "X-Operator-Token"

func bearerOf(r *http.Request) string {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return ""
}

func tokenOf(r *http.Request) string { return cmp.Or(r.Header.Get(TokenHeader), bearerOf(r)) }

// A check names the caller of a route, or refuses them. It changes nothing, so it can be made again.
type check = func(*http.Request) (operator.Identity, error)

type admission struct {
	who   operator.Identity
	check check
}

type admissionKey struct{}

// admit lets through the callers that pass a check, and keep to the rate limits.
func (s *Server) admit(identify check) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			who, err := s.throttled(r, identify)
			if err != nil {
				s.fail(w, err)
				return
			}
			next.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), admissionKey{}, admission{who, identify})))
		})
	}
}

// identityOf returns who was admitted.
func identityOf(r *http.Request) operator.Identity {
	admitted, _ := r.Context().Value(admissionKey{}).(admission)
	return admitted.who
}

func caller(r *http.Request) string { return identityOf(r).Name }

// readmit fails if the caller would no longer be admitted. A route that has waited
// calls it before it says anything, so that a revocation holds at once.
func readmit(r *http.Request) error {
	_, err := r.Context().Value(admissionKey{}).(admission).check(r)
	return err
}

// A right says which named tokens may use a route.
type right struct {
	kinds []operator.Kind
	whole []operator.Kind // of these, only one with no units: the route cannot be filtered
}

var (
	people   = []operator.Kind{operator.Operator, operator.Viewer}
	programs = []operator.Kind{operator.Agent, operator.Worker}
	deciders = []operator.Kind{operator.Operator}
	everyone = slices.Concat(people, programs)
)

func (may right) allows(who operator.Identity) error {
	switch {
	case len(may.kinds) == 0:
		return refuse(http.StatusForbidden, "only the broker's administrator may do this, and this is %s's %s token", who.Name, who.Kind)
	case !slices.Contains(may.kinds, who.Kind):
		return refuse(http.StatusForbidden, "%s's %s token may not do this", who.Name, who.Kind)
	case who.Limited() && slices.Contains(may.whole, who.Kind):
		return errWhole(who)
	}
	return nil
}

func errWhole(who operator.Identity) error {
	return refuse(http.StatusForbidden, "this concerns every unit, and %s's token is limited to %s", who.Name, strings.Join(who.Units, ", "))
}

// The checks for people. Each admits the administrator. Those named unit also admit
// a token that is limited to units, so their routes must filter by [operator.Identity.Sees].

func (s *Server) administrator(r *http.Request) (operator.Identity, error) {
	return s.holder(r, right{})
}

func (s *Server) operator(r *http.Request) (operator.Identity, error) {
	return s.holder(r, right{deciders, deciders})
}

func (s *Server) unitOperator(r *http.Request) (operator.Identity, error) {
	return s.holder(r, right{kinds: deciders})
}

func (s *Server) reader(r *http.Request) (operator.Identity, error) {
	return s.holder(r, right{people, people})
}

func (s *Server) unitReader(r *http.Request) (operator.Identity, error) {
	return s.holder(r, right{kinds: people})
}

func (s *Server) anyHolder(r *http.Request) (operator.Identity, error) {
	return s.holder(r, right{kinds: everyone})
}

// holder names the holder of a token that has a right, or a person at the broker's terminal.
func (s *Server) holder(r *http.Request, may right) (operator.Identity, error) {
	token := tokenOf(r)
	switch who, err := s.Keys.Identify(token); {
	case err != nil || who.Admin:
		return who, err
	case who.Named():
		return who, may.allows(who)
	case strings.HasPrefix(token, operator.Prefix):
		return who, stranger("the token is wrong, has expired or was revoked; ask the administrator for a new one")
	case token != "":
		return who, stranger("the operator token is wrong or has expired")
	case socketOf(r) == nil && s.Exposure.Team:
		return who, errNoToken
	case socketOf(r) == nil:
		return who, stranger("this route needs an operator token in %s", TokenHeader)
	}
	peer, err := process.PeerOf(socketOf(r))
	if err != nil {
		return operator.Identity{}, err
	}
	name, err := s.Keys.AtTerminal(peer)
	if err != nil {
		return operator.Identity{}, stranger("only an operator may do this, and %v. "+
			"Run it in a terminal of your own, or set AGENT_BOARD_OP_TOKEN to the token that agentboard serve was given", err)
	}
	return operator.Administrator(name), nil
}

var errNoToken = stranger("a team server needs a token, in %s or as Authorization: Bearer; "+
	"set AGENT_BOARD_TOKEN for an agent or worker, or AGENT_BOARD_OP_TOKEN for a person", TokenHeader)

// orOwner also admits any process of the broker's own user, which could as well
// signal the broker or read its files.
func orOwner(otherwise check) check {
	return func(r *http.Request) (operator.Identity, error) {
		if isOwner(r) && !strings.HasPrefix(tokenOf(r), operator.Prefix) {
			return operator.Identity{Name: "owner"}, nil
		}
		return otherwise(r)
	}
}

func isOwner(r *http.Request) bool {
	conn := socketOf(r)
	if conn == nil {
		return false
	}
	peer, err := process.PeerOf(conn)
	return err == nil && peer.UID == os.Getuid()
}

// namedAgent admits only the named token of an agent or a worker, in any mode.
func (s *Server) namedAgent(next http.Handler) http.Handler { return s.admit(s.program)(next) }

func (s *Server) program(r *http.Request) (operator.Identity, error) {
	if tokenOf(r) == "" {
		return operator.Identity{}, errNoToken
	}
	who, err := s.holder(r, right{kinds: programs})
	if who.Admin {
		err = refuse(http.StatusForbidden, "this route needs an agent's token, not the administrator's; make one with agentboard token create")
	}
	return who, err
}

// orLocal also admits a caller with no name, unless this is a team server. Whoever
// does show a named token is held to it.
func (s *Server) orLocal(otherwise check) check {
	return func(r *http.Request) (operator.Identity, error) {
		if s.Exposure.Team || strings.HasPrefix(tokenOf(r), operator.Prefix) {
			return otherwise(r)
		}
		switch who, err := s.Keys.Identify(tokenOf(r)); {
		case err != nil:
			return who, err
		case who.Named():
			return otherwise(r)
		case !who.Admin && r.Header.Get(forwardedFor) != "":
			return who, stranger("this request came through a proxy and has no token; start agentboard serve with --proxy, and give each agent a token")
		}
		return operator.Identity{}, nil
	}
}
