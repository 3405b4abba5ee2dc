package doctor

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/jackc/pgx/v5/pgconn"
	"golang.org/x/sys/unix"

	"agentboard/internal/ledger"
	"agentboard/internal/store"
)

const sharedRemedy = "if you have restored the database to an earlier point, give each replica a new home, " +
	"or the audit folder from that backup; if not, restore it. docs/operations.md has the steps"

func (m *Machine) sharesDatabase() bool {
	address, _ := store.Address(m.Home.Database()) // the check of the database reports it
	return address != ""
}

// isServer reports whether the home is for other machines' sake, and run by agentboard serve.
func (m *Machine) isServer(b *Broker) bool { return m.sharesDatabase() || b != nil && b.Public }

// database tells one that is out of reach from one that is damaged, since restoring would be the wrong cure.
func (m *Machine) database() (_ Finding, reachable bool) {
	address, err := store.Address(m.Home.Database())
	if err != nil {
		return found(Failure, "start agentboard serve with "+store.AddressVariable, "%v", err), false
	} else if address == "" {
		if err := ledger.CheckDatabase(m.Home); errors.Is(err, store.ErrDamaged) {
			finding, fix, _ := strings.Cut(err.Error(), "; ")
			return found(Failure, fix, "%s", finding), false
		}
		if err := unix.Access(m.Home.Database(), unix.W_OK); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return found(Failure, "make "+m.Home.Database()+"* writable for this user", "it cannot be written: %v", err), true
		}
		return fine("SQLite, in the home"), true
	}
	s, err := store.OpenReadOnly(m.Home.Database())
	if err != nil {
		fix := "upgrade agentboard if the database is newer, or restore the database if its tables are gone"
		if _, refused := errors.AsType[*pgconn.ConnectError](err); refused || store.Unavailable(err) {
			fix = "check that PostgreSQL is up, and that this shell has the server's " + store.AddressVariable + " or PGPASSWORD, since the home keeps no password"
		}
		return found(Failure, fix, "%s", strings.Join(strings.Fields(err.Error()), " ")), false
	}
	defer s.Close()
	return fine("%s answers", s.Name()), true
}
