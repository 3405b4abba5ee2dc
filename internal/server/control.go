package server

import (
	"cmp"
	"net/http"

	"agentboard/internal/cost"
	"agentboard/internal/gate"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

var agentRefusals = map[error]int{gate.ErrNoAgent: http.StatusNotFound, gate.ErrNoLimit: http.StatusConflict, gate.ErrTeamsHold: http.StatusForbidden}

func (s *Server) control(r *http.Request) (any, error) {
	b := readBody(r)
	sid := b.text("sid")
	hold, ok := map[string]store.Hold{"pause": store.Paused, "stop": store.Stopped, "resume": ""}[b.text("action")]
	if !ok {
		b.reject(`action must be "pause", "resume" or "stop"`)
	}
	if err := cmp.Or(b.err, s.reachFamily(r, sid)); err != nil {
		return nil, err
	}
	return done, withStatus(s.Gate.Hold(sid, hold, caller(r)), agentRefusals)
}

func (s *Server) halt(r *http.Request) (any, error) {
	b := readBody(r)
	halted := b.flag("halted")
	if b.err != nil {
		return nil, b.err
	}
	return done, s.Gate.Halt(halted, caller(r))
}

func (s *Server) raise(r *http.Request) (any, error) {
	const largestRaise = 1e9
	b := readBody(r)
	sid, by := b.text("sid"), b.positive("by", largestRaise)
	if b.err != nil {
		return nil, b.err
	}
	return done, withStatus(s.Gate.Raise(sid, quota.Amount(cost.FromFloat(by)), caller(r)), agentRefusals)
}

func (s *Server) review(r *http.Request) (any, error) {
	const latest = 1e11
	b := readBody(r)
	sid, verdict, note, upTo := b.text("sid"), b.text("verdict"), b.text("note"), store.Now()
	if verdict != roster.OK && verdict != roster.Failed {
		b.reject(`verdict must be "ok" or "fail"`)
	}
	if b.Get("up_to") != nil {
		upTo = store.FromSeconds(b.positive("up_to", latest))
	}
	if err := cmp.Or(b.err, s.reachAgent(r, sid)); err != nil {
		return nil, err
	}
	return done, withStatus(s.Gate.Review(sid, upTo, verdict, note, caller(r)), agentRefusals)
}
