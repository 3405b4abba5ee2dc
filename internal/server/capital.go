package server

import (
	"cmp"
	"net/http"
	"strconv"

	"agentboard/internal/capital"
)

const (
	usualPeriod   = "30"
	longestPeriod = 3660
)

func (s *Server) capital(r *http.Request) (any, error) {
	query := r.URL.Query()
	days, err := strconv.Atoi(cmp.Or(query.Get("days"), usualPeriod))
	if err != nil || days < 0 || days > longestPeriod {
		return nil, refuse(http.StatusBadRequest, "days must be a whole number up to %d, or 0 for all time", longestPeriod)
	}
	scope := cmp.Or(query.Get("scope"), capital.Local)
	if scope != capital.Local && scope != capital.Fleet {
		return nil, refuse(http.StatusBadRequest, "scope must be %s or %s", capital.Local, capital.Fleet)
	}
	return s.Capital.View(scope, s.Book.User().Settings.ChainsDir, days), nil
}
