package server

import (
	"net/http"
	"path/filepath"

	"agentboard/internal/gate"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

// The routes in this file are about what an operator has decided for good:
// grants, and trust in a project's files.

func (s *Server) grants(*http.Request) (any, error) {
	grants, err := s.Store.Read().Grants()
	return fields{"grants": append([]*store.Grant{}, grants...)}, err
}

func (s *Server) revokeGrant(r *http.Request) (any, error) {
	b := readBody(r)
	id := b.text("id")
	if b.err != nil {
		return nil, b.err
	}
	return done, withStatus(s.Gate.Revoke(id, caller(r)), map[error]int{gate.ErrNoGrant: http.StatusNotFound})
}

var errRelative = refuse(http.StatusBadRequest, "dir must be an absolute path")

func (s *Server) projects(r *http.Request) (any, error) {
	switch dir := r.URL.Query().Get("dir"); {
	case dir == "":
		return fields{"projects": s.Book.Standings()}, nil
	case filepath.IsAbs(dir):
		return fields{"projects": []rulebook.Standing{s.Book.Standing(dir)}}, nil
	}
	return nil, errRelative
}

// changeTrust makes a route of trusting or distrusting.
func changeTrust(change func(dir, hash, operator string) error) func(*http.Request) (any, error) {
	return func(r *http.Request) (any, error) {
		b := readBody(r)
		dir, hash := b.text("dir"), b.text("hash")
		if b.err != nil {
			return nil, b.err
		} else if !filepath.IsAbs(dir) {
			return nil, errRelative
		}
		return done, withStatus(change(dir, hash, caller(r)), map[error]int{gate.ErrOtherFiles: http.StatusConflict, gate.ErrNoTrust: http.StatusConflict})
	}
}
