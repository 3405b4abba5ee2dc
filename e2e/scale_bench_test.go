package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"agentboard/internal/rig"
)

const waitOnBoard = `{"approval_routing": "board", "gate_timeout_seconds": 3600}`

// crowd has so many calls wait for a person, ten for each agent.
func crowd(b *testing.B, r *rig.Rig, calls int) []rig.Caller {
	callers := make([]rig.Caller, calls)
	for i := range callers {
		var err error
		callers[i], err = r.Call(fmt.Sprint("waiting-", i/10), rig.Bash(fmt.Sprint("touch file", i)))
		r.Must(err)
		b.Cleanup(func() { _ = callers[i].Close() })
		r.Must(callers[i].AwaitWaiting())
	}
	return callers
}

// BenchmarkDecision times from sending an approval, which is synced to the disk,
// until the waiting hook has exited. A thousand other calls wait meanwhile.
func BenchmarkDecision(b *testing.B) {
	r := rig.Start(b)
	r.Configure("config.json", waitOnBoard)
	others := crowd(b, r, 1000)
	var times []time.Duration
	for b.Loop() {
		for range 500 {
			hook := startRun(r, filepath.Join(r.Bin, "agentboard-hook"), hookInput(r, rig.Bash("touch notes.txt")))
			var id *string
			r.Until("the request", func() bool { id = r.Cards()[benchSession].RequestID; return id != nil })
			start := time.Now()
			r.Decide(*id, "allow", "")
			output := hook.wait(r)
			times = append(times, time.Since(start))
			contains(b, "the hook's answer", output, `"allow"`)
		}
	}
	equal(b, "still waiting", len(r.Pending()), len(others))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(times, 50), "median-ms")
	b.ReportMetric(percentile(times, 99), "p99-ms")
}

// BenchmarkWaiting holds 10,000 calls, lists them, approves each and checks that each is told.
func BenchmarkWaiting(b *testing.B) {
	r := rig.Start(b)
	r.Configure("config.json", waitOnBoard)
	pid := r.Broker().Pid
	for b.Loop() {
		callers := crowd(b, r, 10_000)
		b.ReportMetric(r.Vitals(pid).ResidentMB, "held-MB")
		pending := r.Pending()
		equal(b, "waiting", len(pending), len(callers))
		for _, request := range pending {
			r.Decide(request.ID, "allow", "")
		}
		for _, caller := range callers {
			answer, err := caller.Answer()
			r.Must(err)
			contains(b, "the answer", answer, `"allow"`)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(r.Vitals(pid).PeakMB, "peak-MB")
}

// BenchmarkThroughput has 32 agents call in turn, each time on a new connection to the hook's
// socket, as fast as they are answered. The callers share the processors with the broker.
func BenchmarkThroughput(b *testing.B) {
	const agents, calls = 32, 50_000
	r := rig.Start(b)
	pid := r.Broker().Pid
	for b.Loop() {
		var made atomic.Int64
		var all sync.WaitGroup
		for agent := range agents {
			all.Go(func() {
				for n := made.Add(1); n <= calls; n = made.Add(1) {
					caller, err := r.Call(fmt.Sprint("busy-", agent), rig.Bash(fmt.Sprint("git status && grep -rn TODO src | head -", n)))
					answer := ""
					if err == nil {
						answer, err = caller.Answer()
					}
					if !strings.Contains(answer, `"allow"`) {
						b.Error(answer, err)
						return
					}
				}
			})
		}
		all.Wait()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(b.N*calls)/b.Elapsed().Seconds(), "per-second")
	b.ReportMetric(float64(r.Vitals(pid).CPU.Microseconds())/float64(b.N*calls), "broker-cpu-µs")
	equal(b, "recorded calls", len(r.Chain()), b.N*calls)
}

// BenchmarkStart times a hook that finds no broker and has to start one, and then watches that
// broker rest, with a session open.
func BenchmarkStart(b *testing.B) {
	r := rig.New(b)
	timeStarts(b, r)
	watchRest(b, r)
}

func timeStarts(b *testing.B, r *rig.Rig) {
	var times []time.Duration
	for b.Loop() {
		for range 20 {
			_ = r.Command("stop").Run() // at first there is none
			start := time.Now()
			output := startRun(r, filepath.Join(r.Bin, "agentboard-hook"), hookInput(r, rig.Bash("git status"))).wait(r)
			times = append(times, time.Since(start))
			contains(b, "the hook's answer", output, `"allow"`)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(times[:1], 0), "first-start-ms")
	b.ReportMetric(percentile(times, 50), "start-ms")
}

func watchRest(b *testing.B, r *rig.Rig) {
	pid := r.Broker().Pid
	r.Hook("Stop", fields{"session_id": benchSession}).Output()
	time.Sleep(35 * time.Second) // until the last call has been signed
	before := r.Vitals(pid)
	time.Sleep(time.Minute)
	after := r.Vitals(pid)
	b.ReportMetric(after.ResidentMB, "idle-MB")
	b.ReportMetric(after.PrivateMB, "idle-private-MB")
	b.ReportMetric(float64((after.CPU-before.CPU).Microseconds())/1000, "idle-cpu-ms/min")
}
