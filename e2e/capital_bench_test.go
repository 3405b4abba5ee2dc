package e2e

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"agentboard/internal/audit"
	"agentboard/internal/bus"
	"agentboard/internal/call"
	"agentboard/internal/canon"
	"agentboard/internal/rig"
	"agentboard/internal/store"
)

const benchEntries = 1_000_000

// yearOfWork hands over n made-up entries, spread over a year, 8 models and 12 units.
func yearOfWork(n int, take func(seq int64, e audit.Entry)) {
	const year = 365 * 24 * time.Hour
	random, start := rand.New(rand.NewPCG(1, uint64(n))), time.Now().Add(-year)
	for i := range n {
		e := audit.Entry{
			Event: audit.Call, Time: start.Add(year / time.Duration(n) * time.Duration(i)), Decision: call.Allow, Source: "preset",
			Tool: "Bash", Summary: "Bash — command=go test ./internal/store", Detail: "go test ./internal/store", PayloadHash: canon.Hash("Bash", nil),
			Sid: fmt.Sprint("agent-", i/100), Kind: "implementer", Project: "/home/user/shop",
			Model: fmt.Sprint("model-", random.IntN(8)), Unit: fmt.Sprint("unit-", random.IntN(12)),
		}
		switch i % 10 {
		case 0:
			e.Decision = call.Ask
		case 1:
			e.Event, e.Source, e.WaitedMillis = audit.Decision, "operator", 4000
		case 2:
			e.Event, e.Tokens, e.Tasks, e.SpentEUR = audit.Usage, 50_000, 1, 0.25
		}
		take(int64(i+1), e)
	}
}

func fillOwnLog(r *rig.Rig) {
	s, err := store.Open(r.Home.Database(), new(bus.Bus))
	r.Must(err)
	r.Must(s.Update(func(tx *store.Tx) error {
		yearOfWork(benchEntries, func(_ int64, e audit.Entry) { r.Must(tx.Record(e)) })
		return nil
	}))
	r.Must(s.Close())
}

func fillFolder(r *rig.Rig, logs int) {
	r.Configure("config.json", fmt.Sprintf(`{"chains_dir": %q}`, r.Project))
	for i := range logs {
		f, err := os.Create(filepath.Join(r.Project, fmt.Sprint(i, ".log")))
		r.Must(err)
		out, head := bufio.NewWriter(f), audit.Genesis
		yearOfWork(benchEntries/logs, func(seq int64, e audit.Entry) {
			var line []byte
			line, head = e.Seal(seq, head)
			_, _ = out.Write(append(line, '\n'))
		})
		r.Must(errors.Join(out.Flush(), f.Close()))
	}
}

// brokerCPU returns the CPU time that the broker has used, or 0 where there is no /proc.
func brokerCPU(r *rig.Rig) (used time.Duration) {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", r.Broker().Pid))
	if columns := strings.Fields(string(stat)); len(columns) > 14 {
		for _, column := range columns[13:15] {
			ticks, _ := strconv.Atoi(column)
			used += time.Duration(ticks) * 10 * time.Millisecond
		}
	}
	return used
}

// BenchmarkCapital times the route over all of a million entries, once they have been
// read. It also reports that first reading, its slowest answer, and the one after a restart.
func BenchmarkCapital(b *testing.B) {
	for _, c := range []struct {
		name, scope string
		fill        func(*rig.Rig)
	}{
		{"own-log", "local", fillOwnLog},
		{"50-logs", "fleet", func(r *rig.Rig) { fillFolder(r, 50) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			r := rig.New(b)
			c.fill(r)
			var view fields
			var slowest time.Duration
			get := func() {
				start := time.Now()
				r.Get("/api/capital?days=0&scope="+c.scope, &view)
				slowest = max(slowest, time.Since(start))
			}
			untilRead := func() time.Duration {
				r.Serve()
				start := time.Now()
				for get(); view["progress"] != 1.0; {
					get()
				}
				return time.Since(start)
			}
			first := untilRead()
			b.Logf("the first pass took %v of the broker's CPU", brokerCPU(r))
			r.Run("stop")
			again := untilRead()
			before := brokerCPU(r)
			for b.Loop() {
				get()
			}
			if tasks := dig(view, "totals", "tasks"); tasks != float64(benchEntries/10) {
				b.Fatalf("%v tasks were counted", tasks)
			}
			b.ReportMetric(float64((brokerCPU(r)-before).Milliseconds())/float64(b.N), "cpu-ms/op")
			b.ReportMetric(first.Seconds(), "first-pass-s")
			b.ReportMetric(float64(again.Milliseconds()), "after-restart-ms")
			b.ReportMetric(float64(slowest.Milliseconds()), "slowest-ms")
		})
	}
}
