package driver

import (
	"runtime"
	"syscall"
)

// preferHugePages asks the kernel to back the first bytes of the heap with huge pages, which many distributions give only
// on request. They spare a run most of its page faults. The Go runtime makes no such request, so this marks a block that
// is never touched, and frees it for the heap to reuse.
func preferHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // a kernel without them refuses, which costs only speed
	runtime.GC()
}
