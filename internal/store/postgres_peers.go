package store

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"

	"agentboard/internal/bus"
	"agentboard/internal/sleep"
)

const (
	// maxNews is what PostgreSQL takes in a notification, less room for escapes.
	maxNews = 7000
	// checkEvery is how often a quiet connection is tried.
	checkEvery = 3 * time.Second
	redialWait = 250 * time.Millisecond
)

// news is what a commit tells the other brokers. Like the bus, it carries keys and not data.
type news struct {
	From     string       `json:"from"`
	Agents   []string     `json:"agents,omitempty"`
	Requests []string     `json:"requests,omitempty"`
	Tasks    []string     `json:"tasks,omitempty"`
	Machines []string     `json:"machines,omitempty"`
	Notices  []bus.Notice `json:"notices,omitempty"`
	All      bool         `json:"all,omitempty"`
	Standing bool         `json:"standing,omitempty"`
	Length   int64        `json:"length,omitempty"` // of the chain, if it has grown
}

func (n news) count() int {
	return len(n.Agents) + len(n.Requests) + len(n.Tasks) + len(n.Machines) + len(n.Notices)
}

// tell has the other brokers notified if the transaction commits.
func (p *postgres) tell(tx *Tx) error {
	c := tx.changes
	n := news{p.self, keys(c.Agents), keys(c.Requests), keys(c.Tasks), keys(c.Machines), c.Notices, c.All, tx.standing, 0}
	if tx.recorded {
		n.Length = tx.head.seq
	} else if n.count() == 0 && !n.All && !n.Standing {
		return nil
	}
	for _, text := range n.encode() {
		if err := tx.exec("SELECT pg_notify(?, ?)", p.channel, text); err != nil {
			return err
		}
	}
	return nil
}

func keys(set map[string]struct{}) []string { return slices.Collect(maps.Keys(set)) }

// encode splits news that is too long for one notification.
func (n news) encode() []string {
	text, _ := asJSON{n}.Value() // it holds only text and numbers
	if len(text.(string)) <= maxNews {
		return []string{text.(string)}
	} else if n.count() == 1 {
		return news{From: n.From, All: true, Standing: n.Standing, Length: n.Length}.encode()
	}
	rest, move := news{From: n.From}, n.count()/2
	n.Agents, rest.Agents = shed(n.Agents, &move)
	n.Requests, rest.Requests = shed(n.Requests, &move)
	n.Tasks, rest.Tasks = shed(n.Tasks, &move)
	n.Machines, rest.Machines = shed(n.Machines, &move)
	n.Notices, rest.Notices = shed(n.Notices, &move)
	return append(n.encode(), rest.encode()...)
}

// shed takes up to most items off a list, and counts them off.
func shed[T any](list []T, most *int) (kept, taken []T) {
	n := min(len(list), *most)
	*most -= n
	return list[:len(list)-n], list[len(list)-n:]
}

// follow puts the other brokers' changes on this one's bus, until the store is closed.
func (s *Store) follow() error {
	ctx, stop := context.WithCancel(context.Background())
	conn, err := s.pg.listen(ctx)
	if err != nil {
		stop()
		return err
	}
	ended := make(chan struct{})
	s.pg.stopFollowing = func() { stop(); <-ended }
	go func() {
		defer close(ended)
		for {
			s.relay(ctx, conn)
			for conn = nil; conn == nil; conn, _ = s.pg.listen(ctx) { // what fails here fails requests too, which say why
				if !sleep.For(ctx, redialWait) {
					return
				}
			}
			// Notifications are not kept for a listener that is away, so everything is read again.
			length, _ := s.Read().ChainLength()
			s.hear(news{All: true, Standing: true, Length: length})
		}
	}()
	return nil
}

func (p *postgres) listen(ctx context.Context) (*pgx.Conn, error) {
	return p.session(ctx, "LISTEN "+pgx.Identifier{p.channel}.Sanitize())
}

// session returns a connection of its own that has run a statement. If this
// machine vanishes, the database soon ends it, and so frees its locks.
func (p *postgres) session(ctx context.Context, statement string) (*pgx.Conn, error) {
	conn, err := pgx.ConnectConfig(ctx, p.config)
	if err != nil {
		return nil, err
	}
	if _, err := conn.Exec(ctx, "SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3; "+statement); err != nil {
		hangUp(conn)
		return nil, err
	}
	return conn, nil
}

func hangUp(conn *pgx.Conn) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = conn.Close(ctx) // the socket is closed either way
}

// relay returns when the connection is lost, or ctx ends.
func (s *Store) relay(ctx context.Context, conn *pgx.Conn) {
	defer hangUp(conn)
	for {
		notification, ok := await(ctx, conn)
		if !ok {
			return
		}
		var n news
		if err := json.Unmarshal([]byte(notification), &n); err != nil {
			n = news{All: true, Standing: true}
		}
		if n.From != s.pg.self {
			s.hear(n)
		}
	}
}

// await returns the next notification, or false once the connection is lost or ctx has ended.
func await(ctx context.Context, conn *pgx.Conn) (string, bool) {
	for {
		quiet, cancel := context.WithTimeout(ctx, checkEvery)
		notification, err := conn.WaitForNotification(quiet)
		if cancel(); err == nil {
			return notification.Payload, true
		}
		trying, cancel := context.WithTimeout(ctx, connectLimit)
		err = conn.Ping(trying)
		if cancel(); err != nil {
			return "", false
		}
	}
}

func (s *Store) hear(n news) {
	if n.Standing {
		_ = s.Update(func(*Tx) error { return nil }) // if this fails, the next transaction catches up
	}
	changes := bus.Changes{Notices: n.Notices, All: n.All}
	for _, listed := range []struct {
		keys []string
		add  func(string)
	}{{n.Agents, changes.Agent}, {n.Requests, changes.Request}, {n.Tasks, changes.Task}, {n.Machines, changes.Machine}} {
		for _, key := range listed.keys {
			listed.add(key)
		}
	}
	s.bus.Publish(changes)
	if n.Length > 0 {
		s.grown(n.Length)
	}
}

// Lead runs work whenever this is the one broker of its database that does, until ctx
// ends. The context of work ends when the lead is lost, and work must then return.
func (s *Store) Lead(ctx context.Context, work func(context.Context)) {
	if s.pg == nil {
		work(ctx)
		return
	}
	for {
		if conn, err := s.pg.session(ctx, "SELECT pg_advisory_lock(hashtext('agentboard lead'), hashtext(current_schema()))"); err == nil {
			leading, lose := context.WithCancel(ctx)
			var watch sync.WaitGroup
			watch.Go(func() { await(leading, conn); lose() }) // it listens for nothing
			work(leading)
			lose()
			watch.Wait()
			hangUp(conn)
		}
		if !sleep.For(ctx, redialWait) {
			return
		}
	}
}
