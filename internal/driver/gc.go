package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// A run collects garbage each time it has allocated the headroom. It does so sooner to stay within the
// usual size, unless so much is in use that collecting would be most of its work.
const (
	headroom  = 300 << 20
	usualSize = 512 << 20
)

// TuneGC sets the garbage collector for a process that does little else than Run: it collects seldom
// while the heap is small, and more often than usual once it is large. GOGC or GOMEMLIMIT in the environment turns this off.
var TuneGC = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		preferHugePages(usualSize)
		pace(struct{}{})
	}
})

// pace runs again after each collection.
func pace(struct{}) {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := int64(sample[0].Value.Uint64())

	// The runtime multiplies its smallest heap of 4 MiB by the percentage too.
	debug.SetGCPercent(int(max(100*headroom/max(live, 8<<20), 33)))
	debug.SetMemoryLimit(max(usualSize, live+live/3+usualSize/4))
	runtime.AddCleanup(new(*int), pace, struct{}{})
}
