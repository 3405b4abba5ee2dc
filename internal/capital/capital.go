// Package capital keeps the rollups behind the capital views up to date: one for
// the home's own log, and one for each log in a folder.
//
// Nothing runs until a view is asked for. Then each chain is verified and added
// up from where it was left, in the background; a view that cannot wait for that
// gets the figures so far, and the progress. What is saved is only a cache, and
// can be deleted at any time.
package capital

import (
	"cmp"
	"context"
	"log/slog"
	"path/filepath"
	"time"

	"agentboard/internal/analysis"
	"agentboard/internal/home"
	"agentboard/internal/store"
)

// The scopes of a view.
const (
	Local = "local"
	Fleet = "fleet"
)

// A View is the reply of GET /api/capital.
type View struct {
	Scope    string  `json:"scope"`
	Folder   string  `json:"folder"`
	Problem  string  `json:"problem"`
	Progress float64 `json:"progress"`
	analysis.Summary
	Chains []Chain `json:"chains"`
}

// A Chain is one deployment's state, and its totals over the period.
type Chain struct {
	analysis.Named
	State     State  `json:"state"`
	Problem   string `json:"problem"`
	Entries   int64  `json:"entries"`
	Head      string `json:"head"`
	LastEntry int64  `json:"last_entry"`
	Checked   int64  `json:"checked"`
	Original  bool   `json:"original"`
}

// A State is what verifying a chain has found.
type State string

// The states.
const (
	Intact     State = "intact"
	Restarted  State = "restarted"
	Broken     State = "broken"
	Unreadable State = "unreadable"
	Reading    State = "reading" // and not yet to its end
)

// A Tracker is safe for concurrent use.
type Tracker struct {
	own    ownLog
	name   string
	log    *slog.Logger
	now    func() time.Time
	scopes map[string]*shelf

	running context.Context
	stop    context.CancelFunc
}

// patience is how long a view waits for the chains to be read.
const patience = 50 * time.Millisecond

// New returns a tracker for a home, whose own chain goes by name. It reads nothing yet.
func New(dir home.Dir, s *store.Store, name string, log *slog.Logger) *Tracker {
	t := &Tracker{own: ownLog{dir, s}, name: cmp.Or(name, Local), log: log, now: time.Now, scopes: make(map[string]*shelf)}
	t.running, t.stop = context.WithCancel(context.Background())
	for _, scope := range []string{Local, Fleet} {
		t.scopes[scope] = &shelf{Tracker: t, cache: filepath.Join(dir.Rollups(), scope), fleet: scope == Fleet}
	}
	return t
}

// Close stops any reading, and saves how far it came.
func (t *Tracker) Close() {
	t.stop()
	for _, s := range t.scopes {
		s.mu.Lock()
		busy := s.busy
		s.mu.Unlock()
		if busy != nil {
			<-busy
		}
	}
}

// View returns a scope over the days up to today, or for 0 over all time. The fleet
// is the logs in folder.
func (t *Tracker) View(scope, folder string, days int) View {
	v := View{Scope: scope, Folder: folder}
	sources := []source{{t.name, t.own}}
	if scope == Fleet {
		var err error
		if sources, err = logsIn(folder); err != nil {
			v.Problem = err.Error()
		}
	}
	s := t.scopes[scope]
	chains, done := s.refresh(sources)
	select {
	case <-done:
	case <-time.After(patience):
	}
	s.describe(&v, chains, days)
	return v
}
