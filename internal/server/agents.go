package server

import (
	"cmp"
	"net/http"
	"path/filepath"

	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/cost"
	"agentboard/internal/gate"
	"agentboard/internal/project"
	"agentboard/internal/quota"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// What Q Agent Board takes a missing field for. Clients hash with the same tool.
const (
	defaultSession = "default"
	defaultTool    = "operacion"
)

// agentOf returns the agent that a body speaks for, as far as the caller's token lets it.
func (s *Server) agentOf(r *http.Request, b *body) roster.Identity {
	holder := identityOf(r)
	who := roster.Identity{
		Sid: holder.Sid(cmp.Or(b.name("session_id"), defaultSession)), Host: roster.API,
		Unit: holder.Unit(b.name("unit")), Profile: b.name("profile"), Workflow: b.name("workflow"),
	}
	if cwd, _ := b.Get("cwd").(string); filepath.IsAbs(cwd) && s.Exposure.Team {
		who.Project = filepath.Clean(cwd)
	} else if filepath.IsAbs(cwd) {
		who.Project = project.Top(cwd)
	}
	return who
}

func (s *Server) event(r *http.Request) (any, error) {
	b := readBody(r)
	who := s.agentOf(r, b)
	change := func(*store.Tx) error { return nil }
	switch b.text("event") {
	case "SessionStart":
		who.Job, who.Kind, who.Model = b.text("prompt"), b.name("kind"), b.name("model")
		if parent := b.Get("parent_id"); parent != nil {
			who.ParentID, who.ParentSid = string(canon.AppendStrict(nil, parent)), identityOf(r).Sid(b.name("parent_id"))
		}
		change = func(tx *store.Tx) error {
			agent, err := roster.Find(tx, who)
			if err != nil || agent.ID != 0 {
				return err
			}
			return s.Gate.Work(tx, agent, "")
		}
	case "PreToolUse":
		action := "tool: " + b.text("tool_name")
		change = ifKnown(who.Sid, func(tx *store.Tx, a *store.Agent) error { return s.Gate.Work(tx, a, action) })
	case "Usage":
		change = ifKnown(who.Sid, s.use(b))
	case "Stop":
		files, failed := b.names("files"), b.option("failed")
		change = ifKnown(who.Sid, func(tx *store.Tx, a *store.Agent) error { return roster.Stop(tx, a, files, failed) })
	}
	if b.err != nil {
		return nil, b.err
	}
	return done, s.Store.Update(change)
}

func (s *Server) use(b *body) func(*store.Tx, *store.Agent) error {
	usage := roster.Usage{Model: b.name("model"), Tokens: b.count("tokens", 0), Action: b.text("action"), Simulated: b.option("simulated")}
	b.within(b.object("usage"), func(b *body) {
		usage.ByKind = cost.Tokens{
			Input: b.count("input", 0), Output: b.count("output", 0), CacheRead: b.count("cache_read", 0),
			CacheWrite5m: b.count("cache_write_5m", 0), CacheWrite1h: b.count("cache_write_1h", 0),
		}
	})
	charge, prices := b.option("charge"), s.Book.User().Prices
	return func(tx *store.Tx, a *store.Agent) error {
		tokens, quote, err := roster.Use(tx, a, usage, prices)
		if err == nil {
			err = s.Gate.Accrue(tx, a, usage.Model, tokens, quote)
		}
		if err != nil || !charge || tokens == 0 {
			return err
		}
		return s.Gate.Charge(tx, a, []gate.Charge{{At: tx.Now, Tokens: tokens, Quote: quote}})
	}
}

func ifKnown(sid string, change func(*store.Tx, *store.Agent) error) func(*store.Tx) error {
	return func(tx *store.Tx) error {
		agent, err := tx.Agent(sid)
		if agent == nil {
			return err
		}
		return change(tx, agent)
	}
}

func (s *Server) openRequest(r *http.Request) (any, error) {
	b := readBody(r)
	who, note := s.agentOf(r, b), b.text("summary")
	c := call.Call{Tool: b.text("tool_name"), Input: b.object("tool_input"), Cwd: b.folder("cwd"), Unit: who.Unit}
	c.Tool = cmp.Or(b.name("tool_name"), defaultTool)
	c.Role, c.RoleVetted, c.Elsewhere = identityOf(r).Role, !identityOf(r).Named(), s.Exposure.Team
	if b.err != nil {
		return nil, b.err
	}
	request, err := s.Gate.Open(who, c, note)
	if err != nil {
		return nil, err
	}
	return fields{"req_id": request.ID, "payload_hash": request.PayloadHash}, nil
}

func (s *Server) decision(r *http.Request) (any, error) {
	id := r.URL.Query().Get("req_id")
	if who := identityOf(r); who.Named() { // reading an approval uses it up
		if request, err := s.Store.Read().Request(id); request == nil || !who.Owns(request.Sid) {
			return fields{"status": "unknown"}, err
		}
	}
	status, reason, err := s.Gate.Poll(id)
	result := fields{"status": status}
	if reason != "" {
		result["reason"] = reason
	}
	return result, err
}

func (s *Server) account(r *http.Request) (any, error) {
	b := readBody(r)
	use := quota.Use{Tool: cmp.Or(b.name("tool_name"), b.name("tool")), Payload: b.object("tool_input", "payload"), Ctx: b.object("ctx")}
	counting := cmp.Or(gate.Counting(b.text("mode")), gate.Commit)
	if counting != gate.Check && counting != gate.Commit && counting != gate.Force {
		b.reject(`mode must be "check", "commit" or "force"`)
	}
	ctx := &body{Object: use.Ctx}
	ctx.count("tokens", 0)
	if _, numbered := ctx.Get("agent").(canon.Int); numbered {
		ctx.name("agent") // makes it text, as a session_id is made
	}
	if err := cmp.Or(b.err, ctx.err); err != nil {
		return nil, err
	}
	if who := identityOf(r); who.Named() {
		use.Ctx.Set("agent", who.Sid(cmp.Or(use.Ctx.GetString("agent"), defaultSession))).Set("role", who.Role).Set("unit", who.Unit(use.Ctx.GetString("unit")))
	}
	result, counted, err := s.Gate.Account(use, counting)
	return fields{"decision": result.Verdict, "hits": result.Hits, "recorded": counted}, err
}

func (s *Server) config(*http.Request) (any, error) { return s.Book.User().Settings.Display, nil }
