package broker

import (
	"context"
	"iter"
	"sync"
	"time"

	"agentboard/internal/federation"
	"agentboard/internal/ledger"
	"agentboard/internal/settings"
)

// forward keeps up to date the copies of the log that the user's own settings name.
// Each has a follower, so one that is down does not hold up the other.
func (b *Broker) forward(ctx context.Context) {
	var followers sync.WaitGroup
	for _, way := range federation.Ways {
		followers.Go(func() { b.follow(ctx, way) })
	}
	ended := make(chan struct{})
	go func() { followers.Wait(); close(ended) }()
	<-ctx.Done()
	select {
	case <-ended:
	case <-time.After(drainLimit): // a network folder that hangs must not keep the next broker out
	}
}

func (b *Broker) follow(ctx context.Context, way federation.Way) {
	dir := b.options.Rules.Home
	grown, stop := b.api.Store.WatchChain()
	defer stop()
	follower := federation.Follower{
		Way: way, Home: dir, Grown: grown, Log: b.options.Log,
		Setting: func() settings.Forward { return b.api.Book.User().Settings.Forward },
		Source:  federation.Own(dir, func(after int64) iter.Seq2[[]byte, error] { return ledger.Lines(dir, b.api.Store, after) }),
	}
	follower.Run(ctx)
}

func (b *Broker) forwarded() int64 {
	return min(federation.Forwarded(b.options.Rules.Home, b.api.Book.User().Settings.Forward), b.api.Uplink.Forwarded())
}
