package server

import (
	"net/http"
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/operator"
	"agentboard/internal/roster"
	"agentboard/internal/store"
)

// A Status says how the gate is set.
type Status struct {
	Self
	Mode       string   `json:"mode"`
	Preset     string   `json:"preset"`
	Routing    string   `json:"routing"`
	Halted     bool     `json:"halted"` // every side effect is switched off
	PricesDate string   `json:"prices_date"`
	EURPerUSD  float64  `json:"eur_per_usd"`
	Problems   []string `json:"problems"` // the errors in the user's files, and in the log
}

// A Report is the reply of GET /api/status.
type Report struct {
	Status
	Working   int   `json:"working"`
	Pending   int   `json:"pending"`
	Entries   int64 `json:"audit_entries"`
	Connected bool  `json:"operator_connected"`
}

func (s *Server) currentStatus() Status {
	user := s.Book.User()
	problems := user.Problems.Errors()
	if unsigned := s.Ledger.Problem(); unsigned != "" {
		problems = append(problems, unsigned)
	}
	return Status{
		Self: s.Self, Mode: string(user.Settings.Mode), Preset: string(user.Settings.Preset), Routing: string(user.Settings.Routing),
		Halted: s.Gate.Halted(), PricesDate: cost.Date(), EURPerUSD: user.Prices.Rate(), Problems: problems,
	}
}

func (s *Server) health(*http.Request) (any, error) {
	_, err := s.Store.Read().ChainLength()
	return fields{"ok": true, "version": s.Self.Version}, err
}

func (s *Server) status(*http.Request) (any, error) {
	report := &Report{Status: s.currentStatus(), Connected: s.Presence.Connected()}
	return report, s.Store.View(func(r store.Reader) (err error) {
		if report.Working, report.Pending, err = r.Load(); err == nil {
			report.Entries, err = r.ChainLength()
		}
		return err
	})
}

func (s *Server) stop(r *http.Request) (any, error) {
	b := readBody(r)
	if b.err != nil {
		return nil, b.err
	}
	successor := b.Get("successor") == true
	if !successor {
		if err := s.Gate.NoteStop(caller(r)); err != nil {
			s.Log.Error("record the stop", "error", err) // a broker that cannot write must still stop
		}
	}
	s.Stop(successor)
	return done, nil
}

func (s *Server) state(*http.Request) (any, error) {
	s.Presence.Polled()
	var board news
	if err := s.Store.View(board.readAll); err != nil {
		return nil, err
	}
	spawned := board.Stats.Spawned
	return fields{
		"agents": board.Agents, "stats": board.Stats,
		"archived": spawned - int64(len(board.Agents)), "nextId": spawned + 1, "order": spawned,
	}, nil
}

func (s *Server) purge(r *http.Request) (any, error) {
	const defaultAge, longestAge = 300, 1 << 32
	b := readBody(r)
	age := time.Duration(min(b.count("max_age_s", defaultAge), longestAge)) * time.Second
	if b.err != nil {
		return nil, b.err
	}
	var purged []string
	err := s.Store.Update(func(tx *store.Tx) (err error) {
		purged, err = roster.Purge(tx, age)
		return err
	})
	return fields{"ok": true, "purged": purged, "count": len(purged)}, err
}

func (s *Server) reset(r *http.Request) (any, error) {
	if b := readBody(r); b.err != nil {
		return nil, b.err
	}
	return done, s.Gate.Reset(caller(r))
}

func (s *Server) presence(r *http.Request) (any, error) {
	b := readBody(r)
	viewer := b.name("viewer")
	watching := b.flag("watching")
	if b.err != nil {
		return nil, b.err
	}
	s.Presence.Watch(viewer, watching)
	return done, nil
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
	b := readBody(r)
	code := b.text("code")
	if b.err != nil {
		return nil, b.err
	}
	token, err := s.Keys.Login(code)
	return fields{"token": token}, withStatus(err, map[error]int{operator.ErrBadCode: http.StatusForbidden})
}

func (s *Server) logout(r *http.Request) (any, error) { return done, s.Keys.Logout(tokenOf(r)) }
