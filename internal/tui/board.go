package tui

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"agentboard/internal/bus"
	"agentboard/internal/roster"
	"agentboard/internal/server"
	"agentboard/internal/settings"
	"agentboard/internal/sleep"
	"agentboard/internal/store"
	"agentboard/internal/worktree"
)

const firstRetry, lastRetry = 250 * time.Millisecond, 4 * time.Second

// A board is what the broker last said.
type board struct {
	live    bool
	lost    error         // why it is not live, after the first attempt
	skew    time.Duration // of the broker's clock from ours
	status  server.Status
	stats   store.Stats
	agents  map[string]roster.Card
	pending []*store.Request // oldest first
}

// news is one event of GET /api/events.
type news struct {
	Now      store.Time
	Status   *server.Status
	Stats    store.Stats
	Agents   []roster.Card
	Requests []*store.Request
	Removed  []string
	Tasks    []string
	Notices  []bus.Notice
}

// keep connects again whenever a stream ends, sooner if it has been working.
func (s *screen) keep(connect func(working func()) error, lost func(error)) {
	go func() {
		for retry := firstRetry; ; retry = min(2*retry, lastRetry) {
			err := connect(func() { retry = firstRetry })
			s.send(func() { lost(err) })
			if !sleep.For(s.ctx, retry) {
				return
			}
		}
	}()
}

func (s *screen) followBoard() {
	s.keep(func(working func()) error {
		if err := s.identify(); err != nil {
			return err
		}
		return s.Client.Follow(s.ctx, "/api/events?viewer="+s.viewer, func(name string, data []byte) error {
			var n news
			if err := json.Unmarshal(data, &n); err != nil {
				return fmt.Errorf("read the board: %w", err)
			}
			working()
			s.send(func() { s.hear(n, name == "snapshot") })
			return nil
		})
	}, s.lose)
}

func (s *screen) lose(err error) {
	// A watch belongs to a connection, so the next key must renew it.
	s.board.live, s.board.lost, s.watchedAt = false, err, time.Time{}
}

func (s *screen) hear(n news, snapshot bool) {
	b := &s.board
	if snapshot {
		first := b.agents == nil
		*b = board{live: true, agents: make(map[string]roster.Card)}
		if first {
			s.watch(true)
		}
	}
	b.stats, b.skew = n.Stats, n.Now.Time().Sub(s.now())
	if n.Status != nil {
		b.status = *n.Status
	}
	for _, card := range n.Agents {
		b.agents[card.Sid] = card
	}
	for _, sid := range n.Removed {
		delete(b.agents, sid)
	}
	for _, request := range n.Requests {
		b.pending = slices.DeleteFunc(b.pending, func(r *store.Request) bool { return r.ID == request.ID })
		if request.Status == store.Pending {
			b.pending = append(b.pending, request)
		}
		if request.ForTeam && request.Machine == "" {
			s.followLink() // in case the machine has joined since
		}
		s.inbox.hear(request)
	}
	slices.SortStableFunc(b.pending, func(x, y *store.Request) int { return cmp.Compare(x.Created, y.Created) })
	if snapshot {
		s.inbox.resume()
	}
	if snapshot || len(n.Tasks)+len(n.Requests) > 0 { // a request is a reason for a task to wait
		s.tasks.refresh()
	}
	for _, notice := range n.Notices {
		if notice.Kind == settings.EventTask {
			s.tasks.announce(notice.Text)
		} else {
			s.say(notice.Text)
		}
	}
}

func (s *screen) timeLeft(r *store.Request) string {
	return clock(r.Expires.Time().Sub(s.now().Add(s.board.skew)))
}

func (b *board) agentName(sid string) string {
	card, ok := b.agents[sid]
	if !ok {
		return plain(sid)
	}
	return dotted(fmt.Sprintf("#%d %s", card.ID, card.Kind), folderName(card.Project))
}

func folderName(path string) string {
	if path == "" {
		return ""
	}
	path, _, _ = strings.Cut(path, "/"+worktree.FolderName+"/") // a task's worktree belongs to the project around it
	return filepath.Base(path)
}
