// Package link ties a machine's broker to its team's server.
//
// Three loops run beside the gate, each trying again until it is heard. One waits
// for orders and terms, one reports what the outbox names, and one sends the log.
// The gate itself waits for the server only to draw on a shared quota. The
// messages are those of package team.
package link

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"math"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"agentboard/internal/audit"
	"agentboard/internal/backlog"
	"agentboard/internal/bus"
	"agentboard/internal/disk"
	"agentboard/internal/gate"
	"agentboard/internal/home"
	"agentboard/internal/ledger"
	"agentboard/internal/rulebook"
	"agentboard/internal/sleep"
	"agentboard/internal/store"
	"agentboard/internal/team"
	"agentboard/internal/wire"
)

// A Link is safe for concurrent use once it has been opened.
type Link struct {
	Home   home.Dir
	Store  *store.Store
	Bus    *bus.Bus
	Book   *rulebook.Book
	Gate   *gate.Gate
	Ledger *ledger.Keeper
	Log    *slog.Logger

	mu      sync.Mutex // joining and leaving take turns
	session atomic.Pointer[session]
	grown   <-chan struct{} // receives when the log may have
}

// ErrRefused marks a join that the person has to mend.
var ErrRefused = errors.New("cannot join")

// Open takes up the membership that the home has, if any.
func (l *Link) Open() {
	l.grown, _ = l.Store.WatchChain() // for as long as the store is open
	m, err := rulebook.ReadMembership(l.Home)
	if m == nil && err == nil {
		return
	}
	l.Store.SetLinked(true) // also while the files are damaged, so that nothing is missed
	token, tokenErr := os.ReadFile(l.Home.TeamToken())
	var server *remote
	if err = errors.Join(err, tokenErr); err == nil {
		server, err = dial(m.URL, strings.TrimSpace(string(token)), m.CA)
	}
	if err != nil {
		l.Log.Error("link to the team's server", "error", err)
		return
	}
	l.start(server, m)
}

// Close ends the loops. What is still to be sent waits for the next broker.
func (l *Link) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.end()
}

// end needs l.mu.
func (l *Link) end() {
	if s := l.session.Load(); s != nil {
		s.stop()
		s.loops.Wait()
		s.server.http.CloseIdleConnections()
	}
}

// An Application says which server to join, and how.
type Application struct {
	URL, Token, CA string
	// SendLog agrees that a server which has an earlier part of the log gets all that has been logged since.
	SendLog bool
}

// Join makes the machine a member of a server, or renews its token there.
// The team gets the log from this moment on.
func (l *Link) Join(ctx context.Context, operator string, a Application) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	server, err := dial(a.URL, a.Token, a.CA)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrRefused, err)
	}
	before, _ := rulebook.ReadMembership(l.Home) // a damaged one is replaced
	if before != nil && before.URL != server.url {
		return fmt.Errorf("%w: this machine has joined %s; run agentboard leave first", ErrRefused, before.URL)
	}
	if err := l.record(operator, "joining "+server.url); err != nil {
		return err
	}
	signed, err := l.Ledger.Checkpoint()
	if err != nil {
		return fmt.Errorf("%w: the team needs a log that is signed: %w", ErrRefused, err)
	}
	last := cmp.Or(before, &rulebook.Membership{From: signed.Signed})
	if !a.SendLog {
		if err := l.checkGap(ctx, server, signed.Key, last.From); err != nil {
			return fmt.Errorf("%w %s: %w", ErrRefused, server.url, err)
		}
	}
	var news team.News
	if err := server.post(ctx, team.JoinRoute, answerLimit, team.Hello{Key: signed.Key, Version: wire.Version}, &news); err != nil {
		return fmt.Errorf("%w %s: %w", ErrRefused, server.url, err)
	} else if news.Terms == nil {
		return fmt.Errorf("%w: %s does not answer as an agentboard server", ErrRefused, server.url)
	}
	m := &rulebook.Membership{URL: server.url, CA: a.CA, From: signed.Signed, Terms: news.Terms.After(last.Terms)}
	if err := disk.WriteFile(l.Home.TeamToken(), []byte(a.Token+"\n"), 0o600); err != nil {
		return err
	}
	l.end()
	if s := l.session.Load(); s != nil && s.name != m.Terms.Name {
		if err := s.farewell(ctx); err != nil {
			l.Log.Warn("end the membership under the old name", "name", s.name, "error", err)
		}
	}
	l.Store.SetLinked(true)
	err = errors.Join(l.Book.Join(m), l.Store.Update((*store.Tx).PostPresent), l.record(operator, "joined "+m.URL+" as "+m.Terms.Name))
	l.start(server, m)
	return err
}

