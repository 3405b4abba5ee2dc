package link

import (
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"agentboard/internal/rulebook"
	"agentboard/internal/settings"
	"agentboard/internal/team"
	"agentboard/internal/wire"
)

const (
	answerLimit = 5 * time.Second
	// The pause after a failure doubles from the first to the longest.
	firstPause   = 50 * time.Millisecond
	longestPause = 5 * time.Second
)

// A session is one membership while this broker runs.
type session struct {
	*Link
	server *remote
	name   string
	from   int64

	health health
	copied atomic.Int64 // entries that the server has

	stop  context.CancelFunc
	loops sync.WaitGroup
}

func (l *Link) start(server *remote, m *rulebook.Membership) {
	ctx, stop := context.WithCancel(context.Background())
	s := &session{Link: l, server: server, name: m.Terms.Name, from: m.From, stop: stop}
	s.health.grace, s.health.log = s.grace, l.Log
	if before := l.session.Swap(s); before != nil {
		before.health.handOver(&s.health)
	}
	s.loops.Go(func() { s.obey(ctx, *m) })
	s.loops.Go(func() { s.report(ctx) })
	s.loops.Go(func() { s.forward(ctx) })
}

func (s *session) grace() time.Duration {
	if layer := s.Book.Team(); layer != nil {
		return layer.Settings.Grace()
	}
	return settings.Team{}.Grace()
}

// persist repeats an attempt until it succeeds, and reports false once ctx has ended.
func (s *session) persist(ctx context.Context, job job, attempt func() error) bool {
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		err := attempt()
		if ctx.Err() != nil {
			return false
		}
		if s.health.note(job, err); err == nil {
			return true
		}
		if !sleep(ctx, pause/2+rand.N(pause)) { // so that a server that comes back is not met by all at once
			return false
		}
	}
}

func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// obey carries out the server's orders, and takes its terms.
func (s *session) obey(ctx context.Context, m rulebook.Membership) {
	poll := team.Poll{Version: wire.Version}
	for s.persist(ctx, obeying, func() error {
		if s.health.failing(obeying) {
			poll.Edition = "" // which is answered at once, and so shows that the server is back
		}
		var news team.News
		if err := s.server.post(ctx, team.OrdersRoute, team.PollLimit+answerLimit, poll, &news); err != nil {
			return err
		}
		if poll.Done = nil; news.Terms != nil {
			if m.Terms = *news.Terms; m.Terms.Name != "" {
				if err := s.Book.Join(&m); err != nil {
					s.Log.Error("keep the team's terms", "error", err) // they are in force all the same
				}
			}
		}
		poll.Edition = news.Edition
		for _, order := range news.Orders {
			if err := s.Gate.Obey(order); err != nil {
				return err
			}
			poll.Done = append(poll.Done, order.ID)
		}
		if len(news.Orders) == 0 {
			sleep(ctx, firstPause) // replicas whose files differ would keep it spinning
		}
		return nil
	}) {
	}
}

// farewell delivers what is left, and takes this machine's agents off the team's board.
func (s *session) farewell(ctx context.Context) error {
	if err := s.sendParcels(ctx); err != nil {
		return err
	}
	if err := s.sendAbsence(ctx); err != nil {
		return err
	}
	return s.sendLog(ctx, &copyAt{server: s.server})
}
