package broker

import (
	"context"
	"sync"
	"time"

	"agentboard/internal/federation"
	"agentboard/internal/link"
	"agentboard/internal/notify"
	"agentboard/internal/team"
)

// filingPause is how often the copies of joined machines' logs are brought to chains_dir.
const filingPause = 30 * time.Second

// openTeam readies both sides: a server's, and that of a machine that has joined one.
func (b *Broker) openTeam() {
	api := b.api
	api.Desk = &team.Desk{Store: api.Store, Bus: api.Bus, Book: api.Book, Gate: api.Gate}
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
		select {
		case <-time.After(filingPause):
		case <-ctx.Done():
			return
		}
	}
}
