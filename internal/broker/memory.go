package broker

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// garbageRoom is how much garbage may gather before it is collected.
	garbageRoom = 16 << 20
	// busyGap is the time between collections below which the broker counts as busy.
	busyGap = time.Second
	// startupTime is when the work of starting, and the first answer, are over.
	startupTime = 500 * time.Millisecond
)

// paceCollector gives the heap about the same room whatever its size. So it does not double with
// thousands of calls waiting, and a small one is not collected all the time while the broker is
// busy. It acts again after each collection, and so costs nothing at rest.
func paceCollector(lastCollected time.Time) {
	if os.Getenv("GOGC") != "" {
		return
	}
	// The collector's percentage is of the heap and the stacks together.
	kept, most := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}}, uint64(100)
	if metrics.Read(kept); time.Since(lastCollected) < busyGap {
		most = 400
	}
	debug.SetGCPercent(int(min(max(100*garbageRoom/(kept[0].Value.Uint64()+kept[1].Value.Uint64()+1), 5), most)))
	runtime.AddCleanup(new(*byte), paceCollector, time.Now())
}
