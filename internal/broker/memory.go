package broker

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// garbageRoom is how much garbage may gather before it is collected.
const garbageRoom = 16 << 20

// paceCollector keeps a large heap from doubling between collections, as it would with
// thousands of calls waiting. It acts again after each collection, so it costs nothing at rest.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*garbageRoom/(live[0].Value.Uint64()+1), 12), 100)))
	runtime.AddCleanup(new(*byte), func(struct{}) { paceCollector() }, struct{}{})
}
