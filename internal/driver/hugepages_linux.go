package driver

import (
	"runtime/debug"
	"syscall"
)

// preferHugePages asks the kernel to back the first bytes of the heap with huge pages, which many distributions give only
// on request. They spare a run most of its page faults. The Go runtime makes no such request, so this marks blocks that
// are never touched, and frees them for the heap to reuse.
func preferHugePages(size int) {
	// The runtime clears a whole block if any of its pages was used before, so one large block could take all that memory.
	const blockSize = 8 << 20
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for range size / blockSize {
		_ = syscall.Madvise(make([]byte, blockSize), syscall.MADV_HUGEPAGE) // a kernel without them refuses, which costs only speed
	}
	debug.FreeOSMemory()
}
