// Package meter learns what hooks do not tell: from transcripts, what agents
// have spent and when they were interrupted; from the kernel, when a host died.
//
// A transcript lags its hooks, so it is looked at repeatedly while its agent
// works and for a little after. With no agent at work, nothing here runs.
package meter

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"agentboard/internal/gate"
	"agentboard/internal/process"
	"agentboard/internal/roster"
	"agentboard/internal/rulebook"
	"agentboard/internal/sleep"
	"agentboard/internal/store"
)

const (
	lookPause = 250 * time.Millisecond
	// linger is how long a transcript is followed after its agent's last event.
	linger = 5 * time.Second
)

// A Meter is safe for concurrent use.
type Meter struct {
	store *store.Store
	gate  *gate.Gate
	book  *rulebook.Book
	log   *slog.Logger

	running    context.Context
	stop       context.CancelFunc
	background sync.WaitGroup

	mu       sync.Mutex
	followed map[string]*trail // by sid
	hosts    map[int]bool      // the processes that are being watched
}

// New returns a meter that carries on with the store's unfinished agents.
func New(s *store.Store, g *gate.Gate, book *rulebook.Book, log *slog.Logger) *Meter {
	m := &Meter{store: s, gate: g, book: book, log: log, followed: make(map[string]*trail), hosts: make(map[int]bool)}
	m.running, m.stop = context.WithCancel(context.Background())
	recent, err := s.Read().RecentAgents(linger) // the last responses of one that finished may be unread
	m.report(err)
	for _, a := range recent {
		switch {
		case a.Host == roster.API:
		case a.State == store.Finished:
			m.Follow(a.Sid, a.Transcript, 0)
		default:
			if m.Follow(a.Sid, a.Transcript, a.Pid); a.Pid != 0 && !process.Exists(a.Pid) {
				m.report(m.hostDied(a.Pid))
			}
		}
	}
	return m
}

// Close stops the meter.
func (m *Meter) Close() {
	m.stop()
	m.background.Wait()
}

func (m *Meter) report(err error) {
	if err != nil {
		m.log.Error("follow an agent", "error", err)
	}
}

// Follow notes that an agent has been heard from, given its session's transcript
// and its host's process.
func (m *Meter) Follow(sid, transcript string, pid int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(m.followed) == 0 {
		m.background.Go(m.look)
	}
	t := m.followed[sid]
	if t == nil {
		t = &trail{sid: sid}
		m.followed[sid] = t
	}
	t.until, t.session = time.Now().Add(linger), cmp.Or(transcript, t.session)
	// A process that is not there now is in another namespace, and not dead.
	if !m.hosts[pid] && process.Exists(pid) {
		m.hosts[pid] = true
		m.background.Go(func() { m.watchHost(pid) })
	}
}

// CatchUp counts what an agent's transcript holds by now.
func (m *Meter) CatchUp(sid string) {
	m.mu.Lock()
	t := m.followed[sid]
	m.mu.Unlock()
	if t != nil {
		m.report(m.read(t))
	}
}

// look runs for as long as any agent is followed.
func (m *Meter) look() {
	for more := true; more; {
		if !sleep.For(m.running, lookPause) {
			return
		}
		m.mu.Lock()
		trails := slices.Collect(maps.Values(m.followed))
		m.mu.Unlock()
		for _, t := range trails {
			m.report(m.read(t))
			more = m.keep(t)
		}
	}
}

// keep drops a trail that has gone cold, and reports whether any is left.
func (m *Meter) keep(t *trail) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	if time.Now().After(t.until) {
		if a, _ := m.store.Read().Agent(t.sid); a != nil && a.State == store.Working && a.Transcript != "" {
			t.until = time.Now().Add(linger)
		} else {
			delete(m.followed, t.sid)
		}
	}
	return len(m.followed) > 0
}

func (m *Meter) watchHost(pid int) {
	if process.Await(m.running, pid) == nil {
		m.mu.Lock()
		delete(m.hosts, pid)
		m.mu.Unlock()
		m.report(m.hostDied(pid))
	}
}

// hostDied finishes the agents of a process that ended without saying so.
func (m *Meter) hostDied(pid int) error {
	return m.store.Update(func(tx *store.Tx) error {
		hosted, err := tx.HostedAgents(pid)
		for _, a := range hosted {
			verdict := roster.Stale
			if a.State == store.Idle && !roster.IsSubagent(a) {
				verdict = roster.OK
			}
			err = errors.Join(err, m.gate.Dismiss(tx, a, verdict))
		}
		return err
	})
}
