package team

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/mod/sumdb/note"

	"agentboard/internal/audit"
	"agentboard/internal/bus"
	"agentboard/internal/config"
	"agentboard/internal/gate"
	"agentboard/internal/home"
	"agentboard/internal/ledger"
	"agentboard/internal/mask"
	"agentboard/internal/operator"
	"agentboard/internal/rulebook"
	"agentboard/internal/store"
)

const (
	// PollLimit is how long a poll waits, which is less than proxies do.
	PollLimit = 20 * time.Second
	// recheck is how soon a poll notices a saved file.
	recheck      = time.Second
	versionWidth = 40
)

// The ways in which a machine is refused.
var (
	ErrInvalid  = errors.New("the message is not valid")
	ErrStranger = errors.New("this machine has not joined; run agentboard join")
	ErrConflict = errors.New("the server knows another machine by this name")
)

// A Desk serves the joined machines. It is safe for concurrent use.
type Desk struct {
	Home  home.Dir
	Store *store.Store
	Bus   *bus.Bus
	Book  *rulebook.Book
	Gate  *gate.Gate

	enacting sync.Mutex
	enacted  atomic.Pointer[config.Snapshot] // the files as last looked at; nil unless it was opened
}

// Join admits a machine, and returns its terms. A name keeps the key that it first came with.
func (d *Desk) Join(who operator.Identity, h Hello) (News, error) {
	if _, err := note.NewVerifier(h.Key); err != nil {
		return News{}, fmt.Errorf("%w: key is not a log's public key", ErrInvalid)
	}
	if own, err := ledger.Signer(d.Home); err == nil && own.Key == h.Key {
		return News{}, fmt.Errorf("%w: a server cannot join itself; run agentboard join on the machine, in a home of its own", ErrInvalid)
	}
	err := d.Store.UpdateDurably(func(tx *store.Tx) error {
		m, err := tx.Machine(who.Name)
		switch {
		case err != nil:
			return err
		case m == nil:
			err = tx.AddMachine(&store.Machine{Name: who.Name, Joined: tx.Now, Seen: tx.Now, Version: mask.Clip(h.Version, versionWidth), Chain: audit.State{Key: h.Key}})
		case m.Chain.Key != h.Key:
			return fmt.Errorf("%w: the log of %s has another key; each machine, and each new home, needs a token with a name of its own", ErrConflict, who.Name)
		case m.Left == 0:
			return nil
		default:
			err = tx.SetLeft(who.Name, 0)
		}
		entry := d.ownEntry(audit.Joined, who.Name, who.Name+" has joined")
		entry.Detail = h.Key
		return errors.Join(err, announce(tx, entry))
	})
	err = cmp.Or(err, d.Follow())
	return d.terms(who, ""), err
}

// ownEntry returns the record of something that no operator did.
func (d *Desk) ownEntry(event audit.Event, machine, summary string) audit.Entry {
	entry := d.Gate.OperatorEntry(event, machine, summary)
	entry.Role = ""
	return entry
}

// announce also records.
func announce(tx *store.Tx, entry audit.Entry) error {
	tx.Announce(string(entry.Event), entry.Summary)
	return tx.Record(entry)
}

func joined(r store.Reader, who operator.Identity) error {
	if m, err := r.Machine(who.Name); m == nil || m.Left != 0 {
		return cmp.Or(err, ErrStranger)
	}
	return nil
}

// terms leaves them out of the news if the machine has their edition.
func (d *Desk) terms(who operator.Identity, known string) News {
	charter := d.Book.Charter()
	t := &rulebook.Terms{
		Name: who.Name, Role: who.Role, Units: who.Units,
		Files: charter.Files, Settings: charter.Settings, Halted: d.Gate.Halted(), Unreliable: d.Book.User().Unreliable,
	}
	text, _ := json.Marshal(t) // only text and numbers
	news := News{Edition: fmt.Sprintf("%.12x", sha256.Sum256(text))}
	if news.Edition != known {
		news.Terms = t
	}
	return news
}

// Poll returns a machine's orders or new terms as soon as there are any.
func (d *Desk) Poll(ctx context.Context, who operator.Identity, p Poll) (News, error) {
	if max(len(p.Done), len(p.Passed)) > MaxItems {
		return News{}, ErrInvalid
	}
	changes := d.Bus.SubscribeMachine(who.Name)
	defer changes.Close()
	if err := joined(d.Store.Read(), who); err != nil {
		return News{}, err
	}
	if err := cmp.Or(d.Store.DropOrders(who.Name, p.Done), d.Store.HearMachine(who.Name, mask.Clip(p.Version, versionWidth))); err != nil {
		return News{}, err
	}
	rechecks, over := time.NewTicker(recheck), time.After(PollLimit)
	defer rechecks.Stop()
	for user, woken := d.Book.User(), true; ; {
		if now := d.Book.User(); woken || now != user {
			user = now
			followErr := d.Follow()
			orders, err := d.Store.Read().Orders(who.Name, MaxItems)
			news := d.terms(who, p.Edition) // after the orders, so that none comes ahead of a halt
			news.Orders = slices.DeleteFunc(orders, func(o *store.Order) bool { return slices.Contains(p.Passed, o.ID) })
			if err = cmp.Or(followErr, err); err != nil || news.Terms != nil || len(news.Orders) > 0 {
				return news, err
			}
		}
		select {
		case <-changes.Woken():
			woken = true
		case <-rechecks.C:
			woken = false
		case <-over:
			return News{Edition: p.Edition}, nil
		case <-ctx.Done():
			return News{Edition: p.Edition}, nil
		}
	}
}
