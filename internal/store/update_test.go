package store

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"agentboard/internal/audit"
)

// inOneGroup makes changes that all wait for their turn before the first has it, and returns their errors.
func inOneGroup(s *Store, count int, change func(n int, tx *Tx) error) []error {
	results, turn := make([]error, count), 0
	var all sync.WaitGroup
	s.mu.Lock()
	for range count {
		all.Go(func() {
			var n int
			defer func() {
				if failure := recover(); failure != nil {
					results[n] = fmt.Errorf("%v", failure)
				}
			}()
			err := s.UpdateTogether(func(tx *Tx) error {
				n, turn = turn, turn+1
				return change(n, tx)
			})
			results[n] = err
		})
	}
	for int(s.joining.Load()) < count {
		runtime.Gosched()
	}
	s.mu.Unlock()
	all.Wait()
	return results
}

func addAgent(tx *Tx, sid string) error {
	return errors.Join(tx.SaveAgent(&Agent{Sid: sid}), tx.Record(audit.Entry{Sid: sid}))
}

// expectOnlySuccesses checks that the store has the changes that were acknowledged, and no others.
func expectOnlySuccesses(t *testing.T, s *Store, results []error) {
	t.Helper()
	succeeded := 0
	for n, result := range results {
		agent, err := s.Read().Agent(fmt.Sprint(n))
		if must(t, err); (agent != nil) != (result == nil) {
			t.Errorf("change %d ended with %v, and left %v", n, result, agent)
		}
		if result == nil {
			succeeded++
		}
	}
	report, err := new(audit.Known).Verify(s.Read().Chain(0))
	if must(t, err); !report.Intact || report.Entries != succeeded {
		t.Errorf("got %+v, want %d intact entries", report, succeeded)
	}
}

func TestChangesOfAGroupStandOrFailAlone(t *testing.T) {
	s, commits := open(t, filepath.Join(t.TempDir(), "db")), 0
	s.OnRecord(func(int64) { commits++ })
	announced := s.bus.Subscribe()
	results := inOneGroup(s, 20, func(n int, tx *Tx) error {
		switch err := addAgent(tx, fmt.Sprint(n)); n % 5 {
		case 0:
			return errors.New("refused")
		case 2:
			panic("a bug")
		case 4:
			return tx.exec("INSERT INTO nowhere VALUES (1)")
		default:
			return err
		}
	})
	expectOnlySuccesses(t, s, results)
	if agents := len(announced.Take().Agents); agents != 8 || commits != 1 {
		t.Errorf("got %d agents in %d commits, want 8 in one", agents, commits)
	}
}

func TestAfterCommitRunsBeforeTheNextChangeOfAGroup(t *testing.T) {
	s, done := open(t, filepath.Join(t.TempDir(), "db")), 0
	inOneGroup(s, 5, func(n int, tx *Tx) error {
		if tx.AfterCommit(func() { done++ }); done != n {
			t.Errorf("change %d began after %d commits", n, done)
		}
		return nil
	})
}

func TestFullDatabaseKeepsNoPartOfAChange(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "db"))
	if s.Shared() {
		t.Skip("the limit is SQLite's")
	}
	must(t, s.Update(func(tx *Tx) error { return tx.exec("PRAGMA max_page_count = 1") })) // which means as many as it has
	results := inOneGroup(s, 6, func(n int, tx *Tx) (err error) {
		if n == 3 {
			err = tx.exec("INSERT INTO payloads VALUES ('large', ?)", strings.Repeat("x", 1<<20))
		}
		return errors.Join(err, addAgent(tx, fmt.Sprint(n)))
	})
	expectOnlySuccesses(t, s, results)
	if results[3] == nil || results[5] != nil {
		t.Errorf("got %v, want the large change refused and the last one kept", results)
	}
}

func TestGroupWhoseTransactionIsLostKeepsNothing(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "db"))
	results := inOneGroup(s, 4, func(n int, tx *Tx) error {
		err := addAgent(tx, fmt.Sprint(n))
		if n == 2 {
			err = errors.Join(err, tx.exec("ROLLBACK"))
		}
		return err
	})
	expectOnlySuccesses(t, s, results)
	if results[0] == nil || !errors.Is(results[2], results[0]) {
		t.Errorf("got %v, want one error for the whole group", results)
	}
}
