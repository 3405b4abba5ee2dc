package e2e

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"testing"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/bus"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/ledger"
	"agentboard/internal/rig"
	"agentboard/internal/rulebook"
	"agentboard/internal/settings"
	"agentboard/internal/store"
)

// BenchmarkHistory is BenchmarkStart and BenchmarkHook in a home that has seen five million calls.
func BenchmarkHistory(b *testing.B) {
	r := rig.New(b)
	writeHistory(b, r, 5_000_000)
	b.Run("start", func(b *testing.B) { timeStarts(b, r) })
	timeHooks(b, r)
}

// writeHistory leaves a home as so many made-up calls over the last 80 days would, with the default retention.
func writeHistory(b *testing.B, r *rig.Rig, calls int) {
	const callsEach, agentsAtOnce = 200, 5
	r.Must(r.Home.Prepare())
	s, err := store.Open(r.Home.Database(), new(bus.Bus))
	r.Must(err)
	keeper := ledger.NewKeeper(r.Home, s, rulebook.Open(rulebook.AtHome(r.Home, "")), "", slog.Default())
	ctx, stop := context.WithCancel(b.Context())
	var keeping sync.WaitGroup
	keeping.Go(func() { keeper.Run(ctx) })
	agents := calls / callsEach
	for first := 0; first < agents; first += agentsAtOnce {
		r.Must(s.Update(func(tx *store.Tx) (err error) {
			for n := first; n < first+agentsAtOnce; n++ {
				age := 80 * 24 * time.Hour / time.Duration(agents) * time.Duration(agents-n)
				err = errors.Join(err, writeAgent(tx, n, callsEach, tx.Now.Add(-age)))
			}
			return err
		}))
		_, err := keeper.Checkpoint()
		r.Must(err)
	}
	archived := int64(calls) - settings.Default().Retention.LiveEntries*12/10
	r.Must(s.Update(func(tx *store.Tx) error { return tx.Record(audit.Entry{}) })) // the keeper rests while the log does
	for start := int64(0); start < archived; time.Sleep(time.Second) {
		start, err = s.Read().ChainStart()
		r.Must(err)
	}
	stop()
	keeping.Wait()
	r.Must(s.Close())
}

// writeAgent adds a finished agent, with a response for every second call and a request for every twentieth.
func writeAgent(tx *store.Tx, n, calls int, at store.Time) error {
	sid := fmt.Sprintf("3f2a9c1e-0000-4000-8000-%012d", n)
	err := errors.Join(tx.SaveAgent(&store.Agent{Sid: sid, State: store.Finished, Created: at, LastActivity: at}), tx.SaveUsage(&store.Usage{Sid: sid, Total: 1000}))
	for i := range calls {
		id, command := fmt.Sprintf("%08d-%03d", n, i), fmt.Sprintf("grep -rn \"name%d\" src/module%d", i, n)
		err = errors.Join(err, tx.Record(audit.Entry{
			Time: at.Time(), Event: audit.Call, Decision: call.Allow, Source: "preset", Rule: "careful", Reason: "it only reads inside the project",
			Tool: "Bash", Summary: "Bash — command=" + command, Detail: command, PayloadHash: canon.Hash("Bash", command), Effects: call.Read,
			Sid: sid, Kind: "implementer", Model: "claude-sonnet-4-5", Unit: "Engineering", Project: "/home/user/project",
		}))
		if i%2 == 0 {
			err = errors.Join(err, tx.SaveResponse(&store.Response{ID: id, Sid: sid}))
		}
		if i%20 == 0 {
			err = errors.Join(err, tx.AddRequest(&store.Request{ID: id, Sid: sid, Tool: "Bash", Detail: command, Status: store.Allowed, Created: at, Settled: at}, nil))
		}
	}
	return err
}
