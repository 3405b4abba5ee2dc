package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"net/http"
	"slices"
	"sync"
	"time"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/gate"
	"agentboard/internal/process"
)

const (
	longestWait = 24 * time.Hour
	maxTools    = 10_000
	serverKind  = "tool server"
)

// wait reads a number of seconds, or true for as long as it takes.
func (b *body) wait() time.Duration {
	if b.Get("wait") == true {
		return longestWait
	} else if canon.Falsy(b.Get("wait")) {
		return 0
	}
	seconds, ok := b.number("wait", longestWait.Seconds())
	if !ok {
		b.reject("wait must be true, or seconds up to %.0f", longestWait.Seconds())
	}
	return time.Duration(seconds * float64(time.Second))
}

// definition keeps each token's tool servers apart, or one could pin another's tools.
func (b *body) definition(r *http.Request, object *canon.Object) (d gate.Definition) {
	b.within(object, func(b *body) {
		d = gate.Definition{Source: b.name("source"), Hash: b.name("hash"), Description: b.text("description")}
	})
	if who := identityOf(r); who.Named() {
		d.Source += "@" + who.Name
	}
	return d
}

func (s *Server) queryOf(r *http.Request, b *body) gate.Query {
	if key := r.Header.Get("Idempotency-Key"); key != "" && b.Object != nil && b.Get("idempotency_key") == nil {
		b.Set("idempotency_key", key)
	}
	q := gate.Query{Agent: s.agentOf(r, b), Note: b.text("summary"), Key: b.name("idempotency_key"), Insist: b.option("ask"), Definition: b.definition(r, b.object("definition"))}
	q.Agent.Kind, q.Continues = b.name("agent_type"), b.name("continues")
	q.Call = call.Call{
		Tool: b.required("tool_name"), Input: b.object("tool_input"), Cwd: b.folder("cwd"), Project: q.Agent.Project,
		Role: b.name("role"), AgentType: q.Agent.Kind, Unit: q.Agent.Unit, Elsewhere: s.Exposure.Team,
	}
	if who := identityOf(r); who.Known() {
		q.Call.Role = who.Role
	}
	if name := b.name("server"); name != "" {
		q.Server, q.Agent.Job, q.Agent.Kind = true, name, cmp.Or(q.Agent.Kind, serverKind)
	}
	return q
}

func (s *Server) query(r *http.Request) (any, error) {
	b := readBody(r)
	q, wait := s.queryOf(r, b), b.wait()
	if err := cmp.Or(b.err, s.ownRun(identityOf(r), q.Agent.Sid)); err != nil {
		return nil, err
	}
	if q.Server {
		q.Host = sync.OnceValue(func() int { return parentOf(r) })
	}
	keyless := q.Key == ""
	if keyless {
		q.Key = rand.Text()
	}
	ctx, cancel := context.WithTimeout(r.Context(), wait)
	defer cancel()
	result, err := s.Gate.Query(ctx, q)
	if err == nil && keyless && whileConnected(r).Err() != nil {
		err = s.Gate.Withdraw(q.Agent.Sid, q.Key) // it has hung up, and has no key to come back with
	} else if err == nil && wait > 0 {
		err = readmit(r)
	}
	reply := fields{"decision": result.Verdict, "reason": result.Reason, "payload_hash": result.PayloadHash, "idempotency_key": q.Key}
	if result.Request != "" {
		reply["req_id"] = result.Request
	}
	return reply, withStatus(err, map[error]int{gate.ErrKeyReused: http.StatusConflict})
}

// parentOf returns the process that started a caller on the socket, or 0.
func parentOf(r *http.Request) int {
	conn := socketOf(r)
	if conn == nil {
		return 0
	}
	peer, err := process.PeerOf(conn)
	if err != nil {
		return 0
	}
	p, _ := process.Find(peer.Pid) // one that has gone has no parent
	return p.Parent
}

func (s *Server) withdraw(r *http.Request) (any, error) {
	b := readBody(r)
	who, key := s.agentOf(r, b), b.required("idempotency_key")
	if b.err != nil {
		return nil, b.err
	}
	return done, s.Gate.Withdraw(who.Sid, key)
}

func (s *Server) seeTools(r *http.Request) (any, error) {
	b := readBody(r)
	listed, tools := b.object("tools"), map[string]gate.Definition{}
	b.within(listed, func(b *body) {
		for name := range listed.All() {
			if tools[name] = b.definition(r, b.object(name)); len(name) > maxName || len(tools) > maxTools {
				b.reject("there may be %d tools, each with a name of up to %d bytes", maxTools, maxName)
			}
		}
	})
	if b.err != nil {
		return nil, b.err
	}
	changed, err := s.Gate.See(tools)
	slices.Sort(changed)
	return fields{"changed": append([]string{}, changed...)}, err
}
