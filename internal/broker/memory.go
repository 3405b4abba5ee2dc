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
)

// paceCollector gives the heap about the same room whatever its size. So it does not double with
// thousands of calls waiting, and a small one is not collected all the time while the broker is
// busy. It acts again after each collection, and so costs nothing at rest.
func paceCollector(lastCollected time.Time) {
	if os.Getenv("GOGC") != "" {
		return
	}
	live, most := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}, uint64(100)
	if metrics.Read(live); time.Since(lastCollected) < busyGap {
		most = 400
	}
	debug.SetGCPercent(int(min(max(100*garbageRoom/(live[0].Value.Uint64()+1), 10), most)))
	runtime.AddCleanup(new(*byte), paceCollector, time.Now())
}
