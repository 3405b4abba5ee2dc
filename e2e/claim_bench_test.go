package e2e

import (
	"fmt"
	"testing"
	"time"

	"agentboard/internal/backlog"
	"agentboard/internal/rig"
)

// BenchmarkClaim times from before a task is moved to ready until a waiting worker has it, among
// 10,000 tasks: a third done, a third paused, and a third that wait for those.
func BenchmarkClaim(b *testing.B) {
	r := rig.New(b)
	r.InitRepository()
	r.Serve()
	criteria, paused := &[]string{"it works"}, ""
	for i := range 10_000 {
		switch title := fmt.Sprint("Task ", i); i % 3 {
		case 0:
			paused = r.AddTask(title, backlog.Patch{Paused: new(true)})
		case 1:
			r.ActOn(r.AddTask(title, backlog.Patch{DependsOn: &[]string{paused}, Criteria: criteria}), backlog.Action{Name: "move", To: "ready"})
		case 2:
			r.ActOn(r.AddTask(title, backlog.Patch{}), backlog.Action{Name: "move", To: "done"})
		}
	}
	worker, err := r.Operator().Enlist(b.Context(), backlog.Presence{})
	r.Must(err)
	id := r.AddTask("The one", backlog.Patch{Criteria: criteria})
	r.ActOn(id, backlog.Action{Name: "cancel"})

	var times []time.Duration
	for b.Loop() {
		claim, claimed := backlog.Claim{Run: backlog.NewRunID(), WaitMS: 10_000}, make(chan time.Time)
		go func() {
			if offer, err := worker.Claim(b.Context(), claim); err != nil || offer.Assignment == nil {
				b.Errorf("the worker got nothing: %v", err)
			}
			claimed <- time.Now()
		}()
		start := time.Now()
		r.ActOn(id, backlog.Action{Name: "move", To: "ready"})
		times = append(times, (<-claimed).Sub(start))
		r.ActOn(id, backlog.Action{Name: "cancel"})
		_, err := worker.Submit(b.Context(), claim.Run, backlog.Result{Failure: backlog.Fail(backlog.Interrupted, "cancelled")})
		r.Must(err)
	}
	b.ReportMetric(percentile(times, 50), "p50-ms")
	b.ReportMetric(percentile(times, 99), "p99-ms")
	b.ReportMetric(percentile(times, 100), "max-ms")
}
