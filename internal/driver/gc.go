package driver

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

var (
	// ballast is never touched, so it takes no memory. The collector counts it as live all the same.
	ballast []byte
	tuned   sync.Once
)

// TuneGC sets the garbage collector for a process that does little else than Run: it collects seldom
// while the heap is small, and as usual once it is large. It also asks for huge pages.
// GOGC or GOMEMLIMIT in the environment turns this off.
func TuneGC() {
	tuned.Do(func() {
		if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
			// A block that began in memory which a collection had just freed would be zeroed, and so touched.
			percent := debug.SetGCPercent(-1)
			ballast = make([]byte, 208<<20)
			preferHugePages()
			debug.SetGCPercent(percent)
			runtime.GC()
			runtime.KeepAlive(ballast)
		}
	})
}
