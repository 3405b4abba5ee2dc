package store

import (
	"errors"
	"fmt"
)

// maxGroup bounds how long the first change of a group waits for the others.
const maxGroup = 32

// A group is changes that share a transaction.
type group struct {
	tx   *Tx
	size int
	done chan struct{} // closed once the transaction is over
	err  error
}

// A manner is how a change is committed.
type manner uint8

const (
	alone manner = iota
	durably
	together
)

var errUnfinished = errors.New("the change did not finish")

// Update runs change in a transaction, and commits it unless change fails.
func (s *Store) Update(change func(*Tx) error) error { return s.update(change, alone) }

// UpdateDurably is Update, but returns only once the disk has the change.
func (s *Store) UpdateDurably(change func(*Tx) error) error { return s.update(change, durably) }

// UpdateTogether is Update, but such changes that come at the same time share one commit, which is
// most of their cost. Each still stands or fails alone, and returns only after that commit. It must
// read through its Tx, since nothing else shows the changes just before it.
func (s *Store) UpdateTogether(change func(*Tx) error) error { return s.update(change, together) }

func (s *Store) update(change func(*Tx) error, how manner) error {
	if err := s.Damage(); err != nil {
		return err
	}
	g, err := s.takeTurn(change, how)
	if err == nil {
		<-g.done
		err = g.err
	}
	if err != nil && !s.Shared() {
		return s.failed(err)
	}
	return err
}

// takeTurn makes a change, and commits it unless another is about to join it and will.
func (s *Store) takeTurn(change func(*Tx) error, how manner) (*group, error) {
	if how == together {
		s.joining.Add(1)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if how == together {
		s.joining.Add(-1)
	} else {
		s.commit()
	}
	defer func() {
		if g := s.open; g != nil && (how != together || s.joining.Load() == 0 || g.size >= maxGroup || len(g.tx.afterCommit) > 0) {
			s.commit()
		}
	}()
	if g := s.open; g != nil { // which join may end
		return g, s.join(change)
	}
	return s.begin(change, how)
}

// The rest need s.mu.

func (s *Store) begin(change func(*Tx) error, how manner) (*group, error) {
	g := &group{tx: new(Tx), done: make(chan struct{})}
	if err := s.writer.begin(g.tx, how == durably); err != nil {
		return nil, fmt.Errorf("begin a transaction: %w", err)
	}
	s.open = g
	defer func() {
		if g.size == 0 {
			s.end(errUnfinished)
		}
	}()
	if g.tx.stale && s.onStanding != nil {
		if err := s.onStanding(g.tx.Reader); err != nil {
			return nil, err
		}
	}
	return g, s.apply(change)
}

func (s *Store) join(change func(*Tx) error) error {
	g := s.open
	if err := g.tx.exec("SAVEPOINT change"); err != nil {
		s.end(err)
		return err
	}
	before, size := *g.tx, g.size
	before.changes = before.changes.Clone()
	defer func() {
		undo := ""
		if g.size == size {
			*g.tx, undo = before, "ROLLBACK TO change; "
		}
		// This fails if the database has given up the whole transaction, as with a full disk.
		if err := g.tx.exec(undo + "RELEASE change"); err != nil {
			s.end(err)
		}
	}()
	return s.apply(change)
}

func (s *Store) apply(change func(*Tx) error) error {
	g := s.open
	g.tx.Now, g.tx.preface = Now(), s.preface
	if err := change(g.tx); err != nil {
		return err
	}
	g.size++
	return nil
}

// commit ends the open transaction, if there is one.
func (s *Store) commit() {
	if s.open == nil {
		return
	}
	tx, err := s.open.tx, errUnfinished
	defer func() { s.end(err) }()
	if s.linked.Load() {
		if err = tx.postChanges(); err != nil {
			return
		}
	}
	if err = s.writer.commit(tx); err != nil {
		err = fmt.Errorf("commit: %w", err)
		return
	}
	if tx.recorded {
		s.grown(tx.head.seq)
	}
	for _, f := range tx.afterCommit {
		f()
	}
	s.bus.Publish(tx.changes)
}

// end tells the group how its transaction went, and rolls that back on an error.
func (s *Store) end(err error) {
	g := s.open
	if s.open, g.err = nil, err; err != nil {
		s.writer.rollback(g.tx)
	}
	close(g.done)
}
