package server

import (
	"encoding/json"
	"math"
	"net/http"
	"strconv"

	"agentboard/internal/canon"
	"agentboard/internal/gate"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

const (
	usualPage   = 50
	largestPage = 500
)

// page reads where a list is to go on from, and how much of it to give.
func page(r *http.Request) (before int64, limit int, err error) {
	number := func(key string, absent int64) int64 {
		text := r.URL.Query().Get(key)
		if text == "" {
			return absent
		}
		n, parseErr := strconv.ParseInt(text, 10, 64)
		if parseErr != nil || n < 1 {
			err = refuse(http.StatusBadRequest, "%s must be a whole number from 1", key)
		}
		return n
	}
	before, limit = number("before", math.MaxInt64), int(min(number("limit", usualPage), largestPage))
	if len(r.URL.Query().Get("q")) > maxName {
		err = refuse(http.StatusBadRequest, "q is longer than %d bytes", maxName)
	}
	return before, limit, err
}

func (s *Server) searchAgents(r *http.Request) (any, error) {
	before, limit, err := page(r)
	if err != nil {
		return nil, err
	}
	agents, err := s.Store.Read().SearchAgents(r.URL.Query().Get("q"), before, limit)
	cards := make([]roster.Card, len(agents))
	for i := 0; i < len(agents) && err == nil; i++ {
		cards[i], err = roster.CardOf(s.Store.Read(), agents[i])
	}
	return fields{"agents": cards, "more": len(agents) == limit}, err
}

func (s *Server) showAgent(r *http.Request) (any, error) {
	read := s.Store.Read()
	agent, err := read.Agent(r.URL.Query().Get("sid"))
	if err != nil {
		return nil, err
	} else if agent == nil {
		return nil, withStatus(gate.ErrNoAgent, agentRefusals)
	}
	card, err := roster.CardOf(read, agent)
	if err != nil {
		return nil, err
	}
	changes, err := read.Changes(agent.Sid)
	return fields{"agent": card, "changes": append([]*store.Change{}, changes...)}, err
}

func (s *Server) history(r *http.Request) (any, error) {
	before, limit, err := page(r)
	if err != nil {
		return nil, err
	}
	query := r.URL.Query()
	lines, err := s.Store.Read().History(store.Query{Sid: query.Get("sid"), Notable: query.Get("all") == "", Text: query.Get("q"), Before: before, Limit: limit})
	entries := make([]json.RawMessage, len(lines))
	for i := 0; i < len(lines) && err == nil; i++ {
		var entry canon.Value
		entry, err = canon.ParseExcept([]byte(lines[i]), "payload")
		entries[i] = canon.AppendStrict(nil, entry)
	}
	return fields{"entries": entries, "more": len(lines) == limit}, err
}

func (s *Server) profiles(*http.Request) (any, error) {
	return fields{"configs": s.Book.Profiles()}, nil
}
