package broker

import (
	"context"
	"sync"
	"time"

	"agentboard/internal/federation"
	"agentboard/internal/link"
	"agentboard/internal/notify"
	"agentboard/internal/sleep"
	"agentboard/internal/store"
	"agentboard/internal/team"
)

const (
	// filingPause is how often the copies of joined machines' logs are brought to chains_dir.
	filingPause = 30 * time.Second
	// followPause is how soon a replica that no machine is asking notices a saved file.
	followPause = time.Second
)

func (b *Broker) servesTeam() bool { return b.listeners.Team || b.api.Store.Shared() }

// openDesk readies a server's side of the link.
func (b *Broker) openDesk() error {
	api := b.api
	if api.Desk = (&team.Desk{Home: b.options.Rules.Home, Store: api.Store, Bus: api.Bus, Book: api.Book, Gate: api.Gate}); !b.servesTeam() {
		return nil
	}
	return api.Desk.Open()
}

// tendDesk notices what no request tells of: a saved file, and a machine's token that has expired.
func (b *Broker) tendDesk(ctx context.Context) {
	follows, sweeps := time.Tick(followPause), time.Tick(filingPause)
	for {
		var err error
		select {
		case <-follows:
			err = b.api.Desk.Follow()
		case <-sweeps:
			err = b.api.Desk.Sweep()
		case <-ctx.Done():
			return
		}
		if err != nil && !store.Unavailable(err) { // requests say that
			b.options.Log.Warn("follow the team's files and tokens", "error", err)
		}
	}
}

// openTeam readies the side of a machine that has joined a server.
func (b *Broker) openTeam() {
	api := b.api
	api.Uplink = &link.Link{Home: b.options.Rules.Home, Store: api.Store, Bus: api.Bus, Book: api.Book, Gate: api.Gate, Ledger: api.Ledger, Log: b.options.Log}
	api.Gate.Link = api.Uplink
	api.Uplink.Open()
}

// lead does what only one of a database's brokers may do at a time.
func (b *Broker) lead(ctx context.Context) {
	var work sync.WaitGroup
	work.Go(func() { b.forward(ctx) })
	work.Go(func() { b.api.Tasks.Run(ctx) })
	notifier := &notify.Notifier{Store: b.api.Store, Bus: b.api.Bus, Book: b.api.Book, Log: b.options.Log, BoardURL: b.URL()}
	work.Go(func() { notifier.Run(ctx) })
	work.Wait()
}

// fileCopies keeps the joined machines' logs in chains_dir too, where the fleet's views and seals read them.
func (b *Broker) fileCopies(ctx context.Context) {
	for {
		if folder := b.api.Book.User().Settings.ChainsDir; folder != "" {
			if err := b.api.Desk.File(ctx, federation.Folder(folder)); err != nil && ctx.Err() == nil {
				b.options.Log.Warn("file the machines' logs", "error", err)
			}
		}
		if !sleep.For(ctx, filingPause) {
			return
		}
	}
}
