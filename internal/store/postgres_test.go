package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"agentboard/internal/audit"
	"agentboard/internal/bus"
	"agentboard/internal/pgtest"
)

func TestAnyTextComesBackWhole(t *testing.T) {
	s := open(t, filepath.Join(t.TempDir(), "db"))
	pieces := rapid.SampledFrom([]string{"a", "0", "f", "\x00", "\xff", "\xed\xa0\x80", "\xef\xb7", escapeMark, "é", "?", "'", "\uFFFD"})
	rapid.Check(t, func(rt *rapid.T) {
		text := strings.Join(rapid.SliceOfN(pieces, 1, 6).Draw(rt, "text"), "")
		if escaped := escape(text); !utf8.ValidString(escaped) || strings.Contains(escaped, "\x00") || unescape(escaped) != text {
			rt.Fatalf("%q became %q", text, escaped)
		}
		want := Agent{Sid: text, Job: text, HeldBy: &Limit{Name: strings.ToValidUTF8(text, "")}}
		must(t, s.Update(func(tx *Tx) error {
			if known, _ := tx.Agent(text); known != nil {
				return nil
			}
			return tx.SaveAgent(&want)
		}))
		if got, err := s.Read().Agent(text); err != nil || got == nil || got.Job != text || got.HeldBy.Name != want.HeldBy.Name {
			rt.Fatalf("got %+v, %v, want %q", got, err, text)
		}
	})
}

func TestLongNewsIsSplitAndNothingDropped(t *testing.T) {
	n := news{From: "a", Length: 7, Notices: []bus.Notice{{Text: "hello"}}}
	for i := range 2000 {
		n.Agents, n.Requests = append(n.Agents, fmt.Sprint("agent ", i)), append(n.Requests, fmt.Sprint(i))
	}
	count := 0
	for _, text := range n.encode() {
		var part news
		must(t, json.Unmarshal([]byte(text), &part))
		if count += part.count(); len(text) > maxNews || part.All {
			t.Errorf("a part has %d bytes, and All is %v", len(text), part.All)
		}
	}
	if count != n.count() {
		t.Errorf("got %d keys, want %d", count, n.count())
	}
}

// replicas returns two stores of one database.
func replicas(t *testing.T) (a, b *Store, address string) {
	if os.Getenv(pgtest.Variable) == "" {
		t.Skip("the end-to-end tests run this, with PostgreSQL")
	}
	path := filepath.Join(t.TempDir(), "db")
	a, b = open(t, path), open(t, path)
	address, _ = Address(path)
	return a, b, address
}

func TestReplicasWriteOneChain(t *testing.T) {
	a, b, _ := replicas(t)
	var writers sync.WaitGroup
	for i := range 100 {
		writers.Go(func() {
			err := []*Store{a, b}[i%2].Update(func(tx *Tx) error {
				return errors.Join(tx.SaveAgent(&Agent{Sid: fmt.Sprint(i)}), tx.Record(audit.Entry{Tool: "t", Summary: "\x00" + escapeMark}))
			})
			if err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if report, err := new(audit.Known).Verify(b.Read().Chain(0)); err != nil || !report.Intact || report.Entries != 100 {
		t.Errorf("got %+v, %v, want 100 intact entries", report, err)
	}
}

func TestReplicaHearsChangesAndCatchesUp(t *testing.T) {
	a, b, address := replicas(t)
	heard := b.bus.Subscribe()
	must(t, a.Update(func(tx *Tx) error { return tx.SaveAgent(&Agent{Sid: "new"}) }))
	<-heard.Woken()
	if _, ok := heard.Take().Agents["new"]; !ok {
		t.Error("the other replica did not hear of the agent")
	}
	pgtest.Exec(t, address, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query LIKE '%LISTEN \""+b.pg.channel+"\"' AND pid <> pg_backend_pid()")
	<-heard.Woken()
	if !heard.Take().All {
		t.Error("after losing its connection, it did not have everything read again")
	}
}

func TestOneReplicaLeadsAtATime(t *testing.T) {
	a, b, _ := replicas(t)
	leads, stops := make(chan *Store), map[*Store]context.CancelFunc{}
	var running sync.WaitGroup
	var leaders atomic.Int32
	for _, s := range []*Store{a, b} {
		var ctx context.Context
		ctx, stops[s] = context.WithCancel(t.Context())
		running.Go(func() {
			s.Lead(ctx, func(ctx context.Context) {
				if leaders.Add(1) > 1 {
					t.Error("two lead at once")
				}
				leads <- s
				<-ctx.Done()
				leaders.Add(-1)
			})
		})
	}
	first := <-leads
	for waiting := 0; waiting == 0; {
		var err error
		waiting, err = scalar[int](a.Read(), "SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted AND objid = hashtext(current_schema())::OID")
		must(t, err)
	}
	stops[first]()
	stops[<-leads]()
	running.Wait()
}

func TestEnvironmentAddsOnlyThePassword(t *testing.T) {
	path, address := filepath.Join(t.TempDir(), "db"), "postgres://ann:secret@db.invalid/board?sslmode=verify-full"
	must(t, Point(path, address))
	for given, want := range map[string]string{
		address: address, "": strings.Replace(address, ":secret", "", 1), "postgres://ann:secret@other.invalid/board": strings.Replace(address, ":secret", "", 1),
	} {
		t.Setenv(AddressVariable, given)
		if got, err := Address(path); got != want || err != nil {
			t.Errorf("with %q, got %q, %v, want %q", given, got, err, want)
		}
	}
}
