package task

import (
	"testing"
	"time"

	"agentboard/internal/backlog"
)

func TestClockJumpLeavesALeaseItsLength(t *testing.T) {
	b := newBench(t, `{}`)
	id := b.move(b.add("slow", backlog.Patch{}), backlog.Ready)
	run, lease := b.claim("worker").Run.ID, b.settingsOf(b.project).Lease
	for _, jump := range []time.Duration{24 * time.Hour, -24 * time.Hour} {
		b.alterRun(run, func(r *backlog.Run) { r.Expires = r.Expires.Add(-jump) })
		left, err := b.watchLeases(jump > 0) // Run takes a jump forwards for sleep
		if b.must(err); left > lease || left < lease/2 || b.card(id).Status != backlog.Doing {
			t.Errorf("after a jump of %v the lease has %v left, and the task is %s", jump, left, b.card(id).Status)
		}
	}
}
