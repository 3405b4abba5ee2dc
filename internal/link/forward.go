package link

import (
	"context"
	"iter"
	"time"

	"agentboard/internal/federation"
	"agentboard/internal/ledger"
	"agentboard/internal/team"
)

// gatherEntries lets one message carry a burst of entries.
const gatherEntries = 2 * time.Second

// forward keeps the server's copy of the log up to date.
func (s *session) forward(ctx context.Context) {
	to := &copyAt{server: s.server}
	for s.persist(ctx, forwarding, func() error { return s.sendLog(ctx, to) }) {
		select {
		case <-s.grown:
		case <-ctx.Done():
			return
		}
		if !sleep(ctx, gatherEntries) {
			return
		}
	}
}

func (s *session) sendLog(ctx context.Context, to *copyAt) error {
	own := federation.Own(s.Home, func(after int64) iter.Seq2[[]byte, error] { return ledger.Lines(s.Home, s.Store, after) })
	tip, _, err := federation.Send(ctx, func(after int64) iter.Seq2[[]byte, error] {
		if after == 0 {
			after = s.from - 1 // what came before joining is not the team's business
		}
		return own(after)
	}, to)
	if err == nil {
		s.copied.Store(tip.Entries)
	}
	return err
}

// copyAt is the copy of this machine's log at the server.
type copyAt struct {
	server *remote
	tip    federation.Tip // as of the last answer; zero after a failure
}

func (c *copyAt) Tip(ctx context.Context) (federation.Tip, error) {
	if c.tip.Head != "" {
		return c.tip, nil
	}
	return c.Append(ctx, 0, nil)
}

func (c *copyAt) Append(ctx context.Context, after int64, lines []byte) (federation.Tip, error) {
	var tip team.Tip
	err := c.server.post(ctx, team.EntriesRoute, answerLimit, team.Entries{After: after, Lines: lines}, &tip)
	c.tip = federation.Tip{Entries: tip.Entries, Head: tip.Head}
	return c.tip, err
}
