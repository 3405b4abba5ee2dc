package team

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"strings"
	"time"

	"golang.org/x/mod/sumdb/note"

	"agentboard/internal/audit"
	"agentboard/internal/bus"
	"agentboard/internal/gate"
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
	Store *store.Store
	Bus   *bus.Bus
	Book  *rulebook.Book
	Gate  *gate.Gate
}

// Join admits a machine, and returns its terms. A name keeps the key that it first came with.
func (d *Desk) Join(who operator.Identity, h Hello) (News, error) {
	if _, err := note.NewVerifier(h.Key); err != nil {
		return News{}, fmt.Errorf("%w: key is not a log's public key", ErrInvalid)
	}
	err := d.Store.UpdateDurably(func(tx *store.Tx) error {
		switch m, err := tx.Machine(who.Name); {
		case err != nil, m != nil && m.Chain.Key == h.Key:
			return err
		case m != nil:
			return fmt.Errorf("%w: the log of %s has another key; each machine, and each new home, needs a token with a name of its own", ErrConflict, who.Name)
		}
		m := &store.Machine{Name: who.Name, Joined: tx.Now, Seen: tx.Now, Version: mask.Clip(h.Version, versionWidth), Chain: audit.State{Key: h.Key}}
		entry := d.Gate.OperatorEntry(audit.Joined, who.Name, who.Name+" has joined")
		entry.Detail, entry.Role = h.Key, ""
		tx.Announce(string(audit.Joined), entry.Summary)
		return errors.Join(tx.AddMachine(m), tx.Record(entry))
	})
	return d.terms(who, ""), err
}

func joined(r store.Reader, who operator.Identity) error {
	if m, err := r.Machine(who.Name); m == nil {
		return cmp.Or(err, ErrStranger)
	}
	return nil
}

// terms leaves them out of the news if the machine has their edition.
func (d *Desk) terms(who operator.Identity, known string) News {
	user := d.Book.User()
	t := &rulebook.Terms{
		Name: who.Name, Role: who.Role, Units: who.Units,
		Files: maps.Clone(user.Sources), Settings: user.Settings.Team, Halted: d.Gate.Halted(), Unreliable: user.Unreliable,
	}
	// The other files may hold secrets.
	maps.DeleteFunc(t.Files, func(name, _ string) bool { return name != "policy.json" && !strings.HasPrefix(name, "programs/") })
	text, _ := json.Marshal(t) // only text and numbers
	news := News{Edition: fmt.Sprintf("%.12x", sha256.Sum256(text))}
	if news.Edition != known {
		news.Terms = t
	}
	return news
}

// Poll returns a machine's orders or new terms as soon as there are any.
func (d *Desk) Poll(ctx context.Context, who operator.Identity, p Poll) (News, error) {
	if len(p.Done) > MaxItems {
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
			news := d.terms(who, p.Edition)
			var err error
			if news.Orders, err = d.Store.Read().Orders(who.Name, MaxItems); err != nil || news.Terms != nil || len(news.Orders) > 0 {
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
