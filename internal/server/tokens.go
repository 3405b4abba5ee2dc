package server

import (
	"errors"
	"net/http"
	"time"

	"agentboard/internal/operator"
	"agentboard/internal/store"
)

// Me is the reply of GET /api/me.
type Me struct {
	operator.Identity
	Team bool `json:"team"`
}

func (s *Server) me(r *http.Request) (any, error) {
	who := identityOf(r)
	who.Units = append([]string{}, who.Units...)
	return Me{who, s.Exposure.Team}, nil
}

// Issued is the reply of POST /api/tokens.
type Issued struct {
	*store.Token
	Secret string `json:"token"`
}

func (s *Server) listTokens(*http.Request) (any, error) {
	tokens, err := s.Store.Read().Tokens()
	return fields{"tokens": append([]*store.Token{}, tokens...)}, err
}

// A TokenOrder is the body of POST /api/tokens.
type TokenOrder struct {
	Name      string        `json:"name"`
	Kind      operator.Kind `json:"kind"`
	Role      string        `json:"role"`
	Units     []string      `json:"units"`
	ExpiresIn float64       `json:"expires_in"` // seconds; 0 for never
}

// issueToken is read by [taking], since a misspelt limit must not give a token without one.
func (s *Server) issueToken(r *http.Request, o TokenOrder) (any, error) {
	const shortest, longest = 1e-3, 100 * 365 * 24 * 3600
	if o.ExpiresIn != 0 && (o.ExpiresIn < shortest || o.ExpiresIn > longest) {
		return nil, refuse(http.StatusBadRequest, "expires_in must be seconds above 0, up to 100 years")
	}
	token, secret, err := s.Keys.Issue(caller(r), operator.Order{
		Name: o.Name, Kind: o.Kind, Role: o.Role, Units: o.Units, Life: time.Duration(o.ExpiresIn * float64(time.Second)),
	})
	return Issued{token, secret}, withStatus(err, map[error]int{operator.ErrBadOrder: http.StatusBadRequest})
}

func (s *Server) revokeToken(r *http.Request) (any, error) {
	b := readBody(r)
	which := b.required("id")
	if b.err != nil {
		return nil, b.err
	}
	revoked, err := s.Keys.Revoke(caller(r), which)
	if err := s.Desk.Sweep(); err != nil {
		s.Log.Warn("finish the cards of a revoked machine", "error", err) // it is tried again
	}
	return fields{"revoked": revoked}, withStatus(err, map[error]int{operator.ErrNoToken: http.StatusNotFound})
}

// Link returns an address that signs one browser in, once, as by.
func (s *Server) Link(by operator.Identity) (string, error) {
	if s.Self.URL == "" {
		return "", refuse(http.StatusServiceUnavailable, "the broker could not listen on any loopback port")
	}
	code, err := s.Keys.NewCode(by)
	return s.Self.URL + "/#code=" + code, err
}

func (s *Server) link(r *http.Request) (any, error) {
	url, err := s.Link(identityOf(r))
	return fields{"url": url}, err
}

func (s *Server) login(r *http.Request) (any, error) {
	const largest = 4096 // anybody may send this
	r.Body = http.MaxBytesReader(nil, r.Body, largest)
	r.Header.Del(TokenHeader) // a good token must not buy guesses at a code
	r.Header.Del("Authorization")
	var token string
	_, err := s.throttled(r, func(r *http.Request) (nobody operator.Identity, err error) {
		b := readBody(r)
		code := b.text("code")
		if b.err != nil {
			return nobody, b.err
		}
		if token, err = s.Keys.Login(code); errors.Is(err, operator.ErrBadCode) {
			err = stranger("%v", err)
		}
		return nobody, err
	})
	return fields{"token": token}, err
}

func (s *Server) logout(r *http.Request) (any, error) { return done, s.Keys.Logout(tokenOf(r)) }
