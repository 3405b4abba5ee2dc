package link

import (
	"cmp"
	"context"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"agentboard/internal/rulebook"
	"agentboard/internal/settings"
	"agentboard/internal/sleep"
	"agentboard/internal/store"
	"agentboard/internal/team"
	"agentboard/internal/wire"
)

const (
	answerLimit = 5 * time.Second
	// The pause after a failure doubles from the first to the longest.
	firstPause   = 50 * time.Millisecond
	longestPause = 5 * time.Second
	// forkPause is that after a fork, which only a person can mend.
	forkPause = 3 * time.Minute
	// So many orders about what is unknown here are left to a clone of this home, each for so long.
	maxPassed  = 100
	passedLife = 10 * time.Minute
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
		} else if isFork(err) {
			pause = forkPause
		}
		if !sleep.For(ctx, pause/2+rand.N(pause)) { // so that a server that comes back is not met by all at once
			return false
		}
	}
}

// obey carries out the server's orders, and takes its terms.
func (s *session) obey(ctx context.Context, m rulebook.Membership) {
	poll, passed := team.Poll{Version: wire.Version}, map[string]time.Time{}
	for s.persist(ctx, obeying, func() error {
		if s.health.failing(obeying) {
			poll.Edition = "" // which is answered at once, and so shows that the server is back
		}
		poll.Passed = nil
		for id, at := range passed {
			if time.Since(at) < passedLife {
				poll.Passed = append(poll.Passed, id)
			} else {
				poll.Done = append(poll.Done, id)
				delete(passed, id)
			}
		}
		var news team.News
		if err := s.server.post(ctx, team.OrdersRoute, team.PollLimit+answerLimit, poll, &news); err != nil {
			return err
		}
		if poll.Done = nil; news.Terms != nil && news.Terms.Name != "" {
			m.Terms = news.Terms.After(m.Terms)
			if err := s.Book.Join(&m); err != nil {
				s.Log.Error("keep the team's terms", "error", err) // they are in force all the same
			}
		}
		poll.Edition = news.Edition
		for _, order := range news.Orders {
			switch known, err := s.Gate.Obey(order); {
			case err != nil:
				return err
			case !known && len(passed) < maxPassed:
				passed[order.ID] = time.Now()
			default:
				poll.Done = append(poll.Done, order.ID)
			}
		}
		if len(news.Orders) == 0 {
			sleep.For(ctx, firstPause) // a replica with a broken file, and one without, would keep it spinning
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
	logErr := s.sendLog(ctx, &copyAt{server: s.server})
	return cmp.Or(s.server.post(ctx, team.ReportRoute, answerLimit, team.Report{Now: store.Now(), Left: true}, new(team.Receipt)), logErr)
}
