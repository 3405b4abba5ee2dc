package link

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/federation"
	"agentboard/internal/ledger"
	"agentboard/internal/sleep"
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
		if !sleep.For(ctx, gatherEntries) {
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
	if half := bytes.LastIndexByte(lines[:len(lines)/2], '\n') + 1; half > 0 && statusOf(err) == http.StatusRequestEntityTooLarge { // for a proxy
		if _, err := c.Append(ctx, after, lines[:half]); err != nil {
			return c.tip, err
		}
		return c.Append(ctx, c.tip.Entries, lines[half:])
	}
	c.tip = federation.Tip{Entries: tip.Entries, Head: tip.Head}
	return c.tip, err
}

// checkGap refuses to join if the server's copy would have to go on with what was
// logged out of the team, which is all up to an entry.
func (l *Link) checkGap(ctx context.Context, server *remote, key string, upTo int64) error {
	var tip team.Tip
	if err := server.post(ctx, team.EntriesRoute, answerLimit, team.Entries{}, &tip); err != nil && !says(err, team.ErrStranger) {
		return err
	} else if tip.Key != key || tip.Entries == 0 {
		return nil
	}
	private := 0
	for line, err := range ledger.Lines(l.Home, l.Store, tip.Entries) {
		var entry struct {
			Seq   int64
			Event audit.Event
		}
		if err := errors.Join(err, json.Unmarshal(line, &entry)); err != nil {
			return fmt.Errorf("read the log: %w", err)
		} else if entry.Seq > upTo {
			break
		} else if entry.Event != audit.Joined && entry.Event != audit.Checkpoint {
			private++
		}
	}
	if private == 0 {
		return nil
	}
	return fmt.Errorf("its copy of this log can have no gap, so it would also get what was logged while this machine was out of the team (entries: %d; see them with agentboard audit export); "+
		"add --send-log to agree, or keep them here by joining with a token of a new name", private)
}
