package server

import (
	"cmp"
	"net/http"
	"time"

	"agentboard/internal/cost"
	"agentboard/internal/link"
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

	TwoApprovers bool `json:"two_approvers,omitempty"` // for a destructive call
}

// A Report is the reply of GET /api/status.
type Report struct {
	Status
	Working   int   `json:"working"`
	Pending   int   `json:"pending"`
	Entries   int64 `json:"audit_entries"`
	Connected bool  `json:"operator_connected"`

	Link *link.Status `json:"link,omitempty"` // if this broker has joined a team's server
}

func (s *Server) currentStatus() Status {
	user := s.Book.User()
	problems := user.Problems.Errors()
	if damage := s.Store.Damage(); damage != nil {
		problems = append(problems, "Nothing is allowed, because "+damage.Error())
	} else if unsigned := s.Ledger.Problem(); unsigned != "" {
		problems = append(problems, unsigned)
	}
	if mismatch := s.Desk.Problem(); mismatch != "" {
		problems = append(problems, mismatch)
	}
	return Status{
		Self: s.Self, Mode: string(user.Settings.Mode), Preset: string(user.Settings.Preset), Routing: string(user.Settings.Routing),
		Halted: s.Gate.Halted(), PricesDate: cost.Date(), EURPerUSD: user.Prices.Rate(), Problems: problems,
		TwoApprovers: s.Gate.TwoApprovers(),
	}
}

// statusFor keeps the errors in the server's files, which quote them, for its administrator.
func (s *Server) statusFor(who operator.Identity) Status {
	status := s.currentStatus()
	if who.Named() && len(status.Problems) > 0 {
		status.Problems = []string{"the server's files have an error; its administrator sees it with agentboard status"}
	}
	return status
}

// notePoll has an operator count as connected. A viewer could answer nobody.
func (s *Server) notePoll(r *http.Request) {
	if identityOf(r).Kind == operator.Operator {
		s.Presence.Polled()
	}
}

func (s *Server) status(r *http.Request) (any, error) {
	who := identityOf(r)
	report := &Report{Status: s.statusFor(who), Connected: s.Presence.Connected(), Link: s.Uplink.Status()}
	return report, s.Store.View(func(r store.Reader) (err error) {
		if report.Working, report.Pending, err = loadOf(r, who); err == nil && !who.Limited() {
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

func (s *Server) state(r *http.Request) (any, error) {
	s.notePoll(r)
	board, l := news{whole: true}, lens{who: identityOf(r)}
	if err := s.Store.View(func(r store.Reader) error { return cmp.Or(board.readAll(r), l.apply(r, &board)) }); err != nil {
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
	if who := identityOf(r); who.Kind == operator.Operator {
		s.Presence.Watch(who.ID+viewer, watching)
	}
	return done, nil
}
