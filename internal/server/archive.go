package server

import (
	"encoding/json"
	"math"
	"net/http"
	"strconv"

	"agentboard/internal/canon"
	"agentboard/internal/gate"
	"agentboard/internal/roster"
	"agentboard/internal/settings"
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
	agents, err := s.Store.Read().SearchAgents(r.URL.Query().Get("q"), before, limit, identityOf(r).Units...)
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
	} else if agent == nil || !identityOf(r).Sees(agent.Unit) {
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
	query, who := r.URL.Query(), identityOf(r)
	q := store.Query{Sid: query.Get("sid"), Notable: query.Get("all") == "", Text: query.Get("q"), Units: who.Units, Before: before}
	entries := []json.RawMessage{}
	// The store also finds an entry of another unit whose payload names one of the caller's.
	for len(entries) < limit {
		q.Limit = limit - len(entries)
		lines, err := s.Store.Read().History(q)
		if err != nil {
			return nil, err
		}
		for _, line := range lines {
			value, err := canon.ParseExcept([]byte(line), "payload")
			if err != nil {
				return nil, err
			}
			entry, _ := value.(*canon.Object)
			if q.Before, _ = canon.Int64(entry.Get("seq")); who.Sees(entry.GetString("unit")) {
				entries = append(entries, canon.AppendStrict(nil, value))
			}
		}
		if len(lines) < q.Limit {
			break
		}
	}
	return fields{"entries": entries, "more": len(entries) == limit}, nil
}

func (s *Server) profiles(r *http.Request) (any, error) {
	if identityOf(r).Named() { // the projects on this machine are its administrator's business
		return fields{"configs": []settings.Display{s.Book.User().Settings.Display}}, nil
	}
	return fields{"configs": s.Book.Profiles()}, nil
}
