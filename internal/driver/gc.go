package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

// TuneGC sets the garbage collector for a process that does little else than Run: it collects seldom
// while the heap is small, and more often than usual once it is large. GOGC or GOMEMLIMIT in the environment turns this off.
var TuneGC = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		setGCPercent(struct{}{})
	}
})

// setGCPercent runs again after each collection.
func setGCPercent(struct{}) {
	const headroom, least, most = 200 << 20, 50, 2000
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*headroom/(live[0].Value.Uint64()+1), least), most)))
	runtime.AddCleanup(new(*int), setGCPercent, struct{}{})
}
