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
	// lull is how long after a burst of work its garbage is returned. The runtime alone takes minutes.
	lull = 5 * time.Second
	// startupTime is when the work of starting, and the first answer, are over.
	startupTime = 500 * time.Millisecond
)

// A pacer gives the heap about the same room whatever its size. So it does not double with
// thousands of calls waiting, and a small one is not collected all the time while the broker is
// busy. It acts after each collection, and so costs nothing at rest.
type pacer struct {
	collected time.Time
	allocated uint64 // bytes ever, when tidy was last set
	tidy      *time.Timer
}

func paceCollector() {
	if os.Getenv("GOGC") == "" {
		p := pacer{tidy: time.AfterFunc(lull, debug.FreeOSMemory)}
		p.pace()
	}
}

func (p pacer) pace() {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/stack:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	// The collector's percentage is of the heap and the stacks together.
	kept, most := samples[0].Value.Uint64()+samples[1].Value.Uint64(), uint64(100)
	if time.Since(p.collected) < busyGap {
		most = 400
	}
	debug.SetGCPercent(int(min(max(100*garbageRoom/(kept+1), 5), most)))
	if allocated := samples[2].Value.Uint64(); allocated-p.allocated > garbageRoom {
		p.allocated = allocated
		p.tidy.Reset(lull)
	}
	p.collected = time.Now()
	runtime.AddCleanup(new(*byte), pacer.pace, p)
}
