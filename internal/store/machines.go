package store

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"

	"agentboard/internal/audit"
	"agentboard/internal/backlog"
)

// A Machine is a broker that has joined this one.
type Machine struct {
	Name         string
	Joined, Seen Time
	Version      string
	Chain        audit.State // of the copy of its log
	Left         Time        // 0 while it is a member
	Fork         string      // how its log has parted from that copy, if it has
	Removed      bool        // from the list of machines, until it is back
}

var machines = newTable("machines", 2, func(m *Machine) []column {
	return []column{{"name", &m.Name}, {"joined", &m.Joined}, {"seen", &m.Seen}, {"version", &m.Version}, {"chain", asJSON{&m.Chain}}, {"left_at", &m.Left}, {"fork", &m.Fork}, {"removed", &m.Removed}}
})

// Machine returns a machine, or nil.
func (r Reader) Machine(name string) (*Machine, error) {
	return machines.first(r, "WHERE name = ?", name)
}

// Machines returns them all.
func (r Reader) Machines() ([]*Machine, error) { return machines.list(r, "ORDER BY name") }

// AddMachine stores a new one.
func (tx *Tx) AddMachine(m *Machine) error { return machines.add(tx, m) }

// SetLeft says when a machine has left, or with 0 that it is back.
func (tx *Tx) SetLeft(machine string, at Time) error {
	return tx.exec("UPDATE machines SET left_at = ?, removed = FALSE WHERE name = ?", at, machine)
}

// SetRemoved marks a machine that has left as no longer listed.
func (tx *Tx) SetRemoved(machine string) error {
	return tx.exec("UPDATE machines SET removed = TRUE WHERE name = ?", machine)
}

// SetFork says how a machine's log has parted from its copy.
func (tx *Tx) SetFork(machine, how string) error {
	return tx.exec("UPDATE machines SET fork = ? WHERE name = ?", how, machine)
}

// aside runs a transaction that touches only what is one machine's, or one request's,
// and no bus. In a shared database it does not wait for its turn.
func (s *Store) aside(change func(*Tx) error) error {
	if s.pg == nil {
		return s.UpdateDurably(change)
	}
	ctx, cancel := context.WithTimeout(context.Background(), writeLimit)
	defer cancel() // which rolls back
	own, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	if err := change(&Tx{Reader: Reader{pgQuerier{own, ctx}}, Now: Now()}); err != nil {
		return err
	}
	return own.Commit()
}

// HearMachine notes that a machine is there.
func (s *Store) HearMachine(name, version string) error {
	return s.aside(func(tx *Tx) error {
		return tx.exec("UPDATE machines SET seen = ?, version = ? WHERE name = ?", tx.Now, version, name)
	})
}

// ExtendCopy locks a machine's row, and stores the lines that extend returns as
// the last ones of its copy. extend moves the machine's Chain past them.
func (s *Store) ExtendCopy(name string, extend func(*Machine) ([]string, error)) error {
	return s.aside(func(tx *Tx) error {
		if err := tx.exec("UPDATE machines SET seen = ? WHERE name = ?", tx.Now, name); err != nil {
			return err
		}
		m, err := tx.Machine(name)
		if m == nil {
			return errors.Join(err, fmt.Errorf("%s has not joined", name))
		}
		lines, err := extend(m)
		if err != nil {
			return err
		}
		rows := make([][]any, len(lines))
		for i, line := range lines {
			rows[i] = []any{name, m.Chain.Size - int64(len(lines)-1-i), line}
		}
		return errors.Join(tx.insertAll("machine_entries", []string{"machine", "seq", "line"}, rows), machines.update(tx, m))
	})
}

// insertAll adds rows with few statements, of few shapes.
func (tx *Tx) insertAll(table string, columns []string, rows [][]any) error {
	for len(rows) > 0 {
		n := 64
		for n > len(rows) {
			n /= 4
		}
		var args []any
		for _, row := range rows[:n] {
			args = append(args, row...)
		}
		marks := strings.Repeat(", (?"+strings.Repeat(", ?", len(columns)-1)+")", n)[2:]
		if err := tx.exec("INSERT INTO "+table+" ("+strings.Join(columns, ", ")+") VALUES "+marks, args...); err != nil {
			return err
		}
		rows = rows[n:]
	}
	return nil
}

// A MachineEntry is a line of a machine's log.
type MachineEntry struct {
	Seq  int64
	Line string
}

var machineEntries = newTable("machine_entries", 2, func(e *MachineEntry) []column { return []column{{"seq", &e.Seq}, {"line", &e.Line}} })

// MachineEntries returns up to n lines of a machine's log, after entry number after.
func (r Reader) MachineEntries(machine string, after int64, n int) ([]*MachineEntry, error) {
	return machineEntries.list(r, "WHERE machine = ? AND seq > ? ORDER BY seq LIMIT ?", machine, after, n)
}

// An Order is an operator's act on a request or an agent of a joined machine.
type Order struct {
	ID       string `json:"id"`
	Operator string `json:"operator"`

	Request     string `json:"req_id,omitempty"`
	Decision    Status `json:"decision,omitempty"`
	PayloadHash string `json:"payload_hash,omitempty"`
	Reason      string `json:"reason,omitempty"`

	Sid  string `json:"sid,omitempty"`
	Hold *Hold  `json:"hold,omitempty"`

	Run *backlog.Run `json:"run,omitempty"` // one that happens on the machine, and may no longer act
}

var orders = newTable("orders", 1, func(o *Order) []column { return []column{{"body", asJSON{o}}} })

// AddOrder stores an order for a machine.
func (tx *Tx) AddOrder(machine string, o Order) error {
	o.ID = rand.Text()
	tx.changes.Machine(machine)
	return tx.exec("INSERT INTO orders (id, machine, place, body) SELECT ?1, ?2, COALESCE(MAX(place), 0) + 1, ?3 FROM orders WHERE machine = ?4",
		o.ID, machine, asJSON{o}, machine)
}

// Orders returns up to n of a machine's orders, oldest first.
func (r Reader) Orders(machine string, n int) ([]*Order, error) {
	return orders.list(r, "WHERE machine = ? ORDER BY place LIMIT ?", machine, n)
}

// DropOrders deletes those that a machine has carried out.
func (s *Store) DropOrders(machine string, ids []string) error {
	if len(ids) == 0 {
		return nil
	}
	return s.aside(func(tx *Tx) (err error) {
		for _, id := range ids {
			err = errors.Join(err, tx.exec("DELETE FROM orders WHERE id = ? AND machine = ?", id, machine))
		}
		return err
	})
}

// MachineAgents returns a machine's agents that have not finished.
func (r Reader) MachineAgents(machine string) ([]*Agent, error) {
	return agents.list(r, "WHERE machine = ? AND state <> 'finished' ORDER BY id", machine)
}

// SetEvidence keeps what a joined machine made of a pending request's call.
func (tx *Tx) SetEvidence(request, evidence string) error {
	return tx.exec("UPDATE payloads SET evidence = ? WHERE request_id = ?", evidence, request)
}

// Evidence returns it, or "".
func (r Reader) Evidence(request string) (string, error) {
	return scalar[string](r, "SELECT evidence FROM payloads WHERE request_id = ?", request)
}