// Leave ends the membership. It tells the server if it can, and says what that has missed, if anything.
func (l *Link) Leave(ctx context.Context, operator string) (missed string, _ error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.Book.Team() == nil {
		return "", nil
	}
	if err := l.record(operator, "left the team's server"); err != nil {
		return "", err
	}
	l.end()
	missed = "the server was not told, since this machine's token for it is missing or damaged"
	if s := l.session.Swap(nil); s != nil {
		_, _ = l.Ledger.Checkpoint() // it logs a failure
		switch err := s.farewell(ctx); {
		case err == nil:
			missed = ""
		case isFork(err):
			missed = "the server lacks the end of this machine's log, which has forked from its copy there; to join again, use a token with a new name"
		default:
			missed = "the server may lack the end of this machine's log, and the news that it has left: " + err.Error()
		}
		s.health.cutOff()
	}
	l.Store.SetLinked(false)
	err := errors.Join(l.Book.Leave(), l.Store.Update((*store.Tx).ForgetTeam))
	if removeErr := os.Remove(l.Home.TeamToken()); !errors.Is(removeErr, fs.ErrNotExist) {
		err = errors.Join(err, removeErr)
	}
	return missed, err
}

func (l *Link) record(operator, what string) error {
	return l.Store.UpdateDurably(func(tx *store.Tx) error { return tx.Record(l.Gate.OperatorEntry(audit.Joined, operator, what)) })
}

// Lost implements [gate.Link].
func (l *Link) Lost() <-chan struct{} {
	if s := l.session.Load(); s != nil {
		return s.health.lost()
	}
	never := make(chan struct{})
	close(never)
	return never
}

// Draw implements [gate.Link]. A share can be sent twice, so it rides out a replica that dies.
func (l *Link) Draw(ctx context.Context, share gate.Share) (ration gate.Ration, err error) {
	s := l.session.Load()
	if s == nil {
		return ration, team.ErrStranger
	}
	ctx, cancel := context.WithTimeout(ctx, min(s.grace(), answerLimit))
	defer cancel()
	for pause := firstPause; ; pause *= 2 {
		if err = s.server.post(ctx, team.DrawRoute, answerLimit, share, &ration); err == nil || errors.Is(err, errUnwelcome) || !sleep.For(ctx, pause) {
			return ration, err
		}
	}
}

// ErrNoGuest marks a run that this machine is not to gate, however often it is asked.
var ErrNoGuest = errors.New("this machine cannot gate the run")

// Welcome has the gate confine a run of the server's tasks. The caller only names it; the server says what it may do.
func (l *Link) Welcome(ctx context.Context, id string) error {
	s := l.session.Load()
	if s == nil {
		return fmt.Errorf("%w: %w", ErrNoGuest, team.ErrStranger)
	}
	var run backlog.Run
	if err := s.server.post(ctx, team.RunRoute, answerLimit, team.Visit{Run: id}, &run); err != nil {
		return fmt.Errorf("ask %s about the run: %w", s.server.url, err)
	}
	live, err := l.Gate.Host(&run)
	if err == nil && !live {
		err = fmt.Errorf("%w: it is over", ErrNoGuest)
	}
	return err
}

// A Status says how the link is.
type Status struct {
	URL     string `json:"url"`
	Name    string `json:"name"`
	Up      bool   `json:"up"`
	Waiting int    `json:"waiting"` // cards, requests and counts that are still to be sent
	Entries int64  `json:"entries"` // of the log, that the server is known to have
	Problem string `json:"problem,omitempty"`
	Refused bool   `json:"refused,omitempty"` // the problem is the token
	Forked  bool   `json:"forked,omitempty"`  // or that the log has parted from the server's copy
}

// Status returns nil if the machine has joined no server.
func (l *Link) Status() *Status {
	s, layer := l.session.Load(), l.Book.Team()
	switch {
	case layer == nil:
		return nil
	case s == nil:
		return &Status{Problem: "its files are damaged; run agentboard join again"}
	}
	status := &Status{URL: s.server.url, Name: s.name, Entries: s.copied.Load()}
	var problem error
	if status.Up, problem = s.health.state(); problem != nil {
		status.Problem, status.Refused = problem.Error(), errors.Is(problem, errUnwelcome)
		if status.Forked = isFork(problem); status.Forked {
			status.Problem += "; run agentboard join with a token of a new name"
		}
	}
	status.Waiting, _ = l.Store.Read().CountParcels() // the status reports a store that fails
	return status
}

// Forwarded returns how many entries need not be kept for the team's sake.
func (l *Link) Forwarded() int64 {
	if s := l.session.Load(); s != nil {
		return s.copied.Load()
	} else if l.Book.Team() != nil {
		return 0
	}
	return math.MaxInt64
}
