package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"

	"agentboard/internal/bus"
)

const (
	postgresReaders = 12
	connectLimit    = 5 * time.Second
	// writeLimit bounds a transaction, with its wait for the others.
	writeLimit = 30 * time.Second
	// frozenLimit is how long a broker that hangs, or is cut off, keeps the others from writing.
	frozenLimit = "10s"
)

// postgres is the writer of a shared database.
//
// A transaction first locks the one row of the table turn. So it sees all that
// came before it, on any broker, and decisions, quotas, limits, claims and the
// chain's head need no other lock. Its commit tells the others what has changed.
type postgres struct {
	config  *pgx.ConnConfig
	self    string // tells this broker's notifications from the others'
	channel string

	db       *sql.DB // of one connection, which no reader can hold up
	tx       *sql.Tx
	end      context.CancelFunc
	standing int64 // the count of changes to the halt and the trusts, as last committed here
	seen     int64 // the same, as the present transaction found it

	stopFollowing func()
}

// OpenPostgres opens the database at a URL, creating or migrating its tables as needed.
func OpenPostgres(address string, b *bus.Bus) (*Store, error) {
	s, err := connectPostgres(address)
	if err != nil {
		return nil, err
	}
	s.bus, s.writer, s.pg.db = b, s.pg, s.pg.pool(1, map[string]string{"idle_in_transaction_session_timeout": frozenLimit})
	if err = s.migratePostgres(); err == nil {
		err = s.follow()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", s.pg, err), s.Close())
	}
	return s, nil
}

func readPostgres(address string) (*Store, error) {
	s, err := connectPostgres(address)
	if err != nil {
		return nil, err
	}
	if _, err := formatOf(s.Read(), postgresFormat); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", s.pg, err), s.Close())
	}
	return s, nil
}

func connectPostgres(address string) (*Store, error) {
	config, err := pgx.ParseConfig(address)
	if err != nil {
		return nil, errBadAddress // its own error may quote the password
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, connectLimit)
	config.DialFunc = (&net.Dialer{Timeout: config.ConnectTimeout, KeepAliveConfig: net.KeepAliveConfig{Enable: true, Idle: checkEvery, Interval: checkEvery, Count: 3}}).DialContext
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "agentboard")
	config.RuntimeParams["default_transaction_isolation"] = "read committed" // a snapshot from before the lock would be stale
	p := &postgres{config: config, self: rand.Text()[:10], standing: -1, stopFollowing: func() {}}
	s := &Store{pg: p, db: p.pool(postgresReaders, nil)}
	var encoding, waitsForDisk string
	err = s.db.QueryRowContext(context.Background(), `SELECT 'agentboard ' || hashtext(COALESCE(current_schema(), '')),
		current_setting('server_encoding'), current_setting('synchronous_commit')`).Scan(&p.channel, &encoding, &waitsForDisk)
	if err == nil && encoding != "UTF8" {
		err = fmt.Errorf("its encoding is %s; create it with ENCODING 'UTF8'", encoding)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", p, err), s.db.Close())
	}
	if waitsForDisk == "off" {
		config.RuntimeParams["synchronous_commit"] = "on"
	}
	return s, nil
}

// Name says where a shared database is, without its password.
func (s *Store) Name() string { return s.pg.String() }

func (p *postgres) String() string {
	return fmt.Sprintf("the PostgreSQL database %s at %s:%d", p.config.Database, p.config.Host, p.config.Port)
}

func (p *postgres) pool(size int, settings map[string]string) *sql.DB {
	config := p.config.Copy()
	maps.Copy(config.RuntimeParams, settings)
	db := stdlib.OpenDB(*config)
	db.SetMaxOpenConns(size)
	db.SetMaxIdleConns(size)
	return db
}

func (p *postgres) begin(tx *Tx, _ bool) (err error) {
	ctx, end := context.WithTimeout(context.Background(), writeLimit)
	if p.tx, err = p.db.BeginTx(ctx, nil); err != nil && ctx.Err() == nil {
		p.tx, err = p.db.BeginTx(ctx, nil) // only using a connection shows that it has died
	}
	if p.end = end; err != nil {
		end()
		return err
	}
	tx.Reader = Reader{pgQuerier{p.tx, ctx}}
	var format int
	if err = tx.row("SELECT format, standing FROM turn FOR UPDATE").Scan(&format, &p.seen); err == nil {
		err = checkFormat(format)
	}
	if tx.stale = p.seen != p.standing; err != nil {
		p.rollback(tx)
	}
	return err
}

func (p *postgres) commit(tx *Tx) error {
	if tx.standing {
		if err := tx.exec("UPDATE turn SET standing = standing + 1"); err != nil {
			return err
		}
		p.seen++
	}
	if err := p.tell(tx); err != nil {
		return err
	}
	if err := p.tx.Commit(); err != nil {
		return err
	}
	p.standing = p.seen
	p.end()
	return nil
}

func (p *postgres) rollback(*Tx) {
	_ = p.tx.Rollback() // a connection that has failed is closed, which rolls back too
	p.end()
}

func (p *postgres) close() { _ = p.db.Close() } // it has no transaction to lose

// Unavailable reports whether an error says that the database cannot be reached
// for now, so that the same request may succeed later.
func Unavailable(err error) bool {
	if failed, ok := errors.AsType[*pgconn.PgError](err); ok {
		// The classes of connections, resources and shutdowns, and a primary that has become a standby.
		return strings.HasPrefix(failed.Code, "08") || strings.HasPrefix(failed.Code, "53") || strings.HasPrefix(failed.Code, "57") || strings.HasPrefix(failed.Code, "25")
	}
	_, refused := errors.AsType[*pgconn.ConnectError](err)
	_, broken := errors.AsType[*net.OpError](err)
	return refused || broken || pgconn.Timeout(err) || pgconn.SafeToRetry(err) ||
		errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, sql.ErrTxDone)
}
